"""Clip planes, winding and cutting. A plane (a, b, c, d) keeps the points where ax + by + cz + d >= 0."""

from collections.abc import Iterable, Sequence

import numpy as np

from frustumlab.geometry.arrays import Matrix4, Plane, Point4, Segments
from frustumlab.geometry.linalg import allow_nan

Point = Sequence[float]


@allow_nan
def clip_planes(to_clip_gl: Matrix4, is_reversed: bool = False) -> dict[str, Plane]:
    """The six planes by name, in the space that the matrix starts from: -w <= x is (w + x) >= 0, and so on."""
    x, y, z, w = to_clip_gl
    if is_reversed:
        z = -z
    return {"left": w + x, "right": w - x, "bottom": w + y, "top": w - y, "near": w + z, "far": w - z}


@allow_nan
def winding_form(to_clip: Matrix4) -> Point4:
    """Four numbers (e, k), e a vector, such that a triangle looks counterclockwise if n . (e + k p) > 0.

    Here n is its normal and p any point on it; with perspective, e + k p points from p to the eye. The
    product is the determinant of the corners' clip x, y and w, so it holds for triangles that cross the eye
    plane too, where dividing by w first gives the wrong sign.
    """
    rows = to_clip[[0, 1, 3]]
    minors = np.linalg.det(rows[:, [[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]]].transpose(1, 0, 2))
    form: Point4 = minors * (1, -1, 1, 1)
    return form


def cut_polygon(polygon: list[Point], planes: Iterable[Point]) -> list[Point]:
    """What is left of a convex polygon inside all the planes. Plain floats: there are only a few points."""
    for a, b, c, d in planes:
        distances = [a * x + b * y + c * z + d for x, y, z in polygon]
        if not polygon or min(distances) >= 0:
            continue
        kept: list[Point] = []
        for index, (here, distance) in enumerate(zip(polygon, distances, strict=True)):
            previous, previous_distance = polygon[index - 1], distances[index - 1]
            if (previous_distance < 0 < distance) or (distance < 0 < previous_distance):
                t = previous_distance / (previous_distance - distance)
                kept.append([start + (end - start) * t for start, end in zip(previous, here, strict=True)])
            if distance >= 0:
                kept.append(here)
        polygon = kept
    return polygon


@allow_nan
def cut_segments(segments: Segments, planes: Iterable[Plane]) -> Segments:
    """What is left of the segments inside all the planes."""
    for plane in planes:
        distances = segments @ plane[:-1] + plane[-1]
        kept = (distances >= 0).any(axis=1)
        segments, distances = segments[kept], distances[kept]
        t = distances[:, :1] / (distances[:, :1] - distances[:, 1:])
        crossing = segments[:, 0] + (segments[:, 1] - segments[:, 0]) * t
        segments = np.where(distances[..., None] < 0, crossing[:, None], segments)
    return segments
