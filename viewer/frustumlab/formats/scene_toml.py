"""A scene as TOML text. In memory its paths are absolute; in the text, relative to a folder."""

import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from frustumlab.common.errors import InputError
from frustumlab.formats.toml_text import format_toml, parse_toml
from frustumlab.geometry.mesh import InlineMesh, Mesh
from frustumlab.records.fields import Record, build, fields_of
from frustumlab.scene.scene import Scene

FORMAT = 1
_PATH_KEY = re.compile(r"objects\.\d+\.mesh|photo\.path")
_ALWAYS_WRITTEN = ("projection", "camera", "objects", "name", "mesh")


def parse_scene(text: str, folder: Path) -> Scene:
    data = parse_toml(text)
    version = data.pop("format", FORMAT)
    if type(version) is not int or version < 1:
        raise InputError(f"format: expected {FORMAT}, found {version!r}.")
    if version > FORMAT:
        raise InputError(f"format: {version} is from a newer Frustum Lab; this one reads up to {FORMAT}.")
    scene = build(Scene, _map_paths(data, lambda name: os.path.abspath(folder / name.replace("\\", "/"))))
    assert isinstance(scene, Scene)
    return scene


def scene_text(scene: Scene, folder: Path, save_mesh: Callable[[Mesh], str] | None = None) -> str:
    """The scene as TOML. `save_mesh` writes a mesh that exists only in memory, and returns the file's name.

    Without `save_mesh` the text is for embedding in a picture, and never holds an absolute path.
    """

    def relative_path(source: str | Mesh) -> str:
        if isinstance(source, Mesh):
            return save_mesh(source) if save_mesh else "unsaved.ply"
        if _drive(source) == _drive(folder.absolute()):
            return Path(os.path.relpath(source, folder)).as_posix()
        # On Windows, no relative path leads to another drive.
        return Path(source).as_posix() if save_mesh else os.path.basename(source)

    return format_toml({"format": FORMAT} | _map_paths(_to_data(scene), relative_path))


def _drive(path: str | Path) -> str:
    return os.path.splitdrive(path)[0].lower()


def _map_paths(value: Any, convert: Callable[[Any], Any], key: str = "") -> Any:
    """The same data with each model's and photo's path converted, in a lesson's steps too."""
    if isinstance(value, float | int):
        return value
    key = re.sub(r"^steps\.\d+\.set\.", "", key)
    if isinstance(value, dict):
        return {name: _map_paths(item, convert, f"{key}.{name}".lstrip(".")) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_map_paths(item, convert, f"{key}.{index}") for index, item in enumerate(value)]
    is_file = isinstance(value, Mesh) or (isinstance(value, str) and os.path.splitext(value)[1] != "")
    return convert(value) if is_file and _PATH_KEY.fullmatch(key) else value


@cache
def _default(record: type[Record]) -> Record:
    return record()


def _to_data(record: Record, with_defaults: bool = False) -> dict[str, Any]:
    """The fields that differ from their defaults. A projection or a camera keeps those too: people edit them."""
    default = _default(type(record))
    data: dict[str, Any] = {"kind": record.kind} if record.kind else {}
    for name, field in fields_of(type(record)).items():
        value = getattr(record, name)
        is_always_written = name in _ALWAYS_WRITTEN or (with_defaults and value not in (False, ()))
        if value is None or (value == getattr(default, name) and not is_always_written):
            continue
        if field.shape == "table":
            data[name] = _to_data(value, with_defaults=bool(value.kind))
        elif field.shape == "tables":
            data[name] = [_to_data(item) for item in value]
        elif isinstance(value, InlineMesh):
            data[name] = value.points
        else:
            data[name] = value
    return data
