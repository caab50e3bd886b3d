"""Fragments for Direct3D, healthy and with one mistake."""

import pytest

from fragments import SAMPLES, assert_all_is_read, assert_mistake_is_found
from sample_programs import report_on

TRANSPOSED, ORDER = "matrix-transposed", "matrix-order"
# The one for OpenGL rightly gets a note about its depth range.
HEALTHY = [path for path in sorted((SAMPLES / "directx").iterdir()) if path.stem != "numerics_with_gl"]


@pytest.mark.parametrize("path", HEALTHY, ids=lambda path: path.name)
def test_a_healthy_fragment_is_read_and_has_no_finding(path):
    assert_all_is_read(report_on(path))


@pytest.mark.parametrize(
    ("name", "old", "new", "code", "faulty_text"),
    [
        ("tutorial.cpp", "XMMatrixTranspose(g_View)", "g_View", TRANSPOSED, "cb.mView ="),
        ("tutorial.cpp", "XMMatrixTranspose(", "(", TRANSPOSED, "cb.m"),
        ("tutorial.cpp", "    matrix ", "    row_major matrix ", TRANSPOSED, "XMMatrixTranspose"),
        ("tutorial.cpp", "XM_PIDIV4", "45.0f", "angle-unit", "PerspectiveFov"),
        ("tutorial.cpp", "(FLOAT)height", "height", "aspect-mismatch", "PerspectiveFov"),
        ("tutorial.cpp", "0.1f, 100.0f", "0.0f, 100.0f", "near-not-positive", "PerspectiveFov"),
        ("tutorial.cpp", "LookAtLH", "LookAtRH", "behind-camera", "LookAtRH"),
        ("tutorial.cpp", "0.0f, 3.0f, -8.0f", "0.0f, 8.0f, 0.0f", "camera-degenerate", "XM"),
        ("tutorial.cpp", "mView; XMMATRIX mProjection", "mProjection; XMMATRIX mView", ORDER, "cb"),
        ("product.cpp", "world * view * proj", "proj * view * world", ORDER, "proj * view"),
        ("product.cpp", "XMMatrixTranspose(world * view * proj)", "world * view * proj", TRANSPOSED, "XMStore"),
        ("product.cpp", "(pos, 1.0f)", "(pos, 0.0f)", "position-w", "clip = mul"),
        ("product.cpp", "float4(pos, 1.0f), worldViewProj", "worldViewProj, float4(pos, 1.0f)", TRANSPOSED, "XMStore"),
        (
            "mapped.cpp",
            "    SetParameters(m_",
            "    D3DXMatrixTranspose(&view, &view);\n    SetParameters(m_",
            TRANSPOSED,
            "&view",
        ),
        ("fixed_function.cpp", "D3DXToRadian(45)", "45", "angle-unit", "PerspectiveFov"),
        ("fixed_function.cpp", "FovLH", "FovRH", "behind-camera", "LookAtLH"),
        ("render_loop.cs", "worldViewProj.Transpose();", "", TRANSPOSED, "UpdateSubresource"),
        ("render_loop.cs", "worldViewProj.Transpose();", "Matrix.Transpose(worldViewProj);", "matrix-unset", "Transp"),
        ("render_loop.cs", "        float4x4", "row_major float4x4", TRANSPOSED, "Transpose()"),
        ("render_loop.cs", "(float)form", "form", "aspect-mismatch", "PerspectiveFov"),
        ("render_loop.cs", "LookAtLH", "LookAtRH", "behind-camera", "LookAtRH"),
        ("render_loop.cs", "(0, 2, -5)", "(0, 5, 0)", "camera-degenerate", "LookAtLH"),
        ("stream.cs", "Matrix.Transpose(viewMatrix)", "viewMatrix", TRANSPOSED, "view = viewMatrix"),
        ("stream.cs", "MathUtil.DegreesToRadians(60)", "60", "angle-unit", "PerspectiveFov"),
        ("numerics.cs", "world * view * projection", "projection * view * world", ORDER, "Mvp"),
        ("stream.cs", "    projectionMatrix =", "    var projectionMatrix =", "matrix-unset", "var projectionMatrix"),
        ("stream.cs", "0.1f, 1000f", "1000f, 0.1f", "near-far-order", "PerspectiveFov"),
        ("numerics.cs", "MathF.PI / 4", "60", "angle-unit", "FieldOfView"),
        ("numerics_with_gl.cs", "1, false", "1, true", TRANSPOSED, "UniformMatrix4"),
        ("numerics_with_gl.cs", " | ClearBufferMask.DepthBufferBit", "", "depth-not-cleared", "Gl.Clear"),
    ],
)
def test_a_mistake_is_named_and_mended(tmp_path, name, old, new, code, faulty_text):
    assert_mistake_is_found(f"directx/{name}", tmp_path, old, new, code, faulty_text)


def test_a_turn_by_an_unknown_angle_is_moved_with_the_other_factors(tmp_path):
    right, path = "Matrix.RotationY(time) * view * proj", tmp_path / "Program.cs"
    text = (SAMPLES / "directx/render_loop.cs").read_text()
    path.write_text(text.replace(right, "proj * view * Matrix.RotationY(time)"))
    assert right in report_on(path).findings[0].fix.line


def test_without_its_shader_the_odd_one_out_is_the_fault(tmp_path):
    old = "D3DXMatrixTranspose(&view, &view);"
    assert_mistake_is_found("directx/mapped.cpp", tmp_path, old, "", TRANSPOSED, "data->view", is_mended=False)


def test_without_its_shader_matrices_that_are_all_untransposed_are_an_assumption(tmp_path):
    path = tmp_path / "shader.cpp"
    path.write_text((SAMPLES / "directx/mapped.cpp").read_text().replace("D3DXMatrixTranspose", "// "))
    report = report_on(path)
    assert report.verdict == "incomplete"
    assert any("row_major" in remark.text for remark in report.remarks("assumed"))
