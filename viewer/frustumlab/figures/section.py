"""The frustum and the objects, flattened onto eye space's side or top plane, in real units."""

from collections.abc import Sequence

import numpy as np

from frustumlab.common.numbers import brief
from frustumlab.figures.chart import Chart
from frustumlab.figures.marks import Marks
from frustumlab.figures.outlines import hull, outline
from frustumlab.figures.palette import Palette
from frustumlab.figures.rays import beyond_label, plane_label, sight_shapes
from frustumlab.figures.shapes import Dot, Label, Lines, Polygon, Shape, chain, loop, moved
from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.scene.frame import Frame
from frustumlab.scene.frustum import readable_reach, spheres_eye, visible_volume

MOST_NAMES = 8


def flattening(frame: Frame, plane: str) -> Array:
    """From eye space to distance and height (side), or distance and x (top): 2x3."""
    return np.array([frame.distance(np.eye(3)), (0, 1, 0) if plane == "side" else (1, 0, 0)])


@allow_nan
def section_ranges(frame: Frame, plane: str, height: float = 1.0) -> Array:
    """`height` is how much of the frustum to show on each side of the axis, as a share of its length."""
    reach, flatten = readable_reach(frame), flattening(frame, plane)
    limit = reach * np.array([1, height if frame.lens is None or frame.lens.perspective else np.inf])
    points = [(visible_volume(frame, reach).points @ flatten.T).clip(-limit, limit), np.array([[reach, 0]])]
    points += [flatten @ centre + [[-radius], [radius]] for centre, radius in spheres_eye(frame)]
    everything = np.vstack(points)
    low, high = everything.min(axis=0), everything.max(axis=0)
    margin = np.maximum((high - low) * (0.07, 0.14), 1e-3 * reach)
    ranges = np.array([low - margin, high + margin])
    return ranges if 1e-200 < margin.min() <= margin.max() < 1e200 else np.array([[-1.0, -1.0], [1.0, 1.0]])


@allow_nan
def section_chart(
    frame: Frame, plane: str, palette: Palette, marks: Marks, others: Sequence[Frame] = (), ranges: Array | None = None
) -> Chart:
    """With `ranges`, the axes stay as they are: a handle that is being dragged must not move them."""
    if ranges is None:
        every = np.array([section_ranges(each, plane) for each in (frame, *others)])
        ranges = np.array([every[:, 0].min(axis=0), every[:, 1].max(axis=0)])
    flatten = flattening(frame, plane)
    reach = float(max(ranges[1, 0] - 0.03 * np.ptp(ranges[:, 0]), 1e-30))
    shapes = _frustum(frame, reach, flatten, palette, marks) if frame.is_drawable else []
    for item in frame.placed if linalg.is_finite(frame.view) else []:
        color = palette.selected if item.index == marks.selected and len(frame.placed) > 1 else palette.ink
        color = palette.wrong if item.index in marks.objects else color
        segments = outline(item.mesh, flatten @ item.to_eye[:3])
        shapes.append(Lines(segments, color, 1.5))
        if len(frame.placed) <= MOST_NAMES and len(segments):
            top = np.array([segments[..., 0].mean(), segments[..., 1].max()])
            shapes.append(Label(top, item.object.name, color, plate=palette.background))
    shapes += [moved(shape, lambda points: points @ flatten.T) for shape in sight_shapes(frame, reach, marks, palette)]
    y_label = "eye-space y" if plane == "side" else "eye-space x"
    return Chart(f"Section from the {plane}", "distance from the eye (scene units)", y_label, ranges, shapes)


def _frustum(frame: Frame, reach: float, flatten: Array, palette: Palette, marks: Marks) -> list[Shape]:
    volume, lens = visible_volume(frame, reach), frame.lens
    shapes: list[Shape] = [Lines(np.array([[(0, 0), (reach, 0)]]), palette.faint, 0.8, dash=2)]
    if volume.faces:
        body = hull(volume.points[1:] @ flatten.T)
        edges = loop(body)
        lengthwise = edges[np.abs(edges[:, 0, 0] - edges[:, 1, 0]) > 1e-9 * reach]
        width = 3.5 if "sides" in marks.places else 1.2
        shapes += [Polygon(body, palette.frustum, 0.13), Lines(lengthwise if lens else edges, palette.frustum, width)]
    for name, color, dash in (("near", palette.near, 0), ("far", palette.far, 9)):
        if name in volume.faces:
            flat = volume.faces[name] @ flatten.T
            ends = flat[[flat[:, 1].argmin(), flat[:, 1].argmax()]]
            shapes.append(Lines(ends[None], color, 4 if name in marks.places else 2.2, dash))
            at, side = (
                (ends.mean(axis=0) * (1, 0) + (0, max(ends[0, 1], -0.1 * reach)), (0, 1))
                if name == "near"
                else (np.array([ends[0, 0], 0]), (-1, -1))
            )
            shapes.append(Label(at, plane_label(frame, name), color, side, palette.background))
            if name == "near" and lens is not None and lens.perspective:
                shapes.append(Lines(np.stack([0 * ends, ends], axis=1), palette.frustum, dash=3))
    if volume.cut_end is not None:
        shapes.append(
            Label(np.array([reach, 0]), beyond_label(frame, volume), palette.far, (-1, -1), palette.background)
        )
    if lens is not None and lens.perspective:
        low, high = np.arctan((lens.bottom, lens.top) if flatten[1, 1] else (lens.left, lens.right))
        angles = np.linspace(low, high, 24)
        arc = 0.2 * reach * np.column_stack([np.cos(angles), np.sin(angles)])
        text = f"fov {brief(abs(np.degrees(high - low)), 3)}°"
        shapes += [Lines(chain(arc), palette.faint), Label(arc[-1], text, palette.faint, (0, -1), palette.background)]
    eye = np.zeros(2)
    return [*shapes, Dot(eye, palette.ink, 4), Label(eye, "eye", palette.ink, (-1, 0), palette.background)]
