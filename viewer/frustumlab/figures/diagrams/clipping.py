"""A triangle across the near plane: its new vertices, its picture, and the picture that dividing first would give."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from frustumlab.analysis.near_clipping import ClippedTriangle, ClipVertex, clip_at_near_plane, triangle_at_near_plane
from frustumlab.analysis.precision import has_valid_depth_range
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.camera.lens import Lens
from frustumlab.common.numbers import counted
from frustumlab.figures.diagrams.clipping_cards import cut_card, divide_first_card, vertex_card
from frustumlab.figures.diagrams.followed import NO_OBJECT, followed_draw
from frustumlab.figures.diagrams.page import Area, DrawnDiagram, Page, PageHandle
from frustumlab.figures.diagrams.profile import Profile
from frustumlab.figures.diagrams.symbols import line, marker, vertex_name
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Formula, Label, Lines, Polygon, Shape, loop, rectangle
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point2, Points2, Points3
from frustumlab.geometry.mesh import InlineMesh
from frustumlab.scene.draw import Draw
from frustumlab.scene.frame import Frame

_TITLE = "Clipping at the near plane"
_PROFILE_SHARE = 0.58  # of the figure's width; the picture has the rest
_FARTHEST_NDC = 2.5  # the picture shrinks to show vertices up to here


def chosen_triangle(frame: Frame) -> tuple[Draw, int, Points3] | str:
    """The draw, the triangle's index and its corners in eye space; or else why there is none."""
    draw = followed_draw(frame)
    if draw is None:
        return NO_OBJECT.format(index=frame.diagram.object)
    if not draw.is_triangles:
        return f"The object is drawn as {draw.mesh.primitive}, so it has no triangle to clip."
    index = triangle_at_near_plane(draw) if frame.diagram.triangle is None else frame.diagram.triangle
    if index >= draw.mesh.primitive_count:
        return f"There is no triangle {index}: the object has {counted(draw.mesh.primitive_count, 'triangle')}."
    corners_eye = linalg.project(draw.to_eye, draw.mesh.corners(slice(index, index + 1))[0])
    if not linalg.is_finite(linalg.transform(draw.camera.projection, corners_eye)):
        return "The matrices hold NaN or infinity, so the triangle goes nowhere."
    return draw, index, corners_eye


def clipping(frame: Frame, page: Page, fitted: Sequence[Frame]) -> DrawnDiagram:
    camera, chosen, palette, figure = frame.shown_camera, chosen_triangle(frame), page.palette, page.figure
    if not has_valid_depth_range(camera.lens):
        return page.with_message(_TITLE, "This projection has no usable near plane.")
    if isinstance(chosen, str):
        return page.with_message(_TITLE, chosen)
    draw, index, corners_eye = chosen
    triangle, divides_first = clip_at_near_plane(camera, corners_eye), frame.diagram.divide_first
    left = figure.inset(0, 26, (1 - _PROFILE_SHARE) * figure.width + 8, 0)
    right = figure.inset(_PROFILE_SHARE * figure.width + 8, 26, 0, 0)
    profile = _profile(frame, camera.lens, left, fitted)
    handles = _corner_handles(profile, draw, index, triangle) + profile.near_handles()
    picture_title = "Divided, not clipped" if divides_first else "Clipped, then divided"
    shapes: list[Shape] = [
        Formula(np.array([area.left + 2, figure.top + 12]), [text], palette.faint, width=area.width)
        for area, text in ((left, f"Eye space, from the {frame.diagram.seen_from}"), (right, picture_title))
    ]
    shapes += profile.backdrop(palette)
    shapes += left.cut(_in_eye_space(profile, triangle, handles, palette, divides_first=divides_first))
    shapes += _picture(right, camera, triangle, palette, divides_first=divides_first)
    shapes += vertex_card(page.cards[0], camera, triangle, palette)
    if divides_first:
        shapes += divide_first_card(page.cards[1], triangle, palette)
    else:
        shapes += cut_card(page.cards[1], triangle, palette)
    return page.finished(_TITLE, shapes, handles)


