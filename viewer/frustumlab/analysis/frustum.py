"""The visible volume in eye space, cut out of a box by the matrix's own planes.

Unprojecting the NDC cube would be shorter, but fails for just the scenes that need explaining:
near = 0, an infinite far plane, a singular matrix.
"""

import math
from dataclasses import dataclass

import numpy as np

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Plane, Points3
from frustumlab.geometry.clipping import Point, clip_planes, cut_polygon
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw_group import DrawGroup


@dataclass(frozen=True, eq=False)
class Volume:
    """The frustum, out to a distance."""

    faces: dict[str, Points3]  # left, right, bottom, top, near and far, where each has any area
    cut_end: Points3 | None  # the face at which it stops short of the far plane, if it does
    shown_distance: float

    @property
    def points(self) -> Points3:
        """The eye, and then every face's corners."""
        return np.vstack([np.zeros((1, 3)), *self.faces.values()])


def shown_distance(group: DrawGroup) -> float:
    """How far out to draw the frustum: all of it, unless that would shrink the objects to dots."""
    lens, spheres = group.camera.lens, group.finite_spheres_eye
    farthest_object = float((np.abs(spheres.centres[:, 2]) + spheres.radii).max(initial=0)) or group.subject_distance
    if lens is None:
        return 1.5 * farthest_object
    planes = [abs(plane) for plane in (lens.near, lens.far) if math.isfinite(plane)]
    needed = max(farthest_object, min(planes, default=0))
    if math.isfinite(lens.far) and max(planes) <= 4 * needed:
        return 1.02 * max(needed, *planes)
    return 1.6 * needed


@allow_nan
def visible_volume(camera: DrawCamera, distance: float) -> Volume:
    """The part of the frustum that lies within this distance of the eye."""
    lens, planes = camera.lens, clip_planes(camera.gl_projection, camera.is_reversed)
    half_side = 2 * distance
    if lens is not None and not lens.perspective:
        half_side = max(half_side, *(1.01 * abs(side) for side in (lens.left, lens.right, lens.bottom, lens.top)))
    planes["end"] = np.array([0, 0, -camera.forward_z, distance])
    box = [[x, y, 0, half_side] for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    box.insert(0, [0, 0, camera.forward_z, distance])
    if not linalg.is_finite(list(planes.values())) or not math.isfinite(half_side):
        return Volume({}, None, distance)
    units = {name: (plane / size).tolist() for name, plane in planes.items() if (size := linalg.length(plane[:3]))}
    faces = {}
    for name, plane in units.items():
        others = [other for key, other in units.items() if key != name]
        polygon = cut_polygon(_square_on(np.array(plane), 3 * half_side), others + box)
        if len(polygon) >= 3:
            faces[name] = np.array(polygon)
    cut_end = faces.pop("end", None)
    return Volume(faces, cut_end, distance)


def _square_on(plane: Plane, half_side: float) -> list[Point]:
    """A square in a plane with a unit normal, around the plane's point nearest to the origin."""
    normal = plane[:3]
    across = linalg.unit(linalg.cross(normal, np.eye(3)[np.argmin(np.abs(normal))]))
    axes = np.array([across, linalg.cross(normal, across)]) * half_side
    return list((np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ axes - normal * plane[3]).tolist())


def linear_depth_range(group: DrawGroup) -> tuple[float, float]:
    """The distances that a linear depth picture shows as black and as white."""
    lens = group.camera.lens
    near, far = sorted((lens.near, lens.far)) if lens else (0.0, 1.0)
    return near, min(far, shown_distance(group))
