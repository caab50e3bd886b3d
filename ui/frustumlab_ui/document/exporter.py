"""Runs exports and clipboard copies in the background, in a GL context of their own."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from frustumlab.common.errors import Progress
from frustumlab.export.request import Request
from frustumlab.qt.contexts import hidden_surface
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import image_size
from frustumlab_ui.document.document import Document
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Result, Worker
from frustumlab_ui.widgets.file_dialogs import ask_where_to_save

if TYPE_CHECKING:
    from frustumlab.export.animation import Animation
    from frustumlab_ui.dialogs.export import ExportDialog


class Exporter(QObject):
    finished = Signal(str)

    def __init__(
        self, context: Context, document: Document, window: QWidget, current_request: Callable[[], Request]
    ) -> None:
        super().__init__(window)
        self._context = context
        self._document = document
        self._window = window
        self._current_request = current_request
        self.worker = Worker(self)
        self.worker.failed.connect(context.notices.error)
        self.dialog: ExportDialog | None = None
        self._folder: Path | None = None

    def _submit(self, work: Callable[[Progress], Result], on_done: Callable[[Result], object], title: str) -> None:
        if self.worker.is_busy:
            self._context.notices.error("An export is still running. Wait for it, or cancel it in the status bar.")
            return
        hidden_surface()  # has to be made in this thread
        self.worker.submit(work, on_done, title)

    def open_dialog(self) -> None:
        from frustumlab_ui.dialogs.export import ExportDialog

        if self.dialog is None:
            dialog = ExportDialog(self._context, self._window)
            self.dialog = dialog
            dialog.accepted.connect(lambda: self._choose_path_and_export(dialog))
            dialog.copy_requested.connect(lambda: self.copy(dialog.request()))
        self.dialog.prepare(self._current_request())
        self.dialog.open()

    def _choose_path_and_export(self, dialog: "ExportDialog") -> None:
        suggested = (self._folder or self._document.folder) / f"{dialog.view.value}{dialog.format.value}"
        if path := ask_where_to_save(self._window, "Export", suggested, dialog.format.currentText()):
            self._folder = path.parent
            self.export(dialog.request(), path, dialog.animation(), embed_scene=dialog.embed.isChecked())

    def export(
        self, request: Request, path: Path, animation: "Animation | None" = None, *, embed_scene: bool = True
    ) -> None:
        frame = self._context.store.frame

        def work(progress: Progress) -> None:
            from frustumlab.export.job import export

            export(frame.scene, frame.assets, request, path, animation, embed_scene=embed_scene, progress=progress)

        self._submit(work, lambda _: self.finished.emit(f"Exported {path.name}"), f"Exporting {path.name}")

    def copy_view(self, view: str) -> None:
        """Copies a view at its export size. A camera view that fills its pane is copied at twice the pane's size."""
        frame = self._context.store.frame
        size = None
        if view == "camera" and frame.size != image_size(frame.scene):
            size = (2 * frame.size[0], 2 * frame.size[1])
        self.copy(replace(self._current_request(), view=view, size=size))

    def copy(self, request: Request) -> None:
        frame = self._context.store.frame

        def work(progress: Progress) -> QImage:
            from frustumlab.export.pictures import open_image_exporter

            with open_image_exporter(request) as exporter:
                exported = Frame(frame.scene, request.image_size(frame.scene), request.time, frame.assets)
                pixels = exporter.draw(exported, progress=progress)
            return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBA8888).copy()

        def done(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self.finished.emit(f"Copied a {image.width()}x{image.height()} picture")

        self._submit(work, done, "Copying")
