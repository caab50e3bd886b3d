"""The side view's submenu: its space, where it looks from, and its handles."""

from functools import partial

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext
from frustumlab_ui.views.side_view_controls import PRESETS, SPACE_KEY, TOOLS


def add_to(menu: QMenu, context: ActionContext) -> None:
    view, submenu = context.side_view, QMenu("&Side view", menu)
    menu.addMenu(submenu)

    def switch_space() -> None:
        view.show_space("eye" if view.framing.space == "world" else "world")

    context.actions.add(submenu, Action("switch_space", "&World or eye space", switch_space, SPACE_KEY))
    submenu.addSeparator()
    for name, (title, key, _) in PRESETS.items():
        show = partial(view.framing.show_preset, name)
        context.actions.add(submenu, Action(f"side_view_{name}", f"&{title}", show, key))
    context.actions.add(submenu, Action("frame_selection", "F&rame the selection", view.frame_selection, "."))
    submenu.addSeparator()
    for tool, (title, key, _) in TOOLS.items():
        toggle = partial(view.toggle_tool, tool)
        context.actions.add(submenu, Action(f"{tool}_object", f"{title} the object", toggle, key))
    context.actions.add(submenu, Action("next_handle", "Next &handle", view.dragger.choose_next, "H"))
