"""Opens the Export dialog."""

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    context.actions.add(
        menu,
        Action(
            "export",
            "&Export…",
            context.exporter.open_dialog,
            "Ctrl+E",
            icon="export",
            help="a picture, a vector figure or an animation.",
        ),
    )
