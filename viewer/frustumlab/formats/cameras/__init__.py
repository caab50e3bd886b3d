"""Files of calibrated cameras. To add a format, write its reader in a new module and list it in FORMATS."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from frustumlab.common.errors import Progress, no_progress
from frustumlab.editing.viewpoint import Viewpoint

CameraReader = Callable[[Path, Progress], tuple[Viewpoint, ...]]


@dataclass(frozen=True)
class CameraFormat:
    suffixes: tuple[str, ...]
    reader: str  # a CameraReader in this package, as "module:function"; it is imported on first use
    file_in_folder: str | None = None  # the file that is read when a folder is opened
    companions: tuple[str, ...] = ()  # files in the same folder that are read with it


FORMATS = (
    CameraFormat((".yaml", ".yml"), "opencv_yaml:read_opencv_yaml"),
    CameraFormat(
        (".txt",), "colmap:read_colmap", file_in_folder="cameras.txt", companions=("cameras.txt", "images.txt")
    ),
)
_FORMAT_BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes}
CALIBRATION_SUFFIXES = tuple(_FORMAT_BY_SUFFIX)


def camera_file_in(folder: Path) -> Path | None:
    """The file to read if this is a folder that holds a camera format, such as a COLMAP model."""
    for each in FORMATS:
        if each.file_in_folder and os.path.isfile(folder / each.file_in_folder):
            return folder / each.file_in_folder
    return None


def companion_files(path: Path) -> list[Path]:
    """The files that are read together with this camera file."""
    return [path.with_name(name) for name in _FORMAT_BY_SUFFIX[path.suffix.lower()].companions]


def read_cameras(path: Path, progress: Progress = no_progress) -> tuple[Viewpoint, ...]:
    """The one or more cameras in a file that has one of CALIBRATION_SUFFIXES."""
    read: CameraReader = resolve_name(f"{__name__}.{_FORMAT_BY_SUFFIX[path.suffix.lower()].reader}")
    return read(path, progress)
