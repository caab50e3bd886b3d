"""`matrix-singular`: a view, a projection or an object's own transform flattens the scene."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.analysis.findings.fixes import (
    good_far,
    new_perspective_fix,
    pose_fix,
    projection_fix,
    scene_with_objects,
)
from frustumlab.camera.poses import LookAt
from frustumlab.common.numbers import counted, vector_text
from frustumlab.geometry import linalg


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    camera = evidence.camera
    if camera.pose.is_raw_matrix and (linalg.is_singular(camera.view[:3, :3]) or not camera.view[3].any()):
        message = "The view matrix has no inverse: it flattens the scene."
        fix = pose_fix(evidence, "Use the default camera", LookAt())
        yield Finding("matrix-singular", "error", message, fix, places=("eye",))
    elif not evidence.gives_up_depth:
        yield from _in_projection(evidence)
    yield from _in_scales(evidence)
    yield from _in_object_matrices(evidence)


def _in_projection(evidence: RasterEvidence) -> Iterator[Finding]:
    camera = evidence.camera
    far = good_far(evidence, camera.lens.near if camera.lens else 0.0)
    cause = camera.given_projection.singular_cause(camera.aspect, camera.rules, far)
    if cause is None:
        return
    message = f"{cause.text}, so the projection has no inverse: it flattens the scene."
    fix = projection_fix(evidence, cause.fix_label, cause.mended) if cause.mended else new_perspective_fix(evidence)
    yield Finding("matrix-singular", "error", message, fix, places=("sides",))


def _in_scales(evidence: RasterEvidence) -> Iterator[Finding]:
    group = evidence.group
    scales = np.array([draw.object.scale for draw in group.draws]).reshape(-1, 3)
    draw_indices = np.flatnonzero(((scales == 0) & (group.mesh_extents > 0)).any(axis=1))
    if not len(draw_indices):
        return
    mended = [linalg.as_vector(np.where(scale == 0, np.abs(scale).max() or 1, scale)) for scale in scales[draw_indices]]
    changes = {
        group.draws[draw_index].object_index: {"scale": scale}
        for draw_index, scale in zip(draw_indices, mended, strict=True)
    }
    shown = vector_text(mended[0])
    fix = Fix(f"Set its scale to {shown}", scene_with_objects(evidence, changes), f"model = scale(model, vec3{shown});")
    message = (
        f"{evidence.names(draw_indices[:1])} has the scale {vector_text(scales[draw_indices[0]])}, which flattens it."
    )
    if len(draw_indices) > 1:
        message += f" So it is with {counted(len(draw_indices) - 1, 'more object')}."
    yield Finding("matrix-singular", "warning", message, fix, evidence.objects(draw_indices))


def _in_object_matrices(evidence: RasterEvidence) -> Iterator[Finding]:
    """Matrices that leave no area. One that only flattens onto a plane is how a simple shadow is drawn."""
    draws = evidence.group.draws
    draw_indices = np.flatnonzero([draw.object.matrix is not None for draw in draws])
    matrices = np.array([draws[draw_index].object.matrix for draw_index in draw_indices]).reshape(-1, 4, 4)
    # Each axis is scaled first: one that is very long does not make the others vanish.
    axes = np.nan_to_num(matrices[:, :3, :3] / np.abs(matrices[:, :3, :3]).max(axis=1, keepdims=True))
    draw_indices = draw_indices[(np.linalg.matrix_rank(axes) < 2) | ~matrices[:, 3].any(axis=1)]
    if len(draw_indices):
        message = f"The matrix of {evidence.names(draw_indices)} shrinks it to a line or a point, or gives it w = 0."
        scene = scene_with_objects(evidence, {index: {"matrix": np.eye(4)} for index in evidence.objects(draw_indices)})
        fix = Fix("Use the identity", scene, "model = mat4(1.0);")
        yield Finding("matrix-singular", "warning", message, fix, evidence.objects(draw_indices))
