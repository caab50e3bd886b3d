"""One triangle cut by the near plane, as a GPU does it: in clip space, before the divide.

The plane keeps the points where a linear function s of the clip coordinates is not negative: z + w in OpenGL. Along
an edge from A to B, s changes linearly too, so it is 0 at the fraction t = s(A) / (s(A) - s(B)) of the way.
"""

from dataclasses import dataclass

import numpy as np

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Point3, Point4, Points3
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw import Draw

_MOST_SEARCHED_TRIANGLES = 50_000  # the search is made for every frame of a drag


@dataclass(frozen=True, eq=False)
class ClipVertex:
    name: str
    eye: Point3
    clip: Point4  # in the API's own clip space
    side: float  # s: negative on the eye's side of the near plane


@dataclass(frozen=True, eq=False)
class Cut:
    """A new vertex, this fraction of the way along an edge from its dropped end to its kept one."""

    vertex: ClipVertex
    dropped: ClipVertex
    kept: ClipVertex
    fraction: float


@dataclass(frozen=True, eq=False)
class ClippedTriangle:
    corners: list[ClipVertex]  # A, B and C
    cuts: list[Cut]
    kept: list[ClipVertex]  # the polygon beyond the near plane, in the triangle's winding
    dropped: list[ClipVertex]  # the polygon on the eye's side


def near_test(camera: DrawCamera) -> tuple[str, Floats]:
    """The function s, as text and as factors of the clip x, y, z and w."""
    if camera.is_reversed:
        return "w − z", np.array([0, 0, -1, 1])
    if camera.rules.zero_to_one:
        return "z", np.array([0, 0, 1, 0])
    return "z + w", np.array([0, 0, 1, 1])


@allow_nan
def triangle_at_near_plane(draw: Draw) -> int:
    """The index of the largest triangle that the near plane cuts or, if it cuts none, of the one nearest to it."""
    corners = draw.mesh.corners(slice(_MOST_SEARCHED_TRIANGLES)).astype(float)
    plane = near_test(draw.camera)[1] @ draw.camera.projection @ draw.to_eye
    sides = corners @ plane[:3] + plane[3]
    is_cut = (sides.min(axis=1) < 0) & (sides.max(axis=1) > 0)
    if not is_cut.any():
        return int(np.abs(sides).min(axis=1).argmin())
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
    return int(np.where(is_cut, areas, -1).argmax())


@allow_nan
def clip_at_near_plane(camera: DrawCamera, corners_eye: Points3) -> ClippedTriangle:
    clips = linalg.transform(camera.projection, corners_eye)
    sides = clips @ near_test(camera)[1]
    sides[np.abs(sides) < 1e-12 * np.abs(clips).max(axis=1)] = 0  # a corner on the plane, but for rounding
    corners = [ClipVertex(*values) for values in zip("ABC", corners_eye, clips, sides.tolist(), strict=True)]
    cuts: list[Cut] = []
    outline = []
    for here, following in zip(corners, [*corners[1:], corners[0]], strict=True):
        outline.append(here)
        dropped, kept = sorted((here, following), key=lambda corner: corner.side)
        if dropped.side < 0 < kept.side:
            t = dropped.side / (dropped.side - kept.side)
            eye, clip = dropped.eye + t * (kept.eye - dropped.eye), dropped.clip + t * (kept.clip - dropped.clip)
            cuts.append(Cut(ClipVertex("PQ"[len(cuts)], eye, clip, 0.0), dropped, kept, t))
            outline.append(cuts[-1].vertex)
    kept_polygon = [each for each in outline if each.side >= 0]
    dropped_polygon = [each for each in outline if each.side <= 0] if sides.min() < 0 else []
    return ClippedTriangle(corners, cuts, kept_polygon if len(kept_polygon) >= 3 else [], dropped_polygon)
