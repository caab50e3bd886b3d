"""Real recordings, compared with the pixels that the GPU drew while they were made."""

import numpy as np
import pytest
from pyglm import glm

import frustumlab as fl
from frustumlab.programs.capture.conversion import convert_trace
from traced_programs import CORE, FIXED_FUNCTION, differing_share, recorded, report_of

SOURCES_OF_DATA = """plain mapped persistently_mapped copied_buffer uniform_blocks row_major_block instanced_attribute
instanced_by_id multi_draw indirect"""
FRAMEBUFFERS = """through_texture through_blit post_processed stretched_texture drawn_once drawn_over_texture
copied_from_window sun_shadow spot_shadow_and_texture spot_shadow_and_orthographic"""
PARTS_OF_REAL_FRAMES = """skybox_last skybox_first skybox_around overlay corner_gizmo full_screen_triangle
full_screen_quad_alone second_light"""
CASES = [(case, CORE) for case in f"{SOURCES_OF_DATA} {FRAMEBUFFERS} {PARTS_OF_REAL_FRAMES}".split()]
CASES += [("client_arrays", FIXED_FUNCTION), ("display_lists", FIXED_FUNCTION)]


@pytest.mark.parametrize(("case", "source"), CASES, ids=[case for case, _ in CASES])
def test_a_healthy_frame_is_clean_and_covers_the_gpus_pixels(case, source):
    trace, covered = recorded(case, source)
    report = report_of(trace)
    assert (report.verdict, report.findings) == ("clean", [])
    assert differing_share(report.reading.scene, covered) < (0.02 if case == "stretched_texture" else 0.002)


def test_projection_view_and_model_are_told_apart():
    reading = convert_trace(recorded("uniform_blocks").trace, at_frame=4)
    draw, x, y = reading.frame.draws[2], glm.vec3(1, 0, 0), glm.vec3(0, 1, 0)
    view = glm.translate(glm.vec3(0, 0, -8)) * glm.rotate(0.4, x) * glm.rotate(0.5, y)
    assert draw.camera.projection == pytest.approx(np.array(glm.perspective(glm.radians(50), 4 / 3, 0.5, 40)), abs=1e-5)
    assert draw.camera.view == pytest.approx(np.array(view), abs=1e-5)
    assert draw.model == pytest.approx(np.array(glm.translate(2.5 * x) * glm.rotate(0.6 + 0.4, y)), abs=1e-5)


def test_a_later_frame_has_the_lists_of_the_frames_that_were_skipped():
    report = report_of(recorded("display_lists", FIXED_FUNCTION).trace, at_frame=5)
    turn = glm.rotate(glm.radians(50), glm.vec3(0, 1, 0))
    models = np.array([draw.model for draw in report.reading.frame.draws])
    assert report.verdict == "clean"
    assert models == pytest.approx(np.array([turn, turn * glm.translate(glm.vec3(-2, 0, 0))]), abs=1e-5)


def test_a_widgets_picture_has_the_widgets_size():
    report = report_of(recorded("widget").trace)
    assert (report.verdict, report.reading.frame.size) == ("clean", (160, 120))


def test_a_lit_object_has_its_materials_colour():
    pixels = fl.render(convert_trace(recorded("display_lists", FIXED_FUNCTION).trace).scene, samples=1)
    assert pixels[..., :3].any(axis=(0, 1)).tolist() == [True, False, False]


def test_glus_cameras_get_their_own_numbers_back():
    scene = convert_trace(recorded("client_arrays", FIXED_FUNCTION).trace).scene
    assert (scene.projection.fov_y, scene.projection.near, scene.projection.far) == pytest.approx((50, 0.5, 40))
    assert scene.camera.eye == pytest.approx((3, 4, 7))
