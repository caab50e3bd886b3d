"""What COLMAP's text and binary models share: the camera models, and how three files make a dataset."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from frustumlab.camera.calibration import Calibration, whole_size
from frustumlab.camera.dataset import Dataset, DatasetCamera, Observations, SparsePoints
from frustumlab.camera.stored_poses import StoredPoses
from frustumlab.common.errors import InputError
from frustumlab.formats.cameras.photos import find_photos
from frustumlab.geometry.arrays import Indices, Points2


@dataclass(frozen=True)
class CameraModel:
    """One of COLMAP's camera models. Its parameters are the focal lengths, then cx and cy, and then coefficients."""

    name: str
    focal_count: int
    parameter_count: int
    is_opencvs: bool = True  # whether the coefficients are the first of one of OpenCV's two models


# A binary file numbers them in this order, from 0.
CAMERA_MODELS = (
    CameraModel("SIMPLE_PINHOLE", 1, 3),
    CameraModel("PINHOLE", 2, 4),
    CameraModel("SIMPLE_RADIAL", 1, 4),
    CameraModel("RADIAL", 1, 5),
    CameraModel("OPENCV", 2, 8),
    CameraModel("OPENCV_FISHEYE", 2, 8),
    CameraModel("FULL_OPENCV", 2, 12),
    CameraModel("FOV", 2, 5, is_opencvs=False),
    CameraModel("SIMPLE_RADIAL_FISHEYE", 1, 4),
    CameraModel("RADIAL_FISHEYE", 1, 5),
    CameraModel("THIN_PRISM_FISHEYE", 2, 12, is_opencvs=False),
    CameraModel("RAD_TAN_THIN_PRISM_FISHEYE", 2, 16, is_opencvs=False),
    CameraModel("SIMPLE_DIVISION", 1, 4, is_opencvs=False),
    CameraModel("DIVISION", 2, 5, is_opencvs=False),
    CameraModel("SIMPLE_FISHEYE", 1, 3),
    CameraModel("FISHEYE", 2, 4),
    CameraModel("EUCM", 2, 6, is_opencvs=False),
    CameraModel("EQUIRECTANGULAR", 0, 2, is_opencvs=False),
)
PIXEL_CENTRE = 0.5  # of the first pixel, which OpenCV has at 0
MOST_OBSERVATION_BYTES = 16 << 20  # from a larger images file, only that share of each image's 2D points is kept


@dataclass(frozen=True)
class Image:
    name: str
    camera_id: int
    pose: Sequence[float]  # QW QX QY QZ TX TY TZ, world to camera
    pixels: Points2
    point_ids: Indices  # for each of the pixels; -1 where no 3D point was made


@dataclass(frozen=True)
class ModelFiles:
    cameras: Path | None
    images: Path | None
    points: Path | None


def model_files(opened: Path, role: str, suffix: str) -> ModelFiles:
    """The opened file in its role, which is cameras, images or points3d, and the model's other files beside it."""
    beside = {path.name.lower(): path for path in opened.parent.iterdir()}
    return ModelFiles(
        *(opened if each == role else beside.get(each + suffix) for each in ("cameras", "images", "points3d"))
    )


def colmap_calibration(model: CameraModel, width: float, height: float, parameters: Sequence[float]) -> Calibration:
    size = whole_size(width, height)
    if model.focal_count == 0:
        return Calibration(size=size, other_model=model.name)
    cx, cy, *coefficients = parameters[model.focal_count :]
    return Calibration(
        fx=parameters[0],
        fy=parameters[model.focal_count - 1],
        cx=cx - PIXEL_CENTRE,
        cy=cy - PIXEL_CENTRE,
        size=size,
        distortion=tuple(coefficients),
        fisheye="FISHEYE" in model.name,
        other_model="" if model.is_opencvs else model.name,
    )


def colmap_dataset(
    format_name: str,
    files: ModelFiles,
    calibrations: dict[int, Calibration],
    images: list[Image],
    points: tuple[Indices, SparsePoints] | None,
) -> Dataset:
    """A camera for each image, sorted by name; with no images, one for each calibration. `points` has their ids."""
    paths = tuple(path for path in (files.cameras, files.images, files.points) if path)
    if not images or not files.images:
        cameras = tuple(DatasetCamera(f"camera {number}", each) for number, each in calibrations.items())
        return Dataset(format_name, cameras, photos_as_stored=True, files=paths)
    if files.cameras is None:
        calibrations = dict.fromkeys((image.camera_id for image in images), Calibration())
    for image in images:
        if image.camera_id not in calibrations:
            place = f'image "{image.name[:80]}" in {files.images.name}'
            raise InputError(f"{place} has camera {image.camera_id}, which is not in the cameras file beside it.")
    images = sorted(images, key=lambda image: image.name)
    names = [image.name for image in images]
    model_folder = files.images.absolute().parent
    photos = find_photos(names, [folder / "images" for folder in (model_folder, *model_folder.parents[:3])])
    dataset = Dataset(
        format_name,
        tuple(map(DatasetCamera, names, (calibrations[image.camera_id] for image in images), photos)),
        StoredPoses(np.array([image.pose for image in images]), "quaternion"),
        photos_as_stored=True,
        files=paths,
    )
    return _with_points(dataset, images, *points) if points and len(points[0]) else dataset


def _with_points(dataset: Dataset, images: list[Image], point_ids: Indices, points: SparsePoints) -> Dataset:
    if not np.isfinite(points.positions).all():
        bad_id = point_ids[~np.isfinite(points.positions).all(axis=1)][0]
        raise InputError(f"point {bad_id} of the model has a position that is not finite.")
    seen_ids = np.concatenate([image.point_ids for image in images])
    point_indices = _places_of(seen_ids, point_ids)
    is_found = point_ids[point_indices] == seen_ids
    if len(missing := seen_ids[~is_found & (seen_ids != -1)]):
        remark = (
            f"The images see point {missing[0]}, which is not in the points' file. The two may not belong together."
        )
        dataset = replace(dataset, remarks=(remark,))
    pixels = np.concatenate([image.pixels for image in images])
    is_kept = is_found & np.isfinite(pixels).all(axis=1)
    camera_indices = np.repeat(np.arange(len(images)), [len(image.point_ids) for image in images])
    observations = Observations(camera_indices[is_kept], point_indices[is_kept], pixels[is_kept] - PIXEL_CENTRE)
    return replace(dataset, points=points, observations=observations if is_kept.any() else None)


def _places_of(wanted: Indices, ids: Indices) -> Indices:
    """Where each of the wanted ids is among the ids; any place for one that is not there."""
    if ids.min() >= 0 and ids.max() < 8 * len(ids):  # as COLMAP numbers them; a table is far quicker than sorting
        places = np.zeros(ids.max() + 1, np.int32)
        places[ids] = np.arange(len(ids))
        return places.take(wanted, mode="clip")
    order = np.argsort(ids)
    return np.asarray(order[np.searchsorted(ids[order], wanted).clip(max=len(ids) - 1)])
