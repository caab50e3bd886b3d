"""The kinds of `[projection]`, and the conversion from one to another."""

import math
from dataclasses import replace

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import SIDES, Lens
from frustumlab.camera.projections.base import Projection
from frustumlab.camera.projections.intrinsics import Intrinsics
from frustumlab.camera.projections.matrix import ProjectionMatrix
from frustumlab.camera.projections.perspective import Perspective
from frustumlab.camera.projections.sides import Frustum, Orthographic
from frustumlab.geometry.image_size import Size
from frustumlab.geometry.linalg import is_finite

__all__ = ["Frustum", "Intrinsics", "Orthographic", "Perspective", "Projection", "ProjectionMatrix"]

# The kinds that a scene may hold.
AnyProjection = Perspective | Frustum | Orthographic | Intrinsics | ProjectionMatrix


def convert_projection(
    projection: Projection, kind: type[Projection], subject_distance: float, size: Size, rules: ClipRules
) -> Projection:
    """A projection of another kind that shows the subject at the same size."""
    aspect = size[0] / size[1]
    if isinstance(projection, kind):
        return projection
    if kind.is_raw_matrix:
        return ProjectionMatrix.of(np.nan_to_num(projection.matrix(aspect, rules), posinf=0, neginf=0))
    lens = projection.lens(aspect, rules)
    if lens is None or not is_finite(lens.matrix()):
        lens = Perspective().lens(aspect, rules)  # nothing of the old one can be kept
    if lens.perspective != kind.has_perspective:
        lens = _with_perspective_switched(lens, subject_distance)
    return kind.from_lens(lens, size)


def _with_perspective_switched(lens: Lens, subject_distance: float) -> Lens:
    """The orthographic lens for a perspective one, or the reverse, with the same sides at the subject."""
    scale = subject_distance if lens.perspective else 1 / subject_distance
    lens = replace(lens, perspective=not lens.perspective, **{side: getattr(lens, side) * scale for side in SIDES})
    if not lens.perspective and math.isinf(lens.far):
        return replace(lens, far=100 * max(subject_distance, lens.near))
    if lens.perspective and lens.near <= 0:
        return replace(lens, near=subject_distance / 10)
    return lens
