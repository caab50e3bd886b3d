"""Model readers that keep triangle order, winding and units as stored, since those are what gets explained."""

from collections.abc import Callable
from pathlib import Path

from frustumlab.common.errors import InputError, Progress, no_progress
from frustumlab.formats.files import about, checked_size
from frustumlab.formats.models.common import MOST_BYTES, Model
from frustumlab.formats.models.gltf import read_gltf
from frustumlab.formats.models.obj import read_obj
from frustumlab.formats.models.ply import read_ply
from frustumlab.formats.models.stl import read_stl

READERS: dict[str, Callable[[Path, Progress], Model]] = {
    ".obj": read_obj,
    ".stl": read_stl,
    ".ply": read_ply,
    ".gltf": read_gltf,
    ".glb": read_gltf,
}
OTHER_FORMATS = {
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


def read_model(path: Path, progress: Progress = no_progress) -> Model:
    suffix = path.suffix.lower()
    with about(path):
        if suffix not in READERS:
            name = OTHER_FORMATS.get(suffix, f'"{suffix}"')
            raise InputError(f"{name} files are not read. Export the model as OBJ, STL, PLY or glTF.")
        if not checked_size(path, MOST_BYTES):
            raise InputError("the file is empty.")
        model = READERS[suffix](path, progress)
        if not model.mesh.primitives:
            raise InputError("it holds no triangles or points.")
        _ = (model.mesh.bounds, model.mesh.sample)  # every view needs these at once; this may be a worker thread
        return model
