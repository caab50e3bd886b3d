"""What the side view draws besides the objects: the ground and the frustum in eye space, and boxes around objects."""

import math
from collections.abc import Callable

import numpy as np

from frustumlab.analysis.frustum import Volume
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.common.numbers import number_text, round_up
from frustumlab.editing.navigation import up_axis
from frustumlab.figures.marks import Marks
from frustumlab.figures.palette import Palette
from frustumlab.figures.rays import cut_end_label, plane_label
from frustumlab.figures.shapes import Dot, Label, Lines, Polygon, Shape, chain, loop
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Mask, Point3, Points3
from frustumlab.scene.draw_group import DrawGroup

_MOST_BOXES = 200


def ground_shapes(camera: DrawCamera, distance: float, palette: Palette, opacity: float) -> list[Shape]:
    """The world's ground plane and axes, for a frustum that is drawn out to this distance."""
    step = _grid_step(distance)
    count = min(math.ceil(0.45 * distance / step), 12) if math.isfinite(distance) else 1
    ground_axes = np.delete(np.eye(3), up_axis(camera), axis=0)
    middle = linalg.transform(linalg.inverse(camera.view), (0, 0, -distance / 2))[:3]
    ticks = np.arange(-count, count + 1)
    lines = np.stack([np.column_stack([ticks, np.full(len(ticks), end)]) for end in (-count, count)], axis=1)
    cells = np.vstack([lines, lines[..., ::-1]]) + np.round(ground_axes @ middle / step)
    segments = linalg.transform(camera.view, cells * step @ ground_axes)[..., :3]
    shapes: list[Shape] = [Lines(segments, palette.grid, opacity=opacity, behind=True)]
    origin = camera.view[:3, 3]
    if linalg.length(origin) < 1.5 * distance and opacity == 1:
        for axis, name, color in zip(np.eye(3), "xyz", palette.axes, strict=True):
            tip = linalg.transform(camera.view, axis * round_up(0.14 * distance, 2))[:3]
            shapes += [Lines(np.array([[origin, tip]]), color, 1.4), Label(tip, name, color, plate=palette.background)]
    return shapes


def _grid_step(distance: float) -> float:
    """1, 2 or 5 times a power of ten, giving a handful of cells along the frustum."""
    power = 10.0 ** math.floor(math.log10(distance / 2.5)) if 1e-300 < distance < 1e300 else 1.0
    if distance / power > 18:
        return 5 * power
    if distance / power > 11:
        return 2 * power
    return power


def box_shapes(group: DrawGroup, corners: Points3, marks: Marks, palette: Palette) -> list[Shape]:
    """Dashed boxes around the objects that a finding names, and around the selected one if there is a choice."""
    is_named = np.isin(group.object_indices, marks.objects)
    is_selected = (group.object_indices == marks.selected) & ~is_named & (len(group.draws) > 1)
    return [
        Lines(corners[chosen][:_MOST_BOXES, linalg.BOX_EDGES].reshape(-1, 2, 3), color, 1.2, dash=4)
        for chosen, color in ((is_named, palette.wrong), (is_selected, palette.selected))
        if chosen.any()
    ]


def eye_shapes(palette: Palette, marks: Marks) -> list[Shape]:
    eye, is_marked = np.zeros(3), "eye" in marks.places
    color = palette.wrong if is_marked else palette.ink
    return [Label(eye, "eye", color, (-1, 0), palette.background), Dot(eye, color, 5.5 if is_marked else 4)]


