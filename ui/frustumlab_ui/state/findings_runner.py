"""Keeps the findings, the triangle counts and large meshes' edge lines up to date, in the background."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from frustumlab.analysis.triangle_counts import count_triangles
from frustumlab.common.errors import Progress
from frustumlab.common.numbers import counted
from frustumlab.editing.passes import differ_only_in_shown_pass
from frustumlab.geometry.image_size import Size
from frustumlab.geometry.mesh import QUICK_TRIANGLES
from frustumlab.programs.origins import Remark
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.scene import Scene
from frustumlab_ui.state.store import Store
from frustumlab_ui.state.worker import Worker

if TYPE_CHECKING:
    from frustumlab.analysis.findings import Report
    from frustumlab.programs.diagnosis.reading import Reading

_DELAY_MS = 120  # work starts once edits have paused for this long
_ONLY_THE_CAMERA = Remark("assumed", "Only a camera was pasted. The objects and state are not your program's.")


def _check(frame: Frame, program: "Reading | None", progress: Progress) -> "Report":
    # Imported here, in the background, because there are many checks to load.
    from frustumlab.analysis.conventions.check import check_with_dataset
    from frustumlab.analysis.findings import Report

    if program is None or not differ_only_in_shown_pass(program.scene, frame.scene):
        return check_with_dataset(frame, progress)
    from frustumlab.programs.diagnosis.report import check_program

    report = check_program(program, progress)
    return Report(frame.scene, [*report.findings], report.is_blank)


class FindingsRunner(QObject):
    reported = Signal()  # `report` or `hides_findings` has changed
    first_check_started = Signal()
    triangles_counted = Signal(str)
    failed = Signal(str)

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self._first_scene = store.scene
        self._program: Reading | None = None
        self.reported_program: Reading | None = None  # the one that `report` is about
        self.is_awaiting_first_report = False  # of what was last opened, or of the program's newest text
        self._checked_opened_scene: Scene | None = None
        self._revealed_for: Scene | None = None
        self._pasted_scene: Scene | None = None
        self._paste_doubts: list[Remark] = []
        self._last_checked: tuple[Scene, Size, Assets] | None = None
        self._is_edit_unshown = False
        self._findings_worker = Worker(self)
        self._count_worker = Worker(self)
        self._edges_worker = Worker(self)
        self._findings_worker.failed.connect(lambda cause: self.failed.emit(f"The findings are out of date: {cause}"))
        self._count_timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._count_timer.timeout.connect(self._count_now)
        store.frame_inputs_changed.connect(self._find_edges_soon)
        store.frame_changed.connect(self._count_soon)

    def start(self) -> None:
        """Checks the frame, and from now on each new one."""
        self._store.frame_inputs_changed.connect(self._check_soon)
        self._check_soon()

    @cached_property
    def report(self) -> "Report":
        """The newest report. Until the first check is done it is empty."""
        from frustumlab.analysis.findings import Report

        return Report(self._first_scene, [], is_blank=False)

    @property
    def hides_findings(self) -> bool:
        """Whether the scene is an exercise whose findings the user has not yet asked for."""
        return self._store.scene.exercise and self._revealed_for is not self._store.opened_scene

    @property
    def doubts(self) -> list[Remark]:
        """What was assumed or not understood, if the scene was read from a program or from pasted text."""
        if self._store.scene is self._pasted_scene:
            return self._paste_doubts
        return [remark for remark in self._program.remarks if remark.status != "read"] if self._program else []

    def set_program(self, program: "Reading | None") -> None:
        """Until its scene is edited, a program's own findings are reported, with their lines."""
        if program is not self._program:
            self._program = program
            self._last_checked = None
            self._check_soon()

    def note_paste(self, remarks: Iterable[Remark]) -> None:
        """The scene has just been given the camera of a text, of which the remarks say what was left out."""
        self._pasted_scene = self._store.scene
        self._paste_doubts = [_ONLY_THE_CAMERA, *(remark for remark in remarks if remark.status != "read")]
        self.reported.emit()

    def reveal(self) -> None:
        self._revealed_for = self._store.opened_scene
        self.reported.emit()

    @property
    def is_current(self) -> bool:
        """Whether the report is about the scene as it now is."""
        return differ_only_in_shown_pass(self.report.scene, self._store.scene)

    def _is_already_checked(self) -> bool:
        """Whether the last check, done or not, was of this frame. Showing another pass changes no finding."""
        if self._last_checked is None:
            return False
        scene, size, assets = self._last_checked
        frame = self._store.frame
        return size == frame.size and assets is frame.assets and differ_only_in_shown_pass(scene, frame.scene)

    def _check_soon(self) -> None:
        frame = self._store.frame
        if self._is_already_checked():
            self.reported.emit()  # an exercise that is opened again hides its findings again
            return
        self._last_checked = (frame.scene, frame.size, frame.assets)
        if self._program is not self.reported_program or self._store.opened_scene is not self._checked_opened_scene:
            self._checked_opened_scene = self._store.opened_scene
            self.is_awaiting_first_report = True
            self.first_check_started.emit()
        # The findings cover a whole turn. Starting it at 0, and not now, keeps them from flickering.
        work = partial(_check, replace(frame, time=0.0), self._program)
        self._findings_worker.submit(work, partial(self._set_report, self._program), delay_ms=_DELAY_MS)
        self._is_edit_unshown = True

    def note_frame_shown(self) -> None:
        """Counts the pause from when an edit is on the screen. Otherwise each slow frame of a drag would be one."""
        if self._is_edit_unshown:
            self._is_edit_unshown = False
            self._findings_worker.restart_delay()

    def _find_edges_soon(self) -> None:
        frame = self._store.frame
        if not frame.meshes_without_edges:
            return
        waiting = {draw.mesh for draw in frame.draws if draw.style.edges} & frame.meshes_without_edges

        def find_edges(progress: Progress) -> None:
            for mesh in waiting:
                progress(0)
                _ = mesh.topology

        if waiting:
            self._edges_worker.submit(find_edges, lambda _: self._store.show_edges_of(waiting), delay_ms=_DELAY_MS)

    def _set_report(self, program: "Reading | None", report: "Report") -> None:
        self.reported_program = program
        self.is_awaiting_first_report = False
        self.report = report
        self.reported.emit()

    def _count_soon(self) -> None:
        """Counts a large scene's triangles in the background, and a small one's in this thread."""
        frame = self._store.frame
        if frame.triangle_count > QUICK_TRIANGLES:
            if not self._count_worker.is_busy:
                self.triangles_counted.emit(counted(frame.triangle_count, "triangle"))
            self._count_worker.submit(
                lambda progress: str(count_triangles(frame, progress)),
                self.triangles_counted.emit,
                delay_ms=8 * _DELAY_MS,
            )
        elif not self._count_timer.isActive():
            self._count_worker.cancel()
            self._count_timer.start()

    def _count_now(self) -> None:
        if self._store.frame.triangle_count <= QUICK_TRIANGLES:
            self.triangles_counted.emit(str(count_triangles(self._store.frame)))
