"""What `cv2.calibrateCamera` returns, as `np.savez` keeps it, under the keys of OpenCV's other files."""

import io
import warnings
import zipfile
import zlib
from tokenize import TokenError

import numpy as np

from frustumlab.camera.dataset import Dataset
from frustumlab.common.errors import InputError
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.formats.cameras.mapping import Keys
from frustumlab.formats.cameras.opencv import dataset_of_keys
from frustumlab.formats.files import MEGABYTE

_MOST_ARRAYS = 200
_MOST_ARRAY_BYTES = MEGABYTE // 4  # larger ones are image points or maps, and are skipped
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_HEADER_ERRORS = (TypeError, OverflowError, SyntaxError, TokenError, MemoryError)


def read_opencv_npz(file: CameraFile) -> Dataset | None:
    if not file.head.startswith(b"PK\x03\x04") or b".npy" not in file.head[:300]:
        return None
    try:
        with zipfile.ZipFile(file.path) as archive:
            members = [each for each in archive.infolist()[:_MOST_ARRAYS] if each.file_size <= _MOST_ARRAY_BYTES]
            arrays = {each.filename.removesuffix(".npy"): _numbers(archive.read(each)) for each in members}
    except (*_ZIP_ERRORS, *_HEADER_ERRORS):
        raise InputError("it is cut short or damaged.") from None
    dataset = dataset_of_keys(Keys(arrays), "opencv-npz", file.path.stem)
    if dataset is None:
        raise InputError(f"it has no mtx, K or camera_matrix of numbers. Its arrays are {', '.join(arrays)[:100]}.")
    return dataset


def _numbers(npy: bytes) -> list[float] | None:
    """None for an array of anything else. Pickled objects are never read."""
    if b"'|O'" in npy[:128]:
        return None
    with warnings.catch_warnings(action="ignore"):
        array = np.lib.format.read_array(io.BytesIO(npy), allow_pickle=False)
        return [*array.astype(float).ravel().tolist()] if array.dtype.kind in "fiub" else None
