"""A box for each name that a program uses and does not define."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from frustumlab.formats.programs import parse_let_value
from frustumlab_ui.widgets.layout import clear_layout, column, shrinkable
from frustumlab_ui.widgets.text import text_label, tooltip
from frustumlab_ui.widgets.text_box import TextBox

_MOST_NAMES = 20
_WIDTH_IN_CHARACTERS = 22


class LetFields(QScrollArea):
    """The boxes for a program's unknown names. It is hidden while there are no names."""

    def __init__(self, accept: Callable[[str, float | None], object]) -> None:
        super().__init__(widgetResizable=True)
        self._accept = accept
        self.boxes: dict[str, TextBox] = {}
        self._column = column(margin=4, spacing=2)
        content = QWidget()
        content.setLayout(self._column)
        self.setWidget(content)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFixedWidth(_WIDTH_IN_CHARACTERS * self.fontMetrics().averageCharWidth())

    def show_values(self, values: Mapping[str, float | None]) -> None:
        names = sorted(list(values)[-_MOST_NAMES:])
        if names != list(self.boxes):
            self._create_boxes(names)
        for name, box in self.boxes.items():
            box.show_text("" if values[name] is None else str(values[name]))
        self.setVisible(bool(names))

    def _create_boxes(self, names: list[str]) -> None:
        clear_layout(self._column)
        self.boxes = {}
        self._column.addWidget(text_label("Unknown names", bold=True))
        for name in names:
            box = TextBox(partial(self._accept_text, name))
            box.setAccessibleName(name)
            box.setPlaceholderText("unknown")
            box.setToolTip(tooltip(f"The value of {name}, which the text does not give."))
            self._column.addSpacing(3)
            self._column.addWidget(shrinkable(text_label(name, wrap=False)))
            self._column.addWidget(box)
            self.boxes[name] = box
        self._column.addStretch(1)

    def _accept_text(self, name: str, text: str) -> None:
        self._accept(name, parse_let_value(text) if text.strip() else None)
