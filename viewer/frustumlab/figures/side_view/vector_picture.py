"""The camera's picture as flat shapes, for the near plane of a vector figure.

It has the shown passes' clipping, culling, depth test, style and draw limit. It has none of what only pixels show:
z-fighting, overlays and photos.
"""

from dataclasses import replace
from itertools import groupby

import numpy as np

from frustumlab.figures.hidden_surfaces import in_painting_order
from frustumlab.figures.outlines import hull
from frustumlab.figures.palette import palette_on
from frustumlab.figures.shapes import Lines, Polygon, points_of
from frustumlab.figures.side_view import vector_meshes
from frustumlab.figures.side_view.vector_meshes import color_name
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Matrix4, Plane, Segments
from frustumlab.geometry.clipping import clip_planes, cut_polygon, cut_segments
from frustumlab.geometry.colors import DEFAULT_MESH_COLOR
from frustumlab.scene.draw import Draw, RenderPass
from frustumlab.scene.draw_order import drawn_edge_line_counts, drawn_primitive_counts
from frustumlab.scene.frame import Frame

_LINE_WIDTH = 0.6
_WORKING_PIXELS = 500  # hidden surfaces are found as if the picture were this wide and deep
# Whether the smaller depth wins (1) or the larger (-1). With any other function, the later primitive does.
_DEPTH_SIGNS = {"less": 1, "lequal": 1, "greater": -1, "gequal": -1}

FlatShape = Polygon | Lines


def picture_shapes(frame: Frame) -> list[FlatShape]:
    """The shapes in OpenGL's NDC, in painting order."""
    group, shapes = frame.shown_group, []
    outlined = vector_meshes.drawn_as_outlines(group.draws)
    for depth_sign, passes in groupby(group.passes, _depth_sign):
        drawn = [shape for render_pass in passes for shape in _pass_shapes(frame, render_pass, outlined)]
        drawn = [shape for shape in drawn if len(points_of(shape)) and linalg.is_finite(points_of(shape))]
        shapes += _depth_tested(drawn, depth_sign) if depth_sign and drawn else drawn
    return [shape for shape in shapes if shape.opacity]


def transformed(shape: FlatShape, matrix: Matrix4) -> FlatShape:
    if isinstance(shape, Polygon):
        return replace(shape, corners=linalg.project(matrix, shape.corners))
    return replace(shape, segments=linalg.project(matrix, shape.segments))


def _depth_sign(render_pass: RenderPass) -> int:
    return _DEPTH_SIGNS.get(render_pass.state.depth_func, 0) if render_pass.state.is_writing_depth else 0


def _depth_tested(shapes: list[FlatShape], depth_sign: int) -> list[FlatShape]:
    depths = np.concatenate([points_of(shape)[..., 2].ravel() for shape in shapes])
    scale = linalg.scaling(_WORKING_PIXELS, _WORKING_PIXELS, depth_sign * _WORKING_PIXELS / max(np.ptp(depths), 1e-6))
    to_working = scale @ linalg.translation((0, 0, -depths.min()))
    shapes = [transformed(shape, to_working) for shape in shapes]
    faces, occluders = in_painting_order([shape for shape in shapes if isinstance(shape, Polygon)])
    lines = [occluders.visible_lines(shape) for shape in shapes if isinstance(shape, Lines)]
    to_ndc = linalg.inverse(to_working)
    return [transformed(shape, to_ndc) for shape in faces] + [transformed(shape, to_ndc) for shape in lines]


def _pass_shapes(frame: Frame, render_pass: RenderPass, outlined: set[Draw]) -> list[FlatShape]:
    """In the order in which they are drawn: every draw's primitives, and then every draw's edge lines."""
    if render_pass.state.is_testing_depth and render_pass.state.depth_func in ("never", "equal"):
        return []
    primitives: list[FlatShape] = []
    edge_lines: list[FlatShape] = []
    counts = drawn_primitive_counts(frame, render_pass), drawn_edge_line_counts(frame, render_pass)
    for draw, count, edge_count in zip(render_pass.draws, *counts, strict=True):
        if draw in outlined:
            primitives += _convex_outline(draw) if count else []
        elif not draw.is_triangles:
            primitives += _colored_lines(draw, draw.mesh.corners(slice(count)), vector_meshes.colors_of(draw)[:count])
        else:
            primitives += _triangles(draw, count)
            sides = draw.mesh.topology.line_sides
            if edge_count:
                sides = sides[: round(len(sides) * edge_count / draw.mesh.topology.line_count)]
                segments = vector_meshes.sides_of(draw)[sides[~vector_meshes.is_culled(draw)[sides // 3]]]
                edge_lines.append(_lines(draw, segments, palette_on(frame.background).ink))
    return primitives + edge_lines


def _kept_volume(draw: Draw) -> list[Plane]:
    """In object space: the frustum, less what fails the depth test against the cleared buffer."""
    planes = list(clip_planes(draw.to_clip).values())
    if draw.state.is_testing_depth and (sign := _DEPTH_SIGNS.get(draw.state.depth_func)):
        _, _, z, w = draw.to_clip
        planes.append(sign * ((2 * draw.state.cleared_depth - 1) * w - z))
    return planes


def _lines(draw: Draw, segments: Segments, color: str) -> Lines:
    kept = cut_segments(segments.astype(float), _kept_volume(draw))
    return Lines(linalg.project(draw.to_clip, kept), color, _LINE_WIDTH)


def _colored_lines(draw: Draw, segments: Segments, colors: Floats) -> list[FlatShape]:
    names = np.array([color_name(color) for color in colors])
    return [_lines(draw, segments[names == name], name) for name in dict.fromkeys(names.tolist())]


def _triangles(draw: Draw, count: int) -> list[FlatShape]:
    """The first triangles. A wireframe's are lines, after faces that hide but are not seen."""
    style, to_clip, colors = draw.style, draw.to_clip, vector_meshes.colors_of(draw)
    if style.lit:
        colors = colors * vector_meshes.shades_of(draw, draw.to_eye)[:, None]
    rows = np.flatnonzero(~vector_meshes.is_culled(draw)[:count])
    planes, triangles = [plane.tolist() for plane in _kept_volume(draw)], draw.mesh.triangles.tolist()
    shapes: list[FlatShape] = []
    if not (style.wireframe and style.see_through):
        for row in rows:
            if len(kept := cut_polygon(triangles[row], planes)) >= 3:
                shapes.append(
                    Polygon(linalg.project(to_clip, kept), color_name(colors[row]), float(not style.wireframe))
                )
    if style.wireframe:
        sides = vector_meshes.sides_of(draw).reshape(-1, 3, 2, 3)[rows].reshape(-1, 2, 3)
        shapes += _colored_lines(draw, sides, np.repeat(colors[rows], 3, axis=0))
    return shapes


def _convex_outline(draw: Draw) -> list[FlatShape]:
    clip = linalg.transform(draw.to_clip, draw.mesh.sampled_vertices)
    ndc = (clip[:, :3] / clip[:, 3:])[np.abs(clip[:, 2]) < clip[:, 3]]
    if not len(ndc) or not linalg.is_finite(ndc):
        return []
    corners = np.insert(hull(ndc[:, :2]), 2, ndc[:, 2].mean(), axis=1).tolist()
    kept = cut_polygon(corners, [plane.tolist() for plane in clip_planes(np.eye(4)).values()])
    return [Polygon(np.array(kept), draw.object.color or DEFAULT_MESH_COLOR)] if len(kept) >= 3 else []
