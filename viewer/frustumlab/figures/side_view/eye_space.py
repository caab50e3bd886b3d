"""The side view in eye space, where the frustum holds still and the world moves; and on the way from there to NDC."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from frustumlab.analysis.frustum import Volume, shown_distance, visible_volume
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.editing.navigation import as_look_at
from frustumlab.figures.comparison import Comparison
from frustumlab.figures.palette import Palette
from frustumlab.figures.rays import ray_shapes
from frustumlab.figures.shapes import Lines, Polygon, Shape, moved, points_of
from frustumlab.figures.side_view.guides import (
    box_shapes,
    eye_shapes,
    fov_arc,
    frustum_shapes,
    ground_shapes,
    up_marker,
)
from frustumlab.figures.side_view.layout import SideViewLayout, finite_points, near_picture
from frustumlab.figures.side_view.ndc_cube import ndc_cube_shapes
from frustumlab.figures.side_view.other_frusta import compared_frustum, own_title, seen_through
from frustumlab.figures.side_view.settings import SideViewSettings
from frustumlab.figures.side_view.viewpoint import Preset, Viewpoint, ViewSize
from frustumlab.figures.side_view.world_framing import eye_to_world
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4, Point3, Points3
from frustumlab.geometry.clipping import cut_segments
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw_group import DrawGroup
from frustumlab.scene.frame import Frame

_SMALLEST_W = 0.02  # on the way to NDC, the eye goes off to infinity
_DIRECTIONS: dict[Preset, Viewpoint] = {
    "overview": Viewpoint(62, 16),
    "top": Viewpoint(90, 90),
    "side": Viewpoint(90, 0),
    "front": Viewpoint(180, 0),
}


@allow_nan
def lay_out_eye_space(
    frame: Frame, settings: SideViewSettings, size: ViewSize, palette: Palette, others: Sequence[Frame]
) -> SideViewLayout:
    group, morph, marks = _with_finite_view(frame.shown_group), frame.display.morph, settings.marks
    camera = group.camera
    distance = max(shown_distance(each) for each in (group, *(other.shown_group for other in others)))
    has_frustum = linalg.is_finite(frame.shown_camera.view)
    volume = visible_volume(camera, distance) if has_frustum else Volume({}, None, distance)
    from_eye = _towards_ndc(camera, morph, distance)

    to_fit = [_points_to_fit(group, volume, from_eye)]
    compared = _compared_frustum(settings.comparison, frame, group, palette) if settings.comparison else []
    if not morph:
        to_fit += [finite_points(points_of(shape).reshape(-1, 3)) for shape in compared]
    for other in others:
        other_from_eye = _towards_ndc(other.shown_camera, other.display.morph, distance)
        to_fit.append(_points_to_fit(other.shown_group, visible_volume(other.shown_camera, distance), other_from_eye))
    cube = _ndc_cube(camera, distance, settings.viewpoint, palette) if morph == 1 and volume.faces else []
    to_fit += [points_of(shape).reshape(-1, 3) for shape in cube]
    contents, viewpoint = np.vstack(to_fit), settings.viewpoint
    if isinstance(viewpoint, str):
        viewpoint = _DIRECTIONS[viewpoint].fitted(contents, size)

    shapes = ground_shapes(camera, distance, palette, 1 - morph) if morph < 1 else []
    shapes += eye_shapes(palette, marks)
    if not cube:
        shapes += frustum_shapes(camera, volume, palette, marks, viewpoint.axes[1])
        shapes += up_marker(camera, volume, palette, morph)
    if not morph:
        shapes += fov_arc(camera, volume, viewpoint.axes[2], palette)
    shapes += ray_shapes(camera, distance, marks, palette)
    shapes += box_shapes(group, group.corners_eye, marks, palette)
    shapes += compared + own_title(settings.comparison, volume, palette)
    if morph:
        shapes = _warped(shapes, from_eye) + cube
    picture = near_picture(camera, volume, from_eye)
    return SideViewLayout(
        settings, size, viewpoint, from_eye @ camera.view, from_eye, volume, contents, shapes, picture
    )


def _compared_frustum(comparison: Comparison, frame: Frame, group: DrawGroup, palette: Palette) -> list[Shape]:
    """The other scene's frustum, in the open scene's eye space."""
    other = seen_through(group, comparison.other_camera(frame))
    to_world = eye_to_world(other)
    if to_world is None:
        return []
    shapes = compared_frustum(comparison, other.camera, visible_volume(other.camera, shown_distance(other)), palette)
    return [moved(shape, lambda points: linalg.project(group.camera.view @ to_world, points)) for shape in shapes]


def _with_finite_view(group: DrawGroup) -> DrawGroup:
    """The group; or, as a camera with no direction has no eye space, the same with the nearest valid camera."""
    if linalg.is_finite(group.camera.view):
        return group
    camera = replace(group.camera, pose=as_look_at(group))
    return seen_through(group, camera)


def _cube_placement(camera: DrawCamera, distance: float) -> Matrix4:
    """The matrix that puts the NDC cube halfway along the frustum, with its near face towards the eye."""
    half_side, middle_z = 0.27 * distance, camera.forward_z * distance / 2
    depth_sign = camera.forward_z if camera.nearer_is_less else -camera.forward_z
    return linalg.translation((0, 0, middle_z)) @ linalg.scaling(half_side, half_side, half_side * depth_sign)


def _ndc_cube(camera: DrawCamera, distance: float, viewpoint: Viewpoint | Preset, palette: Palette) -> list[Shape]:
    placement = _cube_placement(camera, distance)
    direction = _DIRECTIONS[viewpoint] if isinstance(viewpoint, str) else viewpoint
    shapes = ndc_cube_shapes(camera, direction.axes * np.sign(np.diag(placement)[:3]), palette)
    return [moved(shape, lambda points: linalg.project(placement, points)) for shape in shapes]


def _towards_ndc(camera: DrawCamera, morph: float, distance: float) -> Matrix4:
    """The matrix that takes eye space this fraction of the way to the NDC cube."""
    middle_w = camera.gl_projection[3] @ (0, 0, camera.forward_z * distance / 2, 1)
    to_cube = _cube_placement(camera, distance) @ camera.gl_projection / middle_w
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
        elif isinstance(shape, Polygon) or _stays_in_sight(shape.at, from_eye):
            kept.append(shape)
    return [moved(shape, lambda points: linalg.project(from_eye, points)) for shape in kept]


def _stays_in_sight(point: Point3, from_eye: Matrix4) -> bool:
    """Whether a label's point is not yet on its way to infinity, as the eye soon is."""
    w = linalg.transform(from_eye, point)[3]
    return bool(w > (_SMALLEST_W if point[2] else 0.4))


def _points_to_fit(group: DrawGroup, volume: Volume, from_eye: Matrix4) -> Points3:
    """The eye, the frustum's corners, and six points on each object's bounding sphere."""
    spheres = group.finite_spheres_eye
    on_spheres = spheres.centres[:, None] + spheres.radii[:, None, None] * np.vstack([np.eye(3), -np.eye(3)])
    points = np.vstack([np.zeros(3), linalg.project(from_eye, volume.points[1:]), on_spheres.reshape(-1, 3)])
    return finite_points(points)
