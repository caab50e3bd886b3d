"""Mistakes that a fragment shows though its geometry and much of its set-up are missing."""

import pytest

from fragments import assert_mistake_is_found
from helpers import ROOT
from sample_programs import report_on

ANDROID, JOML = "languages/AndroidParts.java", "languages/JomlProduct.java"


@pytest.mark.parametrize("name", [ANDROID, JOML])
def test_the_healthy_fragment_has_no_finding(name):
    assert not report_on(ROOT / "tests" / "samples" / name).findings


@pytest.mark.parametrize(
    ("name", "old", "new", "code", "faulty_text"),
    [
        (ANDROID, "Matrix.setIdentityM(model, 0);", "", "matrix-unset", "translateM"),
        (ANDROID, "45f", "(float) Math.toRadians(45)", "angle-unit", "perspectiveM"),
        (ANDROID, "1f, 20f", "1f, 4f", "clipped-far", "perspectiveM"),
        (ANDROID, "1f, 20f", "11f, 20f", "clipped-near", "perspectiveM"),
        (
            ANDROID,
            "0.5f, 0f);",
            "0.5f, 0f);\nMatrix.setRotateM(model, 0, 30, 0, 1, 0);",
            "matrix-overwritten",
            "setRot",
        ),
        (JOML, "(projection).mul(view).mul(model)", "(model).mul(view).mul(projection)", "matrix-order", "mvp ="),
    ],
)
def test_a_mistake_is_certain_and_is_mended(tmp_path, name, old, new, code, faulty_text):
    assert_mistake_is_found(name, tmp_path, old, new, code, faulty_text)


def test_no_aspect_is_judged_where_no_projection_was_read(tmp_path):
    (tmp_path / "part.js").write_text("function draw(gl) { gl.clear(gl.COLOR_BUFFER_BIT); mesh.draw(); }")
    report = report_on(tmp_path / "part.js")
    assert (report.verdict, report.findings) == ("incomplete", [])


def test_a_context_from_a_missing_module_has_a_stand_in(tmp_path):
    (tmp_path / "part.js").write_text(
        "import { gl } from './setup.js';\n"
        "export function draw() { gl.depthFunc(gl.GREATER); gl.drawArrays(gl.TRIANGLES, 0, 3); }"
    )
    assert report_on(tmp_path / "part.js").reading.scene.state.depth_func == "greater"


def test_a_function_that_ends_its_own_frame_gets_no_stand_in(tmp_path):
    (tmp_path / "part.c").write_text(
        "void render(GLFWwindow *w) { glClear(GL_COLOR_BUFFER_BIT); glutSolidCube(1); glfwSwapBuffers(w); }"
    )
    assert len(report_on(tmp_path / "part.c").reading.draws) == 1
