"""The ways to read a printed pose. Its numbers seldom say which is meant."""

import re
from dataclasses import dataclass
from itertools import product

import numpy as np

from frustumlab.camera.poses import OPENCV_TO_OPENGL, OpenCvPose, Pose, ViewMatrix
from frustumlab.camera.stored_poses import CameraAxes, PoseConvention, PoseLayout, StoredPoses
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Matrix3, Matrix4

_TO_WORLD_LABEL = re.compile(r"c2w|cam\w*?(2|to)_?world|world_?from|t_?wc|transform_matrix|(?<!trans)(?<!com)pose")
_TO_CAMERA_LABEL = re.compile(r"w2c|world_?(2|to)|cam\w*from|t_?cw|extrinsic")
_OPENGL_LABEL = re.compile(r"transform_matrix|gl|blender|nerf")
_PRINTED_ERROR = 5e-3  # of a rotation that was printed with three or four decimals
_AXES_NAMES = {"opencv": "OpenCV", "opengl": "OpenGL"}
_TUM = PoseConvention(camera_to_world=True, quaternion_order="xyzw")
_UNDECIDED = "The numbers do not say whether this is camera-to-world or its inverse, nor in whose axes."


@dataclass(frozen=True)
class PoseReading:
    source: str
    pose: Pose
    notes: tuple[str, ...] = ()
    is_opengl_view: bool = False  # whether it takes the numbers for a view matrix of graphics


def is_rotation(matrix: Matrix3) -> bool:
    """Or a mirroring one."""
    return bool(np.abs(matrix @ matrix.T - np.eye(3)).max() < _PRINTED_ERROR)


def names_a_pose(label: str) -> bool:
    return bool(_TO_WORLD_LABEL.search(label) or _TO_CAMERA_LABEL.search(label))


def rigid_transform(rotation: Matrix3, offset: Floats) -> Matrix4:
    matrix = linalg.translation(offset)
    matrix[:3, :3] = rotation
    return matrix


def opencv_pose(world_to_camera: Matrix4) -> Pose:
    view = OPENCV_TO_OPENGL @ world_to_camera
    return OpenCvPose.from_view(view, 1.0) if np.linalg.det(view) > 0 else ViewMatrix.of(view)


def _pose_of(numbers: Floats, layout: PoseLayout, convention: PoseConvention) -> Pose:
    return opencv_pose(StoredPoses(numbers.reshape(1, -1), layout, convention).world_to_camera[0])


def matrix_readings(matrix: Matrix4, label: str) -> list[PoseReading]:
    """Both directions in both sets of axes. What its label suggests comes first."""
    suggests_to_world = bool(_TO_WORLD_LABEL.search(label)) and not _TO_CAMERA_LABEL.search(label)
    all_axes: list[CameraAxes] = ["opengl", "opencv"] if _OPENGL_LABEL.search(label) else ["opencv", "opengl"]
    notes = (_UNDECIDED,) if np.linalg.det(matrix) > 0 else (_UNDECIDED, "It mirrors: one of its axes is flipped.")
    readings: list[PoseReading] = []
    for to_world, axes in product((suggests_to_world, not suggests_to_world), all_axes):
        source = f"as {'camera-to-world' if to_world else 'world-to-camera'} in {_AXES_NAMES[axes]}'s axes"
        pose = _pose_of(matrix, "matrix", PoseConvention(to_world, axes))
        readings.append(PoseReading(source, pose, () if readings else notes, axes == "opengl" and not to_world))
    return readings


def quaternion_readings(values: Floats) -> list[PoseReading]:
    """Of seven numbers, or of eight with a time or an image's number first; none if no four are a unit quaternion."""
    values = values[-7:]
    quaternion_first = np.roll(values, -3)
    choices = [
        ("as TUM's tx ty tz qx qy qz qw, camera-to-world", quaternion_first, _TUM),
        ("with qw first, camera-to-world", quaternion_first, PoseConvention(camera_to_world=True)),
        ("as COLMAP's qw qx qy qz tx ty tz, world-to-camera", values, PoseConvention()),
    ]
    return [
        PoseReading(source, _pose_of(numbers, "quaternion", convention))
        for source, numbers, convention in choices
        if abs(linalg.length(numbers[:4]) - 1) < _PRINTED_ERROR
    ]
