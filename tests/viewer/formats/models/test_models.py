from pathlib import Path
from random import Random

import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st

import frustumlab as fl
import model_files as files
from damage import damaged
from frustumlab.common.errors import Cancelled
from frustumlab.formats.models import read_model
from helpers import SAMPLES, seeds
from model_files import OBJ, PLY, POSITIONS, SQUARE, STL, TRIANGLES, VERTICES, areas, gltf, load_content, unindexed

TEXTS = {"obj": OBJ, "ply": PLY, "stl": STL, "gltf": gltf()}
BINARIES = [
    ("stl", files.binary_stl()),
    ("ply", files.binary_ply(faces=[(0, 1, 2, 3), (0, 1, 2)])),
    ("glb", files.glb()),
]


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
    ours = load_content(suffix, theirs.export(**{"file_type": suffix} | options))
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
    assert np.array_equal(load_content(suffix.upper(), save(TEXTS[suffix])).triangles, TRIANGLES)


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
    triangles = load_content(suffix, content).triangles
    assert areas(triangles).tolist() == [0.5, 0.5]
    np.testing.assert_allclose(triangles.mean(axis=1), TRIANGLES.mean(axis=1))


def test_materials_colour_their_faces():
    assert fl.load_mesh(SAMPLES / "house.obj").face_colors.tolist() == [[255, 204, 153]] * 12 + [[204, 51, 51]] * 4
    primitive = {"attributes": {"POSITION": 0}, "indices": 1, "material": 0}
    materials = [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.2159, 0, 1]}}]
    mesh = load_content("gltf", gltf(meshes=[{"primitives": [primitive]}], materials=materials))
    assert mesh.vertex_colors[0].tolist() == [255, 128, 0]


@pytest.mark.parametrize(("suffix", "content"), [("obj", VERTICES), ("gltf", gltf(meshes=unindexed(0)))])
def test_vertices_alone_are_a_point_cloud(suffix, content):
    mesh = load_content(suffix, content)
    assert np.array_equal(mesh.vertices, SQUARE)
    assert mesh.triangles.shape == (0, 3, 3)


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
        ("gltf", gltf(extensionsRequired=["EXT_meshopt_compression"]), "meshopt compression"),
        ("gltf", gltf(extensionsRequired=["EXT_meshopt_compression"]), "meshopt"),
        ("gltf", gltf(nodes=[{"children": [1]}, {"children": [0]}]), "cycle"),
        ("gltf", gltf(accessors=[POSITIONS | {"count": 10**12}]), "more than buffer view 0 holds"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_bad_file_names_its_fault(suffix, content, message):
    with pytest.raises(fl.InputError, match=f"^mon modèle.{suffix}: .*({message})"):
        load_content(suffix, content)


@pytest.mark.parametrize(
    ("suffix", "data"),
    [*((key, text.encode()) for key, text in TEXTS.items()), *BINARIES],
    ids=lambda value: repr(value[:4]),
)
@given(seeds)
def test_a_mutated_file_gives_a_mesh_or_our_error(suffix, data, random):
    generator = Random(int(random.integers(2**32)))
    for _ in range(5):
        mutated = damaged(data, generator)
        try:
            assert np.isfinite(load_content(suffix, mutated).triangles).all()
        except fl.InputError as error:
            assert "\n" not in str(error)


def test_reading_reports_progress_and_can_be_stopped():
    def stop_halfway(share):
        if 0.4 < share < 0.9:
            raise Cancelled

    Path("long.obj").write_text(VERTICES * 100_000)
    with pytest.raises(Cancelled):
        read_model(Path("long.obj"), stop_halfway)
