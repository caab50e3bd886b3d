"""The sample programs, and copies of them with a change."""

from pathlib import Path

from frustumlab.formats.programs import ProgramOptions, open_program
from frustumlab.programs.diagnosis.report import check_program, mend_program
from helpers import ROOT

WHOLE = ROOT / "tests" / "samples" / "programs"
FRAGMENTS = WHOLE / "fragments"


def changed_copy(name, *pairs):
    """Writes the sample into the current folder, with the first of each old text replaced. Returns its path."""
    text = (WHOLE / name).read_text("utf-8")
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    Path(name).write_text(text, "utf-8")
    return Path(name)


def report_on(path, size=(1280, 720), **options):
    return check_program(open_program(Path(path), ProgramOptions(**options), size, 0.0))


def assert_named_and_mended(sample, code, text_on_line, *pairs):
    """The changed sample's first finding has this code and line, and its edits leave the program clean."""
    path = changed_copy(sample, *pairs)
    report = report_on(path)
    assert report.verdict == "faults", [each.message for each in report.findings]
    first = report.findings[0]
    assert first.code == code, first.message
    assert text_on_line in path.read_text().splitlines()[first.where.line - 1]
    mended = mend_program(report)
    assert mended.report.verdict == "clean", (mended.labels, [each.message for each in mended.report.findings])
