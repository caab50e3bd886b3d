"""The Compare submenu: pins the scene as A, and chooses how A and B are shown."""

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext

_HELP = "pins the scene as A. Change it, and see A and B together, with the keys that differ."


def add_to(menu: QMenu, context: ActionContext) -> None:
    compare, actions, submenu = context.compare, context.actions, QMenu("C&ompare", menu)
    menu.addMenu(submenu)

    def start_or_stop() -> None:
        if compare.is_on:
            compare.stop()
        else:
            compare.pin()

    def switch_wipe() -> None:
        compare.show_wipe(not compare.has_wipe)
        if compare.has_wipe:
            context.camera_view.wipe_handle.setFocus()

    toggle = actions.add(
        submenu, Action("compare", "&Compare", start_or_stop, "A", "compare", _HELP, is_checked=lambda: compare.is_on)
    )
    actions.add(submenu, Action("pin_as_a", "&Pin the scene as A", compare.pin, "Shift+A"))
    wipe = actions.add(submenu, Action("wipe", "&Wipe", switch_wipe, "B", is_checked=lambda: compare.has_wipe))
    swap = actions.add(submenu, Action("swap_a_and_b", "&Swap A and B", compare.swap, "Shift+B"))

    def refresh() -> None:
        toggle.setChecked(compare.is_on)
        wipe.setChecked(compare.has_wipe)
        wipe.setEnabled(compare.is_on)
        swap.setEnabled(compare.is_on and not compare.preview)

    compare.changed.connect(refresh)
    refresh()
