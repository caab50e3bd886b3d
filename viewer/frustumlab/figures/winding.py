"""Arrows and corner numbers that show in which order triangles list their corners."""

import numpy as np

from frustumlab.figures.palette import DARK
from frustumlab.figures.shapes import Dot, Label, Lines, Polygon, Shape, chain, loop
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Mask, Points2
from frustumlab.scene.draw import Draw
from frustumlab.scene.frame import Frame

_MOST_TRIANGLES = 200
_SMALLEST_RADIUS = 6.0  # of a triangle's incircle on the screen, for an arrow
_SMALLEST_NUMBERED_RADIUS = 13.0
_LARGEST_ARROW_RADIUS = 22.0
_FRONT_COLOR, _BACK_COLOR, _OUTLINE_COLOR = "#ffffff", DARK.selected, DARK.background  # on the object, in any theme


def winding_marks(frame: Frame, row: int, size: tuple[float, float]) -> tuple[list[Shape], str]:
    """Shapes in the image's pixels for this row of the shown group, sized for a view of `size`; and a caption."""
    draw = frame.shown_group.draws[row]
    if not draw.is_triangles:
        return [], "Lines and points have no winding"
    if len(draw.mesh.faces) > _MOST_TRIANGLES:
        return [], f"Winding is shown for at most {_MOST_TRIANGLES} triangles"
    clip = linalg.transform(draw.to_clip, draw.mesh.vertices)[draw.mesh.faces]
    is_counterclockwise = np.linalg.det(np.nan_to_num(clip[..., [0, 1, 3]])) > 0
    is_front = is_counterclockwise == (draw.front_sign > 0)
    is_drawn = (clip[..., 3] > 0).all(axis=1) & ~draw.state.is_culled(is_front)
    if frame.display.draw_limit is not None:
        before = sum(len(each.mesh.faces) for each in frame.draws[: frame.draws.index(draw)])
        is_drawn &= before + np.arange(len(clip)) < frame.display.draw_limit
    window = draw.camera.to_window(clip)
    unit = frame.size[1] / size[1]
    shapes: list[Shape] = []
    shown = np.flatnonzero(_is_on_top(window, is_drawn, draw))
    for index in shown:
        shapes += _triangle_marks(window[index, :, :2], unit, is_front=bool(is_front[index]))
    shapes.sort(key=lambda shape: isinstance(shape, Dot))
    count = int(is_counterclockwise[shown].sum())
    return shapes, f"In sight: {count} counterclockwise, {len(shown) - count} clockwise"


def _incircle(corners: Points2) -> tuple[Points2, float]:
    """Its centre and radius."""
    opposite_sides = np.linalg.norm(np.roll(corners, 1, axis=0) - np.roll(corners, -1, axis=0), axis=1)
    perimeter = opposite_sides.sum()
    return opposite_sides @ corners / perimeter, abs(float(np.linalg.det(corners[1:] - corners[0]))) / perimeter


def _is_on_top(window: Points2, is_drawn: Mask, draw: Draw) -> Mask:
    """Of the triangles (n, 3, 3) in window coordinates, those that no other of them covers at their middle."""
    homogeneous = np.concatenate([window[..., :2], np.ones_like(window[..., :1])], axis=2)
    indices = np.flatnonzero(is_drawn & (np.abs(np.linalg.det(np.nan_to_num(homogeneous))) > 1))
    to_weights = np.linalg.inv(homogeneous[indices])
    is_on_top = np.zeros(len(window), bool)
    for own, index in enumerate(indices):
        weights = np.append(_incircle(window[index, :, :2])[0], 1) @ to_weights
        depths = (weights * window[indices, :, 2]).sum(axis=1)
        covers = (weights > 0).all(axis=1) & (depths >= 0) & (depths <= 1)
        if not (draw.state.depth_test and draw.state.is_writing_depth):
            wins = indices > index
        elif draw.state.depth_func in ("greater", "gequal"):
            wins = depths > depths[own]
        else:
            wins = depths < depths[own]
        is_on_top[index] = covers[own] and not (covers & wins).any()
    return is_on_top


def _triangle_marks(corners: Points2, unit: float, *, is_front: bool) -> list[Shape]:
    """`unit` is the size of one of the screen's pixels in the image."""
    color = _FRONT_COLOR if is_front else _BACK_COLOR
    centre, radius = _incircle(corners)
    shapes: list[Shape] = [Lines(loop(corners), color, 1.0, opacity=0.7)]
    if radius < _SMALLEST_RADIUS * unit:
        return shapes
    shapes += _arrow(corners, centre, min(0.5 * radius, _LARGEST_ARROW_RADIUS * unit), unit, color)
    if radius < _SMALLEST_NUMBERED_RADIUS * unit:
        return shapes
    for number, corner in enumerate(corners, 1):
        at = corner + (centre - corner) * max(min(10 * unit / radius, 0.5), 0.25)
        shapes += [Dot(at, _OUTLINE_COLOR, 8.0), Label(at, str(number), color, (0, 0))]
    return shapes


def _arrow(corners: Points2, centre: Points2, radius: float, unit: float, color: str) -> list[Shape]:
    """Most of a circle, from the side of corner 1 past corner 2 and corner 3."""
    turn = np.sign(np.linalg.det(corners[1:] - corners[0]))
    start = np.arctan2(*(corners[0] - centre)[::-1])
    angles = start + turn * np.linspace(0, 1.45 * np.pi, 24)
    outward = np.column_stack([np.cos(angles), np.sin(angles)])
    arc = centre + radius * outward
    length = min(0.9 * radius, 10 * unit)
    onward = turn * outward[-1, ::-1] * (-1, 1)
    head = arc[-1] + length * np.array([onward - 0.2 * outward[-1], 0.5 * outward[-1], -0.5 * outward[-1]])
    return [Lines(chain(arc), color, 2.0, joined=True), Polygon(head, color)]
