"""Findings as text and as JSON, for scenes and for programs."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from frustumlab.analysis.findings.finding import Finding
from frustumlab.formats.programs import place_text
from frustumlab.geometry.mesh import Mesh
from frustumlab.programs.origins import NOWHERE, Where
from frustumlab.records.fields import Record
from frustumlab.records.keys import differences
from frustumlab.scene.scene import Scene


def finding_as_json(scene: Scene, finding: Finding) -> dict[str, Any]:
    where: Where = getattr(finding, "where", NOWHERE)
    fix = None
    if finding.fix:
        changes = differences(scene, finding.fix.scene)
        fix = {
            "label": finding.fix.label,
            "line": finding.fix.line,
            "set": {key: value for key, value in changes.items() if _is_plain(value)},
            "edits": [asdict(lines) for lines in getattr(finding, "changed_lines", ())],
        }
    return {
        "code": finding.code,
        "severity": finding.severity,
        "message": finding.message,
        "objects": finding.objects,
        "caused_by": finding.caused_by,
        "fix": fix,
        "pass": finding.pass_index,
        "where": {"file": where.file, "line": where.line, "call": where.call},
    }


def _is_plain(value: Any) -> bool:
    """An edit to a program can change a mesh or the number of objects or passes, which no dotted key can say."""
    if isinstance(value, tuple):
        return all(map(_is_plain, value))
    return not isinstance(value, Mesh | Record)


def print_findings(findings: Sequence[Finding]) -> None:
    for finding in findings:
        _print_finding(finding)


def _print_finding(finding: Finding) -> None:
    """Prints a root cause with its fix, or a consequence indented below its cause."""
    text = f"{finding.severity} {finding.code}: {finding.message}"
    if finding.caused_by:
        print(textwrap.fill(f"so {text}", 100, initial_indent=" " * 4, subsequent_indent=" " * 8))
        return
    where: Where = getattr(finding, "where", NOWHERE)
    place = place_text(where)
    print(place + textwrap.fill(text, 100, subsequent_indent=" " * 4))
    edits = getattr(finding, "changed_lines", ())
    if finding.fix:
        print(f"    {'Fix' if edits or not place else 'Advice'}: {finding.fix.label}.")
    if finding.fix and finding.fix.line and not edits:
        print(textwrap.indent(finding.fix.line, " " * 9))
    for lines in edits:
        if len(edits) > 1 or lines.file != where.file or lines.line != where.line:
            print(f"    at {lines.file}:{lines.line}")
        for sign, texts in (("-", lines.old), ("+", lines.new)):
            for line in texts:
                print(f"    {sign} {line.strip()}")
