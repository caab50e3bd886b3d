import math
import sys
from pathlib import Path

import DracoPy
import numpy as np
import pytest
import trimesh

import frustumlab as fl
import model_files as files
from helpers import camera_of
from model_files import POSITIONS, SQUARE, TRIANGLES, areas, draco_gltf, gltf, load_content, unindexed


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


@pytest.mark.parametrize(
    "name", ["KHR_materials_unlit", "KHR_texture_basisu", "EXT_texture_webp", "KHR_lights_punctual", "ACME_materials_x"]
)
def test_a_required_extension_that_leaves_the_geometry_alone_is_passed_over(name):
    mesh = load_content("gltf", gltf(extensionsRequired=[name, "KHR_mesh_quantization"], extensionsUsed=["ACME_x"]))
    assert np.array_equal(mesh.triangles, TRIANGLES)


@pytest.mark.parametrize(
    "name",
    ["ACME_wobble", "KHR_node_visibility", "CESIUM_RTC", "KHR_meshopt_compression", "ACME_materials_displacement"],
)
def test_any_other_required_extension_is_refused_by_name(name):
    with pytest.raises(fl.InputError, match=name):
        load_content("gltf", gltf(extensionsRequired=[name]))


def test_draco_is_decoded_with_its_winding_and_colours():
    ball = trimesh.creation.icosphere(1)
    colors = np.where(ball.vertices > 0.1, 255, 0).astype(np.uint8)
    data = DracoPy.encode(ball.vertices, ball.faces, quantization_bits=16, colors=colors)
    decoded = DracoPy.decode(data)
    kinds = {"POSITION": DracoPy.AttributeType.POSITION, "COLOR_0": DracoPy.AttributeType.COLOR}
    ids = {name: decoded.get_attribute_by_type(kind)["unique_id"] for name, kind in kinds.items()}
    mesh = load_content("gltf", draco_gltf(data, ids))
    assert len(mesh.faces) == 80
    assert trimesh.Trimesh(mesh.vertices, mesh.faces).volume == pytest.approx(ball.volume, rel=1e-3)
    assert np.array_equal(mesh.vertex_colors, np.where(mesh.vertices - (5, 0, 0) > 0.1, 255, 0))
    for damaged in (draco_gltf(data[:60], ids), draco_gltf(b"no", ids), draco_gltf(data, ids | {"POSITION": 9})):
        with pytest.raises(fl.InputError, match="Draco data"):
            load_content("gltf", damaged)


def test_without_its_library_draco_is_refused_by_name(monkeypatch):
    monkeypatch.setitem(sys.modules, "DracoPy", None)
    with pytest.raises(fl.InputError, match="Draco compression, and DracoPy is not installed"):
        load_content("gltf", draco_gltf(b"DRACO", {"POSITION": 0}))
