"""The shown pass's frustum and objects, flattened onto eye space's side or top plane, in real units."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from frustumlab.analysis.frustum import shown_distance, visible_volume
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.common.numbers import number_text
from frustumlab.figures.chart import Chart
from frustumlab.figures.marks import Marks
from frustumlab.figures.outlines import hull, outlines
from frustumlab.figures.palette import Palette
from frustumlab.figures.rays import cut_end_label, plane_label, ray_shapes
from frustumlab.figures.shapes import Dot, Label, Lines, Polygon, Shape, chain, loop, moved
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Bounds2, MatrixRows
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw_group import DrawGroup
from frustumlab.scene.frame import Frame

MOST_NAMES = 8
MOST_OUTLINES = 1000


def eye_to_plane(camera: DrawCamera, plane: str) -> MatrixRows:
    """The 2x3 matrix from eye space to distance and y (side), or distance and x (top)."""
    return np.array([(0, 0, camera.forward_z), (0, 1, 0) if plane == "side" else (1, 0, 0)])


@allow_nan
def section_ranges(frame: Frame, plane: str, height: float = 1.0) -> Bounds2:
    """The axes' ranges. `height` is how much of the frustum to show beside the axis, as a fraction of its length."""
    group, camera = frame.shown_group, frame.shown_camera
    distance, to_plane = shown_distance(group), eye_to_plane(camera, plane)
    limit = distance * np.array([1, height if camera.lens is None or camera.lens.perspective else np.inf])
    centres, radii = group.finite_spheres_eye.centres @ to_plane.T, group.finite_spheres_eye.radii[:, None]
    frustum = (visible_volume(camera, distance).points @ to_plane.T).clip(-limit, limit)
    everything = np.vstack([frustum, (distance, 0), centres - radii, centres + radii])
    low, high = everything.min(axis=0), everything.max(axis=0)
    margin = np.maximum((high - low) * (0.07, 0.14), 1e-3 * distance)
    if not 1e-200 < margin.min() <= margin.max() < 1e200:
        return np.array([[-1.0, -1.0], [1.0, 1.0]])
    return np.array([low - margin, high + margin])


def distance_shown_in(ranges: Bounds2) -> float:
    """How far out the frustum is drawn between these axes."""
    return float(max(ranges[1, 0] - 0.03 * np.ptp(ranges[:, 0]), 1e-30))


@allow_nan
def section_chart(
    frame: Frame,
    plane: str,
    palette: Palette,
    marks: Marks,
    others: Sequence[Frame] = (),
    ranges: Bounds2 | None = None,
    most_outlines: int = MOST_OUTLINES,
) -> Chart:
    """The chart, with axes that fit `others` too. Given `ranges`, it keeps those: a drag must not move the axes."""
    if ranges is None:
        every = np.array([section_ranges(each, plane) for each in (frame, *others)])
        ranges = np.array([every[:, 0].min(axis=0), every[:, 1].max(axis=0)])
    camera = frame.shown_camera
    to_plane = eye_to_plane(camera, plane)
    distance = distance_shown_in(ranges)
    shapes: list[Shape] = []
    if camera.is_finite:
        shapes += _frustum(camera, distance, to_plane, palette, marks)
    if linalg.is_finite(camera.view):
        shapes += _objects(frame.shown_group, to_plane, palette, marks, most_outlines)
    shapes += [
        moved(shape, lambda points: points @ to_plane.T) for shape in ray_shapes(camera, distance, marks, palette)
    ]
    y_label = "eye-space y" if plane == "side" else "eye-space x"
    x_label = "distance from the eye (scene units)"
    return Chart(f"Section from the {plane}", x_label, y_label, ranges, shapes, labels_avoid_lines=True)


