"""Goes back to the camera and projection that the scene opened with."""

from PySide6.QtWidgets import QMenu

from frustumlab.scene.pass_tables import pass_camera
from frustumlab.scene.scene import Scene
from frustumlab_ui.actions.action import Action, ActionContext
from frustumlab_ui.state.dataset_cameras import look_through


def add_to(menu: QMenu, context: ActionContext) -> None:
    def reset() -> None:
        store = context.store
        opened = store.opened_scene
        index = _index_when_opened(store.scene, opened)
        shown, first = store.scene.dataset, opened.dataset
        if store.frame.dataset and (shown.camera, shown.poses) != (first.camera, first.poses):
            look_through(context, store.frame.dataset_camera)  # the opening camera would not match this photo
        elif index is not None:
            camera = pass_camera(opened, index, store.frame.size)
            store.edit_tables("reset camera", camera=camera.pose, projection=camera.given_projection)
        elif shared := [name for name in ("camera", "projection") if store.full_key(name) == name]:
            store.edit({name: opened.get(name) for name in shared}, "reset camera")
        else:
            context.notices.post("reset", "The scene opened without this pass, so it has no camera to go back to.")

    help_text = "back to the camera and projection that the scene opened with."
    context.actions.add(menu, Action("reset_camera", "&Reset camera", reset, "R", icon="reset", help=help_text))


def _index_when_opened(scene: Scene, opened: Scene) -> int | None:
    """Which of the opened scene's passes the shown one is, though passes may have been moved or renamed since."""
    shown = scene.display.shown_pass
    name = scene.all_passes[shown].name
    same_name = [index for index, each in enumerate(opened.all_passes) if each.name == name]
    if len(same_name) == 1:
        return same_name[0]
    if shown in same_name or len(scene.all_passes) == len(opened.all_passes):
        return shown
    return None
