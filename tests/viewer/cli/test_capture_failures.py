"""What `capture` says when it gets no frame, and that it leaves nothing behind."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from captured_programs import built, is_alive, wait_for, written_ids
from helpers import SAMPLES
from tools import require_linux

require_linux("capture runs only on Linux")

# It ignores SIGTERM, as do its child, a daemon, and a child with a session and an environment of its own.
STUBBORN = """trap '' TERM
sleep 100 & echo $! >> ids
(setsid sleep 100 & echo $! >> ids)
env -i setsid sleep 100 & echo $! >> ids
echo $$ >> ids
wait"""


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "needs a command"),
        (["--"], "needs a command"),
        (["game", "--", "x"], '"game" is no flag'),
        (["--", "./absent"], "./absent: no such program"),
        (["--", "absent-program"], "no such program on the PATH"),
        (["--", "game"], "write ./game"),
        (["--", "./folder"], "it is a folder"),
        (["--", "a.py"], "python3 a.py"),
        (["--", "./a.c"], "Build it first"),
        (["--at-frame", "0", "--", "./game"], "counted from 1"),
        (["--timeout", "0", "--", "./game"], "more than 0 seconds"),
        (["-o", "a.png", "--", "./game"], "should end in .toml"),
        (["-o", "absent/a.toml", "--", "./game"], "no such folder"),
        (["-o", "level.toml", "--", "./game", "./level.toml"], "would be lost"),
    ],
)
def test_a_bad_command_line_starts_nothing(cli, words, message):
    for name in ("game", "a.py", "a.c", "level.toml"):
        Path(name).write_text("#!/bin/sh\ntouch started\n")
    Path("game").chmod(0o755)
    Path("folder").mkdir()
    assert message in cli("capture", *words, status=2)
    assert not Path("started").exists()


def test_an_early_exit_has_its_status_and_last_words(cli):
    Path("a.toml").write_text("old")
    message = cli("capture", "-o", "a.toml", "--", "sh", "-c", "seq 100000; printf 'no \\377'; exit 3", status=2)
    assert "sh exited with status 3 before it drew anything" in message
    assert message.split()[-3:] == ["100000", "no", "\ufffd"] and len(message) < 1000
    assert Path("a.toml").read_text() == "old"
    assert "true exited early, with status 0, before it drew anything" in cli("capture", "--", "true", status=2)


def test_a_crash_is_named_without_the_recorders_own_output(cli):
    assert cli("capture", "--timeout", 60, "--", built(), "crash", status=2).splitlines() == [
        "frustumlab: triangle crashed (Segmentation fault, signal 11) before it drew anything."
        " If it runs well by itself, the recorder may be the cause.",
        "Its last output:",
        "    {crash}",
    ]


def test_a_frame_that_never_comes(cli):
    message = cli("capture", "--timeout", 60, "--at-frame", 9, "--", built(), "two-frames", status=2)
    assert "after 2 frames, so there is no frame 9" in message


@pytest.mark.parametrize(
    ("mode", "message"),
    [
        ("no-draws", "frames without a draw call"),
        ("no-swap", "drew, but finished no frame in 3 seconds"),
        ("no-calls", "the recorder missed its calls"),
    ],
)
def test_a_program_that_shows_nothing_is_ended_in_time(cli, mode, message):
    assert message in cli("capture", "--timeout", 3, "--", built(), mode, status=2)
    assert not is_alive(*written_ids())


def test_calls_that_go_past_the_recorder(cli):
    unrecorded = ["env", "-u", "LD_PRELOAD", "-u", "LD_LIBRARY_PATH", built(), "two-frames"]
    assert "the recorder missed its calls" in cli("capture", "--timeout", 60, "--", *unrecorded, status=2)


def test_vulkan(cli):
    program = built(SAMPLES / "captured" / "vulkan.c", "vulkan")
    assert "vulkan uses Vulkan" in cli("capture", "--timeout", 60, "--", program, status=2)


def test_all_that_a_program_started_is_ended(cli):
    message = cli("capture", "--timeout", 1, "--", "sh", "-c", STUBBORN, status=2)
    assert "sh drew nothing in 1 second. It made no OpenGL context." in message
    assert [is_alive(each) for each in written_ids("ids")] == [False] * 4


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_a_signal_ends_the_program_too(number, status):
    script, count = ("sleep 100 & echo $! $$ > ids; wait", 2) if number == signal.SIGKILL else (STUBBORN, 4)
    Path("temporary").mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "frustumlab", "capture", "--timeout", "60", "--", "sh", "-c", script],
        env=os.environ | {"TMPDIR": os.path.abspath("temporary")},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    ) as capture:
        wait_for(lambda: len(written_ids("ids")) == count)
        capture.send_signal(number)
    assert capture.returncode == status
    wait_for(lambda: not any(map(is_alive, written_ids("ids"))))
    assert number == signal.SIGKILL or not os.listdir("temporary")


def test_python_can_restore_its_handler_of_sigint_and_keeps_its_own_sitecustomize(cli, monkeypatch):
    Path("sitecustomize.py").write_text("print('customised')")
    monkeypatch.setenv("PYTHONPATH", os.getcwd())
    code = "from signal import *; signal(SIGINT, signal(SIGINT, SIG_IGN)); print('restored')"
    message = cli("capture", "--timeout", 60, "--", sys.executable, "-c", code, status=2)
    assert message.split()[-2:] == ["customised", "restored"]
