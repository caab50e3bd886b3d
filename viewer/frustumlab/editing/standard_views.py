"""The family of projections: the parallel views of technical drawing, and stereo pairs.

Each keeps the target, and the size of what is there.
"""

import math
from dataclasses import replace

import numpy as np

from frustumlab.camera.lens import Lens
from frustumlab.camera.poses import LookAt
from frustumlab.camera.projections import Frustum, Orthographic, Perspective, ProjectionMatrix, convert_projection
from frustumlab.common.errors import InputError
from frustumlab.editing.navigation import as_look_at, is_z_up
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point3
from frustumlab.scene.frame import Frame
from frustumlab.scene.passes import Pass
from frustumlab.scene.scene import Scene

# From the target to the eye, as right, up and back. An axis is shortened to the sine of its angle with that direction.
ISOMETRIC = (1.0, 1.0, 1.0)
DIMETRIC = (1.0, 1.0, math.sqrt(7))  # 1 : 1 : 1/2
# How long a unit of depth is drawn.
CAVALIER, CABINET = 1.0, 0.5

_EYE_NAMES = ("left eye", "right eye")
_EYE_SEPARATION = 1 / 8  # of the distance to the target: more than is comfortable, so that the difference shows


def single_perspective(frame: Frame) -> Scene:
    frame = _with_one_camera(frame)
    camera, distance = frame.shown_camera, frame.shown_group.subject_distance
    projection = convert_projection(camera.given_projection, Perspective, distance, frame.size, camera.rules)
    return frame.scene.replace(projection=projection)


def axonometric(frame: Frame, direction: tuple[float, float, float]) -> Scene:
    frame = _with_one_camera(frame)
    return frame.scene.replace(camera=_seen_from(frame, direction), projection=_orthographic(frame))


def oblique(frame: Frame, depth_scale: float) -> Scene:
    """A front view in which depth runs up and to the right at 45°. It is a matrix, so the image's size is fixed."""
    frame = _with_one_camera(frame)
    camera, distance = frame.shown_camera, frame.shown_group.subject_distance
    shear = np.eye(4)
    shear[:2, 2:] = -depth_scale * math.sqrt(0.5) * np.array([1, distance])  # nothing moves at the target's distance
    matrix = _orthographic(frame).matrix(camera.aspect, camera.rules) @ shear
    image = frame.scene.image.replace(width=frame.size[0], height=frame.size[1])
    return frame.scene.replace(camera=_seen_from(frame, (0, 0, 1)), projection=ProjectionMatrix.of(matrix), image=image)


def stereo_pair(frame: Frame, *, is_toed_in: bool) -> Scene:
    """Two passes side by side, in which the target is in the middle of both pictures."""
    frame = frame.with_scene(single_perspective(frame))
    scene, pose, distance = frame.scene, as_look_at(frame.shown_group), frame.shown_group.subject_distance
    half_size = (max(frame.size[0] // 2, 1), frame.size[1])
    lens = scene.projection.replace(aspect=None).lens(half_size[0] / half_size[1], frame.shown_camera.rules)
    assert isinstance(lens, Lens)
    passes = []
    for index, side in enumerate((-1, 1)):
        shift = side * _EYE_SEPARATION / 2
        offset: Point3 = pose.matrix()[0, :3] * shift * distance
        camera = pose.replace(eye=linalg.as_vector(pose.eye + offset))
        sides = lens
        if not is_toed_in:  # the axes stay parallel, and the frusta lean instead
            camera = camera.replace(target=linalg.as_vector(pose.target + offset))
            sides = replace(lens, left=lens.left - shift, right=lens.right - shift)
        projection = Frustum.from_lens(sides, half_size)
        passes.append(
            Pass(name=_EYE_NAMES[index], viewport=(index / 2, 0, 0.5, 1), camera=camera, projection=projection)
        )
    return scene.replace(
        passes=passes,
        objects=[item.replace(passes=(0, 1) if item.passes else ()) for item in scene.objects],
        image=scene.image.replace(width=2 * half_size[0], height=half_size[1]),
    )


def _with_one_camera(frame: Frame) -> Frame:
    """The frame without its stereo pair. Raises InputError if it has passes of another kind."""
    scene = frame.scene
    if not scene.passes:
        return frame
    if tuple(each.name for each in scene.passes) != _EYE_NAMES:
        raise InputError("This scene has passes of its own. Change their cameras one by one.")
    objects = [item.replace(passes=(0,) if item.passes else ()) for item in scene.objects]
    return frame.with_scene(scene.replace(passes=(), objects=objects, display=scene.display.replace(shown_pass=0)))


def _orthographic(frame: Frame) -> Orthographic:
    camera, distance = frame.shown_camera, frame.shown_group.subject_distance
    projection = camera.given_projection
    if camera.lens is None and not camera.projection[3, :3].any():  # an oblique one: its shear is taken out
        unsheared = camera.projection.copy()
        unsheared[:2, 2:] = 0
        projection = ProjectionMatrix.of(unsheared)
    converted = convert_projection(projection, Orthographic, distance, frame.size, camera.rules)
    assert isinstance(converted, Orthographic)
    return converted


def _seen_from(frame: Frame, direction: tuple[float, float, float]) -> LookAt:
    pose, (right, up, back) = as_look_at(frame.shown_group), direction
    z_up = is_z_up(frame.shown_camera)
    offset = linalg.unit((right, -back, up) if z_up else direction) * frame.shown_group.subject_distance
    return pose.replace(eye=linalg.as_vector(pose.target + offset, 10), up=(0, 0, 1) if z_up else (0, 1, 0))
