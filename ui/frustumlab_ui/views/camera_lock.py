"""Shows that the camera is locked over a photo, and unlocks it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.buttons import toggle_button

_NOTICE = "locked"


def lock_button(context: Context) -> QToolButton:
    """It is there only while there is a photo."""
    store = context.store
    button = toggle_button("Locked", "Over a photo, drags and scrolls leave the camera alone until you unlock it. (L)")
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.clicked.connect(lambda: store.lock_camera(not store.is_camera_locked))

    def refresh() -> None:
        is_locked = store.is_camera_locked
        button.setChecked(is_locked)
        button.setText("Locked" if is_locked else "Unlocked")
        context.theme.set_themed_icon(button, "locked" if is_locked else "unlocked")
        button.setHidden(not store.scene.photo.path)
        context.notices.dismiss(_NOTICE)

    store.lock_changed.connect(refresh)
    button.hide()
    return button


def refuses_to_move(context: Context) -> bool:
    """Whether the camera is locked. If so, the user is told."""
    is_locked = context.store.is_camera_locked
    if is_locked and _NOTICE not in context.notices.texts:
        text = "The camera is locked over the photo, so that a stray drag cannot spoil its pose."
        context.notices.post(_NOTICE, text, {"Unlock": partial(context.store.lock_camera, False)})
    return is_locked
