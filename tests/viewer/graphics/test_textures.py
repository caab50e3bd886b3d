"""Textures, from files to pixels. Where each texel lands is worked out by geometry."""

import base64
import io
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import frustumlab as fl
from helpers import draw

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
QUARTERS = np.array([[RED, GREEN], [BLUE, YELLOW]], np.uint8)
SQUARE = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
UVS = "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"


def png():
    """Its sides are no powers of two."""
    file = io.BytesIO()
    Image.fromarray(QUARTERS.repeat(15, axis=0).repeat(25, axis=1)).save(file, "PNG")
    return file.getvalue()


def quarters_seen(scene):
    """The colours in the middles of the quarters of the square from -1 to 1."""
    sides = {"left": -1, "right": 1, "bottom": -1, "top": 1}
    scene = fl.Scene(objects=scene.objects, projection={"kind": "orthographic", **sides}, style={"lit": False})
    return draw(scene.set("style.edges", False), (40, 40))[10::20, 10::20]


def write_obj(body, statement="map_Kd été.png", image=None):
    Path("été.png").write_bytes(png() if image is None else image)
    Path("m.mtl").write_text(f"newmtl a\r\nKd 0 1 1\r\n{statement}\r\n", "utf-8")
    Path("m.obj").write_text(f"mtllib m.mtl\nusemtl a\n{body}")
    return "m.obj"


@pytest.mark.parametrize(
    "faces", ["f 1/1 2/2 3/3 4/4", "vn 0 0 1\nf 1/1/1 2/2/1 3/3/1\nf -4/-4/1 -2/-2/1 -1/-1/1 # two"]
)
def test_an_obj_image_lies_upright_on_its_square(faces):
    assert np.array_equal(quarters_seen(fl.load(write_obj(SQUARE + UVS + faces))), QUARTERS)


def test_an_mtl_offset_moves_the_image_which_repeats():
    path = write_obj(SQUARE + UVS + "f 1/1 2/2 3/3 4/4", "map_Kd -o 0.5 0 0 -clamp off C:\\Users\\x\\été.png")
    assert np.array_equal(quarters_seen(fl.load(path)), QUARTERS[:, ::-1])


@pytest.mark.parametrize(
    ("body", "statement", "image", "remark"),
    [
        (UVS + "f 1/1 2/2 3/3 4/4", "map_Kd gone.png", None, '"gone.png" is left out'),
        (UVS + "f 1/1 2/2 3/3 4/4", "map_Kd été.png", png()[:60], "is left out"),
        (UVS + "f 1//1 2//1 3//1 4//1", "map_Kd été.png", None, "without texture coordinates"),
        ("f 1/1 2/2 3/3 4/4", "map_Kd été.png", None, "without texture coordinates"),
        ("vt a b\nf 1/1 2/1 3/1 4/1", "map_Kd été.png", None, "line 7"),
    ],
    ids=["missing", "cut off", "no indices", "no coordinates", "bad coordinates"],
)
def test_a_texture_that_cannot_be_used_is_a_remark_and_the_model_opens(body, statement, image, remark):
    with pytest.warns(UserWarning, match=remark):
        scene = fl.load(write_obj(SQUARE + body, statement, image))
    assert (quarters_seen(scene) == (0, 255, 255)).all()


def write_gltf(image, factor=(1, 1, 1, 1), **transform):
    positions = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
    data = np.float32(positions).tobytes() + np.float32([(0, 1), (1, 1), (1, 0), (0, 0)]).tobytes() + png()
    use = {"index": 0, "extensions": {"KHR_texture_transform": transform}}
    document = {
        "asset": {"version": "2.0"},
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 6, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": use, "baseColorFactor": factor}}],
        "textures": [{"source": 0}],
        "images": [image],
        "accessors": [{"bufferView": view, "count": 4, "type": kind} for view, kind in enumerate(["VEC3", "VEC2"])],
        "bufferViews": [
            {"buffer": 0, "byteOffset": start, "byteLength": end - start}
            for start, end in ((0, 48), (48, 80), (80, len(data)))
        ],
        "buffers": [{"byteLength": len(data), "uri": f"data:;base64,{base64.b64encode(data).decode()}"}],
    }
    Path("a b.png").write_bytes(png())
    Path("m.gltf").write_text(json.dumps(document))
    return "m.gltf"


