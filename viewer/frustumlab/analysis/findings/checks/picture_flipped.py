"""`picture-flipped`: the projection's sides or the camera's up turn the picture upside down, or mirror it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from frustumlab.analysis.findings.checks.api_mismatch import has_y_of_another_api
from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix, Severity
from frustumlab.analysis.findings.fixes import pose_fix, projection_fix, view_fix
from frustumlab.camera.lens import Lens
from frustumlab.camera.poses import LookAt
from frustumlab.common.numbers import vector_text
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point3

_DOWNWARDS = -0.7  # the cosine between the camera's up and the world's


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    camera, lens = evidence.camera, evidence.camera.lens
    if lens is None or not camera.is_finite or not evidence.group.draws or has_y_of_another_api(evidence):
        return
    flips_x, flips_y = lens.right < lens.left, lens.top < lens.bottom
    if lens.left_handed and flips_x != flips_y and camera.pose.is_raw_matrix:
        return  # half a turn of eye space, such as OpenCV's: y down and z ahead
    if flips_y and camera.view[1, 1] < _DOWNWARDS * linalg.length(camera.view[1, :3]):
        return  # the camera turns it back
    if flips_x or (flips_y and not _is_y_down_2d(evidence, lens)):
        yield _flipped_by_projection(evidence, flips_x, flips_y)
    elif not flips_y and _is_camera_upside_down(evidence):
        yield _flipped_by_camera(evidence)
    elif not flips_y and np.linalg.det(camera.view[:3, :3]) < 0:
        yield _mirrored_by_view(evidence)


def _is_y_down_2d(evidence: RasterEvidence, lens: Lens) -> bool:
    """Whether it counts from the top of the picture, or draws only flat things that face it."""
    return not lens.perspective and (lens.top >= -1e-6 * abs(lens.bottom) or bool(evidence.is_flat_on.all()))


def _severity(evidence: RasterEvidence) -> Severity:
    """A note where another group's camera stands the other way, since this one may then draw a reflection."""
    camera = evidence.camera
    for group in evidence.frame.groups:
        other = group.camera
        signs = np.diag(other.gl_projection)[:2] * np.diag(camera.gl_projection)[:2]
        is_other_way = (signs < 0).any() or other.view[1, 1] * camera.view[1, 1] < 0
        if group.draws and other.is_perspective and is_other_way:
            return "note"
    return "warning"


def _flipped_by_projection(evidence: RasterEvidence, flips_x: bool, flips_y: bool) -> Finding:
    camera = evidence.camera
    projection = camera.given_projection
    causes = [projection.flip_cause(axis, camera.aspect) for axis, flips in enumerate((flips_x, flips_y)) if flips]
    effect = "upside down" if flips_y else "mirrored"
    if not (flips_x and flips_y):
        effect += ", and every triangle's winding is reversed"
    message = f"The picture is {effect}: {' and '.join(causes)}."
    fix = projection_fix(evidence, "Turn the picture the right way round", projection.flipped(flips_x, flips_y))
    if projection.given_fov_y is None:
        fix = replace(fix, line=f"projection = scale({-1 if flips_x else 1}, {-1 if flips_y else 1}, 1) * projection;")
    return Finding("picture-flipped", _severity(evidence), message, fix, places=("sides",))


def _stands_over_floor(evidence: RasterEvidence, up: Point3) -> bool:
    """Whether the eye is in front of a flat object that faces this way."""
    group, eye = evidence.group, linalg.inverse(evidence.camera.view)[:3, 3]
    heights = (group.corners_world - eye) @ up
    is_level = np.ptp(heights, axis=1) < 1e-3 * group.spheres.radii
    for draw_index in np.flatnonzero(is_level & (heights.max(axis=1) < 0))[:100]:
        draw = group.draws[draw_index]
        if draw.is_triangles:
            a, b, c = linalg.project(draw.model, draw.mesh.corners(slice(1))[0])
            if linalg.cross(b - a, c - a) @ up > 0:
                return True
    return False


def _is_camera_upside_down(evidence: RasterEvidence) -> bool:
    camera, pose = evidence.camera, evidence.camera.pose
    up, y_axis, z_axis = linalg.unit(pose.up_direction), np.array([0, 1, 0]), np.array([0, 0, 1])
    if camera.given_projection.image_size or evidence.frame.photo_settings.path:
        return False  # a real camera, whose world may have any axis up
    if isinstance(pose, LookAt) and up[2] == -1 and abs(camera.view[2, 1]) < 0.9:  # not a map's view, down y
        return _stands_over_floor(evidence, z_axis) and not _stands_over_floor(evidence, y_axis)
    if not up[1] < _DOWNWARDS:
        return False
    if isinstance(pose, LookAt):
        return _stands_over_floor(evidence, y_axis) or not _stands_over_floor(evidence, -y_axis)
    # A raw view may be a mirror's, hold a model's turn, or be OpenCV's, which looks along +z with y down.
    if not pose.is_raw_matrix or not evidence.has_model_matrices or np.linalg.det(camera.view) < 0:
        return False
    is_above_and_facing_minus_z = linalg.inverse(camera.view)[1, 3] >= 0 and camera.view[2, 2] * camera.forward_z < 0
    return bool(is_above_and_facing_minus_z) or _stands_over_floor(evidence, y_axis)


def _flipped_by_camera(evidence: RasterEvidence) -> Finding:
    pose = evidence.camera.pose
    message = (
        f"The camera's up is {vector_text(pose.up_direction, 3)}, so the picture is upside down, unless that is"
        " the way up in your world."
    )
    fix: Fix | None
    if isinstance(pose, LookAt):
        up = linalg.as_vector(-pose.up_direction)
        fix = pose_fix(evidence, f"Set up to {vector_text(up)}", pose.replace(up=up))
    else:
        turned = linalg.scaling(-1, -1, 1) @ evidence.camera.view
        fix = view_fix(evidence, "Turn the camera upright", turned, "view = lookAt(eye, target, -up);")
    return Finding("picture-flipped", _severity(evidence), message, fix, places=("eye",))


def _mirrored_by_view(evidence: RasterEvidence) -> Finding:
    """A note, since a mirror's view is the same. But that of a floor's mirror has its eye below what it reflects."""
    view = evidence.camera.view
    is_upside_down = linalg.unit(view[1, :3])[1] < _DOWNWARDS
    is_above = linalg.inverse(view)[1, 3] > evidence.group.spheres.centres[:, 1].max()
    severity: Severity = "note"
    if is_upside_down and is_above and evidence.has_model_matrices:
        severity = _severity(evidence)
    effect = "upside down" if is_upside_down else "mirrored"
    message = f"The view matrix has a negative scale in it, so the picture is {effect}, as a reflection's is."
    scale = (1, -1, 1) if is_upside_down else (-1, 1, 1)
    line = f"view = scale{vector_text(scale)} * view;"
    fix = view_fix(evidence, "Turn the picture the right way round", linalg.scaling(*scale) @ view, line)
    return Finding("picture-flipped", severity, message, fix, places=("eye",))
