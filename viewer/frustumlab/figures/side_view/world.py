"""The side view in the world, which holds still while the camera moves in it."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from frustumlab.analysis.frustum import Volume, visible_volume
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.camera.poses import LookAt
from frustumlab.figures.comparison import Comparison
from frustumlab.figures.palette import Palette
from frustumlab.figures.rays import ray_shapes
from frustumlab.figures.shapes import Dot, Label, Lines, Shape, moved
from frustumlab.figures.side_view import dataset, world_framing
from frustumlab.figures.side_view.camera_body import camera_body
from frustumlab.figures.side_view.guides import box_shapes, eye_shapes, fov_arc, frustum_shapes
from frustumlab.figures.side_view.layout import SideViewLayout, near_picture
from frustumlab.figures.side_view.other_frusta import compared_frustum, frustum_outline, own_title, seen_through
from frustumlab.figures.side_view.settings import SideViewSettings
from frustumlab.figures.side_view.viewpoint import Viewpoint, ViewSize
from frustumlab.figures.side_view.world_grid import grid_shapes
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Mask, Matrix4, Points3
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw_group import DrawGroup
from frustumlab.scene.frame import Frame

_MOST_CAMERAS_IN_A_RIG = 4


@allow_nan
def lay_out_world(
    frame: Frame, settings: SideViewSettings, size: ViewSize, palette: Palette, others: Sequence[Frame]
) -> SideViewLayout:
    group, marks = frame.shown_group, settings.marks
    camera, volume = group.camera, world_framing.fitting_volume(group)
    data = dataset.layout_to_fit(frame)
    if data and not group.draws and volume.faces:
        volume = visible_volume(camera, 0.6 * data.subject_distance)
    named = [(name, seen_through(group, other)) for name, other in settings.other_cameras]
    comparison = settings.comparison
    compared = [seen_through(group, comparison.other_camera(frame))] if comparison else []
    other_groups = [*compared, *(each for _, each in named)]
    besides = [world_framing.extra_points(settings), *world_framing.points_to_fit(other_groups)]
    camera_points = world_framing.camera_points(group, volume)
    if data:
        if len(data.posed) > _MOST_CAMERAS_IN_A_RIG:  # more are framed the same through any of them
            camera_points = camera_points[:1]
        besides.append(dataset.points_to_fit(data))
    contents = np.vstack([camera_points, world_framing.object_points(group), *besides])
    viewpoint = settings.viewpoint
    if isinstance(viewpoint, str):
        ends = [other.shown_group for other in others]
        to_fit = np.vstack([*world_framing.points_to_fit(ends), *besides]) if ends else contents
        viewpoint = world_framing.preset_direction(viewpoint, ends[0] if ends else group, data).fitted(to_fit, size)

    shapes = list(grid_shapes(viewpoint, size, palette))
    from_eye, body = world_framing.eye_to_world(group), None
    if from_eye is None:
        from_eye = linalg.translation(camera_points[0])
        in_eye_space = eye_shapes(palette, marks)
    else:
        title = own_title(comparison, volume, palette)  # on as much of the frustum as is sure to be in view
        if _is_far_plane_in_view(camera, volume, from_eye, viewpoint, size):
            assert camera.lens is not None
            volume = visible_volume(camera, 1.02 * camera.lens.far)
        color = palette.wrong if "eye" in marks.places else palette.camera
        scale = viewpoint.pixels_per_unit(size)
        faces, body = camera_body(from_eye, camera.forward_z, viewpoint.axes, scale, color, palette)
        shapes += faces
        in_eye_space = eye_shapes(palette, marks)
        _, screen_up, towards_viewer = viewpoint.axes @ from_eye[:3, :3]
        is_in_view = partial(_is_in_view, from_eye, viewpoint, size)
        in_eye_space += frustum_shapes(camera, volume, palette, marks, screen_up, is_in_view)
        in_eye_space += fov_arc(camera, volume, towards_viewer, palette)
        in_eye_space += title
        in_eye_space += ray_shapes(camera, volume.shown_distance, marks, palette)
    shapes += _in_world(in_eye_space, from_eye) + _line_of_sight(camera, palette)
    shapes += box_shapes(group, group.corners_world, marks, palette)
    for name, other in named:
        shapes += _other_frustum(name, other, palette)
    if comparison:
        shapes += _compared_frustum(comparison, compared[0], palette)
    shapes += settings.extras
    picture = near_picture(camera, volume, from_eye)
    return SideViewLayout(settings, size, viewpoint, np.eye(4), from_eye, volume, contents, shapes, picture, body)


def _in_world(shapes: list[Shape], from_eye: Matrix4) -> list[Shape]:
    rotation, eye = from_eye[:3, :3].T, from_eye[:3, 3]

    def to_world(points: Points3) -> Points3:
        return np.asarray(points @ rotation + eye)

    return [moved(shape, to_world) for shape in shapes]


def _is_far_plane_in_view(
    camera: DrawCamera, volume: Volume, from_eye: Matrix4, viewpoint: Viewpoint, size: ViewSize
) -> bool:
    """Whether the view has room for a far plane that the volume stops short of, as it has after zooming out."""
    lens = camera.lens
    if lens is None or not volume.shown_distance < lens.far < math.hypot(*size) / viewpoint.pixels_per_unit(size):
        return False
    return bool(_is_in_view(from_eye, viewpoint, size, np.array([(0, 0, camera.forward_z * lens.far)])).all())


def _is_in_view(from_eye: Matrix4, viewpoint: Viewpoint, size: ViewSize, points_eye: Points3) -> Mask:
    pixels = viewpoint.to_pixels(linalg.transform(from_eye[:3], points_eye), size)
    return np.asarray(((pixels >= 0) & (pixels <= size)).all(axis=1))


def _line_of_sight(camera: DrawCamera, palette: Palette) -> list[Shape]:
    """A line from the eye to the target, for a camera that has one."""
    pose = camera.pose
    if not isinstance(pose, LookAt):
        return []
    ends = np.array([pose.eye, pose.target])
    return [Lines(ends[None], palette.faint, dash=2, opacity=0.8), Dot(ends[1], palette.ink, 3, hollow=True)]


def _other_frustum(name: str, group: DrawGroup, palette: Palette) -> list[Shape]:
    from_eye, volume = world_framing.eye_to_world(group), world_framing.fitting_volume(group)
    if from_eye is None:
        return []
    label = Label(np.zeros(3), name, palette.other_camera, (-1, 0), palette.background)
    return _in_world([label, *frustum_outline(group.camera, volume, palette)], from_eye)


def _compared_frustum(comparison: Comparison, group: DrawGroup, palette: Palette) -> list[Shape]:
    from_eye, volume = world_framing.eye_to_world(group), world_framing.fitting_volume(group)
    if from_eye is None:
        return []
    return _in_world(compared_frustum(comparison, group.camera, volume, palette), from_eye)
