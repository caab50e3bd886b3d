"""Camera moves: orbit, pan and dolly. Each returns a pose of the kind that the camera had."""

import math

import numpy as np

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.camera.poses import LookAt, Pose, ViewMatrix
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4, Point3
from frustumlab.geometry.linalg import as_vector
from frustumlab.records.declarations import LARGEST_NUMBER
from frustumlab.scene.draw_group import DrawGroup

_POLE_DEGREES = 0.5  # the mouse stops this far short of up; typed numbers do not


def _to_right_handed(camera: DrawCamera) -> Matrix4:
    """The matrix that turns a left-handed program's view, which looks down +z, to look down -z, and back."""
    if not (camera.pose.is_raw_matrix and camera.forward_z > 0):
        return np.eye(4)
    return linalg.scaling(-1 if np.linalg.det(camera.view) > 0 else 1, 1, -1)


def as_look_at(group: DrawGroup) -> LookAt:
    """The group's camera as a valid eye, target and up, whatever its kind and handedness."""
    pose = group.camera.pose
    if pose.is_raw_matrix:
        pose = ViewMatrix.of(_to_right_handed(group.camera) @ group.camera.view)
    return LookAt.from_pose(pose, group.subject_distance).made_valid()


def moved_to(group: DrawGroup, eye: Point3, target: Point3) -> Pose:
    """The group's pose with this eye and target; unchanged if those are beyond what a scene can hold."""
    old_pose = group.camera.pose
    if not np.abs([eye, target]).max() < LARGEST_NUMBER / 4:  # too large, or NaN
        return old_pose
    # Far from the origin, a camera needs more digits to stay where it was put.
    remoteness = max(linalg.length(eye), linalg.length(target)) / max(linalg.length(eye - target), 1e-300)
    digits = 5 + int(math.log10(min(max(remoteness, 1), 1e11)))
    look_at = as_look_at(group)
    if not np.array_equal(target, look_at.target):
        look_at = look_at.replace(target=as_vector(target, digits))
    look_at = look_at.replace(eye=as_vector(eye, digits)).made_valid()
    if old_pose.is_raw_matrix:
        return ViewMatrix.from_view(_to_right_handed(group.camera) @ look_at.matrix(), 1)
    return type(old_pose).from_pose(look_at, 1)


def orbit(group: DrawGroup, right_degrees: float, down_degrees: float) -> Pose:
    """The pose from which the subject has turned with the mouse."""
    look_at = as_look_at(group)
    offset = np.subtract(look_at.eye, look_at.target)
    from_pole = math.degrees(math.acos(np.clip(linalg.unit(offset) @ linalg.unit(look_at.up), -1, 1)))
    rise = from_pole - min(max(from_pole - down_degrees, _POLE_DEGREES), 180 - _POLE_DEGREES)
    about_up = linalg.rotation(look_at.up, -right_degrees * _to_right_handed(group.camera)[0, 0])
    about_right = linalg.rotation(look_at.matrix()[0, :3], -rise)
    return moved_to(group, look_at.target + (about_up @ about_right)[:3, :3] @ offset, np.array(look_at.target))


def pan(group: DrawGroup, right_fraction: float, down_fraction: float) -> Pose:
    """The pose in which the subject has followed a mouse that moved by these fractions of the viewport's height."""
    look_at, lens = as_look_at(group), group.camera.lens
    distance = math.dist(look_at.eye, look_at.target)
    height = 0.0
    if lens is not None:
        height = abs(lens.top - lens.bottom) * (distance if lens.perspective else 1)
    if not 0 < height < 1e6 * distance:
        height = distance
    right, up = (_to_right_handed(group.camera) @ look_at.matrix())[:2, :3]
    shift = (up * down_fraction - right * right_fraction) * height
    return moved_to(group, look_at.eye + shift, look_at.target + shift)


def dolly(group: DrawGroup, factor: float) -> Pose:
    """The pose that is this many times as far from its target."""
    look_at = as_look_at(group)
    eye = look_at.target + np.subtract(look_at.eye, look_at.target) * factor
    return moved_to(group, eye, np.array(look_at.target))


def is_z_up(camera: DrawCamera) -> bool:
    return bool(np.array_equal(camera.pose.up_direction, (0, 0, 1)))


def up_axis(camera: DrawCamera) -> int:
    """Which of the world's axes is nearest to the camera's up."""
    return int(np.argmax(np.abs(camera.pose.up_direction)))
