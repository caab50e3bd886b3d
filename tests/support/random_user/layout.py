"""The window's layout: workspaces, panels, docks, size and theme; and comparisons."""

from PySide6.QtTest import QTest

from frustumlab_ui.state.workspaces import WORKSPACES
from random_user.action import action
from user import Key


@action(2)
def choose_a_workspace(user):
    before, workspace = user.context.workspaces.current, user.random.choice(WORKSPACES)
    user.one_of(user.command, user.menu)(f"workspace_{workspace.id}")
    return user.context.workspaces.current is workspace is not before


@action(3)
def show_a_panel(user):
    name = user.one_of(*user.panels)
    was_exposed = user.panels[name].is_exposed
    return user.panel(name).is_exposed and not was_exposed


@action()
def float_or_close_a_dock(user):
    user.end_presentation()
    dock = user.one_of(*user.window.docks.by_id.values())
    before = dock.isFloating(), dock.isHidden()
    if user.chance(0.2):
        dock.close()
    else:
        dock.setFloating(not dock.isFloating())
    return (dock.isFloating(), dock.isHidden()) != before


@action(0.5)
def reset_the_layout(user):
    user.end_presentation()
    before = user.window.saveState()
    user.menu("reset_layout")
    return user.window.saveState() != before


@action()
def resize(user):
    before = user.window.size()
    user.window.resize(user.one_of(1, 300, 900, 1280, 1280), user.one_of(1, 200, 720, 720))
    return user.window.size() != before


@action(0.3)
def choose_a_theme(user):
    before = user.context.theme.name
    user.menu(user.one_of("theme_light", "theme_dark"))
    return user.context.theme.name != before


@action()
def start_or_stop_comparing(user):
    before = user.context.compare.is_on
    user.press(user.one_of("A", "A", "Shift+A"))
    return user.context.compare.is_on != before


def start_comparing(user):
    if not user.context.compare.is_on:
        user.press("A")
    return user.context.compare


@action()
def swap_a_and_b(user):
    start_comparing(user)
    user.press("W")  # so that they differ
    before = user.scene
    if not user.try_click(user.window.compare_bar.swap):
        user.press("Shift+B")
    return user.scene is not before


@action()
def move_the_wipe(user):
    compare, handle = start_comparing(user), user.window.camera_view.wipe_handle
    if not compare.has_wipe:
        user.press("B")
    before = compare.wipe
    if handle.isVisible() and user.chance(0.6):
        user.drag(handle, handle.rect().center(), user.some_way())
    elif handle.isVisible():
        QTest.keyClick(handle, user.one_of(Key.Key_Left, Key.Key_Right, Key.Key_Home, Key.Key_End))
    return compare.wipe != before


@action()
def press_in_the_compare_bar(user):
    compare, bar = start_comparing(user), user.window.compare_bar
    before = compare.has_wipe, compare.is_on, id(compare.pinned)
    user.click_any([bar.side_by_side, bar.wipe, bar.pin, bar.apply, bar.stop])
    return (compare.has_wipe, compare.is_on, id(compare.pinned)) != before
