"""Where no program can be recorded, the command and the dialog say so at once."""

import sys

from frustumlab_ui.dialogs.capture import CaptureDialog

REMEDY = "apt install apitrace" if sys.platform == "linux" else "record with `apitrace trace PROGRAM`"


def test_the_command_names_the_remedy(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert REMEDY in cli("capture", "--", sys.executable, status=3)


def test_the_dialog_names_the_remedy_before_anything_is_typed(user, monkeypatch):
    monkeypatch.setenv("PATH", "")
    user.menu("capture")
    message = user.window.findChild(CaptureDialog).message
    assert message.isVisible() and REMEDY in message.text()
