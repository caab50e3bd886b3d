import shutil
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QScrollArea

from frustumlab_ui.shell.window import Window
from helpers import CASES
from user import pixels_of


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
    assert not dock.isFloating()
    assert all(map(np.array_equal, pictures(), before))


def test_at_1280x720_no_panel_scrolls_sideways(user):
    assert user.window.size().toTuple() == (1280, 720)
    for name in user.panels:
        user.panel(name)
        user.settle()
        for area in user.window.docks.by_id[name].findChildren(QScrollArea):
            assert area.horizontalScrollBar().maximum() == 0, name


def test_a_layout_that_release_1_0_0_saved_is_restored(qtbot):
    """There, every dock was moved to the top, and Matrices and the toolbar were closed."""
    Path(".config").mkdir()
    shutil.copy(CASES / "settings-saved-by-1.0.0.ini", ".config/settings.ini")
    window = Window()
    at_top = [
        name
        for name, dock in window.docks.by_id.items()
        if window.dockWidgetArea(dock) == Qt.DockWidgetArea.TopDockWidgetArea
    ]
    assert len(at_top) == 13
    assert window.docks.by_id["matrices"].isHidden()
    assert window.toolbar.isHidden()
    window.close()
    window.deleteLater()
