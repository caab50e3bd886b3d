"""The vector side view, painted into pixels and compared with what the GPU draws."""

import cv2
import numpy as np
import pytest

import frustumlab as fl
from frustumlab.export.pictures import figure
from frustumlab.export.request import Request
from frustumlab.figures.hidden_surfaces import Occluders
from frustumlab.figures.palette import DARK
from frustumlab.figures.shapes import Drawing, Label, Lines, Polygon, moved, points_of
from frustumlab.figures.side_view.settings import SideViewSettings
from frustumlab.figures.side_view.vector_picture import picture_shapes
from frustumlab.geometry import linalg
from frustumlab.geometry.colors import rgb_bytes
from frustumlab.qt.surfaces import paint_on_pixels
from helpers import changed, frame_of
from wild_scenes import wild_scene

SIZE = (640, 560)
CROSSING = fl.Scene(
    objects=[
        {"color": "#ff0000", "rotation": (20, 30, 0)},
        {"color": "#00ff00", "position": (0.4, 0.2, 0.2), "rotation": (0, 60, 25), "scale": (1.5, 0.5, 0.5)},
        {"color": "#0000ff", "mesh": "plane", "position": (0, -0.3, 0), "rotation": (-80, 0, 0), "scale": (2.5, 3, 1)},
    ],
    projection={"kind": "perspective", "near": 2, "far": 6},
)


def painted(drawing, background):
    pixels = np.full((SIZE[1], SIZE[0], 4), [*rgb_bytes(background), 255], np.uint8)
    paint_on_pixels(pixels, drawing, (0, 0, *SIZE))
    return pixels


def differing_patches(one, other, levels):
    """How many pixels differ, leaving out slivers: lines are not equally wide in both."""
    differs = np.abs(one[..., :3].astype(int) - other[..., :3]).max(axis=2) > levels
    return cv2.erode(differs.astype(np.uint8), np.ones((6, 6), np.uint8)).sum()


def drawing_of(scene, view="side", viewpoint="overview"):
    return figure(frame_of(scene, SIZE), Request(view, SIZE, side_view=SideViewSettings(viewpoint=viewpoint)))


@pytest.mark.parametrize("view", ["side", "world"])
def test_objects_that_cross_and_the_near_planes_picture_are_where_the_gpu_has_them(view, qapp):
    shapes = [shape for shape in drawing_of(CROSSING, view).shapes if not isinstance(shape, Label)]
    vector, gpu = painted(Drawing(SIZE, shapes), DARK.background), fl.render(CROSSING, SIZE, view=view)
    assert differing_patches(vector, gpu, 75) == 0


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"state.depth_test": False},
        {"state.cull": "front", "projection.near": 3.6},
        {"state.depth_func": "greater", "state.clear_depth": 0},
        {"state.depth_func": "greater"},
        {"projection.reversed_z": True, "state.api": "vulkan", "state.clear_depth": 0.3},
        {"display.draw_limit": 15, "style.lit": False},
        {"style.wireframe": True},
    ],
)
def test_the_picture_is_the_cameras_whatever_the_state(changes, qapp):
    scene = CROSSING
    for key, value in changes.items():
        scene = scene.set(key, value)
    shapes = picture_shapes(frame_of(scene, SIZE))
    in_pixels = [moved(shape, lambda ndc: (ndc[..., :2] * (1, -1) + 1) / 2 * SIZE) for shape in shapes]
    vector = painted(Drawing(SIZE, in_pixels), scene.image.background)
    assert differing_patches(vector, fl.render(scene, SIZE), 6) == 0


def test_the_pictures_background_follows_the_light_theme():
    shapes = figure(frame_of(fl.Scene()), Request("world", theme="light")).shapes
    colors = {shape.color for shape in shapes if isinstance(shape, Polygon)}
    assert "#ffffff" in colors and fl.Scene().image.background not in colors


def test_a_cube_shows_nine_of_its_twelve_edges():
    scene = changed(objects__0__rotation=(0, 0, 0))
    edges = [
        shape.segments
        for shape in drawing_of(scene).shapes
        if isinstance(shape, Lines) and shape.color == DARK.ink and shape.width == 0.8
    ]
    assert len({frozenset(map(tuple, segment.round(2))) for segment in np.vstack(edges)}) == 9


def test_a_line_is_cut_where_it_goes_through_a_square_and_where_it_comes_out_from_behind():
    square = Polygon(np.array([(0.0, 0, 5), (10, 0, 5), (10, 10, 5), (0, 10, 5)]), "#000000")
    line = Lines(np.array([[(-4.0, -4, 0), (16, 16, 20)]]), "#000000")  # along the square's diagonal
    expected = [[(-4, -4, 0), (1, 1, 5)], [(10, 10, 14), (16, 16, 20)]]
    assert Occluders([square]).visible_lines(line).segments == pytest.approx(np.array(expected), abs=1e-3)


@pytest.mark.parametrize(
    ("changes", "near_z", "far_z", "top_y"),
    [
        ({}, "-1", "+1", "+1"),
        ({"projection__near": 0.01, "projection__far": 1000}, "-1", "+1", "+1"),
        ({"state__api": "vulkan"}, "0", "+1", "-1"),
        ({"state__api": "direct3d", "projection__reversed_z": True}, "+1", "0", "+1"),
    ],
)
def test_the_ndc_cube_has_its_axes_with_the_apis_numbers(changes, near_z, far_z, top_y):
    scene = changed(display__morph=1, **changes)
    labels = [shape for shape in drawing_of(scene, viewpoint="side").shapes if isinstance(shape, Label)]

    def texts(colors, along):
        return [each.text for each in sorted(labels, key=lambda each: each.at[along]) if each.color in colors]

    assert texts([DARK.axes[2]], along=0) == [near_z, "z", far_z]
    assert texts([DARK.axes[1]], along=1)[:2] == [top_y, "y"]
    assert texts([DARK.near, DARK.far], 0) == [f"near {scene.projection.near:g}", f"far {scene.projection.far:g}"]


def test_the_near_plane_keeps_its_label_on_the_way_to_ndc():
    for morph in (0.3, 0.9, 0.99):
        assert "near 1" in [getattr(shape, "text", "") for shape in drawing_of(changed(display__morph=morph)).shapes]


def test_any_scene_gives_faces_and_lines_within_the_figure():
    random = np.random.default_rng(2)
    scenes = [wild_scene(random) for _ in range(80)]
    small_scenes = [scene for scene in scenes if frame_of(scene).triangle_count < 100]
    assert small_scenes
    for scene in small_scenes:
        for shape in drawing_of(scene, random.choice(["side", "world"])).shapes:
            if isinstance(shape, Lines | Polygon):
                assert linalg.is_finite(points_of(shape)) and (np.abs(points_of(shape)) < 1e4).all()
