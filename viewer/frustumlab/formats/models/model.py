"""A reader's result, and the checks and conversions that the readers share."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.editing.viewpoint import Viewpoint
from frustumlab.geometry.arrays import Colors, Floats
from frustumlab.geometry.colors import DEFAULT_MESH_COLOR
from frustumlab.geometry.linalg import allow_nan
from frustumlab.geometry.mesh import MOST_TRIANGLES, Mesh

DEFAULT_COLOR = np.frombuffer(bytes.fromhex(DEFAULT_MESH_COLOR[1:]), np.uint8)


@dataclass(frozen=True)
class Model:
    mesh: Mesh
    viewpoints: tuple[Viewpoint, ...] = ()
    side_files: tuple[Path, ...] = ()  # buffers, materials and images


def check_counts(triangles: int = 0, vertices: int = 0) -> None:
    """Raises InputError if a model of this size is beyond the limit."""
    if triangles > MOST_TRIANGLES:
        raise InputError(f"it has {triangles:,} triangles or more, and the limit is {MOST_TRIANGLES:,}.")
    if vertices > 3 * MOST_TRIANGLES:
        raise InputError(f"it has {vertices:,} vertices or more, and the limit is {3 * MOST_TRIANGLES:,}.")


def side_file(model: Path, name: str) -> Path:
    """The path of a file that the model names. It must be in or below the model's folder, as models are untrusted."""
    folder = Path(os.path.realpath(model.parent))
    if model.is_symlink():  # beside the link, or else beside the model itself
        with suppress(InputError):
            if (beside_link := _file_within(folder, name)).exists():
                return beside_link
        folder = Path(os.path.realpath(model)).parent
    return _file_within(folder, name)


def side_files(model: Path, names: Iterable[str]) -> list[Path]:
    """The paths of those of these files that are in or below the model's folder."""
    files = []
    for name in names:
        with suppress(InputError, OSError):
            files.append(side_file(model, name))
    return files


def _file_within(folder: Path, name: str) -> Path:
    relative = name.replace("\\", "/")
    # Checked as text first: on Windows, merely resolving //host/share reaches for the network.
    if "\0" not in name and Path(os.path.abspath(folder / relative)).is_relative_to(folder):
        path = Path(os.path.realpath(folder / relative))
        if path.is_relative_to(folder):
            return path
    raise InputError(f'"{name[:80]}" is outside the model\'s folder, and is not read.')


@allow_nan
def color_bytes(zero_to_one: Floats) -> Colors:
    return np.asarray(np.nan_to_num(zero_to_one * 255.0).clip(0, 255).round().astype(np.uint8))


@allow_nan
def srgb_bytes(linear_light: Floats) -> Colors:
    """The colour as a screen wants it."""
    curve = 1.055 * linear_light ** (1 / 2.4) - 0.055
    return color_bytes(np.where(linear_light <= 0.0031308, 12.92 * linear_light, curve))


@allow_nan
def as_float32(values: Floats) -> Floats:
    """The values as a GPU holds them. One that is too large becomes infinity, which the mesh then refuses."""
    return values.astype(np.float32)
