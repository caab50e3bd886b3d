"""`angle-unit`: radians went where degrees are wanted, or the reverse."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.analysis.findings.fixes import (
    matrix_fix,
    projection_fix,
)
from frustumlab.camera.decode_projection import USUAL_ANGLES, degrees_taken_as_radians
from frustumlab.camera.lens import Lens
from frustumlab.common.numbers import number_text, significant
from frustumlab.geometry.arrays import Bounds2
from frustumlab.scene.draw_group import DrawGroup

_TRIANGLES_OF_A_DETAIL = 100  # with more of them in view, a long lens is looking at a part of a large model


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    lens, projection = evidence.camera.lens, evidence.camera.given_projection
    may_come_from_an_angle = projection.given_fov_y is not None or projection.is_raw_matrix
    if lens is None or not (lens.perspective and lens.is_symmetric and may_come_from_an_angle):
        return
    fov = abs(lens.fov_y) if projection.given_fov_y is None else projection.given_fov_y
    if finding := _radians_as_degrees(evidence, lens, fov) or _degrees_as_radians(evidence, lens, fov):
        yield finding


def _radians_as_degrees(evidence: RasterEvidence, lens: Lens, fov: float) -> Finding | None:
    meant, slip = math.degrees(fov), "radians going to a function that takes degrees, such as gluPerspective"
    if meant < math.radians(USUAL_ANGLES[1]):
        meant, slip = math.degrees(meant), "an angle that was turned into radians twice, and then taken as degrees"
    if not USUAL_ANGLES[0] <= meant <= USUAL_ANGLES[1] + 20 or _is_telephoto(evidence, fov, meant):
        return None
    meant = significant(meant, 3)
    message = (
        f"The field of view is {number_text(fov)}°, which shows only a speck of the scene."
        f" If {number_text(meant)}° was meant, that fits {slip}."
    )
    fix = _fov_fix(evidence, lens, meant, f"fovy = {number_text(meant)};  // degrees")
    return Finding("angle-unit", "error", message, fix, places=("sides",))


def _is_telephoto(evidence: RasterEvidence, fov: float, meant: float) -> bool:
    """Whether the narrow angle has a subject. A floor, a room or a sky fills the picture at any angle, so is none."""
    projection = evidence.camera.given_projection
    groups = [group for group in evidence.frame.groups if group.camera.given_projection == projection]
    boxes = np.concatenate([_boxes_in_viewport(group) for group in groups])
    if not len(boxes) or np.ptp(boxes.reshape(-1, 2), axis=0).max() <= 3:
        return True
    extents, middles = np.ptp(boxes, axis=1).max(axis=1), boxes.mean(axis=1)
    is_subject = (extents > 0.02) & (extents <= 1.5) & (np.abs(middles - 0.5) < 0.5).all(axis=1)
    if abs(meant - 5 * round(meant / 5)) < 0.06 and significant(fov, 2) != fov:  # round only as radians
        return bool(is_subject.mean() > 0.1)
    fragments, winner = evidence.samples[0].fragments, evidence.samples[0].winner
    shown = winner[winner >= 0]
    return bool(is_subject.any()) or len(np.unique(fragments.primitive[shown])) > _TRIANGLES_OF_A_DETAIL


def _boxes_in_viewport(group: DrawGroup) -> Bounds2:
    """The box of each draw that is not behind the eye, in fractions of the viewport; huge if it is around the eye."""
    w = group.corners_clip[..., 3]
    boxes = (group.window_bounds - group.camera.viewport[:2]) / group.camera.size
    boxes[(w <= 0).any(axis=1)] = [[-1e9], [1e9]]
    return np.asarray(boxes[(w > 0).any(axis=1)])


def _degrees_as_radians(evidence: RasterEvidence, lens: Lens, fov: float) -> Finding | None:
    meant = degrees_taken_as_radians(lens)
    radians = math.radians(fov)
    if USUAL_ANGLES[0] <= radians <= USUAL_ANGLES[1] and abs(radians - round(radians)) < 0.002:
        meant = round(radians)  # a fov such as 3437.75, typed with too few digits for the matrix to tell
    if not meant or 0 < abs(fov) < 3 or evidence.is_product:
        return None
    is_upside_down = lens.right < 0
    effect = f"comes to {number_text(abs(lens.fov_y))}°"
    if is_upside_down:
        effect += ", with the picture upside down"
    message = (
        f"The matrix is what {meant} radians gives, which {effect}. That fits degrees going to a function that"
        " takes radians."
    )
    fix = _fov_fix(evidence, lens, meant, f"glm::perspective(glm::radians({meant}.0f), aspect, zNear, zFar)")
    return Finding("angle-unit", "error" if is_upside_down else "warning", message, fix, places=("sides",))


def _fov_fix(evidence: RasterEvidence, lens: Lens, fov_y: float, line: str) -> Fix | None:
    projection = evidence.camera.given_projection
    label = f"Set the fov to {number_text(fov_y)}°"
    if projection.is_raw_matrix:
        top = math.tan(math.radians(fov_y) / 2)
        right = top * lens.aspect
        return matrix_fix(evidence, label, replace(lens, left=-right, right=right, bottom=-top, top=top).matrix(), line)
    return projection_fix(evidence, label, projection.replace(fov_y=fov_y), line)
