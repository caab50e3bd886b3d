"""The findings of a frame, after any about how its dataset's poses are read."""

from dataclasses import replace

from frustumlab.analysis import findings
from frustumlab.analysis.conventions.finding import CODE, convention_finding
from frustumlab.common.errors import Progress, no_progress
from frustumlab.scene.frame import Frame


def check_with_dataset(frame: Frame, progress: Progress = no_progress) -> findings.Report:
    report = findings.check(frame, progress)
    finding = convention_finding(frame, progress)
    if finding is None:
        return report
    fix = finding.fix
    assert fix is not None
    remaining = {each.code for each in findings.check(frame.with_scene(fix.scene), progress).findings}
    effects = [replace(each, caused_by=CODE) for each in report.findings if each.code not in remaining]
    return replace(report, findings=[finding, *effects, *(each for each in report.findings if each.code in remaining)])
