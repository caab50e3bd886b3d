"""Takes a frame and names what is wrong with its picture: the root cause first, each with a fix."""

from dataclasses import dataclass, replace

from frustumlab.analysis.findings.checks import (
    MATRIX_CHECKS,
    PICTURE_CHECKS,
    PROJECTION_CHECKS,
    aspect_mismatch,
    blank_picture,
)
from frustumlab.analysis.findings.evidence import RasterEvidence, gather_evidence
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.common.errors import Progress, no_progress
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import Scene

_MOST_FIXES = 12
_MOST_FIXES_TRIED = 12  # to find consequences: each means examining the whole frame again
_MOST_GROUPS_EXAMINED_AGAIN = 48
_WARNINGS_THAT_EMPTY_A_PICTURE = ("too-small", "fov-out-of-range", "camera-inside", "matrix-singular")


@dataclass(frozen=True)
class Report:
    scene: Scene
    findings: list[Finding]  # each consequence follows its cause
    is_blank: bool

    @property
    def problems(self) -> list[Finding]:
        """The errors and warnings."""
        return [finding for finding in self.findings if finding.severity != "note"]


def check(frame: Frame, progress: Progress = no_progress) -> Report:
    """The frame's findings. One is a consequence of an earlier one if that one's fix makes it go away."""
    report = _examine(frame, progress)
    left, ordered, tried = report.findings, [], 0
    most_tries = min(_MOST_FIXES_TRIED, _MOST_GROUPS_EXAMINED_AGAIN // len(frame.groups))
    while left:
        root, *left = left
        ordered.append(root)
        if left and root.fix is not None and root.severity != "note" and tried < most_tries:
            tried += 1
            after_fix = _examine(frame.with_scene(root.fix.scene), progress)
            remaining = {(finding.code, finding.pass_index) for finding in after_fix.findings}
            gone = [finding for finding in left if (finding.code, finding.pass_index) not in remaining]
            ordered += [replace(finding, caused_by=root.code) for finding in gone]
            left = [finding for finding in left if (finding.code, finding.pass_index) in remaining]
    return replace(report, findings=ordered)


def mend(frame: Frame) -> tuple[list[Fix], Report]:
    """Applies the fixes of errors and warnings, one after another. Notes are left, even if they have a fix.

    Returns the fixes that it applied, and the mended scene's report.
    """
    applied: list[Fix] = []
    tried = [frame.scene]
    while len(applied) < _MOST_FIXES:
        fixes = (problem.fix for problem in _examine(frame, no_progress).problems if problem.fix is not None)
        fix = next((fix for fix in fixes if fix.scene not in tried), None)
        if fix is None:
            break
        applied.append(fix)
        tried.append(fix.scene)
        frame = frame.with_scene(fix.scene)
    return applied, check(frame)


@allow_nan
def _examine(frame: Frame, progress: Progress) -> Report:
    """Every group's findings, with the notes last, but not yet sorted into causes and consequences."""
    findings, is_blank = [], True
    all_evidence = gather_evidence(frame, progress)
    for evidence in all_evidence:
        found = _run_checks(evidence, progress)
        is_blank = is_blank and _looks_empty(evidence, found)
        findings += [_with_pass_named(evidence, finding) for finding in found]
    if not any(map(_could_empty_picture, findings)) and (blank := blank_picture.check(all_evidence, progress)):
        findings.append(blank)
        is_blank = is_blank or (blank.severity == "error" and not frame.turn_seconds)
    problems = [finding for finding in findings if finding.severity != "note"]
    notes = [finding for finding in findings if finding.severity == "note"]
    return Report(frame.scene, problems + notes, is_blank)


def _could_empty_picture(finding: Finding) -> bool:
    if finding.severity == "warning":
        return finding.code in _WARNINGS_THAT_EMPTY_A_PICTURE
    return finding.severity == "error"


def _run_checks(evidence: RasterEvidence, progress: Progress) -> list[Finding]:
    found: list[Finding] = []
    # In a product, a model's uneven scale or half turn cannot be told from a fault of the projection.
    later_checks = [] if evidence.is_product else list(PROJECTION_CHECKS)
    for matrix_check in MATRIX_CHECKS:
        found.extend(matrix_check(evidence))
        if any(finding.severity == "error" for finding in found):
            # The projection's other numbers now mean nothing, but for an aspect that was given by itself.
            later_checks = [aspect_mismatch.check] if evidence.camera.given_projection.given_aspect else []
            break
    if evidence.camera.is_finite:
        later_checks += PICTURE_CHECKS
    for later_check in later_checks:
        progress(1)
        found.extend(later_check(evidence))
    if evidence.is_blank:  # a stretch is not why a picture is empty
        stretches = [finding for finding in found if finding.code == "aspect-mismatch"]
        others = [finding for finding in found if finding.code != "aspect-mismatch"]
        return others + stretches
    return found


def _looks_empty(evidence: RasterEvidence, found: list[Finding]) -> bool:
    """Whether the group leaves nothing in the picture, or only a speck."""
    if not any(sample.is_kept.any() for sample in evidence.samples):
        return True
    is_shrunk = any(each.code in ("too-small", "fov-out-of-range") and each.severity != "note" for each in found)
    return is_shrunk and evidence.samples[0].grid.step < 1


def _with_pass_named(evidence: RasterEvidence, finding: Finding) -> Finding:
    passes = evidence.frame.passes
    index = evidence.group.passes[0].index if finding.pass_index is None else finding.pass_index
    if len(passes) == 1:
        return replace(finding, pass_index=index)
    return replace(finding, pass_index=index, message=f"In {passes[index].title}: {finding.message}")
