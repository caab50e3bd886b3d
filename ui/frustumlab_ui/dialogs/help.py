"""The Help menu's two boxes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget

from frustumlab.export.about import driver_lines, version_lines
from frustumlab_ui.views.gl_view import GlView
from frustumlab_ui.widgets.theme import application_icon

_KEYS = {
    "Drag, or arrow keys": "Orbit",
    "Right-drag, or Shift with either": "Pan",
    "Scroll, pinch, or + and -": "Dolly the camera, or zoom the side view",
    "Click in the camera view": "Why this pixel?",
    "Shift-click": "Where does this vertex go?",
    "W, D, C, E, V": "Wireframe, depth test, cull, edge lines, vanishing points",
    "F, R": "Frame all, reset camera",
    "P, or Space in a view": "Play or pause",
    "Up and Down in a number": "Step it",
    "Ctrl+V": "Paste a matrix or a call",
    "Ctrl+E, Ctrl+Shift+C": "Export, copy the camera view",
}


def _box(parent: QWidget, title: str, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, QMessageBox.StandardButton.Close, parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def show_keys(parent: QWidget) -> None:
    rows = "".join(f"<tr><td nowrap><b>{keys}</b></td><td nowrap>{effect}</td></tr>" for keys, effect in _KEYS.items())
    _box(parent, "Mouse and keys", f"<table cellspacing=8>{rows}</table>").open()


def show_about(parent: QWidget, view: GlView) -> None:
    facts = "\n".join(version_lines() + (driver_lines(view.renderer.gpu.driver) if view.renderer else []))
    box = _box(
        parent,
        "About Frustum Lab",
        f"See what a perspective projection does, and why your picture is wrong.\nMIT licence.\n\n{facts}",
    )
    box.setIconPixmap(application_icon().pixmap(64))
    box.addButton("Copy for a bug report", QMessageBox.ButtonRole.ActionRole).clicked.connect(
        lambda: QGuiApplication.clipboard().setText(facts)
    )
    box.open()
