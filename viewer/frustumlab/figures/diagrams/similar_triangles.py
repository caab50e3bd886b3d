"""The ray from a point to the eye, and the two similar triangles that say where it meets the picture plane."""

from collections.abc import Sequence
from typing import Any, TypeGuard

import numpy as np

from frustumlab.analysis.precision import has_valid_depth_range
from frustumlab.camera.lens import Lens
from frustumlab.common.numbers import significant
from frustumlab.figures.diagrams.card import number
from frustumlab.figures.diagrams.derivation import ASK_DEPTH, ROW_X, ROW_Y, Derivation, signed
from frustumlab.figures.diagrams.page import Area, DrawnDiagram, Page, PageHandle
from frustumlab.figures.diagrams.profile import Profile, distance_name
from frustumlab.figures.diagrams.symbols import dimension, line, marker
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Label, Lines, Polygon, Shape, chain
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point2, Point3
from frustumlab.scene.frame import Frame

_MARGINS = (48, 26, 66, 26)  # kept free for labels: left, top, right and bottom


def _has_picture_plane(lens: Lens | None) -> TypeGuard[Lens]:
    return has_valid_depth_range(lens) and lens.perspective and linalg.is_finite(lens.matrix())


def _reach(lens: Lens) -> float:
    """How far out the diagram goes: to the far plane, unless that would leave the small triangle too small."""
    return lens.far if lens.far <= 5 * lens.near else 4 * lens.near


def projected_point(frame: Frame) -> Point3 | None:
    """The point in eye space: the chosen one, or one inside the frustum. None if there is no picture plane."""
    camera = frame.shown_camera
    lens = camera.lens
    if not _has_picture_plane(lens):
        return None
    if frame.diagram.point is not None:
        return np.array(frame.diagram.point)
    distance = lens.near + 0.7 * (_reach(lens) - lens.near)
    x, y = 0.3 * lens.left + 0.7 * lens.right, 0.1 * lens.bottom + 0.9 * lens.top
    return np.array([significant(distance * value, 2) for value in (x, y, camera.forward_z)])


def similar_triangles(frame: Frame, page: Page, fitted: Sequence[Frame]) -> DrawnDiagram:
    lens, point, palette = frame.shown_camera.lens, projected_point(frame), page.palette
    if lens is None or point is None:
        text = "This needs a perspective projection, with 0 < near < far, and a picture that has a width and a height."
        return page.with_message("Similar triangles", text)
    step = frame.diagram.derivation
    profile = _profile(frame, lens, page.figure, 0 if step == ROW_X else 1, fitted)

    def changes_at(pixel: Point2) -> dict[str, Any]:
        return {"diagram.point": profile.dragged(point, pixel).tolist()}

    handles = [PageHandle("point", profile.to_pixels(point), changes_at), *profile.near_handles()]
    shapes = profile.backdrop(palette) + _plane_labels(profile, step, palette)
    shapes += page.figure.cut(_triangles(profile, point, palette)) + profile.eye_shapes(palette)
    for handle in handles[1:]:
        shapes += page.figure.cut(marker(handle.at, palette.near, palette, can_be_dragged=True))
    derivation = Derivation(lens, point, step, palette)
    shapes += derivation.reasoning(page.cards[0]) + derivation.matrix(page.cards[1])
    title = "Similar triangles" + (", seen from the top" if step == ROW_X else "")
    return page.finished(title, shapes, handles)


def _profile(frame: Frame, lens: Lens, area: Area, axis: int, fitted: Sequence[Frame]) -> Profile:
    """The profile that has room for the picture plane and the point of each fitted frame."""
    behind, reach, height = 0.0, 0.0, 0.0
    for each in [each for each in fitted if projected_point(each) is not None] or [frame]:
        its_lens, point = each.shown_camera.lens, projected_point(each)
        assert its_lens is not None and point is not None
        sides = (its_lens.bottom, its_lens.top) if axis else (its_lens.left, its_lens.right)
        distance = float(each.shown_camera.distance(point))
        behind, reach = max(behind, -distance), max(reach, _reach(its_lens), distance)
        height = max(height, abs(point[axis]), 1.3 * its_lens.near * np.abs(sides).max())
    room = area.inset(*_MARGINS)
    scale = min(room.width / (behind + reach), room.height / (2 * height))
    return Profile(area, frame.shown_camera, lens, axis, np.array([room.left + behind * scale, room.centre[1]]), scale)


