"""Builds and empties layouts."""

from typing import Final

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from frustumlab_ui.widgets.properties import Widget, with_properties

STRETCH: Final = None  # in a row or a column: space that takes up what is left over


def _fill(layout: QBoxLayout, items: tuple[QWidget | QLayout | None, ...], margin: int, spacing: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def row(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 4) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, items, margin, spacing)
    return layout


def column(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 5) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, margin, spacing)
    return layout


def in_scroll_area(widget: QWidget) -> QScrollArea:
    area = with_properties(QScrollArea(widgetResizable=True), frameShape=QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area


def shrinkable(widget: Widget) -> Widget:
    """The widget, set to take the width that the layout gives it, however long its text is."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return widget


def delete_widget(widget: QWidget) -> None:
    for box in widget.findChildren(QLineEdit):
        box.setModified(False)  # or, on losing focus, it would send its text to a scene key that is gone
    widget.hide()
    widget.deleteLater()


def clear_layout(layout: QLayout) -> None:
    """Deletes everything in the layout."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            delete_widget(widget)
        elif inner := item.layout():
            clear_layout(inner)
            inner.deleteLater()
