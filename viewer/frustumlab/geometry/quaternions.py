"""Quaternions, stored as x, y, z, w, and Euler angles. Angles are in radians."""

import numpy as np
from numpy.typing import ArrayLike

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Matrix3, Matrix4, Point3


def about_axis(axis: ArrayLike, radians: float | Floats) -> Floats:
    """The rotation about an axis, which is taken to be of unit length."""
    return np.array([*(np.asarray(axis) * np.sin(radians / 2)), np.cos(radians / 2)])


def product(left: Floats, right: Floats) -> Floats:
    """The rotation by `right` and then by `left`."""
    vector = left[3] * right[:3] + right[3] * left[:3] + linalg.cross(left[:3], right[:3])
    return np.array([*vector, left[3] * right[3] - left[:3] @ right[:3]])


def to_matrix(quaternion: Floats) -> Matrix3:
    """The rotation for column vectors. The quaternion is taken to be of unit length, whether it is or not."""
    x, y, z, w = quaternion.tolist()
    return np.array(
        [
            [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
            [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)],
            [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)],
        ],
        float,
    )


def from_matrix(rotation: Matrix3 | Matrix4) -> Floats:
    """A rotation's quaternion, worked out from its largest component, which loses the least precision."""
    trace = np.trace(rotation[:3, :3])
    skew = np.array([rotation[2, 1] - rotation[1, 2], rotation[0, 2] - rotation[2, 0], rotation[1, 0] - rotation[0, 1]])
    if trace > 0:
        return linalg.unit_or_zero(np.array([*skew, 1 + trace]))
    axis = int(np.argmax(np.diag(rotation)[:3]))
    vector = rotation[axis, :3] + rotation[:3, axis]
    vector[axis] += 1 - trace
    return linalg.unit_or_zero(np.array([*vector, skew[axis]]))


def from_euler_angles(radians: Floats, order: str) -> Floats:
    """The rotation by angles about x, y and z. `order`, such as "ZYX", is that of the factors from left to right."""
    quaternion = np.array([0.0, 0.0, 0.0, 1.0])
    for axis in order[:3]:
        if angle := radians["XYZ".index(axis)]:
            quaternion = product(quaternion, about_axis(linalg.AXES[axis], angle))
    return quaternion


def from_yaw_pitch_roll(yaw: float, pitch: float, roll: float) -> Floats:
    """The rotation that rolls about z, then pitches about x, then yaws about y."""
    about_x, about_y, about_z = map(about_axis, np.eye(3), (pitch, yaw, roll))
    return product(about_y, product(about_x, about_z))


def euler_angles(rotation: Matrix3 | Matrix4, order: str) -> Floats:
    """The angles for `from_euler_angles`. Where the first and last axes coincide, the last angle is 0."""
    first, middle, last = ("XYZ".index(axis) for axis in order)
    sign = 1 if order in "XYZXY" else -1
    angles = np.zeros(3)
    angles[middle] = np.arcsin(np.clip(sign * rotation[first, last], -1, 1))
    if abs(rotation[first, last]) < 0.9999999:
        angles[first] = np.arctan2(-sign * rotation[middle, last], rotation[last, last])
        angles[last] = np.arctan2(-sign * rotation[first, middle], rotation[first, first])
    else:
        angles[first] = np.arctan2(sign * rotation[last, middle], rotation[middle, middle])
    return angles


def between(start: Point3, end: Point3) -> Floats:
    """The shortest rotation from one unit vector to another."""
    if start @ end < -1 + 1e-8:
        axis = (-start[1], start[0], 0) if abs(start[0]) > abs(start[2]) else (0, -start[2], start[1])
        return linalg.unit_or_zero(np.array([*axis, 0.0]))
    return linalg.unit_or_zero(np.array([*linalg.cross(start, end), 1 + start @ end]))


def slerp(start: Floats, end: Floats, amount: float) -> Floats:
    """Spherical linear interpolation, by the shorter way."""
    if start @ end < 0:
        end = -end
    angle = np.arccos(min(float(start @ end), 1.0))
    weights = np.array([1 - amount, amount])
    if angle >= 1e-6:
        weights = np.sin(weights * angle) / np.sin(angle)
    result: Floats = weights[0] * start + weights[1] * end
    return result
