"""The ways to read a printed pose. Its numbers seldom say which is meant."""

import re
from dataclasses import dataclass

import numpy as np

from frustumlab.camera.poses import OPENCV_TO_OPENGL, OpenCvPose, Pose, ViewMatrix
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Matrix3, Matrix4

_TO_WORLD_LABEL = re.compile(r"c2w|cam\w*?(2|to)_?world|world_?from|t_?wc|transform_matrix|(?<!trans)(?<!com)pose")
_TO_CAMERA_LABEL = re.compile(r"w2c|world_?(2|to)|cam\w*from|t_?cw|extrinsic")
_OPENGL_LABEL = re.compile(r"transform_matrix|gl|blender|nerf")
_PRINTED_ERROR = 5e-3  # of a rotation that was printed with three or four decimals
_UNDECIDED = "The numbers do not say whether this is camera-to-world or its inverse, nor in whose axes."


@dataclass(frozen=True)
class PoseReading:
    source: str
    pose: Pose
    notes: tuple[str, ...] = ()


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


def matrix_readings(matrix: Matrix4, label: str) -> list[PoseReading]:
    """Both directions in both sets of axes. What its label suggests comes first."""
    directions = [("world-to-camera", matrix), ("camera-to-world", linalg.inverse(matrix))]
    if _TO_WORLD_LABEL.search(label) and not _TO_CAMERA_LABEL.search(label):
        directions.reverse()
    axes = [("OpenCV", np.eye(4)), ("OpenGL", OPENCV_TO_OPENGL)]
    if _OPENGL_LABEL.search(label):
        axes.reverse()
    notes = (_UNDECIDED,) if np.linalg.det(matrix) > 0 else (_UNDECIDED, "It mirrors: one of its axes is flipped.")
    choices = [(f"as {way} in {name}'s axes", flip @ to_camera) for way, to_camera in directions for name, flip in axes]
    return [
        PoseReading(source, opencv_pose(to_camera), () if index else notes)
        for index, (source, to_camera) in enumerate(choices)
    ]


def quaternion_readings(values: Floats) -> list[PoseReading]:
    """Of seven numbers, or of eight with a time or an image's number first; none if no four are a unit quaternion."""
    values, readings = values[-7:], []
    if abs(linalg.length(values[3:]) - 1) < _PRINTED_ERROR:
        x, y, z, w = values[3:]
        for order, quaternion in (("as TUM's tx ty tz qx qy qz qw", (w, x, y, z)), ("with qw first", (x, y, z, w))):
            to_world = linalg.translation(values[:3]) @ linalg.quaternion_rotation(*quaternion)
            readings.append(PoseReading(f"{order}, camera-to-world", opencv_pose(linalg.inverse(to_world))))
    if abs(linalg.length(values[:4]) - 1) < _PRINTED_ERROR:
        to_camera = linalg.translation(values[4:]) @ linalg.quaternion_rotation(*values[:4])
        readings.append(PoseReading("as COLMAP's qw qx qy qz tx ty tz, world-to-camera", opencv_pose(to_camera)))
    return readings
