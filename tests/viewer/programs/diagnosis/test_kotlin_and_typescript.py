"""Mistakes in Kotlin and TypeScript are named at their lines, and mended in the language's own spelling."""

from pathlib import Path

import pytest

from frustumlab.programs.diagnosis.report import mend_program
from sample_programs import report_on

SAMPLES = Path(__file__).parents[3] / "samples" / "languages"
VERDICTS = {
    "AndroidCube.kt": "clean",
    "LwjglFloor.kt": "clean",
    "AndroidMethods.kt": "incomplete",
    "MatrixHelper.kt": "incomplete",
    "WebGlPyramid.ts": "clean",
    "ThreeViewer.ts": "incomplete",
    "WebGpuCube.ts": "incomplete",
    "ReactScene.tsx": "incomplete",
}
COLOR_ONLY = "GLES20.GL_COLOR_BUFFER_BIT"
COLOR_AND_DEPTH = f"{COLOR_ONLY} or GLES20.GL_DEPTH_BUFFER_BIT"
RADIANS = "Math.toRadians(camera.fov.toDouble()).toFloat()"


@pytest.mark.parametrize(("name", "verdict"), VERDICTS.items())
def test_a_healthy_sample_has_no_finding_however_it_is_saved(tmp_path, name, verdict):
    text = (SAMPLES / name).read_text()
    for saved in (text, "\ufeff" + text.replace("\n", "\r\n").replace("    ", "\t"), f"Día 1:\n```kt\n{text}```\nWhy?"):
        (tmp_path / name.upper()).write_bytes(saved.encode())
        report = report_on(tmp_path / name.upper())
        assert (report.verdict, [finding.code for finding in report.findings]) == (verdict, [])


@pytest.mark.parametrize(
    ("name", "old", "new", "code", "mended"),
    [
        (
            "AndroidCube.kt",
            "width.toFloat() / height",
            "(width / height).toFloat()",
            "aspect-mismatch",
            "width.toFloat() /",
        ),
        ("AndroidCube.kt", COLOR_AND_DEPTH, COLOR_ONLY, "depth-not-cleared", COLOR_AND_DEPTH),
        ("AndroidCube.kt", "uMvp * aPosition", "aPosition * uMvp", "matrix-order", "uMvp * aPosition"),
        (
            "AndroidCube.kt",
            "projection, 0, view, 0",
            "view, 0, projection, 0",
            "matrix-order",
            "projection, 0, view, 0",
        ),
        (
            "AndroidCube.kt",
            "mvp, 0, viewProjection, 0, model, 0)\n        cube?.draw(mvp)",
            "model, 0, viewProjection, 0, model, 0)\ncube?.draw(model)",
            "matrix-overwritten",
            "model.copyOf()",
        ),
        ("AndroidCube.kt", "1f, 50f", "0f, 50f", "near-not-positive", "f, 50f)"),
        ("AndroidMethods.kt", "0f, 0f, 4f", "0f, 4f, 0f", "camera-degenerate", "f)"),
        ("MatrixHelper.kt", "m[11] = -1f", "m[11] = 1f", "projection-malformed", "m[11] = -1"),
        ("LwjglFloor.kt", RADIANS, "camera.fov", "angle-unit", RADIANS),
        ("WebGlPyramid.ts", "this.fov,", "45,", "angle-unit", "45 * Math.PI / 180"),
        ("WebGlPyramid.ts", "projection * view", "view * projection", "matrix-order", "projection * view"),
        (
            "WebGlPyramid.ts",
            "canvas.width / canvas.height",
            "canvas.height / canvas.width",
            "aspect-mismatch",
            "canvas.width / canvas.height",
        ),
        ("ReactScene.tsx", "0.1, 1000", "0.1, 2", "clipped-far", "0.1, "),
        ("ThreeViewer.ts", "0.1, 100", "0.1, 2", "clipped-far", "0.1, "),
        ("WebGpuCube.ts", "(2 * Math.PI) / 5", "72", "angle-unit", "72 * Math.PI / 180"),
        (
            "WebGpuCube.ts",
            "(projectionMatrix, viewMatrix,",
            "(viewMatrix, projectionMatrix,",
            "matrix-order",
            "(projectionMatrix, viewMatrix,",
        ),
    ],
)
def test_a_mistake_is_named_and_mended(tmp_path, name, old, new, code, mended):
    text = (SAMPLES / name).read_text()
    (tmp_path / name).write_text(text.replace(old, new))
    report = report_on(tmp_path / name)
    assert report.findings[0].code == code
    result = mend_program(report)
    (mended_text,) = result.files.values()
    assert mended in mended_text.decode()
    assert not result.report.problems
