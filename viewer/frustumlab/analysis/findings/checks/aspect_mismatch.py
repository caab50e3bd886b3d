"""`aspect-mismatch`: the projection has another shape than its viewport, so the picture is stretched."""

import math
from collections.abc import Iterator

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding
from frustumlab.analysis.findings.fixes import (
    projection_fix,
)
from frustumlab.analysis.findings.raw_matrices import has_identity_projection
from frustumlab.analysis.findings.sample import visible_viewport
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.common.numbers import number_text


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    camera, lens = evidence.camera, evidence.camera.lens
    projection = camera.given_projection
    if (
        lens is None
        or not camera.is_finite
        or not evidence.group.draws
        or not visible_viewport(evidence.frame, evidence.group)
    ):
        return
    aspect, line = lens.aspect, "aspect = (float) width / height;"
    if made_for := projection.image_size:
        # A calibration's pixels need not be square; only another image shape stretches it.
        aspect = made_for[0] / made_for[1]
        line = f"glViewport(0, 0, {made_for[0]}, {made_for[1]});  // or scale K with the image"
    if not (0 < aspect < math.inf and abs(math.log(camera.aspect / aspect)) > 0.015 + 1 / min(camera.size)):
        return
    # Clip space itself, and a box from 0 to 1, are ways to place things by fractions of the picture.
    is_unit_box = (lens.left, lens.right) == (0, 1) and sorted((lens.bottom, lens.top)) == [0, 1]
    is_in_fractions = has_identity_projection(camera) or (is_unit_box and not lens.perspective)
    message = _stretch_message(camera, aspect)
    if not is_in_fractions:
        message += _possible_cause(camera, aspect)
    fix = projection_fix(
        evidence, "Match the image's aspect", projection.fitted_to_image(camera.size, camera.rules), line
    )
    yield Finding("aspect-mismatch", "note" if is_in_fractions else "warning", message, fix, places=("sides",))


def _stretch_message(camera: DrawCamera, aspect: float) -> str:
    width, height = camera.size
    stretch = camera.aspect / aspect
    where = "image" if camera.size == camera.image_size else "viewport"
    return (
        f"The projection's aspect is {number_text(aspect)}, but the {where} is {width}x{height},"
        f" or {number_text(camera.aspect)}, so everything is {number_text(max(stretch, 1 / stretch), 3)} times too"
        f" {'wide' if stretch > 1 else 'tall'}."
    )


def _possible_cause(camera: DrawCamera, aspect: float) -> str:
    """A sentence on a slip that gives this very number; empty if none does."""
    width, height = camera.size
    if math.isclose(aspect, width // height, rel_tol=1e-3):
        return f" Integer division is one possible cause: {width} / {height} is {width // height}."
    if math.isclose(aspect, height / width, rel_tol=1e-2):
        return " That equals height / width, so the two may have been swapped."
    if math.isclose(aspect, camera.image_size[0] / camera.image_size[1], rel_tol=1e-2):
        return " That equals the whole image's aspect, where the viewport's is wanted."
    return ""
