"""Takes the camera from a calibration or a glTF file."""

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    context.actions.add(
        menu, Action("import_camera", "Take the &camera from a file…", context.asset_loader.import_camera)
    )
