"""The side view as flat shapes, for SVG and PDF. What the depth test hides on the screen is cut away here."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from frustumlab.figures.hidden_surfaces import in_painting_order, parts_outside
from frustumlab.figures.outlines import hull
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Drawing, Lines, Polygon, Shape, loop, moved
from frustumlab.figures.side_view import dataset, vector_meshes
from frustumlab.figures.side_view.annotations import annotations
from frustumlab.figures.side_view.layout import PICTURE_OPACITY, SideViewLayout
from frustumlab.figures.side_view.vector_meshes import color_name
from frustumlab.figures.side_view.vector_picture import FlatShape, picture_shapes, transformed
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.clipping import clip_planes, cut_polygon, cut_segments
from frustumlab.geometry.colors import DEFAULT_MESH_COLOR, rgb
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw import Draw
from frustumlab.scene.frame import Frame

_EDGE_LINE_WIDTH = 0.8


@allow_nan
def side_view_drawing(frame: Frame, layout: SideViewLayout, palette: Palette) -> Drawing:
    draws = frame.shown_group.draws
    outlined = vector_meshes.drawn_as_outlines(draws)
    shapes: list[FlatShape] = []
    for draw in draws:
        if draw in outlined:
            shapes += _convex_outline(draw, layout, palette)
        else:
            shapes += _triangles(draw, layout, palette) if draw.is_triangles else _lines(draw, layout)
    dot_length = 0.01 / layout.viewpoint.pixels_per_unit(layout.size)
    for guide in dataset.dataset_meshes(frame, layout.settings, palette):
        shapes += [transformed(each, layout.from_world) for each in dataset.as_lines(guide, dot_length)]
    shapes = _in_view(shapes, layout)
    guides = _in_view([shape for shape in layout.shapes if isinstance(shape, Lines | Polygon)], layout)

    polygons = [shape for shape in shapes + guides if isinstance(shape, Polygon)]
    faces, occluders = in_painting_order([polygon for polygon in polygons if polygon.opacity == 1])
    ordered: list[Shape] = [shape for shape in guides if isinstance(shape, Lines) and shape.behind]
    ordered += [polygon for polygon in polygons if polygon.opacity < 1]
    ordered += faces
    object_lines = [shape for shape in shapes if isinstance(shape, Lines)]
    guide_lines = [shape for shape in guides if isinstance(shape, Lines) and not shape.behind]
    for shape in [*object_lines, *_in_view(_near_picture(frame, layout), layout), *guide_lines]:
        ordered += occluders.visible_pieces(shape) if isinstance(shape, Polygon) else [occluders.visible_lines(shape)]
    labels = annotations(frame, layout, palette, with_names=True)
    return replace(labels, shapes=[moved(shape, lambda points: points[..., :2]) for shape in ordered] + labels.shapes)


def _in_view(shapes: Iterable[FlatShape], layout: SideViewLayout) -> list[FlatShape]:
    """Shapes of the layout's space, in pixels and cut to the view. Painters stall on a line a million pixels long."""
    width, height = layout.size
    to_pixels = layout.viewpoint.to_pixels_and_depth(layout.size)
    planes = [(1, 0, 0, 0), (-1, 0, 0, width), (0, 1, 0, 0), (0, -1, 0, height)]
    kept: list[FlatShape] = []
    for shape in (transformed(each, to_pixels) for each in shapes):
        if isinstance(shape, Lines):
            finite = shape.segments[np.isfinite(shape.segments).all(axis=(1, 2))]
            kept.append(replace(shape, segments=cut_segments(finite, np.array(planes))))
        elif linalg.is_finite(shape.corners) and len(corners := cut_polygon(shape.corners.tolist(), planes)) >= 3:
            kept.append(replace(shape, corners=np.array(corners)))
    return kept


def _near_picture(frame: Frame, layout: SideViewLayout) -> list[FlatShape]:
    if layout.picture is None:
        return []
    camera = frame.shown_camera
    onto_near_plane = linalg.translation((0, 0, 1 if camera.is_reversed else -1)) @ linalg.scaling(1, 1, 0)
    to_layout = layout.from_eye @ linalg.inverse(camera.gl_projection) @ onto_near_plane
    clear = frame.shown_group.passes[0].clear
    background = Polygon(layout.picture.corners, (clear and clear.background) or frame.background, PICTURE_OPACITY)
    return [background, *(transformed(shape, to_layout) for shape in picture_shapes(frame))]


def _convex_outline(draw: Draw, layout: SideViewLayout, palette: Palette) -> list[FlatShape]:
    seen = linalg.project(layout.to_clip @ layout.from_world @ draw.model, draw.mesh.sampled_vertices)
    flat = np.insert(hull(seen[:, :2]), 2, seen[:, 2].mean(), axis=1)
    corners = linalg.project(linalg.inverse(layout.to_clip), flat)
    return [Polygon(corners, draw.object.color or DEFAULT_MESH_COLOR), Lines(loop(corners), palette.ink)]


def _lines(draw: Draw, layout: SideViewLayout) -> Iterator[FlatShape]:
    segments = linalg.project(layout.from_world @ draw.model, draw.mesh.corners(slice(None)))
    for segment, color in zip(segments, vector_meshes.colors_of(draw), strict=True):
        yield Lines(segment[None], color_name(color))


def _triangles(draw: Draw, layout: SideViewLayout, palette: Palette) -> Iterator[FlatShape]:
    triangles, to_layout = draw.mesh.triangles.astype(float), layout.from_world @ draw.model
    to_viewer: Matrix4 = np.eye(4)
    to_viewer[:3, :3] = layout.viewpoint.axes
    shades, is_culled = vector_meshes.shades_of(draw, to_viewer @ to_layout), vector_meshes.is_culled(draw)
    colors = np.where(is_culled[:, None], rgb(palette.culled), vector_meshes.colors_of(draw)) * shades[:, None]
    planes = [plane.tolist() for plane in clip_planes(draw.to_clip).values()]
    is_drawn = linalg.transform(to_layout, triangles)[..., 3].min(axis=1) > 0  # on the way to NDC, some are not
    for index in np.flatnonzero(is_drawn):
        whole = triangles[index].tolist()
        kept = cut_polygon(whole, planes) if draw.camera.is_finite else []
        if kept is not whole:
            color = color_name(shades[index] * np.array(rgb(palette.clipped)))
            for part in parts_outside(whole, planes) if kept else [whole]:
                yield Polygon(linalg.project(to_layout, part), color, pattern="hatch")
        if len(kept) >= 3:
            pattern = "dots" if is_culled[index] else ""
            yield Polygon(linalg.project(to_layout, kept), color_name(colors[index]), pattern=pattern)
    if draw.style.edges:
        sides = draw.mesh.topology.line_sides
        segments = vector_meshes.sides_of(draw)[sides[is_drawn[sides // 3]]]
        yield Lines(linalg.project(to_layout, segments), palette.ink, _EDGE_LINE_WIDTH)
