"""The side view's contents. It is laid out in eye space, so the frustum holds still and the world moves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from frustumlab.common.numbers import brief, round_up
from frustumlab.editing.navigation import pose_of, up_axis
from frustumlab.figures.legend import legend
from frustumlab.figures.marks import Marks
from frustumlab.figures.palette import Palette
from frustumlab.figures.rays import beyond_label, plane_label, sight_shapes
from frustumlab.figures.shapes import Dot, Drawing, Label, Lines, Polygon, Shape, SideViewLayout, loop, moved
from frustumlab.geometry import linalg
from frustumlab.geometry.clipping import cut_segments
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.scene.frame import Frame
from frustumlab.scene.frustum import Volume, readable_reach, spheres_eye, visible_volume

_MARGIN = np.array([34.0, 40.0])  # pixels kept free for labels
_SMALLEST_W = 0.02  # on the way to NDC, the eye goes off to infinity


@dataclass(frozen=True)
class Orbit:
    """Where the side view looks from, relative to the camera."""

    yaw: float = 62.0
    pitch: float = 16.0
    zoom: float = 1.0
    pan: tuple[float, float] = (0.0, 0.0)  # shares of the view's height


# Side is turned a little, or the picture on the near plane would be seen edge on.
PRESETS = {"side": Orbit(), "top": Orbit(90, 90), "front": Orbit(180, 0)}


@allow_nan
def lay_out_side_view(
    frame: Frame, orbit: Orbit, size: tuple[float, float], palette: Palette, marks: Marks, others: Sequence[Frame] = ()
) -> SideViewLayout:
    """`others` are kept in view too, so that an animation holds still."""
    has_view, frame = linalg.is_finite(frame.view), _with_a_view(frame)
    reach = max(readable_reach(each) for each in (frame, *others))
    volume = visible_volume(frame, reach) if has_view else Volume({}, None, reach)
    morph = frame.scene.display.morph
    from_eye = _towards_ndc(frame, reach)
    world = _grid(frame, reach, palette, 1 - morph) if morph < 1 else []
    shapes = [*world, *_frustum(frame, volume, palette, marks), *sight_shapes(frame, reach, marks, palette)]
    for item in frame.placed:
        if item.index in marks.objects or (item.index == marks.selected and len(frame.placed) > 1):
            color = palette.wrong if item.index in marks.objects else palette.selected
            shapes.append(Lines(item.corners_eye[linalg.BOX_EDGES], color, 1.2, dash=4))
    picture = _picture(frame, volume)
    if morph:
        shapes = _warped(shapes, from_eye)
        if picture is not None:
            picture[:, :3] = linalg.project(from_eye, picture[:, :3])
    focus = [_focus(frame, volume, from_eye)]
    focus += [_focus(other, visible_volume(other, reach), _towards_ndc(other, reach)) for other in others]
    return SideViewLayout(from_eye @ frame.view, _fitted(np.vstack(focus), orbit, size), shapes, picture)


def _with_a_view(frame: Frame) -> Frame:
    """A camera with no direction has no eye space, so the nearest one that has stands in for the layout."""
    if linalg.is_finite(frame.view):
        return frame
    return frame.showing(frame.scene.replace(camera=pose_of(frame.scene)))


def _towards_ndc(frame: Frame, reach: float) -> Array:
    """A blend of two matrices is a matrix, so straight lines stay straight all the way."""
    morph, half = frame.scene.display.morph, 0.27 * reach
    ahead = float(frame.distance(np.array([0, 0, 1.0])))
    cube = linalg.translation((0, 0, ahead * reach / 2))
    cube = cube @ linalg.scaling(half, half, half * ahead * (1 if frame.nearer_is_less else -1))
    to_cube = cube @ frame.gl_projection / (frame.gl_projection[3] @ (0, 0, ahead * reach / 2, 1))
    return (1 - morph) * np.eye(4) + morph * to_cube if morph and linalg.is_finite(to_cube) else np.eye(4)


def _warped(shapes: list[Shape], from_eye: Array) -> list[Shape]:
    limit = from_eye[3] - (0, 0, 0, _SMALLEST_W)
    kept: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, Lines):
            kept.append(replace(shape, segments=cut_segments(shape.segments, [limit])))
        elif isinstance(shape, Polygon) or linalg.transform(limit[None], shape.at)[0] > 0.4:
            kept.append(shape)
    return [moved(shape, lambda points: linalg.project(from_eye, points)) for shape in kept]


def _focus(frame: Frame, volume: Volume, from_eye: Array) -> Array:
    points = [np.zeros((1, 3)), linalg.project(from_eye, volume.points[1:])]
    points += [centre + radius * np.vstack([np.eye(3), -np.eye(3)]) for centre, radius in spheres_eye(frame)]
    everything = np.vstack(points)
    return np.asarray(everything[np.isfinite(everything).all(axis=1)])


def _fitted(points: Array, orbit: Orbit, size: tuple[float, float]) -> Array:
    """An orthographic view, so that the only perspective on show is the camera's."""
    turn = linalg.rotation((1, 0, 0), orbit.pitch) @ linalg.rotation((0, 1, 0), -orbit.yaw)
    seen = points @ turn[:3, :3].T
    centre, extent = (seen.max(axis=0) + seen.min(axis=0)) / 2, np.ptp(seen, axis=0)
    span = linalg.length(extent) or 1.0
    room = np.maximum(np.subtract(size, 2 * _MARGIN), np.multiply(size, 0.5))
    pixels_per_unit = orbit.zoom * float((room / np.maximum(extent[:2], 0.05 * span)).min())
    scale = linalg.scaling(2 * pixels_per_unit / size[0], 2 * pixels_per_unit / size[1], -0.25 / span)
    pan = linalg.translation((2 * orbit.pan[0] * size[1] / size[0], -2 * orbit.pan[1], 0))
    matrix: Array = pan @ scale @ linalg.translation(-centre) @ turn
    return matrix


