"""Keeps the findings, the triangle counts and large meshes' edge lines up to date, in the background."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from frustumlab.analysis.findings import Report, check
from frustumlab.analysis.triangle_counts import count_triangles
from frustumlab.common.errors import Progress
from frustumlab.common.numbers import counted
from frustumlab.geometry.mesh import QUICK_TRIANGLES
from frustumlab_ui.state.store import Store
from frustumlab_ui.state.worker import Worker

_QUIET_MS = 120


class FindingsRunner(QObject):
    reported = Signal()
    counted = Signal(str)
    failed = Signal(str)

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self.report = Report(store.scene, [], is_blank=False)
        self._revealed_for: object = None
        self._findings, self._census, self._edges = Worker(self), Worker(self), Worker(self)
        self._findings.failed.connect(lambda cause: self.failed.emit(f"The findings are out of date: {cause}"))
        self._recount = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._recount.timeout.connect(self._count)
        store.setup_changed.connect(self._examine)
        store.frame_changed.connect(self._count_soon)

    @property
    def is_hiding(self) -> bool:
        """An exercise keeps its findings to itself until they are asked for."""
        return self._store.scene.exercise and self._revealed_for is not self._store.opened_scene

    def reveal(self) -> None:
        self._revealed_for = self._store.opened_scene
        self.reported.emit()

    def _examine(self) -> None:
        frame = self._store.frame
        # The findings cover a whole turn. Starting it at 0, and not now, keeps them from flickering.
        self._findings.submit(
            lambda progress: check(replace(frame, time=0.0), progress), self._show, delay_ms=_QUIET_MS
        )
        waiting = [item.mesh for item in frame.placed if frame.scene.style.edges and not item.mesh.topology_is_ready]

        def find_edges(progress: Progress) -> None:
            for mesh in waiting:
                progress(0)
                _ = mesh.topology

        if waiting:
            self._edges.submit(find_edges, lambda _: self._store.frame_changed.emit(), delay_ms=_QUIET_MS)

    def _show(self, report: Report) -> None:
        self.report = report
        self.reported.emit()

    def _count_soon(self) -> None:
        frame = self._store.frame
        if frame.triangle_count > QUICK_TRIANGLES:
            if not self._census.is_busy:
                self.counted.emit(counted(frame.triangle_count, "triangle"))
            self._census.submit(
                lambda progress: str(count_triangles(frame, progress)), self.counted.emit, delay_ms=8 * _QUIET_MS
            )
        elif not self._recount.isActive():
            self._census.cancel()
            self._recount.start()

    def _count(self) -> None:
        if self._store.frame.triangle_count <= QUICK_TRIANGLES:
            self.counted.emit(str(count_triangles(self._store.frame)))
