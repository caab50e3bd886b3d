"""Changes to the scene: its keys, objects and passes, pasted cameras, fixes, and Undo."""

import json
from contextlib import suppress

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPushButton

import frustumlab as fl
from frustumlab.records.fields import kind_of
from frustumlab.records.keys import number_keys
from frustumlab_ui.actions.paste import open_paste_dialog
from frustumlab_ui.dialogs.paste import PasteDialog
from helpers import CASES
from random_user.action import action
from random_user.hands import EXTREMES
from user import LEFT, NO_MODIFIER, RIGHT, SHIFT

CHOICES = "projection.kind camera.kind state.api state.depth_func state.depth_bits state.cull display.overlay"
FLAGS = "state.depth_test state.depth_write style.wireframe style.edges display.vanishing_points"
COMMANDS = ["frame_all", "reset_camera", "play", "z_up", "cull", "next_pass", "previous_pass"]
COMMANDS += [f"projection_{name}" for name in ("perspective", "isometric", "cabinet", "off_axis_stereo")]
MOST_PASSES = 5
PASTED = [case["text"] for case in json.loads((CASES / "pasted.json").read_text())]


def edit(user, key, value):
    before = user.scene
    with suppress(fl.InputError):
        user.store.edit({key: value})
    return user.scene is not before


@action(30)
def set_number(user):
    of_projection = number_keys(user.store.get("projection"), "projection.")
    key = user.random.choice(user.one_of(number_keys(user.scene), of_projection))
    return edit(user, key, user.one_of(*EXTREMES, *(user.random.gauss(0, 5) for _ in range(9))))


@action(14)
def set_choice(user):
    key = user.random.choice(f"{CHOICES} {FLAGS}".split())
    values = [kind_of(each) if isinstance(each, type) else each for each in user.store.field(key).choices]
    return edit(user, key, user.random.choice(values or [True, False]))


@action(12)
def undo_or_redo(user):
    before, keys = user.store.history.index(), user.one_of("Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
    for _ in range(user.random.randrange(1, 4)):
        user.press(keys)
    return user.store.history.index() != before


@action(5)
def give_a_command(user):
    before = user.scene
    user.command(user.random.choice(COMMANDS))
    return user.scene is not before


@action()
def change_objects(user):
    before, panel = user.scene.objects, user.panel("objects")
    if user.chance(0.5):
        user.random.choice(panel.add_menu.actions()[:4]).trigger()
    else:
        user.click_any([panel.duplicate, panel.remove, panel.earlier, panel.later])
    return user.scene.objects != before


@action(2)
def change_passes(user):
    before, panel = user.scene.passes, user.panel("passes")
    if len(before) < MOST_PASSES and user.chance(0.4):
        user.random.choice(panel.add_menu.actions()).trigger()
    else:
        user.click_any([panel.remove, panel.remove, panel.earlier, panel.later, *panel.has_own.values()])
    return user.scene.passes != before


@action(4)
def set_pass_key(user):
    values = {
        "clear": user.one_of("none", "depth", "color", "both"),
        "scissor": user.chance(0.5),
        "background": user.one_of(None, "#804020"),
        "viewport": [user.one_of(0, 1e-4, 0.5, 1, 1000) for _ in range(4)],
    }
    name, value = user.one_of(*values.items())
    return edit(user, f"passes.{user.store.shown_pass}.{name}", value)


@action(7)
def set_object_key(user):
    scene = user.scene
    if not scene.objects:
        return False
    index = user.random.randrange(len(scene.objects))
    matrix = [[user.random.gauss(0, 1) for _ in range(4)] for _ in range(4)]
    values = {
        "primitive": user.one_of(None, "triangles", "lines", "points"),
        "matrix": user.one_of(None, matrix, [*matrix[:3], [0, 0, 0, 1]], [[0] * 4] * 4),
        "passes": [each for each in range(len(scene.all_passes)) if user.chance(0.7)],
    }
    name, value = user.one_of(*values.items())
    user.store.select_object(index)
    return edit(user, f"objects.{index}.{name}", value)


@action(2)
def press_a_button(user):
    panel = user.panel(user.one_of("findings", "pixel", "precision", "code"))
    return user.click_any(panel.findChildren(QPushButton))


@action(2)
def type_in_a_panel(user):
    before, panel = user.scene, user.panel(user.one_of(*user.panels))
    if boxes := [box for box in panel.findChildren(QLineEdit) if box.isVisible()]:
        user.try_type(user.random.choice(boxes), user.number_text())
    return user.scene is not before


@action(3)
def use_the_mouse(user):
    window, before = user.window, user.scene
    section = user.panels["section"].view
    views = [window.camera_view, window.side_view, *window.side_stack.diagram_views.values()]
    views += [section.viewport()] if section else []
    view = user.random.choice([each for each in views if each.isVisible()])
    at = user.place_in(view)
    match user.random.randrange(3):
        case 0:
            QTest.mouseClick(view, LEFT, user.one_of(NO_MODIFIER, SHIFT), at)
        case 1:
            user.drag(view, at, view.rect().center() - at, user.one_of(LEFT, RIGHT))
        case 2:
            user.scroll(view, user.one_of(-30, -1, 1, 30), at)
    return user.scene is not before


@action()
def paste_a_camera(user):
    text, before = user.random.choice(PASTED), user.scene
    at = user.random.randrange(len(text))
    text = text[:at] + user.one_of("", "", "0", "-", "e9") + text[at:]
    open_paste_dialog(user.context, text, user.window)
    for dialog in user.window.findChildren(PasteDialog):
        if dialog.isVisible() and not user.try_click(dialog.use):
            dialog.reject()
    return user.scene is not before
