"""Model files. To add a format, write its reader in a new module and list it in FORMATS.

Readers keep triangle order, winding and units as stored, since those are what gets explained.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from frustumlab.common.errors import InputError, Progress, no_progress
from frustumlab.formats.files import MEGABYTE, checked_size, errors_naming

if TYPE_CHECKING:
    from frustumlab.formats.models.model import Model

ModelReader = Callable[[Path, Progress], "Model"]
MOST_BYTES = 8192 * MEGABYTE


@dataclass(frozen=True)
class ModelFormat:
    name: str
    suffixes: tuple[str, ...]
    reader: str  # a ModelReader in this package, as "module:function"; it is imported on first use
    has_cameras: bool = False


FORMATS = (
    ModelFormat("OBJ", (".obj",), "obj:read_obj"),
    ModelFormat("STL", (".stl",), "stl:read_stl"),
    ModelFormat("PLY", (".ply",), "ply:read_ply"),
    ModelFormat("glTF", (".gltf", ".glb"), "gltf:read_gltf", has_cameras=True),
)
_FORMAT_BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes}
MODEL_SUFFIXES = tuple(_FORMAT_BY_SUFFIX)
MODEL_SUFFIXES_WITH_CAMERAS = tuple(suffix for suffix, each in _FORMAT_BY_SUFFIX.items() if each.has_cameras)

# Formats that are not read, so that the refusal can name them.
_OTHER_FORMAT_NAMES = {
    ".fbx": "FBX",
    ".dae": "COLLADA",
    ".3ds": "3DS",
    ".3mf": "3MF",
    ".blend": "Blender",
    ".off": "OFF",
    ".drc": "Draco",
    ".x3d": "X3D",
    ".wrl": "VRML",
    ".abc": "Alembic",
    **dict.fromkeys((".usd", ".usda", ".usdc", ".usdz"), "USD"),
    **dict.fromkeys((".step", ".stp"), "STEP"),
    **dict.fromkeys((".iges", ".igs"), "IGES"),
    **dict.fromkeys((".vtk", ".vtp"), "VTK"),
}
OTHER_MODEL_SUFFIXES = tuple(_OTHER_FORMAT_NAMES)


def read_model(path: Path, progress: Progress = no_progress) -> "Model":
    """The model in a file, read by the format that its suffix names."""
    with errors_naming(path):
        read = _reader_for(path.suffix.lower())
        if checked_size(path, MOST_BYTES) == 0:
            raise InputError("the file is empty.")
        model = read(path, progress)
        if not model.mesh.primitive_count:
            raise InputError("it holds no triangles or points.")
        model.mesh.files = (path.absolute(), *model.side_files)
        _ = (
            model.mesh.bounds,
            model.mesh.sampled_vertices,
        )  # every view needs these at once; this may be a worker thread
        return model


def _reader_for(suffix: str) -> ModelReader:
    if suffix not in _FORMAT_BY_SUFFIX:
        name = _OTHER_FORMAT_NAMES.get(suffix, f'"{suffix}"')
        *others, last = (each.name for each in FORMATS)
        raise InputError(f"{name} files are not read. Export the model as {', '.join(others)} or {last}.")
    read: ModelReader = resolve_name(f"{__name__}.{_FORMAT_BY_SUFFIX[suffix].reader}")
    return read