def _objects(group: DrawGroup, to_plane: MatrixRows, palette: Palette, marks: Marks, most_outlines: int) -> list[Shape]:
    """Each object's outline. Where those of one colour are too many to tell apart, one dashed outline around them."""
    world_to_plane = to_plane @ group.camera.view[:3]
    colors = dict.fromkeys(marks.objects, palette.wrong)
    if marks.selected is not None and len(group.draws) > 1:
        colors.setdefault(marks.selected, palette.selected)
    shapes: list[Shape] = []
    if len(group.draws) <= MOST_NAMES:
        for draw in group.draws:
            color, segments = colors.get(draw.object_index, palette.ink), outlines([draw], world_to_plane)
            shapes.append(Lines(segments, color, 1.5))
            if len(segments):
                top = np.array([segments[..., 0].mean(), segments[..., 1].max()])
                shapes.append(Label(top, draw.object.name, color, plate=palette.background))
        return shapes
    rows_by_color = defaultdict(list)
    for row, draw in enumerate(group.draws):
        rows_by_color[colors.get(draw.object_index, palette.ink)].append(row)
    for color in (palette.ink, palette.wrong, palette.selected):
        rows = rows_by_color[color]
        if len(rows) <= most_outlines:
            shapes.append(Lines(outlines([group.draws[row] for row in rows], world_to_plane), color, 1.5))
        else:
            around = hull(np.nan_to_num(group.corners_eye[rows].reshape(-1, 3) @ to_plane.T))
            shapes.append(Lines(loop(around), color, 1.5, dash=4))
            shapes.append(Label(around.mean(axis=0), f"{len(rows):,} objects", color, (0, 0), palette.background))
    return shapes


def _frustum(camera: DrawCamera, distance: float, to_plane: MatrixRows, palette: Palette, marks: Marks) -> list[Shape]:
    volume, lens = visible_volume(camera, distance), camera.lens
    shapes: list[Shape] = [Lines(np.array([[(0, 0), (distance, 0)]]), palette.faint, 0.8, dash=2)]
    if volume.faces:
        body = hull(volume.points[1:] @ to_plane.T)
        edges = loop(body)
        if lens:  # near and far are drawn below, in their own colours
            edges = edges[np.abs(edges[:, 0, 0] - edges[:, 1, 0]) > 1e-9 * distance]
        width = 3.5 if "sides" in marks.places else 1.2
        shapes += [Polygon(body, palette.frustum, 0.13), Lines(edges, palette.frustum, width)]
    for name, color, dash in (("near", palette.near, 0), ("far", palette.far, 9)):
        if name not in volume.faces:
            continue
        face = volume.faces[name] @ to_plane.T
        ends = face[[face[:, 1].argmin(), face[:, 1].argmax()]]
        shapes.append(Lines(ends[None], color, 4 if name in marks.places else 2.2, dash))
        if name == "far":
            shapes.append(
                Label(np.array([ends[0, 0], 0]), plane_label(camera, name), color, (-1, -1), palette.background)
            )
            continue
        below = np.array([ends[:, 0].mean(), max(ends[0, 1], -0.1 * distance)])
        shapes.append(Label(below, plane_label(camera, name), color, (0, 1), palette.background))
        if camera.is_perspective:
            shapes.append(Lines(np.stack([np.zeros_like(ends), ends], axis=1), palette.frustum, dash=3))
    if volume.cut_end is not None:
        text = cut_end_label(camera, volume)
        shapes.append(Label(np.array([distance, 0]), text, palette.far, (-1, -1), palette.background))
    if lens is not None and lens.perspective:
        low, high = np.arctan((lens.bottom, lens.top) if to_plane[1, 1] else (lens.left, lens.right))
        angles = np.linspace(low, high, 24)
        arc = 0.2 * distance * np.column_stack([np.cos(angles), np.sin(angles)])
        text = f"{'fov' if to_plane[1, 1] else 'fov x'} {number_text(abs(np.degrees(high - low)), 3)}°"
        shapes += [Lines(chain(arc), palette.faint), Label(arc[-1], text, palette.faint, (0, -1), palette.background)]
    eye = np.zeros(2)
    return [Label(eye, "eye", palette.ink, (-1, 0), palette.background), *shapes, Dot(eye, palette.ink, 4)]
