import json

import numpy as np

from calibrated_camera import by_opencv
from frustumlab.analysis.vertex_trace import trace_vertex
from frustumlab.camera.pinhole import as_pinhole
from helpers import camera_of, changed


def test_any_perspective_camera_has_a_k_and_a_pose(cli):
    camera = camera_of(changed(camera__eye=(1, 2, 5)), (800, 600))
    lens, pose = as_pinhole(camera)
    theirs = by_opencv([(0.4, -0.3, 0.2)], lens.k(), pose.rvec, pose.tvec)[0]
    np.testing.assert_allclose(trace_vertex(camera, (0.4, -0.3, 0.2)).window[:2] - 0.5, theirs, atol=1e-6)
    assert json.loads(cli("matrix", "--size", "800x600", "--json"))["k"] == lens.k().tolist()
