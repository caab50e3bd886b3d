"""How many triangles face the camera, and how many are clipped or culled."""

from dataclasses import dataclass

import numpy as np

from frustumlab.common.errors import Progress, no_progress
from frustumlab.common.numbers import counted
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.frame import Frame

_BLOCK = 1 << 14


@dataclass(frozen=True)
class TriangleCounts:
    triangles: int
    front_facing: int
    clipped: int  # wholly or in part
    culled: int
    points: int

    def __str__(self) -> str:
        points = counted(self.points, "point") * bool(self.points)
        triangles = (
            f"{counted(self.triangles, 'triangle')}: {self.front_facing:,} front-facing, {self.clipped:,} clipped,"
            f" {self.culled:,} culled"
        )
        return ", ".join(filter(None, [triangles * bool(self.triangles or not points), points]))


@allow_nan
def count_triangles(frame: Frame, progress: Progress = no_progress) -> TriangleCounts:
    front = clipped = culled = 0
    for item in frame.placed:
        for start in range(0, len(item.mesh.faces), _BLOCK):
            progress(start / len(item.mesh.faces))
            corners = item.mesh.corners(slice(start, start + _BLOCK)).transpose(1, 2, 0)
            clip = item.to_clip[:, :3] @ corners + item.to_clip[:, 3:]  # corner, coordinate, triangle
            (x0, y0, _, w0), (x1, y1, _, w1), (x2, y2, _, w2) = clip
            # Dividing by w first gives the wrong sign for triangles that cross the eye plane.
            winding = x0 * (y1 * w2 - y2 * w1) + x1 * (y2 * w0 - y0 * w2) + x2 * (y0 * w1 - y1 * w0)
            is_front = winding * frame.front_sign(item) > 0
            front += int(is_front.sum())
            culled += int(frame.is_culled(is_front).sum())
            clipped += int((~(np.abs(clip[:, :3]) <= clip[:, 3:]).all(axis=(0, 1))).sum())
    points = sum(len(item.mesh.vertices) for item in frame.placed if item.mesh.is_cloud)
    return TriangleCounts(frame.triangle_count, front, clipped, culled, points)
