"""The Mouse and keys box, and the About box."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget

from frustumlab.export.about import driver_lines, version_lines
from frustumlab.graphics.driver import Driver
from frustumlab_ui.widgets.theme import application_icon

_KEYS = {
    "Drag, or arrow keys": "Orbit",
    "Right-drag, or Shift with either": "Pan",
    "Scroll, pinch, or + and -": "Dolly the camera, or zoom the side view",
    "Click in the camera view": "Why this pixel?",
    "Shift-click": "Where does this vertex go?",
    "W, D, C, E, V": "Wireframe, depth test, cull, edge lines, vanishing points",
    "F, R": "Frame all, reset camera",
    "7, 3, 1, 0": "The side view from the top, the side, the front, or an angle",
    "5, full stop": "World or eye space; frame the selection in the side view",
    "Drag a handle": "With Shift, finely; with Ctrl, in round steps; Esc cancels",
    "H or Tab, then arrow keys": "Choose a handle, and move it",
    "G, T, S": "Move, turn or scale the selected object",
    "A, B": "Pin the scene as A and compare it; side by side or a wipe",
    "[ and ]": "Show the pass before or after",
    "N, Shift+N, L": "A dataset's next or previous camera; lock the camera over a photo",
    "P, or Space in a view": "Play or pause",
    "Up and Down in a number": "Step it",
    "Ctrl+1 to Ctrl+4": "The workspaces: Explore, Learn, Debug, Calibrate",
    "F5, Esc": "Present, and return",
    "Page Down, Page Up, arrows, M": "While presenting: the next or the last step; show a matrix",
    "Ctrl+V": "Paste a matrix or a call",
    "Ctrl+E, Ctrl+Shift+C": "Export, copy the camera view",
}


def _message_box(parent: QWidget, title: str, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, QMessageBox.StandardButton.Close, parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def show_keys(parent: QWidget) -> None:
    rows = "".join(f"<tr><td nowrap><b>{keys}</b></td><td nowrap>{effect}</td></tr>" for keys, effect in _KEYS.items())
    _message_box(parent, "Mouse and keys", f"<table cellspacing=8>{rows}</table>").open()


def show_about(parent: QWidget, driver: Driver | None) -> None:
    lines = version_lines()
    if driver is not None:
        lines += driver_lines(driver)
    versions = "\n".join(lines)
    text = f"See what a perspective projection does, and why your picture is wrong.\nMIT licence.\n\n{versions}"
    box = _message_box(parent, "About Frustum Lab", text)
    box.setIconPixmap(application_icon().pixmap(64))
    copy = box.addButton("Copy for a bug report", QMessageBox.ButtonRole.ActionRole)
    copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(versions))
    box.open()
