"""The interpreter against CPython and the real libraries: the same text must give the same numbers."""

import subprocess
import sys
from pathlib import Path

import pytest

from programs import doubts, follow_text

SAMPLES = Path(__file__).parents[3] / "samples" / "semantics"
REPORT_TO_GL = "report = lambda *all: [(glClearColor(x, 0, 0, 0), glClear(GL_COLOR_BUFFER_BIT)) for x in all]\n"
REPORT_TO_OUTPUT = (
    "import sys; report = lambda *all: [print(at, float(x)) for at in [sys._getframe(1).f_lineno] for x in all]\n"
)
MAKE_WINDOW = "\nglfw.swap_buffers(glfw.create_window(8, 8))\n"


def real_numbers(text, folder):
    """Each with the line that reported it."""
    (folder / "main.py").write_text(REPORT_TO_OUTPUT + text)
    output = subprocess.run([sys.executable, folder / "main.py"], capture_output=True, text=True, check=True).stdout
    return [(line.split()[0], float(line.split()[1])) for line in output.splitlines()]


@pytest.mark.parametrize(
    "name", ["language.py", "numpy_arrays.py", "pyrr_matrices.py", "pyglm_values.py", "qt_matrices.py"]
)
def test_numbers_are_those_of_the_real_program(name, tmp_path):
    text = (SAMPLES / name).read_text()
    run = follow_text(REPORT_TO_GL + text + MAKE_WINDOW, "main.py")
    assert doubts(run) == []
    numbers = [clear.settings["clear_color"].value[0] for clear in run.recording.frames[0].clears]
    for index, (number, (line, expected)) in enumerate(zip(numbers, real_numbers(text, tmp_path), strict=True)):
        assert number == pytest.approx(expected, rel=1e-4, abs=1e-5), f"number {index}, of line {line}"
