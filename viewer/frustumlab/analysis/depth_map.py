"""The distance of what each pixel shows. It is rasterised in 64-bit floats, so no depth buffer rounds it."""

import numpy as np
from numpy.typing import NDArray

from frustumlab.analysis.depth_test import run_depth_test
from frustumlab.analysis.rasteriser import Grid, TooManyFragments, rasterise
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.common.errors import Progress, no_progress
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Points3
from frustumlab.scene.draw_order import reached_passes
from frustumlab.scene.frame import Frame

DepthMap = NDArray[np.float32]  # (height, width), top row first

_MOST_FRAGMENTS = 2_000_000  # at once, which takes about 600 MB


def depth_map(frame: Frame, progress: Progress = no_progress) -> DepthMap:
    """At each pixel's centre, the distance along the camera's axis; 0 where nothing is drawn."""
    width, height = frame.size
    distances = np.zeros((height, width), np.float32)
    top, rows = 0, max(1, _MOST_FRAGMENTS // 4 // width)
    while top < height:
        progress(top / height)
        rows = min(rows, height - top)
        try:
            band = _distances(frame, Grid((0.5, top + 0.5), 1.0, width, rows))
        except TooManyFragments:
            rows = max(1, rows // 4)
            continue
        distances[top : top + rows] = band.reshape(rows, width)
        top += rows
    return distances


def _distances(frame: Frame, grid: Grid) -> Floats:
    passes = reached_passes(frame)
    fragments = rasterise(frame, passes, grid, most=_MOST_FRAGMENTS if grid.rows > 1 else np.inf)
    winner = run_depth_test(frame, passes, grid, fragments, is_exact=True).winner
    seen = fragments.select(winner[winner >= 0])
    distances = np.zeros(grid.count)
    for render_pass in passes:
        is_its_own = seen.pass_index == render_pass.index
        distances[seen.sample[is_its_own]] = _along_axis(render_pass.camera, seen.point_eye[is_its_own])
    return distances


def _along_axis(camera: DrawCamera, points_eye: Points3) -> Floats:
    """In perspective that is clip w, which also holds where the projection has the view multiplied into it."""
    to_w = camera.projection[3]
    if not to_w[:3].any():
        return camera.distance(points_eye)
    return np.asarray((points_eye @ to_w[:3] + to_w[3]) / linalg.length(to_w[:3]))
