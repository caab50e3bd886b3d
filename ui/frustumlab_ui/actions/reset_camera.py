"""Goes back to the camera and projection that the scene opened with."""

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    def reset() -> None:
        opened = context.store.opened_scene
        scene = context.store.scene.replace(camera=opened.camera, projection=opened.projection)
        context.store.commit(scene, "reset camera")

    help_text = "back to the camera and projection that the scene opened with."
    context.actions.add(menu, Action("reset_camera", "&Reset camera", reset, "R", icon="reset", help=help_text))
