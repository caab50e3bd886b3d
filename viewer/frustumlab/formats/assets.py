"""Reads the models, the photo and the dataset that a scene names."""

import os
import weakref
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from frustumlab.camera.dataset import Dataset
from frustumlab.camera.distortion import is_distorted, undistorted
from frustumlab.camera.projections import Intrinsics
from frustumlab.common.errors import InputError, Progress, no_progress, progress_of_step
from frustumlab.formats.cameras import read_dataset
from frustumlab.formats.cameras.thumbnails import read_thumbnails
from frustumlab.formats.files import errors_naming
from frustumlab.formats.models import read_model
from frustumlab.geometry.arrays import Pixels
from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.frame import Assets
from frustumlab.scene.loaded_dataset import LoadedDataset
from frustumlab.scene.scene import Scene

Loaded = TypeVar("Loaded")


@dataclass(frozen=True)
class AssetFiles:
    """The files that a scene names, and how its photo is to be undistorted."""

    models: tuple[str, ...]
    photo: str | None
    lens: Intrinsics | None  # None leaves the photo distorted
    as_stored: bool = False  # whether the photo's EXIF orientation is ignored
    dataset: str | None = None


def asset_files(scene: Scene) -> AssetFiles:
    models = tuple(dict.fromkeys(item.model_path for item in scene.objects if item.model_path))
    lens, photo = scene.projection, scene.photo
    to_undistort = None
    if photo.path and photo.undistort and isinstance(lens, Intrinsics) and is_distorted(lens):
        # The planes play no part in distortion, so dragging them must not undistort the photo again.
        to_undistort = lens.replace(near=1, far=10, reversed_z=False)
    return AssetFiles(models, photo.path, to_undistort, photo.as_stored, scene.dataset.path)


def missing_dataset_note(scene: Scene, assets: Assets) -> str:
    if not scene.dataset.path or scene.dataset.path in assets.datasets:
        return ""
    return f"{scene.dataset.path} could not be read, so the dataset's other cameras and its points are left out."


class _HeldDataset:
    """A dataset, and the versions of the files that it was read from."""

    def __init__(self, path: str, dataset: Dataset) -> None:
        self.path = path
        self._dataset = dataset
        self._versions = {file.absolute(): _file_version(file.absolute()) for file in dataset.files}
        self._loaded: LoadedDataset | None = None

    @property
    def is_current(self) -> bool:
        return all(os.path.exists(file) and _file_version(file) == version for file, version in self._versions.items())

    def loaded(self, progress: Progress) -> LoadedDataset:
        if self._loaded is None:
            self._loaded = LoadedDataset(self._dataset, read_thumbnails(self._dataset, progress))
        return self._loaded


class AssetCache:
    """Reads a file again only if it has changed. It keeps the last scene's files, and any that are still in use."""

    def __init__(self) -> None:
        self._in_use: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()
        self._latest: list[object] = []  # strong references, which keep the last scene's files in `_in_use`
        self._dataset: _HeldDataset | None = None

    def add(self, meshes: Mapping[str, Mesh], dataset: Dataset | None = None) -> None:
        """Takes in models that have just been read, by path, and a dataset."""
        for path, mesh in meshes.items():
            self._in_use[_file_version(Path(path))] = mesh
        if meshes:
            self._latest = list(meshes.values())
        if dataset and dataset.files:
            self._dataset = _HeldDataset(os.path.abspath(dataset.files[0]), dataset)

    def load(self, scene: Scene) -> Assets:
        """All of the scene's assets. Raises InputError for the first model or photo that cannot be read.

        A dataset that cannot be read is left out, since the scene holds its camera. `missing_dataset_note` says so.
        """
        assets, problems = self.load_readable(asset_files(scene))
        problems.pop(scene.dataset.path or "", None)
        if problems:
            raise InputError(next(iter(problems.values())))
        return assets

    def load_readable(self, files: AssetFiles, progress: Progress = no_progress) -> tuple[Assets, dict[str, str]]:
        """The assets that could be read, and by path why the rest could not."""
        meshes = {}
        photos = {}
        problems = {}
        photo_versions: list[Pixels] = []
        for done, name in enumerate(files.models):
            try:
                meshes[name] = self._mesh(Path(name), progress_of_step(progress, done, len(files.models)))
            except InputError as error:
                problems[name] = str(error)
        if files.photo:
            try:
                photo_versions = self._photo_versions(Path(files.photo), files.lens, files.as_stored, progress)
                photos[files.photo] = photo_versions[-1]
            except InputError as error:
                problems[files.photo] = str(error)
        datasets = {}
        if files.dataset:
            try:
                datasets[files.dataset] = self._loaded_dataset(files.dataset, progress)
            except InputError as error:
                problems[files.dataset] = str(error)
        self._latest = [*meshes.values(), *photo_versions]
        return Assets(meshes, photos, datasets), problems

    def _cached(self, key: Hashable, read: Callable[[], Loaded]) -> Loaded:
        value: Loaded | None = self._in_use.get(key)
        if value is None:
            value = read()
            self._in_use[key] = value
        return value

    def _mesh(self, path: Path, progress: Progress) -> Mesh:
        return self._cached(_file_version(path), lambda: read_model(path, progress).mesh)

    def _loaded_dataset(self, path: str, progress: Progress) -> LoadedDataset:
        held = self._dataset
        if held is None or held.path != path or not held.is_current:
            held = self._dataset = _HeldDataset(path, read_dataset(Path(path), progress))
        return held.loaded(progress)

    def _photo_versions(self, path: Path, lens: Intrinsics | None, as_stored: bool, progress: Progress) -> list[Pixels]:
        """The photo as read and then, given a lens, undistorted."""
        from frustumlab.formats.images import read_photo

        version = (_file_version(path), as_stored)
        with errors_naming(path):
            stored = self._cached(("photo", version), lambda: read_photo(path, as_stored=as_stored))
            if lens is None:
                return [stored]
            return [stored, self._cached((version, lens), lambda: undistorted(stored, lens, progress))]


def _file_version(path: Path) -> Hashable:
    """A value that changes whenever the file does."""
    with errors_naming(path):
        status = path.stat()
    return str(path), status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size
