"""What the readers share: their result, their limits, side files and colours."""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.editing.viewpoint import Viewpoint
from frustumlab.formats.files import MEGABYTE
from frustumlab.geometry.colors import DEFAULT_MESH_COLOR
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.geometry.mesh import MOST_TRIANGLES, Mesh

MOST_BYTES = 8192 * MEGABYTE
PLAIN_BYTES = np.frombuffer(bytes.fromhex(DEFAULT_MESH_COLOR[1:]), np.uint8)


@dataclass(frozen=True)
class Model:
    mesh: Mesh
    viewpoints: tuple[Viewpoint, ...] = ()


def check_counts(triangles: int = 0, vertices: int = 0) -> None:
    if triangles > MOST_TRIANGLES:
        raise InputError(f"it has {triangles:,} triangles or more, and the limit is {MOST_TRIANGLES:,}.")
    if vertices > 3 * MOST_TRIANGLES:
        raise InputError(f"it has {vertices:,} vertices or more, and the limit is {3 * MOST_TRIANGLES:,}.")


def side_file(model: Path, name: str) -> Path:
    """A file that the model names. A model from a stranger must not read the rest of the disk."""
    folder = Path(os.path.realpath(model.parent))
    relative = name.replace("\\", "/")
    # Checked as text first: on Windows, merely resolving //host/share reaches for the network.
    if "\0" not in name and Path(os.path.abspath(folder / relative)).is_relative_to(folder):
        path = Path(os.path.realpath(folder / relative))
        if path.is_relative_to(folder):
            return path
    raise InputError(f'"{name[:80]}" is outside the model\'s folder, and is not read.')


@allow_nan
def color_bytes(shares: Array) -> Array:
    return np.asarray(np.nan_to_num(shares * 255.0).clip(0, 255).round().astype(np.uint8))


@allow_nan
def as_positions(values: Array) -> Array:
    """A number too large for a GPU's float becomes infinity, which the mesh then refuses."""
    return values.astype(np.float32)
