"""COLMAP's text model: cameras.txt, and the poses in the images.txt beside it."""

import re
from collections.abc import Iterator
from pathlib import Path

from frustumlab.camera.poses import OpenCvPose
from frustumlab.camera.projections import Intrinsics
from frustumlab.common.errors import InputError, Progress, no_progress
from frustumlab.editing.viewpoint import Viewpoint
from frustumlab.formats.files import MEGABYTE, about, checked_size
from frustumlab.geometry.linalg import as_vector, quaternion_rotation, rotation_vector

MOST_BYTES = 4096 * MEGABYTE
# How many focal lengths each model has, and how many coefficients, which are in OpenCV's order.
_MODELS = {
    "SIMPLE_PINHOLE": (1, 0),
    "PINHOLE": (2, 0),
    "SIMPLE_RADIAL": (1, 1),
    "RADIAL": (1, 2),
    "OPENCV": (2, 4),
    "FULL_OPENCV": (2, 8),
    "SIMPLE_RADIAL_FISHEYE": (1, 1),
    "RADIAL_FISHEYE": (1, 2),
    "OPENCV_FISHEYE": (2, 4),
}


def read_colmap(path: Path, progress: Progress = no_progress) -> tuple[Viewpoint, ...]:
    """From either file."""
    with about(path):
        checked_size(path, MOST_BYTES)
        beside = {file.name.lower(): file for file in path.parent.iterdir()}
    is_images = path.stem.lower() == "images"
    cameras_path = beside.get("cameras.txt", path.with_name("cameras.txt")) if is_images else path
    images_path = path if is_images else beside.get("images.txt")
    with about(cameras_path):
        cameras = {words[0]: _camera(number, words) for number, words in _lines(cameras_path, 20, progress)}
        if not cameras:
            raise InputError("it lists no COLMAP cameras.")
    views: list[Viewpoint] = []
    if images_path:
        with about(images_path):
            # An image's line is followed by a line of points, which may be empty or gone.
            lines = (each for each in _lines(images_path, 9, progress) if not _is_points(each[1]))
            views = [_image(number, words, cameras) for number, words in lines]
    views.sort(key=lambda view: view.name)
    return tuple(views) or tuple(Viewpoint(f"camera {name}", camera) for name, camera in cameras.items())


def _lines(path: Path, splits: int, progress: Progress) -> Iterator[tuple[int, list[str]]]:
    size, done, number = checked_size(path, MOST_BYTES), 0, 0
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        while line := file.readline(64 * MEGABYTE):
            number, done = number + 1, done + len(line)
            if "\0" in line:
                raise InputError("it is not UTF-8 text. Save it as UTF-8, or convert the model to text in COLMAP.")
            progress(done / size)
            if (words := line.strip().split(maxsplit=splits)) and not words[0].startswith("#"):
                yield number, words


def _is_points(words: list[str]) -> bool:
    """Triples of numbers. An image's line has ten words, or ends in a name with spaces."""
    if len(words) < 10:
        return len(words) % 3 == 0
    tail = words[9].rsplit(maxsplit=1)
    return len(tail) == 2 and bool(re.fullmatch(r"-?\d+", tail[1]))


def _camera(number: int, words: list[str]) -> Intrinsics:
    model = words[1].upper() if len(words) > 1 else ""
    if model not in _MODELS:
        raise InputError(f'line {number}: "{model[:30]}" is not one of the COLMAP camera models {", ".join(_MODELS)}.')
    focals, coefficients = _MODELS[model]
    try:
        width, height, *values = map(float, words[2:])
        if len(values) != focals + 2 + coefficients:
            raise ValueError
    except ValueError:
        raise InputError(
            f"line {number}: {model} needs a width, a height and {focals + 2 + coefficients} numbers."
        ) from None
    # COLMAP puts the first pixel's centre at 0.5, where OpenCV puts it at 0.
    cx, cy = values[focals] - 0.5, values[focals + 1] - 0.5
    lens = Intrinsics(fx=values[0], fy=values[focals - 1], cx=cx, cy=cy, fisheye="FISHEYE" in model)
    return lens.replace(width=width, height=height, distortion=values[focals + 2 :])


def _image(number: int, words: list[str], cameras: dict[str, Intrinsics]) -> Viewpoint:
    try:
        w, x, y, z, *shift = map(float, words[1:8])
        pose = OpenCvPose().replace(rvec=as_vector(rotation_vector(quaternion_rotation(w, x, y, z)), 14), tvec=shift)
        return Viewpoint(words[9], cameras[words[8]], pose)
    except (ValueError, IndexError):
        raise InputError(f"line {number}: expected IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME.") from None
    except KeyError:
        raise InputError(f"line {number}: camera {words[8][:20]} is not in cameras.txt.") from None