def _plane_labels(profile: Profile, step: int, palette: Palette) -> list[Shape]:
    """The planes' names, and at each step the places that it is about, with where they go in NDC."""
    lens, plate = profile.lens, palette.background
    near_text, far_text = "picture plane", f"f = {number(lens.far)}"
    if step >= ASK_DEPTH:
        z_near, z_far = Derivation.depth_ends(lens)
        near_text, far_text = f"near: NDC z = {signed(z_near)}", f"far: NDC z = {signed(z_far)}"
    top = profile.area.top + 24
    shapes: list[Shape] = [Label(np.array([profile.near_x, top]), near_text, palette.near)]
    far_end = profile.at(lens.far, 0)
    if far_end[0] < profile.area.right:
        far_end[1] = max(profile.ends_at(lens.far)[:, 1].min(), top)
        shapes.append(Label(far_end, far_text, palette.far, (0, -1), plate))
    if step in (ROW_Y, ROW_X):
        ends = ("+1", "−1") if step == ROW_Y and lens.rules.y_down else ("−1", "+1")
        places = zip("bt" if step == ROW_Y else "lr", profile.edges_at(lens.near), ends, (1, -1), strict=True)
        for name, height, end, side in places:
            at = profile.at(lens.near, height)
            shapes.append(line(np.add(at, (-6, 0)), np.add(at, (6, 0)), palette.ink, 2))
            shapes.append(Label(at, f"{name} = {number(height)}: NDC {end}", palette.ink, (side, -1), plate))
    return shapes


def _triangles(profile: Profile, point: Point3, palette: Palette) -> list[Shape]:
    lens, eye, plate, name = profile.lens, profile.eye, palette.background, "xy"[profile.axis]
    distance, height = float(profile.camera.distance(point)), float(point[profile.axis])
    tip, foot, near_foot = profile.at(distance, height), profile.at(distance, 0), profile.at(lens.near, 0)
    up = 1 if height >= 0 else -1
    shapes = _triangle(eye, foot, tip, palette.selected, 0.16)
    labels: list[Shape] = [Label((foot + tip) / 2, f"{name} = {number(height)}", palette.selected, (1, 0), plate)]
    # The dimension lines go on the axis's other side, and outside the picture plane if there is room.
    drop = np.clip(np.abs(profile.ends_at(lens.near)[:, 1] - eye[1]).max() + 14, 20, 0.5 * profile.area.height - 78)
    short, long = np.array([0, up * drop]), np.array([0, up * (drop + 34)])
    labels += dimension(eye + short, near_foot + short, f"n = {number(lens.near)}", palette.near, palette)
    text = f"{distance_name(lens)} = {number(distance)}"
    labels += dimension(eye + long, foot + long, text, palette.selected, palette)
    shapes += [line(at, at + long, palette.faint, 0.8, 2) for at in (eye, foot)]
    if distance:
        image = lens.near * height / distance
        crossing = profile.at(lens.near, image)
        shapes += _triangle(eye, near_foot, crossing, palette.near, 0.34)
        shapes += [line(eye, crossing, palette.ink, 2), line(eye, tip, palette.ink, 2)]
        shapes += marker(crossing, palette.near, palette)
        labels.insert(0, Label((near_foot + crossing) / 2, f"{name}′ = {number(image)}", palette.near, (1, 0), plate))
    return shapes + marker(tip, palette.selected, palette, can_be_dragged=True) + labels


def _triangle(eye: Point2, foot: Point2, tip: Point2, color: str, opacity: float) -> list[Shape]:
    """A right triangle with its two legs drawn, and a square in the right angle if there is room."""
    corners = np.array([eye, foot, tip])
    shapes: list[Shape] = [Polygon(corners, color, opacity), Lines(chain(corners), color, 3)]
    legs = np.array([eye[0] - foot[0], tip[1] - foot[1]])
    if np.abs(legs).min() > 20:
        shapes.append(Lines(chain(foot + 9 * np.sign(legs) * [(1, 0), (1, 1), (0, 1)]), color, 1.0))
    return shapes
