"""Findings in the matrices' shape: no direction, transposed, singular, or missing."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.fixes import camera_fix, projection_fix, roomy_far, roomy_near
from frustumlab.analysis.findings.model import Finding, Fix
from frustumlab.analysis.findings.survey import Survey
from frustumlab.camera.decode_projection import candidates
from frustumlab.camera.poses import LookAt, ViewMatrix, well_posed
from frustumlab.camera.projections import Frustum, Intrinsics, Orthographic, Perspective, Projection, ProjectionMatrix
from frustumlab.common.numbers import brief, brief_vector
from frustumlab.editing.navigation import enclosing_sphere
from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Array, as_rows

_UPLOAD = "glUniformMatrix4fv(location, 1, GL_FALSE, m);  // m column by column: m[12..14] translate"


def camera_degenerate(survey: Survey) -> Iterator[Finding]:
    camera = survey.scene.camera
    if not isinstance(camera, LookAt) or linalg.is_finite(survey.frame.view):
        return
    mended = well_posed(camera)
    if camera.eye == camera.target:
        cause = f"The eye and the target are both {brief_vector(camera.eye)}, so there is no direction to look in"
        label = f"Move the eye to {brief_vector(mended.eye)}"
        centre, radius = enclosing_sphere(survey.frame.placed) if survey.frame.placed else (np.array(camera.eye), 0)
        if radius < linalg.length(centre - camera.eye) < 1e30:  # the eye is well placed, so it stays
            mended = well_posed(camera.replace(target=linalg.as_vector(centre, 4)))
            label = f"Look at {brief_vector(mended.target)}"
    else:
        direction = brief_vector(linalg.unit(np.subtract(camera.target, camera.eye)), 3)
        problem = f"is parallel to the view direction {direction}" if any(camera.up) else "has no length"
        cause, label = (
            f'Up {brief_vector(camera.up)} {problem}, so their cross product, "right", is zero',
            f"Set up to {brief_vector(mended.up)}",
        )
    message = f"{cause}. The view matrix fills with NaN, and nothing is drawn."
    yield Finding(
        "camera-degenerate", "error", message, camera_fix(label, survey.scene.replace(camera=mended)), places=("eye",)
    )


def is_transposed(matrix: Array) -> bool:
    """A perspective matrix keeps its shape when transposed; only the place of its 1 gives it away."""
    if not candidates(matrix.T):
        return False
    return not candidates(matrix) or (
        abs(abs(matrix[2, 3]) - 1) < 1e-6 < 1e-3 < abs(abs(matrix[3, 2]) - 1) and not matrix[3, 3]
    )


def matrix_transposed(survey: Survey) -> Iterator[Finding]:
    scene, frame = survey.scene, survey.frame
    mix_up = (
        "Rows and columns were swapped: OpenGL and GLM store a matrix column by column, numpy and paper row by row."
    )
    if isinstance(scene.projection, ProjectionMatrix) and is_transposed(frame.projection):
        lens = candidates(frame.projection.T)[0].lens
        message = (
            f"The projection's last row is {brief_vector(frame.projection[3])}. Transposed, it is an ordinary one, "
            f"with near {brief(lens.near)} and far {brief(lens.far)}. {mix_up}"
        )
        mended = ProjectionMatrix(rows=as_rows(frame.projection.T))
        yield Finding(
            "matrix-transposed", "error", message, projection_fix(survey, "Transpose the projection", mended, _UPLOAD)
        )
    if (
        isinstance(scene.camera, ViewMatrix)
        and np.abs(frame.view[3, :3]).max() > 1e-6 > np.abs(frame.view[:3, 3]).max()
    ):
        message = (
            f"The view matrix has its translation {brief_vector(frame.view[3, :3])} in the last row, not the last"
            f" column. {mix_up}"
        )
        fix = Fix("Transpose the view matrix", scene.replace(camera=ViewMatrix(rows=as_rows(frame.view.T))), _UPLOAD)
        yield Finding("matrix-transposed", "error", message, fix, places=("eye",))


def _is_singular(matrix: Array) -> bool:
    """Each row is scaled first: a tiny near plane or a wide box makes small numbers, not a flat matrix."""
    rows = np.nan_to_num(matrix / np.abs(matrix).max(axis=1, keepdims=True))
    return bool(np.linalg.matrix_rank(np.nan_to_num(rows / np.abs(rows).max(axis=0)), tol=1e-13) < len(matrix))


def _fresh_perspective(survey: Survey) -> Fix:
    projection = Perspective(near=roomy_near(survey), far=roomy_far(survey))
    return projection_fix(survey, "Use a 45° perspective", projection)


def matrix_singular(survey: Survey) -> Iterator[Finding]:
    scene, frame = survey.scene, survey.frame
    if isinstance(scene.camera, ViewMatrix) and (_is_singular(frame.view[:3, :3]) or not frame.view[3].any()):
        fix = camera_fix("Use the default camera", scene.replace(camera=LookAt()))
        yield Finding(
            "matrix-singular", "error", "The view matrix has no inverse: it flattens the scene.", fix, places=("eye",)
        )
    elif flat := _flat_projection(survey):
        message = f"{flat[0]}, so the projection has no inverse: it flattens the scene."
        fix = projection_fix(survey, flat[2], flat[1]) if flat[1] else _fresh_perspective(survey)
        yield Finding("matrix-singular", "error", message, fix, places=("sides",))
    for item in frame.placed:
        scale, extent = np.array(item.object.scale), np.ptp(item.mesh.bounds, axis=0)
        if ((scale == 0) & (extent > 0)).any():
            whole = linalg.as_vector(np.where(scale == 0, np.abs(scale).max() or 1, scale))
            fix = Fix(
                f"Set its scale to {brief_vector(whole)}",
                scene.set(f"objects.{item.index}.scale", whole),
                f"model = scale(model, vec3{brief_vector(whole)});",
            )
            message = f"{survey.names((item.index,))} has the scale {brief_vector(scale)}, which flattens it."
            yield Finding("matrix-singular", "warning", message, fix, (item.index,))


def _flat_projection(survey: Survey) -> tuple[str, Projection | None, str] | None:
    """The cause; and the mended projection with its label, where a small change will do."""
    projection, matrix = survey.scene.projection, survey.frame.projection
    if isinstance(projection, ProjectionMatrix):
        if not _is_singular(matrix):
            return None
        if not matrix[3].any() and candidates(mended := np.vstack([matrix[:3], (0, 0, -1, 0)])):
            return (
                "The last row is all zeros and w is always 0",
                ProjectionMatrix(rows=as_rows(mended)),
                "Set the last row to 0, 0, -1, 0",
            )
        return "Its rows are not independent", None, ""
    if isinstance(projection, Perspective) and projection.aspect == 0:
        return (
            "The aspect is 0, as integer division gives for a picture taller than wide",
            projection.replace(aspect=None),
            "Follow the image's aspect",
        )
    if isinstance(projection, Intrinsics) and not (projection.fx and projection.fy):
        focal = projection.fx or projection.fy or float(projection.width)
        return ("A focal length is 0", projection.replace(fx=focal, fy=focal), f"Set fx and fy to {brief(focal)}")
    if isinstance(projection, Frustum | Orthographic) and (lens := survey.frame.lens):
        if lens.left == lens.right or lens.bottom == lens.top:
            half = (
                abs(projection.top - projection.bottom) or abs((projection.right or 0) - (projection.left or 0)) or 1
            ) / 2
            return (
                "Two opposite sides are in the same place",
                projection.replace(left=None, right=None, bottom=-half, top=half),
                "Open the sides",
            )
        if not lens.perspective and np.isinf(lens.far):
            far = roomy_far(survey, lens.near)
            return (
                "An orthographic far plane at infinity gives everything one depth",
                projection.replace(far=far),
                f"Set far to {brief(far)}",
            )
    return None


def no_projection(survey: Survey) -> Iterator[Finding]:
    frame = survey.frame
    if not isinstance(survey.scene.projection, ProjectionMatrix) or not np.allclose(frame.projection, np.eye(4)):
        return
    reach = max((float(np.abs(item.corners_eye).max()) for item in frame.placed), default=0.0)
    if reach > 1:
        message = (
            "The projection is the identity, so only the cube from -1 to 1 around the eye is drawn, and the scene "
            f"reaches {brief(reach, 3)}. Was the matrix never set, or never uploaded?"
        )
        yield Finding("no-projection", "error", message, _fresh_perspective(survey), places=("sides",))
