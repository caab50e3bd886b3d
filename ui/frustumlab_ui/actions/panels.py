"""A submenu that shows and hides each panel."""

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    submenu = menu.addMenu("Pa&nels")
    for panel_id, dock in context.docks.items():
        context.actions.register(f"panel_{panel_id}", dock.toggleViewAction())
        submenu.addAction(dock.toggleViewAction())
