"""`angle-unit`: radians went where degrees are wanted, or the reverse."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.analysis.findings.fixes import (
    projection_fix,
)
from frustumlab.camera.decode_projection import USUAL_ANGLES, degrees_taken_as_radians
from frustumlab.camera.lens import Lens
from frustumlab.camera.projections import ProjectionMatrix
from frustumlab.common.numbers import brief, significant


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    lens, projection = evidence.camera.lens, evidence.camera.given_projection
    may_come_from_an_angle = projection.given_fov_y is not None or projection.is_raw_matrix
    if lens is None or not (lens.perspective and lens.is_symmetric and may_come_from_an_angle):
        return
    fov = abs(lens.fov_y) if projection.given_fov_y is None else projection.given_fov_y
    if finding := _radians_as_degrees(evidence, lens, fov) or _degrees_as_radians(evidence, lens, fov):
        yield finding


def _radians_as_degrees(evidence: RasterEvidence, lens: Lens, fov: float) -> Finding | None:
    if not USUAL_ANGLES[0] <= math.degrees(fov) <= USUAL_ANGLES[1] + 20:
        return None
    # A telephoto lens has such an angle too, but then its subject fits the picture.
    extents = np.ptp(evidence.group.window_bounds, axis=1).max(axis=1) / max(evidence.camera.size)
    if not (extents.max(initial=0) > 3 and np.median(extents) > 1.5):
        return None
    meant = significant(math.degrees(fov), 3)
    message = (
        f"The field of view is {brief(fov)}°, which shows only a speck of the scene. {brief(fov)} radians is "
        f"{brief(meant)}°: radians went to a function that takes degrees, such as gluPerspective."
    )
    fix = _fov_fix(evidence, lens, meant, f"fovy = {brief(meant)};  // degrees")
    return Finding("angle-unit", "error", message, fix, places=("sides",))


def _degrees_as_radians(evidence: RasterEvidence, lens: Lens, fov: float) -> Finding | None:
    meant = degrees_taken_as_radians(lens)
    radians = math.radians(fov)
    if USUAL_ANGLES[0] <= radians <= USUAL_ANGLES[1] and abs(radians - round(radians)) < 0.002:
        meant = round(radians)  # a fov such as 3437.75, typed with too few digits for the matrix to tell
    if not meant or 0 < abs(fov) < 3:
        return None
    is_upside_down = lens.right < 0
    effect = f"comes to {brief(abs(lens.fov_y))}°"
    if is_upside_down:
        effect += ", with the picture upside down"
    message = (
        f"The matrix is what {meant} radians gives, which {effect}. Degrees went to a function that takes"
        " radians, such as glm::perspective."
    )
    fix = _fov_fix(evidence, lens, meant, f"glm::perspective(glm::radians({meant}.0f), aspect, zNear, zFar)")
    return Finding("angle-unit", "error" if is_upside_down else "warning", message, fix, places=("sides",))


def _fov_fix(evidence: RasterEvidence, lens: Lens, fov_y: float, line: str) -> Fix:
    projection = evidence.camera.given_projection
    if projection.is_raw_matrix:
        top = math.tan(math.radians(fov_y) / 2)
        right = top * lens.aspect
        projection = ProjectionMatrix.of(replace(lens, left=-right, right=right, bottom=-top, top=top).matrix())
    else:
        projection = projection.replace(fov_y=fov_y)
    return projection_fix(evidence, f"Set the fov to {brief(fov_y)}°", projection, line)
