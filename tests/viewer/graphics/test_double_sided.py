"""A glTF material's doubleSided is honoured alike by all that culls."""

import re
from pathlib import Path

import numpy as np
import pytest

import frustumlab as fl
from frustumlab.analysis.triangle_counts import count_triangles
from frustumlab.graphics.buffers import CHUNK_PRIMITIVES
from helpers import RED, changed, draw, flat, frame_of, mask, problems
from image_files import pixels_in
from model_files import gltf


def squares(*double_sided):
    """Unit squares side by side, with their backs to the camera."""
    text = gltf(
        scenes=[{"nodes": list(range(len(double_sided)))}],
        nodes=[
            {"mesh": int(flag), "rotation": [0, 1, 0, 0], "translation": [1.2 * index - 0.7, -0.5, 0]}
            for index, flag in enumerate(double_sided)
        ],
        meshes=[{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": each}]} for each in (0, 1)],
        materials=[{}, {"doubleSided": True}],
    )
    path = Path(f"{double_sided}.gltf")
    path.write_text(text, "utf-8")
    return flat({"mesh": path, "color": RED}, state__cull="back", projection__fov_y=60)


@pytest.mark.parametrize("style", [{}, {"style__edges": True}, {"style__wireframe": True}])
@pytest.mark.parametrize("copies", [1, 20])
def test_only_the_single_sided_part_is_culled(style, copies):
    scene = changed(squares(True, False, True), **style)
    scene = scene.set("objects", scene.objects * copies)
    expected = draw(scene.set("state.cull", "none"))
    assert expected[:, 64:96].any()
    expected[:, 64:96] = 0
    assert expected[:, :64].any()
    assert expected[:, 96:].any()
    assert np.array_equal(draw(scene), expected)
    assert count_triangles(frame_of(scene)).culled == 2 * copies


def test_a_run_may_begin_in_any_of_a_large_meshs_buffers():
    scene = squares(False, True)
    small = fl.load_mesh(scene.objects[0].mesh)
    repeats = [1, CHUNK_PRIMITIVES + 5, 1, 1]
    faces = np.repeat(small.faces, repeats, axis=0)
    faces[2:-2] = 0
    large = fl.Mesh(small.vertices, faces, face_colors=np.zeros_like(faces))
    large.double_sided = np.repeat(small.double_sided, repeats)
    assert np.array_equal(draw(scene.set("objects.0.mesh", large)), draw(scene))


def test_the_findings_the_trace_and_the_side_view_agree(cli):
    assert problems(squares(False, False)) == ["inside-out"]
    scene = squares(True, True)
    assert problems(scene) == []
    fl.save(scene, "a.toml")
    assert '"visible": 0' in cli("trace", "a.toml", "--pixel", "640,350", "--json")
    for name in ("side.png", "side.svg"):
        red = []
        for flag in (False, True):
            fl.save(squares(flag, flag), "a.toml")
            cli("render", "a.toml", "--view", "side", "--no-scene", "-o", name)
            red.append(has_red(name))
        assert red == [False, True]


def has_red(name):
    if name.endswith(".svg"):
        return bool(re.search(r'fill="#[5-9a-f].0000"', Path(name).read_text("utf-8")))
    pixels = pixels_in(name)
    return bool(((pixels[..., 0] > 80) & (pixels[..., 1] < 20)).any())


def test_it_survives_saving_a_mesh_that_is_in_memory():
    scene = squares(True, False, True)
    fl.save(scene.set("objects.0.mesh", fl.load_mesh(scene.objects[0].mesh)), "a.toml")
    assert mask(draw(scene), RED).any()
    assert np.array_equal(draw(fl.load("a.toml")), draw(scene))
