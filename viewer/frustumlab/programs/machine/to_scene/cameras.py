"""A pass's projection and camera as a scene's tables: with the program's own numbers wherever those give its matrix."""

import numpy as np

from frustumlab.camera.poses import AnyPose, ViewMatrix
from frustumlab.camera.projections import AnyProjection, Perspective, ProjectionMatrix
from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.machine.records import IDENTITY
from frustumlab.programs.machine.to_scene.items import Item
from frustumlab.programs.machine.to_scene.scene_origins import Factor
from frustumlab.records.declarations import LARGEST_NUMBER


def projection_of(item: Item) -> AnyProjection:
    aspect = max(item.viewport[2], 1) / max(item.viewport[3], 1)
    for given in _given(item.origin.projection):
        if isinstance(given, AnyProjection) and _is_close(given.matrix(aspect, item.rules), item.projection):
            if isinstance(given, Perspective) and given.aspect and abs(given.aspect / aspect - 1) < 1e-6:
                return given.replace(aspect=None)
            return given
    return ProjectionMatrix.of(storable(item.projection))


def camera_of(item: Item) -> AnyPose:
    for given in _given(item.origin.view):
        if isinstance(given, AnyPose) and _is_close(given.matrix(), item.view):
            return given
    return ViewMatrix.of(storable(item.view))


def is_storable(matrix: Matrix4) -> bool:
    return bool((np.abs(matrix) <= LARGEST_NUMBER).all())


def storable(matrix: Matrix4) -> Matrix4:
    """The matrix, or the identity for one that a scene cannot hold, and with which nothing is drawn."""
    return matrix if is_storable(matrix) else IDENTITY


def _given(factors: tuple[Factor, ...]) -> list[object]:
    return [factor.record.given for factor in factors if factor.record.given]


def _is_close(made: Matrix4, wanted: Matrix4) -> bool:
    """Within the rounding of 32-bit floats. Two matrices that both have NaN draw the same nothing."""
    if not is_storable(wanted):
        return not is_storable(made)
    return bool((np.abs(made - wanted) <= 1e-5 * np.abs(wanted).max(axis=1, keepdims=True)).all())
