"""Goes back to the camera and projection that the scene opened with."""

from PySide6.QtWidgets import QMenu

from frustumlab.scene.pass_tables import pass_camera
from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    def reset() -> None:
        store = context.store
        pass_index = min(store.scene.display.shown_pass, len(store.opened_scene.all_passes) - 1)
        opened = pass_camera(store.opened_scene, pass_index, store.frame.size)
        store.edit_tables("reset camera", camera=opened.pose, projection=opened.given_projection)

    help_text = "back to the camera and projection that the scene opened with."
    context.actions.add(menu, Action("reset_camera", "&Reset camera", reset, "R", icon="reset", help=help_text))
