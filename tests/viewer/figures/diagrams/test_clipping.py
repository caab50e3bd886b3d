import cv2
import numpy as np
import pytest
from hypothesis import given

from diagram_probes import drawn, handle, table_row, texts
from frustumlab.analysis.near_clipping import clip_at_near_plane, triangle_at_near_plane
from frustumlab.editing.keys import edited
from helpers import APIS, RED, camera_of, changed, draw, flat, frame_of, mask, seeds

CORNERS = [(0, -3, 2), (3, -1, -6), (-3, 1.5, -4)]
SCENE = changed(
    flat({"mesh": CORNERS, "primitive": "triangles", "color": RED}),
    camera={"kind": "look_at", "eye": (0, 0, 0), "target": (0, 0, -1)},
    projection={"kind": "perspective", "fov_y": 90, "near": 2, "far": 10},
    image__width=300,
    image__height=300,
    state__depth_test=False,
    diagram__show="clipping",
)
CONVENTIONS = [
    changed(SCENE, state__api=api, projection__reversed_z=flag) for api in APIS[:3] for flag in (False, True)
]


def area(vertices):
    points = np.array([vertex.eye for vertex in vertices]).reshape(-1, 3)
    return np.linalg.norm(np.cross(points, np.roll(points, -1, axis=0)).sum(axis=0)) / 2


@given(seeds)
def test_the_new_vertices_are_on_the_near_plane_and_the_parts_make_the_whole(random):
    camera = camera_of(CONVENTIONS[random.integers(len(CONVENTIONS))])
    triangle = clip_at_near_plane(camera, random.uniform(-6, 3, (3, 3)))
    assert all(cut.vertex.eye[2] == pytest.approx(-2) for cut in triangle.cuts)
    assert all(vertex.eye[2] < -2 + 1e-9 for vertex in triangle.kept)
    assert all(vertex.eye[2] > -2 - 1e-9 for vertex in triangle.dropped)
    assert area(triangle.kept) + area(triangle.dropped) == pytest.approx(area(triangle.corners))


@pytest.mark.parametrize("scene", CONVENTIONS)
def test_the_printed_vertices_outline_what_the_gpu_draws(scene):
    clips = np.array([table_row(scene, name, 4) for name in "PBCQ"])
    down = 1 if scene.state.api == "vulkan" else -1
    pixels = (clips[:, :2] / clips[:, 3:] * (1, down) + 1) * 150 - 0.5
    covered = cv2.fillConvexPoly(np.zeros((300, 300), np.uint8), (16 * pixels).round().astype(np.int32), 1, shift=4)
    by_gpu = mask(draw(scene, None), RED)
    assert (covered.astype(bool) != by_gpu).sum() < 0.04 * by_gpu.sum()


def test_the_cut_is_worked_out():
    # A is 4 before the plane, and B 4 beyond it.
    assert "t = (s(A))/(s(A) - s(B)) = (-10)/(-10 - 10) = 0.5" in texts(SCENE)
    assert "4 corners are left: 2 triangles." in texts(SCENE)


@pytest.mark.parametrize(
    ("z", "line", "words"),
    [
        (2, "= (0, 1.5)", "A is behind the eye"),
        (0, "= (NaN, -∞)", "A is level with the eye"),
        (-1, "= (0, -3)", "Every w is positive"),
        (-3, "= (0, -1)", "The whole triangle is beyond"),
    ],
)
def test_dividing_first_is_said_to_flip_only_what_is_behind_the_eye(z, line, words):
    lines = texts(changed(SCENE, diagram__divide_first=True, objects__0__mesh=[(0, -3, z), *CORNERS[1:]]))
    assert any(each.endswith(line) for each in lines)
    assert words in " ".join(lines)


def test_a_corner_on_the_plane_makes_no_vertex_of_its_own():
    triangle = clip_at_near_plane(camera_of(SCENE), np.array([(0, 0, 1), (1, 0, -2), (0, 1, -5)], float))
    assert [vertex.name for vertex in triangle.kept] == ["B", "C", "P"]


def test_the_triangle_that_the_plane_cuts_is_found_among_others():
    beyond = [(0, 0, -5), (9, 0, -5), (0, 9, -5)]
    assert triangle_at_near_plane(frame_of(SCENE.set("objects.0.mesh", beyond + CORNERS + beyond)).draws[0]) == 1
    assert "Nothing to cut" in texts(changed(SCENE, objects__0__mesh=beyond + CORNERS, diagram__triangle=0))
    assert "There is no triangle 1" in " ".join(texts(SCENE.set("diagram.triangle", 1)))


def test_a_corner_dragged_to_another_gets_its_height_and_distance_whatever_the_model_matrix():
    scene = changed(SCENE, objects__0__position=(1, 0.5, 0), objects__0__scale=(2, 2, 1))
    diagram = drawn(scene)
    moved = edited(scene, handle(diagram, "A").changes_at(handle(diagram, "B").at), (300, 300))
    assert moved.objects[0].mesh.points == ((0, -1, -6), *CORNERS[1:])
