"""`frustumlab check`."""

import textwrap
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from frustumlab.cli.output import print_json
from frustumlab.cli.source import add_source_flags, frame_of, open_and_print_notes
from frustumlab.formats.scene_file import write_scene
from frustumlab.formats.scene_paths import files_of
from frustumlab.records.keys import differences
from frustumlab.scene.frame import Frame

if TYPE_CHECKING:
    from frustumlab.analysis.findings.finding import Finding

SUMMARY = "say what is wrong with the picture"


def add_flags(parser: ArgumentParser) -> None:
    add_source_flags(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--fix", type=Path, metavar="FILE", help="write the mended scene")


def run(arguments: Namespace) -> int:
    from frustumlab.analysis import findings

    opened = open_and_print_notes(arguments)
    frame = frame_of(opened, arguments)
    report = findings.check(frame)
    result: dict[str, Any] = {"findings": [_as_json(frame, finding) for finding in report.findings]}
    if arguments.fix:
        applied, after = findings.mend(frame)
        inputs = [*opened.files, *files_of(frame.scene, frame.assets)]
        write_scene(after.scene, arguments.fix, original=opened.scene_file, inputs=inputs)
        result["fixed"] = [fix.label for fix in applied]
        result["left"] = [_as_json(frame.with_scene(after.scene), finding) for finding in after.problems]
    if arguments.json:
        print_json(result)
    else:
        for finding in report.findings:
            _print_finding(finding)
        if not report.findings:
            print("Nothing wrong was found.")
        if arguments.fix:
            print(f"\nWrote {arguments.fix}: {'; '.join(result['fixed']) or 'no change'}.")
            print("Still wrong:" if after.problems else "It is clean.")
            for finding in after.problems:
                _print_finding(finding)
    return 1 if report.problems else 0


def _as_json(frame: Frame, finding: "Finding") -> dict[str, Any]:
    fix = None
    if finding.fix:
        changes = differences(frame.scene, finding.fix.scene)
        fix = {"label": finding.fix.label, "line": finding.fix.line, "set": changes}
    return {
        "code": finding.code,
        "severity": finding.severity,
        "message": finding.message,
        "objects": finding.objects,
        "caused_by": finding.caused_by,
        "fix": fix,
        "pass": finding.pass_index,
    }


def _print_finding(finding: "Finding") -> None:
    """Prints a root cause with its fix, or a consequence indented below its cause."""
    text = f"{finding.severity} {finding.code}: {finding.message}"
    if finding.caused_by:
        print(textwrap.fill(f"so {text}", 100, initial_indent=" " * 4, subsequent_indent=" " * 8))
        return
    print(textwrap.fill(text, 100, subsequent_indent=" " * 4))
    if finding.fix:
        print(f"    Fix: {finding.fix.label}.")
        print(textwrap.indent(finding.fix.line, " " * 9))
