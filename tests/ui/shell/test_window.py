from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from helpers import changed, mask
from user import User


def test_a_dropped_photo_goes_behind_the_scene(user):
    Image.new("RGB", (8, 8), "#00ff00").save("photo.png")
    user.drop(Path("photo.png"))
    assert mask(user.sees(), "#00ff00")[0, 0]


def test_the_layout_and_the_theme_are_remembered(qtbot):
    first = User()
    first.menu("theme_dark")
    first.window.docks.by_id["matrices"].close()
    first.leave()
    window = type(first.window)()
    assert (window.context.theme.name, window.docks.by_id["matrices"].isHidden()) == ("dark", True)
    window.close()
    window.deleteLater()


def test_users_text_is_never_markup(user):
    name = "<b>mine</b>"
    user.store.commit(
        changed(title=name, notes=name, steps=[{"text": name}], objects__0__name=name, projection__far=4), "x"
    )
    user.settle()
    for panel in ("findings", "lesson", "matrices"):
        labels = [label for label in user.panel(panel).findChildren(QLabel) if name in label.text()]
        assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
