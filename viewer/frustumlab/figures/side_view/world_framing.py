"""What the world view has to fit in, and the directions that its presets look from."""

import math
from collections.abc import Sequence

import numpy as np

from frustumlab.analysis.frustum import Volume, visible_volume
from frustumlab.camera.dataset_layout import DatasetLayout
from frustumlab.camera.poses import LookAt
from frustumlab.editing.navigation import as_look_at
from frustumlab.figures.shapes import points_of
from frustumlab.figures.side_view.layout import finite_points
from frustumlab.figures.side_view.settings import SideViewSettings
from frustumlab.figures.side_view.viewpoint import Preset, Viewpoint
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Indices, Matrix4, Points3
from frustumlab.geometry.linalg import Vector3, allow_nan
from frustumlab.scene.draw_group import DrawGroup

_ALONG_AXES = {"top": (0, 90), "side": (90, 0), "front": (0, 0)}
_OVERVIEW_YAW, _OVERVIEW_PITCH = 58, 20  # from behind the camera, so that its picture is seen the right way round
_DATASET_PITCH = 35  # its cameras often stand at one height, and would hide each other
_SPHERE_POINTS = np.vstack([np.eye(3), -np.eye(3), linalg.box_corners(np.array([[-1] * 3, [1] * 3])) / math.sqrt(3)])


@allow_nan
def eye_to_world(group: DrawGroup) -> Matrix4 | None:
    """The inverse of the view matrix, less any perspective in it; None if it has none."""
    matrix = linalg.inverse(np.vstack([group.camera.view[:3], (0, 0, 0, 1)]))
    return matrix if linalg.is_finite(matrix) else None


@allow_nan
def fitting_distance(group: DrawGroup) -> float:
    """How much of the frustum to fit in: all of it, unless that would shrink the objects to dots."""
    lens, spheres = group.camera.lens, group.finite_spheres_eye
    farthest = float((np.linalg.norm(spheres.centres, axis=1) + spheres.radii).max(initial=0))
    if not 0 < farthest < math.inf:
        farthest = group.subject_distance
    if lens is None:
        return 1.3 * farthest
    planes = [abs(plane) for plane in (lens.near, lens.far) if math.isfinite(plane)]
    needed = max(farthest, min(planes, default=0))
    across, up = max(abs(lens.left), abs(lens.right)), max(abs(lens.bottom), abs(lens.top))
    corner_per_distance = math.hypot(1, across, up) if lens.perspective else 1
    # A wide frustum is fitted whole only if it is short, since its far corners decide the scale.
    longest = needed * max(1.3, min(3, 5 / corner_per_distance))
    if math.isfinite(lens.far) and max(planes) <= longest:
        return 1.02 * max(planes) or needed
    return 1.3 * needed


def fitting_volume(group: DrawGroup) -> Volume:
    distance = fitting_distance(group)
    return Volume({}, None, distance) if eye_to_world(group) is None else visible_volume(group.camera, distance)


@allow_nan
def object_points(group: DrawGroup, rows: Indices | slice = slice(None)) -> Points3:
    """Points in the world that hold these draws, all through their spin."""
    is_spinning = group.is_spinning[rows]
    points = [group.corners_world[rows][~is_spinning]]
    if is_spinning.any():
        centres, radii = group.spheres.centres[rows][is_spinning], group.spheres.radii[rows][is_spinning]
        points.append(centres[:, None] + radii[:, None, None] * _SPHERE_POINTS)
    return finite_points(np.vstack([each.reshape(-1, 3) for each in points]))


def camera_points(group: DrawGroup, volume: Volume) -> Points3:
    """The eye, and then the corners of the volume, in the world."""
    to_world = eye_to_world(group)
    if to_world is None:
        return np.array([as_look_at(group).eye])
    return finite_points(linalg.transform(to_world[:3], volume.points))


def extra_points(settings: SideViewSettings) -> Points3:
    """The corners of a box around each of the extra shapes."""
    every = (finite_points(points_of(shape).reshape(-1, 3)) for shape in settings.extras)
    bounds = np.array([(points.min(axis=0), points.max(axis=0)) for points in every if len(points)])
    return linalg.box_corners(bounds.reshape(-1, 2, 3)).reshape(-1, 3)


def points_to_fit(groups: Sequence[DrawGroup]) -> list[Points3]:
    return [np.vstack([camera_points(group, fitting_volume(group)), object_points(group)]) for group in groups]


def world_up(group: DrawGroup) -> Vector3:
    """The axis that is up in the world, as far as the camera tells."""
    look_at = as_look_at(group)
    if isinstance(group.camera.pose, LookAt):  # any other up is a camera that has been rolled
        return (0.0, 0.0, 1.0) if np.argmax(np.abs(look_at.up)) == 2 else (0.0, 1.0, 0.0)
    # A camera may look steeply down, but its right seldom leaves the horizontal.
    right, up = look_at.matrix()[:2, :3]
    axis = np.argmax(np.abs(up) - 3 * np.abs(right))
    return linalg.as_vector(np.eye(3)[axis] * math.copysign(1, up[axis]))


def preset_direction(preset: Preset, group: DrawGroup, dataset: DatasetLayout | None = None) -> Viewpoint:
    """The preset's viewpoint, not yet fitted. A dataset's cameras tell better than one which way is up."""
    up, pitch = world_up(group), _OVERVIEW_PITCH
    if dataset and len(dataset.posed):
        up, pitch = dataset.up, _DATASET_PITCH
    if preset != "overview":
        return Viewpoint(*_ALONG_AXES[preset], up)
    view = as_look_at(group).matrix()[:3, :3] @ Viewpoint(0, 0, up).axes.T
    back = view[2] if abs(view[2, 1]) < 0.99 else -view[1] * view[2, 1]
    if group.camera.forward_z > 0 and not group.camera.pose.is_raw_matrix:
        back = -back
    return Viewpoint(math.degrees(math.atan2(back[0], back[2])) + _OVERVIEW_YAW, pitch, up)
