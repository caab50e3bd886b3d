import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QTimer
from PySide6.QtWidgets import QApplication

from user import wait, wait_until


def test_it_spins_until_paused_and_then_nothing_paints_or_ticks(user):
    class Watcher(QObject):
        def eventFilter(self, target, event):
            if event.type() in (QEvent.Type.Paint, QEvent.Type.UpdateRequest):
                painted.append(target)
            return False

    user.press("P")
    wait_until(lambda: user.store.frame.time > 0.1)
    user.press("P")
    wait_until(lambda: not any(timer.isActive() for timer in user.window.findChildren(QTimer)))
    wait(300)
    painted, watcher = [], Watcher()
    QApplication.instance().installEventFilter(watcher)
    wait(600)
    assert painted == []
    user.click(user.window.toolbar.time_slider.slider, QPoint(85, 5))
    wait_until(lambda: user.window.camera_view in painted)
    QApplication.instance().removeEventFilter(watcher)
    assert user.store.frame.time == pytest.approx(6, abs=0.3)
