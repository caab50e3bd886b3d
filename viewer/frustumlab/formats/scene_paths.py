"""The paths of models and photos: absolute in memory, and in a file relative to where that file really is."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.frame import Assets
from frustumlab.scene.scene import Scene

_PATH_KEY = re.compile(r"objects\.\d+\.mesh|photo\.path")
_STEP_PREFIX = re.compile(r"^steps\.\d+\.set\.")


class SceneFolder:
    """The folder of a scene file or an exported PNG, which may have been reached through a symbolic link."""

    def __init__(self, file: Path) -> None:
        self._as_given = os.path.abspath(file.parent)
        self._real = os.path.dirname(os.path.realpath(file))

    def absolute(self, name: str) -> str:
        """The file that a path in the scene names. It is looked for from the real folder, and then from the link."""
        name = name.replace("\\", "/")
        real = os.path.abspath(os.path.join(self._real, name))
        as_given = os.path.abspath(os.path.join(self._as_given, name))
        if as_given == real or os.path.realpath(as_given) == os.path.realpath(real):
            return as_given
        if os.path.exists(as_given) and not os.path.exists(real):  # 1.0.0 wrote such paths
            return as_given
        return real

    def relative(self, path: str) -> str | None:
        """The shortest path to the file from the real folder. None on Windows if the file is on another drive."""
        folder, name = os.path.split(path)
        spellings = dict.fromkeys([path, os.path.join(os.path.realpath(folder), name)])
        routes = [Path(os.path.relpath(each, self._real)) for each in spellings if _drive(each) == _drive(self._real)]
        if not routes:
            return None
        return min(routes, key=lambda route: route.parts.count("..")).as_posix()


def _drive(path: str) -> str:
    return os.path.splitdrive(path)[0].lower()


def map_paths(value: Any, convert: Callable[[Any], Any], key: str = "") -> Any:
    """The same data, with each model's and photo's path converted, in a lesson's steps too. `key` is the data's own."""
    if isinstance(value, float | int):
        return value
    key = _STEP_PREFIX.sub("", key)
    if isinstance(value, dict):
        return {name: map_paths(item, convert, f"{key}.{name}".lstrip(".")) for name, item in value.items()}
    if isinstance(value, list | tuple):
        if all(isinstance(item, float) for item in value):  # most of a large scene
            return list(value)
        return [map_paths(item, convert, f"{key}.{index}") for index, item in enumerate(value)]
    is_file = isinstance(value, Mesh) or (isinstance(value, str) and os.path.splitext(value)[1] != "")
    is_dataset = key == "dataset.path" and isinstance(value, str) and value != ""  # a folder has no suffix
    return convert(value) if is_dataset or (is_file and _PATH_KEY.fullmatch(key)) else value


def files_of(scene: Scene, assets: Assets | None = None) -> list[Path]:
    """The files that the scene and its steps name, and the side files of the models and dataset that were read."""
    sources: list[str | Mesh | None] = [scene.photo.path, scene.dataset.path]
    sources += [item.mesh if isinstance(item.mesh, Mesh) else item.model_path for item in scene.objects]
    for step in scene.steps:
        map_paths(step.set, sources.append)
    if assets:
        sources += assets.meshes.values()
    files = [path for each in assets.datasets.values() for path in each.files] if assets else []
    for source in dict.fromkeys(sources):
        if isinstance(source, Mesh):
            files += source.files
        elif source and "\0" not in source:
            files.append(Path(source))
    return files
