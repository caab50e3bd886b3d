"""Reads and writes scene files."""

import codecs
import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from frustumlab.common.errors import InputError
from frustumlab.formats.files import MEGABYTE, Outputs, check_not_inputs, errors_naming, is_same_file, read_text
from frustumlab.formats.scene_paths import files_of
from frustumlab.formats.scene_toml import parse_scene, scene_data, scene_from_data
from frustumlab.formats.toml_text import format_toml, parse_toml
from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.scene import Scene

MOST_BYTES = 32 * MEGABYTE


def read_scene(path: Path) -> Scene:
    with errors_naming(path):
        return parse_scene(read_text(path, MOST_BYTES), path)


def write_scene(
    scene: Scene, path: Path, *, original: Path | None = None, inputs: Iterable[Path] = (), keeps_layout: bool = True
) -> bool:
    """Writes the scene whole or not at all. Meshes that exist only in memory are written beside it, as PLY.

    The comments, order and spelling are kept of `original`, the scene file that the scene came from, or else of the
    file that is replaced. Apart from `original`, none of `inputs` and no file that the scene names is written over.

    Returns whether there was anything to keep. Finding that out takes seconds in a large scene, so a caller that
    knows there is not can turn `keeps_layout` off.
    """
    if path.suffix.lower() != ".toml":
        raise InputError(f"{path}: a scene file's name ends in .toml.")
    protected = [each for each in inputs if original is None or not is_same_file(each, original)] + files_of(scene)
    check_not_inputs([path], protected)
    _check_link(path)
    with Outputs() as outputs:
        data = scene_data(scene, path, partial(_write_mesh, path, outputs, protected))
        edited = _edited_file(original or path, data, path) if keeps_layout else None
        with outputs.open(path) as file:
            file.write(edited or format_toml(data).encode())
    return edited is not None


def _check_link(path: Path) -> None:
    """Refuses a link to another kind of file, such as the calibration that the scene was made from."""
    target = Path(os.path.realpath(path))
    if target.suffix.lower() != ".toml" and target.is_file():
        try:
            read_scene(target)
        except InputError:
            raise InputError(f"{path}: it is a link to {target}, which is no scene and would be lost.") from None


def _write_mesh(scene_path: Path, outputs: Outputs, inputs: list[Path], mesh: Mesh) -> str:
    """Writes the mesh into the scene file's real folder, unless it is there already. Returns its name."""
    from frustumlab.formats.models.ply_writer import ply_bytes

    data = ply_bytes(mesh)
    name = f"{scene_path.stem}-{hashlib.sha256(data).hexdigest()[:8]}.ply"
    path = Path(os.path.realpath(scene_path)).with_name(name)
    with suppress(OSError):
        if path.stat().st_size == len(data) and path.read_bytes() == data:
            return name
    check_not_inputs([path], inputs)
    with outputs.open(path) as file:
        file.write(data)
    return name


def _edited_file(original: Path, data: dict[str, Any], path: Path) -> bytes | None:
    """The content of `original`, edited so that at `path` it means `data`. None if it has nothing to keep."""
    try:
        with errors_naming(original):
            text = read_text(original, MOST_BYTES)
            stored = original.read_bytes()
            written = parse_toml(text)
            old = scene_from_data(written, original)
    except InputError:
        return None
    if stored == format_toml(scene_data(old, original)).encode():
        return None  # it is as this program writes it

    from tomlkit.exceptions import TOMLKitError

    from frustumlab.formats.scene_edits import scene_edit
    from frustumlab.formats.toml_sections import edited_toml

    new = scene_from_data(data, path)
    try:
        edited = edited_toml(text, scene_edit(written, old, new, path))
        reads_back = parse_scene(edited, path) == new
    except (TOMLKitError, InputError):
        reads_back = False
    if not reads_back:  # TOML has rare layouts that take no new key; the scene must be saved, and no comment lost
        old_lines = "".join(f"# {line}\n" for line in text.removesuffix("\n").split("\n"))
        edited = f"{format_toml(data)}\n# This file could not be edited in place. It was:\n{old_lines}"
    if b"\r\n" in stored:
        edited = edited.replace("\n", "\r\n")
    return edited.encode("utf-8-sig" if stored.startswith(codecs.BOM_UTF8) else "utf-8")
