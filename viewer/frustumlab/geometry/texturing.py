"""The images on a mesh's triangles, and the built-in checkerboard."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from frustumlab.geometry.arrays import Bounds3, Corners, Indices, Pixels, Table

NO_IMAGE = -1
_CHECKER_SQUARES = 8  # along each side
_CHECKER_TEXELS = 128  # along a square's side


@dataclass(frozen=True, eq=False)
class TextureImage:
    pixels: Pixels  # top row first. Each side is a power of two, which ES 2 needs to repeat it and for mipmaps
    is_tinted: bool = False  # whether it multiplies the surface's colour, and does not replace it


@dataclass(frozen=True, eq=False)
class Texturing:
    corner_uvs: Table  # (triangles, 3, 2), with v upwards
    images: tuple[TextureImage, ...]
    face_images: Indices  # for each triangle, its place in `images`, or NO_IMAGE

    def of_faces(self, faces: Indices) -> "Texturing":
        return Texturing(self.corner_uvs[faces], self.images, self.face_images[faces])


@cache
def checkerboard() -> TextureImage:
    square = np.arange(_CHECKER_SQUARES * _CHECKER_TEXELS) // _CHECKER_TEXELS
    is_light = (square[:, None] + square) % 2 == 0
    return TextureImage(np.where(is_light[..., None], 255, (70, 70, 70, 255)).astype(np.uint8), is_tinted=True)


def box_uvs(triangles: Corners, bounds: Bounds3) -> Table:
    """Texture coordinates for a mesh without any: each triangle is projected onto the side of the box that it faces."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    other_axes = np.array([(2, 1), (0, 2), (0, 1)])[np.abs(normals).argmax(axis=1)]
    in_box = (triangles - bounds[0]) / ((bounds[1] - bounds[0]).max() or 1.0)
    return np.take_along_axis(in_box, other_axes[:, None, :], axis=2).astype(np.float32)
