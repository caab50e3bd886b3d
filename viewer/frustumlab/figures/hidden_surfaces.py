"""Removes hidden surfaces and lines from flat shapes, as a depth buffer would, but exactly and with no pixels.

Points are x and y across the view, and z away from the viewer, all in about the size of pixels. What a triangle hides
is a convex volume: inside its three sides, and behind its plane. A segment is in that for one stretch, and a convex
polygon less that volume is a few convex polygons.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from frustumlab.figures.shapes import Lines, Polygon
from frustumlab.geometry.arrays import Indices, Points3, Segments
from frustumlab.geometry.clipping import Point, cut_polygon
from frustumlab.geometry.linalg import allow_nan

_TOLERANCE = 1e-5  # what is no farther than this behind a triangle lies on it
_SMALLEST_AREA = 1e-3
_SHORTEST_LINE = 0.05
_MOST_CUTS = 32  # of one polygon: a heap of triangles that all cross would be cut into millions of pieces


class Occluders:
    """Opaque convex polygons, and what they leave in sight."""

    @allow_nan
    def __init__(self, polygons: Sequence[Polygon]) -> None:
        fans = [
            (index, polygon.corners[[0, last - 1, last]])
            for index, polygon in enumerate(polygons)
            for last in range(2, len(polygon.corners))
        ]
        triangles = np.array([triangle for _, triangle in fans]).reshape(-1, 3, 3)
        sides = np.roll(triangles, -1, axis=1) - triangles
        normals = np.cross(sides[:, 0], sides[:, 1])
        inwards = np.concatenate([np.cross((0, 0, 1), sides), normals[:, None]], axis=1) * np.sign(normals[:, None, 2:])
        inwards /= np.linalg.norm(inwards, axis=2, keepdims=True)
        offsets = -(inwards * triangles[:, [0, 1, 2, 0]]).sum(axis=2) - (0, 0, 0, _TOLERANCE)
        has_area = np.abs(normals[:, 2]) > _SMALLEST_AREA
        self._planes = np.dstack([inwards, offsets])[has_area]  # (n, 4, 4): the volume that each triangle hides
        self._owners = np.array([index for index, _ in fans], int)[has_area]
        self._lows = triangles[has_area].min(axis=1).T.copy()
        self._highs = triangles[has_area].max(axis=1).T.copy()

    def _near(self, points: Points3) -> Indices:
        """The triangles that may hide something between these points, going by the boxes around both."""
        (left, top, _), (right, bottom, back) = points.min(axis=0), points.max(axis=0)
        lows, highs = self._lows, self._highs
        is_across = (lows[0] <= right) & (highs[0] >= left) & (lows[1] <= bottom) & (highs[1] >= top)
        return np.flatnonzero(is_across & (lows[2] < back))

    def visible_pieces(self, polygon: Polygon, among_first: int | None = None) -> list[Polygon]:
        """What is seen of a polygon, past all the occluders or past this many of the first."""
        rows = self._near(polygon.corners)
        if among_first is not None:
            rows = rows[self._owners[rows] < among_first]
        planes = self._planes[rows]
        planes = planes[((planes[..., :3] @ polygon.corners.T + planes[..., 3:]).max(axis=2) > _TOLERANCE).all(axis=1)]
        whole = polygon.corners.tolist()
        pieces = [whole]
        for volume in planes[:_MOST_CUTS].tolist():
            pieces = [part for piece in pieces for part in parts_outside(piece, volume, _SMALLEST_AREA)]
        return [polygon if piece is whole else replace(polygon, corners=np.array(piece)) for piece in pieces]

    def visible_lines(self, lines: Lines) -> Lines:
        parts = [np.zeros((0, 2, 3)), *map(self._visible_parts, lines.segments)]
        segments = np.vstack(parts)
        return lines if np.array_equal(segments, lines.segments) else replace(lines, segments=segments, joined=False)

    @allow_nan
    def _visible_parts(self, segment: Segments) -> Segments:
        planes = self._planes[self._near(segment)]
        # The sides are widened, or a line would show through the crack between two triangles.
        slack = np.array([_TOLERANCE, _TOLERANCE, _TOLERANCE, 0])
        at_start, at_end = (planes[..., :3] @ point + planes[..., 3] + slack for point in segment)
        crossings = at_start / (at_start - at_end)
        enters = np.where(at_start < 0, crossings, 0).max(axis=1)
        leaves = np.where(at_end < 0, crossings, 1).min(axis=1)
        is_hiding = (enters < leaves) & ~((at_start < 0) & (at_end < 0)).any(axis=1)
        if not is_hiding.any():
            return segment[None]
        order = np.argsort(enters[is_hiding])
        starts = np.concatenate([[0], np.maximum.accumulate(leaves[is_hiding][order])])
        ends = np.concatenate([enters[is_hiding][order], [1]])
        step = segment[1] - segment[0]
        fractions = np.column_stack([starts, ends])[(ends - starts) * np.hypot(*step[:2]) > _SHORTEST_LINE]
        return np.asarray(segment[0] + fractions[..., None] * step)


def in_painting_order(polygons: Sequence[Polygon]) -> tuple[list[Polygon], Occluders]:
    """The polygons from back to front, each less what an earlier one hides of it; and the same as occluders."""
    farthest_first = sorted(polygons, key=lambda polygon: -polygon.corners[:, 2].max())
    occluders = Occluders(farthest_first)
    pieces = (occluders.visible_pieces(polygon, index) for index, polygon in enumerate(farthest_first))
    return [piece for each in pieces for piece in each], occluders


def parts_outside(polygon: list[Point], planes: Sequence[Point], smallest_area: float = 0.0) -> list[list[Point]]:
    """A convex polygon less what is inside all the planes. It stays whole if no more than this area in x, y is."""
    inside = cut_polygon(polygon, planes)
    if len(inside) < 3 or _area(inside) < smallest_area:
        return [polygon]
    parts = []
    for plane in planes:
        rest = cut_polygon(polygon, [plane])
        if rest is not polygon:
            parts.append(cut_polygon(polygon, [[-number for number in plane]]))
        polygon = rest
    return [part for part in parts if len(part) >= 3 and _area(part) >= smallest_area]


def _area(polygon: list[Point]) -> float:
    """As it is seen along z."""
    pairs = zip(polygon, [*polygon[1:], polygon[0]], strict=True)
    return abs(sum(here[0] * after[1] - here[1] * after[0] for here, after in pairs)) / 2
