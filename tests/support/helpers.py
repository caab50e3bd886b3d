"""Scenes, strategies and probes that several test files share."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from hypothesis import strategies as st

import frustumlab as fl
from frustumlab.analysis.vertex_trace import trace_vertex
from frustumlab.formats.assets import AssetCache
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import image_size

ROOT = Path(__file__).parents[2]
CASES, SAMPLES = ROOT / "tests" / "cases", ROOT / "tests" / "samples"
APIS = ("opengl", "vulkan", "direct3d", "metal", "webgpu")
RED, GREEN, BLUE, BLACK = "#ff0000", "#00ff00", "#0000ff", "#000000"

seeds = st.integers(0, 2**32 - 1).map(np.random.default_rng)


def numbers(low, high):
    return st.floats(low, high).map(lambda value: float(f"{round(value, 6):.4g}"))


def vectors(reach):
    return st.tuples(*[numbers(-reach, reach)] * 3)


def changed(scene=None, **changes):
    """`projection__near=1` stands for the key projection.near."""
    scene = fl.Scene() if scene is None else scene
    for key, value in changes.items():
        scene = scene.set(key.replace("__", "."), value)
    return scene


def flat(*objects, **changes):
    """A scene whose pixels are exactly its objects' colours, on black."""
    plain = fl.Scene(objects=objects, style={"lit": False, "edges": False}, image={"background": BLACK})
    return changed(plain, **changes)


def frame_of(scene, size=None, time=0.0):
    return Frame(scene, size or image_size(scene), time, AssetCache().load(scene))


def camera_of(scene, size=None):
    return frame_of(scene, size).shown_camera


def trace(scene, point, object_index=None, size=None, time=0.0):
    """The way of a point in the world, or in one of the objects."""
    model = None if object_index is None else scene.objects[object_index].model_matrix(time)
    return trace_vertex(camera_of(scene, size), point, model)


def draw(scene, size=(160, 120), **options):
    return fl.render(scene, size, samples=1, **options)[..., :3]


def mask(pixels, color):
    return (pixels[..., :3] == list(bytes.fromhex(color[1:]))).all(axis=-1)


def red_object(pixels):
    """The largest patch of red, however it is shaded. In a side view that is the object, and not its picture."""
    import cv2

    is_red = (pixels[..., 0] > 90) & (pixels[..., 1:3].max(axis=2) < 45)
    closed = cv2.morphologyEx(is_red.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5)))  # over the guides' lines
    _, patches, statistics, _ = cv2.connectedComponentsWithStats(closed)
    return patches == 1 + np.argmax(statistics[1:, cv2.CC_STAT_AREA])


def extent(covered):
    """Width and height."""
    rows, columns = np.nonzero(covered)
    return np.ptp(columns) + 1, np.ptp(rows) + 1


def problems(scene, size=None):
    return [finding.code for finding in fl.check(scene, size) if finding.severity != "note"]


def python(*words, **environment):
    """A process of its own. A variable that is None is taken away."""
    variables = {name: value for name, value in (os.environ | environment).items() if value is not None}
    command = [sys.executable, *map(str, words)]
    return subprocess.run(command, env=variables, capture_output=True, text=True, timeout=300)


def headless(*words, **environment):
    return python(*words, **{"DISPLAY": None, "WAYLAND_DISPLAY": None, "QT_QPA_PLATFORM": None} | environment)
