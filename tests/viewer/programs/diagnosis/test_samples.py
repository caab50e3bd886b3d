"""Programs and fragments with one known mistake each, and their healthy twins, in every language that is read."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from frustumlab.formats.programs import PROGRAM_SUFFIXES
from frustumlab.programs.diagnosis.report import mend_program
from helpers import ROOT
from sample_programs import FRAGMENTS, WHOLE, report_on

COMPILERS = {".c": "gcc", ".cpp": "g++"}
covers_same_pixels = runpy.run_path(str(ROOT / "scripts" / "score_programs.py"))["covers_same_pixels"]


def cases_in(folder):
    cases = json.loads((folder / "expected.json").read_text("utf-8"))
    return [pytest.param(case, id=case["file"]) for case in cases if Path(case["file"]).suffix in PROGRAM_SUFFIXES]


def assert_compiles(path, text):
    path.write_bytes(text)
    command = [COMPILERS[path.suffix], "-fsyntax-only", "-Werror=implicit-function-declaration", path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def assert_first_finding_is_fair(report, case):
    first = report.findings[0]
    assert first.code in case["codes"], first.message
    assert first.where.line in case["lines"]


@pytest.mark.parametrize("case", cases_in(WHOLE))
def test_a_whole_program_is_clean_or_is_mended_at_its_faulty_line(case):
    report = report_on(WHOLE / case["file"], tuple(case["size"]))
    if case["steady"]:
        assert covers_same_pixels(report, WHOLE / case["picture"])
    if case["codes"]:
        assert report.verdict == "faults"
        assert_first_finding_is_fair(report, case)
        mended = mend_program(report)
        report = mended.report
        has_headers = sys.platform == "linux" and not case["file"].startswith("sdl")  # from scripts/start.py
        if has_headers and Path(case["file"]).suffix in COMPILERS:
            assert_compiles(Path(case["file"]), *mended.files.values())
    assert report.verdict == "clean"


@pytest.mark.parametrize("case", cases_in(FRAGMENTS))
def test_a_fragment_is_diagnosed_or_admits_what_it_lacks_and_its_twin_has_no_fault(case):
    report = report_on(FRAGMENTS / case["file"])
    if report.problems:
        assert_first_finding_is_fair(report, case)
    else:
        assert report.verdict == "incomplete"
        assert report.remarks("unchecked")
    assert not report_on(FRAGMENTS / case["fixed"]).problems
