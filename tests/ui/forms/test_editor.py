import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSlider

import frustumlab as fl
from frustumlab_ui.forms.editor import Editor
from helpers import changed
from user import Key

KINDS = {
    "projection": ["perspective", "frustum", "orthographic", "intrinsics", "matrix"],
    "camera": ["look_at", "opencv", "matrix"],
}


FORMS = [
    *((name, kind) for name, kinds in KINDS.items() for kind in kinds),
    ("depth", ""),
    ("objects", ""),
    ("display", ""),
]


def work(user, control, editor):
    if isinstance(control, QLineEdit):
        user.type(control, "#123456" if editor.field.value_type == "color" else "7")
    elif isinstance(control, QCheckBox):
        user.click(control)
    elif isinstance(control, QComboBox):
        QTest.keyClick(control, Key.Key_Up if control.currentIndex() else Key.Key_Down)
    else:
        QTest.keyClick(control, Key.Key_PageDown if control.value() else Key.Key_PageUp)


@pytest.mark.parametrize(("name", "kind"), FORMS)
def test_every_control_has_a_tooltip_edits_its_key_and_is_undone(user, name, kind):
    start = changed(**{f"{name}__kind": kind}) if kind else fl.Scene()
    user.store.reset(start)
    editors = [each for each in user.panel(name).findChildren(Editor) if not each.isHidden()]
    assert len(editors) >= 2
    for editor in reversed(editors):  # the kind comes last, since it replaces the others
        assert len(editor.toolTip()) > 20
        for control in editor.controls():
            if isinstance(control, QLineEdit | QCheckBox | QComboBox | QSlider) and not control.isHidden():
                assert control.focusPolicy() & Qt.FocusPolicy.TabFocus
                work(user, control, editor)
                assert user.scene.get(editor.key) != start.get(editor.key), editor.key
                user.press("Ctrl+Z")
                assert user.scene == start