def _profile(frame: Frame, lens: Lens, area: Area, fitted: Sequence[Frame]) -> Profile:
    """The profile that has room for the eye, and for the near plane and the triangle of each fitted frame."""
    axis = 1 if frame.diagram.seen_from == "side" else 0
    points = [(0.0, 0.0)]
    for each in fitted:
        chosen, its_lens = chosen_triangle(each), each.shown_camera.lens
        if not isinstance(chosen, str) and has_valid_depth_range(its_lens):
            unscaled = Profile(area, each.shown_camera, its_lens, axis, np.zeros(2), 1)
            ends, corners = unscaled.ends_at(its_lens.near), unscaled.to_pixels(chosen[2])
            points += [*corners.tolist(), *ends.tolist()]
            if its_lens.perspective:  # where corners behind the eye would land, within reason
                behind = corners[corners[:, 0] < 0]
                limit = _FARTHEST_NDC * np.abs(ends[:, 1]).max()
                points += [(its_lens.near, np.clip(its_lens.near * y / x, -limit, limit)) for x, y in behind]
    low, high = np.min(points, axis=0), np.max(points, axis=0)
    room = area.inset(40, 42, 30, 30)
    scale = 1 / (((high - low) / (room.width, room.height)).max() or 1)
    return Profile(area, frame.shown_camera, lens, axis, room.centre - scale * (low + high) / 2, scale)


def _corner_handles(profile: Profile, draw: Draw, index: int, triangle: ClippedTriangle) -> list[PageHandle]:
    """A handle for each corner, if the scene lists the object's vertices itself."""
    mesh, to_object = draw.object.mesh, linalg.inverse(draw.to_eye)
    if not isinstance(mesh, InlineMesh) or not linalg.is_finite(to_object):
        return []
    points = mesh.points

    def changes_at(corner: int, pixel: Point2) -> dict[str, Any]:
        moved_eye = profile.dragged(triangle.corners[corner].eye, pixel)
        vertices = list(points)
        vertices[3 * index + corner] = linalg.as_vector(linalg.project(to_object, moved_eye))
        return {f"objects.{draw.object_index}.mesh": vertices}

    return [
        PageHandle(vertex.name, profile.to_pixels(vertex.eye), partial(changes_at, corner))
        for corner, vertex in enumerate(triangle.corners)
    ]


def _vertex_color(vertex: ClipVertex, triangle: ClippedTriangle, palette: Palette) -> str:
    if vertex not in triangle.corners:
        return palette.near
    return palette.wrong if vertex.side < 0 else palette.ink


def _kept_shapes(corners: Points2, palette: Palette) -> list[Shape]:
    """The kept polygon. One with four corners is drawn as two triangles."""
    shapes: list[Shape] = [Polygon(corners, palette.selected, 0.3), Lines(loop(corners), palette.selected, 2.2)]
    if len(corners) == 4:
        shapes.append(line(corners[0], corners[2], palette.selected, 1.0, 5))
    return shapes


