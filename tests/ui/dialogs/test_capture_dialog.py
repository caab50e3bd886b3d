"""File > Capture a program, with real programs."""

import os
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import frustumlab as fl
from captured_programs import built, is_alive, written_ids
from frustumlab_ui.dialogs.capture import CaptureDialog, typed_command
from user import wait, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="capture runs only on Linux")


def opened_dialog(user):
    user.menu("capture")
    dialog = user.window.findChild(CaptureDialog)
    dialog.timeout.setValue(60)
    wait(1)
    return dialog


def test_a_chosen_program_is_captured_checked_and_saved(user, tmp_path):
    dialog = opened_dialog(user)
    assert not dialog.start.isEnabled()
    user.answering(built(), lambda: user.click(dialog.browse_program))
    user.start_typing(dialog.folder, str(tmp_path))
    user.type(dialog.arguments, "greater")
    assert dialog.bar.isVisible() and not dialog.program.isEnabled()
    user.settle()
    assert not dialog.isVisible() and not is_alive(*written_ids())
    assert user.window.windowTitle().startswith("triangle")
    assert user.window.context.findings_runner.report.problems[0].code == "depth-compare"
    assert user.window.document.recent == []  # or Save would offer the temporary folder

    trace = user.window.document.program.reading.request.trace
    assert trace.exists()
    user.answering(Path("frame.toml"), lambda: user.menu("save_as"))
    assert fl.load("frame.toml").get("state.depth_func") == "greater"
    user.menu("new")
    assert not trace.parent.exists()


def test_a_failure_stays_in_the_dialog_with_the_programs_output(user):
    scene, dialog = user.scene, opened_dialog(user)
    user.start_typing(dialog.program, "sh")
    user.type(dialog.arguments, "-c 'echo \"<b>no</b> level\"; exit 3'")
    user.settle()
    assert dialog.message.text() == (
        "sh exited with status 3 before it drew anything. If it runs well by itself, the recorder may be the cause."
    )
    assert dialog.output.toPlainText() == "<b>no</b> level"
    assert dialog.isVisible() and dialog.start.isEnabled() and user.scene is scene
    user.type(dialog.arguments, "'")
    assert "quote" in dialog.message.text() and not dialog.output.isVisible()
    assert user.window.context.preferences.text("capture/program") == "sh"


@pytest.mark.parametrize("way", ["Stop", "Escape", "closing the window"])
def test_stopping_ends_the_program(user, way):
    scene, dialog = user.scene, opened_dialog(user)
    user.type(dialog.program, "sh -c 'echo $$ > pid; sleep 100'")
    wait_until(written_ids)
    if way == "Stop":
        user.click(user.button("Stop", dialog))
        assert dialog.isVisible() and dialog.start.isEnabled()
    elif way == "Escape":
        QTest.keyClick(dialog, Qt.Key.Key_Escape)
    else:
        user.window.close()
    assert not dialog.worker.is_busy
    wait_until(lambda: not is_alive(*written_ids()))
    assert user.scene is scene


def test_a_python_script_gets_its_interpreter(user):
    Path("my game.py").touch()
    dialog = opened_dialog(user)
    user.answering(Path("my game.py"), lambda: user.click(dialog.browse_program))
    typed = typed_command(dialog.program.text(), dialog.arguments.text(), dialog.folder.text())
    assert typed == (("python3", "my game.py"), Path.cwd())


def test_the_first_box_takes_a_path_with_spaces_or_a_whole_command():
    Path("my game").touch()
    path = os.path.abspath("my game")
    assert typed_command(f" {path} ", "-a 'b c' $HOME", "") == ((path, "-a", "b c", "$HOME"), Path.cwd())
    assert typed_command("python3 -m game", "1", "") == (("python3", "-m", "game", "1"), None)
