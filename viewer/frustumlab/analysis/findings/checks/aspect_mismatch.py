"""`aspect-mismatch`: the projection has another shape than its viewport, so the picture is stretched."""

import math
from collections.abc import Iterator

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding
from frustumlab.analysis.findings.fixes import (
    projection_fix,
)
from frustumlab.analysis.findings.sample import visible_viewport
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.common.numbers import brief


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
    if (projection.given_aspect or 0) < 0:
        message = "The aspect is negative, so the picture is mirrored."
    elif 0 < aspect < math.inf and abs(math.log(camera.aspect / aspect)) > 0.015 + 1 / min(camera.size):
        message = _stretch_message(camera, aspect)
    else:
        return
    fix = projection_fix(
        evidence, "Match the image's aspect", projection.fitted_to_image(camera.size, camera.rules), line
    )
    yield Finding("aspect-mismatch", "warning", message, fix, places=("sides",))


def _stretch_message(camera: DrawCamera, aspect: float) -> str:
    width, height = camera.size
    stretch = camera.aspect / aspect
    where = "image" if camera.size == camera.image_size else "viewport"
    message = (
        f"The projection's aspect is {brief(aspect)}, but the {where} is {width}x{height}, or {brief(camera.aspect)},"
        f" so everything is {brief(max(stretch, 1 / stretch), 3)} times too {'wide' if stretch > 1 else 'tall'}."
    )
    if math.isclose(aspect, width // height, rel_tol=1e-3):
        message += f" Integer division does that: {width} / {height} is {width // height}."
    elif math.isclose(aspect, height / width, rel_tol=1e-2):
        message += " It is height / width, where width / height is wanted."
    elif math.isclose(aspect, camera.image_size[0] / camera.image_size[1], rel_tol=1e-2):
        message += " It is the whole image's aspect, where the viewport's is wanted."
    return message
