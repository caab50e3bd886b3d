"""`frustumlab check` for a program: its verdict, and the mended source."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from frustumlab.cli.findings_output import finding_as_json, print_findings
from frustumlab.cli.goals_output import goals_as_json, print_goals
from frustumlab.cli.output import print_json, print_note
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import counted
from frustumlab.formats.files import Outputs, check_not_inputs, is_same_file
from frustumlab.formats.programs import remark_text
from frustumlab.formats.scene_file import write_scene
from frustumlab.programs.diagnosis.editing.edits import unified_diff
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.diagnosis.report import MendedProgram, ProgramReport, check_program, mend_program
from frustumlab.programs.origins import Remark
from frustumlab.programs.source.languages.registry import LANGUAGES

_EXIT_STATUS = {"clean": 0, "faults": 1, "incomplete": 4}
_MOST_REMARKS_PRINTED = 20


def run(reading: Reading, inputs: Sequence[Path], arguments: Namespace) -> int:
    if reading.request.trace and (arguments.diff or (arguments.fix and arguments.fix.suffix.lower() != ".toml")):
        raise InputError("a trace holds no source to edit. --fix FILE.toml writes its mended scene.")
    report = check_program(reading)
    mended = mend_program(report) if arguments.fix or arguments.diff else None
    if mended and arguments.fix:
        _write_mended(reading, mended, arguments.fix, inputs)
    goals = goals_as_json(reading.frame, is_clean=report.verdict == "clean")
    if arguments.json:
        print_json(_as_json(report, mended, with_diff=arguments.diff) | goals)
    elif mended and arguments.diff:
        sys.stdout.flush()
        sys.stdout.buffer.write(_diff(reading, mended))
        if left := mended.report.problems:
            print_note(f"no edit was found for {counted(len(left), 'finding')}. Run check without --diff to see why.")
    else:
        _print_report(report)
        print_goals(goals)
        if mended:
            print(f"\nWrote {arguments.fix}: {'; '.join(mended.labels) or 'no change'}.")
            print("Still wrong:" if mended.report.problems else f"It is {mended.report.verdict}.")
            print_findings(mended.report.problems)
    return _EXIT_STATUS[report.verdict]


def _as_json(report: ProgramReport, mended: MendedProgram | None, *, with_diff: bool) -> dict[str, Any]:
    result: dict[str, Any] = {
        "findings": [finding_as_json(report.reading.scene, finding) for finding in report.findings],
        "verdict": report.verdict,
    }
    for status in ("read", "assumed", "unchecked"):
        remarks = report.remarks(status)
        result[status] = [{"line": each.where.line, "text": each.text, "file": each.where.file} for each in remarks]
    if mended:
        result["fixed"] = mended.labels
        result["left"] = [finding_as_json(mended.report.reading.scene, each) for each in mended.report.problems]
    if mended and with_diff:
        result["diff"] = _diff(report.reading, mended).decode(errors="replace")
    return result


def _print_report(report: ProgramReport) -> None:
    print_findings(report.findings)
    doubts = [remark for remark in report.reading.remarks if remark.status != "read"]
    for remark in doubts[:_MOST_REMARKS_PRINTED]:
        print(remark_text(remark))
    if len(doubts) > _MOST_REMARKS_PRINTED:
        print(f"And {len(doubts) - _MOST_REMARKS_PRINTED:,} more, which --json lists.")
    for note in report.reading.notes:
        print(f"Note: {note.text}")
    summaries = {
        "faults": counted(sum(each.caused_by is None for each in report.problems), "problem") + " found.",
        "clean": "All that decides the picture was read, and nothing wrong was found.",
        "incomplete": "No fault is certain, but some of what decides the picture was assumed or not understood.",
    }
    if report.reading.default_frame:
        print(f"Read: {report.reading.default_frame}. Choose another with --at-frame.")
    elif read := report.remarks("read"):
        is_trace = report.reading.request.trace
        print(f"Read: {f'frame {report.reading.recorded_frame.number}' if is_trace else _lines_text(read)}.")
    print(f"Verdict: {report.verdict}. {summaries[report.verdict]}")


def _lines_text(remarks: list[Remark]) -> str:
    lines: dict[str | None, dict[str, None]] = {}
    for remark in remarks:
        lines.setdefault(remark.where.file, {})[str(remark.where.line)] = None
    parts = []
    for file, numbers in lines.items():
        more = " and more" if len(numbers) > _MOST_REMARKS_PRINTED else ""
        word = "line" if len(numbers) == 1 else "lines"
        parts.append(f"{file}, {word} {', '.join(list(numbers)[:_MOST_REMARKS_PRINTED])}{more}")
    return "; ".join(parts)


def _diff(reading: Reading, mended: MendedProgram) -> bytes:
    files, top = reading.run.files, reading.request.files.project or reading.request.files.folder
    return b"".join(unified_diff(_git_path(name, top), files[name].data, data) for name, data in mended.files.items())


def _git_path(name: str, top: Path | None) -> str:
    """From the current folder, where `git apply` starts; or from the program's top, as git takes no `..`."""
    path = Path(os.path.abspath(name))
    starts = (Path.cwd(), Path(os.path.abspath(top or path.parent)), path.parent)
    return next(path.relative_to(start) for start in starts if path.is_relative_to(start)).as_posix()


def _write_mended(reading: Reading, mended: MendedProgram, output: Path, inputs: Sequence[Path]) -> None:
    if output.suffix.lower() == ".toml":
        write_scene(mended.report.reading.scene, output, inputs=inputs)
        return
    main = reading.request.files.main
    suffixes = (Path(main.name).suffix.lower(), *LANGUAGES[reading.run.language].suffixes)
    name = main.name
    if len(mended.files) == 1:  # FILE may be meant for the shader or header that has the fault
        [edited] = mended.files
        if is_same_file(output, Path(edited)) or output.suffix.lower() == Path(edited).suffix.lower() != suffixes[0]:
            name = edited
    if name == main.name and output.suffix.lower() not in suffixes:
        raise InputError(f"--fix: {output} should end in {suffixes[0] or suffixes[1]} for the source, or in .toml.")
    if others := [each for each in mended.files if each != name]:
        raise InputError(f"--fix: the edits are to {', '.join(others)}, which {output} cannot hold. Use --diff.")
    check_not_inputs([output], [each for each in inputs if not is_same_file(each, Path(name))])
    with Outputs() as outputs, outputs.open(output) as file:
        file.write(mended.files.get(name, main.data))
