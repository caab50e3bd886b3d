"""`matrix-transposed`: a matrix that makes sense only with its rows and columns swapped."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.analysis.findings.fixes import projection_fix, scene_with, scene_with_objects
from frustumlab.camera.decode_projection import candidates
from frustumlab.camera.poses import ViewMatrix
from frustumlab.camera.projections import ProjectionMatrix
from frustumlab.common.numbers import brief, brief_vector
from frustumlab.geometry.arrays import Mask, Matrix4

_UPLOAD = "glUniformMatrix4fv(location, 1, GL_FALSE, m);  // m column by column: m[12..14] translate"
_CAUSE = "Rows and columns were swapped: OpenGL and GLM store a matrix column by column, numpy and paper row by row."


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    camera = evidence.camera
    if camera.given_projection.is_raw_matrix and _is_transposed_projection(camera.projection):
        lens = candidates(camera.projection.T)[0].lens
        message = (
            f"The projection's last row is {brief_vector(camera.projection[3])}. Transposed, it is an ordinary one, "
            f"with near {brief(lens.near)} and far {brief(lens.far)}. {_CAUSE}"
        )
        fix = projection_fix(evidence, "Transpose the projection", ProjectionMatrix.of(camera.projection.T), _UPLOAD)
        yield Finding("matrix-transposed", "error", message, fix)
    if camera.pose.is_raw_matrix and _has_translation_in_last_row(camera.view):
        message = (
            f"The view matrix has its translation {brief_vector(camera.view[3, :3])} in the last row, not the last"
            f" column. {_CAUSE}"
        )
        fix = Fix("Transpose the view matrix", scene_with(evidence, camera=ViewMatrix.of(camera.view.T)), _UPLOAD)
        yield Finding("matrix-transposed", "error", message, fix, places=("eye",))
    rows = np.flatnonzero(_has_translation_in_last_row(evidence.group.models))
    if len(rows):
        draws = [evidence.group.draws[row] for row in rows]
        message = (
            f"The matrix of {evidence.names(rows)} has its translation {brief_vector(draws[0].model[3, :3])} in the"
            f" last row, not the last column. {_CAUSE}"
        )
        changes = {draw.object_index: {"matrix": np.array(draw.object.matrix).T} for draw in draws}
        fix = Fix("Transpose the model matrix", scene_with_objects(evidence, changes), _UPLOAD)
        yield Finding("matrix-transposed", "error", message, fix, evidence.objects(rows))


def _is_transposed_projection(matrix: Matrix4) -> bool:
    if not candidates(matrix.T):
        return False
    if not candidates(matrix):
        return True
    # A perspective matrix keeps its shape when transposed, so only the place of its 1 gives it away.
    has_one_in_depth_row = abs(abs(matrix[2, 3]) - 1) < 1e-6
    has_one_in_w_row = abs(abs(matrix[3, 2]) - 1) <= 1e-3
    return bool(has_one_in_depth_row and not has_one_in_w_row and not matrix[3, 3])


def _has_translation_in_last_row(matrices: Matrix4) -> Mask:
    """For one matrix or many: whether the last row has an x, y or z where the last column has none."""
    in_last_row = np.abs(matrices[..., 3, :3]).max(axis=-1) > 1e-6
    in_last_column = np.abs(matrices[..., :3, 3]).max(axis=-1) >= 1e-6
    return np.asarray(in_last_row & ~in_last_column)
