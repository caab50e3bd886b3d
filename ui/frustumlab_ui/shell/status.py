"""The status bar: triangle counts, work in progress, findings, and the GL context."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar, QToolButton, QWidget

from frustumlab.common.numbers import counted
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.views.camera_view import CameraView
from frustumlab_ui.widgets.basic import configured, row, shrinkable, text_label, tip


class Activity(QWidget):
    """A worker's progress and a way to cancel it, once it has taken long enough to be noticed."""

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._title, self.bar = (
            text_label(wrap=False),
            configured(QProgressBar(textVisible=False), maximumWidth=140, maximumHeight=12),
        )
        self._title.setMaximumWidth(260)
        self.cancel = configured(QToolButton(), text="Cancel")
        self.cancel.clicked.connect(worker.cancel)
        self.setLayout(row(self._title, self.bar, self.cancel))
        self._delay = QTimer(self, singleShot=True, interval=150)
        self._delay.timeout.connect(self.show)
        worker.started.connect(self._start)
        worker.progressed.connect(self._advance)
        worker.stopped.connect(self._delay.stop)
        worker.stopped.connect(self.hide)

    def _start(self, title: str) -> None:
        self._title.setText(title)
        self.bar.setValue(0)
        self._delay.start()

    def _advance(self, share: float) -> None:
        self.bar.setValue(round(100 * share))


class StatusBar(QStatusBar):
    def __init__(self, context: Context, view: CameraView, workers: list[Worker]) -> None:
        super().__init__(sizeGripEnabled=False)
        self._ui, self._view, self._seconds = context, view, 0.0
        self._shortfall = ""
        self.census = shrinkable(text_label(wrap=False))
        self.census.setToolTip(tip("Clipped counts the triangles that any plane of the frustum cuts or removes."))
        self.findings, self.driver = QToolButton(autoRaise=True), text_label(faint=True, wrap=False)
        self.findings.setToolTip(tip("Shows the Findings panel."))
        self.driver.setToolTip(tip("The OpenGL context, and how long the camera view took to draw."))
        self.driver.setMinimumWidth(20)
        self.setContentsMargins(6, 0, 6, 0)
        self.addWidget(self.census, 1)
        self.activities = [Activity(worker) for worker in workers]
        for widget in (*self.activities, self.findings, self.driver):
            self.addPermanentWidget(widget)
        for activity in self.activities:
            activity.hide()
        self._later = QTimer(self, singleShot=True, interval=400)
        self._later.timeout.connect(self._show_driver)
        view.painted.connect(self._note_time)
        context.findings_runner.counted.connect(self.census.setText)
        context.findings_runner.reported.connect(self._show_findings)
        self._show_findings()

    def _show_findings(self) -> None:
        findings_runner = self._ui.findings_runner
        count = sum(finding.caused_by is None for finding in findings_runner.report.problems)
        self.findings.setText(
            "Findings hidden"
            if findings_runner.is_hiding
            else f"⚠ {counted(count, 'problem')}"
            if count
            else "No problems"
        )
        if renderer := self._view.renderer:
            frame, notices = self._ui.store.frame, self._ui.notices
            shortfall = f"{renderer.gpu.driver.shortfall(frame.scene.state)} {frame.photo_misfit}".strip()
            if shortfall != self._shortfall:  # once dismissed, it stays away
                self._shortfall = shortfall
                notices.post("shortfall", shortfall) if shortfall else notices.dismiss("shortfall")

    def _note_time(self, seconds: float) -> None:
        self._seconds = seconds
        if not self.driver.text():
            self._show_driver()
        if not self._later.isActive():
            self._later.start()

    def _show_driver(self) -> None:
        if self._view.renderer and not self._ui.store.is_dragging:
            self.driver.setText(f"{self._view.renderer.gpu.driver.name}  |  {max(1000 * self._seconds, 1):.0f} ms")
