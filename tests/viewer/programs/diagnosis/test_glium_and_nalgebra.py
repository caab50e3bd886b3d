"""Fragments in Rust, healthy and with one mistake."""

import pytest

from fragments import SAMPLES, assert_mistake_is_found, write_changed
from sample_programs import report_on

WHOLE, LOOP, GLM = "glium_whole.rs", "glium_loop.rs", "nalgebra_glm.rs"
RATIO = "width as f32 / height as f32"


@pytest.mark.parametrize("path", sorted((SAMPLES / "rust").iterdir()), ids=lambda path: path.name)
def test_a_healthy_fragment_is_read_and_has_no_finding(path):
    report = report_on(path)
    assert (report.findings, report.remarks("unchecked"), report.verdict) == ([], [], "incomplete")


@pytest.mark.parametrize(
    ("name", "old", "new", "code", "faulty_text"),
    [
        (WHOLE, "_and_depth((0.1, 0.1, 0.1, 1.0), 1.0)", "(0.1, 0.1, 0.1, 1.0)", "depth-not-cleared", "clear_color"),
        (WHOLE, "&params)", "&Default::default())", "no-depth-test", "target.draw"),
        (WHOLE, " write: true,", "", "no-depth-test", "depth:"),
        (WHOLE, "IfLess", "IfMore", "depth-compare", "IfMore"),
        (WHOLE, "CullClockwise", "CullCounterClockwise", "inside-out", "backface_culling"),
        (WHOLE, "view: view", "viewMatrix: view", "matrix-unset", "viewMatrix"),
        (WHOLE, RATIO, "(width / height) as f32", "aspect-mismatch", "Perspective3"),
        (WHOLE, "(1.0, 1.0, 6.0)", "(0.0, 6.0, 0.0)", "camera-degenerate", "look_at_rh"),
        (LOOP, "3.141592 / 3.0", "60.0", "angle-unit", "let fov"),
        (LOOP, "znear = 0.1", "znear = 0.0", "near-not-positive", "let znear"),
        (GLM, f"{RATIO}, glm::quarter_pi()", f"glm::quarter_pi(), {RATIO}", "aspect-mismatch", "perspective"),
        (GLM, "model = glm::translate", "glm::translate", "matrix-unset", "translate"),
        (GLM, "gl::FALSE", "gl::TRUE", "matrix-transposed", "gl::TRUE"),
        (GLM, " | gl::DEPTH_BUFFER_BIT", "", "depth-not-cleared", "gl::Clear"),
        ("isometries.rs", "look_at_rh", "look_at_lh", "behind-camera", "look_at_lh"),
        ("isometries.rs", "3.14 / 4.0", "45.0", "angle-unit", "Perspective3"),
    ],
)
def test_a_mistake_is_named_and_mended(tmp_path, name, old, new, code, faulty_text):
    assert_mistake_is_found(f"rust/{name}", tmp_path, old, new, code, faulty_text)


def changed_report(folder, name, old, new):
    return report_on(write_changed(f"rust/{name}", folder, old, new))


def test_advice_without_an_edit_is_spelt_in_rust(tmp_path):
    finding = changed_report(tmp_path, LOOP, "height as f32 / width as f32", RATIO).findings[0]
    assert finding.fix.line == f"aspect = {RATIO};"


def test_a_draw_parameter_that_is_not_followed_is_listed(tmp_path):
    report = changed_report(tmp_path, WHOLE, "backface_culling:", "draw_primitives: false, backface_culling:")
    assert ["draw_primitives" in remark.text for remark in report.remarks("unchecked")] == [True]
