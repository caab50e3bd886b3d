"""The sample programs, and copies of them with a change."""

from pathlib import Path

from frustumlab.formats.programs import ProgramOptions, open_program
from frustumlab.programs.diagnosis.report import check_program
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
