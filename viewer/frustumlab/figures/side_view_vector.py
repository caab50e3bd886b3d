"""The side view as flat shapes, for SVG and PDF: the objects' triangles are sorted instead of depth-tested."""

from collections.abc import Iterator

import numpy as np

from frustumlab.figures.chart import within
from frustumlab.figures.outlines import hull
from frustumlab.figures.palette import Palette
from frustumlab.figures.section import MOST_NAMES
from frustumlab.figures.shapes import Drawing, Label, Lines, Polygon, Shape, SideViewLayout, loop, moved
from frustumlab.figures.side_view import annotations, to_pixels
from frustumlab.geometry import linalg
from frustumlab.geometry.clipping import clip_planes, cut_polygon, winding_form
from frustumlab.geometry.colors import DEFAULT_MESH_COLOR, rgb
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.scene.frame import Frame, Placed

_MOST_TRIANGLES = 10_000  # beyond this in all, larger objects are drawn as their convex outlines


@allow_nan
def frustum_diagram(frame: Frame, stage: SideViewLayout, size: tuple[float, float], palette: Palette) -> Drawing:
    guides = [shape for shape in stage.shapes if isinstance(shape, Lines | Polygon)]
    grid = [shape for shape in guides if isinstance(shape, Lines) and shape.behind]
    budget = _MOST_TRIANGLES if frame.triangle_count <= _MOST_TRIANGLES else _MOST_TRIANGLES // len(frame.placed)
    pieces = [piece for item in frame.placed for piece in _pieces(frame, item, stage, palette, budget)]
    solids = [shape for _, shapes in sorted(pieces, key=lambda piece: -piece[0]) for shape in shapes]
    ordered = [*grid, *solids, *(shape for shape in guides if shape not in grid)]
    flat = [moved(shape, lambda points: to_pixels(stage, size, points)) for shape in ordered]
    labels = annotations(frame, stage, size, palette).shapes
    for item in frame.placed if len(frame.placed) <= MOST_NAMES else ():
        points = to_pixels(stage, size, linalg.project(stage.from_world @ item.model, item.mesh.sample))
        foot = np.array([points[:, 0].mean(), points[:, 1].max()])
        labels.append(Label(foot, item.object.name, palette.ink, (0, 1), palette.background))
    return Drawing(size, within(flat, np.zeros(2), np.array(size)) + labels)


def _pieces(
    frame: Frame, item: Placed, stage: SideViewLayout, palette: Palette, budget: int
) -> Iterator[tuple[float, list[Shape]]]:
    """Each triangle's depth in the side view, and its shapes on the stage."""
    mesh, to_stage = item.mesh, stage.from_world @ item.model
    if mesh.is_cloud or len(mesh.faces) > budget:
        seen = linalg.project(stage.to_clip @ to_stage, mesh.sample)
        depth = float(seen[:, 2].mean())
        corners = linalg.project(linalg.inverse(stage.to_clip), np.insert(hull(seen[:, :2]), 2, depth, axis=1))
        yield depth, [Polygon(corners, item.object.color or DEFAULT_MESH_COLOR), Lines(loop(corners), palette.ink)]
        return
    triangles = mesh.triangles.astype(float)
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    form = winding_form(item.to_clip) * frame.front_sign(item)
    culled = frame.is_culled((normals * (form[:3] + form[3] * triangles[:, 0])).sum(axis=1) > 0)
    staged = linalg.project(to_stage, triangles)
    depths = linalg.project(stage.to_clip, staged)[..., 2].mean(axis=1)
    facing = np.cross(staged[:, 1] - staged[:, 0], staged[:, 2] - staged[:, 0])
    light = linalg.unit(linalg.unit(stage.to_clip[1, :3]) * 0.5 - linalg.unit(stage.to_clip[2, :3]))
    shades = 0.55 + 0.45 * np.nan_to_num(np.abs(facing @ light) / np.linalg.norm(facing, axis=1))
    own = None if item.object.color else mesh.corner_colors(slice(None))
    planes = [plane.tolist() for plane in clip_planes(item.to_clip).values()]
    is_line = np.zeros(3 * len(triangles), bool)
    is_line[mesh.topology.line_sides] = frame.scene.style.edges
    for index in np.flatnonzero((linalg.transform(to_stage, triangles)[..., 3] > 0).all(axis=1)):
        color = np.array(rgb(item.object.color or DEFAULT_MESH_COLOR)) if own is None else own[index].mean(axis=0) / 255
        whole = triangles[index].tolist()
        kept = cut_polygon(whole, planes) if frame.is_drawable else []
        shapes: list[Shape] = []
        if kept is not whole:
            shapes.append(
                Polygon(staged[index], _shaded(np.array(rgb(palette.clipped)), shades[index]), pattern="hatch")
            )
        if len(kept) >= 3:
            color, pattern = (np.array(rgb(palette.culled)), "dots") if culled[index] else (color, "")
            shapes.append(Polygon(linalg.project(to_stage, kept), _shaded(color, shades[index]), pattern=pattern))
        if (sides := is_line[3 * index : 3 * index + 3]).any():
            shapes.append(Lines(loop(staged[index])[sides], palette.ink))
        yield float(depths[index]), shapes


def _shaded(color: Array, shade: float) -> str:
    return "#" + bytes((color * shade * 255).round().astype(np.uint8)).hex()
