"""`api-mismatch`: a matrix that was made for another API's depth range or y direction."""

from collections.abc import Iterator
from dataclasses import replace

from frustumlab.analysis.depth_test import Fate
from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding
from frustumlab.analysis.findings.fixes import matrix_fix
from frustumlab.camera.clip_rules import API_NAMES, ClipRules
from frustumlab.camera.decode_projection import Candidate, candidates
from frustumlab.camera.lens import Lens
from frustumlab.common.numbers import number_text

_CLEARLY_ODDER = 1.5  # digits in near and far, by which the other reading must lose


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    camera, lens = evidence.camera, evidence.camera.lens
    if lens is None or not camera.given_projection.is_raw_matrix or not (readings := candidates(camera.projection)):
        return
    meant, rules = readings[0].lens, camera.rules
    api = API_NAMES[evidence.group.passes[0].state.api]
    is_flipped, has_other_range = has_y_of_another_api(evidence), _has_other_range(readings, rules)
    causes, lines = [], []
    if is_flipped:
        causes.append(
            f"This matrix suits y {'down' if meant.rules.y_down else 'up'}, but in {api} y points"
            f" {'down' if rules.y_down else 'up'}, so the picture is upside down."
        )
        lines.append(_added_or_removed("projection[1][1] *= -1;", is_added=rules.y_down))
    if has_other_range:
        causes.append(
            f"Its depth row best fits a range of {meant.rules.depth_range}, but {api} clips at"
            f" {rules.depth_range}, so the {_moved_plane(meant, lens)}."
        )
        lines.append(_added_or_removed("#define GLM_FORCE_DEPTH_ZERO_TO_ONE", is_added=rules.zero_to_one))
    if not causes:
        return
    mended = replace(meant, rules=rules if is_flipped else replace(rules, y_down=meant.rules.y_down))
    if not has_other_range:
        mended = replace(mended, near=lens.near, far=lens.far)
    fix = matrix_fix(evidence, f"Rebuild the matrix for {api}", mended.matrix(), "\n".join(lines))
    does_harm = is_flipped or _clips_what_was_meant_to_show(evidence, meant)
    yield Finding("api-mismatch", "error" if does_harm else "note", " ".join(causes), fix, places=("near",))


def has_y_of_another_api(evidence: RasterEvidence) -> bool:
    """Whether the picture is upside down, and there is a sign that Vulkan's downward y is behind that."""
    camera, lens = evidence.camera, evidence.camera.lens
    if lens is None or not camera.given_projection.is_raw_matrix or not (readings := candidates(camera.projection)):
        return False
    # A flipped glOrtho for 2D drawing, or an up vector that points down, is on purpose.
    is_2d = not lens.perspective and (not lens.is_symmetric or evidence.is_flat_on.all())
    if is_2d or camera.pose.up_direction[1] < 0 or not (lens.top < lens.bottom and lens.right > lens.left):
        return False
    return camera.rules.y_down or _has_other_range(readings, camera.rules)


def _has_other_range(readings: list[Candidate], rules: ClipRules) -> bool:
    is_certain = len(readings) == 1 or readings[1].oddness - readings[0].oddness > _CLEARLY_ODDER
    return readings[0].lens.rules.zero_to_one != rules.zero_to_one and is_certain


def _added_or_removed(line: str, *, is_added: bool) -> str:
    return line if is_added else f"// remove: {line}"


def _moved_plane(meant: Lens, actual: Lens) -> str:
    """What becomes of the plane at the low end of the depth range."""
    plane = "far" if meant.reversed_z else "near"
    if actual.perspective and not getattr(actual, plane) > 0:
        return f"{plane} plane is lost"
    return f"{plane} plane moves from {number_text(getattr(meant, plane))} to {number_text(getattr(actual, plane))}"


def _clips_what_was_meant_to_show(evidence: RasterEvidence, meant: Lens) -> bool:
    return any(
        ((sample.fate == Fate.clipped) & (sample.distance > meant.near) & (sample.distance < meant.far)).any()
        for sample in evidence.samples
    )
