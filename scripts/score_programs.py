"""Scores `frustumlab check` on a folder of programs with known mistakes.

The folder's expected.json lists cases: `file`; the fair `codes` and `lines` for the first finding, none for a healthy
program; and perhaps `fixed`, a mended twin, and `picture`, `size` and `steady`, what the program really draws.

    python scripts/score_programs.py FOLDER [PART_OF_NAME...] [--verbose] [--traces FOLDER]

With --traces, each case's NAME.trace in that folder is checked instead of its source, and lines are scored apart.
"""

import argparse
import json
import sys
import time
import traceback
import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

import frustumlab as fl
from frustumlab.common.errors import no_progress
from frustumlab.formats.programs import PROGRAM_SUFFIXES, ProgramOptions, open_program, open_trace, remark_text
from frustumlab.programs.diagnosis.report import ProgramReport, check_program, mend_program
from frustumlab.scene.scene import DEFAULT_SIZE

MOST_DIFFERING_PIXELS = 0.03  # of those that either picture covers


def covered(pixels: Any, background: Any) -> Any:
    return np.abs(pixels[..., :3].astype(int) - background).max(axis=2) > 2


def covers_same_pixels(report: ProgramReport, picture: Path) -> bool:
    scene = report.reading.scene
    real, ours = np.asarray(Image.open(picture).convert("RGB")), fl.render(scene, samples=1)
    if real.shape[:2] != ours.shape[:2]:
        return False
    background = np.frombuffer(bytes.fromhex(scene.image.background[1:7]), np.uint8)
    in_real, in_ours = covered(real, background), covered(ours, background)
    return bool((in_real ^ in_ours).sum() <= MOST_DIFFERING_PIXELS * (in_real | in_ours).sum() + 20)


def check(path: Path, case: dict[str, Any]) -> ProgramReport:
    width, height = case.get("size", DEFAULT_SIZE)
    return check_program(open_program(path, ProgramOptions(), (width, height), 0.0))


def score_case(folder: Path, case: dict[str, Any]) -> tuple[dict[str, bool], list[ProgramReport]]:
    """Whether the case passes each measure that applies to it, and the reports that this rests on."""
    reports, scores = [check(folder / case["file"], case)], {}
    report = reports[0]
    if case["codes"]:
        first = report.findings[:1]
        scores["first finding fair"] = any(
            each.code in case["codes"] and each.where.line in case["lines"] for each in first
        )
        scores["broken not called clean"] = report.verdict != "clean"
        mended = mend_program(report)
        scores["fix mends"] = bool(mended.labels) and not mended.report.problems
    else:
        scores["healthy without warnings"] = not report.problems
        scores["healthy clean"] = report.verdict == "clean"
    if case.get("fixed"):
        reports.append(check(folder / case["fixed"], case))
        scores["healthy without warnings"] = not reports[-1].problems
    if case.get("picture") and case.get("steady"):
        scores["same pixels"] = covers_same_pixels(report, folder / case["picture"])
    return scores, reports


def score_trace(folder: Path, case: dict[str, Any], trace: Path) -> tuple[dict[str, bool], list[ProgramReport]]:
    report, scores = check_program(open_trace(trace, ProgramOptions(), no_progress)), {}
    if case["codes"]:
        scores["first code fair"] = any(each.code in case["codes"] for each in report.findings[:1])
        scores["first line fair"] = any(each.where.line in case["lines"] for each in report.findings[:1])
        scores["broken not called clean"] = report.verdict != "clean"
    else:
        scores["healthy without warnings"] = not report.problems
    if case.get("picture") and case.get("steady"):
        scores["same pixels"] = covers_same_pixels(report, folder / case["picture"])
    return scores, [report]


def trace_of(case: dict[str, Any], folder: Path) -> Path:
    return folder / f"{Path(case['file']).stem}.trace"


def print_details(case: dict[str, Any], reports: list[ProgramReport]) -> None:
    print(f"    expected {case['codes']} at {case['lines']}")
    for report in reports:
        request = report.reading.request
        print(f"    {Path(request.trace or request.files.main.name).name}: {report.verdict}")
        for finding in report.findings[:4]:
            print(f"      {finding.where.line}: {finding.severity} {finding.code}: {finding.message[:200]}")
            for lines in finding.changed_lines:
                print(f"        {lines.line}: + {' / '.join(line.strip() for line in lines.new)}")
        for remark in (report.remarks("unchecked") + report.remarks("assumed"))[:5]:
            print(f"      {remark_text(remark).rpartition('/')[2]}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", help="only the cases with one of these in their name")
    parser.add_argument("--verbose", "-v", action="store_true", help="show the findings of cases that pass too")
    parser.add_argument("--traces", type=Path, metavar="FOLDER", help="check the traces of the cases, not their source")
    arguments = parser.parse_intermixed_args()
    warnings.simplefilter("ignore", UserWarning)
    cases = json.loads((arguments.folder / "expected.json").read_text("utf-8"))
    cases = [case for case in cases if any(part in case["file"] for part in arguments.parts or [""])]
    readable = [case for case in cases if Path(case["file"]).suffix in PROGRAM_SUFFIXES]
    if arguments.traces:
        readable = [case for case in cases if trace_of(case, arguments.traces).exists()]
    totals: dict[str, list[bool]] = defaultdict(list)
    for case in readable:
        start = time.perf_counter()
        try:
            if arguments.traces:
                scores, reports = score_trace(arguments.folder, case, trace_of(case, arguments.traces))
            else:
                scores, reports = score_case(arguments.folder, case)
        except Exception:  # one case's crash should not hide the others' scores
            traceback.print_exc(limit=-4, file=sys.stdout)
            scores, reports = {"no traceback": False}, []
        failed = [measure for measure, passes in scores.items() if not passes]
        outcome = f"FAILS {', '.join(failed)}" if failed else "ok"
        print(f"{case['file']} ({time.perf_counter() - start:.1f} s): {outcome}")
        if failed or arguments.verbose:
            print_details(case, reports)
        for measure, passes in scores.items():
            totals[measure].append(passes)
    print(f"\n{len(readable)} cases; {len(cases) - len(readable)} more have no trace, or cannot be read.")
    for measure, results in sorted(totals.items()):
        print(f"{measure}: {sum(results)} of {len(results)}")
    return int(not all(all(results) for results in totals.values()))


if __name__ == "__main__":
    sys.exit(main())
