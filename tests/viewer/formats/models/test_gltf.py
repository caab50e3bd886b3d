import math
from pathlib import Path

import numpy as np
import pytest

import frustumlab as fl
import model_files as files
from helpers import camera_of
from model_files import POSITIONS, SQUARE, TRIANGLES, areas, gltf, load_content, unindexed


def test_gltf_nodes_nest_and_a_mirror_keeps_the_front_in_front():
    quarter_turn = [0, 0, math.sqrt(0.5), math.sqrt(0.5)]
    nodes = [{"translation": [10, 0, 0], "rotation": quarter_turn, "children": [1]}, {"mesh": 0, "scale": [-2, 1, 1]}]
    mesh = load_content("gltf", gltf(nodes=nodes))
    np.testing.assert_allclose(mesh.bounds, [(9, -2, 0), (10, 0, 0)], atol=1e-6)
    np.testing.assert_allclose(areas(mesh.triangles), [1, 1], atol=1e-6)


def test_gltf_fans_and_interleaved_quantised_and_sparse_accessors():
    stored = np.hstack([SQUARE * 255, np.full((4, 5), 99)]).astype("u1")
    sparse = {
        "count": 1,
        "indices": {"bufferView": 1, "componentType": 5121},
        "values": {"bufferView": 1, "byteOffset": 1},
    }
    text = gltf(
        stored.tobytes() + bytes([2, 255, 255, 51]),
        meshes=unindexed(6),
        accessors=[POSITIONS | {"componentType": 5121, "normalized": True, "sparse": sparse}],
        bufferViews=[
            {"buffer": 0, "byteLength": 32, "byteStride": 8},
            {"buffer": 0, "byteOffset": 32, "byteLength": 4},
        ],
    )
    mesh = load_content("gltf", text)
    np.testing.assert_allclose(mesh.vertices, [(0, 0, 0), (1, 0, 0), (1, 1, 0.2), (0, 1, 0)])
    assert mesh.faces.tolist() == [[1, 2, 0], [2, 3, 0]]


def test_side_files_come_from_the_models_folder_and_below_only():
    Path("model/data é").mkdir(parents=True)
    for name in ("model/data é/a b.bin", "secret.bin"):
        Path(name).write_bytes(files.BUFFER)

    def load(uri):
        Path("model/m.gltf").write_text(gltf(buffers=[{"byteLength": 60, "uri": uri}]), "utf-8")
        return fl.load_mesh("model/m.gltf")

    assert np.array_equal(load("data%20%C3%A9/a%20b.bin").triangles, TRIANGLES)
    for uri in (
        "../secret.bin",
        "..%2Fsecret.bin",
        Path("secret.bin").absolute().as_posix(),
        Path("secret.bin").absolute().as_uri(),
    ):
        with pytest.raises(fl.InputError, match="outside the model's folder"):
            load(uri)


def test_a_gltf_camera_can_be_taken():
    cameras = [{"type": "perspective", "perspective": {"yfov": math.pi / 3, "znear": 0.25, "aspectRatio": 2}}]
    nodes = [{"mesh": 0, "children": [1]}, {"name": "Main", "camera": 0, "translation": [1, 2, 9]}]
    Path("m.gltf").write_text(gltf(cameras=cameras, nodes=nodes), "utf-8")
    camera = camera_of(fl.load("m.gltf", camera="Main"))
    assert (camera.lens.fov_y, camera.lens.near, camera.lens.far, camera.aspect) == pytest.approx(
        (60, 0.25, math.inf, 2)
    )
    np.testing.assert_allclose(camera.view[:3, 3], (-1, -2, -9))
