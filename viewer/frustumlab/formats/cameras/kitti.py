"""KITTI's calibrations, with a line for each rectified camera's P, and its odometry poses."""

import re
from dataclasses import replace

import numpy as np

from frustumlab.camera.calibration import Calibration, whole_size
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.formats.cameras.camera_file import CameraFile, words_of
from frustumlab.formats.cameras.lenses import rectified_cameras
from frustumlab.formats.cameras.mapping import Keys
from frustumlab.formats.cameras.photos import find_photos

_PROJECTION_KEY = re.compile(r"P\d|P_rect_\d\d")
_PROJECTION_LINE = re.compile(r"(P\d|P_rect_\d\d):?([\s,;]+[-+.\d][^\s,;]*){2}")


def read_kitti_calibration(file: CameraFile) -> Dataset | None:
    if not any(map(_PROJECTION_LINE.match, file.first_lines)):
        return None
    lines = (words_of(line.replace(":", " ", 1)) for _, line in file.lines())
    keys = Keys({words[0]: words[1:] for words in lines if words})
    projections = {key: keys.required(key, counts=(12,)) for key in keys.values if _PROJECTION_KEY.fullmatch(key)}
    # Datasets that were converted to this format fill the cameras that they lack with zeros.
    dataset = rectified_cameras("kitti", {key: cells for key, cells in projections.items() if cells.any()})
    if dataset is None:
        return None
    remarks = ("Only the rectified cameras are listed.",) if keys.has("K_00", "K_02") else ()
    cameras = tuple(_with_size_and_photo(camera, keys, file) for camera in dataset.cameras)
    return replace(dataset, cameras=cameras, length_unit="m", remarks=remarks)


def _with_size_and_photo(camera: DatasetCamera, keys: Keys, file: CameraFile) -> DatasetCamera:
    sides = keys.numbers(camera.name.replace("P", "S"), counts=(2,))
    if sides is not None:
        return replace(camera, calibration=camera.calibration.with_size(whole_size(*sides)))
    # The object benchmark has calib/000123.txt and image_2/000123.png; odometry has calib.txt beside image_2.
    folder, photos_folder = file.path.absolute().parent, f"image_{camera.name[-1]}"
    if file.path.stem.isdecimal():
        return replace(camera, photo=find_photos([file.path.stem], [folder.parent / photos_folder])[0])
    return replace(camera, photo=find_photos(["000000"], [folder / photos_folder])[0])


def read_kitti_poses(file: CameraFile) -> Dataset | None:
    """A line for each frame, with the first three rows of its matrix from the camera to the world."""
    if len(file.first_row) != 12:
        return None
    _, rows = file.rows("the 12 numbers of a 3x4 pose")
    matrices = np.hstack([rows, np.tile((0, 0, 0, 1), (len(rows), 1))])
    poses = StoredPoses(matrices, "matrix", PoseConvention(camera_to_world=True))
    if not poses.is_rigid.any():
        return None
    unknown = Calibration()
    cameras = tuple(DatasetCamera(f"frame {index}", unknown) for index in range(len(rows)))
    return Dataset("kitti-poses", cameras, poses, is_trajectory=True)
