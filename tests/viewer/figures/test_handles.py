import math
from contextlib import suppress

import numpy as np
import pytest

import frustumlab as fl
from frustumlab.common.errors import InputError
from frustumlab.editing import object_moves
from frustumlab.editing.keys import edited
from frustumlab.figures.handles.drawing import with_handles
from frustumlab.figures.handles.handle import Drag, handle_at
from frustumlab.figures.handles.side_view import object_at, side_view_handles
from frustumlab.figures.palette import DARK
from frustumlab.figures.shapes import Drawing, points_of
from frustumlab.figures.side_view.settings import SideViewSettings
from frustumlab.figures.side_view.spaces import lay_out_side_view
from frustumlab.geometry import linalg
from frustumlab.scene.objects import SceneObject
from helpers import changed, flat, frame_of
from wild_scenes import wild_scene

SIZE = (600, 500)


def laid_out(scene, viewpoint="overview", space="world", gizmo=None):
    frame = frame_of(scene)
    layout = lay_out_side_view(frame, SideViewSettings(space, viewpoint), SIZE, DARK)
    return layout, {handle.name: handle for handle in side_view_handles(frame, layout, gizmo, DARK)}


def dragged(handle, offset, **modifiers):
    return handle.dragged(Drag(handle.at, handle.at + offset, **modifiers))


def lens_of(scene):
    return frame_of(scene).shown_camera.lens


@pytest.mark.parametrize("camera", ["look_at", "opencv", "matrix"])
@pytest.mark.parametrize("projection", ["perspective", "frustum", "orthographic", "intrinsics", "matrix"])
def test_knobs_follow_the_pointer_for_every_kind_of_camera(projection, camera):
    start = changed(camera__eye=(2, 1, 4), projection__far=8)
    scene = edited(start, {"projection.kind": projection, "camera.kind": camera}, frame_of(start).size)
    layout, handles = laid_out(scene)
    for name in ("eye", "near", "far"):
        handle = handles[name]
        offset = np.array([9.0, -14]) if name == "eye" else -9 * linalg.unit(handle.increase) * (name == "far" or -1)
        after = dragged(handle, offset)
        assert laid_out(after, layout.viewpoint)[1][name].at == pytest.approx(handle.at + offset, abs=1), name
        assert (after.camera.kind, after.projection.kind) == (camera, projection)
    offset = 12 * linalg.unit(handles["fov"].increase)
    wider = laid_out(dragged(handles["fov"], offset), layout.viewpoint)[1]["fov"]
    starts, ends = (wider.lines - handles["fov"].at - offset).transpose(1, 0, 2)
    areas = starts[:, 0] * ends[:, 1] - starts[:, 1] * ends[:, 0]
    assert (np.abs(areas) / np.hypot(*(ends - starts).T)).min() < 1  # an edge passes under the pointer


def test_the_planes_pass_neither_each_other_nor_the_eye():
    _, handles = laid_out(fl.Scene(), "side")
    assert 9.9 < dragged(handles["near"], (2000, 0)).projection.near < 10
    assert 0 < dragged(handles["near"], (-2000, 0)).projection.near < 0.1
    assert 1 < dragged(handles["far"], (-2000, 0)).projection.far < 1.1
    assert 0 < dragged(handles["fov"], (0, 2000)).projection.fov_y < 1
    assert 170 < dragged(handles["fov"], (-2000, -2000)).projection.fov_y < 180


@pytest.mark.parametrize("far", [10_000, math.inf])
def test_a_far_plane_that_is_not_shown_comes_in_steadily_to_the_pointer(far):
    layout, handles = laid_out(changed(projection__far=far), "side")
    fars = [dragged(handles["far"], (-pixels, 0)).projection.far for pixels in range(0, 200, 10)]
    assert fars[0] == far and all(np.diff(fars) < 0)
    assert layout.to_pixels(np.array([0, 0, 4 - fars[-1]])) == pytest.approx(handles["far"].at - (190, 0), abs=1)


def test_a_tiny_near_plane_can_still_be_told_from_the_eye():
    _, handles = laid_out(changed(projection__near=1e-4))
    for name in ("eye", "near"):
        assert handle_at(list(handles.values()), handles[name].at).name == name
    nears = [dragged(handles["near"], (pixels, 0)).projection.near for pixels in (-60, -20, 0, 20)]
    assert 0 < nears[0] < nears[1] < nears[2] == 1e-4 < nears[3]


