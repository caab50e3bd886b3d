"""What speaks for one reading of a dataset's poses."""

from dataclasses import dataclass

import numpy as np

from frustumlab.camera.dataset import Dataset
from frustumlab.camera.dataset_layout import evenly
from frustumlab.camera.distortion import distort
from frustumlab.camera.projections import Intrinsics
from frustumlab.camera.stored_poses import StoredPoses
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Indices, Mask, Points2, Points3

_MOST_CAMERAS, _MOST_POINTS, _MOST_SIGHTINGS = 100, 1000, 100  # the last is for each camera
_SMALLEST_SUBJECT_RADIANS = 0.01  # points that take less of the view are a speck, as from a thousand times too far
_FAIR_MISS_DEGREES, _FAIR_ROLL_DEGREES = 15, 5  # each scores a half
_FEWEST_TO_BE_LEVEL = 6
_FEWEST_TO_CONVERGE = 3  # any two lines nearly meet somewhere
_FAIR_ERROR = 0.01  # of the image's diagonal: the reprojection error that scores a half


@dataclass(frozen=True)
class Evidence:
    """Each measure is None where the dataset has nothing to take it from."""

    is_possible: bool = True  # False if the numbers are no rigid poses under this reading
    reprojection_error_pixels: float | None = None  # the median
    points_in_view: float | None = None  # the share that is in front of a camera and in its image, on average
    miss_degrees: float | None = None  # the median angle by which a camera misses the place that all look towards
    roll_degrees: float | None = None  # the median tilt of a camera's horizon, against the up that suits all best
    score: float = 0.0  # from 0 to 1


class DatasetSample:
    """Some of a dataset's cameras, points and observations: the same ones for every reading."""

    def __init__(self, dataset: Dataset, model_points: Points3 | None) -> None:
        assert dataset.poses is not None
        points = dataset.points.positions if dataset.points else model_points
        self.cameras = evenly(np.flatnonzero(np.isfinite(dataset.poses.numbers).all(axis=1)), _MOST_CAMERAS)
        self.poses = StoredPoses(dataset.poses.numbers[self.cameras], dataset.poses.layout, dataset.poses.convention)
        self._lenses = [dataset.cameras[index].calibration.intrinsics() for index in self.cameras]
        self._points = None if points is None or not len(points) else evenly(points, _MOST_POINTS).astype(float)
        self._sightings = _sightings(dataset, self.cameras)

    @property
    def has_points(self) -> bool:
        return self._points is not None

    @linalg.allow_nan
    def evidence(self, poses: StoredPoses) -> Evidence:
        """`poses` are the sample's own, read in some way."""
        if not len(self.cameras) or not _is_affine(poses).all() or not poses.is_posed.any():
            return Evidence(is_possible=False)
        error, in_view = self._reprojection_error(poses), self._in_view(poses)
        miss, roll = _miss_degrees(poses), _roll_degrees(poses)
        converging = None if miss is None else _closeness(miss, _FAIR_MISS_DEGREES)
        if error is not None:
            score = _closeness(error, _FAIR_ERROR * np.hypot(*self._lenses[0].image_size))
        elif in_view is not None and converging is not None:
            score = (3 * in_view + converging) / 4  # cameras in a room look outwards, so the points count for more
        else:
            score = in_view or converging or 0.0
        if error is None and roll is not None:
            # With misread rotations, cameras that look at the origin still do so, but are no longer level.
            score *= 0.7 + 0.3 * _closeness(roll, _FAIR_ROLL_DEGREES)
        return Evidence(True, error, in_view, miss, roll, float(score))

    def _reprojection_error(self, poses: StoredPoses) -> float | None:
        errors = []
        for place, (points, pixels) in self._sightings.items():
            lens, in_camera = self._lenses[place], linalg.transform(poses.world_to_camera[place, :3], points)
            projected = np.column_stack(distort(lens, *_pixels(lens, in_camera).T))
            errors.append(np.where(in_camera[:, 2] > 0, np.hypot(*(projected - pixels).T), np.inf))
        return float(np.median(np.nan_to_num(np.concatenate(errors), nan=np.inf, posinf=np.inf))) if errors else None

    def _in_view(self, poses: StoredPoses) -> float | None:
        if self._points is None:
            return None
        middle = np.median(self._points, axis=0)
        radius = np.quantile(np.linalg.norm(self._points - middle, axis=1), 0.9)
        is_speck = 2 * radius < _SMALLEST_SUBJECT_RADIANS * np.linalg.norm(poses.centres - middle, axis=1)
        shares = []
        for lens, to_camera in zip(self._lenses, poses.world_to_camera, strict=True):
            in_camera = linalg.transform(to_camera[:3], self._points)
            pixels = _pixels(lens, in_camera)
            shares.append(((in_camera[:, 2] > 0) & ((pixels >= 0) & (pixels < lens.image_size)).all(axis=1)).mean())
        return float(np.mean(np.where(is_speck, 0, shares)))


