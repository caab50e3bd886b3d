"""Runs exports and clipboard copies in the background, in a context of their own."""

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
from frustumlab.scene.scene import image_size
from frustumlab_ui.document.documents import Documents
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.widgets.basic import ask_where_to_save

if TYPE_CHECKING:
    from frustumlab.export.animation import Animation
    from frustumlab_ui.dialogs.export import ExportDialog


class Exporter(QObject):
    finished = Signal(str)

    def __init__(
        self, context: Context, documents: Documents, window: QWidget, as_shown: Callable[[], Request]
    ) -> None:
        super().__init__(window)
        self._ui, self._documents, self._window, self._as_shown = context, documents, window, as_shown
        self.worker = Worker(self)
        self.worker.failed.connect(context.notices.error)
        self.dialog: ExportDialog | None = None
        self._folder: Path | None = None

    def _is_free(self) -> bool:
        if self.worker.is_busy:
            self._ui.notices.error("An export is still running. Wait for it, or cancel it in the status bar.")
        hidden_surface()  # has to be made in this thread
        return not self.worker.is_busy

    def ask(self) -> None:
        from frustumlab_ui.dialogs.export import ExportDialog

        if self.dialog is None:
            self.dialog = dialog = ExportDialog(self._ui, self._window)
            dialog.accepted.connect(lambda: self._ask_where(dialog))
            dialog.copy_requested.connect(lambda: self.copy(dialog.request()))
        self.dialog.prepare(self._as_shown())
        self.dialog.open()

    def _ask_where(self, dialog: "ExportDialog") -> None:
        suggested = (self._folder or self._documents.folder) / f"{dialog.view.value}{dialog.format.value}"
        if path := ask_where_to_save(self._window, "Export", suggested, dialog.format.currentText()):
            self._folder = path.parent
            self.export(dialog.request(), path, dialog.animation(), embed_scene=dialog.embed.isChecked())

    def export(
        self, request: Request, path: Path, animation: "Animation | None" = None, *, embed_scene: bool = True
    ) -> None:
        frame = self._ui.store.frame

        def work(progress: Progress) -> None:
            from frustumlab.export.job import export

            export(frame.scene, frame.assets, request, path, animation, embed_scene=embed_scene, progress=progress)

        if self._is_free():
            self.worker.submit(work, lambda _: self.finished.emit(f"Exported {path.name}"), f"Exporting {path.name}")

    def copy_view(self, view: str) -> None:
        """The camera view at twice the size it has on screen, and the others as an export has them."""
        frame = self._ui.store.frame
        is_pane = view == "camera" and frame.size != image_size(frame.scene)
        self.copy(
            replace(self._as_shown(), view=view, size=(2 * frame.size[0], 2 * frame.size[1]) if is_pane else None)
        )

    def copy(self, request: Request) -> None:
        frame = self._ui.store.frame

        def work(progress: Progress) -> QImage:
            from frustumlab.export.pictures import open_image_exporter

            with open_image_exporter(request) as exporter:
                pixels = exporter.draw(
                    replace(frame, size=request.image_size(frame.scene), time=request.time), progress=progress
                )
            return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBA8888).copy()

        def done(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self.finished.emit(f"Copied a {image.width()}x{image.height()} picture")

        if self._is_free():
            self.worker.submit(work, done, "Copying")
