"""The strip under the pictures of a presentation: the lesson's step, a few controls, and a matrix."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QFont
from PySide6.QtWidgets import QToolButton, QWidget

from frustumlab.formats.lessons import read_lesson
from frustumlab.formats.markdown import markdown_html
from frustumlab.scene.steps import Step
from frustumlab_ui.document.document import Document
from frustumlab_ui.document.lesson_position import LessonPosition
from frustumlab_ui.panels.matrices import highlighted_cells
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.buttons import tool_button
from frustumlab_ui.widgets.fitted_text import FittedText
from frustumlab_ui.widgets.layout import column, row, shrinkable
from frustumlab_ui.widgets.matrix_grid import MatrixGrid
from frustumlab_ui.widgets.text import text_label

_MATRIX_AFTER = {"": "P", "P": "V", "V": "M", "M": ""}
_NO_LESSON_HINT = "Page Down starts the lessons, M shows a matrix, and Esc returns."


class Caption(QWidget):
    def __init__(
        self, context: Context, document: Document, position: LessonPosition, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__()
        self._context = context
        self._document = document
        self._position = position
        self._chosen_matrix = ""
        self._steps_matrix = ""
        self._shown_words = ("", "")  # the Markdown and its colour
        self.title = shrinkable(text_label(bold=True, wrap=False))
        self.next_lesson = text_label(faint=True, wrap=False)
        self.progress = text_label(faint=True, wrap=False)
        self.words = FittedText()
        self.matrix_name = text_label(bold=True, wrap=False)
        self.matrix = MatrixGrid("Matrix")
        self.matrix.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._controls = QWidget()
        self._controls.setLayout(
            row(
                tool_button(actions["previous_step"]),
                self.progress,
                *(tool_button(actions[name]) for name in ("next_step", "next_matrix", "leave")),
            )
        )
        header = row(self.title, self.next_lesson, self._controls)
        header.setStretch(0, 1)
        self._body = row(self.words, self.matrix_name, self.matrix)
        self._body.setStretch(0, 1)
        self._column = column(header, self._body)
        self._column.setStretch(1, 1)
        self._column.setSizeConstraint(self._column.SizeConstraint.SetNoConstraint)
        self.setLayout(self._column)
        position.changed.connect(self._show_steps_matrix)
        store = context.store
        for signal in (store.frame_changed, store.marks_changed, store.focused_key_changed):
            signal.connect(self.refresh)
        context.theme.changed.connect(self.refresh)
        document.changed.connect(self.refresh)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)  # or the large text would keep the window from shrinking

    def fit_to(self, size: QSize) -> None:
        """Takes this height, and sizes everything in proportion, so that it is as easy to read on any projector."""
        unit = min(size.height() / 135, size.width() / 1100)
        self.setFixedHeight(size.height())
        self._column.setContentsMargins(*(round(side * unit) for side in (20, 0, 12, 4)))
        self._column.setSpacing(round(2 * unit))
        self._body.setSpacing(round(14 * unit))
        for widget, pixels in ((self.title, 22), (self.words, 26), (self.matrix_name, 26), (self.matrix, 20)):
            widget.setFont(_sized(widget.font(), pixels * unit))
        for label in (self.next_lesson, self.progress):
            label.setFont(_sized(label.font(), 17 * unit))
        self.next_lesson.setContentsMargins(0, 0, round(24 * unit), 0)
        for tool in self._controls.findChildren(QToolButton):
            tool.setIconSize(QSize(22, 22) * unit)
            tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.matrix.setFixedSize(QSize(410, 98) * unit)

    @property
    def shown_matrix(self) -> str:
        """Its letter, or an empty string if none is shown."""
        return self._steps_matrix or self._chosen_matrix

    def show_next_matrix(self) -> None:
        self._chosen_matrix = _MATRIX_AFTER[self.shown_matrix]
        self._steps_matrix = ""
        self.refresh()

    def _show_steps_matrix(self) -> None:
        step = self._position.step or Step()
        self._steps_matrix = step.matrix_name if step.panel == "matrices" or step.figure in ("p", "v", "m") else ""
        self.refresh()

    def set_shown(self, is_shown: bool) -> None:
        self.setVisible(is_shown)
        self._show_steps_matrix()

    def _next_lesson_text(self) -> str:
        """Names the lesson that the next click opens, at the end of the one before it."""
        position = self._position
        is_at_end = position.is_lesson and position.number == len(self._context.store.scene.steps)
        name = position.neighbour(1) if is_at_end else None
        return f"Next: {read_lesson(name).title}" if name else ""

    def refresh(self) -> None:
        if self.isHidden():
            return
        store, position = self._context.store, self._position
        scene = store.scene
        self.title.setText(scene.title or self._document.name)
        self.progress.setText(f"{position.number} / {len(scene.steps)}" if scene.steps else "")
        self.next_lesson.setText(self._next_lesson_text())
        text = position.step.text if position.step else " ".join([scene.notes, *(goal.text for goal in scene.goals)])
        words = text if position.is_lesson else _NO_LESSON_HINT, self._context.theme.palette.ink
        if words != self._shown_words:
            self._shown_words = words
            self.words.set_html(markdown_html(*words))
        name = self.shown_matrix
        self.matrix_name.setText(name)
        self.matrix_name.setVisible(bool(name))
        self.matrix.setVisible(bool(name))
        if name == "P":
            self.matrix.show_matrix(store.frame.shown_camera.projection, highlighted_cells(self._context))
        elif name == "V":
            self.matrix.show_matrix(store.frame.shown_camera.view)
        elif name == "M":
            index = store.selected
            self.matrix.show_matrix(np.eye(4) if index is None else scene.objects[index].model_matrix(store.frame.time))


def _sized(font: QFont, pixels: float) -> QFont:
    font.setPixelSize(max(round(pixels), 1))
    return font