def _in_eye_space(
    profile: Profile, triangle: ClippedTriangle, handles: list[PageHandle], palette: Palette, *, divides_first: bool
) -> list[Shape]:
    def pixels(vertices: list[ClipVertex]) -> Points2:
        return profile.to_pixels(np.array([vertex.eye for vertex in vertices]))

    area, eye, plate = profile.area, profile.eye, palette.background
    shapes: list[Shape] = [Label(np.array([profile.near_x, area.top + 22]), "near", palette.near, (1, -1), plate)]
    if profile.lens.perspective:
        shapes.append(line((eye[0], area.top + 22), (eye[0], area.bottom), palette.faint, 1.0, 3))
        shapes.append(Label(np.array([eye[0], area.top + 22]), "w = 0", palette.faint, (-1, -1), plate))
    if triangle.dropped:
        dropped = pixels(triangle.dropped)
        shapes += [Polygon(dropped, palette.clipped, 0.25, "hatch"), Lines(loop(dropped), palette.clipped, 1.6, 5)]
    if triangle.kept:
        shapes += _kept_shapes(pixels(triangle.kept), palette)
    middle, draggable = pixels(triangle.corners).mean(axis=0), {handle.name: handle for handle in handles}
    if divides_first and profile.lens.perspective:
        for corner in (each for each in triangle.corners if each.side < 0 and each.clip[3]):
            image = profile.to_pixels(corner.eye * profile.lens.near / profile.camera.distance(corner.eye))
            start = profile.to_pixels(corner.eye) if corner.clip[3] < 0 else eye
            shapes += [line(start, image, palette.wrong, 1.8), *marker(image, palette.wrong, palette)]
            shapes.append(Label(np.add(image, (4, 0)), f"{corner.name}′", palette.wrong, (1, -1), plate))
    for vertex in [*triangle.corners, *(cut.vertex for cut in triangle.cuts)]:
        at, color = profile.to_pixels(vertex.eye), _vertex_color(vertex, triangle, palette)
        shapes += marker(at, color, palette, can_be_dragged=vertex.name in draggable)
        shapes.append(vertex_name(at, vertex.name, middle, color, palette))
    if "near" in draggable:
        shapes += marker(draggable["near"].at, palette.near, palette, can_be_dragged=True)
    return shapes + profile.eye_shapes(palette)


def _picture(
    area: Area, camera: DrawCamera, triangle: ClippedTriangle, palette: Palette, *, divides_first: bool
) -> list[Shape]:
    """The viewport, with what is kept of the triangle in it, or with the triangle between its divided corners."""

    def ndc(vertices: list[ClipVertex]) -> Points2:
        clips = np.array([vertex.clip for vertex in vertices]).reshape(-1, 4) @ camera.rules.to_opengl().T
        return np.asarray(clips[:, :2] / clips[:, 3:])

    shown = triangle.corners if divides_first else triangle.kept
    # Both pictures have one scale, so that the switch between them moves nothing else.
    reach = np.abs(np.nan_to_num(ndc(triangle.corners + triangle.kept))).max(axis=0).clip(1, _FARTHEST_NDC)
    room, shape = area.inset(18, 24, 18, 24), np.array([camera.aspect, 1])
    half = shape * (np.array([room.width, room.height]) / (2 * reach * shape)).min()

    def pixels(vertices: list[ClipVertex]) -> Points2:
        return np.asarray(room.centre + ndc(vertices) * half * (1, -1))

    frame = rectangle(*(room.centre - half), *(room.centre + half))
    shapes: list[Shape] = [Polygon(frame, palette.frustum, 0.09), Lines(loop(frame), palette.near, 1.6)]
    if triangle.kept and divides_first:
        kept = pixels(triangle.kept)
        shapes.append(Lines(loop(kept), palette.selected, 1.6, 5))
        shapes.append(Label(kept.mean(axis=0), "correct", palette.selected, (0, 0), palette.background))
    elif triangle.kept:
        shapes += _kept_shapes(pixels(triangle.kept), palette)
    if not shown:
        return area.cut(shapes)
    corners = pixels(shown)
    if divides_first and linalg.is_finite(corners):
        color = palette.wrong if triangle.dropped else palette.selected
        shapes += [Polygon(corners, color, 0.3), Lines(loop(corners), color, 2.2)]
    for vertex, at in zip(shown, corners, strict=True):
        color = _vertex_color(vertex, triangle, palette)
        name = f"{vertex.name}′" if vertex.side < 0 else vertex.name
        shapes += [*marker(at, color, palette), vertex_name(at, name, corners.mean(axis=0), color, palette)]
    return area.cut(shapes)
