import shutil
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QScrollArea, QTabBar

from frustumlab.editing.new_passes import with_inset
from frustumlab_ui.panels.registry import PANELS
from frustumlab_ui.shell import window as window_module
from frustumlab_ui.shell.window import Window
from helpers import CASES
from user import User, pixels_of, wait, wait_until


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
    user.click(dock.findChild(QObject, "qt_dockwidget_floatbutton"))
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


@pytest.mark.parametrize("has_passes", [False, True])
def test_at_1280x720_the_tabs_fit_and_no_panel_scrolls_sideways(user, has_passes):
    if has_passes:
        user.store.commit(with_inset(user.store.frame), "add pass")
        user.store.edit({"objects.0.matrix": np.eye(4) / 3, "passes.1.name": "a long name " * 9})
    for name in user.panels:
        user.panel(name)
        user.settle()
        for area in user.window.docks.by_id[name].findChildren(QScrollArea):
            assert area.horizontalScrollBar().maximum() == 0, name
    assert user.window.size().toTuple() == (1280, 720)
    for tabs in user.window.findChildren(QTabBar):
        assert not tabs.isVisible() or tabs.sizeHint().width() <= tabs.width()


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


def test_a_layout_that_release_1_0_0_saved_is_restored(qtbot):
    """There, every dock was moved to the top, and Matrices and the toolbar were closed."""
    Path(".config").mkdir()
    shutil.copy(CASES / "settings-saved-by-1.0.0.ini", ".config/settings.ini")
    window = shown_window()
    at_top = [
        name
        for name, dock in window.docks.by_id.items()
        if window.dockWidgetArea(dock) == Qt.DockWidgetArea.TopDockWidgetArea
    ]
    assert len(at_top) == len(window.docks.by_id)
    assert window.docks.by_id["matrices"].isHidden()
    assert window.toolbar.isHidden()
    window.close()
    window.deleteLater()
