"""Small copies of a dataset's photos, for the world view."""

import os
from contextlib import suppress
from pathlib import Path

import numpy as np

from frustumlab.camera.dataset import Dataset
from frustumlab.camera.dataset_layout import evenly
from frustumlab.common.errors import InputError, Progress
from frustumlab.geometry.texturing import TextureImage
from frustumlab.scene.loaded_dataset import Thumbnails

_CELLS = 8  # along each side of the image that holds them
_CELL_PIXELS = 128
_MOST_BYTES = 80 * 2**20  # of photos, so that large ones do not hold up the opening
_CELL_CORNERS = np.array([(0.01, 0.99), (0.99, 0.99), (0.99, 0.01), (0.01, 0.01)])  # clear of the next cell


def read_thumbnails(dataset: Dataset, progress: Progress) -> Thumbnails | None:
    """Those of cameras that are spread evenly through the dataset. A photo that cannot be read is left out."""
    paths = {index: Path(camera.photo) for index, camera in enumerate(dataset.cameras) if camera.photo}
    if not paths or dataset.poses is None:
        return None
    from frustumlab.formats.images import read_thumbnail

    most = _CELLS**2
    with suppress(OSError):
        most = min(most, 1 + _MOST_BYTES // (1 + os.path.getsize(next(iter(paths.values())))))
    chosen = evenly(np.array(list(paths)), most).tolist()
    cells = np.zeros((_CELLS**2, _CELL_PIXELS, _CELL_PIXELS, 4), np.uint8)
    cameras: list[int] = []
    for done, index in enumerate(chosen):
        progress(done / len(chosen))
        with suppress(InputError, OSError):  # looking through its camera reports the fault
            cells[len(cameras)] = read_thumbnail(paths[index], _CELL_PIXELS, as_stored=dataset.photos_as_stored)
            cameras.append(index)
    side = _CELLS * _CELL_PIXELS
    pixels = cells.reshape(_CELLS, _CELLS, _CELL_PIXELS, _CELL_PIXELS, 4).swapaxes(1, 2).reshape(side, side, 4)
    rows, columns = np.divmod(np.arange(len(cameras)), _CELLS)
    from_top_left = (np.column_stack([columns, rows])[:, None] + _CELL_CORNERS) / _CELLS
    return Thumbnails(TextureImage(pixels), np.array(cameras, int), from_top_left * (1, -1) + (0, 1))
