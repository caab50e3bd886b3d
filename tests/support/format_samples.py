"""A small, sound sample of every format that is read. Each function writes one into the current folder."""

import gzip
import json
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

import DracoPy
import numpy as np
import trimesh
from PIL import Image, PngImagePlugin

import model_files as models
from camera_files import SAMPLE_FILES, colmap_model
from frustumlab.formats.lessons import lesson_paths
from frustumlab.formats.sources import PHOTO_SUFFIXES
from frustumlab.programs.capture.stream import uncompressed
from helpers import CASES, SAMPLES
from traced_programs import recorded


class Sample(NamedTuple):
    source: str
    files: list[str]  # those to damage
    pack: Callable[[], object] = lambda: None  # makes the source of them, where a checksum would stop all damage


def written(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return Sample(name, [name])


def copied(path):
    return written(path.name, path.read_bytes())


def write_photo(name):
    exif = Image.Exif()
    exif[274] = 6  # on its side
    Image.fromarray(np.arange(144, dtype=np.uint8).reshape(6, 8, 3)).save(name, exif=exif)


def photo(suffix):
    write_photo(f"photo{suffix}")
    written("scene.toml", f'photo.path = "photo{suffix}"')
    return Sample("scene.toml", [f"photo{suffix}"])


def scene_with_every_table():
    write_photo("photo.jpg")
    shutil.copy(SAMPLES / "house.obj", ".")
    return copied(SAMPLES / "format-1.toml")


def scene_of_a_dataset():
    colmap_model("model", "text")
    return written("scene.toml", '[dataset]\npath = "model/cameras.txt"\ncamera = 1\nposes = "camera-to-world"\n')


def exported_png():
    shutil.copy(SAMPLES / "house.obj", ".")
    return copied(SAMPLES / "exported-by-1.0.0.png")


def texts_in_a_png():
    def pack():
        chunks = PngImagePlugin.PngInfo()
        for name in ("scene", "view"):
            chunks.add_itxt(f"frustumlab:{name}", Path(name).read_bytes())
        Image.new("RGB", (1, 1)).save("picture.png", pnginfo=chunks)

    written("scene", (CASES / "scenes" / "fine-cube.toml").read_bytes())
    written("view", "1.5 32 24")
    return Sample("picture.png", ["scene", "view"], pack)


def textured_obj():
    write_photo("wood.png")
    written("m.mtl", "newmtl a\nKd 1 0.5 0\nmap_Kd -s 2 2 1 -o 0.5 0 0 wood.png\nnewmtl b\nKd 0 0 1\n")
    faces = "usemtl a\nf 1/1/1 2/2/1 3/3/1 4/-1/1\nusemtl b\nf -1 -2 -3\nl 1 3\n"
    written("m.obj", f"mtllib m.mtl\n{models.VERTICES}vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 1\n{faces}")
    return Sample("m.obj", ["m.obj", "m.obj", "m.mtl", "wood.png"])


def gltf_with_side_files():
    write_photo("wood.png")
    written("m.bin", models.BUFFER)
    use = {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 2], "rotation": 0.5}}}
    document = models.gltf_document(
        buffers=[{"byteLength": len(models.BUFFER), "uri": "m.bin"}],
        nodes=[
            {"children": [1, 2], "rotation": [0, 0, 0, 1], "scale": [1, 2, 1]},
            {"mesh": 0, "matrix": np.eye(4).ravel().tolist()},
            {"camera": 0, "translation": [0, 0, 5]},
        ],
        cameras=[{"type": "perspective", "perspective": {"yfov": 0.7, "znear": 0.1, "zfar": 9, "aspectRatio": 1.5}}],
        meshes=[{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 2}, "indices": 1, "material": 0}]}],
        materials=[{"pbrMetallicRoughness": {"baseColorTexture": use, "baseColorFactor": [1, 0.5, 1, 1]}}],
        textures=[{"source": 0}],
        images=[{"uri": "wood.png"}],
    )
    document["accessors"].append({"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2"})
    written("m.gltf", json.dumps(document, indent=1))
    return Sample("m.gltf", ["m.gltf", "m.gltf", "m.gltf", "m.bin"])


def draco():
    def pack():
        written("m.gltf", models.draco_gltf(Path("m.drc").read_bytes(), {"POSITION": 0}))

    ball = trimesh.creation.icosphere(1)
    written("m.drc", DracoPy.encode(ball.vertices, ball.faces))
    return Sample("m.gltf", ["m.drc"], pack)


