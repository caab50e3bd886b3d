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
    ("COLMAP", "colmap_binary:read_colmap_binary"),
    ("COLMAP", "colmap_text:read_colmap_text"),
    ("TUM", "tum:read_tum"),
    ("transforms.json", "transforms:read_transforms"),
    ("OpenCV", "opencv:read_opencv"),
)
# What file dialogs offer. A file with any other suffix that is not a model's is tried too.
CALIBRATION_SUFFIXES = (".yaml", ".yml", ".xml", ".json", ".txt", ".bin", ".npy", ".ini", ".csv")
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
)


class NotACameraFile(InputError):
    """No reader took the file."""


def camera_file_in(folder: Path) -> Path | None:
    """The file to read if this is a dataset's folder."""
    return next((folder / name for name in _FILES_IN_FOLDER if os.path.isfile(folder / name)), None)


def read_dataset(path: Path, progress: Progress = no_progress) -> Dataset:
    """The cameras in a file or a dataset's folder. A camera whose size the file omits gets that of its photo."""
    from frustumlab.formats.cameras.camera_file import CameraFile
    from frustumlab.formats.cameras.photos import with_sizes_of_photos

    if os.path.isdir(path) and not camera_file_in(path):
        raise InputError(f"{path}: it is a folder with no COLMAP model, transforms.json or other camera file in it.")
    file = CameraFile(camera_file_in(path) or path, progress)
    with errors_naming(file.path):
        for _, reader in FORMATS:
            read: CameraReader = resolve_name(f"{__name__}.{reader}")
            if dataset := read(file):
                if not dataset.cameras:
                    raise InputError("it lists no cameras.")
                return with_sizes_of_photos(replace(dataset, files=(file.path, *dataset.files)))
        cause = file.why_unreadable()
    names = ", ".join(dict.fromkeys(name for name, _ in FORMATS))
    raise NotACameraFile(f"{file.path}: {cause} The camera formats that are read are {names}.")
