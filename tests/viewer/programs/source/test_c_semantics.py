"""The interpreter against g++: the same text must give the same numbers."""

import subprocess
from pathlib import Path

import pytest

from programs import REPORT_TO_GL, doubts, follow_text
from tools import require_headers

SAMPLES = Path(__file__).parents[3] / "samples" / "semantics"
REPORT_TO_OUTPUT = '#include <cstdio>\n#define report(x) printf("%.9g\\n", (double)(x))\n'


def compiled_numbers(text, folder):
    require_headers("glm/glm.hpp")
    (folder / "main.cpp").write_text(REPORT_TO_OUTPUT + text)
    subprocess.run(["g++", "-std=c++17", "-w", "main.cpp", "-o", "main"], cwd=folder, check=True)
    output = subprocess.run([folder / "main"], capture_output=True, text=True, check=True).stdout
    return [float(line) for line in output.split()]


@pytest.mark.parametrize(
    ("name", "defines"),
    [
        ("language.cpp", ""),
        ("templates.cpp", ""),
        ("glm.cpp", ""),
        ("glm.cpp", "#define GLM_FORCE_DEPTH_ZERO_TO_ONE\n#define GLM_FORCE_LEFT_HANDED\n"),
    ],
)
def test_numbers_are_those_of_the_compiled_program(name, defines, tmp_path):
    text = defines + (SAMPLES / name).read_text()
    run = follow_text(REPORT_TO_GL + text)
    assert doubts(run) == []
    clears = run.recording.frames[0].clears
    expected = compiled_numbers(text, tmp_path)
    assert len(clears) == len(expected)
    for clear, number in zip(clears, expected, strict=True):
        assert clear.settings["clear_color"].value[0] == pytest.approx(number, rel=1e-5, abs=1e-6), clear.where
