"""`view-malformed`: a hand-written look-at whose axes are not orthonormal, or whose translation was not rotated."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Severity
from frustumlab.analysis.findings.fixes import view_fix
from frustumlab.camera.repairs import Repair
from frustumlab.camera.view_repair import are_at_right_angles, could_be_model_view, keeps_shapes, repair_view
from frustumlab.common.numbers import vector_text
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Matrix4, Points3

_DEAD_AHEAD = 2e-3  # radians off the line of sight: too close for chance
_CLEARLY_OFF = 0.03
_MOST_TARGETS = 20  # among more, one would be dead ahead by chance
_ROTATED_TRANSLATION = "m[12] = -dot(right, eye); m[13] = -dot(up, eye); m[14] = -dot(back, eye);"


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    if not evidence.camera.pose.is_raw_matrix or evidence.is_product:
        return
    if repair := repair_view(evidence.camera.view):
        yield _wrong_cells(evidence, repair)
    else:
        yield from _translation_not_rotated(evidence)


def _wrong_cells(evidence: RasterEvidence, repair: Repair) -> Finding:
    axes = repair.before[:3, :3]
    if keeps_shapes(axes):
        seen = f"The view matrix's last row is {vector_text(repair.before[3])}, not (0, 0, 0, 1)."
    elif are_at_right_angles(axes):
        lengths = vector_text(np.linalg.norm(axes, axis=1), 3)
        seen = f"The view matrix's axes have the lengths {lengths}, so it stretches the scene."
    else:
        seen = "The view matrix's axes are not at right angles and of one length, so it distorts the scene."
    severity: Severity = "error"
    if not evidence.has_model_matrices and could_be_model_view(evidence.camera.view):
        severity = "note"
        seen += " That is right if it holds the model's scale too. If not:"
    fix = view_fix(evidence, repair.label, repair.after, repair.line)
    return Finding("view-malformed", severity, f"{seen} {repair.text}", fix, places=("eye",))


def _translation_not_rotated(evidence: RasterEvidence) -> Iterator[Finding]:
    """[R | -eye] is a valid view, so the only sign is that [R | -R eye] aims exactly at something and this does not."""
    view, group = evidence.camera.view, evidence.group
    if not group.draws or view[3, :3].any():
        return
    rotated = view.copy()
    rotated[:3, 3] = view[:3, :3] @ view[:3, 3]
    largest = np.argsort(-group.spheres.radii)[:_MOST_TARGETS]
    middle = group.spheres.centres.mean(axis=0)
    targets = np.vstack([np.zeros(3), middle, group.models[largest, :3, 3], group.spheres.centres[largest]])
    off_axis, sideways = _angles_off_axis(evidence, view, targets)
    off_axis_rotated, sideways_rotated = _angles_off_axis(evidence, rotated, targets)
    is_aimed_at = (off_axis_rotated < _DEAD_AHEAD) & (off_axis > _CLEARLY_OFF)
    aim = "at it"
    if not is_aimed_at.any() and not (sideways < _DEAD_AHEAD).any():  # people often aim a little above their subject
        is_aimed_at = (sideways_rotated < _DEAD_AHEAD / 10) & (off_axis_rotated < 0.4) & (sideways > _CLEARLY_OFF)
        aim = "above or below it"
    if not is_aimed_at.any() or (off_axis < _DEAD_AHEAD).any():
        return
    repair = Repair(view, rotated.round(9))
    message = (
        f"The view matrix misses {vector_text(targets[is_aimed_at.argmax()])}, but aims exactly {aim} once its"
        f" translation {vector_text(view[:3, 3])} is rotated too. That fits a look-at with -eye in its last column,"
        f" where -dot(axis, eye) is wanted. {repair.text}"
    )
    fix = view_fix(evidence, "Rotate the translation", repair.after, _ROTATED_TRANSLATION)
    yield Finding("view-malformed", "error" if evidence.is_blank else "warning", message, fix, places=("eye",))


def _angles_off_axis(evidence: RasterEvidence, view: Matrix4, points: Points3) -> tuple[Floats, Floats]:
    """How far each point is off the line of sight, in all and to the side alone. NaN for a point at the eye."""
    points_eye = linalg.transform(view[:3], points)
    directions = points_eye / np.linalg.norm(points_eye, axis=1, keepdims=True)
    return np.arccos(evidence.camera.distance(directions).clip(-1, 1)), np.arcsin(np.abs(directions[:, 0]))
