"""COLMAP's text model: cameras.txt, and the poses in the images.txt beside it."""

import re
from collections.abc import Iterator
from pathlib import Path

from frustumlab.camera.poses import OpenCvPose
from frustumlab.camera.projections import Intrinsics
from frustumlab.common.errors import InputError, Progress
from frustumlab.editing.viewpoint import Viewpoint
from frustumlab.formats.files import MEGABYTE, checked_size, errors_naming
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


def read_colmap(path: Path, progress: Progress) -> tuple[Viewpoint, ...]:
    """One viewpoint for each image, by name, or with no images for each camera. `path` may be either file."""
    with errors_naming(path):
        checked_size(path, MOST_BYTES)
        neighbours = {file.name.lower(): file for file in path.parent.iterdir()}
    images_path: Path | None
    if path.stem.lower() == "images":
        cameras_path = neighbours.get("cameras.txt", path.with_name("cameras.txt"))
        images_path = path
    else:
        cameras_path = path
        images_path = neighbours.get("images.txt")
    with errors_naming(cameras_path):
        cameras = {words[0]: _parse_camera(number, words) for number, words in _split_lines(cameras_path, 20, progress)}
        if not cameras:
            raise InputError("it lists no COLMAP cameras.")
    views: list[Viewpoint] = []
    if images_path:
        with errors_naming(images_path):
            # An image's line is followed by a line of points, which may be empty or gone.
            lines = _split_lines(images_path, 9, progress)
            views = [_parse_image(number, words, cameras) for number, words in lines if not _is_line_of_points(words)]
    views.sort(key=lambda view: view.name)
    return tuple(views) or tuple(Viewpoint(f"camera {name}", camera) for name, camera in cameras.items())


def _split_lines(path: Path, most_splits: int, progress: Progress) -> Iterator[tuple[int, list[str]]]:
    """The number and the words of each line that is not blank or a comment."""
    size = checked_size(path, MOST_BYTES)
    characters_read = 0
    number = 0
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        while line := file.readline(64 * MEGABYTE):
            number += 1
            characters_read += len(line)
            if "\0" in line:
                raise InputError("it is not UTF-8 text. Save it as UTF-8, or convert the model to text in COLMAP.")
            progress(characters_read / size)
            words = line.strip().split(maxsplit=most_splits)
            if words and not words[0].startswith("#"):
                yield number, words


def _is_line_of_points(words: list[str]) -> bool:
    """Whether the line is triples X Y POINT3D_ID. An image's line has ten words, or ends in a name with spaces."""
    if len(words) < 10:
        return len(words) % 3 == 0
    tail = words[9].rsplit(maxsplit=1)
    return len(tail) == 2 and bool(re.fullmatch(r"-?\d+", tail[1]))


def _parse_camera(number: int, words: list[str]) -> Intrinsics:
    model = words[1].upper() if len(words) > 1 else ""
    if model not in _MODELS:
        raise InputError(f'line {number}: "{model[:30]}" is not one of the COLMAP camera models {", ".join(_MODELS)}.')
    focal_count, coefficient_count = _MODELS[model]
    value_count = focal_count + 2 + coefficient_count
    try:
        width, height, *values = map(float, words[2:])
        if len(values) != value_count:
            raise ValueError
    except ValueError:
        raise InputError(f"line {number}: {model} needs a width, a height and {value_count} numbers.") from None
    # COLMAP puts the first pixel's centre at 0.5, where OpenCV puts it at 0.
    cx = values[focal_count] - 0.5
    cy = values[focal_count + 1] - 0.5
    lens = Intrinsics(fx=values[0], fy=values[focal_count - 1], cx=cx, cy=cy, fisheye="FISHEYE" in model)
    return lens.replace(width=width, height=height, distortion=values[focal_count + 2 :])


def _parse_image(number: int, words: list[str], cameras: dict[str, Intrinsics]) -> Viewpoint:
    try:
        w, x, y, z, *translation = map(float, words[1:8])
        pose = OpenCvPose().replace(
            rvec=as_vector(rotation_vector(quaternion_rotation(w, x, y, z)), 14), tvec=translation
        )
        return Viewpoint(words[9], cameras[words[8]], pose)
    except (ValueError, IndexError):
        raise InputError(f"line {number}: expected IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME.") from None
    except KeyError:
        raise InputError(f"line {number}: camera {words[8][:20]} is not in cameras.txt.") from None
