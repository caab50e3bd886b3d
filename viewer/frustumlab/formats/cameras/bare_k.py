"""A camera matrix alone, in text or in a .npy file: 3x3, on one line, or padded to 3x4 or 4x4 as ScanNet has it."""

import warnings
from tokenize import TokenError

import numpy as np

from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.common.errors import InputError
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.formats.cameras.lenses import calibration_of, camera_matrix
from frustumlab.geometry.arrays import Table


def read_k_text(file: CameraFile) -> Dataset | None:
    most_lines = {3: 4, 4: 5, 9: 2}.get(len(file.first_row), 0)  # one may be a title
    if not 0 < len(file.first_lines) <= most_lines:
        return None
    return _dataset("k-txt", file, file.rows(f"a row of K, with {len(file.first_row)} numbers like the first")[1])


def read_k_npy(file: CameraFile) -> Dataset | None:
    if not file.head.startswith(b"\x93NUMPY"):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            array = np.load(file.path, mmap_mode="r", allow_pickle=False)  # mapped, so its header allocates nothing
    except (ValueError, TypeError, OverflowError, SyntaxError, TokenError, OSError):  # Windows maps no cut file
        raise InputError("it is cut short or damaged, or holds pickled objects, which are never read.") from None
    shape, dtype = array.shape, array.dtype
    with np.errstate(invalid="ignore"):
        rows = np.array(array, float).squeeze() if dtype.kind in "fiu" and array.size <= 16 else None
    del array  # Windows lets nobody write a mapped file, and an error's traceback would keep it mapped
    if rows is None:
        raise InputError(f"expected a 3x3 K of numbers; found an array of shape {shape} and type {dtype}.")
    return _dataset("k-npy", file, rows)


def _dataset(format_name: str, file: CameraFile, rows: Table) -> Dataset:
    if rows.shape in ((3, 4), (4, 4)):
        if rows[:3, 3].any():
            raise InputError("it holds a pose or a P, and not a K. Paste it into the window, or give it to `decode`.")
        rows = rows[:3, :3]
    return Dataset(format_name, (DatasetCamera(file.path.stem, calibration_of(camera_matrix(rows.ravel()))),))
