"""Steps through a dataset's cameras, compares readings of their poses, and locks the camera over a photo."""

from functools import partial

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext
from frustumlab_ui.state.dataset_cameras import camera_count, step_camera


def add_to(menu: QMenu, context: ActionContext) -> None:
    store, add = context.store, partial(context.actions.add, menu)

    def show_conventions() -> None:
        from frustumlab_ui.dialogs.conventions import show_conventions

        show_conventions(context, context.window)

    def toggle_lock() -> None:
        store.lock_camera(not store.is_camera_locked)

    steps = [
        add(Action("previous_camera", "Previous camera", partial(step_camera, context, -1), "Shift+N")),
        add(Action("next_camera", "Next camera", partial(step_camera, context, 1), "N")),
    ]
    conventions = add(Action("conventions", "Pose conventions…", show_conventions))
    lock = add(Action("lock_camera", "Lock the camera", toggle_lock, "L", is_checked=lambda: store.is_camera_locked))

    def show_those_that_apply() -> None:
        layout = store.frame.dataset_layout
        for action in steps:
            action.setVisible(camera_count(context) > 1)
        conventions.setVisible(bool(layout and layout.dataset.poses))
        lock.setVisible(bool(store.scene.photo.path))

    store.frame_inputs_changed.connect(show_those_that_apply)
    store.lock_changed.connect(context.actions.update_check_marks)
    show_those_that_apply()