def _closeness(value: float, half: float) -> float:
    """1 at 0, a half at `half`, and 0 at infinity."""
    return float(1 / (1 + np.square(value / half)))


def _sightings(dataset: Dataset, cameras: Indices) -> dict[int, tuple[Points3, Points2]]:
    """By a camera's place in the sample: points, and where it saw them. Only lenses that are known can be used."""
    observations, sightings = dataset.observations, {}
    if observations is None or dataset.points is None:
        return {}
    of_sample = np.flatnonzero(np.isin(observations.camera_indices, cameras))
    for place, camera in enumerate(cameras):
        own = evenly(of_sample[observations.camera_indices[of_sample] == camera], _MOST_SIGHTINGS)
        if len(own) and not dataset.cameras[camera].calibration.other_model:
            sightings[place] = dataset.points.positions[observations.point_indices[own]], observations.pixels[own]
    return sightings


def _pixels(lens: Intrinsics, points_camera: Points3) -> Points2:
    return np.asarray((points_camera / points_camera[:, 2:]) @ lens.k()[:2].T)


def _is_affine(poses: StoredPoses) -> Mask:
    """Whether each 4x4 matrix has 0, 0, 0 where its last row begins. Read the wrong way, its translation is there."""
    if poses.layout != "matrix":
        return np.ones(len(poses.numbers), bool)
    matrices = poses.numbers.reshape(-1, 4, 4)
    last_rows = matrices[:, :3, 3] if poses.convention.column_major else matrices[:, 3, :3]
    return np.asarray((np.abs(last_rows) < 1e-6).all(axis=1))


def _miss_degrees(poses: StoredPoses) -> float | None:
    """The point nearest to all axes solves sum(I - d dᵀ) p = sum(I - d dᵀ) c, for directions d and centres c."""
    to_world = poses.camera_to_world[poses.is_posed]
    if len(to_world) < _FEWEST_TO_CONVERGE:
        return None
    centres, forwards = to_world[:, :3, 3], to_world[:, :3, 2] / np.linalg.norm(to_world[:, :3, 2:3], axis=1)
    across = np.eye(3) - forwards[:, :, None] * forwards[:, None, :]
    if not np.linalg.eigvalsh(across.mean(axis=0))[0] > 0.01:  # within a few degrees of parallel
        return 90.0
    to_point = np.linalg.solve(across.sum(axis=0), np.matvec(across, centres).sum(axis=0)) - centres
    distances = np.linalg.norm(to_point, axis=1)
    # Inverted, cameras around an object all stand in one place, where their axes meet too.
    is_apart = distances > 1e-4 * np.abs(centres).max()
    cosines = np.where(is_apart, np.vecdot(to_point, forwards) / distances, 0)
    return float(np.degrees(np.arccos(np.median(cosines).clip(-1, 1))))


def _roll_degrees(poses: StoredPoses) -> float | None:
    """Level cameras have their x axes in one plane; or their y axes, if the photos are stored on their side."""
    turns = poses.camera_to_world[poses.is_posed, :3, :3]
    if len(turns) < _FEWEST_TO_BE_LEVEL:
        return None
    sines = []
    for axis in (0, 1):
        directions = turns[:, :, axis] / np.linalg.norm(turns[:, :, axis], axis=1, keepdims=True)
        up = np.linalg.eigh(directions.T @ directions)[1][:, 0]
        sines.append(np.median(np.abs(directions @ up)))
    return float(np.degrees(np.arcsin(min(*sines, 1))))
