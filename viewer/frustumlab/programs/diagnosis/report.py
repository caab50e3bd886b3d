"""A program's findings, the root cause first, each at its line and with an edit if one could be verified."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.common.errors import Progress, no_progress
from frustumlab.programs.diagnosis.editing.advice import advice_for
from frustumlab.programs.diagnosis.editing.edits import ChangedLines, changed_lines
from frustumlab.programs.diagnosis.examination import Examination, examine
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.diagnosis.verification import VerifiedEdit, Verifier
from frustumlab.programs.origins import NOWHERE, Remark, Where

Verdict = Literal["faults", "clean", "incomplete"]

_MOST_EDITS = 6
_MOST_SUSPICIONS = 3
# What a scene says of the planes and distances of such matrices or vertices would only mislead.
_SENSELESS = (
    "matrix-unset",
    "matrix-not-finite",
    "matrix-transposed",
    "position-w",
    "projection-malformed",
    "vertex-data",
)


@dataclass(frozen=True)
class ProgramFinding(Finding):
    where: Where = NOWHERE
    changed_lines: tuple[ChangedLines, ...] = ()  # empty if its fix is only advice
    edit: VerifiedEdit | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class ProgramReport:
    reading: Reading
    findings: list[ProgramFinding]  # each consequence follows its cause
    is_blank: bool

    @property
    def problems(self) -> list[ProgramFinding]:
        """The errors and warnings."""
        return [finding for finding in self.findings if finding.severity != "note"]

    @property
    def verdict(self) -> Verdict:
        if self.problems:
            return "faults"
        return "incomplete" if self.remarks("assumed") or self.remarks("unchecked") else "clean"

    def remarks(self, status: str) -> list[Remark]:
        return [remark for remark in self.reading.remarks if remark.status == status]


@dataclass(frozen=True)
class MendedProgram:
    labels: list[str]  # of the edits that were made
    files: Mapping[str, bytes]  # those that changed
    report: ProgramReport  # of the mended program


def check_program(reading: Reading, progress: Progress = no_progress) -> ProgramReport:
    return _report(examine(reading), progress)


def mend_program(report: ProgramReport) -> MendedProgram:
    """Makes edit after edit, until no error or warning has one."""
    if report.reading.request.trace:
        return _mend_scene(report)
    labels: list[str] = []
    files: dict[str, bytes] = {}
    while len(labels) < _MOST_EDITS and (edit := next((each.edit for each in report.problems if each.edit), None)):
        labels.append(edit.label)
        files |= edit.files
        report = _report(edit.after, no_progress)
    return MendedProgram(labels, files, report)


def _mend_scene(report: ProgramReport) -> MendedProgram:
    """A trace has no source, so the fixes go to its scene."""
    labels: list[str] = []
    while len(labels) < _MOST_EDITS and (fix := next((each.fix for each in report.problems if each.fix), None)):
        labels.append(fix.label)
        report = check_program(replace(report.reading, scene=fix.scene))
    return MendedProgram(labels, {}, report)


def _report(examination: Examination, progress: Progress) -> ProgramReport:
    reading, verifier = examination.reading, Verifier(examination, progress)
    left = sorted(examination.faults, key=lambda fault: fault.severity == "note" and not fault.is_doubtful)
    edits: dict[Fault, VerifiedEdit | None] = {}
    if left and left[0].scene_finding and (confirmed := _confirmed_suspicion(examination, verifier)):
        left.insert(0, confirmed[0])
        edits[confirmed[0]] = confirmed[1]
    groups = []
    while left:
        root, *left = left
        if root not in edits and (root.severity != "note" or root.is_doubtful):
            edits[root] = verifier.verified_edit(root)
        edit = edits.get(root)
        effects = [fault for fault in left if _follows(fault, root, edit)]
        left = [fault for fault in left if fault not in effects]
        if root.code in _SENSELESS and root.severity == "error" and root.scene_finding is None:
            effects = [fault for fault in effects if fault.scene_finding is None]
        if root.is_doubtful:  # what follows from a doubtful cause is as doubtful
            effects = [replace(fault, severity="note") for fault in effects]
        elif any(fault.severity == "error" for fault in effects) and root.severity == "warning":
            root = replace(root, severity="error")
        groups.append([_finding(reading, root, edit), *(_effect(reading, fault, root) for fault in effects)])
    groups.sort(key=lambda group: group[0].severity == "note")
    return ProgramReport(reading, [finding for group in groups for finding in group], examination.is_blank)


def _confirmed_suspicion(examination: Examination, verifier: Verifier) -> tuple[Fault, VerifiedEdit] | None:
    if not examination.counts:
        return None
    for suspicion in examination.suspicions[:_MOST_SUSPICIONS]:
        if edit := verifier.verified_edit(suspicion):
            cured = examination.counts - edit.after.counts
            symptom = next(fault for fault in examination.faults if fault.kind in cured)
            return replace(suspicion, severity=symptom.severity, is_doubtful=symptom.is_doubtful), edit
    return None


def _follows(fault: Fault, root: Fault, edit: VerifiedEdit | None) -> bool:
    if edit:
        return all(each.kind != fault.kind for each in edit.after.faults)
    if fault.scene_finding is None or (root.severity == "note" and not root.is_doubtful):
        return False
    if root.scene_finding:
        return fault.scene_finding.caused_by == root.scene_finding.code
    return root.explains_draws and (not root.draws or not set(root.draws).isdisjoint(fault.draws))


def _finding(reading: Reading, fault: Fault, edit: VerifiedEdit | None) -> ProgramFinding:
    of_scene = fault.scene_finding or Finding(fault.code, fault.severity, "", objects=_objects(reading, fault))
    fix, lines = of_scene.fix, []
    if fix and not edit:
        fix = replace(fix, line=advice_for(reading.text, fix.line))
    if edit:
        for name, data in edit.files.items():
            lines += changed_lines(name, reading.run.files[name].data, data)
        new_lines = "\n".join(line.strip() for each in lines for line in each.new)
        fix = Fix(edit.label, edit.after.reading.scene, new_lines or f"// remove: {lines[0].old[0].strip()}")
    return ProgramFinding(
        fault.code,
        fault.severity,
        fault.message,
        fix,
        of_scene.objects,
        of_scene.places,
        of_scene.region,
        pass_index=of_scene.pass_index,
        where=fault.where,
        changed_lines=tuple(lines),
        edit=edit,
    )


def _effect(reading: Reading, fault: Fault, root: Fault) -> ProgramFinding:
    return replace(_finding(reading, fault, None), caused_by=root.code)


def _objects(reading: Reading, fault: Fault) -> tuple[int, ...]:
    draws = set(fault.draws)
    return tuple(index for index, origin in enumerate(reading.origins.objects) if not draws.isdisjoint(origin.draws))
