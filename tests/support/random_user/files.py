"""The files that the random user opens. They are copies, in the current folder, since it may save over them."""

import shutil
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from camera_files import SAMPLE_FILES
from frustumlab.formats.lessons import lesson_paths, read_lesson
from frustumlab.formats.sources import PROGRAM_SUFFIXES
from helpers import CASES, SAMPLES
from photographed_ring import write_model, write_ring
from sample_programs import changed_copy
from traced_programs import recorded

HAS_TRACES = sys.platform == "linux"  # they are recorded from a program that uses EGL
_TRACED_CASES = ("plain", "overlay", "sun_shadow", "misspelt")


def write_files():
    """Returns the paths, or the lessons' names, by kind."""
    samples = Path(shutil.copytree(SAMPLES, "samples", ignore=shutil.ignore_patterns("semantics", "__pycache__")))
    programs = sorted(path for path in samples.glob("*/**/*.*") if path.suffix in PROGRAM_SUFFIXES)
    scenes = sorted(Path(shutil.copytree(CASES / "scenes", "scenes")).iterdir())
    rings = [write_ring().rename("good ring"), write_ring(axes="opencv").rename("misread ring")]
    return {
        "bad": _write_bad_files(),
        "scene": [*scenes, *sorted(path for path in samples.iterdir() if path.is_file()), Path("export.png")],
        "lesson": list(lesson_paths()),
        "exercise": [name for name in lesson_paths() if read_lesson(name).goals],
        "program": programs,
        "faulty program": [path for path in programs if "--" in path.name],
        "program with unknowns": [changed_copy("glut_robot.c", "48.0", "zoom", "40.0", "reach")],
        "trace": [shutil.copy(recorded(case).trace, f"{case}.trace") for case in _TRACED_CASES if HAS_TRACES],
        "dataset": [*rings, "walk.txt"],
        "calibration with gaps": _write_cameras_with_gaps(),
        "calibration": _write_calibrations(),
        "model": [write_model(), _write_long_model()],
        "textured model": _write_textured_models(),
        "photo": _write_photos(),
    }


def _write_bad_files():
    Path("bad.toml").write_text("[camera]\nkind = 3")
    for name in ("bad.stl", "bad.trace", "bad.cpp", "bad.jpg"):
        Path(name).write_bytes(bytes(range(200)))
    return ["bad.toml", "bad.stl", "bad.trace", "bad.cpp", "bad.jpg", "missing.ply"]


def _write_long_model():
    Path("long.obj").write_text("".join(f"v {n} 0 0\nv {n} 1 0\nv {n} 0 1\nf -3 -2 -1\n" for n in range(30_000)))
    return Path("long.obj")


def _write_cameras_with_gaps():
    Path("walk.txt").write_text("".join(f"{step}.5 {step} 0 0 0 0 0 1\n" for step in range(9)))
    Path("k.yaml").write_text("K: [[500, 0, 320], [0, 500, 240], [0, 0, 1]]\nD: [0.1, 0.2, 0.01, 0.02]\n")
    return ["walk.txt", "k.yaml"]


def _write_calibrations():
    paths = [Path(f"camera {name}.txt") for name in SAMPLE_FILES]
    for path, (content, _) in zip(paths, SAMPLE_FILES.values(), strict=True):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return paths


def _write_noise(name, width, height):
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (height, width, 3), np.uint8)).save(name)
    return name


def _write_photos():
    return [_write_noise("wide.jpg", 640, 480), _write_noise("tall.jpg", 90, 400), _write_noise("dot.jpg", 1, 1)]


def _write_textured_models():
    """Squares. The larger image would show in the heap if its texture were never freed."""
    square = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 3 0\nvt 3 3\nvt 0 3\nf 1/1 2/2 3/3 4/4\n"
    sizes = {"poster": (700, 500), "stamp": (3, 5)}
    for name, size in sizes.items():
        Path(f"{name}.mtl").write_text(f"newmtl a\nmap_Kd {_write_noise(f'{name}.png', *size)}\n")
        Path(f"{name}.obj").write_text(f"mtllib {name}.mtl\nusemtl a\n{square}")
    return [f"{name}.obj" for name in sizes]
