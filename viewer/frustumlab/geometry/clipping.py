"""Clip planes, winding and cutting. A plane (a, b, c, d) keeps the points where ax + by + cz + d >= 0."""

from collections.abc import Iterable, Sequence

import numpy as np

from frustumlab.geometry.linalg import Array, allow_nan

Point = Sequence[float]


@allow_nan
def clip_planes(to_clip_gl: Array, is_reversed: bool = False) -> dict[str, Array]:
    """The six planes, in the space that the matrix starts from: sums and differences of its rows."""
    x, y, z, w = to_clip_gl
    if is_reversed:
        z = -z
    return {"left": w + x, "right": w - x, "bottom": w + y, "top": w - y, "near": w + z, "far": w - z}


@allow_nan
def winding_form(to_clip: Array) -> Array:
    """(e, k) such that a triangle with normal n through p looks counterclockwise if n . (e + k p) > 0.

    It is the determinant of the corners' clip x, y and w, so it holds for triangles that cross the eye
    plane too, where dividing by w first gives the wrong sign.
    """
    rows = to_clip[[0, 1, 3]]
    minors = np.linalg.det(rows[:, [[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]]].transpose(1, 0, 2))
    form: Array = minors * (1, -1, 1, 1)
    return form


def cut_polygon(polygon: list[Point], planes: Iterable[Point]) -> list[Point]:
    """What is left of a convex polygon inside all the planes. Plain floats: there are only a few points."""
    for a, b, c, d in planes:
        heights = [a * x + b * y + c * z + d for x, y, z in polygon]
        if not polygon or min(heights) >= 0:
            continue
        kept: list[Point] = []
        for index, (here, height) in enumerate(zip(polygon, heights, strict=True)):
            before, earlier = polygon[index - 1], heights[index - 1]
            if (earlier < 0 < height) or (height < 0 < earlier):
                share = earlier / (earlier - height)
                kept.append([start + (end - start) * share for start, end in zip(before, here, strict=True)])
            if height >= 0:
                kept.append(here)
        polygon = kept
    return polygon


@allow_nan
def cut_segments(segments: Array, planes: Iterable[Array]) -> Array:
    """What is left of segments (n, 2, k) inside all the planes, each of k + 1 numbers."""
    for plane in planes:
        heights = segments @ plane[:-1] + plane[-1]
        kept = (heights >= 0).any(axis=1)
        segments, heights = segments[kept], heights[kept]
        share = heights[:, :1] / (heights[:, :1] - heights[:, 1:])
        crossing = segments[:, 0] + (segments[:, 1] - segments[:, 0]) * share
        segments = np.where(heights[..., None] < 0, crossing[:, None], segments)
    return segments
