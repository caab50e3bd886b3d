"""Reads the models and the photo that a scene names, and not again while they are in use and unchanged."""

import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from frustumlab.camera.distortion import is_distorted, undistorted
from frustumlab.camera.projections import Intrinsics
from frustumlab.common.errors import InputError, Progress, no_progress
from frustumlab.formats.files import about
from frustumlab.geometry.linalg import Array
from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.frame import Assets
from frustumlab.scene.scene import Scene

Loaded = TypeVar("Loaded")

_in_use: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()
_latest: list[object] = []  # keeps the last scene's files, for a program that renders it again and again


@dataclass(frozen=True)
class Needs:
    """All that decides a scene's assets."""

    models: tuple[str, ...]
    photo: str | None
    lens: Intrinsics | None  # to straighten the photo with


def needs_of(scene: Scene) -> Needs:
    models = tuple(dict.fromkeys(filter(None, (item.model_path for item in scene.objects))))
    lens = scene.projection
    if scene.photo.path and scene.photo.undistort and isinstance(lens, Intrinsics) and is_distorted(lens):
        return Needs(models, scene.photo.path, lens.replace(near=1, far=10, reversed_z=False))
    return Needs(models, scene.photo.path, None)


def _version(path: Path) -> Hashable:
    with about(path):
        status = path.stat()
    return str(path), status.st_mtime_ns, status.st_size


def _shared(key: Hashable, read: Callable[[], Loaded]) -> Loaded:
    value: Loaded | None = _in_use.get(key)
    if value is None:
        value = _in_use[key] = read()
    return value


def remember(path: Path, mesh: Mesh) -> None:
    _in_use[_version(path)] = mesh
    _latest[:] = [mesh]


def _mesh(path: Path, progress: Progress) -> Mesh:
    from frustumlab.formats.models import read_model

    return _shared(_version(path), lambda: read_model(path, progress).mesh)


def _photo(path: Path, lens: Intrinsics | None, progress: Progress) -> list[Array]:
    """As stored, and then straightened."""
    from frustumlab.formats.images import read_photo

    version = _version(path)
    with about(path):
        stored = _shared(("photo", version), lambda: read_photo(path))
        return [stored, _shared((version, lens), lambda: undistorted(stored, lens, progress))] if lens else [stored]


def gather(needs: Needs, progress: Progress = no_progress) -> tuple[Assets, dict[str, str]]:
    """What could be read, and by path why the rest could not."""
    meshes, photos, problems = {}, {}, {}
    versions: list[Array] = []
    for done, name in enumerate(needs.models):

        def report(share: float, before: int = done) -> None:
            progress((before + share) / len(needs.models))

        try:
            meshes[name] = _mesh(Path(name), report)
        except InputError as error:
            problems[name] = str(error)
    if needs.photo:
        try:
            versions = _photo(Path(needs.photo), needs.lens, progress)
            photos[needs.photo] = versions[-1]
        except InputError as error:
            problems[needs.photo] = str(error)
    _latest[:] = [*meshes.values(), *versions]
    return Assets(meshes, photos), problems


def load_assets(scene: Scene) -> Assets:
    """All of them, or the first error."""
    assets, problems = gather(needs_of(scene))
    for problem in problems.values():
        raise InputError(problem)
    return assets
