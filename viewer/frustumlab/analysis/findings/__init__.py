"""Takes a scene and names what is wrong with its picture: the root cause first, each with a fix."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from frustumlab.analysis.findings import fighting, matrices, occlusion, optics, placement, winding
from frustumlab.analysis.findings.model import Finding, Fix
from frustumlab.analysis.findings.survey import Survey
from frustumlab.camera.projections import Perspective
from frustumlab.common.errors import Progress, no_progress
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import Scene

Check = Callable[[Survey], Iterator[Finding]]

# In the order of the pipeline, since a cause comes before its effects. Once one of the first group has
# found an error, the matrices' other numbers mean nothing.
_FOUNDATIONS: list[Check] = [
    matrices.camera_degenerate,
    matrices.matrix_transposed,
    optics.near_not_positive,
    optics.near_far_order,
    matrices.matrix_singular,
    matrices.no_projection,
    optics.angle_unit,
    optics.fov_out_of_range,
]
_OPTICS: list[Check] = [optics.api_mismatch, optics.aspect_mismatch]
_PICTURE: list[Check] = [
    placement.behind_camera,
    placement.camera_inside,
    placement.outside_view,
    placement.clipped,
    placement.too_small,
    placement.edge_on,
    winding.culled_outside,
    occlusion.depth_state,
    fighting.close_surfaces,
]
_MOST_FIXES = 12


@dataclass(frozen=True)
class Report:
    scene: Scene
    findings: list[Finding]  # each consequence follows its cause
    is_blank: bool

    @property
    def problems(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity != "note"]


@allow_nan
def _examine(frame: Frame, progress: Progress) -> Report:
    survey, found = Survey(frame, progress), list[Finding]()

    def run(checks: list[Check]) -> None:
        for each in checks:
            progress(1)
            found.extend(each(survey))

    for foundation in _FOUNDATIONS:
        run([foundation])
        if any(finding.severity == "error" for finding in found):
            if isinstance(frame.scene.projection, Perspective) and frame.scene.projection.aspect:
                run([optics.aspect_mismatch])  # a number that stands by itself
            break
    else:
        run(_OPTICS)
    if frame.is_drawable:
        run(_PICTURE)
    is_speck = any(
        finding.code in ("too-small", "fov-out-of-range") and finding.severity != "note" for finding in found
    )
    tiny = is_speck and survey.first.grid.step < 1
    is_blank = survey.is_blank or tiny
    # Notes come last. A stretch is not why a picture is empty.
    found.sort(key=lambda each: (each.severity == "note", survey.is_blank and each.code == "aspect-mismatch"))
    return Report(frame.scene, found, is_blank)


def check(frame: Frame, progress: Progress = no_progress) -> Report:
    """A finding is a consequence of an earlier one if that one's fix makes it go away."""
    report = _examine(frame, progress)
    left, ordered = report.findings, []
    while left:
        root, *left = left
        ordered.append(root)
        if left and root.fix is not None and root.severity != "note":
            remaining = {finding.code for finding in _examine(frame.showing(root.fix.scene), progress).findings}
            ordered += [replace(finding, caused_by=root.code) for finding in left if finding.code not in remaining]
            left = [finding for finding in left if finding.code in remaining]
    return replace(report, findings=ordered)


def mend(frame: Frame) -> tuple[list[Fix], Report]:
    """Fix after fix until the scene is clean. The report is of the mended scene, and says what is left."""
    applied: list[Fix] = []
    tried = [frame.scene]
    while len(applied) < _MOST_FIXES:
        problems = _examine(frame, no_progress).problems
        fix = next((each.fix for each in problems if each.fix is not None and each.fix.scene not in tried), None)
        if fix is None:
            break
        applied.append(fix)
        tried.append(fix.scene)
        frame = frame.showing(fix.scene)
    return applied, check(frame)
