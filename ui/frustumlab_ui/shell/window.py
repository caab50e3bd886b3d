"""The main window: puts the parts together."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from frustumlab.editing.navigation import framed
from frustumlab.export.request import Request
from frustumlab.formats.assets import AssetCache
from frustumlab.formats.lessons import lesson_paths
from frustumlab.formats.sources import Opened, is_photo
from frustumlab_ui.document.asset_loader import AssetLoader
from frustumlab_ui.document.documents import Documents
from frustumlab_ui.document.exporter import Exporter
from frustumlab_ui.document.recovery import Recovery
from frustumlab_ui.panels.code import CodePanel
from frustumlab_ui.panels.findings import FindingsPanel
from frustumlab_ui.panels.lesson import LessonPanel
from frustumlab_ui.panels.matrices import MatricesPanel
from frustumlab_ui.panels.objects import ObjectsPanel
from frustumlab_ui.panels.pixel import PixelPanel
from frustumlab_ui.panels.projection import ProjectionPanel
from frustumlab_ui.panels.settings import DisplayPanel, TablePanel
from frustumlab_ui.panels.vertex import VertexPanel
from frustumlab_ui.plots.precision import PrecisionPanel
from frustumlab_ui.plots.section import SectionPanel
from frustumlab_ui.shell.docks import Docks
from frustumlab_ui.shell.menus import Menus
from frustumlab_ui.shell.status import StatusBar
from frustumlab_ui.state.clock import Clock
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.findings_runner import FindingsRunner
from frustumlab_ui.state.preferences import Preferences
from frustumlab_ui.state.store import Store
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.views.camera_view import CameraView
from frustumlab_ui.views.gl_view import SharedGpu
from frustumlab_ui.views.panes import camera_pane, side_pane
from frustumlab_ui.views.side_view import SideView
from frustumlab_ui.widgets.basic import Panel, column
from frustumlab_ui.widgets.notices import Notices
from frustumlab_ui.widgets.theme import Theme, application_icon

_LAYOUT_VERSION = 1


class Window(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowIcon(application_icon())
        self.setAcceptDrops(True)
        preferences, store = Preferences(), Store(self)
        theme = Theme(self, preferences.text("theme"))
        self.context = context = Context(
            store, Clock(store), FindingsRunner(store), theme, Notices(theme), preferences, AssetCache()
        )
        self.documents, self.asset_loader = Documents(context, self), AssetLoader(context, self)
        self.exporter = Exporter(context, self.documents, self, self._as_shown)
        self.recovery = Recovery(context, self.documents)
        # The views stay in this window: moving one to another would cost it its context.
        shared = SharedGpu()
        self.camera_view = CameraView(context, shared)
        self.side_view = SideView(context, shared, self.camera_view)
        self.docks = Docks(self, self._make_panels())
        self.menus = Menus(self)
        self._splitter = QSplitter(childrenCollapsible=False)
        self._splitter.addWidget(
            camera_pane(
                context, self.camera_view, [self.menus.actions["Frame all"], self.menus.actions["Reset camera"]]
            )
        )
        self._splitter.addWidget(side_pane(context, self.side_view))
        centre, layout = QWidget(), column(context.notices, self._splitter, spacing=0)
        layout.setStretch(1, 1)
        centre.setLayout(layout)
        self.setCentralWidget(centre)
        self.status = StatusBar(
            context,
            self.camera_view,
            [self.documents.worker, self.asset_loader.worker, self.asset_loader.importer, self.exporter.worker],
        )
        self.setStatusBar(self.status)
        self._connect()
        self._restore_layout()
        self._show_title()
        self.camera_view.setFocus()

    def _make_panels(self) -> dict[str, Panel]:
        context = self.context
        self.objects, self.display = ObjectsPanel(context, self.asset_loader.add_model), DisplayPanel(context)
        self.lesson, self.section = LessonPanel(context, self.documents.open), SectionPanel(context)
        self.pixel, self.vertex = PixelPanel(context), VertexPanel(context)
        self.panels = {
            "projection": ProjectionPanel(context),
            "camera": TablePanel(context, "camera"),
            "depth": TablePanel(context, "state"),
            "objects": self.objects,
            "display": self.display,
            "findings": FindingsPanel(context),
            "lesson": self.lesson,
            "matrices": MatricesPanel(context),
            "pixel": self.pixel,
            "vertex": self.vertex,
            "code": CodePanel(context),
            "section": self.section,
            "precision": PrecisionPanel(context),
        }
        return self.panels

    def _connect(self) -> None:
        self.documents.opened.connect(self.asset_loader.on_opened)
        self.documents.opened.connect(self._on_opened)
        self.documents.changed.connect(self._show_title)
        self.context.store.scene_changed.connect(self._show_title)
        self.exporter.finished.connect(lambda text: self.status.showMessage(text, 4000))
        self.context.findings_runner.failed.connect(self.context.notices.error)
        self.status.findings.clicked.connect(partial(self.docks.show, "findings"))
        self.lesson.wants_panel.connect(self.docks.show)
        self.camera_view.picked.connect(self._pick)
        self.camera_view.frameSwapped.connect(self.context.clock.frame_shown)
        self.camera_view.frameSwapped.connect(self._after_first_frame, Qt.ConnectionType.SingleShotConnection)

    def _after_first_frame(self) -> None:
        QTimer.singleShot(0, self, self.docks.go_live)

    def greet(self, *, is_empty: bool) -> None:
        preferences, first = self.context.preferences, next(iter(lesson_paths()), "")
        if is_empty and not preferences.text("greeted"):
            preferences.put("greeted", "yes")
            text = "New here? Short lessons show what perspective does."
            self.context.notices.post("welcome", text, {"Start the first lesson": partial(self.documents.open, first)})
        self.recovery.offer()

    def _show_title(self) -> None:
        title = f"{self.documents.name}{'*' * self.documents.has_unsaved_work} - Frustum Lab"
        if title != self.windowTitle():
            self.setWindowTitle(title)

    def _on_opened(self, opened: Opened) -> None:
        self.context.clock.play(opened.kind != "picture" and not opened.time)
        self.side_view.look_from(Request().orbit)
        if opened.scene.steps or opened.scene.notes:
            self.docks.make_room_for_lesson()
        elif self.lesson.is_exposed:
            self.docks.show("findings")

    def _pick(self, pixel: tuple[int, int], for_vertex: bool) -> None:
        name = "vertex" if for_vertex or self.vertex.is_exposed else "pixel"
        self.docks.show(name)
        (self.vertex if name == "vertex" else self.pixel).pick(pixel)

    def _as_shown(self) -> Request:
        store = self.context.store
        return Request(
            time=store.frame.time,
            theme=self.context.theme.name,
            plane=self.section.plane,
            orbit=self.side_view.viewpoint,
            selected=store.selected,
        )

    def frame_all(self) -> None:
        self.context.store.commit(framed(self.context.store.frame), "frame all")

    def reset_camera(self) -> None:
        store = self.context.store
        store.commit(
            store.scene.replace(camera=store.opened_scene.camera, projection=store.opened_scene.projection),
            "reset camera",
        )

    def paste(self, text: str | None = None) -> None:
        from frustumlab_ui.dialogs.paste import PasteDialog

        PasteDialog(self.context, QGuiApplication.clipboard().text() if text is None else text, self).open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        event.setAccepted(data.urls()[0].isLocalFile() if data.urls() else data.hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        event.acceptProposedAction()
        if not urls:
            self.paste(event.mimeData().text())
        elif is_photo(Path(path := urls[0].toLocalFile())):
            self.context.store.edit({"photo.path": path}, "choose photo")
            self.docks.show("display")
        else:
            self.documents.open(path)

    def reset_layout(self) -> None:
        self.docks.arrange()
        self.menus.toolbar.show()
        self._splitter.setSizes([1000, 1000])

    def _restore_layout(self) -> None:
        preferences, room = self.context.preferences, self.screen().availableSize()
        if not self.restoreGeometry(preferences.blob("geometry")):
            self.resize(
                min(room.width(), max(1280, int(0.85 * room.width()))),
                min(room.height(), max(720, int(0.85 * room.height()))),
            )
        self.reset_layout()
        self.restoreState(preferences.blob("docks"), _LAYOUT_VERSION)
        self._splitter.restoreState(preferences.blob("views"))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.documents.may_discard():
            event.ignore()
            return
        preferences = self.context.preferences
        preferences.put("geometry", self.saveGeometry())
        preferences.put("docks", self.saveState(_LAYOUT_VERSION))
        preferences.put("views", self._splitter.saveState())
        preferences.put("theme", self.context.theme.choice)
        preferences.flush()
        self.context.clock.play(False)
        workers = self.findChildren(Worker)
        for worker in workers:
            worker.cancel()
        for worker in workers:
            worker.shut_down()
        self.recovery.close()
        self.context.store.history.blockSignals(True)  # it clears itself as it is destroyed
        self.closed.emit()
