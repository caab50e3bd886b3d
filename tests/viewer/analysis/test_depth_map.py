"""Metric depth maps, against rays that are cast by geometry."""

import cv2
import numpy as np
import pytest

import frustumlab as fl
from frustumlab.analysis import depth_map
from helpers import draw, mask

K = np.array([[210.0, 0, 83.2], [0, 190, 55.7], [0, 0, 1]])
RVEC, TVEC = np.array([[0.2], [-0.3], [0.1]]), np.array([[0.1], [0.2], [0.5]])
LENS = {"kind": "intrinsics", "fx": 210, "fy": 190, "cx": 83.2, "cy": 55.7, "width": 160, "height": 120}


def plane_scene(*distances, **state):
    """Large squares at these z of the world, seen at a slant."""
    scene = fl.Scene(
        projection=LENS | {"near": 0.01, "far": 1000},
        camera={"kind": "opencv", "rvec": RVEC, "tvec": TVEC},
        objects=[],
        state=state,
    )
    for z in distances:
        corners = [(-9e3, -9e3, z), (9e3, -9e3, z), (9e3, 9e3, z), (-9e3, 9e3, z)]
        scene = scene.add((corners, [(0, 1, 2), (0, 2, 3)]))
    return scene


def cast_at_plane(z):
    rotation = cv2.Rodrigues(RVEC)[0]
    pixels = np.dstack([*np.meshgrid(np.arange(160), np.arange(120)), np.ones((120, 160))])
    rays_world = pixels @ np.linalg.inv(K).T @ rotation  # each is 1 long along the camera's axis
    return (z - (-rotation.T @ TVEC)[2]) / rays_world[..., 2]


@pytest.mark.parametrize("z", [-0.38, 3, 600])
def test_distances_are_exact_from_near_to_far(z):
    depth = fl.render_depth(plane_scene(z))
    assert depth.dtype == np.float32
    np.testing.assert_allclose(depth, cast_at_plane(z), rtol=1e-6)


def test_the_nearer_of_two_surfaces_wins_where_a_depth_buffer_cannot_tell_them_apart():
    np.testing.assert_allclose(fl.render_depth(plane_scene(600.2, 600, depth_bits=16)), cast_at_plane(600), rtol=1e-6)


def test_what_is_beyond_far_is_0():
    cast = cast_at_plane(900)
    assert 0 < (cast > 1000).mean() < 1
    np.testing.assert_allclose(fl.render_depth(plane_scene(900)), np.where(cast > 1000, 0, cast), rtol=1e-6)


@pytest.mark.parametrize("kind", ["perspective", "orthographic"])
def test_it_covers_the_pixels_that_opengl_draws(kind):
    scene = fl.Scene().set("projection.kind", kind).set("style.edges", False).set("image.background", "#000000")
    is_drawn = ~mask(draw(scene), "#000000")
    depth = fl.render_depth(scene, (160, 120))
    assert ((depth > 0) != is_drawn).sum() <= 3
    assert 3 < depth[is_drawn].max() < 5


def test_narrow_bands_give_the_same_map(monkeypatch):
    scene = plane_scene(*range(9, 2, -1))
    whole = fl.render_depth(scene)
    monkeypatch.setattr(depth_map, "_MOST_FRAGMENTS", 20_000)
    np.testing.assert_allclose(fl.render_depth(scene), whole, rtol=1e-6)


def test_the_command_writes_it_as_npy(cli):
    cli("render", "--view", "depth", "--size", "64x48", "-o", "DEPTH.NPY")
    assert np.array_equal(np.load("DEPTH.NPY"), fl.render_depth(fl.Scene(), (64, 48)))
    assert "Choose the view depth" in cli("render", "-o", "other.npy", status=2)
