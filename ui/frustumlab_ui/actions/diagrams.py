"""The submenu that shows a teaching diagram in place of the side view."""

from functools import partial

from PySide6.QtWidgets import QMenu

from frustumlab.scene.diagram import DIAGRAMS
from frustumlab_ui.actions.action import Action, ActionContext
from frustumlab_ui.views.diagram_menu import show_diagram


def add_to(menu: QMenu, context: ActionContext) -> None:
    store, submenu = context.store, QMenu("Dia&gram", menu)
    menu.addMenu(submenu)

    def is_shown(name: str) -> bool:
        return store.frame.diagram.show == name

    for name, title in {"none": "None", **DIAGRAMS}.items():
        show = partial(show_diagram, store, name)
        context.actions.add(submenu, Action(f"diagram_{name}", f"&{title}", show, is_checked=partial(is_shown, name)))
