import math
from pathlib import Path

import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st

import frustumlab as fl
import model_files as files
from frustumlab.common.errors import Cancelled
from frustumlab.formats.models import read_model
from helpers import SAMPLES, frame_of, problems, seeds
from model_files import OBJ, PLY, SQUARE, STL, TRIANGLES, gltf

TEXTS = {"obj": OBJ, "ply": PLY, "stl": STL, "gltf": gltf()}
BINARIES = [
    ("stl", files.binary_stl()),
    ("ply", files.binary_ply(faces=[(0, 1, 2, 3), (0, 1, 2)])),
    ("glb", files.glb()),
]
VERTICES = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
POSITIONS = {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}


def read(suffix, content):
    path = Path(f"mon modèle.{suffix}")
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return fl.load_mesh(path)


def unindexed(mode):
    return [{"primitives": [{"attributes": {"POSITION": 0}, "mode": mode}]}]


def areas(triangles):
    """Signed, as seen from +z."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])[:, 2] / 2


@pytest.mark.parametrize(
    ("suffix", "options"),
    [
        ("obj", {}),
        ("stl", {}),
        ("stl", {"file_type": "stl_ascii"}),
        ("ply", {}),
        ("ply", {"encoding": "ascii"}),
        ("glb", {}),
    ],
)
@given(seeds, st.integers(1, 200))
def test_what_trimesh_writes_reads_back_in_order(suffix, options, random, count):
    vertices = random.normal(size=(count + 2, 3)) * 10.0 ** random.integers(-2, 5)
    theirs = trimesh.Trimesh(vertices, random.integers(len(vertices), size=(count, 3)), process=False)
    ours = read(suffix, theirs.export(**{"file_type": suffix} | options))
    np.testing.assert_allclose(ours.triangles, theirs.triangles, rtol=1e-6, atol=1e-7)


@pytest.mark.parametrize("suffix", TEXTS)
@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace(" ", "\t").encode(),
        lambda text: text.replace("\n", "  \n\n  ").encode(),
        lambda text: text.rstrip().encode(),
    ],
    ids=["plain", "crlf", "cr", "bom", "cp1252", "tabs", "blank-lines", "no-last-newline"],
)
def test_the_way_a_text_model_was_saved_changes_nothing(suffix, save):
    assert np.array_equal(read(suffix.upper(), save(TEXTS[suffix])).triangles, TRIANGLES)


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        ("obj", VERTICES + "f -4 -3 -2 -1"),
        ("obj", VERTICES + "vt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1 # one\nl 1 2\np 3\nf 1//1 3//1 4//1"),
        ("obj", VERTICES + "f 1 2 \\\n  3 4"),
        ("obj", "mtllib missing.mtl\nusemtl red\n" + VERTICES + "f 1 2 3 4"),
        ("obj", "f 1 2 3 4\n" + VERTICES),
        ("obj", OBJ.replace("f 1 3", "f\N{NO-BREAK SPACE}1\N{NO-BREAK SPACE}3")),
        ("obj", "v 0,0 0 0\nv 1,0 0 0\nv 1e0 +1. 0 1\nv 0 1 0\nf 1 2 3 4"),
        ("stl", files.binary_stl(b"solid binary")),
        ("stl", files.binary_stl() + b"trailing bytes"),
        ("stl", STL.upper()),
        ("ply", PLY.replace("property list", "property\N{NO-BREAK SPACE}list")),
        ("ply", files.binary_ply("<")),
        ("ply", files.binary_ply(">", [(0, 1, 2, 3)])),
        ("glb", files.glb()),
        ("gltf", gltf(SQUARE[[1, 2, 0, 3]].tobytes(), meshes=unindexed(5))),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_ordinary_oddities_give_the_same_square(suffix, content):
    triangles = read(suffix, content).triangles
    assert areas(triangles).tolist() == [0.5, 0.5]
    np.testing.assert_allclose(triangles.mean(axis=1), TRIANGLES.mean(axis=1))


def test_mixed_face_sizes_keep_their_order_and_colours():
    mesh = read("ply", files.binary_ply(">", [(2, 1, 0), (0, 1, 2, 3), (3, 2, 0)]))
    assert areas(mesh.triangles).tolist() == [-0.5, 0.5, 0.5, -0.5]
    assert mesh.vertex_colors.tolist() == [[10, 20, 30]] * 4


@given(seeds, st.integers(4, 30), st.sampled_from([1, -1]))
def test_a_concave_face_is_covered_exactly_and_keeps_its_winding(random, count, turn):
    angles = turn * (np.arange(count) + random.uniform(0, 0.9, count)) * math.tau / count
    x, y = random.uniform(0.2, 2, count) * [np.cos(angles), np.sin(angles)]
    text = "".join(f"v {a} {b} 0\n" for a, b in zip(x, y, strict=True)) + "f " + " ".join(map(str, range(1, count + 1)))
    found = turn * areas(read("obj", text).triangles)
    assert len(found) == count - 2
    assert found.min() > -1e-6
    assert found.sum() == pytest.approx(abs(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2, rel=1e-4)


def test_an_obj_longer_than_a_block_keeps_negative_indices_and_line_numbers():
    text = "".join(f"v {n} 0 0\nv {n} 1 0\nv {n} 0 1\nf -3 \\\n-2 -1\n" for n in range(40_000))
    assert np.array_equal(read("obj", text).triangles[:, :, 0].T, [np.arange(40_000)] * 3)
    with pytest.raises(fl.InputError, match="line 200001"):
        read("obj", text + "v 1 x 2")


def test_materials_colour_their_faces():
    assert fl.load_mesh(SAMPLES / "house.obj").face_colors.tolist() == [[255, 204, 153]] * 12 + [[204, 51, 51]] * 4
    primitive = {"attributes": {"POSITION": 0}, "indices": 1, "material": 0}
    materials = [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.2159, 0, 1]}}]
    mesh = read("gltf", gltf(meshes=[{"primitives": [primitive]}], materials=materials))
    assert mesh.vertex_colors[0].tolist() == [255, 128, 0]


@pytest.mark.parametrize(("suffix", "content"), [("obj", VERTICES), ("gltf", gltf(meshes=unindexed(0)))])
def test_vertices_alone_are_a_point_cloud(suffix, content):
    mesh = read(suffix, content)
    assert np.array_equal(mesh.vertices, SQUARE)
    assert mesh.triangles.shape == (0, 3, 3)


def test_gltf_nodes_nest_and_a_mirror_keeps_the_front_in_front():
    quarter_turn = [0, 0, math.sqrt(0.5), math.sqrt(0.5)]
    nodes = [{"translation": [10, 0, 0], "rotation": quarter_turn, "children": [1]}, {"mesh": 0, "scale": [-2, 1, 1]}]
    mesh = read("gltf", gltf(nodes=nodes))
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
    mesh = read("gltf", text)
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
    frame = frame_of(fl.load("m.gltf", camera="Main"))
    assert (frame.lens.fov_y, frame.lens.near, frame.lens.far, frame.aspect) == pytest.approx((60, 0.25, math.inf, 2))
    np.testing.assert_allclose(frame.view[:3, 3], (-1, -2, -9))


@pytest.mark.parametrize(
    ("suffix", "content", "message"),
    [
        ("fbx", "x", "FBX files are not read"),
        ("obj", "", "empty"),
        ("obj", OBJ.encode("utf-16"), "UTF-16"),
        ("obj", VERTICES + "f 1 2 5", "line 5.*uses vertex 5, but the file has 4"),
        ("obj", VERTICES + "f 0 1 2", "counted from 1"),
        ("obj", VERTICES + "f 1 2 -9", "past the first vertex"),
        ("obj", "v 0 0 nan", "not a finite number"),
        ("stl", files.binary_stl(count=4_000_000_000), "claims 4,000,000,000 triangles"),
        ("stl", STL[:-40], "cut off|needs x, y and z"),
        ("ply", PLY.replace("vertex 4", "vertex 99999999999"), "more than the file holds"),
        ("ply", PLY.replace("3 0 2 3", "3 0 2 4"), "uses vertex 4"),
        ("ply", PLY.replace("property list", "proprety list"), 'gives "face" no properties'),
        ("ply", files.binary_ply()[:-3], "cut off"),
        ("glb", files.glb()[:-9], "cut off"),
        ("gltf", gltf(extensionsRequired=["KHR_draco_mesh_compression"]), "Draco"),
        ("gltf", gltf(extensionsRequired=["EXT_meshopt_compression"]), "meshopt"),
        ("gltf", gltf(nodes=[{"children": [1]}, {"children": [0]}]), "cycle"),
        ("gltf", gltf(accessors=[POSITIONS | {"count": 10**12}]), "more than buffer view 0 holds"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_bad_file_names_its_fault(suffix, content, message):
    with pytest.raises(fl.InputError, match=f"^mon modèle.{suffix}: .*({message})"):
        read(suffix, content)


@pytest.mark.parametrize(
    ("suffix", "data"),
    [*((key, text.encode()) for key, text in TEXTS.items()), *BINARIES],
    ids=lambda value: repr(value[:4]),
)
@given(seeds)
def test_a_mutated_file_gives_a_mesh_or_our_error(suffix, data, random):
    pieces = [b"", b"-", b"0", b"9", b"99999999999", b"\n", b" ", b"\xff", b"\0", b"e99", b"/", b"\\"]
    for _ in range(5):
        at, piece = random.integers(len(data)), pieces[random.integers(len(pieces))]
        mutated = data[:at] + piece + data[at + random.choice([0, len(piece), 4, len(data)]) :]
        try:
            assert np.isfinite(read(suffix, mutated).triangles).all()
        except fl.InputError as error:
            assert "\n" not in str(error)


@pytest.mark.parametrize("unit", [1e-4, 1, 5000])
@pytest.mark.parametrize("z_up", [False, True])
def test_opening_frames_by_moving_the_camera(unit, z_up):
    trimesh.creation.box((unit, 2 * unit, 3 * unit)).apply_translation((40 * unit, 0, 0)).export("box.stl")
    scene = fl.load("box.stl", z_up=z_up)
    assert np.array_equal(scene.objects[0].matrix(0), np.eye(4))
    assert scene.camera.up == ((0, 0, 1) if z_up else (0, 1, 0))
    assert problems(scene) == []
    covered = fl.render(scene, (160, 90), transparent=True)[..., 3] > 0
    assert covered.mean() > 0.1
    assert covered.sum() == covered[1:-1, 1:-1].sum()


def test_reading_reports_progress_and_can_be_stopped():
    def stop_halfway(share):
        if 0.4 < share < 0.9:
            raise Cancelled

    Path("long.obj").write_text(VERTICES * 100_000)
    with pytest.raises(Cancelled):
        read_model(Path("long.obj"), stop_halfway)


@pytest.mark.parametrize("mesh", [([(0, 0)], []), (SQUARE, [(0, 1, 4)]), (SQUARE, [(0, 1, 2, 3)]), 7])
def test_bad_arrays_are_refused(mesh):
    with pytest.raises(fl.InputError, match=r"objects\.1\.mesh"):
        fl.Scene().add(mesh)
