"""Programs and fragments for Qt, healthy and with one mistake."""

import pytest

from fragments import SAMPLES, assert_all_is_read, assert_mistake_is_found, write_changed
from sample_programs import report_on

ORDER, GROWS, UNSET = "matrix-order", "matrix-accumulates", "matrix-unset"


@pytest.mark.parametrize("path", sorted((SAMPLES / "qt").iterdir()), ids=lambda path: path.name)
def test_a_healthy_one_is_read_and_is_clean_only_if_whole(path):
    report = report_on(path)
    assert_all_is_read(report)
    assert report.verdict == ("clean" if path.stem == "whole" else "incomplete")


@pytest.mark.parametrize(
    ("name", "old", "new", "code", "faulty_text"),
    [
        ("members.cpp", "    m_proj.setToIdentity();\n", "", GROWS, "perspective"),
        ("members.cpp", "GLfloat(w) / h", "w / h", "aspect-mismatch", "perspective"),
        ("members.cpp", "45.0f", "qDegreesToRadians(45.0f)", "angle-unit", "perspective"),
        ("members.cpp", "this->m_proj * m_camera * model", "model * m_camera * m_proj", ORDER, "model *"),
        ("members.cpp", "(0, 2, 6)", "(0, 6, 0)", "camera-degenerate", "lookAt"),
        ("members.cpp", 'Value("mvp"', 'Value("MVP"', UNSET, "MVP"),
        ("whole.cpp", "0.5f, 50.0f", "0.5f, 2.0f", "clipped-far", "perspective"),
        ("whole.cpp", "projection.setToIdentity();", "QMatrix4x4 projection;", UNSET, "QMatrix4x4 projection"),
        (
            "unseen_shader.cpp",
            "projection.setToIdentity();",
            "projection.setToIdentity();\n    projection.translate(0, 0, -3);",
            ORDER,
            "perspective",
        ),
        ("whole.cpp", "0.0f, -4.0f", "0.0f, 4.0f", "behind-camera", "translate"),
        ("whole.cpp", "0.5f, 50.0f", "0.0f, 50.0f", "near-not-positive", "perspective"),
        ("whole.cpp", "Location, projection)", "Location, projection.transposed())", "matrix-transposed", "transposed"),
        (
            "whole.cpp",
            "program.bind();\n        program.setUniformValue(projectionLocation, projection);",
            "program.setUniformValue(projectionLocation, projection);\n        program.bind();",
            UNSET,
            "(projectionLocation",
        ),
        ("unseen_shader.cpp", "projection * matrix", "matrix * projection", ORDER, "matrix * projection"),
        ("unseen_shader.cpp", "qreal(w) / qreal(h ? h : 1)", "w / h", "aspect-mismatch", "w / h"),
        ("whole.py", "        self.projection.setToIdentity()\n", "", GROWS, "perspective"),
        ("whole.py", "self.projection * view", "view * self.projection", ORDER, "view * self"),
        ("whole.py", "w / h", "h / w", "aspect-mismatch", "h / w"),
        ("methods.py", "    self.matrix.setToIdentity()\n", "", GROWS, "perspective"),
        ("methods.py", "0, 0, -2", "0, 0, 2", "behind-camera", "translate"),
    ],
)
def test_a_mistake_is_named_and_mended(tmp_path, name, old, new, code, faulty_text):
    assert_mistake_is_found(f"qt/{name}", tmp_path, old, new, code, faulty_text)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("whole.cpp", "program.bind();", "updateCamera(); program.bind();"),
        ("whole.cpp", "program.bind();", "modelView.viewport(0, 0, 2, 2); program.bind();"),
        ("whole.cpp", "        vao.create();\n", ""),
        ("whole.cpp", "vao.bind();", "QOpenGLVertexArrayObject::Binder untilTheEndOfThisFunction(&vao);"),
        ("whole.cpp", "viewer.resize(800, 600);", ""),
        ("whole.cpp", "        vbo.create();\n", ""),
        ("whole.py", "self.program.bind()", "self.updateCamera(); self.program.bind()"),
    ],
)
def test_what_is_missing_or_not_followed_is_not_clean(tmp_path, name, old, new):
    assert report_on(write_changed(f"qt/{name}", tmp_path, old, new)).verdict != "clean"
