import sys

from PySide6.QtWidgets import QApplication

from frustumlab_ui.app.crash import CrashReporter
from helpers import changed


def test_an_unexpected_exception_gives_a_report_and_the_work_stays_open(user, monkeypatch):
    user.type("projection.near", "2")
    monkeypatch.setattr(sys, "excepthook", CrashReporter(user.notices).hook)
    monkeypatch.setattr(user.window.side_view, "draw", lambda renderer: 1 / 0)
    user.type("projection.far", "20")
    user.settle()
    user.click("Copy report")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert user.scene == changed(projection__near=2, projection__far=20)