def frustum_shapes(
    camera: DrawCamera,
    volume: Volume,
    palette: Palette,
    marks: Marks,
    screen_up: Point3,
    is_in_view: Callable[[Points3], Mask] | None = None,
) -> list[Shape]:
    """The frustum with its planes and their labels. `screen_up` is the side view's up. All is in eye space."""
    up = np.add(screen_up, (1e-3, 0, 0))

    def label_point(face: Points3, direction: Point3) -> Point3:
        """The corner in view that is farthest in this direction, or the middle if the view holds no corner."""
        corners = face if is_in_view is None else face[is_in_view(face)]
        return np.asarray(corners[np.argmax(corners @ direction)] if len(corners) else face.mean(axis=0))

    def width(place: str, usual: float) -> float:
        return 3.5 if place in marks.places else usual

    sides = [face for name, face in volume.faces.items() if name not in ("near", "far")]
    shapes: list[Shape] = [Polygon(face, palette.frustum, 0.06) for face in sides]
    if sides:
        edges = np.vstack([loop(face) for face in sides])
        if camera.lens:  # near and far are drawn below, in their own colours
            edges = edges[np.abs(edges[:, 0, 2] - edges[:, 1, 2]) > 1e-9 * volume.shown_distance]
        shapes.append(Lines(edges, palette.frustum, width("sides", 1.1)))
    if (near := volume.faces.get("near")) is not None:
        if camera.is_perspective:
            shapes.append(Lines(np.stack([np.zeros_like(near), near], axis=1), palette.frustum, dash=3, opacity=0.8))
        shapes.append(Lines(loop(near), palette.near, width("near", 1.8)))
        shapes.append(
            Label(label_point(near, -up), plane_label(camera, "near"), palette.near, (0, 1), palette.background)
        )
    if (far := volume.faces.get("far")) is not None:
        shapes += [Polygon(far, palette.far, 0.1), Lines(loop(far), palette.far, width("far", 1.8), dash=9)]
        shapes.append(Label(label_point(far, up), plane_label(camera, "far"), palette.far, plate=palette.background))
    if (end := volume.cut_end) is not None:
        shapes.append(Lines(loop(end), palette.far, width("far", 1.2), dash=2, opacity=0.8))
        shapes.append(Label(label_point(end, up), cut_end_label(camera, volume), palette.far, plate=palette.background))
    return shapes


def fov_arc(camera: DrawCamera, volume: Volume, towards_viewer: Point3, palette: Palette) -> list[Shape]:
    """The field of view as an arc: the vertical one, or the horizontal one if the viewer sees that better."""
    lens, (from_side, from_above, _) = camera.lens, np.abs(linalg.unit(towards_viewer))
    if lens is None or not lens.perspective or not volume.faces or max(from_side, from_above) < 0.3:
        return []
    sides = np.array([(lens.left, lens.right), (lens.bottom, lens.top)])
    axis = 1 if from_side >= from_above else 0
    angles = np.linspace(math.atan(sides[axis, 0]), math.atan(sides[axis, 1]), 17)
    arc = np.outer(np.cos(angles), (*sides.mean(axis=1), camera.forward_z))
    arc[:, axis] = np.sin(angles)
    arc *= 0.22 * volume.shown_distance
    text = f"{'fov' if axis else 'fov x'} {number_text(abs(math.degrees(angles[-1] - angles[0])), 3)}°"
    return [Lines(chain(arc), palette.frustum), Label(arc[-1], text, palette.frustum, plate=palette.background)]


def up_marker(camera: DrawCamera, volume: Volume, palette: Palette, morph: float) -> list[Shape]:
    """A triangle on the edge that becomes the top of the picture."""
    face = volume.faces.get("near", volume.cut_end)
    if face is None or camera.lens is None:
        return []
    heights = np.nan_to_num(linalg.project(camera.gl_projection, face)[:, 1])
    base, centre = face[np.argsort(heights)[-2:]].mean(axis=0), face.mean(axis=0)
    size = 0.035 * volume.shown_distance
    if morph:  # the near plane is about to be magnified
        size = min(size, 0.2 * linalg.length(base - centre))
    up, across = np.array([0, math.copysign(size, (base - centre)[1]), 0]), np.array([0.7 * size, 0, 0])
    corners = np.array([base - across, base + across, base + up]) + 0.25 * up
    return [Polygon(corners, palette.near), Label(corners[2], "up", palette.near, plate=palette.background)]
