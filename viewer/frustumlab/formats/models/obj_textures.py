"""An OBJ file's texture coordinates. They take a second pass, which a model without images never pays for."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.formats.models.mtl import DiffuseMap
from frustumlab.formats.models.text_blocks import Words
from frustumlab.formats.models.textures import ModelImages
from frustumlab.geometry.arrays import Faces, Indices, Table
from frustumlab.geometry.linalg import allow_nan
from frustumlab.geometry.texturing import NO_IMAGE, Texturing


@allow_nan
def read_texturing(
    blocks: Iterable[Words], face_corners: Faces, runs: list[tuple[slice, DiffuseMap]], images: ModelImages
) -> Texturing | None:
    """`face_corners` counts through all polygons' corners. `runs` are the triangles that have each image."""
    try:
        uvs, uv_indices = _coordinates(blocks)
    except InputError as error:
        images.remark(f"The textures are left out: {error}")
        return None
    uv_indices = uv_indices[face_corners]
    has_uvs = np.asarray(((uv_indices > 0) & (uv_indices < len(uvs))).all(axis=1))
    corner_uvs = uvs[np.where(has_uvs[:, None], uv_indices, 0)]
    face_images = np.full(len(face_corners), NO_IMAGE)
    for faces, diffuse_map in runs:
        corner_uvs[faces] = corner_uvs[faces] * diffuse_map.scale + diffuse_map.offset
        face_images[faces] = images.place_of(diffuse_map.name, partial(_file_of, diffuse_map))
    if (face_images[~has_uvs] != NO_IMAGE).any():
        images.remark("Faces without texture coordinates are drawn without their texture.")
    return images.texturing(corner_uvs, np.where(has_uvs, face_images, NO_IMAGE))


def _file_of(diffuse_map: DiffuseMap) -> Path:
    if diffuse_map.file is None:
        raise InputError("it is not in or below the model's folder.")
    return diffuse_map.file


def _coordinates(blocks: Iterable[Words]) -> tuple[Table, Indices]:
    """The u and v of each vt line, after a row that stands for none; and each corner's row."""
    uvs, indices, count = [np.zeros((1, 2))], [np.zeros(0, int)], 0
    for words in blocks:
        uv_lines, face_lines = words.lines_of(b"vt"), words.lines_of(b"f")
        sizes = words.counts[uv_lines] - 1
        words.require(uv_lines, sizes >= 1, "a texture coordinate needs a number.")
        numbers, firsts = np.append(words.numbers(uv_lines, len("vt")), 0), np.cumsum(sizes) - sizes
        uvs.append(np.column_stack([numbers[firsts], np.where(sizes > 1, numbers[firsts + 1], 0)]))
        given = words.second_integers(words.argument_starts(face_lines))
        defined = count + np.repeat(np.searchsorted(uv_lines, face_lines), words.counts[face_lines] - 1)
        indices.append(np.where(given < 0, given + defined + 1, given))
        count += len(uv_lines)
    return np.concatenate(uvs), np.concatenate(indices)
