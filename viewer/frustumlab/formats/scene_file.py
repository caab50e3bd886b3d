"""Reads and writes scene files."""

import hashlib
from functools import cache
from pathlib import Path

from frustumlab.common.errors import InputError
from frustumlab.formats.files import MEGABYTE, Outputs, about, read_text
from frustumlab.formats.scene_toml import parse_scene, scene_text
from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.scene import Scene

MOST_BYTES = 32 * MEGABYTE


def read_scene(path: Path) -> Scene:
    with about(path):
        return parse_scene(read_text(path, MOST_BYTES), path.parent)


def write_scene(scene: Scene, path: Path) -> None:
    """Writes the scene whole or not at all. Meshes that exist only in memory are written beside it, as PLY."""
    if path.suffix.lower() != ".toml":
        raise InputError(f"{path}: a scene file's name ends in .toml.")
    with Outputs() as outputs:

        @cache  # many objects may share one
        def write_mesh(mesh: Mesh) -> str:
            from frustumlab.formats.models.ply_writer import ply_bytes

            data = ply_bytes(mesh)
            name = f"{path.stem}-{hashlib.sha256(data).hexdigest()[:8]}.ply"
            with outputs.open(path.with_name(name)) as file:
                file.write(data)
            return name

        text = scene_text(scene, path.parent, write_mesh)
        with outputs.open(path) as file:
            file.write(text.encode())
