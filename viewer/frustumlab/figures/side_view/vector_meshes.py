"""What the vector side view and its picture both need to know about a draw's primitives."""

from collections.abc import Sequence

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Mask, Matrix4, Points3, Segments, Table
from frustumlab.geometry.clipping import winding_form
from frustumlab.geometry.colors import DEFAULT_MESH_COLOR, rgb
from frustumlab.geometry.shading import brightness
from frustumlab.scene.draw import Draw

_MOST_PRIMITIVES = 10_000  # beyond this in all, larger objects are drawn as their convex outlines


def drawn_as_outlines(draws: Sequence[Draw]) -> set[Draw]:
    """The draws that have too many primitives for a vector file, and those of points."""
    most = _MOST_PRIMITIVES
    if sum(draw.mesh.primitive_count for draw in draws if draw.mesh.primitive != "points") > most:
        most //= len(draws)
    return {draw for draw in draws if draw.mesh.primitive == "points" or draw.mesh.primitive_count > most}


def colors_of(draw: Draw) -> Table:
    """Each primitive's red, green and blue, from 0 to 1."""
    corner_colors = None if draw.object.color else draw.mesh.corner_colors(slice(None))
    if corner_colors is None:
        return np.tile(rgb(draw.object.color or DEFAULT_MESH_COLOR), (draw.mesh.primitive_count, 1))
    return np.asarray(corner_colors.mean(axis=1) / 255)


def shades_of(draw: Draw, to_viewer: Matrix4) -> Floats:
    """How bright each triangle is under the viewer's lamp, from 0 to 1."""
    normals = _normals(linalg.project(to_viewer, draw.mesh.triangles))
    return brightness(np.nan_to_num(normals / np.linalg.norm(normals, axis=1, keepdims=True)))


def color_name(color: Floats) -> str:
    return "#" + bytes((color * 255).round().clip(0, 255).astype(np.uint8)).hex()


def is_culled(draw: Draw) -> Mask:
    """For each triangle, whether the draw's camera culls it."""
    triangles, form = draw.mesh.triangles.astype(float), winding_form(draw.to_clip) * draw.front_sign
    is_front = (_normals(triangles) * (form[:3] + form[3] * triangles[:, 0])).sum(axis=1) > 0
    return np.asarray(draw.state.is_culled(is_front) & ~draw.mesh.is_double_sided)


def sides_of(draw: Draw) -> Segments:
    """The three sides of each triangle in turn, in object space."""
    triangles = draw.mesh.triangles.astype(float)
    return np.stack([triangles, np.roll(triangles, -1, axis=1)], axis=2).reshape(-1, 2, 3)


def _normals(triangles: Points3) -> Points3:
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
