"""The pipeline diagram's objects, as triangles that are sorted from the back."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Lines, Polygon, Shape, loop
from frustumlab.figures.side_view.vector_meshes import color_name, colors_of
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.geometry.clipping import clip_planes, cut_polygon, cut_segments
from frustumlab.geometry.colors import DEFAULT_MESH_COLOR
from frustumlab.scene.draw import Draw

MOST_TRIANGLES = 2400  # each is painted by itself, for every frame of a drag
MOST_OBJECTS = 24
_LIGHT = linalg.unit((-0.3, -0.6, 0.75))  # in the page's axes: right, down and towards the viewer

Piece = tuple[float, list[Shape]]  # how near the viewer it is, and its shapes on the page


@dataclass(frozen=True, eq=False)
class ShownObject:
    draw: Draw
    to_page: Matrix4  # from object space to the page's x and y, and a z towards the viewer
    opacity: float
    is_boxed: bool = False  # its bounding box stands in for it


def with_boxes_for_large(objects: list[ShownObject]) -> list[ShownObject]:
    """The objects, with boxes for points, for lines, and for those that no longer fit into MOST_TRIANGLES."""
    left, result = MOST_TRIANGLES, []
    for shown in objects:
        draw = shown.draw
        if draw.is_triangles and draw.mesh.primitive_count <= left:
            left -= draw.mesh.primitive_count
            result.append(shown)
            continue
        low, high = draw.mesh.bounds
        to_bounds = linalg.translation((low + high) / 2) @ linalg.scaling(*(high - low))
        item = draw.object.replace(color=draw.object.color or DEFAULT_MESH_COLOR)
        box = replace(draw, object=item, mesh=SHAPES["cube"](), model=draw.model @ to_bounds)
        result.append(ShownObject(box, shown.to_page @ to_bounds, 0.45 * shown.opacity, is_boxed=True))
    return result


def object_shapes(objects: list[ShownObject], palette: Palette, *, is_clipped: bool) -> list[Shape]:
    """The objects' faces and edges. If they are clipped, only what is inside the frustum."""
    pieces = [piece for shown in objects for piece in _pieces(shown, palette, is_clipped=is_clipped)]
    return [shape for _, shapes in sorted(pieces, key=lambda piece: piece[0]) for shape in shapes]


def _pieces(shown: ShownObject, palette: Palette, *, is_clipped: bool) -> Iterator[Piece]:
    draw = shown.draw
    triangles = draw.mesh.triangles.astype(float)
    planes = np.array(list(clip_planes(draw.to_clip).values()))
    is_whole = np.asarray((linalg.transform(planes, triangles) >= 0).all(axis=(1, 2)) | (not is_clipped))
    on_page = linalg.project(shown.to_page, triangles)
    normals = np.cross(on_page[:, 1] - on_page[:, 0], on_page[:, 2] - on_page[:, 0])
    shades = 0.62 + 0.38 * np.nan_to_num(np.abs(normals @ _LIGHT) / np.linalg.norm(normals, axis=1))
    is_edge = np.zeros((len(triangles), 3), bool)
    is_edge.flat[draw.mesh.topology.line_sides] = True
    is_behind = np.zeros(len(triangles), bool)
    if (draw.mesh.topology.neighbour >= 0).all():  # closed, so the sign of its volume says which way is out
        is_behind = normals[:, 2] * (normals * (on_page[:, 0] - on_page[0, 0])).sum() < 0
    is_hidden = is_behind & is_whole.all() & (shown.opacity == 1)
    colors, farthest = colors_of(draw), float(on_page[..., 2].min())
    for index in np.flatnonzero(~is_hidden):
        corners = on_page[index]
        edges = loop(corners)[is_edge[index]]
        if not is_whole[index]:
            kept = cut_polygon(triangles[index].tolist(), planes.tolist())
            if len(kept) < 3:
                continue
            corners = linalg.project(shown.to_page, kept)
            edges = linalg.project(shown.to_page, cut_segments(loop(triangles[index])[is_edge[index]], planes))
        shapes: list[Shape] = [Polygon(corners[:, :2], color_name(colors[index] * shades[index]), shown.opacity)]
        if len(edges):
            shapes.append(Lines(edges[..., :2], palette.ink, 1.0, opacity=shown.opacity))
        yield farthest if is_behind[index] else float(corners[:, 2].mean()), shapes
