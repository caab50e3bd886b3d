"""Healthy fragments, and what is said of them after one mistake is put in."""

from frustumlab.programs.diagnosis.report import mend_program
from helpers import ROOT
from sample_programs import report_on

SAMPLES = ROOT / "tests" / "samples"


def assert_all_is_read(report):
    """Of a healthy fragment: its camera was found, and nothing is said against it."""
    assert [finding.message for finding in report.findings] == []
    assert [remark.text for remark in report.remarks("unchecked")] == []
    assert not [remark.text for remark in report.remarks("assumed") if "matrix stands in" in remark.text]


def write_changed(sample, folder, old, new):
    """Writes the sample into the folder, with a text that it must have replaced. Returns the copy's path."""
    text = (SAMPLES / sample).read_text("utf-8")
    assert old in text
    path = folder / (SAMPLES / sample).name
    path.write_text(text.replace(old, new), "utf-8")
    return path


def assert_mistake_is_found(sample, folder, old, new, code, faulty_text, is_mended=True):
    """The first finding has this code, on a line with this text."""
    path = write_changed(sample, folder, old, new)
    report = report_on(path)
    assert report.problems, [finding.message for finding in report.findings]
    first = report.findings[0]
    assert first.code == code, first.message
    assert faulty_text in path.read_text("utf-8").splitlines()[first.where.line - 1], first.message
    if is_mended:
        assert not mend_program(report).report.problems
