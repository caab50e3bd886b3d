import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pyglm import glm

import frustumlab as fl
from frustumlab.analysis.frustum import visible_volume
from frustumlab.camera.formulas import cell_formulas, cells_moved_by
from frustumlab.editing import framing
from frustumlab.figures.vanishing import vanishing_points
from helpers import APIS, camera_of, changed, frame_of, numbers, trace, vectors

apis = st.sampled_from(APIS)
planes = st.tuples(numbers(0.001, 10), numbers(1.1, 1e5)).map(lambda pair: (pair[0], pair[0] * pair[1]))
sides = st.tuples(numbers(-3, 3), numbers(0.1, 4)).map(lambda pair: (pair[0], pair[0] + pair[1]))
KINDS = ("perspective", "frustum", "orthographic", "intrinsics", "matrix")


def from_glm(name, api, *arguments):
    matrix = np.array(getattr(glm, name + ("RH_NO" if api == "opengl" else "RH_ZO"))(*arguments), float)
    return np.diag([1, -1 if api == "vulkan" else 1, 1, 1]) @ matrix


def assert_same(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=1e-4, atol=2e-5)


@given(numbers(1, 170), numbers(0.2, 5), planes, apis, st.booleans())
def test_perspective_matches_glm(fov, aspect, planes, api, is_reversed):
    values = {"fov_y": fov, "aspect": aspect, "near": planes[0], "far": planes[1], "reversed_z": is_reversed}
    scene = fl.Scene(projection={"kind": "perspective", **values}, state={"api": api})
    theirs = from_glm("perspective", api, math.radians(fov), aspect, *planes[:: -1 if is_reversed else 1])
    assert_same(camera_of(scene).projection, theirs)


@given(st.sampled_from([("frustum", "frustum"), ("orthographic", "ortho")]), sides, sides, planes, apis)
def test_frustum_and_orthographic_match_glm(names, across, up, planes, api):
    values = dict(zip(("left", "right", "bottom", "top", "near", "far"), (*across, *up, *planes), strict=True))
    scene = fl.Scene(projection={"kind": names[0], **values}, state={"api": api})
    assert_same(camera_of(scene).projection, from_glm(names[1], api, *values.values()))


@given(numbers(1, 170), numbers(0.001, 10))
def test_infinite_far_matches_glm(fov, near):
    scene = changed(projection__fov_y=fov, projection__near=near, projection__far=math.inf)
    assert_same(camera_of(scene).projection, np.array(glm.infinitePerspective(math.radians(fov), 16 / 9, near)))


@given(vectors(10), vectors(10), vectors(1))
def test_look_at_matches_glm_as_every_kind_of_camera(eye, target, up):
    assume(np.linalg.norm(np.cross(np.subtract(target, eye), up)) > 0.1)
    scene = changed(camera__eye=eye, camera__target=target, camera__up=up)
    theirs = np.array(glm.lookAt(glm.dvec3(eye), glm.dvec3(target), glm.dvec3(up)))
    for kind in ("look_at", "opencv", "matrix", "look_at"):
        scene = scene.set("camera.kind", kind)
        assert_same(camera_of(scene).view, theirs)


@given(vectors(5), vectors(180), vectors(3), vectors(1), numbers(0, 20))
def test_model_matrix_matches_glm(position, rotation, scale, axis, time):
    assume(np.linalg.norm(axis) > 0.1)
    item = {"position": position, "rotation": rotation, "scale": scale, "spin": 20, "spin_axis": axis}
    theirs = glm.translate(glm.vec3(position)) * glm.rotate(math.radians(20 * time), glm.vec3(axis))
    for index in (2, 1, 0):
        theirs *= glm.rotate(math.radians(rotation[index]), glm.vec3(*np.eye(3)[index]))
    assert_same(fl.Scene(objects=[item]).objects[0].model_matrix(time), np.array(theirs * glm.scale(glm.vec3(scale))))


@given(vectors(1.5), apis)
def test_traced_point_matches_glm_project_under_every_api(point, api):
    view, projection = glm.lookAt((0, 0, 4), (0, 0, 0), (0, 1, 0)), glm.perspective(math.pi / 4, 4 / 3, 1, 10)
    x, y, depth = glm.project(glm.vec3(point), view, projection, glm.vec4(0, 0, 800, 600))
    path = trace(changed(state__api=api), point, size=(800, 600))
    np.testing.assert_allclose(path.window, (x, 600 - y, depth), atol=1e-3)
    assert path.inside == (0 <= x <= 800 and 0 <= y <= 600)


