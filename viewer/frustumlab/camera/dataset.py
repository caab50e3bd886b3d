"""All that a camera file or a dataset's folder holds: cameras, poses, sparse points and where those were seen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Self

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.geometry.arrays import Colors, Indices, Points2, Points3
from frustumlab.geometry.image_size import Size


@dataclass(frozen=True, slots=True)
class DatasetCamera:
    name: str
    calibration: Calibration  # often one object for many cameras
    photo: str | None = None  # the absolute path of its photo, if that was found

    def with_photo(self, path: str | None) -> Self:
        """The camera with another photo, and with that file's name, by which COLMAP finds it."""
        return self if path in (None, self.photo) else replace(self, name=Path(str(path)).name, photo=path)


@dataclass(frozen=True, eq=False)
class SparsePoints:
    positions: Points3
    colors: Colors | None = None


@dataclass(frozen=True, eq=False)
class Observations:
    """Where points were found in photos, one entry a sighting. Of a very large dataset, a share of each camera's."""

    camera_indices: Indices
    point_indices: Indices
    pixels: Points2  # in the photo as taken, so distorted; whole numbers are pixel centres


@dataclass(frozen=True, eq=False)
class Dataset:
    format: str  # as `frustumlab cameras` prints it, such as colmap-text
    cameras: tuple[DatasetCamera, ...]  # at least one
    poses: StoredPoses | None = None  # a row for each camera
    points: SparsePoints | None = None
    observations: Observations | None = None
    world: str = ""  # what the poses are relative to, if the format says: "the IMU"
    length_unit: str | None = None  # "m" or "mm", if the format has one
    is_trajectory: bool = False  # whether the cameras are one camera's path, in the order of time
    photos_as_stored: bool = False  # whether the format ignores a photo's EXIF orientation
    remarks: tuple[str, ...] = ()  # sentences on what the reader had to assume or leave out
    files: tuple[Path, ...] = ()  # all that were read

    def is_posed(self, index: int) -> bool:
        return self.poses is not None and bool(self.poses.is_posed[index])

    def read_as(self, convention: PoseConvention) -> Self:
        assert self.poses is not None
        return replace(self, poses=self.poses.read_as(convention))

    def with_calibrations(self, change: Callable[[Calibration], Calibration]) -> Self:
        changed = cache(change)
        cameras = (DatasetCamera(each.name, changed(each.calibration), each.photo) for each in self.cameras)
        return replace(self, cameras=tuple(cameras))

    def with_size_where_open(self, size: Size) -> Self:
        return self.with_calibrations(lambda each: each if each.size else each.with_size(size))

    def only(self, index: int) -> Self:
        """One of the cameras, with the points."""
        poses = self.poses and replace(self.poses, numbers=self.poses.numbers[index : index + 1])
        return replace(self, cameras=(self.cameras[index],), poses=poses, observations=None)

    def notes(self) -> list[str]:
        """Sentences on what any of the cameras leaves open."""
        calibrations = dict.fromkeys(camera.calibration for camera in self.cameras)
        sentences = list(dict.fromkeys(gap for calibration in calibrations for gap in calibration.gaps()))
        if self.poses is None:
            sentences.append("The file gives no pose.")
        elif unposed := int((~self.poses.is_posed).sum()):
            sentences.append(f"The pose is missing, singular or not finite for {unposed:,} of the cameras.")
        return [*sentences, *self.remarks]

    def assumptions(self, index: int) -> list[str]:
        """Sentences on what stands in for the values that are open, when one camera is looked through."""
        sentences = [f"{gap} {stand_in}" for gap, stand_in in self.cameras[index].calibration.gaps().items()]
        if not self.is_posed(index):
            sentences.append("The file gives no pose for this camera.")
        return [*sentences, *self.remarks]
