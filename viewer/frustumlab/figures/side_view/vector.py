"""The side view as flat shapes, for SVG and PDF: the objects' triangles are sorted instead of depth-tested."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from frustumlab.figures.chart import within
from frustumlab.figures.outlines import hull
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Drawing, Lines, Polygon, Shape, loop, moved
from frustumlab.figures.side_view.annotations import annotations
from frustumlab.figures.side_view.layout import SideViewLayout
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats
from frustumlab.geometry.clipping import clip_planes, cut_polygon, winding_form
from frustumlab.geometry.colors import DEFAULT_MESH_COLOR, rgb
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw import Draw
from frustumlab.scene.frame import Frame

_MOST_PRIMITIVES = 10_000  # beyond this in all, larger objects are drawn as their convex outlines

Piece = tuple[float, list[Shape]]  # its depth in the side view, and its shapes in the layout's space


@allow_nan
def side_view_drawing(frame: Frame, layout: SideViewLayout, palette: Palette) -> Drawing:
    draws = frame.shown_group.draws
    guides = [shape for shape in layout.shapes if isinstance(shape, Lines | Polygon)]
    ground = [shape for shape in guides if isinstance(shape, Lines) and shape.behind]
    most_per_draw = _MOST_PRIMITIVES
    if sum(draw.mesh.primitive_count for draw in draws if draw.mesh.primitive != "points") > _MOST_PRIMITIVES:
        most_per_draw //= len(draws)
    pieces: list[Piece] = []
    for draw in draws:
        if draw.mesh.primitive == "points" or draw.mesh.primitive_count > most_per_draw:
            pieces.append(_convex_outline(draw, layout, palette))
        elif draw.is_triangles:
            pieces += _triangles(draw, layout, palette)
        else:
            pieces += _lines(draw, layout)
    solid = [shape for shape in guides if isinstance(shape, Polygon) and shape.opacity == 1]
    pieces += [(float(linalg.project(layout.to_clip, shape.corners)[:, 2].mean()), [shape]) for shape in solid]
    farthest_first = [shape for _, shapes in sorted(pieces, key=lambda piece: -piece[0]) for shape in shapes]
    ordered = [*ground, *farthest_first, *(shape for shape in guides if shape not in ground and shape not in solid)]
    flat = within([moved(shape, layout.to_pixels) for shape in ordered], np.zeros(2), np.array(layout.size))
    labels = annotations(frame, layout, palette, with_names=True)
    return replace(labels, shapes=flat + labels.shapes)


def _convex_outline(draw: Draw, layout: SideViewLayout, palette: Palette) -> Piece:
    seen = linalg.project(layout.to_clip @ layout.from_world @ draw.model, draw.mesh.sampled_vertices)
    depth = float(seen[:, 2].mean())
    corners = linalg.project(linalg.inverse(layout.to_clip), np.insert(hull(seen[:, :2]), 2, depth, axis=1))
    return depth, [Polygon(corners, draw.object.color or DEFAULT_MESH_COLOR), Lines(loop(corners), palette.ink)]


def _colors(draw: Draw) -> Floats:
    """Each primitive's red, green and blue, from 0 to 1."""
    corner_colors = None if draw.object.color else draw.mesh.corner_colors(slice(None))
    if corner_colors is None:
        return np.tile(rgb(draw.object.color or DEFAULT_MESH_COLOR), (draw.mesh.primitive_count, 1))
    return np.asarray(corner_colors.mean(axis=1) / 255)


def _lines(draw: Draw, layout: SideViewLayout) -> Iterator[Piece]:
    segments = linalg.project(layout.from_world @ draw.model, draw.mesh.corners(slice(None)))
    depths = linalg.project(layout.to_clip, segments)[..., 2].mean(axis=1)
    for segment, depth, color in zip(segments, depths, _colors(draw), strict=True):
        yield float(depth), [Lines(segment[None], _shaded(color, 1.0))]


def _triangles(draw: Draw, layout: SideViewLayout, palette: Palette) -> Iterator[Piece]:
    triangles, to_layout = draw.mesh.triangles.astype(float), layout.from_world @ draw.model
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    form = winding_form(draw.to_clip) * draw.front_sign
    is_culled = draw.state.is_culled((normals * (form[:3] + form[3] * triangles[:, 0])).sum(axis=1) > 0)
    is_culled &= ~draw.mesh.is_double_sided
    placed = linalg.project(to_layout, triangles)
    depths = linalg.project(layout.to_clip, placed)[..., 2].mean(axis=1)
    placed_normals = np.cross(placed[:, 1] - placed[:, 0], placed[:, 2] - placed[:, 0])
    light = linalg.unit(linalg.unit(layout.to_clip[1, :3]) * 0.5 - linalg.unit(layout.to_clip[2, :3]))
    shades = 0.55 + 0.45 * np.nan_to_num(np.abs(placed_normals @ light) / np.linalg.norm(placed_normals, axis=1))
    colors = np.where(is_culled[:, None], rgb(palette.culled), _colors(draw))
    planes = [plane.tolist() for plane in clip_planes(draw.to_clip).values()]
    is_edge_line = np.zeros((len(triangles), 3), bool)
    is_edge_line.flat[draw.mesh.topology.line_sides] = draw.style.edges
    for index in np.flatnonzero((linalg.transform(to_layout, triangles)[..., 3] > 0).all(axis=1)):
        whole = triangles[index].tolist()
        kept = cut_polygon(whole, planes) if draw.camera.is_finite else []
        shapes: list[Shape] = []
        if kept is not whole:
            shapes.append(
                Polygon(placed[index], _shaded(np.array(rgb(palette.clipped)), shades[index]), pattern="hatch")
            )
        if len(kept) >= 3:
            pattern = "dots" if is_culled[index] else ""
            shapes.append(
                Polygon(linalg.project(to_layout, kept), _shaded(colors[index], shades[index]), pattern=pattern)
            )
        if is_edge_line[index].any():
            shapes.append(Lines(loop(placed[index])[is_edge_line[index]], palette.ink))
        yield float(depths[index]), shapes


def _shaded(color: Floats, shade: float) -> str:
    return "#" + bytes((color * shade * 255).round().astype(np.uint8)).hex()
