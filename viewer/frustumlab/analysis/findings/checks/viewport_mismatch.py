"""`viewport-mismatch`: a viewport that is empty, or lies outside the image."""

from collections.abc import Iterator

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.analysis.findings.fixes import scene_with_keys
from frustumlab.analysis.findings.sample import visible_viewport
from frustumlab.geometry.image_size import WHOLE_IMAGE


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    if not evidence.group.draws or visible_viewport(evidence.frame, evidence.group):
        return
    left, top, width, height = evidence.camera.viewport
    image_width, image_height = evidence.frame.size
    problem = f"lies outside the {image_width}x{image_height} image" if width and height else "is empty"
    message = f"The viewport, {width}x{height} pixels at ({left}, {top}), {problem}, so nothing is drawn."
    scene = scene_with_keys(
        evidence, {f"passes.{index}.viewport": WHOLE_IMAGE for index in evidence.group.pass_indices}
    )
    yield Finding(
        "viewport-mismatch", "error", message, Fix("Use the whole image", scene, "glViewport(0, 0, width, height);")
    )
