"""Camera files and datasets, told by their content. To add a format, write its reader and list it in FORMATS."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from frustumlab.camera.dataset import Dataset
from frustumlab.common.errors import InputError, Progress, no_progress
from frustumlab.formats.files import errors_naming

if TYPE_CHECKING:
    from frustumlab.formats.cameras.camera_file import CameraFile

# Returns None for a file that is not in its format.
CameraReader = Callable[["CameraFile"], Dataset | None]

# Each format's name and its CameraReader, which is imported on first use. The first that takes a file reads it.
FORMATS = (
    ("a bare K", "bare_k:read_k_npy"),
    ("OpenCV", "opencv_npz:read_opencv_npz"),
    ("COLMAP", "colmap_binary:read_colmap_binary"),
    ("COLMAP", "colmap_text:read_colmap_text"),
    ("ROS", "ros_ini:read_ros_ini"),
    ("KITTI", "kitti:read_kitti_calibration"),
    ("KITTI", "kitti:read_kitti_poses"),
    ("EuRoC", "euroc:read_euroc_trajectory"),
    ("TUM", "tum:read_tum"),
    ("Open3D", "open3d:read_open3d_log"),
    ("a bare K", "bare_k:read_k_text"),
    # These parse the whole file as JSON, YAML or XML. OpenCV's keys are the loosest, so it is last.
    ("transforms.json", "transforms:read_transforms"),
    ("Gaussian Splatting", "gaussian_splatting:read_gaussian_splatting"),
    ("Open3D", "open3d:read_open3d"),
    ("BOP", "bop:read_bop"),
    ("Kalibr", "kalibr:read_kalibr"),
    ("EuRoC", "euroc:read_euroc_sensor"),
    ("ORB-SLAM", "orb_slam:read_orb_slam"),
    ("VINS", "vins:read_vins"),
    ("ROS", "ros_yaml:read_ros_yaml"),
    ("OpenCV", "opencv:read_opencv"),
)
# What file dialogs offer. A file with any other suffix that is not a model's is tried too.
CALIBRATION_SUFFIXES = (".yaml", ".yml", ".xml", ".json", ".txt", ".bin", ".npy", ".npz", ".ini", ".csv", ".log")
# The files that are read when a folder is opened, the first that is there.
_FILES_IN_FOLDER = (
    "cameras.txt",
    "cameras.bin",
    "transforms.json",
    "transforms_train.json",
    *(
        f"{folder}/cameras.{suffix}"
        for folder in ("sparse/0", "sparse", "0", "colmap/sparse/0")
        for suffix in ("bin", "txt")
    ),
    "cameras.json",
    "scene_camera.json",
    "calib.txt",
    "groundtruth.txt",
    "sensor.yaml",
    "mav0/cam0/sensor.yaml",
)


class NotACameraFile(InputError):
    """No reader took the file."""


def camera_file_in(folder: Path) -> Path | None:
    """The file to read if this is a dataset's folder."""
    return next((folder / name for name in _FILES_IN_FOLDER if os.path.isfile(folder / name)), None)


def read_dataset(path: Path, progress: Progress = no_progress) -> Dataset:
    """The cameras in a file or a dataset's folder. A camera whose size the file omits gets that of its photo."""
    from frustumlab.formats.cameras.camera_file import CameraFile, SideFileError
    from frustumlab.formats.cameras.photos import with_sizes_of_photos

    if os.path.isdir(path) and not camera_file_in(path):
        raise InputError(f"{path}: it is a folder with no COLMAP model, transforms.json or other camera file in it.")
    file = CameraFile(camera_file_in(path) or path, progress)
    with errors_naming(file.path):
        try:
            if dataset := _read_by_any_format(file):
                return with_sizes_of_photos(replace(dataset, files=(file.path, *dataset.files)))
        except SideFileError as error:
            failure = InputError(str(error))
        else:
            names = ", ".join(sorted({name for name, _ in FORMATS}, key=str.lower))
            cause = file.why_unreadable() or f"it is in none of the camera formats that are read: {names}."
            failure = NotACameraFile(f"{file.path}: {cause}")
    raise failure


def _read_by_any_format(file: "CameraFile") -> Dataset | None:
    for _, reader in FORMATS:
        read: CameraReader = resolve_name(f"{__name__}.{reader}")
        if dataset := read(file):
            if not dataset.cameras:
                raise InputError("it lists no cameras.")
            return dataset
    return None