def _grid(frame: Frame, reach: float, palette: Palette, opacity: float) -> list[Shape]:
    """The world's ground plane and axes."""
    step = 10.0 ** math.floor(math.log10(reach / 2.5)) if 1e-300 < reach < 1e300 else 1.0
    step *= 5 if reach / step > 18 else 2 if reach / step > 11 else 1
    count = min(math.ceil(0.45 * reach / step), 12) if math.isfinite(reach) else 1
    ground = np.delete(np.eye(3), up_axis(frame), axis=0)
    middle = linalg.transform(linalg.inverse(frame.view), (0, 0, -reach / 2))[:3]
    ticks = np.arange(-count, count + 1)
    lines = np.stack([np.column_stack([ticks, np.full(len(ticks), end)]) for end in (-count, count)], axis=1)
    cells = np.vstack([lines, lines[..., ::-1]]) + np.round(ground @ middle / step)
    shapes: list[Shape] = [
        Lines(linalg.transform(frame.view, cells * step @ ground)[..., :3], palette.grid, opacity=opacity, behind=True)
    ]
    origin = frame.view[:3, 3]
    if linalg.length(origin) < 1.5 * reach and opacity == 1:
        for axis, name, color in zip(np.eye(3), "xyz", palette.axes, strict=True):
            tip = linalg.transform(frame.view, axis * round_up(0.14 * reach, 2))[:3]
            shapes += [Lines(np.array([[origin, tip]]), color, 1.4), Label(tip, name, color, plate=palette.background)]
    return shapes


