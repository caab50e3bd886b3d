"""Opening files, good and bad, without waiting for them; and closing a window that is reading one."""

from pathlib import Path

from PySide6.QtWidgets import QAbstractButton

from random_user.action import action
from user import User, wait


@action(4, opens_a_file=True)
def open_a_file(user):
    kinds = [kind for kind, files in user.files.items() if files]
    user.open(user.any_file(user.one_of("scene", "scene", "lesson", "program", user.one_of(*kinds))), waits=False)
    return user.window.document.worker.is_busy


@action(0.5, opens_a_file=True)
def open_a_bad_file(user):
    user.notices.dismiss("error")
    user.open(user.any_file("bad"))
    return "error" in user.notices.texts


@action(0.5, opens_a_file=True)
def drop_a_file(user):
    before = user.scene
    user.drop(Path(user.any_file(user.one_of("photo", "textured model", "calibration", "dataset"))))
    return user.scene is not before


@action(0.5, opens_a_file=True)
def answer_a_notice(user):
    return user.click_any(user.notices.findChildren(QAbstractButton))


@action(0.15)
def close_another_window_while_it_loads(user):
    """Not the user's own, which would free all that it had leaked."""
    other = User()
    other.window.document.open("long.obj")
    other.window.reset_layout()
    wait(5)
    was_loading = other.window.document.worker.is_busy
    other.leave()
    return was_loading
