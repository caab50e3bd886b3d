"""Measures how the window's parts fit on a 1280x720 screen, which is also 1920x1080 at scale 1.5."""

from PySide6.QtWidgets import QAbstractButton, QLabel, QScrollArea, QTabBar, QToolButton

from frustumlab_ui.state.workspaces import WORKSPACES
from user import wait

SCREEN = (1280, 720)
LONG_LISTS = {"findings", "pixel", "draws", "cameras"}  # these may scroll


def picture_shares(window, screen=SCREEN):
    return [view.width() * view.height() / (screen[0] * screen[1]) for view in (window.camera_view, window.side_view)]


def misfits(window):
    """What is cut off or needs scrolling, of what is in front. A layout may take some turns of the event loop."""
    for _ in range(20):
        if not (found := _misfits_now(window)):
            break
        wait(10)
    return found


def _misfits_now(window):
    found = [] if window.size().toTuple() == SCREEN else [f"the window is {window.size().toTuple()}"]
    for name, panel in window.docks.panels.items():
        if not panel.is_exposed:
            continue
        for area in window.docks.by_id[name].findChildren(QScrollArea):
            if area.horizontalScrollBar().maximum() or (area.verticalScrollBar().maximum() and name not in LONG_LISTS):
                found.append(f"{name} scrolls")
        if panel.height() < panel.needed_height(panel.width()):
            found.append(f"{name} is too short")
    for bar in window.findChildren(QTabBar):
        if not bar.visibleRegion().isEmpty() and bar.sizeHint().width() > bar.width():
            found.append(f"the tabs from {bar.tabText(0)} do not fit")
    for widget in (*window.findChildren(QAbstractButton), *window.findChildren(QLabel)):
        wraps = isinstance(widget, QLabel) and widget.wordWrap()
        shrinks = widget.sizePolicy().horizontalPolicy().name == "Ignored" or widget.minimumWidth()
        if widget.isVisible() and not wraps and not shrinks and widget.width() < widget.minimumSizeHint().width():
            found.append(f"{widget.text()} is cut off")
    if window.toolbar.findChild(QToolButton, "qt_toolbar_ext_button").isVisible():
        found.append("the toolbar overflows")
    return found


def misfits_of_each_tab(user):
    found = []
    for name, dock in user.window.docks.by_id.items():
        if not dock.isHidden():
            user.panel(name)
            user.settle()
            found += [f"with {name} in front, {misfit}" for misfit in misfits(user.window)]
    return found


def misfits_of_each_workspace(user):
    found = []
    for number, workspace in enumerate(WORKSPACES, 1):
        user.press(f"Ctrl+{number}")
        user.settle()
        if min(picture_shares(user.window)) < 0.25:
            found.append(f"{workspace.id}: the pictures get {picture_shares(user.window)}")
        found += [f"{workspace.id}: {misfit}" for misfit in misfits_of_each_tab(user)]
    return found