def colmap_folder(encoding):
    colmap_model("sparse/0", encoding)
    return Sample(".", sorted(map(str, Path("sparse/0").iterdir())))


def saved_arrays():
    def pack():
        with ZipFile("calibration.npz", "w") as archive:
            for name in ("mtx.npy", "dist.npy"):
                archive.write(name)

    np.save("mtx.npy", [[610.0, 0, 331], [0, 605, 228], [0, 0, 1]])
    np.save("dist.npy", [[-0.25, 0.09, 0, 0, 0.01]])
    pack()
    return Sample("calibration.npz", ["mtx.npy", "dist.npy"], pack)


def archive_of_arrays():
    return copied(Path(saved_arrays().source))


def folder_with_photos_and_points():
    write_photo("a.png")
    written("points.ply", models.binary_ply(faces=()))
    document = json.loads(SAMPLE_FILES["nerf-blender"][0]) | {"ply_file_path": "points.ply"}
    written("transforms.json", json.dumps(document))
    return Sample(".", ["transforms.json", "a.png", "points.ply"])


def project(*names):
    shutil.copytree(SAMPLES / "projects" / "camera_class", ".", dirs_exist_ok=True)
    return Sample("main.cpp", list(names))


def trace():
    with recorded("uniform_blocks").trace.open("rb") as file:
        written("calls", uncompressed(file).read())
    return Sample("a.trace", ["calls"], lambda: written("a.trace", gzip.compress(Path("calls").read_bytes(), 1)))


CAMERA_SAMPLES = {
    **{name: partial(written, f"{name}.txt", content) for name, (content, _) in SAMPLE_FILES.items()},
    "colmap-text": partial(colmap_folder, "text"),
    "colmap-binary": partial(colmap_folder, "binary"),
    "npz-arrays": saved_arrays,
    "npz-archive": archive_of_arrays,
    "folder": folder_with_photos_and_points,
}
MODEL_SAMPLES = {
    "obj": partial(written, "m.obj", models.OBJ),
    "obj-textured": textured_obj,
    "stl-text": partial(written, "m.stl", models.STL),
    "stl-binary": partial(written, "m.stl", models.binary_stl()),
    "ply-text": partial(written, "m.ply", models.PLY),
    "ply-binary": partial(written, "m.ply", models.binary_ply(faces=[(0, 1, 2, 3), (0, 1, 2)])),
    "gltf": partial(written, "m.gltf", models.gltf()),
    "gltf-textured": gltf_with_side_files,
    "glb": partial(written, "m.glb", models.glb()),
    "draco": draco,
}
_PROGRAMS = {
    "c": "programs/fragments/glut-crate.c",
    "c++": "programs/fragments/glm-barrel.cpp",
    "java": "programs/fragments/android-hangar.java",
    "kotlin": "languages/LwjglFloor.kt",
    "c#": "programs/fragments/opentk-floor.cs",
    "python": "programs/fragments/pyrr-snapshot.py",
    "rust": "programs/fragments/wgpu-badge.rs",
    "javascript": "programs/three_isometric.html",
    "typescript": "languages/WebGlPyramid.ts",
}
PROGRAM_SAMPLES = {
    **{language: partial(copied, SAMPLES / path) for language, path in _PROGRAMS.items()},
    "header": partial(project, "include/camera.h", "shader.h"),
    "shader": partial(project, "shaders/tent.vert", "shaders/tent.frag"),
    "trace": trace,
}
_LESSONS = ("depth-test", "hand-written", "fit-the-tower")  # with steps, a program, and goals
SCENE_SAMPLES = {
    "scene": scene_with_every_table,
    "scene-passes": partial(copied, CASES / "scenes" / "fine-minimap.toml"),
    "scene-matrices": partial(copied, CASES / "scenes" / "fine-one-product.toml"),
    "scene-dataset": scene_of_a_dataset,
    **{f"lesson-{name}": partial(copied, lesson_paths()[name]) for name in _LESSONS},
    "png": exported_png,
    "png-texts": texts_in_a_png,
    **{f"photo{suffix}": partial(photo, suffix) for suffix in (*PHOTO_SUFFIXES, ".ppm", ".gif", ".tga")},
}
ALL_SAMPLES = SCENE_SAMPLES | MODEL_SAMPLES | CAMERA_SAMPLES | PROGRAM_SAMPLES
