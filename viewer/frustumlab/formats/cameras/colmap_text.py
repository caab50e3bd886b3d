"""COLMAP's text model: cameras.txt, images.txt and points3D.txt. Opening any of them reads all three."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from frustumlab.camera.calibration import Calibration, whole_size
from frustumlab.camera.dataset import Dataset, SparsePoints
from frustumlab.common.errors import InputError, Progress, progress_of_step
from frustumlab.formats.cameras import colmap
from frustumlab.formats.cameras.camera_file import MOST_BYTES, CameraFile, errors_in_side_file
from frustumlab.formats.cameras.mapping import errors_at
from frustumlab.formats.files import checked_size
from frustumlab.geometry.arrays import Indices, Table

_MODELS = {model.name: model for model in colmap.CAMERA_MODELS}
_CAMERA_LINE = re.compile(r"\d+[\s,;]+[A-Za-z][A-Za-z_]+\d*[\s,;]+\d")
_IMAGE_LINE = re.compile(r"\d+([\s,;]+[-+.\deE]+){7}[\s,;]+\d+[\s,;]+.*[A-Za-z_]{2}")
_NO_POINTS = np.empty((0, 3))
_POINT_ROW = np.dtype([("id", np.int64), ("position", float, 3), ("color", np.uint8, 3)])


def read_colmap_text(file: CameraFile) -> Dataset | None:
    role = _role(file)
    if role is None:
        return None
    files = colmap.model_files(file.path, role, ".txt")
    if not files.cameras and not files.images:
        raise InputError("it holds COLMAP's points, and there is no cameras.txt or images.txt beside it.")
    calibrations = _cameras(files.cameras, file.progress) if files.cameras else {}
    images = _images(files.images, progress_of_step(file.progress, 0, 2)) if files.images else []
    points = _points(files.points, progress_of_step(file.progress, 1, 2)) if files.points else None
    dataset = colmap.colmap_dataset("colmap-text", files, calibrations, images, points)
    remarks = [*_shortfall(files.images, len(images)), *_shortfall(files.points, len(points[0]) if points else 0)]
    return replace(dataset, remarks=(*dataset.remarks, *remarks))


def _shortfall(path: Path | None, count: int) -> Iterator[str]:
    """A sentence if the file has fewer entries than its comment says. That is no error: people delete lines."""
    if path is None:
        return
    with path.open("rb") as file:
        stated = re.search(rb"# Number of (images|points): (\d{1,18})", file.read(1000))
    if stated and int(stated[2]) > count:
        yield f"{path.name} counts {int(stated[2]):,} {stated[1].decode()} and holds {count:,}. It may be cut short."


def _role(file: CameraFile) -> str | None:
    """Which of the three files this is. Points, and a file with no images, have only their name to tell them by."""
    first_line = file.first_lines[0] if file.first_lines else ""
    name = file.path.name.lower()
    if _CAMERA_LINE.match(first_line):
        return "cameras"
    if _IMAGE_LINE.match(first_line) or (name == "images.txt" and file.path.with_name("cameras.txt").exists()):
        return "images"
    return "points3d" if name == "points3d.txt" else None


def _lines(path: Path, progress: Progress) -> Iterator[tuple[int, str]]:
    """The number and the text of each line that is not blank or a comment."""
    size = checked_size(path, MOST_BYTES)
    characters_read = 0
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            characters_read += len(line)
            if "\0" in line:
                raise InputError("it is not UTF-8 text. Save it as UTF-8.")
            progress(characters_read / size)
            line = line.strip()
            if line and not line.startswith("#"):
                yield number, line


def _cameras(path: Path, progress: Progress) -> dict[int, Calibration]:
    calibrations = {}
    with errors_in_side_file(path):
        for number, line in _lines(path, progress):
            with errors_at(f"line {number}"):
                camera_id, calibration = _camera(line.partition("#")[0].split())
                calibrations[camera_id] = calibration
    return calibrations


def _camera(words: list[str]) -> tuple[int, Calibration]:
    try:
        camera_id, name = int(words[0]), words[1].upper()
        width, height, *parameters = map(float, words[2:])
    except (ValueError, IndexError):
        raise InputError(
            "expected CAMERA_ID MODEL WIDTH HEIGHT PARAMS, with spaces between and decimal points."
        ) from None
    model = _MODELS.get(name)
    if model is None:  # which of its parameters are K's is not known
        return camera_id, Calibration(size=whole_size(width, height), other_model=name[:40])
    if len(parameters) != model.parameter_count:
        raise InputError(f"{name} needs a width, a height and {model.parameter_count} numbers.")
    return camera_id, colmap.colmap_calibration(model, width, height, parameters)


def _images(path: Path, progress: Progress) -> list[colmap.Image]:
    headers: list[tuple[str, int, list[float]]] = []
    sightings: list[Table] = []
    with errors_in_side_file(path):
        share = colmap.MOST_OBSERVATION_BYTES / max(1, checked_size(path, MOST_BYTES))
        may_be_points = False  # an image's line is followed by a line of points, which may be empty or gone
        for number, line in _lines(path, progress):
            with errors_at(f"line {number}"):
                if may_be_points and _is_line_of_points(line):
                    sightings[-1] = _sightings(line, share)
                    may_be_points = False
                else:
                    headers.append(_image_header(line.split(maxsplit=9)))
                    sightings.append(_NO_POINTS)
                    may_be_points = True
    return [
        colmap.Image(*header, rows[:, :2], rows[:, 2].astype(np.int64))
        for header, rows in zip(headers, sightings, strict=True)
    ]


def _is_line_of_points(line: str) -> bool:
    """Whether the line is triples X Y POINT3D_ID. An image's line has ten words, or ends in a name with spaces."""
    words = line[:1000].split()
    return len(words) != 10 and not re.search(r"[^-+.\deE\s]", line[:1000])


