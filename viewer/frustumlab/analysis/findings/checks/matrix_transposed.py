"""`matrix-transposed`: a matrix that makes sense only with its rows and columns swapped."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.analysis.findings.fixes import projection_fix, scene_with, scene_with_objects
from frustumlab.camera.decode_projection import candidates
from frustumlab.camera.poses import ViewMatrix
from frustumlab.camera.projections import ProjectionMatrix
from frustumlab.camera.view_repair import has_translation_in_last_row
from frustumlab.common.numbers import number_text, vector_text

_UPLOAD = "glUniformMatrix4fv(location, 1, GL_FALSE, m);  // m column by column: m[12..14] translate"
_CAUSE = "One way to get this: OpenGL and GLM store a matrix column by column, numpy and paper row by row."


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    camera = evidence.camera
    repair = evidence.projection_repair
    if repair is not None and not repair.cells:
        message = f"The projection's last row is {vector_text(camera.projection[3])}. Transposed, it is a sound one"
        if readings := candidates(camera.projection.T):
            message += f", with near {number_text(readings[0].lens.near)} and far {number_text(readings[0].lens.far)}"
        message += f". {_CAUSE}"
        fix = projection_fix(evidence, "Transpose the projection", ProjectionMatrix.of(camera.projection.T), _UPLOAD)
        yield Finding("matrix-transposed", "error", message, fix)
    if camera.pose.is_raw_matrix and has_translation_in_last_row(camera.view):
        message = (
            f"The view matrix has its translation {vector_text(camera.view[3, :3])} in the last row, not the last"
            f" column. {_CAUSE}"
        )
        fix = Fix("Transpose the view matrix", scene_with(evidence, camera=ViewMatrix.of(camera.view.T)), _UPLOAD)
        yield Finding("matrix-transposed", "error", message, fix, places=("eye",))
    draw_indices = np.flatnonzero(has_translation_in_last_row(evidence.group.models))
    if len(draw_indices):
        draws = [evidence.group.draws[draw_index] for draw_index in draw_indices]
        message = (
            f"The matrix of {evidence.names(draw_indices)} has its translation {vector_text(draws[0].model[3, :3])}"
            f" in the last row, not the last column. {_CAUSE}"
        )
        changes = {draw.object_index: {"matrix": np.array(draw.object.matrix).T} for draw in draws}
        fix = Fix("Transpose the model matrix", scene_with_objects(evidence, changes), _UPLOAD)
        yield Finding("matrix-transposed", "error", message, fix, evidence.objects(draw_indices))
