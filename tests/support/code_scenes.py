"""The cameras that generated code is checked on, and where their points must land."""

import math

import numpy as np
import pytest

from frustumlab.codegen import write_code
from helpers import changed, frame_of, trace

POINTS = [(0.4, 0.3, 0.2), (-0.7, 0.1, -0.9), (0.0, -0.6, 1.1)]
_BASE = changed(image__width=800, image__height=600, camera__eye=(1, 2, 5), projection__near=0.5, state__cull="back")
_SIDES = {"left": -0.3, "right": 0.5, "bottom": -0.1, "top": 0.4, "near": 0.5, "far": 20}
SCENES = {
    "perspective": _BASE,
    "frustum": changed(_BASE, projection={"kind": "frustum", **_SIDES}),
    "orthographic": changed(_BASE, projection={"kind": "orthographic", **_SIDES}, state__depth_func="lequal"),
    "infinite": changed(_BASE, projection__far=math.inf, state__front_face="cw"),
    "reversed": changed(_BASE, projection__reversed_z=True, state__depth_func="greater", state__clear_depth=0),
    "reversed-infinite": changed(_BASE, projection__reversed_z=True, projection__far=math.inf, state__depth_bits=32),
    "calibrated": changed(_BASE, projection__kind="intrinsics", projection__cx=380, camera__kind="opencv"),
    "vulkan-matrix": changed(_BASE, state__api="vulkan", projection__kind="matrix", camera__kind="matrix"),
}


def window_points(scene):
    return np.array([trace(scene, point).window for point in POINTS])


def assert_same_picture(scene, api, projection, view, where=""):
    """The matrices are put through that API's own viewport rule, as its specification gives it."""
    clip = np.column_stack([POINTS, np.ones(3)]) @ (np.array(projection) @ view).T
    x, y, z = (clip[:, :3] / clip[:, 3:]).T
    from_top = 1 + y if api == "vulkan" else 1 - y
    depth = (z + 1) / 2 if api == "opengl" else z
    found = np.column_stack([(1 + x) * 400, from_top * 300, depth])
    np.testing.assert_allclose(found, window_points(scene), rtol=1e-5, atol=1e-5, err_msg=where)


each_scene = pytest.mark.parametrize("scene", SCENES.values(), ids=list(SCENES))


def run_generated_python(scene, target):
    """The names that the code defines."""
    names = {}
    exec(write_code(frame_of(scene).shown_pass, target), names)
    return names
