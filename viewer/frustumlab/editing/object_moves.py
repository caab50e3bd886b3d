"""Turning and scaling an object about a point of the world, by changing its position, rotation and scale."""

import math

import numpy as np

from frustumlab.common.numbers import significant
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix3, Point3
from frustumlab.geometry.linalg import Vector3
from frustumlab.scene.objects import SceneObject


def orientation(item: SceneObject, seconds: float) -> Matrix3:
    """The object's spin and rotation. The columns are the directions that its scale stretches, in the world."""
    return item.replace(scale=(1, 1, 1), matrix=None).model_matrix(seconds)[:3, :3]


def turned(item: SceneObject, seconds: float, pivot: Point3, axis: Point3, degrees: float) -> SceneObject:
    """The object, as it stands at this time, turned about an axis through the pivot."""
    if not degrees:
        return item
    turn, spin = linalg.rotation(axis, degrees)[:3, :3], orientation(item.replace(rotation=(0, 0, 0)), seconds)
    rotation = _euler_angles(spin.T @ turn @ orientation(item, seconds), item.rotation)
    return item.replace(rotation=rotation, position=_position_after(item, turn, pivot))


def scaled(item: SceneObject, seconds: float, pivot: Point3, factors: Point3) -> SceneObject:
    """The object, as it stands at this time, stretched from the pivot along its own axes."""
    axes = orientation(item, seconds)
    scale = [
        old if factor == 1 else significant(old * factor, 4) for old, factor in zip(item.scale, factors, strict=True)
    ]
    return item.replace(scale=scale, position=_position_after(item, axes * factors @ axes.T, pivot))


def _position_after(item: SceneObject, change: Matrix3, pivot: Point3) -> Vector3:
    """Where the object's origin goes when the change is made about the pivot."""
    position = pivot + change @ (item.position - pivot)
    if math.dist(position, item.position) <= 1e-6 * max(linalg.length(pivot), linalg.length(item.scale)):
        return item.position
    return linalg.as_vector(position, 6)


def _euler_angles(rotation: Matrix3, near: Vector3) -> Vector3:
    """The degrees about x, then y, then z that make this rotation. Of the many answers, the one closest to `near`.

    Rz · Ry · Rx has the first column (cos y cos z, cos y sin z, -sin y), and the last row (-sin y, cos y sin x,
    cos y cos x). Where cos y is 0, x and z turn about the same axis: x is kept, and z is read from what remains.
    """
    cos_y = math.hypot(rotation[0, 0], rotation[1, 0])
    y = math.degrees(math.atan2(-rotation[2, 0], cos_y))
    x = math.degrees(math.atan2(rotation[2, 1], rotation[2, 2])) if cos_y > 1e-9 else near[0]
    without_x = rotation @ linalg.rotation((1, 0, 0), -x)[:3, :3]
    z = math.degrees(math.atan2(-without_x[0, 1], without_x[1, 1]))
    changes = (np.array([(x, y, z), (x + 180, 180 - y, z + 180)]) - near + 180) % 360 - 180
    x, y, z = (np.round(near + changes[np.argmin(np.abs(changes).sum(axis=1))], 2) + 0.0).tolist()
    return x, y, z
