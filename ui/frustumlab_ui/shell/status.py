"""The status bar: triangle counts, work in progress, findings, and the GL context."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar, QToolButton, QWidget

from frustumlab.common.numbers import counted
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.views.camera_view import CameraView
from frustumlab_ui.widgets.layout import row, shrinkable
from frustumlab_ui.widgets.properties import with_properties
from frustumlab_ui.widgets.text import text_label, tooltip


class WorkerProgress(QWidget):
    """A worker's progress and a way to cancel it, once it has taken long enough to be noticed."""

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._title = text_label(wrap=False)
        self.bar = with_properties(QProgressBar(textVisible=False), maximumWidth=140, maximumHeight=12)
        self._title.setMaximumWidth(260)
        self.cancel = with_properties(QToolButton(), text="Cancel")
        self.cancel.clicked.connect(worker.cancel)
        self.setLayout(row(self._title, self.bar, self.cancel))
        self._show_timer = QTimer(self, singleShot=True, interval=150)
        self._show_timer.timeout.connect(self.show)
        worker.started.connect(self._start)
        worker.progressed.connect(self._advance)
        worker.stopped.connect(self._show_timer.stop)
        worker.stopped.connect(self.hide)

    def _start(self, title: str) -> None:
        self._title.setText(title)
        self.bar.setValue(0)
        self._show_timer.start()

    def _advance(self, fraction: float) -> None:
        self.bar.setValue(round(100 * fraction))


class StatusBar(QStatusBar):
    def __init__(self, context: Context, view: CameraView, workers: list[Worker]) -> None:
        super().__init__(sizeGripEnabled=False)
        self._context = context
        self._view = view
        self._paint_seconds = 0.0
        self._last_warning = ""
        self.triangle_counts = shrinkable(text_label(wrap=False))
        self.triangle_counts.setToolTip(
            tooltip("Clipped counts the triangles that any plane of the frustum cuts or removes.")
        )
        self.findings = QToolButton(autoRaise=True)
        self.driver = text_label(faint=True, wrap=False)
        self.findings.setToolTip(tooltip("Shows the Findings panel."))
        self.driver.setToolTip(tooltip("The OpenGL context, and how long the camera view took to draw."))
        self.driver.setMinimumWidth(20)
        self.setContentsMargins(6, 0, 6, 0)
        self.addWidget(self.triangle_counts, 1)
        self.progress_bars = [WorkerProgress(worker) for worker in workers]
        for widget in (*self.progress_bars, self.findings, self.driver):
            self.addPermanentWidget(widget)
        for progress in self.progress_bars:
            progress.hide()
        self._driver_timer = QTimer(self, singleShot=True, interval=400)
        self._driver_timer.timeout.connect(self._show_driver)
        view.painted.connect(self._on_painted)
        context.findings_runner.triangles_counted.connect(self.triangle_counts.setText)
        context.findings_runner.reported.connect(self._show_findings)
        context.findings_runner.first_check_started.connect(self._show_findings)
        context.findings_runner.reported.connect(self._warn_of_inexact_picture)
        self.findings.setText("Checking…")

    def _show_findings(self) -> None:
        runner = self._context.findings_runner
        count = sum(finding.caused_by is None for finding in runner.report.problems)
        if runner.hides_findings:
            self.findings.setText("Findings hidden")
        elif runner.is_awaiting_first_report:
            self.findings.setText("Checking…")
        elif count:
            self.findings.setText(f"⚠ {counted(count, 'problem')}")
        elif runner.doubts:
            self.findings.setText("Not all was checked")
        else:
            self.findings.setText("No problems")

    def _warn_of_inexact_picture(self) -> None:
        """Posts a notice if the driver cannot draw what the scene asks for, or the photo does not fit the image."""
        renderer = self._view.renderer
        if renderer is None:
            return
        frame = self._context.store.frame
        warning = f"{renderer.gpu.driver.shortfall(frame.shown_pass.state)} {frame.photo_misfit}".strip()
        if warning == self._last_warning:  # once dismissed, it stays away
            return
        self._last_warning = warning
        if warning:
            self._context.notices.post("inexact picture", warning)
        else:
            self._context.notices.dismiss("inexact picture")

    def _on_painted(self, seconds: float) -> None:
        self._paint_seconds = seconds
        if not self.driver.text():
            self._show_driver()
        if not self._driver_timer.isActive():
            self._driver_timer.start()

    def _show_driver(self) -> None:
        if self._view.renderer and not self._context.store.is_dragging:
            self.driver.setText(
                f"{self._view.renderer.gpu.driver.name}  |  {max(1000 * self._paint_seconds, 1):.0f} ms"
            )
