"""Scenes as TOML. In memory their paths are absolute; in a file, relative to it."""

import hashlib
import os
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomli_w

from frustumlab.common.errors import InputError
from frustumlab.formats.files import MEGABYTE, Outputs, about, read_text
from frustumlab.geometry.mesh import Mesh
from frustumlab.records.fields import Record, build, fields_of
from frustumlab.scene.scene import Scene

FORMAT = 1
MOST_BYTES = 4 * MEGABYTE
_PATH_KEY = re.compile(r"objects\.\d+\.mesh|photo\.path")


def read_scene(path: Path) -> Scene:
    with about(path):
        return parse_scene(read_text(path, MOST_BYTES), path.parent)


def parse_scene(text: str, folder: Path) -> Scene:
    try:
        data = tomllib.loads(text)
    except ValueError as error:
        raise InputError(_syntax_message(str(error), text)) from None
    version = data.pop("format", FORMAT)
    if type(version) is not int or version < 1:
        raise InputError(f"format: expected {FORMAT}, found {version!r}.")
    if version > FORMAT:
        raise InputError(f"format: {version} is from a newer Frustum Lab; this one reads up to {FORMAT}.")
    scene = build(Scene, _map_paths(data, lambda name: os.path.abspath(folder / name.replace("\\", "/"))))
    assert isinstance(scene, Scene)
    return scene


def _syntax_message(cause: str, text: str) -> str:
    place = re.search(r" \(at line (\d+), column \d+\)", cause)
    if not place:
        return f"not valid TOML: {cause}."
    raw = text.split("\n")[int(place[1]) - 1]
    line = raw.strip()
    hint = " Write a Windows path with / or in 'single quotes'." if "\\" in line else ""
    hint += " Decimals take a point." if re.search(r"=\s*-?\d+,\d", line) else ""
    hint += " It has a no-break space, as text from a web page may." * ("\N{NO-BREAK SPACE}" in raw)
    return f"line {place[1]}, `{line[:60]}`, is not valid TOML: {cause[: place.start()].lower()}.{hint}"


def _map_paths(value: Any, convert: Callable[[Any], Any], key: str = "") -> Any:
    """The same data with each model's and photo's path converted, in a lesson's steps too."""
    key = re.sub(r"^steps\.\d+\.set\.", "", key)
    if isinstance(value, dict):
        return {name: _map_paths(item, convert, f"{key}.{name}".lstrip(".")) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_map_paths(item, convert, f"{key}.{index}") for index, item in enumerate(value)]
    is_file = isinstance(value, Mesh) or (isinstance(value, str) and os.path.splitext(value)[1])
    return convert(value) if is_file and _PATH_KEY.fullmatch(key) else value


def _to_data(record: Record, whole: bool = False) -> dict[str, Any]:
    """Only what differs from the defaults, but all of a projection or camera: people come to edit those."""
    default = type(record)()
    data: dict[str, Any] = {"kind": record.kind} if record.kind else {}
    for name, field in fields_of(type(record)).items():
        value = getattr(record, name)
        always = name in ("projection", "camera", "objects", "name", "mesh") or (whole and value not in (False, ()))
        if value is None or (value == getattr(default, name) and not always):
            continue
        if field.shape == "table":
            value = _to_data(value, whole=bool(value.kind))
        data[name] = [_to_data(item) for item in value] if field.shape == "tables" else value
    return data


def _inline(value: Any) -> str:
    """tomli-w puts each number of a vector on a line of its own."""
    if isinstance(value, dict):
        return "{ " + ", ".join(_assignment(key, item) for key, item in value.items()) + " }"
    if isinstance(value, list):
        if value and isinstance(value[0], list):
            return "[\n" + "".join(f"    {_inline(row)},\n" for row in value) + "]"
        return "[" + ", ".join(map(_inline, value)) + "]"
    return tomli_w.dumps({"": value}, multiline_strings="\r" not in str(value)).partition(" = ")[2][:-1]


def _assignment(key: str, value: Any) -> str:
    return tomli_w.dumps({key: 0}).removesuffix("0\n") + _inline(value)


def scene_text(scene: Scene, folder: Path, name_mesh: Callable[[Mesh], str] | None = None) -> str:
    """Without `name_mesh` it is for passing on: a file on another drive, with no relative path, gives just its name."""

    def relative(source: str | Mesh) -> str:
        if isinstance(source, Mesh):
            return name_mesh(source) if name_mesh else "unsaved.ply"
        same_drive = os.path.splitdrive(source)[0].lower() == os.path.splitdrive(folder.absolute())[0].lower()
        otherwise = source if name_mesh else os.path.basename(source)
        return Path(os.path.relpath(source, folder) if same_drive else otherwise).as_posix()

    lines, tables = [f"format = {FORMAT}"], []
    for key, value in _map_paths(_to_data(scene), relative).items():
        if isinstance(value, dict):
            tables.append((f"[{key}]", value))
        elif isinstance(value, list) and value:
            tables += [(f"[[{key}]]", item) for item in value]
        else:
            lines.append(_assignment(key, value))
    for header, table in tables:
        lines += ["", header, *(_assignment(key, value) for key, value in table.items())]
    # A name that came from a file name in another encoding holds surrogates.
    return "\n".join(lines).encode(errors="replace").decode() + "\n"


def write_scene(scene: Scene, path: Path) -> None:
    """Meshes that exist only in memory are written beside the scene, as PLY."""
    if path.suffix.lower() != ".toml":
        raise InputError(f"{path}: a scene file's name ends in .toml.")
    with Outputs() as outputs:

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


def parse_value(text: str) -> Any:
    """The right side of `--set`: a TOML value, a bare word, or `auto` to leave an optional key out."""
    text = text.strip()
    if text.lower() in ("auto", "true", "false"):
        return {"auto": None, "true": True, "false": False}[text.lower()]
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text
