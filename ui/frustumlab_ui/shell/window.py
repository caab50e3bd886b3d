"""The main window: puts the parts together."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from frustumlab.editing.datasets import is_calibrated
from frustumlab.export.request import Request
from frustumlab.formats.assets import AssetCache
from frustumlab.formats.sources import MODEL_SUFFIXES, Opened, is_photo
from frustumlab.scene.steps import Step
from frustumlab_ui.actions.action import ActionContext, ActionTable
from frustumlab_ui.actions.paste import paste_text
from frustumlab_ui.document.asset_loader import AssetLoader
from frustumlab_ui.document.document import Document
from frustumlab_ui.document.exporter import Exporter
from frustumlab_ui.document.lesson_position import LessonPosition
from frustumlab_ui.document.recovery import Recovery
from frustumlab_ui.panels.panel import PanelContext
from frustumlab_ui.panels.registry import PANELS
from frustumlab_ui.shell.docks import Docks
from frustumlab_ui.shell.menus import fill_menu_bar
from frustumlab_ui.shell.status import StatusBar
from frustumlab_ui.shell.toolbar import Toolbar
from frustumlab_ui.shell.welcome import offer_ways_in
from frustumlab_ui.state.clock import Clock
from frustumlab_ui.state.compare import Compare
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.dataset_cameras import camera_count
from frustumlab_ui.state.findings_runner import FindingsRunner
from frustumlab_ui.state.on_screen import OnScreen
from frustumlab_ui.state.preferences import Preferences
from frustumlab_ui.state.store import Store
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.state.workspaces import CALIBRATE, LEARN, WorkspaceChoice, workspace_for
from frustumlab_ui.views.camera_view import CameraView
from frustumlab_ui.views.compare_bar import CompareBar
from frustumlab_ui.views.gl_view import SharedGpu
from frustumlab_ui.views.panes import camera_pane, side_pane
from frustumlab_ui.views.pass_bar import PassBar
from frustumlab_ui.views.side_stack import SideStack
from frustumlab_ui.views.side_view import SideView
from frustumlab_ui.widgets.layout import column
from frustumlab_ui.widgets.notices import Notices
from frustumlab_ui.widgets.theme import Theme, application_icon

if TYPE_CHECKING:
    from frustumlab_ui.panels.matrices import MatricesPanel
    from frustumlab_ui.panels.pixel import PixelPanel
    from frustumlab_ui.panels.precision import PrecisionPanel
    from frustumlab_ui.panels.section import SectionPanel
    from frustumlab_ui.panels.vertex import VertexPanel
    from frustumlab_ui.shell.presentation import Presentation

_TITLE_BAR_ROOM = 50  # a guess: the frame's size is known only once the window is shown


class Window(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowIcon(application_icon())
        self.setAcceptDrops(True)
        self.context = self._create_context()
        self._awaits_first_report = False
        self.presentation: Presentation | None = None  # made on first use
        self.document = Document(self.context, self)
        self.lesson = LessonPosition(self.context.store, self.document, self.context.notices)
        self.asset_loader = AssetLoader(self.context, self)
        self.exporter = Exporter(self.context, self.document, self, self._on_screen)
        self.recovery = Recovery(self.context, self.document)
        # The views are not docks: moving one to another window would cost it its GL context.
        shared_gpu = SharedGpu()
        self.camera_view = CameraView(self.context, shared_gpu)
        self.side_view = SideView(self.context, shared_gpu, self.camera_view)
        self.docks = self._create_docks()
        self.action_table = ActionTable(self.context, self)
        self.menus = fill_menu_bar(self.menuBar(), self._action_context())
        self.toolbar = Toolbar(self.context, self.action_table)
        self.addToolBar(self.toolbar)
        self.pass_bar = PassBar(self.context.store)
        self.compare_bar = CompareBar(self.context, self.camera_view)
        self._splitter = self._create_splitter()
        self.setCentralWidget(self._create_central_widget())
        workers = [
            self.document.worker,
            self.asset_loader.worker,
            self.asset_loader.import_worker,
            self.exporter.worker,
        ]
        self.status = StatusBar(self.context, self.camera_view, workers)
        self.setStatusBar(self.status)
        self._connect_signals()
        self._restore_layout()
        self._show_title()
        self.camera_view.setFocus()

    def _create_context(self) -> Context:
        preferences = Preferences()
        store = Store(self)
        theme = Theme(self, preferences.text("theme"))
        return Context(
            store,
            Clock(store),
            FindingsRunner(store),
            Compare(store),
            theme,
            Notices(theme),
            preferences,
            AssetCache(),
            WorkspaceChoice(self),
        )

    def _create_docks(self) -> Docks:
        context = PanelContext(
            **vars(self.context),
            document=self.document,
            lesson=self.lesson,
            asset_loader=self.asset_loader,
            show_panel=lambda panel_id: self.docks.show(panel_id),
        )
        return Docks(self, context, PANELS)

    def _action_context(self) -> ActionContext:
        return ActionContext(
            **vars(self.context),
            actions=self.action_table,
            window=self,
            document=self.document,
            asset_loader=self.asset_loader,
            exporter=self.exporter,
            camera_view=self.camera_view,
            side_view=self.side_view,
            docks=self.docks.by_id,
            reset_layout=self.reset_layout,
            present=self._toggle_presentation,
        )

    def _create_splitter(self) -> QSplitter:
        camera_actions = [self.action_table.by_id["frame_all"], self.action_table.by_id["reset_camera"]]
        splitter = QSplitter(childrenCollapsible=False)
        left_pane = camera_pane(self.context, self.camera_view, camera_actions)
        splitter.addWidget(left_pane)
        self.side_stack = SideStack(self.context, side_pane(self.context, self.side_view), splitter)
        splitter.addWidget(self.side_stack)
        left_pane.lower()  # Qt paints the lowest first. The side view shows this picture, and would be drawn twice.
        return splitter

    def _create_central_widget(self) -> QWidget:
        self._bars = QWidget()
        self._bars.setLayout(column(self.pass_bar, self.compare_bar, spacing=0))
        layout = column(self.context.notices, self._bars, self._splitter, spacing=0)
        self._central_layout = layout
        layout.setStretchFactor(self._splitter, 1)
        widget = QWidget()
        widget.setLayout(layout)
        return widget

    def _connect_signals(self) -> None:
        self.document.opened.connect(self.asset_loader.on_opened)
        self.document.opened.connect(self._on_opened)
        self.document.changed.connect(self._show_title)
        self.context.workspaces.changed.connect(self._prompt_for_calibration)
        self.document.program.changed.connect(self._make_source_panel)
        self.lesson.step_shown.connect(self._show_step)
        self.context.store.scene_changed.connect(self._show_title)
        self.exporter.finished.connect(lambda text: self.status.showMessage(text, 4000))
        self.context.findings_runner.failed.connect(self.context.notices.error)
        self.context.findings_runner.reported.connect(self._show_first_problems)
        self.status.findings.clicked.connect(partial(self.docks.show, "findings"))
        self.camera_view.picked.connect(self._on_pixel_picked)
        self.camera_view.frameSwapped.connect(self.context.clock.schedule_next_step)
        self.camera_view.frameSwapped.connect(self.context.findings_runner.note_frame_shown)
        self.camera_view.frameSwapped.connect(self._after_first_frame, Qt.ConnectionType.SingleShotConnection)

    def _after_first_frame(self) -> None:
        self.context.findings_runner.start()  # not sooner, because loading the checks would delay that frame

    def showEvent(self, event: QShowEvent) -> None:
        self.docks.start_panels()

    def _make_source_panel(self) -> None:
        """It has to be there even while it is closed: it comes forward when a line of the program is asked for."""
        if self.document.program.files:
            self.docks.panel("source")

    def show_startup_notices(self, *, is_empty: bool) -> None:
        """Offers the ways in, once, if nothing is being opened. Offers any work that a crash left unsaved."""
        preferences = self.context.preferences
        if is_empty and not preferences.text("greeted"):
            preferences.set("greeted", "yes")
            offer_ways_in(self.context, self.document)
        self.recovery.offer_to_restore()

    def _show_title(self) -> None:
        unsaved_mark = "*" if self.document.has_unsaved_work else ""
        title = f"{self.document.name}{unsaved_mark} - Frustum Lab"
        if title != self.windowTitle():
            self.setWindowTitle(title)

    def _on_opened(self, opened: Opened) -> None:
        self.context.clock.play(opened.kind != "picture" and not opened.time)
        self.side_view.start_over()
        self.context.workspaces.choose(workspace_for(opened))
        self.docks.bring_main_panels_forward()
        if opened.program and opened.program.request.trace:  # it has no source to show
            self.docks.show("draws")
        if camera_count(self.context) > 1:
            self.docks.show("cameras")
        self._awaits_first_report = self.context.workspaces.current is not LEARN
        if opened.program and self.lesson.is_lesson:
            self.docks.show("source")
        if self.lesson.step:
            self._show_step(self.lesson.step)

    def _prompt_for_calibration(self) -> None:
        """With no real camera to check, the Cameras panel says how to open one."""
        if self.context.workspaces.current is CALIBRATE and not is_calibrated(self.context.store.scene):
            self.docks.show("cameras")

    def _show_step(self, step: Step) -> None:
        """Brings forward what a lesson's step speaks of."""
        if step.panel:
            self.docks.show(step.panel)
        if step.vertex is not None:
            cast("VertexPanel", self.docks.panel("vertex")).trace_in_first_object(step.vertex)
        if step.panel == "matrices":
            cast("MatricesPanel", self.docks.panel("matrices")).choose(step.matrix_name)
        if step.figure in ("world", "side"):
            self.side_view.show_space("world" if step.figure == "world" else "eye")

    def _show_first_problems(self) -> None:
        """Brings the findings forward if what was just opened has a problem. A lesson's is there on purpose."""
        runner = self.context.findings_runner
        if self._awaits_first_report and runner.is_current:
            self._awaits_first_report = False
            if runner.report.problems:
                self.docks.show("findings")

    def _on_pixel_picked(self, pixel: tuple[int, int], with_shift: bool) -> None:
        if with_shift or self.docks.is_exposed("vertex"):
            self.docks.show("vertex")
            cast("VertexPanel", self.docks.panel("vertex")).pick(pixel)
        else:
            self.docks.show("pixel")
            cast("PixelPanel", self.docks.panel("pixel")).pick(pixel)

    def _on_screen(self) -> OnScreen:
        frame = self.context.store.frame
        precision = cast("PrecisionPanel", self.docks.panel("precision"))
        request = Request(
            time=frame.time,
            theme=self.context.theme.name,
            plane=cast("SectionPanel", self.docks.panel("section")).plane,
            side_view=self.side_view.settings,
            screen_image=frame.size,
            keeps_background=True,
            depth_question=precision.question if precision.is_exposed else None,
        )
        return OnScreen(frame, request, self.camera_view.device_size, self.side_view.device_size)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        event.setAccepted(data.urls()[0].isLocalFile() if data.urls() else data.hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        event.acceptProposedAction()
        if not urls:
            paste_text(self.context, self.document, event.mimeData().text(), self)
            return
        path = urls[0].toLocalFile()
        if is_photo(Path(path)):
            self.asset_loader.set_photo(path)
            self.docks.show("display")
        elif Path(path).suffix.lower() in MODEL_SUFFIXES and is_calibrated(self.context.store.scene):
            self.asset_loader.add_model(path)
        else:
            self.document.open(path)

    def _toggle_presentation(self) -> None:
        from frustumlab_ui.shell.presentation import Presentation

        if self.presentation is None:
            bars = [self.menuBar(), self.toolbar, self._bars, self.status]
            self.presentation = Presentation(
                self, self.context, self.document, self.lesson, self.docks, self.action_table, self._splitter, bars
            )
            self._central_layout.addWidget(self.presentation.caption)
        if self.presentation.is_on:
            self.presentation.end()
        else:
            self.presentation.start()

    def reset_layout(self) -> None:
        self.docks.reset_layout()
        self.toolbar.show()
        self.side_stack.reset_widths()

    def _restore_layout(self) -> None:
        preferences = self.context.preferences
        available = self.screen().availableSize()
        if not self.restoreGeometry(preferences.binary("geometry")):
            self.resize(
                min(available.width(), max(1280, int(0.85 * available.width()))),
                min(available.height(), max(720, int(0.85 * available.height()))),
            )
            if available.height() < self.height() + _TITLE_BAR_ROOM:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.docks.restore_layout()
        if not self._splitter.restoreState(preferences.binary("layouts/views")):
            self.side_stack.reset_widths()

    def _save_preferences(self) -> None:
        preferences = self.context.preferences
        preferences.set("geometry", self.saveGeometry())
        self.docks.save_layout()
        self.side_stack.show_pane("none")  # the next launch starts with the side view, so its width is kept
        self.side_stack.suit_image(is_wide=False)
        preferences.set("layouts/views", self._splitter.saveState())
        preferences.set("theme", self.context.theme.choice)
        preferences.flush()

    def _stop_workers(self) -> None:
        workers = self.findChildren(Worker)
        for worker in workers:  # all first, so that they wind down together
            worker.cancel()
        for worker in workers:
            worker.shut_down()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.document.confirm_discard():
            event.ignore()
            return
        if self.presentation:
            self.presentation.end()
        self._save_preferences()
        self.context.clock.play(False)
        self._stop_workers()
        self.recovery.close()
        self.context.store.history.blockSignals(True)  # it clears itself as it is destroyed
        self.closed.emit()
