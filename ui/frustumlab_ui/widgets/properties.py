"""Sets Qt properties on a new widget."""

from typing import TypeVar

from PySide6.QtWidgets import QWidget

Widget = TypeVar("Widget", bound=QWidget)


def with_properties(widget: Widget, **properties: object) -> Widget:
    """The widget, with these properties set. PySide's type stubs refuse inherited ones as constructor keywords."""
    for name, value in properties.items():
        widget.setProperty(name, value)
    return widget
