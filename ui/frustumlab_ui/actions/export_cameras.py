"""Writes cameras for OpenCV, COLMAP or nerfstudio."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu

from frustumlab_ui.actions.action import Action, ActionContext
from frustumlab_ui.widgets.file_dialogs import ask_where_to_save
from frustumlab_ui.widgets.questions import ask_before_replacing

_TITLE = "Export cameras"


def add_to(menu: QMenu, context: ActionContext) -> None:
    formats = menu.addMenu("Export ca&meras")
    add = partial(context.actions.add, formats)
    add(Action("export_opencv", "&OpenCV YAML…", partial(_export_file, context, "cameras.yaml", "OpenCV YAML")))
    add(Action("export_colmap", "&COLMAP text…", partial(_export_colmap, context)))
    add(Action("export_transforms", "&transforms.json…", partial(_export_file, context, "transforms.json", "JSON")))


def _export_file(context: ActionContext, name: str, kind: str) -> None:
    if path := ask_where_to_save(context.window, _TITLE, context.document.folder / name, kind):
        context.exporter.export_cameras(path)


def _export_colmap(context: ActionContext) -> None:
    title = "Choose a folder for COLMAP's three files"
    folder = QFileDialog.getExistingDirectory(context.window, title, str(context.document.folder))
    if not folder:
        return
    has_model = any(os.path.lexists(Path(folder, name)) for name in ("cameras.txt", "images.txt", "points3D.txt"))
    question = "The folder already has a COLMAP model. Replace it?"
    if not has_model or ask_before_replacing(context.window, _TITLE, question, ["Replace"]):
        context.exporter.export_cameras(Path(folder))
