"""Runs exports and clipboard copies in the background, in a GL context of their own."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QObject, Signal
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from frustumlab.common.errors import Progress
from frustumlab.common.numbers import counted
from frustumlab.editing.datasets import is_at_dataset_camera
from frustumlab.export.request import Request
from frustumlab.formats.sources import Opened
from frustumlab.qt.contexts import hidden_surface
from frustumlab.scene.frame import Frame
from frustumlab_ui.document.document import Document
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.on_screen import OnScreen
from frustumlab_ui.state.worker import Result, Worker
from frustumlab_ui.widgets.file_dialogs import ask_where_to_save
from frustumlab_ui.widgets.questions import ask_before_replacing

if TYPE_CHECKING:
    from frustumlab.export.animation import Animation
    from frustumlab_ui.dialogs.export import ExportDialog


class Exporter(QObject):
    finished = Signal(str)

    def __init__(
        self, context: Context, document: Document, window: QWidget, on_screen: Callable[[], OnScreen]
    ) -> None:
        super().__init__(window)
        self._context = context
        self._document = document
        self._window = window
        self._on_screen = on_screen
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

        if not self._document.typed_text.commit_or_report("Not exported."):
            return
        if self.dialog is None:
            dialog = ExportDialog(self._context, self._on_screen(), self._window)
            self.dialog = dialog
            dialog.accepted.connect(lambda: self._choose_path_and_export(dialog))
            dialog.copy_requested.connect(lambda: self.copy(dialog.request()))
        self.dialog.prepare(self._on_screen())
        self.dialog.open()

    def _choose_path_and_export(self, dialog: "ExportDialog") -> None:
        suggested = (self._folder or self._document.folder) / f"{dialog.view.value}{dialog.format.value}"
        animation = dialog.animation()
        # An animation may go to numbered files, of which the file dialog knows nothing.
        kind = dialog.format.currentText()
        path = ask_where_to_save(self._window, "Export", suggested, kind, confirms=animation is None)
        if path is None:
            return
        self._folder = path.parent
        if animation is None or self._confirm_replacing(path, animation):
            self.export(dialog.request(), path, animation, embed_scene=dialog.embed.isChecked())

    def _confirm_replacing(self, path: Path, animation: "Animation") -> bool:
        """Whether the animation's files may be written. It asks if any is there already."""
        from frustumlab.export.job import output_paths

        names = [each.name for each in output_paths(path, animation) if os.path.lexists(each)]
        if not names:
            return True
        if len(names) == 1:
            text = f"{names[0]} is already there. Replace it?"
        else:
            text = f"{counted(len(names), 'frame')}, from {names[0]} to {names[-1]}, are already there. Replace them?"
        return ask_before_replacing(self._window, "Export", text, ["Replace"]) is not None

    def export(
        self, request: Request, path: Path, animation: "Animation | None" = None, *, embed_scene: bool = True
    ) -> None:
        frame = self._context.store.frame
        inputs = self._document.inputs

        def work(progress: Progress) -> list[str]:
            from frustumlab.export.job import export

            return export(
                frame.scene,
                frame.assets,
                request,
                path,
                animation,
                embed_scene=embed_scene,
                inputs=inputs,
                progress=progress,
            )

        self._context.notices.dismiss("export")
        self._submit(work, partial(self._report_exported, path), f"Exporting {path.name}")

    def export_cameras(self, path: Path) -> None:
        """Writes the scene's cameras in the format that the path's suffix names."""
        frame, inputs = self._context.store.frame, self._document.inputs

        def work(progress: Progress) -> list[str]:
            from frustumlab.formats.cameras.scene_camera import dataset_to_export
            from frustumlab.formats.cameras.writers import write_cameras

            dataset = dataset_to_export(frame)
            remarks = write_cameras(dataset, path, [*inputs, *dataset.files])
            if len(dataset.cameras) > 1 and not is_at_dataset_camera(frame):
                remarks.append("The camera that you moved has the pose that the dataset gives it.")
            return remarks

        self._context.notices.dismiss("export")
        self._submit(work, partial(self._report_exported, path), f"Exporting {path.name}")

    def save_handout(self, open_lessons: Callable[[], list[Opened]], suggested_name: str) -> None:
        """Asks for a file, and writes the lessons to it, on the paper that is usual in the user's country."""
        suggested = (self._folder or self._document.folder) / f"{suggested_name}.pdf"
        path = ask_where_to_save(self._window, "Save a handout", suggested, "PDF")
        if path is None:
            return
        self._folder = path.parent
        uses_letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)

        def work(progress: Progress) -> list[str]:
            from frustumlab.export.handout import write_handout

            return write_handout(open_lessons(), path, paper="letter" if uses_letter else "a4", progress=progress)

        self._context.notices.dismiss("export")
        self._submit(work, partial(self._report_exported, path), f"Exporting {path.name}")

    def _report_exported(self, path: Path, remarks: list[str]) -> None:
        self.finished.emit(f"Exported {path.name}")
        if remarks:
            self._context.notices.post("export", " ".join([f"Exported {path.name}.", *remarks]))

    def copy_view(self, view: str) -> None:
        """Copies a view as it is on the screen, at the size that the Export dialog offers first."""
        if not self._document.typed_text.commit_or_report("Not copied."):
            return
        screen = self._on_screen()
        self.copy(screen.usual_request(screen.side_view_name if view == "side" else view))

    def copy(self, request: Request) -> None:
        frame = self._context.store.frame

        def work(progress: Progress) -> QImage:
            from frustumlab.export.pictures import open_image_exporter
            from frustumlab.export.preview import qt_image

            with open_image_exporter(request) as exporter:
                exported = Frame(frame.scene, request.image_size(frame.scene), request.time, frame.assets)
                pixels = exporter.draw(exported, progress=progress)
            return qt_image(pixels)

        def done(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self.finished.emit(f"Copied a {image.width()}x{image.height()} picture")

        self._submit(work, done, "Copying")
