"""`matrix-not-finite`: a number that 32-bit floats cannot hold, traced to the first matrix or product that has it."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.analysis.findings.fixes import new_perspective_fix, pose_fix, scene_with_objects
from frustumlab.camera.poses import LookAt
from frustumlab.camera.projections.base import cell_name
from frustumlab.common.numbers import number_text
from frustumlab.geometry.arrays import Indices, Mask, Matrices4, Matrix4
from frustumlab.records.declarations import LARGEST_NUMBER
from frustumlab.scene.objects import SceneObject

_LIMIT = "A 32-bit float ends at 3.4e38"


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    camera, group = evidence.camera, evidence.group
    if _overflows(camera.projection):
        message = f"The projection {_worst_cell(camera.projection)}. {_LIMIT}, so a GPU gets no finite matrix."
        yield Finding("matrix-not-finite", "error", message, new_perspective_fix(evidence), places=("sides",))
    elif _overflows(camera.view):
        message = f"The view matrix {_worst_cell(camera.view)}. {_LIMIT}, so a GPU gets no finite matrix."
        yield Finding("matrix-not-finite", "error", message, _default_camera_fix(evidence), places=("eye",))
    elif len(draw_indices := np.flatnonzero(_overflows(group.models))):
        seen = _worst_cell(group.models[draw_indices[0]])
        message = f"The model matrix of {evidence.names(draw_indices)} {seen}. {_LIMIT}."
        yield Finding(
            "matrix-not-finite", "error", message, _reset_fix(evidence, draw_indices), evidence.objects(draw_indices)
        )
    else:
        yield from _in_products(evidence)


def _in_products(evidence: RasterEvidence) -> Iterator[Finding]:
    camera, group = evidence.camera, evidence.group
    to_clip = camera.world_to_clip @ group.models
    draw_indices = np.flatnonzero(_overflows(to_clip) | _overflows(group.corners_clip))
    if not len(draw_indices):
        return
    draw_index = draw_indices[0]
    seen = f"its clip coordinates reach {number_text(np.abs(group.corners_clip[draw_index]).max(), 3)}"
    if _overflows(to_clip[draw_index]):
        seen = f"projection × view × model {_worst_cell(to_clip[draw_index])}"
    factors = {
        "the projection": camera.projection,
        "the view matrix": camera.view,
        "the model matrix": group.models[draw_index],
        "the mesh": group.draws[draw_index].mesh.bounds,
    }
    largest = max(factors, key=lambda name: np.abs(factors[name]).max())
    message = (
        f"Each matrix is finite, but for {evidence.names(draw_indices)} {seen}. {_LIMIT}."
        f" The largest number that goes into it is {number_text(np.abs(factors[largest]).max(), 3)}, in {largest}."
    )
    fix = None
    if largest == "the projection":
        fix = new_perspective_fix(evidence)
    elif largest == "the view matrix":
        fix = _default_camera_fix(evidence)
    elif largest == "the model matrix":
        fix = _reset_fix(evidence, draw_indices)
    yield Finding("matrix-not-finite", "error", message, fix, evidence.objects(draw_indices))


def _overflows(matrices: Matrices4) -> Mask:
    """For one matrix or many: whether it holds NaN, or a number that a 32-bit float makes infinite."""
    return np.asarray(~(np.abs(matrices) <= LARGEST_NUMBER).all(axis=(-2, -1)))


def _worst_cell(matrix: Matrix4) -> str:
    row, column = divmod(int(np.abs(matrix).argmax()), 4)
    return f"holds {number_text(matrix[row, column], 3)} in {cell_name((row, column))}"


def _default_camera_fix(evidence: RasterEvidence) -> Fix:
    return pose_fix(evidence, "Use the default camera", LookAt())


def _reset_fix(evidence: RasterEvidence, draw_indices: Indices) -> Fix:
    plain = SceneObject()
    reset = {"position": plain.position, "scale": plain.scale, "matrix": None}
    scene = scene_with_objects(evidence, dict.fromkeys(evidence.objects(draw_indices), reset))
    return Fix("Put it at the origin, at its own size", scene, "model = mat4(1.0);")
