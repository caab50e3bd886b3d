"""The side view's spaces and viewpoints, and the handles and gizmos in it and in the section."""

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from frustumlab.figures.handles.side_view import object_at
from random_user.action import action
from user import CONTROL, NO_MODIFIER, SHIFT, Key, wait

TOOL_KEYS = {"move": "G", "turn": "T", "scale": "S"}
ARROWS = (Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down)


def side_view(user):
    if user.scene.diagram.show != "none":
        user.menu("diagram_none")
        wait(1)
    return user.window.side_view


def drag_any(user, widget, knobs):
    """Drags from one of these places in the widget. Returns whether that changed the scene."""
    places = [QPoint(*np.rint(at).astype(int).tolist()) for at in knobs if (np.abs(at) < 1e4).all()]
    places = [place for place in places if widget.rect().contains(place)]
    if not places or not widget.isVisible():
        return False
    before, modifier = user.scene, user.one_of(NO_MODIFIER, NO_MODIFIER, SHIFT, CONTROL)
    with user.dragging(widget, user.random.choice(places), user.some_way(), modifier=modifier):
        has_moved = user.scene is not before
        if user.chance(0.2):
            QTest.keyClick(widget, user.one_of(Key.Key_Escape, Key.Key_Shift, Key.Key_G, Key.Key_F5, Key.Key_Tab))
    return has_moved and user.scene is not before


def step_any(user, widget):
    """Goes to a handle with Tab, and moves it with the arrow keys. Returns the Undo step's name, if it made one."""
    user.activate_window()
    widget.setFocus()
    for _ in range(user.random.randrange(1, 5)):
        QTest.keyClick(widget, Key.Key_Tab)
    before = user.scene
    for _ in range(user.random.randrange(1, 4)):
        QTest.keyClick(widget, user.random.choice(ARROWS), user.one_of(NO_MODIFIER, SHIFT, CONTROL))
    return user.store.history.undoText() if user.scene is not before else ""


def show_gizmo(user, tool):
    view = side_view(user)
    if view.tool != tool:
        user.press(TOOL_KEYS[tool])
    return [handle for handle in view.handles() if handle.name.startswith(tool)]


def drag_gizmo(user, tool):
    handles, view = show_gizmo(user, tool), user.window.side_view
    has_moved = drag_any(user, view, [handle.at * view.label_scale for handle in handles])
    return has_moved and user.store.history.undoText() == f"{tool} object"


@action(2)
def switch_between_world_and_eye_space(user):
    view = side_view(user)
    before = view.framing.space
    user.press("5")
    return view.framing.space != before


@action(2)
def look_from_elsewhere(user):
    view = side_view(user)
    before = view.framing.preset
    user.press(user.one_of("0", "1", "3", "7", "."))
    return view.framing.preset != before


@action(2)
def click_an_object(user):
    view = side_view(user)
    before = view.tool, user.store.marks.selected
    places = [user.place_in(view) for _ in range(30)]
    frame, layout = user.store.frame, view.view_layout
    on_objects = (
        at for at in places if object_at(frame, layout, np.divide(at.toTuple(), view.label_scale)) is not None
    )
    user.try_click(view, next(on_objects, places[0]))
    return (view.tool, user.store.marks.selected) != before


@action(1)
def drag_a_handle(user):
    view = side_view(user)
    has_moved = drag_any(user, view, [handle.at * view.label_scale for handle in view.handles()])
    return has_moved and user.store.history.undoText().startswith("drag")


@action(2)
def step_a_handle(user):
    return step_any(user, side_view(user)).startswith("drag")


@action(0.5)
def move_an_object(user):
    return drag_gizmo(user, "move")


@action(0.5)
def turn_an_object(user):
    return drag_gizmo(user, "turn")


@action(0.5)
def scale_an_object(user):
    return drag_gizmo(user, "scale")


@action(2)
def step_a_gizmo(user):
    names = [handle.name for handle in show_gizmo(user, user.one_of(*TOOL_KEYS))]
    view, before = user.window.side_view, user.scene.objects
    user.activate_window()
    for _ in range(len(view.handles()) + 1):
        if view.dragger.is_editing and view.dragger.lit and view.dragger.lit.name in names and user.chance(0.6):
            QTest.keyClick(view, user.random.choice(ARROWS))
            break
        QTest.keyClick(view, Key.Key_H)
    return user.scene.objects != before


@action(0.5)
def drag_in_the_section(user):
    panel = user.panel("section")
    corner = panel.view.plot_area.topLeft().toTuple()
    return drag_any(user, panel.view.viewport(), [handle.at + corner for handle in panel.handles])


@action()
def step_in_the_section(user):
    return step_any(user, user.panel("section").view.viewport()).startswith("drag")
