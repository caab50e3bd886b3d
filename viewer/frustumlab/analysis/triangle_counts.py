"""How many triangles face the camera, and how many are clipped or culled."""

from dataclasses import dataclass

import numpy as np

from frustumlab.common.errors import Progress, no_progress
from frustumlab.common.numbers import counted
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.blocks import split_into_blocks
from frustumlab.scene.frame import Frame


@dataclass(frozen=True)
class TriangleCounts:
    triangles: int
    front_facing: int
    clipped: int  # wholly or in part
    culled: int
    lines: int
    points: int

    def __str__(self) -> str:
        parts = [counted(count, noun) for count, noun in ((self.lines, "line"), (self.points, "point")) if count]
        if self.triangles:
            fates = f"{self.front_facing:,} front-facing, {self.clipped:,} clipped, {self.culled:,} culled"
            parts.insert(0, f"{counted(self.triangles, 'triangle')}: {fates}")
        return ", ".join(parts) or "No triangles"


@allow_nan
def count_triangles(frame: Frame, progress: Progress = no_progress) -> TriangleCounts:
    done = front = clipped = culled = 0
    total = frame.triangle_count
    for render_pass in frame.passes:
        draws = [draw for draw in render_pass.draws if draw.is_triangles]
        for block in split_into_blocks(draws, [draw.mesh.primitive_count for draw in draws]):
            progress(done / total)
            done += sum(block.counts)
            clip = block.transformed(render_pass.camera.world_to_clip)
            (x0, y0, _, w0), (x1, y1, _, w1), (x2, y2, _, w2) = clip
            # Dividing by w first gives the wrong sign for triangles that cross the eye plane.
            winding = x0 * (y1 * w2 - y2 * w1) + x1 * (y2 * w0 - y0 * w2) + x2 * (y0 * w1 - y1 * w0)
            is_front = winding * block.front_signs[block.owners] > 0
            front += int(is_front.sum())
            culled += int((render_pass.state.is_culled(is_front) & ~block.is_double_sided).sum())
            is_inside = (np.abs(clip[:, :3]) <= clip[:, 3:]).all(axis=(0, 1))  # False for NaN
            clipped += int((~is_inside).sum())
    lines, points = (
        sum(draw.mesh.primitive_count for draw in frame.draws if draw.mesh.primitive == primitive)
        for primitive in ("lines", "points")
    )
    return TriangleCounts(total, front, clipped, culled, lines, points)
