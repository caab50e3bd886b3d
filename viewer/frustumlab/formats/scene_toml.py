"""A scene as plain data and as TOML text."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from frustumlab.common.errors import InputError
from frustumlab.formats.scene_paths import SceneFolder, map_paths
from frustumlab.formats.toml_text import format_toml, parse_toml
from frustumlab.geometry.mesh import InlineMesh, Mesh
from frustumlab.records.fields import Record, build, fields_of
from frustumlab.records.values import is_same_value
from frustumlab.scene.scene import Scene

FORMAT = 1
_ALWAYS_WRITTEN = ("projection", "camera", "objects", "name", "mesh")


def parse_scene(text: str, file: Path) -> Scene:
    """The scene in the text, whose paths are relative to `file`."""
    return scene_from_data(parse_toml(text), file)


def scene_from_data(data: dict[str, Any], file: Path) -> Scene:
    values = map_paths(data, cache(SceneFolder(file).absolute))
    version = values.pop("format", FORMAT)
    if type(version) is not int or version < 1:
        raise InputError(f"format: expected {FORMAT}, found {version!r}.")
    if version > FORMAT:
        raise InputError(f"format: {version} is from a newer Frustum Lab; this one reads up to {FORMAT}.")
    scene = build(Scene, values)
    assert isinstance(scene, Scene)
    return scene


def scene_text(scene: Scene, file: Path) -> str:
    """The scene as TOML to embed in the picture `file`. It never holds an absolute path."""
    return format_toml(scene_data(scene, file))


def scene_data(scene: Scene, file: Path, save_mesh: Callable[[Mesh], str] | None = None) -> dict[str, Any]:
    """The scene as `file` is to hold it. `save_mesh` writes a mesh that exists only in memory, and returns its path."""
    folder = SceneFolder(file)

    @cache  # many objects may share one
    def relative_path(source: str | Mesh) -> str:
        if isinstance(source, Mesh):
            return save_mesh(source) if save_mesh else "unsaved.ply"
        if relative := folder.relative(os.path.abspath(source)):
            return relative
        return Path(source).as_posix() if save_mesh else os.path.basename(source)

    data: dict[str, Any] = map_paths(record_data(scene), relative_path)
    return {"format": FORMAT} | data


@cache
def default_record(record: type[Record]) -> Record:
    return record()


def record_data(record: Record, with_defaults: bool = False) -> dict[str, Any]:
    """The fields that differ from their defaults. A projection or a camera keeps those too: people edit them."""
    default = default_record(type(record))
    data: dict[str, Any] = {"kind": record.kind} if record.kind else {}
    for name, field in fields_of(type(record)).items():
        value = getattr(record, name)
        is_always_written = name in _ALWAYS_WRITTEN or (with_defaults and value not in (False, ()))
        if value is None or (is_same_value(value, getattr(default, name)) and not is_always_written):
            continue
        if field.value_type == "table":
            data[name] = record_data(value, with_defaults=bool(value.kind))
        elif field.value_type == "tables":
            data[name] = [record_data(item) for item in value]
        elif isinstance(value, InlineMesh):
            data[name] = value.points
        else:
            data[name] = value
    return data