def _frustum(frame: Frame, volume: Volume, palette: Palette, marks: Marks) -> list[Shape]:
    def weight(place: str, usual: float) -> float:
        return 3.5 if place in marks.places else usual

    eye = np.zeros(3)
    sides = [face for name, face in volume.faces.items() if name not in ("near", "far")]
    shapes: list[Shape] = [Polygon(face, palette.frustum, 0.06) for face in sides]
    if sides:
        edges = np.vstack([loop(face) for face in sides])
        lengthwise = edges[np.abs(edges[:, 0, 2] - edges[:, 1, 2]) > 1e-9 * volume.reach]
        shapes.append(Lines(lengthwise if frame.lens else edges, palette.frustum, weight("sides", 1.1)))
    near = volume.faces.get("near")
    if near is not None and frame.lens is not None and frame.lens.perspective:
        shapes.append(Lines(np.stack([np.zeros_like(near), near], axis=1), palette.frustum, dash=3, opacity=0.8))
    for name, color, dash, below in (("near", palette.near, 0, True), ("far", palette.far, 9, False)):
        if (face := volume.faces.get(name)) is not None:
            shapes += [Polygon(face, color, 0.1)] if name == "far" else []
            shapes.append(Lines(loop(face), color, weight(name, 1.8), dash))
            corner = face[(np.argmin if below else np.argmax)(face[:, 1] - 1e-3 * face[:, 0] * (1 if below else -1))]
            shapes.append(Label(corner, plane_label(frame, name), color, (0, 1 if below else -1), palette.background))
    if (end := volume.cut_end) is not None:
        shapes.append(Lines(loop(end), palette.far, weight("far", 1.2), dash=2, opacity=0.8))
        top = end[np.argmax(end[:, 1] + 1e-3 * end[:, 0])]
        shapes.append(Label(top, beyond_label(frame, volume), palette.far, plate=palette.background))
    shapes += _up_marker(frame, volume, palette)
    color = palette.wrong if "eye" in marks.places else palette.ink
    # The first label keeps its place, and later ones step aside.
    return [Label(eye, "eye", color, (-1, 0), palette.background), *shapes, Dot(eye, color, weight("eye", 2) + 2)]


def _up_marker(frame: Frame, volume: Volume, palette: Palette) -> list[Shape]:
    """A triangle on the edge that becomes the top of the picture."""
    face = volume.faces.get("near", volume.cut_end)
    if face is None or frame.lens is None:
        return []
    heights = np.nan_to_num(linalg.project(frame.gl_projection, face)[:, 1])
    base, centre = face[np.argsort(heights)[-2:]].mean(axis=0), face.mean(axis=0)
    size = 0.035 * volume.reach
    if frame.scene.display.morph:  # the near plane is about to be magnified
        size = min(size, 0.2 * linalg.length(base - centre))
    up, across = np.array([0, math.copysign(size, (base - centre)[1]), 0]), np.array([0.7 * size, 0, 0])
    corners = np.array([base - across, base + across, base + up]) + 0.25 * up
    return [Polygon(corners, palette.near), Label(corners[2], "up", palette.near, plate=palette.background)]


def _picture(frame: Frame, volume: Volume) -> Array | None:
    near = volume.faces.get("near")
    if near is None:
        return None
    corners = np.hstack([near, linalg.project(frame.gl_projection, near)[:, :2] / 2 + 0.5])
    return corners if linalg.is_finite(corners) else None


@allow_nan
def to_pixels(stage: SideViewLayout, size: tuple[float, float], points: Array) -> Array:
    """x and y from the top left."""
    return np.asarray((linalg.project(stage.to_clip, points)[..., :2] * (1, -1) + 1) / 2 * size)


def annotations(frame: Frame, stage: SideViewLayout, size: tuple[float, float], palette: Palette) -> Drawing:
    """What is painted over the GL picture: dots, labels and the legend."""
    flat = [shape for shape in stage.shapes if isinstance(shape, Dot | Label)]
    shapes = [moved(shape, lambda points: to_pixels(stage, size, points)) for shape in flat]
    corners = (linalg.transform(item.to_clip, linalg.box_corners(item.mesh.bounds)) for item in frame.placed)
    is_cut = not all((np.abs(clip[:, :3]) <= clip[:, 3:]).all() for clip in corners)
    entries = [("clipped", palette.clipped, "hatch")] if is_cut else []
    entries += [("culled", palette.culled, "dots")] if frame.scene.state.cull != "none" else []
    shapes += legend(entries, np.array([10, size[1] - 14]), palette)
    if morph := frame.scene.display.morph:
        text = "NDC: the cube from -1 to 1" if morph == 1 else f"{brief(100 * morph, 2)}% of the way to NDC"
        if morph == 1 and frame.rules.zero_to_one:
            text = "NDC: x, y from -1 to 1, z from 0 to 1"
        shapes.append(Label(np.array([4, 14]), text, palette.ink, (1, 0), palette.background))
    return Drawing(size, shapes)
