import shutil
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from frustumlab_ui.panels.registry import PANELS
from frustumlab_ui.shell import window as window_module
from frustumlab_ui.shell.window import Window
from helpers import CASES
from user import LEFT, User, pixels_of, wait, wait_until


def shown_window():
    window = Window()
    window.show()
    wait_until(lambda: any(panel.is_exposed for panel in window.docks.panels.values()))
    wait(10)
    return window


def test_floating_a_dock_and_back_keeps_both_pictures(user):
    def pictures():
        return [pixels_of(view.grabFramebuffer()) for view in (user.window.camera_view, user.window.side_view)]

    before, dock = pictures(), user.window.docks.by_id["projection"]
    tabs, at = user.tab("Projection")
    QTest.mouseDClick(tabs, LEFT, pos=at)
    user.settle()
    assert dock.isFloating()
    user.type("projection.fov_y", "90")
    assert not np.array_equal(pictures()[0], before[0])
    user.type("projection.fov_y", "45")
    user.menu("reset_layout")
    user.settle()
    user.menu("side_view_overview")  # the world has been zoomed out for the wider frustum
    user.settle()
    assert not dock.isFloating()
    assert all(map(np.array_equal, pictures(), before))


def test_a_tabs_menu_closes_its_panel_and_the_last_panel_gets_a_title_bar(user):
    user.press("Ctrl+2")
    for title in ("Findings", "Matrices", "Section"):
        wait(10)
        tabs, at = user.tab(title)
        QApplication.sendEvent(tabs, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
        user.pick(QApplication.activePopupWidget(), f"Close {title}")
    for name, dock in user.window.docks.by_id.items():
        if name not in ("lesson", "projection"):
            assert dock.isHidden() or name not in ("findings", "matrices", "section")
            dock.close()
    wait_until(lambda: user.window.docks.by_id["projection"].titleBarWidget() is None)


def test_a_panel_that_the_saved_layout_does_not_know_goes_behind_its_neighbours(qtbot, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(window_module, "PANELS", [entry for entry in PANELS if entry.id != "passes"])
        user = User()
        user.panel("objects")
        user.leave()
    window = shown_window()
    assert window.docks.by_id["passes"] in window.tabifiedDockWidgets(window.docks.by_id["camera"])
    assert window.docks.panels["objects"].is_exposed
    window.close()
    window.deleteLater()


def test_a_layout_that_release_1_0_0_saved_does_not_spoil_the_default(qtbot):
    """There, every dock was moved to the top, and Matrices and the toolbar were closed."""
    Path(".config").mkdir()
    shutil.copy(CASES / "settings-saved-by-1.0.0.ini", ".config/settings.ini")
    window = shown_window()
    assert {window.dockWidgetArea(dock) for dock in window.docks.by_id.values()} == {
        Qt.DockWidgetArea.LeftDockWidgetArea
    }
    assert {name for name, panel in window.docks.panels.items() if panel.is_exposed} == {"projection", "matrices"}
    assert window.toolbar.isVisible()
    window.close()
    window.deleteLater()
