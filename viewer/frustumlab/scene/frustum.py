"""The visible volume in eye space, cut out of a box by the matrix's own planes.

Unprojecting the NDC cube would be shorter, but fails for just the scenes that need explaining:
near = 0, an infinite far plane, a singular matrix.
"""

import math
from dataclasses import dataclass

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.clipping import Point, clip_planes, cut_polygon
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import subject_distance


@dataclass(frozen=True, eq=False)
class Volume:
    faces: dict[str, Array]  # left, right, bottom, top, near and far, where each has any area
    cut_end: Array | None  # where the drawing stops short of the far plane
    reach: float

    @property
    def points(self) -> Array:
        return np.vstack([np.zeros((1, 3)), *self.faces.values()])


@allow_nan
def spheres_eye(frame: Frame) -> list[tuple[Array, float]]:
    """Each object's bounding sphere in eye space; the same at every moment of the spin."""
    scale = linalg.length(frame.view[2, :3])
    spheres = [(linalg.transform(frame.view, item.sphere[0])[:3], item.sphere[1] * scale) for item in frame.placed]
    return [(centre, radius) for centre, radius in spheres if linalg.is_finite([*centre, radius])]


def readable_reach(frame: Frame) -> float:
    """How much of the frustum to draw: all of it, unless that would shrink the objects to dots."""
    lens = frame.lens
    distances = [abs(float(centre[2])) + radius for centre, radius in spheres_eye(frame)]
    subject = max([*distances, 0.0]) or subject_distance(frame.scene)
    if lens is None:
        return 1.5 * subject
    planes = [abs(plane) for plane in (lens.near, lens.far) if math.isfinite(plane)]
    shown = max([subject, *sorted(planes)[:1]])
    if math.isfinite(lens.far) and max(planes) <= 4 * shown:
        return 1.02 * max(shown, *planes)
    return 1.6 * shown


@allow_nan
def visible_volume(frame: Frame, reach: float) -> Volume:
    lens, planes = frame.lens, clip_planes(frame.gl_projection, frame.is_reversed)
    side = 2 * reach
    if lens is not None and not lens.perspective:
        side = max(side, *(1.01 * abs(bound) for bound in (lens.left, lens.right, lens.bottom, lens.top)))
    ahead = 1.0 if lens is not None and lens.left_handed else -1.0
    planes["end"] = np.array([0, 0, -ahead, reach])
    box = [[0, 0, ahead, reach], [1, 0, 0, side], [-1, 0, 0, side], [0, 1, 0, side], [0, -1, 0, side]]
    if not linalg.is_finite(list(planes.values())) or not math.isfinite(side):
        return Volume({}, None, reach)
    units = {name: (plane / size).tolist() for name, plane in planes.items() if (size := linalg.length(plane[:3]))}
    faces = {}
    for name, plane in units.items():
        others = [other for key, other in units.items() if key != name]
        polygon = cut_polygon(_square_on(np.array(plane), 3 * side), others + box)
        if len(polygon) >= 3:
            faces[name] = np.array(polygon)
    cut_end = faces.pop("end", None)
    return Volume(faces, cut_end, reach)


def _square_on(plane: Array, half_side: float) -> list[Point]:
    normal = plane[:3]
    across = linalg.unit(linalg.cross(normal, np.eye(3)[np.argmin(np.abs(normal))]))
    axes = np.array([across, linalg.cross(normal, across)]) * half_side
    return list((np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ axes - normal * plane[3]).tolist())


def linear_depth_range(frame: Frame) -> tuple[float, float]:
    """The distances that a linear depth picture shows as black and as white."""
    near, far = sorted((frame.lens.near, frame.lens.far)) if frame.lens else (0.0, 1.0)
    return near, min(far, readable_reach(frame))
