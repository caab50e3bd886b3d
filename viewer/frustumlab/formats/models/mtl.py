"""An OBJ file's materials: their diffuse colours, and the names of their images."""

import codecs
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.formats.files import MEGABYTE, checked_size
from frustumlab.formats.models.model import color_bytes, side_files
from frustumlab.formats.models.text_blocks import NO_BREAK_SPACE
from frustumlab.geometry.arrays import Colors

_TEXTURE_KEYWORDS = (b"map_", b"bump", b"norm", b"disp", b"decal", b"refl")
_NUMBER = rb"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"
# A map's option: its name, and up to three numbers or one word.
_OPTION = re.compile(rb"(?:^| )-([a-z]+)((?: %b){1,3}| [\w-]+)(?= |$)" % _NUMBER)
_MOST_MTL_BYTES = 64 * MEGABYTE


@dataclass(frozen=True)
class DiffuseMap:
    name: str  # as it is written
    file: Path | None  # None if it is not there
    scale: tuple[float, float]  # of u and v
    offset: tuple[float, float]


@dataclass
class Materials:
    colors: dict[bytes, Colors] = field(default_factory=dict)  # by the material's name
    maps: dict[bytes, DiffuseMap] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)  # the MTL files, and all images that they name
    remarks: list[str] = field(default_factory=list)  # on the MTL files that could not be read


def read_materials(model: Path, mtllib_statements: list[bytes]) -> Materials:
    """Where two files have the same material, the first counts."""
    materials = Materials()
    for statement in dict.fromkeys(mtllib_statements):
        try:
            files = _named_files(model, statement)
            if not files:
                raise InputError("it is not in or below the model's folder.")
            for own in (_read_mtl(model, mtl) for mtl in files):
                materials.colors = own.colors | materials.colors
                materials.maps = own.maps | materials.maps
                materials.files += own.files
        except (OSError, InputError) as error:  # without its MTL, a model is still worth seeing
            name, cause = statement.decode(errors="replace")[:80], getattr(error, "strerror", None) or error
            materials.remarks.append(f'The material file "{name}" is left out: {cause}')
    return materials


def _named_files(model: Path, statement: bytes, folder: Path | None = None) -> list[Path]:
    """The files that are there, of those that a statement's arguments may mean: first in `folder`."""
    # One name with spaces, or several names; an exporter's own absolute path means the file beside the model.
    whole = statement.strip(b'"')
    spellings = dict.fromkeys([whole, *statement.split(), re.split(rb"[/\\]", whole)[-1]])
    names = [name.decode(sys.getfilesystemencoding(), "surrogateescape") for name in spellings]
    candidates = side_files(model, [str(folder / name) for name in names if folder] + names)
    return _existing(candidates) or _existing(side_files(model, _names_in_any_case(candidates)))


def _existing(files: list[Path]) -> list[Path]:
    return [file for file in dict.fromkeys(files) if os.path.isfile(file)]


def _names_in_any_case(files: list[Path]) -> list[str]:
    """The paths that differ from these only in the case of the file's name, which Windows and macOS ignore."""
    found = []
    for folder in dict.fromkeys(file.parent for file in files):
        names = {file.name.lower() for file in files if file.parent == folder}
        with suppress(OSError):
            found += [str(folder / name) for name in sorted(os.listdir(folder)) if name.lower() in names]
    return found


def _read_mtl(model: Path, path: Path) -> Materials:
    checked_size(path, _MOST_MTL_BYTES)
    materials, name = Materials(files=[path]), b""
    for line in path.read_bytes().removeprefix(codecs.BOM_UTF8).replace(NO_BREAK_SPACE, b" ").splitlines():
        keyword, *rest = line.split() or [b""]
        keyword, arguments = keyword.lower(), b" ".join(rest)
        if keyword == b"newmtl":
            name = re.split(rb" #(?! ?\d)", arguments)[0]  # "Material #25" is a name, and no comment
        elif keyword.startswith(_TEXTURE_KEYWORDS):
            options, arguments = dict(_OPTION.findall(arguments)), _OPTION.sub(b"", arguments).strip()
            files = _named_files(model, arguments, path.parent)
            materials.files += files
            if keyword == b"map_kd":
                scale, offset = _pair(options.get(b"s", b""), 1.0), _pair(options.get(b"o", b""), 0.0)
                file = next(iter(files), None)
                materials.maps[name] = DiffuseMap(arguments.decode(errors="replace"), file, scale, offset)
        elif keyword == b"kd":
            with suppress(ValueError):  # "Kd spectral" and "Kd xyz" are not plain colours
                values = [float(word) for word in line.partition(b"#")[0].replace(b",", b".").split()[1:4]]
                materials.colors[name] = color_bytes(np.broadcast_to(values, 3))
    return materials


def _pair(option: bytes, default: float) -> tuple[float, float]:
    """An option's numbers for u and v."""
    u, v, *_ = [*map(float, re.findall(_NUMBER, option.replace(b",", b"."))), default, default]
    return u, v
