"""The verdicts on real recordings."""

import json

import pytest

import frustumlab as fl
from frustumlab.cli import main
from traced_programs import CORE, FIXED_FUNCTION, differing_share, dumped_calls, recorded, report_of


@pytest.mark.parametrize(
    ("case", "code"),
    [
        ("off_screen", "behind-camera"),
        ("off_screen_with_own_camera", "outside-view"),
        ("sign_from_behind", "inside-out"),
        ("transparent", "no-depth-test"),
        ("aspect_in_model", "aspect-mismatch"),
    ],
)
def test_what_may_be_meant_is_only_a_note(case, code):
    report = report_of(recorded(case).trace)
    assert (report.verdict, [finding.code for finding in report.findings]) == ("clean", [code])
    assert report.findings[0].fix is None


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("skinned", "skinning"),
        ("skinned_alone", "skinning"),
        ("tessellated", "tessellation"),
        ("storage_buffer", "models is not known"),
        ("computed_vertices", "compute shader"),
        ("program_pipeline", "glBindProgramPipeline"),
        ("two_textures", "other framebuffer"),
    ],
)
def test_what_cannot_be_followed_is_said(case, words):
    report = report_of(recorded(case).trace)
    assert (report.verdict, report.reading.recorded_frame.number) == ("incomplete", 3)
    assert any(words in remark.text for remark in report.remarks("unchecked") + report.remarks("assumed"))


@pytest.mark.parametrize("case", ["lone_product", "left_handed_product"])
def test_a_lone_product_gives_the_picture_and_the_frustum_but_is_incomplete(case):
    trace, covered = recorded(case)
    report = report_of(trace)
    assert (report.verdict, report.findings) == ("incomplete", [])
    assert "mvp is a product" in report.remarks("assumed")[0].text
    assert differing_share(report.reading.scene, covered) < 0.002
    for draw in report.reading.frame.draws:
        lens = draw.camera.lens
        assert (lens.fov_y, lens.aspect, lens.near, lens.far) == pytest.approx((50, 4 / 3, 0.5, 40), rel=1e-3)


@pytest.mark.parametrize(
    ("case", "source", "code", "function"),
    [
        ("depth_left_off", CORE, "no-depth-test", "glDisable"),
        ("near_zero_through_texture", CORE, "near-not-positive", "glUniformMatrix4fv"),
        ("viewport_left_by_shadow", CORE, "viewport-mismatch", "glViewport"),
        ("small_viewport_in_texture", CORE, "viewport-mismatch", "glViewport"),
        ("camera_turned_away", CORE, "behind-camera", "glUniformMatrix4fv"),
        ("only_sky", CORE, "outside-view", "glUniformMatrix4fv"),
        ("square_aspect", CORE, "aspect-mismatch", "glUniformMatrix4fv"),
        ("wound_backwards", CORE, "inside-out", "glFrontFace"),
        ("misspelt", CORE, "matrix-unset", "glGetUniformLocation"),
        ("near_zero", FIXED_FUNCTION, "near-not-positive", "glMultMatrixd"),
    ],
)
def test_a_mistake_is_named_with_its_call_and_its_line(case, source, code, function):
    trace = recorded(case, source, has_lines=True).trace
    first = report_of(trace).problems[0]
    assert (first.code, first.where.file) == (code, str(source))
    assert source.read_text().splitlines()[first.where.line - 1].endswith(f"/* {case} */")
    assert dumped_calls(trace)[first.where.call].startswith(function)


def test_without_backtraces_a_finding_has_only_its_call(cli):
    trace = recorded("wound_backwards").trace
    where = json.loads(cli("check", trace, "--json", status=1))["findings"][0]["where"]
    assert (where["file"], where["line"]) == (None, None)
    assert dumped_calls(trace)[where["call"]].startswith("glFrontFace")


def test_fix_writes_the_scene_that_the_healthy_program_draws(cli):
    assert "It is clean" in cli("check", recorded("wound_backwards").trace, "--fix", "mended.toml", status=1)
    scene = fl.load("mended.toml")
    assert (scene.state.front_face, differing_share(scene, recorded("plain").covered)) == ("ccw", 0)


def test_a_w_of_one_plus_a_share_of_z_is_a_perspective():
    trace, covered = recorded("simple_perspective", FIXED_FUNCTION)
    report = report_of(trace)
    lens = report.reading.frame.draws[0].camera.lens
    assert report.findings == []
    assert (lens.near, lens.far) == pytest.approx((4 - 4 / 3, 4 + 4))  # z / 2 = ±(1 + z / 4), from z = -4
    assert differing_share(report.reading.scene, covered) < 0.002


def test_a_transposed_orthographic_matrix_is_no_perspective():
    assert report_of(recorded("transposed_box", FIXED_FUNCTION).trace).problems[0].code == "matrix-transposed"


def test_a_count_past_the_end_is_said_once_and_the_rest_is_drawn():
    trace, covered = recorded("past_the_end", FIXED_FUNCTION)
    report = report_of(trace)
    assert [finding.code for finding in report.findings] == ["vertex-data"]
    assert [draw.mesh.primitive_count for draw in report.reading.frame.draws] == [12, 12]
    assert differing_share(report.reading.scene, covered) < 0.002


def test_winding_does_not_matter_without_culling():
    report = report_of(recorded("mixed_winding", FIXED_FUNCTION).trace)
    assert [finding.code for finding in fl.check(report.reading.scene)] == ["mixed-winding"]
    assert report.findings == []


def test_the_frame_that_was_taken_is_named_with_how_many_there_are(cli, capsys):
    trace = recorded("plain").trace
    count = sum(call.startswith("eglSwapBuffers") for call in dumped_calls(trace).values())
    words = f"frame 3 of {count}, the third that draws anything. Choose another with --at-frame."
    assert cli("check", trace).splitlines()[0] == f"Read: {words}"
    assert main(["render", str(trace), "-o", "a.png"]) == 0
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(("case", "words"), [("transparent", "Blending"), ("full_screen_quad_alone", "splash screen")])
def test_blending_and_a_flat_frame_are_noted(cli, case, words):
    assert words in cli("check", recorded(case).trace).partition("Note: ")[2]


def test_objects_of_one_line_are_numbered():
    names = [each.name for each in report_of(recorded("plain", has_lines=True).trace).reading.scene.objects]
    assert [name.partition(" #")[2] for name in names] == ["1", "2", "3"]
