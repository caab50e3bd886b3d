"""The side view of the shown pass. It is laid out in eye space, so the frustum holds still and the world moves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from frustumlab.analysis.frustum import Volume, shown_distance, visible_volume
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.common.numbers import brief
from frustumlab.editing.navigation import as_look_at
from frustumlab.figures.legend import legend
from frustumlab.figures.marks import Marks
from frustumlab.figures.palette import Palette
from frustumlab.figures.rays import ray_shapes
from frustumlab.figures.shapes import Dot, Drawing, Label, Lines, Polygon, Shape, moved
from frustumlab.figures.side_view_guides import box_shapes, frustum_shapes, ground_shapes
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4, Points2, Points3
from frustumlab.geometry.clipping import cut_segments
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw_group import DrawGroup
from frustumlab.scene.frame import Frame

_MARGIN_PIXELS = np.array([34.0, 40.0])  # kept free for labels
_SMALLEST_W = 0.02  # on the way to NDC, the eye goes off to infinity


@dataclass(frozen=True)
class Orbit:
    """Where the side view looks from, relative to the camera."""

    yaw: float = 62.0
    pitch: float = 16.0
    zoom: float = 1.0
    pan: tuple[float, float] = (0.0, 0.0)  # fractions of the view's height


# Side is turned a little, or the picture on the near plane would be seen edge on.
PRESETS = {"side": Orbit(), "top": Orbit(90, 90), "front": Orbit(180, 0)}


@dataclass(frozen=True, eq=False)
class NearPicture:
    """Where the camera's picture is put on the near plane."""

    corners: Points3
    texture_coordinates: Points2  # in the whole image, from its bottom left


@dataclass(frozen=True, eq=False)
class SideViewLayout:
    """The side view's matrices and shapes. Its space is eye space, or some way from there to NDC."""

    from_world: Matrix4  # the world to that space
    to_clip: Matrix4  # that space to the side view's own clip space
    shapes: list[Shape]
    picture: NearPicture | None


@allow_nan
def lay_out_side_view(
    frame: Frame, orbit: Orbit, size: tuple[float, float], palette: Palette, marks: Marks, others: Sequence[Frame] = ()
) -> SideViewLayout:
    """The layout for a view of this size. `others` are kept in view too, so that an animation holds still."""
    group, morph = _with_finite_view(frame.shown_group), frame.display.morph
    camera = group.camera
    distance = max(shown_distance(each) for each in (group, *(other.shown_group for other in others)))
    has_frustum = linalg.is_finite(frame.shown_camera.view)
    volume = visible_volume(camera, distance) if has_frustum else Volume({}, None, distance)
    from_eye = _towards_ndc(camera, morph, distance)

    shapes = ground_shapes(camera, distance, palette, 1 - morph) if morph < 1 else []
    shapes += frustum_shapes(camera, volume, palette, marks, morph)
    shapes += ray_shapes(camera, distance, marks, palette)
    shapes += box_shapes(group, marks, palette)
    if morph:
        shapes = _warped(shapes, from_eye)

    to_fit = [_points_to_fit(group, volume, from_eye)]
    for other in others:
        other_from_eye = _towards_ndc(other.shown_camera, other.display.morph, distance)
        to_fit.append(_points_to_fit(other.shown_group, visible_volume(other.shown_camera, distance), other_from_eye))
    to_clip = _fitted_orthographic(np.vstack(to_fit), orbit, size)
    return SideViewLayout(from_eye @ camera.view, to_clip, shapes, _near_picture(camera, volume, from_eye))


def _with_finite_view(group: DrawGroup) -> DrawGroup:
    """The group; or, as a camera with no direction has no eye space, the same with the nearest valid camera."""
    if linalg.is_finite(group.camera.view):
        return group
    camera = replace(group.camera, pose=as_look_at(group))
    return DrawGroup([render_pass.with_camera(camera) for render_pass in group.passes])


def _towards_ndc(camera: DrawCamera, morph: float, distance: float) -> Matrix4:
    """The matrix that takes eye space this fraction of the way to the NDC cube, placed halfway along the frustum."""
    half_side, middle_z = 0.27 * distance, camera.forward_z * distance / 2
    depth_sign = camera.forward_z if camera.nearer_is_less else -camera.forward_z
    place_cube = linalg.translation((0, 0, middle_z)) @ linalg.scaling(half_side, half_side, half_side * depth_sign)
    to_cube = place_cube @ camera.gl_projection / (camera.gl_projection[3] @ (0, 0, middle_z, 1))
    if not morph or not linalg.is_finite(to_cube):
        return np.eye(4)
    # A blend of two matrices is a matrix, so straight lines stay straight all the way.
    return np.asarray((1 - morph) * np.eye(4) + morph * to_cube)


