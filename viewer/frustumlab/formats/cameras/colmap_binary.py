"""COLMAP's binary model: cameras.bin, images.bin and points3D.bin. Opening any of its files reads those three."""

import mmap
import struct
from array import array
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, SparsePoints
from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.cameras import colmap
from frustumlab.formats.cameras.camera_file import MOST_BYTES, CameraFile, errors_in_side_file
from frustumlab.formats.cameras.mapping import errors_at
from frustumlab.formats.files import checked_size
from frustumlab.geometry.arrays import Indices

_COUNT = struct.Struct("<Q")
_CAMERA = struct.Struct("<IiQQ")  # id, model, width, height; then the model's parameters
_IMAGE = struct.Struct("<I7dI")  # id, pose, camera; then a name that ends in 0, a count, and that many sightings
_SIGHTING = np.dtype([("pixel", "<f8", 2), ("point_id", "<i8")])
_POINT = np.dtype([("id", "<i8"), ("position", "<f8", 3), ("color", "u1", 3), ("error", "<f8")])  # then its track
_TRACK_ENTRY_BYTES = 8
# rigs.bin and frames.bin add nothing here, since images.bin has every image's own pose.
_FILE_STEMS = ("cameras", "images", "points3d", "rigs", "frames")


def read_colmap_binary(file: CameraFile) -> Dataset | None:
    role = _role(file)
    if role is None:
        return None
    files = colmap.model_files(file.path, role, ".bin")
    if not files.cameras and not files.images:
        raise InputError("it is part of a COLMAP model, and there is no cameras.bin or images.bin beside it.")
    calibrations = _cameras(files.cameras) if files.cameras else {}
    images = _images(files.images) if files.images else []
    points = _points(files.points, file.progress) if files.points else None
    return colmap.colmap_dataset("colmap-binary", files, calibrations, images, points)


def _role(file: CameraFile) -> str | None:
    """Which of the files this is. They have no signature, so under another name only a likely first record tells."""
    stem = file.path.stem.lower()
    if stem in _FILE_STEMS and file.path.suffix.lower() == ".bin" and not file.first_lines:
        return stem
    if len(file.head) < 56 or file.head[4:8] != bytes(4):  # the upper half of the count
        return None
    _, model, width, height = _CAMERA.unpack_from(file.head, _COUNT.size)
    if 0 <= model < len(colmap.CAMERA_MODELS) and 0 < width < 2**31 and 0 < height < 2**31:
        return "cameras"
    quaternion = struct.unpack_from("<4d", file.head, _COUNT.size + 4)
    return "images" if abs(sum(part * part for part in quaternion) - 1) < 1e-3 else None


class _Records:
    """A file that is a count and then that many records. Nothing is read or allocated beyond the file's size."""

    def __init__(self, path: Path, noun: str, least_bytes: int) -> None:
        self.size = checked_size(path, MOST_BYTES)
        if self.size < _COUNT.size:
            raise InputError("it is empty, or cut short in its header.")
        self.offset = _COUNT.size
        self._noun = noun
        with path.open("rb") as file:
            self.count: int = _COUNT.unpack(file.read(_COUNT.size))[0]
            if self.count * least_bytes > self.size - self.offset:
                raise InputError(
                    f"its header counts {self.count:,} {noun}s, more than its {self.size:,} bytes can hold."
                    " It is cut short or damaged."
                )
            self.data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        # Windows lets nobody write a mapped file, and an error's traceback would keep it mapped.
        with suppress(BufferError):  # the traceback holds an array over it
            self.data.close()

    def skip(self, byte_count: int, index: int) -> int:
        """Moves past these bytes of the record with this index, and returns where they start."""
        if byte_count < 0 or self.offset + byte_count > self.size:
            raise self.cut_short(index)
        self.offset += byte_count
        return self.offset - byte_count

    def unpack(self, layout: struct.Struct, index: int) -> tuple[Any, ...]:
        return layout.unpack_from(self.data, self.skip(layout.size, index))

    def cut_short(self, index: int) -> InputError:
        return InputError(f"it ends at byte {self.size:,}, within {self._noun} {index + 1:,} of {self.count:,}.")

    def check_end(self) -> None:
        if self.offset < self.size:
            raise InputError(f"it goes on after byte {self.offset:,}, where its {self.count:,} {self._noun}s end.")


def _cameras(path: Path) -> dict[int, Calibration]:
    calibrations = {}
    with errors_in_side_file(path), _Records(path, "camera", _CAMERA.size) as records:
        for index in range(records.count):
            camera_id, model_number, width, height = records.unpack(_CAMERA, index)
            if not 0 <= model_number < len(colmap.CAMERA_MODELS):
                raise InputError(f"camera {camera_id} has lens model number {model_number}, which is not known.")
            model = colmap.CAMERA_MODELS[model_number]
            parameters = records.unpack(struct.Struct(f"<{model.parameter_count}d"), index)
            with errors_at(f"camera {camera_id}"):
                calibrations[camera_id] = colmap.colmap_calibration(model, width, height, parameters)
        records.check_end()
    return calibrations


def _images(path: Path) -> list[colmap.Image]:
    images = []
    with errors_in_side_file(path), _Records(path, "image", _IMAGE.size + 1 + _COUNT.size) as records:
        share = min(1.0, colmap.MOST_OBSERVATION_BYTES / records.size)
        for index in range(records.count):
            _, *pose, camera_id = records.unpack(_IMAGE, index)
            name_end = records.data.find(b"\0", records.offset)
            name_start = records.skip(name_end + 1 - records.offset, index)
            name = records.data[name_start:name_end].decode(errors="replace")
            (count,) = records.unpack(_COUNT, index)
            start = records.skip(count * _SIGHTING.itemsize, index)
            sightings = np.frombuffer(records.data, _SIGHTING, int(count * share), start).copy()
            images.append(colmap.Image(name, camera_id, pose, sightings["pixel"], sightings["point_id"]))
        records.check_end()
    return images


def _points(path: Path, progress: Progress) -> tuple[Indices, SparsePoints] | None:
    with errors_in_side_file(path), _Records(path, "point", _POINT.itemsize + _COUNT.size) as records:
        starts = _point_starts(records, progress)
        records.check_end()
        if records.count == 0:
            return None
        rows = sliding_window_view(np.frombuffer(records.data, np.uint8), _POINT.itemsize)[starts].view(_POINT)[:, 0]
    return rows["id"].copy(), SparsePoints(rows["position"].copy(), rows["color"].copy())


def _point_starts(records: _Records, progress: Progress) -> Indices:
    """Each point's offset. It depends on the length of every track before it, so this one step cannot use numpy."""
    starts = array("q")
    offset, data = records.offset, records.data
    track_length_at = struct.Struct(f"<{_POINT.itemsize}xQ").unpack_from
    fixed_bytes = _POINT.itemsize + _COUNT.size
    try:
        for first in range(0, records.count, 100_000):
            progress(first / records.count)
            for _ in range(min(100_000, records.count - first)):
                starts.append(offset)
                offset += fixed_bytes + _TRACK_ENTRY_BYTES * track_length_at(data, offset)[0]
    except (struct.error, OverflowError):
        raise records.cut_short(int(np.searchsorted(starts, records.size)) - 1) from None
    records.skip(offset - records.offset, records.count - 1)
    return np.asarray(starts)