def _sightings(line: str, share: float) -> Table:
    """The rows X Y POINT3D_ID in this share of the line."""
    is_whole = share >= 1
    try:
        numbers = np.fromstring(line if is_whole else line[: int(len(line) * share)].rpartition(" ")[0], sep=" ")
        if (is_whole and len(numbers) % 3) or not (np.abs(numbers) < 2**53).all():
            raise ValueError
    except ValueError:
        raise InputError("expected an image, or triples of X Y POINT3D_ID. The file may be cut short.") from None
    return numbers[: len(numbers) // 3 * 3].reshape(-1, 3)


def _image_header(words: list[str]) -> tuple[str, int, list[float]]:
    try:
        return words[9], int(words[8]), [float(word) for word in words[1:8]]
    except (ValueError, IndexError):
        raise InputError("expected IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME, with spaces between.") from None


def _points(path: Path, progress: Progress) -> tuple[Indices, SparsePoints]:
    blocks = [np.empty(0, _POINT_ROW)]
    with errors_in_side_file(path), path.open(encoding="utf-8-sig", errors="replace") as file:
        size = checked_size(path, MOST_BYTES)
        lines_read = 0
        while lines := file.readlines(1 << 22):
            progress(min(1.0, (len(blocks) << 22) / size))
            try:
                blocks.append(_point_rows(lines))
            except ValueError:
                number = next(_bad_lines(lines), 0) + lines_read
                raise InputError(f"line {number}: expected POINT3D_ID X Y Z R G B, with spaces between.") from None
            lines_read += len(lines)
    rows = np.concatenate(blocks)
    return rows["id"].copy(), SparsePoints(rows["position"].copy(), rows["color"].copy())


def _point_rows(lines: list[str]) -> Table:
    with warnings.catch_warnings(action="ignore"):  # that there are only comments
        return np.loadtxt(lines, _POINT_ROW, usecols=range(7), ndmin=1)


def _bad_lines(lines: list[str]) -> Iterator[int]:
    for number, line in enumerate(lines, 1):
        try:
            _point_rows([line])
        except ValueError:
            yield number