def _warped(shapes: list[Shape], from_eye: Matrix4) -> list[Shape]:
    """The shapes through the matrix, without what it sends towards infinity."""
    limit = from_eye[3] - (0, 0, 0, _SMALLEST_W)
    kept: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, Lines):
            kept.append(replace(shape, segments=cut_segments(shape.segments, [limit])))
        elif isinstance(shape, Polygon) or linalg.transform(limit[None], shape.at)[0] > 0.4:
            kept.append(shape)
    return [moved(shape, lambda points: linalg.project(from_eye, points)) for shape in kept]


def _points_to_fit(group: DrawGroup, volume: Volume, from_eye: Matrix4) -> Points3:
    """The eye, the frustum's corners, and six points on each object's bounding sphere."""
    spheres = group.finite_spheres_eye
    on_spheres = spheres.centres[:, None] + spheres.radii[:, None, None] * np.vstack([np.eye(3), -np.eye(3)])
    points = np.vstack([np.zeros(3), linalg.project(from_eye, volume.points[1:]), on_spheres.reshape(-1, 3)])
    return np.asarray(points[np.isfinite(points).all(axis=1)])


def _fitted_orthographic(points: Points3, orbit: Orbit, size: tuple[float, float]) -> Matrix4:
    """A view of the points from the orbit. It is orthographic, so that the only perspective on show is the camera's."""
    rotation = linalg.rotation((1, 0, 0), orbit.pitch) @ linalg.rotation((0, 1, 0), -orbit.yaw)
    seen = points @ rotation[:3, :3].T
    centre, extent = (seen.max(axis=0) + seen.min(axis=0)) / 2, np.ptp(seen, axis=0)
    span = linalg.length(extent) or 1.0
    room = np.maximum(np.subtract(size, 2 * _MARGIN_PIXELS), np.multiply(size, 0.5))
    pixels_per_unit = orbit.zoom * float((room / np.maximum(extent[:2], 0.05 * span)).min())
    scale = linalg.scaling(2 * pixels_per_unit / size[0], 2 * pixels_per_unit / size[1], -0.25 / span)
    pan = linalg.translation((2 * orbit.pan[0] * size[1] / size[0], -2 * orbit.pan[1], 0))
    matrix: Matrix4 = pan @ scale @ linalg.translation(-centre) @ rotation
    return matrix


def _near_picture(camera: DrawCamera, volume: Volume, from_eye: Matrix4) -> NearPicture | None:
    near = volume.faces.get("near")
    if near is None:
        return None
    window = camera.to_window(linalg.transform(camera.gl_projection, near))[:, :2]
    if not linalg.is_finite(window):
        return None
    return NearPicture(linalg.project(from_eye, near), window / camera.image_size * (1, -1) + (0, 1))


@allow_nan
def to_pixels(layout: SideViewLayout, size: tuple[float, float], points: Points3) -> Points2:
    """Where points of the layout's space are in the view, from its top left."""
    return np.asarray((linalg.project(layout.to_clip, points)[..., :2] * (1, -1) + 1) / 2 * size)


def annotations(frame: Frame, layout: SideViewLayout, size: tuple[float, float], palette: Palette) -> Drawing:
    """What is painted over the GL picture: dots, labels and the legend."""
    group = frame.shown_group
    flat = [shape for shape in layout.shapes if isinstance(shape, Dot | Label)]
    shapes = [moved(shape, lambda points: to_pixels(layout, size, points)) for shape in flat]
    entries = []
    if not (np.abs(group.corners_clip[..., :3]) <= group.corners_clip[..., 3:]).all():
        entries.append(("clipped", palette.clipped, "hatch"))
    if any(render_pass.state.cull != "none" for render_pass in group.passes):
        entries.append(("culled", palette.culled, "dots"))
    shapes += legend(entries, np.array([10, size[1] - 14]), palette)
    if morph := frame.display.morph:
        shapes.append(
            Label(np.array([4, 14]), _morph_caption(group.camera, morph), palette.ink, (1, 0), palette.background)
        )
    return Drawing(size, shapes)


def _morph_caption(camera: DrawCamera, morph: float) -> str:
    if morph < 1:
        return f"{brief(100 * morph, 2)}% of the way to NDC"
    return "NDC: x, y from -1 to 1, z from 0 to 1" if camera.rules.zero_to_one else "NDC: the cube from -1 to 1"
