"""Finds a dataset's photos, and takes from them the sizes that its file omits."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.common.errors import InputError

_SUFFIXES = ("", ".png", ".jpg", ".JPG", ".jpeg", ".PNG", ".JPEG", ".tif")  # some formats leave it out


def find_photos(names: Sequence[str], folders: Sequence[Path]) -> list[str | None]:
    """For each name, the absolute path of the first file in these folders that has it."""
    existing = [os.path.abspath(folder) for folder in folders if os.path.isdir(folder)]

    def find(name: str) -> str | None:
        name = name.replace("\\", "/")
        if name.startswith("//"):  # on Windows, even looking for it would call another machine
            return None
        suffixes = ("",) if os.path.splitext(name)[1] in _SUFFIXES[1:] else _SUFFIXES
        paths = (os.path.join(folder, name + suffix) for folder in existing for suffix in suffixes)
        return next((os.path.normpath(path) for path in paths if os.path.isfile(path)), None)

    return [find(name) for name in names]


def with_sizes_of_photos(dataset: Dataset) -> Dataset:
    with_size = cache(Calibration.with_size)

    def sized(camera: DatasetCamera) -> DatasetCamera:
        if camera.photo and camera.calibration.size is None:
            from frustumlab.formats.images import photo_size

            with suppress(InputError, OSError):  # the size stays open, and showing the photo reports the fault
                size = photo_size(Path(camera.photo), as_stored=dataset.photos_as_stored)
                return replace(camera, calibration=with_size(camera.calibration, size))
        return camera

    return replace(dataset, cameras=tuple(map(sized, dataset.cameras)))