@pytest.mark.parametrize(
    "image",
    [{"bufferView": 2}, {"uri": "a%20b.png"}, {"uri": f"data:image/png;base64,{base64.b64encode(png()).decode()}"}],
    ids=["buffer", "file", "data"],
)
def test_a_gltf_image_lies_upright_on_its_square(image):
    assert np.array_equal(quarters_seen(fl.load(write_gltf(image))), QUARTERS)


def test_a_gltf_image_is_tinted_and_transformed():
    scene = fl.load(write_gltf({"bufferView": 2}, (1, 0, 1, 1), offset=(0, 0.5)))
    assert np.array_equal(quarters_seen(scene), QUARTERS[::-1] * (1, 0, 1))


@pytest.mark.parametrize("image", [{"uri": "gone.png"}, {"uri": "../a b.png"}, {"bufferView": 0}, {"bufferView": 9}])
def test_a_gltf_opens_without_an_image_that_cannot_be_read(image):
    with pytest.warns(UserWarning, match="is left out"):
        assert fl.load(write_gltf(image)).objects[0].texture == "none"


def test_a_scene_that_does_not_ask_for_textures_keeps_its_colours():
    scene = fl.Scene(objects=[{"mesh": write_obj(SQUARE + UVS + "f 1/1 2/2 3/3 4/4")}])
    assert (quarters_seen(scene) == (0, 255, 255)).all()


@pytest.mark.parametrize("is_affine", [False, True])
def test_the_checkerboards_rows_crowd_with_distance_unless_it_is_affine(is_affine):
    floor = {"mesh": "plane", "texture": "checker", "color": "#ffffff", "rotation": (-90, 0, 0), "scale": (8, 8, 1)}
    scene = fl.Scene(
        objects=[floor | {"position": (0.5, -1, -6)}],
        camera={"kind": "look_at", "eye": (0, 0, 0), "target": (0, 0, -1)},
        projection={"kind": "perspective", "fov_y": 60, "near": 0.5, "far": 20},
        style={"lit": False, "edges": False, "affine_textures": is_affine},
    )
    pixels = draw(scene, (600, 600))[..., 0]
    rows = 300 + 300 / np.tan(np.radians(30)) / np.arange(10, 1, -1)  # of the lines from 10 to 2 away
    if is_affine:
        rows = np.linspace(rows[0], rows[-1], 9)
    changes = np.flatnonzero(np.diff(pixels[int(rows[0]) + 2 : int(rows[-1]) - 1, 300] > 160)) + int(rows[0]) + 3
    assert np.abs(changes[:, None] - rows[1:-1]).min(axis=0).max() <= 1.5


@pytest.mark.parametrize(
    "statement",
    [
        "map_Kd -o 0,5 0 0 été.png",
        "map_Kd -o 5e-1 été.png",
        "map_Kd -imfchan r -type sphere -mm 0 1 -o 0.5 0 0 été.png",
        "map_Kd été.png -o 0.5 0 0",
        "map_Kd -o 0.5 Été.PNG",
        'map_Kd -o 0.5 "C:\\My files\\été.png"',
        "newmtl a # a comment\r\nmap_Kd -o 0.5 été.png",
    ],
)
def test_an_mtl_map_is_read_as_exporters_and_people_write_it(statement):
    path = write_obj(SQUARE + UVS + "f 1/1 2/2 3/3 4/4", statement)
    assert np.array_equal(quarters_seen(fl.load(path)), QUARTERS[:, ::-1])


def test_an_mtl_file_is_found_in_any_case_and_a_missing_one_is_a_remark():
    path = write_obj(SQUARE + UVS + "f 1/1 2/2 3/3 4/4")
    Path("m.mtl").rename("M.MTL")
    assert np.array_equal(quarters_seen(fl.load(path)), QUARTERS)
    Path("M.MTL").unlink()
    with pytest.warns(UserWarning, match='"m.mtl" is left out'):
        fl.load(path)
