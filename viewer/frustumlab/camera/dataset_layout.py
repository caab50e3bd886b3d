"""Where a dataset's cameras and points are in its world, and the lengths that suit them, in whatever unit."""

from functools import cache, cached_property

import numpy as np

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Indices, Matrices4, Points3, Segments, Table
from frustumlab.geometry.linalg import Vector3, allow_nan

LONE_SUBJECT_DISTANCE = 4.0  # for one camera and no points, which give no length to go by
_MOST_SAMPLED_CAMERAS, _MOST_SAMPLED_POINTS = 100, 1500
_MANY_CAMERAS = 500
_CORE_SHARE = 0.95  # of the points. Reconstructions have strays at any distance
_IMAGE_CORNERS = np.array([(0, 1), (1, 1), (1, 0), (0, 0)])  # counterclockwise from the bottom left
# Between a small frustum's points: 0 is the centre, 1 to 4 are the image's corners, and 5 is a gable that marks up.
_FRUSTUM_EDGES = np.array([(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (2, 3), (3, 4), (4, 1), (3, 5), (4, 5)])


def evenly(rows: Table, most: int) -> Table:
    """At most so many of the rows, from the first to the last."""
    return np.take(rows, np.linspace(0, len(rows) - 1, min(len(rows), most)).astype(int), axis=0)


class DatasetLayout:
    """A dataset in its world. The arrays have a row for each camera that has a pose; `posed` lists those."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        poses = dataset.poses
        self.posed: Indices = np.flatnonzero(poses.is_posed) if poses else np.zeros(0, int)
        self.camera_to_world: Matrices4 = poses.camera_to_world[self.posed] if poses else np.zeros((0, 4, 4))
        self.centres: Points3 = self.camera_to_world[:, :3, 3]
        every_point = dataset.points.positions if dataset.points else np.zeros((0, 3))
        sample = evenly(every_point, _MOST_SAMPLED_POINTS).astype(float)
        self.sampled_points: Points3 = sample[np.isfinite(sample).all(axis=1)]

    @property
    def is_worth_showing(self) -> bool:
        """Whether there is more to it than the one camera that a scene looks through."""
        return len(self.posed) > 1 or len(self.sampled_points) > 0

    @cached_property
    @allow_nan
    def core_points(self) -> Points3:
        """The sampled points without the strays."""
        points = self.sampled_points
        if not len(points):
            return points
        distances = np.linalg.norm(points - np.median(points, axis=0), axis=1)
        return np.asarray(points[distances <= 1.2 * np.quantile(distances, _CORE_SHARE)])

    @cached_property
    def up(self) -> Vector3:
        """The world's axis that is up for most cameras. They may look steeply down, but their right stays level."""
        axes = self._unit_axes
        mean_up = -axes[:, :, 1].sum(axis=0)
        axis = np.argmax(np.abs(mean_up) - 3 * np.abs(axes[:, :, 0]).sum(axis=0))
        return linalg.as_vector(np.eye(3)[axis] * (-1 if mean_up[axis] < 0 else 1))

    @allow_nan
    def distances_to(self, points: Points3) -> Floats:
        """The distances from some of the cameras to each of the points."""
        return np.asarray(np.linalg.norm(evenly(self.centres, _MOST_SAMPLED_CAMERAS)[:, None] - points, axis=2))

    @cached_property
    @allow_nan
    def subject_distance(self) -> float:
        """How far off is what a camera looks at: the nearer points, or the origin, or a guess from their spacing."""
        if not len(self.posed):
            return LONE_SUBJECT_DISTANCE
        to_origin = np.linalg.norm(self.centres, axis=1)
        if len(self.core_points):
            distance = np.median(np.quantile(self.distances_to(self.core_points), 0.2, axis=1))
        elif (np.vecdot(self._unit_axes[:, :, 2], -self.centres) > 0.7 * to_origin).mean() > 0.8:
            distance = np.median(to_origin)
        else:
            distance = max(8 * self._spacing, 0.2 * _diagonal(self.centres))
        return float(distance) if 1e-20 < distance < 1e20 else LONE_SUBJECT_DISTANCE

    @cached_property
    def frustum_length(self) -> float:
        """The small frusta's length: short enough that neighbours seldom overlap, and long enough to be seen."""
        whole = max(_diagonal(np.vstack([self.centres, self.core_points])), self.subject_distance)
        least_share = 0.012 if len(self.posed) <= _MANY_CAMERAS else 0.004  # or they would wall the points in
        return float(np.clip(0.7 * self._spacing, least_share * whole, 0.06 * whole))

    def image_corners(self, length: float) -> Points3:
        """(n, 4, 3): each camera's image at this distance ahead, counterclockwise from the bottom left."""
        return np.asarray(self.centres[:, None] + length * self._corner_rays)

    def frustum_lines(self, length: float) -> Segments:
        """(n, 10, 2, 3): the edges of each camera's small frustum."""
        corners = self.image_corners(length)
        top, bottom = corners[:, 2:].mean(axis=1), corners[:, :2].mean(axis=1)
        gable = top + 0.3 * (top - bottom)
        return np.concatenate([self.centres[:, None], corners, gable[:, None]], axis=1)[:, _FRUSTUM_EDGES]

    @cached_property
    @allow_nan
    def _unit_axes(self) -> Table:
        """(n, 3, 3): each camera's right, down and forward, as columns."""
        turns = self.camera_to_world[:, :3, :3]
        return np.asarray(np.nan_to_num(turns / np.linalg.norm(turns, axis=1, keepdims=True)))

    @cached_property
    def _corner_rays(self) -> Points3:
        rays_of = cache(_corner_rays_in_camera)
        rays = np.array([rays_of(self.dataset.cameras[index].calibration) for index in self.posed]).reshape(-1, 4, 3)
        return np.asarray(rays @ self._unit_axes.mT)

    @cached_property
    @allow_nan
    def _spacing(self) -> float:
        """The usual distance from a camera to the next one that stands elsewhere; 0 if none does."""
        distances = self.distances_to(evenly(self.centres, 5000))
        nearest = np.where(distances > 0, distances, np.inf).min(axis=1, initial=np.inf)
        return float(np.median(nearest)) if len(nearest) and np.isfinite(nearest).all() else 0.0


@allow_nan
def _corner_rays_in_camera(calibration: Calibration) -> Points3:
    """Through the image's corners, to z = 1. Those of a very wide lens are shorter, to keep its frustum small."""
    lens = calibration.intrinsics()
    pixels = _IMAGE_CORNERS * lens.image_size - 0.5
    rays = np.column_stack([(pixels - lens.principal_point) / (lens.fx, lens.fy), np.ones(4)])
    return np.asarray(np.nan_to_num(rays / np.abs(rays).max()))


@allow_nan
def _diagonal(points: Points3) -> float:
    return linalg.length(np.ptp(points, axis=0)) if len(points) else 0.0
