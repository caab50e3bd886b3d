"""Captures real programs, through the command line."""

import json
import math
import os
import sys
from pathlib import Path

import numpy as np
import pytest
from pyglm import glm

import frustumlab as fl
from captured_programs import TRIANGLE, built, is_alive, written_ids
from frustumlab.cli import main
from helpers import SAMPLES, python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="capture runs only on Linux")
PATIENT = ("--timeout", "60")


def matrices(cli, source):
    return {key: np.array(value) for key, value in json.loads(cli("matrix", source, "--json")).items()}


def distance_of_triangle(cli, source):
    found = matrices(cli, source)
    return -(found["view"] @ found["models"][0])[2, 3]


def test_a_mistake_in_c_has_its_line_and_call_and_the_json_stays_whole(capfd):
    words = ["greater", "-1", "--json", "--", "two words", ""]
    assert main(["capture", "--json", *PATIENT, "--", str(built()), *words]) == 1
    printed = capfd.readouterr()
    first = json.loads(printed.out)["findings"][0]
    line = next(number for number, text in enumerate(TRIANGLE.read_text().splitlines(), 1) if "GL_GREATER" in text)
    assert (first["code"], first["where"]["file"], first["where"]["line"]) == (
        "depth-compare",
        str(TRIANGLE),
        line,
    )
    assert first["where"]["call"] > 0
    assert printed.err.splitlines() == [f"{{{word}}}" for word in words]
    assert not is_alive(*written_ids())


@pytest.mark.parametrize(
    ("mode", "words"), [("flush", "never swapped"), ("no-pop", "glPopMatrix"), ("no-projection", "no-projection")]
)
def test_a_mistake_around_the_frame_is_named_and_not_taken_for_a_splash_screen(capsys, mode, words):
    assert main(["capture", *PATIENT, "--", str(built()), mode]) == 1
    printed = capsys.readouterr().out
    assert words in printed
    assert "splash" not in printed


def test_the_scene_is_that_of_the_third_frame(cli):
    assert "Verdict: clean" in cli("capture", *PATIENT, "-o", "a.toml", "--", built())
    expected = np.array(glm.perspective(math.radians(50), 4 / 3, 1, 100))
    np.testing.assert_allclose(matrices(cli, "a.toml")["projection"], expected, atol=1e-5)
    assert distance_of_triangle(cli, "a.toml") == pytest.approx(3.03)
    assert fl.render(fl.load("a.toml")).shape == (240, 320, 4)


def test_the_trace_can_be_kept_and_a_later_frame_taken(cli):
    assert "frame 40" in cli("capture", *PATIENT, "--at-frame", 40, "-o", "a.TRACE", "--", built())
    assert "frame 39" in cli("check", "a.TRACE", "--at-frame", 39)
    assert sorted(os.listdir()) == ["a.TRACE", "pid"]


@pytest.mark.parametrize(("mode", "frames"), [("once", ["1", "2"]), ("two-frames", ["2"]), ("spin", ["1"])])
def test_a_program_that_stops_drawing_gives_its_last_frame(cli, mode, frames):
    printed = cli("capture", *PATIENT, "--", built(), mode)
    assert printed.partition("Read: frame ")[2][0] in frames  # GLUT may be asked to draw its new window twice


def test_a_crash_after_a_frame_is_never_clean(capsys):
    assert main(["capture", "--json", *PATIENT, "--", str(built()), "crash-later"]) == 4
    (remark,) = json.loads(capsys.readouterr().out)["unchecked"]
    assert "triangle crashed (Segmentation fault, signal 11) after 1 frame" in remark["text"]


def test_a_slow_program_behind_a_script_is_waited_for(cli):
    Path("run.sh").write_text(f"#!/bin/sh\n{built()} slow-start\necho ended\n")
    Path("run.sh").chmod(0o755)
    assert "frame 3" in cli("capture", *PATIENT, "--", "./run.sh")
    assert not is_alive(*written_ids())


def test_a_still_program_behind_a_script_is_not_waited_for(cli):
    cli("capture", *PATIENT, "--", "sh", "-c", f"echo $$ >> starts; {built()} once; true")
    assert len(written_ids("starts")) < 4  # the fourth would last until the timeout


def test_a_program_that_takes_the_flush_signal_is_read_when_it_is_ended(cli):
    assert "frame 3" in cli("capture", "--timeout", 3, "--", built(), "own-signal")


def test_a_program_that_a_flush_hangs_is_started_again(cli):
    assert "frame 3" in cli("capture", *PATIENT, "--", built(), "hang-once")
    assert Path("hung").exists()


def test_open_shows_the_frame_in_the_window():
    code = """
import sys
from frustumlab.cli import main
from frustumlab_ui.shell.window import Window

def report_and_close(window, opened):
    print("shown:", window.document.name, len(opened.scene.objects), opened.program.request.trace.exists())
    window.close()

Window._on_opened = report_and_close
sys.exit(main(sys.argv[1:]))
"""
    result = python("-c", code, "capture", "--open", *PATIENT, "--", str(built()))
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "shown: triangle 1 True")


def test_python_on_glfw(cli):
    program = SAMPLES / "programs" / "glfw_numpy--w-zero.py"
    result = json.loads(cli("capture", "--json", *PATIENT, "--", sys.executable, program, status=1))
    assert result["findings"][0]["code"] == "position-w"


@pytest.mark.parametrize("integration", ["xcb_glx", "xcb_egl"])
def test_python_on_qt(cli, monkeypatch, integration):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("QT_XCB_GL_INTEGRATION", integration)
    cli("capture", *PATIENT, "-o", "a.toml", "--", sys.executable, SAMPLES / "captured" / "qt_triangle.py")
    expected = np.array(glm.frustum(-2, 2, -1.5, 1.5, 3, 40))
    np.testing.assert_allclose(matrices(cli, "a.toml")["projection"], expected, atol=1e-5)
