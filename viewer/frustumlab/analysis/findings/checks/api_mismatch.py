"""`api-mismatch`: a matrix that was made for another API's depth range or y direction."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from frustumlab.analysis.depth_test import Fate
from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding
from frustumlab.analysis.findings.fixes import projection_fix
from frustumlab.camera.clip_rules import API_NAMES
from frustumlab.camera.decode_projection import candidates
from frustumlab.camera.lens import Lens
from frustumlab.camera.projections import ProjectionMatrix
from frustumlab.common.numbers import brief

_CLEARLY_ODDER = 1.5  # digits in near and far, by which the other reading must lose


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    camera, lens = evidence.camera, evidence.camera.lens
    if lens is None or not camera.given_projection.is_raw_matrix or not (readings := candidates(camera.projection)):
        return
    meant, rules = readings[0].lens, camera.rules
    api = API_NAMES[evidence.group.passes[0].state.api]
    # A flipped glOrtho for 2D drawing, or an up vector that points down, is on purpose.
    is_on_purpose = not (lens.perspective or lens.is_symmetric) or np.array_equal(camera.pose.up_direction, (0, -1, 0))
    is_flipped = meant.rules.y_down != rules.y_down and lens.right > lens.left and not is_on_purpose
    is_certain = len(readings) == 1 or readings[1].oddness - readings[0].oddness > _CLEARLY_ODDER
    has_other_range = meant.rules.zero_to_one != rules.zero_to_one and is_certain
    causes, lines = [], []
    if is_flipped:
        causes.append(
            f"This matrix is for y {'down' if meant.rules.y_down else 'up'}, but in {api} y points"
            f" {'down' if rules.y_down else 'up'}, so the picture is upside down."
        )
        lines.append(_added_or_removed("projection[1][1] *= -1;", is_added=rules.y_down))
    if has_other_range:
        causes.append(
            f"Its depth runs over {meant.rules.depth_range}, but {api} clips at {rules.depth_range}, so the"
            f" {_moved_plane(meant, lens)}."
        )
        lines.append(_added_or_removed("#define GLM_FORCE_DEPTH_ZERO_TO_ONE", is_added=rules.zero_to_one))
    if not causes:
        return
    mended = replace(meant, rules=rules if is_flipped else replace(rules, y_down=meant.rules.y_down))
    if not has_other_range:
        mended = replace(mended, near=lens.near, far=lens.far)
    fix = projection_fix(
        evidence, f"Rebuild the matrix for {api}", ProjectionMatrix.of(mended.matrix()), "\n".join(lines)
    )
    does_harm = is_flipped or _clips_what_was_meant_to_show(evidence, meant)
    yield Finding("api-mismatch", "error" if does_harm else "note", " ".join(causes), fix, places=("near",))


def _added_or_removed(line: str, *, is_added: bool) -> str:
    return line if is_added else f"// remove: {line}"


def _moved_plane(meant: Lens, actual: Lens) -> str:
    """What becomes of the plane at the low end of the depth range."""
    plane = "far" if meant.reversed_z else "near"
    if actual.perspective and not getattr(actual, plane) > 0:
        return f"{plane} plane is lost"
    return f"{plane} plane moves from {brief(getattr(meant, plane))} to {brief(getattr(actual, plane))}"


def _clips_what_was_meant_to_show(evidence: RasterEvidence, meant: Lens) -> bool:
    return any(
        ((sample.fate == Fate.clipped) & (sample.distance > meant.near) & (sample.distance < meant.far)).any()
        for sample in evidence.samples
    )
