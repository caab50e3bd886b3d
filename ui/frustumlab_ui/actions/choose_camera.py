"""Looks through one of the cameras in the last model or calibration."""

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    loader = context.asset_loader
    choose = context.actions.add(
        menu, Action("choose_camera", "Choose one of the file's &cameras…", loader.choose_viewpoint)
    )
    menu.aboutToShow.connect(lambda: choose.setEnabled(loader.has_viewpoints))
