import math

import cv2
import numpy as np
import pytest
from hypothesis import given
from pyglm import glm

import frustumlab as fl
from diagram_probes import drawn, handle, table_row, texts
from frustumlab.figures.diagrams.pipeline_motion import partway, viewport_matrix
from frustumlab.figures.shapes import Label, Polygon
from frustumlab.geometry import linalg
from helpers import APIS, RED, camera_of, changed, draw, flat, mask, numbers, trace, vectors

VERTEX = (0.5, -0.5, 0.5)
SCENE = changed(
    flat({"position": (0.4, 0.2, -0.3), "rotation": (0, 30, 0), "scale": (1, 2, 1), "color": RED}),
    camera__eye=(1, 2, 5),
    image__width=400,
    image__height=300,
    diagram={"show": "pipeline", "vertex": VERTEX, "stage": 5},
)


def test_the_vertex_has_glms_numbers_in_every_space():
    model = glm.translate((0.4, 0.2, -0.3)) * glm.rotate(math.radians(30), (0, 1, 0)) * glm.scale((1, 2, 1))
    view, projection = glm.lookAt((1, 2, 5), (0, 0, 0), (0, 1, 0)), glm.perspective(math.pi / 4, 4 / 3, 1, 10)
    world = model * glm.vec4(VERTEX, 1)
    clip = projection * view * world
    window = glm.project(VERTEX, view * model, projection, (0, 0, 400, 300))
    expected = {"world": world, "eye": view * world, "clip": clip, "NDC": glm.vec3(clip / clip.w)}
    for name, values in (expected | {"window": (window.x, 300 - window.y, window.z)}).items():
        assert table_row(SCENE, name, len(values)) == pytest.approx(list(values), rel=1e-3)


@pytest.mark.parametrize(
    ("stage", "heading"),
    [
        (0, "Next: M"),
        (0.3, "M, the"),
        (1, "M, the"),
        (1.1, "V, the"),
        (3, "P, the"),
        (3.5, "The divide"),
        (5, "The viewport"),
    ],
)
def test_the_card_is_the_acting_operations(stage, heading):
    assert any(line.startswith(heading) for line in texts(SCENE.set("diagram.stage", stage)))


@pytest.mark.parametrize("api", APIS[:3])
def test_the_viewport_matrix_takes_ndc_to_the_window(api):
    scene = SCENE.set("state.api", api)
    followed = trace(scene, VERTEX, 0)
    assert linalg.project(viewport_matrix(camera_of(scene)), followed.ndc) == pytest.approx(followed.window)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"state__api": "vulkan"},
        {"projection__reversed_z": True, "state__depth_test": False},
        {"projection__near": 5.3},
        {"projection__kind": "orthographic"},
        {"objects__0__position": (2.5, 0, 0)},
    ],
    ids=str,
)
def test_the_last_stage_is_the_gpus_picture(changes):
    scene = changed(SCENE, **changes)
    shapes = drawn(scene).drawing.shapes
    corners = {shape.text: shape.at for shape in shapes if isinstance(shape, Label)}
    origin, size = corners["(0, 0)"], corners["(400, 300)"] - corners["(0, 0)"]
    covered = np.zeros((300, 400), np.uint8)
    for shape in shapes:
        if isinstance(shape, Polygon) and shape.color.endswith("0000"):
            pixels = (shape.corners - origin) / size * (400, 300) - 0.5
            cv2.fillConvexPoly(covered, (16 * pixels).round().astype(np.int32), 1, shift=4)
    by_gpu = mask(draw(scene, None), RED)
    assert (covered.astype(bool) != by_gpu).sum() < 0.06 * by_gpu.sum()


@pytest.mark.parametrize("space", [1, 2, 3, 4])
def test_the_vertex_does_not_jump_at_a_space(space):
    places = [handle(drawn(SCENE.set("diagram.stage", space + step)), "vertex").at for step in (-1e-4, 0, 1e-4)]
    assert np.ptp(places, axis=0).max() < 1


@given(vectors(3), numbers(0.05, 0.95))
def test_partway_through_half_a_turn_nothing_shrinks(offset, fraction):
    whole = linalg.translation(offset) @ linalg.rotation((1, 2, 3), 180)
    part = partway(whole, fraction)
    np.testing.assert_allclose(part[:3, :3] @ part[:3, :3].T, np.eye(3), atol=1e-9)
    assert np.trace(part[:3, :3]) == pytest.approx(1 + 2 * math.cos(fraction * math.pi))
    np.testing.assert_allclose(partway(whole, 1 - 1e-9), whole, atol=1e-6)


@pytest.mark.parametrize(("is_reversed", "near", "far"), [(False, "0", "+1"), (True, "+1", "0")])
def test_the_ndc_cube_has_both_its_ends_even_with_no_far_plane(is_reversed, near, far):
    scene = changed(SCENE, state__api="direct3d", projection__far=math.inf, projection__reversed_z=is_reversed)
    assert {f"near: z = {near}", f"far: z = {far}"} <= set(texts(scene.set("diagram.stage", 4)))


def test_a_clipped_vertex_goes_no_further():
    lines = texts(SCENE.set("projection.near", 7))
    assert {"Clipped by near", "The vertex was clipped away."} <= set(lines)
    assert lines[-5:] == ["window", "", "", "", ""]


def test_what_is_not_drawn_as_it_is_is_said():
    sphere = {"mesh": "sphere"}
    assert any("Boxes stand for" in line for line in texts(changed(SCENE, objects=[sphere, sphere])))
    assert any("24 objects are shown" in line for line in texts(changed(SCENE, objects=[{}] * 30)))
    assert any("no object 3" in line for line in texts(fl.Scene().set("diagram.object", 3), "pipeline"))