@pytest.mark.parametrize(("point", "plane"), [((9, 0, 0), "right"), ((0, 2, 0), "top"), ((0, 0, 3.5), "near")])
@pytest.mark.parametrize("changes", [{}, {"state__api": "vulkan"}, {"projection__reversed_z": True}])
def test_trace_marks_the_inequality_that_fails(point, plane, changes):
    path = trace(changed(**changes), point)
    assert [each.plane for each in path.inequalities if not each.holds] == [plane]


@given(st.lists(st.sampled_from(KINDS), min_size=1, max_size=4), apis, numbers(10, 120))
def test_switching_kind_keeps_the_subjects_size(kinds, api, fov):
    scene = changed(state__api=api, projection__fov_y=fov)
    before = trace(scene, (0.3, 0.2, 0)).window[:2]
    for kind in kinds:
        scene = scene.set("projection.kind", kind)
    np.testing.assert_allclose(trace(scene, (0.3, 0.2, 0)).window[:2], before, atol=1e-3)


@pytest.mark.parametrize("kind", KINDS[:4])
@pytest.mark.parametrize("api", APIS[:3])
@pytest.mark.parametrize("is_reversed", [False, True])
@pytest.mark.parametrize("far", [30, math.inf])
def test_formulas_give_the_cells(kind, api, is_reversed, far):
    own = {
        "perspective": {"fov_y": 50, "aspect": 1.7},
        "intrinsics": {"fx": 500, "fy": 520, "cx": 300, "cy": 200, "skew": 3},
    }.get(kind, {"left": -1, "right": 2, "bottom": -3, "top": 5})
    far = 30 if kind == "orthographic" else far
    projection = {"kind": kind, "near": 2, "far": far, "reversed_z": is_reversed, **own}
    camera = camera_of(fl.Scene(projection=projection, state={"api": api}))
    names = {"tan": math.tan, "fov": math.radians(50), "n": 2, "f": far, "l": -1, "r": 2, "b": -3, "t": 5}
    worked_out = np.zeros((4, 4))
    for cell, formula in cell_formulas(camera).items():
        worked_out[cell] = eval(formula, names | own | {"W": 640, "H": 480})
    assert_same(worked_out, camera.projection)


def test_a_parameter_lights_its_own_cells():
    camera = camera_of(fl.Scene())
    assert cells_moved_by(camera, "fov_y") == [(0, 0), (1, 1)]
    assert cells_moved_by(camera, "near") == [(2, 2), (2, 3)]


def test_frustum_corners_are_where_trigonometry_puts_them():
    faces = visible_volume(camera_of(changed(projection__fov_y=90), (200, 100)), 20).faces
    for name, distance in (("near", 1), ("far", 10)):
        np.testing.assert_allclose(np.abs(faces[name]), [[2 * distance, distance, distance]] * 4)


@given(numbers(5, 150))
def test_dolly_zoom_keeps_the_targets_size(fov):
    scene = changed(camera__dolly_zoom=True)
    before, after = (trace(each, (0.5, 0.5, 0)) for each in (scene, scene.set("projection.fov_y", fov)))
    np.testing.assert_allclose(after.window[:2], before.window[:2], atol=1e-3)
    assert after.inside


@given(st.sampled_from(KINDS), vectors(1000), numbers(0.01, 100))
def test_frame_all_brings_every_corner_into_view(kind, position, side):
    scene = changed(projection__kind=kind, objects__0__position=position, objects__0__scale=[side] * 3)
    framed = framing.framed(frame := frame_of(scene), frame.shown_group)
    assert framed.objects == scene.objects
    corners = [(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)]
    assert all(trace(framed, corner, 0, time=3).inside for corner in corners)


def test_a_vanishing_point_is_where_a_far_point_along_the_edge_lands():
    frame = frame_of(fl.Scene())
    points = vanishing_points(frame.draws[0])
    assert len(points) == 3
    for axis, point in points.items():
        np.testing.assert_allclose(trace(fl.Scene(), tuple(np.eye(3)[axis] * 1e9), 0).window[:2], point, atol=0.01)