def test_the_fov_of_an_off_axis_frustum_snaps_and_the_dolly_zoom_lock_takes_part():
    scene = fl.Scene(projection={"kind": "frustum", "bottom": -0.1, "top": 0.7})
    after = dragged(laid_out(scene, "side")[1]["fov"], (0, -31), is_snapped=True)
    assert lens_of(after).fov_y > 44 and math.remainder(lens_of(after).fov_y, 5) == pytest.approx(0, abs=0.01)
    after = dragged(laid_out(changed(camera__dolly_zoom=True), "side")[1]["fov"], (0, -30))
    assert after.camera.eye[2] < 3.9
    assert after.camera.eye[2] * lens_of(after).top == pytest.approx(4 * math.tan(math.pi / 8))


def test_a_turn_and_a_stretch_are_about_the_pivot_whatever_the_object_had():
    random = np.random.default_rng(3)
    for _ in range(60):
        item = SceneObject(
            position=random.normal(size=3),
            rotation=random.choice([0, 25, 90, -90, 170], 3),
            scale=random.choice([-1, 0.5, 2], 3),
            spin=40,
            matrix=linalg.translation(random.normal(size=3)),
        )
        pivot, axis, degrees = random.normal(size=3), np.eye(3)[random.integers(3)], random.choice([-90, 15, 130])
        seconds, to_pivot = random.choice([0, 1.3]), linalg.translation(-pivot)
        before = to_pivot @ item.model_matrix(seconds)
        turned = object_moves.turned(item, seconds, pivot, axis, degrees)
        assert to_pivot @ turned.model_matrix(seconds) == pytest.approx(
            linalg.rotation(axis, degrees) @ before, abs=3e-3
        )
        doubled = object_moves.scaled(item, seconds, pivot, np.full(3, 2.0))
        assert to_pivot @ doubled.model_matrix(seconds) == pytest.approx(linalg.scaling(2, 2, 2) @ before, abs=1e-3)


def test_a_turn_about_one_axis_changes_one_angle():
    assert object_moves.turned(SceneObject(), 0, np.zeros(3), np.eye(3)[1], 130).rotation == (0, 130, 0)


@pytest.mark.parametrize("viewpoint", ["overview", "top", "side", "front"])
def test_a_rings_knob_turns_the_object_the_way_it_is_dragged(viewpoint):
    _, handles = laid_out(flat({}), viewpoint, gizmo=(0, "turn"))
    for index, name in enumerate("xyz"):
        handle = handles[f"turn {name}"]
        rotation = dragged(handle, 10 * linalg.unit(handle.increase)).objects[0].rotation
        assert 5 < rotation[index] < 40 and np.count_nonzero(rotation) == 1


def test_any_scenes_handles_can_be_drawn_and_dragged():
    random, edits = np.random.default_rng(1), 0
    for _ in range(120):
        scene, space = wild_scene(random), random.choice(["world", "eye"])
        gizmo = (0, random.choice(["move", "turn", "scale"]))
        layout, handles = laid_out(scene, str(random.choice(["overview", "top", "front"])), space, gizmo)
        object_at(frame_of(scene), layout, np.divide(SIZE, 2))
        for handle in handles.values():
            knobs = with_handles(Drawing(SIZE), [handle], handle, DARK).shapes
            assert all(linalg.is_finite(points_of(shape)) for shape in knobs)
            with suppress(InputError), np.errstate(all="ignore"):
                edits += dragged(handle, random.normal(size=2) * 80, is_snapped=random.random() < 0.3) != scene
    assert edits > 400


def test_a_click_finds_the_nearest_surface_and_not_a_box():
    ring = {"mesh": "torus", "scale": (4, 4, 4), "position": (0, 1, 0)}
    scene = flat(ring, {"position": (0, -1, 0), "scale": (0.5, 0.5, 0.5)}, {"position": (1.5, -1, 0)})
    layout, _ = laid_out(scene, "top")
    found = [object_at(frame_of(scene), layout, layout.to_pixels(np.array([x, 0, 0.01]))) for x in (0, 1.5, -0.5)]
    assert found == [1, 0, None]
