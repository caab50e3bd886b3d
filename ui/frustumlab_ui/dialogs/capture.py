"""Asks which program to capture, runs it in the background, and says why if that fails."""

import os
import shlex
import shutil
import textwrap
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QSpinBox,
    QWidget,
)

from frustumlab.common.errors import GraphicsError, InputError
from frustumlab.formats.captures import Capture, capture_program
from frustumlab.programs.recorder.apitrace import check_installed
from frustumlab.programs.recorder.failures import OUTPUT_HEADING
from frustumlab.programs.recorder.request import USUAL_TIMEOUT, CaptureRequest
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.widgets.buttons import button
from frustumlab_ui.widgets.card import Card
from frustumlab_ui.widgets.layout import column, row
from frustumlab_ui.widgets.properties import with_properties
from frustumlab_ui.widgets.text import code_font, text_label, tooltip

_INTRODUCTION = (
    "Starts an OpenGL program, records one frame, and ends the program. If it was built with debug information (-g),"
    " findings name their lines."
)
_WIDTH = 580
_OUTPUT_LINES = 7


class CaptureDialog(QDialog):
    captured = Signal(object)  # a Capture, which the receiver is to close

    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Capture a program")
        self._context = context
        self._name = ""  # of the program that runs
        self.worker = Worker(self)
        self.program = self._remembered_box("program", "./game, or python3")
        self.arguments = self._remembered_box("arguments", 'main.py --level "the cave"')
        self.folder = self._remembered_box("folder", "The program's own")
        self.frame = with_properties(QSpinBox(maximum=1_000_000), specialValueText="The third that draws")
        self.frame.setToolTip(tooltip("Counted from 1. A later frame gets past a loading screen."))
        self.timeout = QSpinBox(minimum=1, maximum=3600, value=round(USUAL_TIMEOUT), suffix=" s")
        self.timeout.setToolTip(tooltip("How long to wait for a frame."))
        self._form = self._create_form()
        self.message = text_label()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.bar = with_properties(QProgressBar(textVisible=False), maximumHeight=12)
        self.output = with_properties(QPlainTextEdit(readOnly=True), font=code_font(), accessibleName=OUTPUT_HEADING)
        self.output.setFixedHeight(_OUTPUT_LINES * self.output.fontMetrics().lineSpacing())
        self._output_title = text_label(OUTPUT_HEADING, faint=True)
        self._status = Card()
        self._status.setLayout(column(self.message, self.bar, self._output_title, self.output, margin=12))
        buttons = QDialogButtonBox()
        self.start = buttons.addButton("Capture", QDialogButtonBox.ButtonRole.AcceptRole)
        self.start.setDefault(True)
        self.cancel = buttons.addButton(QDialogButtonBox.StandardButton.Cancel)
        self.cancel.setAutoDefault(False)  # it has the focus during a run, and would take Enter from then on
        self.setLayout(column(text_label(_INTRODUCTION), self._form, self._status, buttons, margin=14, spacing=12))
        buttons.accepted.connect(self._start)
        buttons.rejected.connect(self._stop_or_close)
        self.program.textChanged.connect(self._enable_controls)
        self.worker.progressed.connect(self._show_progress)
        self.worker.stopped.connect(self._show_no_status)
        self.worker.failed.connect(self._show_failure)
        self.rejected.connect(self.worker.cancel)

    def open(self) -> None:
        self._show_no_status()
        try:
            check_installed()
        except GraphicsError as error:
            self._show_failure(str(error))
        self.program.setFocus()
        super().open()

    def _remembered_box(self, name: str, placeholder: str) -> QLineEdit:
        text = self._context.preferences.text(f"capture/{name}")
        return with_properties(QLineEdit(text, placeholderText=placeholder), objectName=name, accessibleName=name)

    def _create_form(self) -> QWidget:
        self.browse_program = button("Browse…", self._choose_program, "Choose a program or a Python script.")
        self.browse_folder = button("Browse…", self._choose_folder, "Choose the folder that it starts in.")
        self.arguments.setToolTip(tooltip("Quotes keep words together, as in a shell. Nothing else is expanded."))
        numbers = row(self.frame, text_label("Timeout", wrap=False), self.timeout, spacing=8)
        numbers.insertSpacing(1, 12)
        numbers.addStretch()
        widget = QWidget()
        form = QFormLayout(widget)
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(8)
        form.addRow("Program", row(self.program, self.browse_program))
        form.addRow("Arguments", self.arguments)
        form.addRow("Folder", row(self.folder, self.browse_folder))
        form.addRow("Frame", numbers)
        return widget

    def _choose_program(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self, "Choose the program", self.folder.text())
        if not chosen:
            return
        self.folder.setText(os.path.dirname(chosen))
        if chosen.lower().endswith(".py") and not os.access(chosen, os.X_OK):
            self.program.setText("python3")
            self.arguments.setText(shlex.quote(os.path.basename(chosen)))
        else:
            self.program.setText(chosen)

    def _choose_folder(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, "Choose the folder", self.folder.text()):
            self.folder.setText(chosen)

    def _start(self) -> None:
        try:
            command, folder = typed_command(self.program.text(), self.arguments.text(), self.folder.text())
        except InputError as error:
            self._show_failure(str(error))
            return
        for box in (self.program, self.arguments, self.folder):
            self._context.preferences.set(f"capture/{box.objectName()}", box.text())
        request = CaptureRequest(command, folder, self.frame.value() or None, self.timeout.value())
        self._name = request.name
        self.worker.submit(partial(capture_program, request), self._finish)
        self._show_progress(0)
        self.cancel.setFocus()

    def _stop_or_close(self) -> None:
        if self.worker.is_busy:
            self.worker.cancel()
        else:
            self.reject()

    def _finish(self, capture: Capture) -> None:
        self.accept()
        self.captured.emit(capture)

    def _show_progress(self, fraction: float) -> None:
        if not self.worker.is_busy:
            return
        is_running = fraction < 0.5
        self.bar.setMaximum(100 if is_running and fraction else 0)  # with 0, it only shows that work goes on
        self.bar.setValue(round(200 * fraction))
        text = f"Running {self._name}, and waiting for the frame…" if is_running else "Reading the frame…"
        if text != self.message.text():
            self._show_status(text, self._context.theme.widget_color("accent"))

    def _show_failure(self, text: str) -> None:
        cause, _, output = text.partition(f"\n{OUTPUT_HEADING}\n")
        self._show_status(cause, self._context.theme.palette.wrong, textwrap.dedent(output))
        self.program.setFocus()

    def _show_no_status(self) -> None:
        self._show_status("", "")

    def _show_status(self, text: str, color: str, output: str = "") -> None:
        self.message.setText(text)
        self._status.stripe_color = color
        self._status.setVisible(bool(text))
        self._status.update()
        self.bar.setVisible(self.worker.is_busy)
        self.output.setPlainText(output)
        self.output.moveCursor(QTextCursor.MoveOperation.End)
        self.output.setVisible(bool(output))
        self._output_title.setVisible(bool(output))
        self._enable_controls()
        self._fit_height()

    def _enable_controls(self) -> None:
        is_busy = self.worker.is_busy
        self._form.setEnabled(not is_busy)
        self.start.setEnabled(not is_busy and bool(self.program.text().strip()))
        self.cancel.setText("Stop" if is_busy else "Cancel")

    def _fit_height(self) -> None:
        width, layout = max(self.width() if self.isVisible() else 0, _WIDTH), self.layout()
        assert layout is not None
        layout.activate()
        self.setFixedHeight(layout.totalHeightForWidth(width))
        self.resize(width, self.height())


def typed_command(program: str, arguments: str, folder: str) -> tuple[tuple[str, ...], Path | None]:
    """The command's words, and the folder to start it in. The first box may hold a path with spaces, or a command."""
    program, folder = os.path.expanduser(program.strip()), os.path.expanduser(folder.strip())
    is_one_word = os.path.exists(os.path.join(folder, program)) or shutil.which(program)
    try:
        words = [*([program] if is_one_word else shlex.split(program)), *shlex.split(arguments)]
    except ValueError:
        raise InputError("A quote is not closed, or a backslash has nothing after it.") from None
    if not folder and os.path.isabs(words[0]) and os.path.isfile(words[0]):
        folder = os.path.dirname(words[0])
    return tuple(words), Path(folder) if folder else None
