"""Opens a file, from a dialog or from the list of recent ones."""

import os
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext
from frustumlab_ui.document.document import Document
from frustumlab_ui.widgets.text import escape_mnemonics


def add_to(menu: QMenu, context: ActionContext) -> None:
    context.actions.add(
        menu,
        Action(
            "open",
            "&Open…",
            context.document.choose_and_open,
            QKeySequence.StandardKey.Open,
            icon="open",
            help="a scene, a model or a calibration.",
        ),
    )
    context.actions.add(
        menu,
        Action(
            "open_folder",
            "Open a &dataset's folder…",
            context.document.choose_and_open_folder,
            help="one with a COLMAP model, a transforms.json or another camera file in it.",
        ),
    )
    recent = menu.addMenu("Open &recent")
    context.actions.register("open_recent", recent.menuAction())
    recent.aboutToShow.connect(partial(_list_recent_files, recent, context.document))


def _list_recent_files(menu: QMenu, document: Document) -> None:
    menu.clear()
    for path in document.recent:
        title = f"{os.path.basename(path)}  ({os.path.basename(os.path.dirname(path))})"
        menu.addAction(escape_mnemonics(title), partial(document.open, path))
    if menu.isEmpty():
        menu.addAction("Nothing yet").setEnabled(False)
