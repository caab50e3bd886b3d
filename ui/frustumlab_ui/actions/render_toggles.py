"""The one-key toggles for how the scene is drawn: wireframe, depth test, culling, edges and aids."""

from functools import partial

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext
from frustumlab_ui.state.store import Store


def add_to(menu: QMenu, context: ActionContext) -> None:
    store = context.store
    actions = context.actions
    actions.add(menu, _flag_action(store, "wireframe", "style.wireframe", "W", icon="wireframe"))
    actions.add(menu, _flag_action(store, "depth_test", "state.depth_test", "D", icon="depth"))
    actions.add(menu, _cull_action(store))
    actions.add(menu, _flag_action(store, "edges", "style.edges", "E"))
    actions.add(menu, _flag_action(store, "vanishing_points", "display.vanishing_points", "V"))
    actions.add(menu, _flag_action(store, "winding", "display.winding", ""))
    # These are only in the drop-down of the toolbar's Cull button.
    actions.create(_cull_mode_action(store, "none", "Cull nothing"))
    actions.create(_cull_mode_action(store, "back", "Cull back faces"))
    actions.create(_cull_mode_action(store, "front", "Cull front faces"))


def _flag_action(store: Store, action_id: str, key: str, shortcut: str, icon: str = "") -> Action:
    """Toggles a boolean scene key. The title and the help are the key's own."""
    spec = store.field(key).spec

    def is_on() -> bool:
        return bool(store.get(key))

    def toggle() -> None:
        store.edit({key: not is_on()})

    return Action(action_id, spec.label, toggle, shortcut, icon, spec.help, spec.call, is_checked=is_on)


def _cull_action(store: Store) -> Action:
    """Turns culling off, or back on for the faces that were last culled."""
    spec = store.field("state.cull").spec
    last_culled = "back"

    def is_on() -> bool:
        return store.frame.shown_pass.state.cull != "none"

    def remember_faces() -> None:
        nonlocal last_culled
        if is_on():
            last_culled = store.frame.shown_pass.state.cull

    def toggle() -> None:
        store.edit({"state.cull": "none" if is_on() else last_culled})

    store.scene_changed.connect(remember_faces)
    return Action("cull", "Cull", toggle, "C", "cull", spec.help, spec.call, is_checked=is_on)


def _cull_mode_action(store: Store, mode: str, title: str) -> Action:
    return Action(
        f"cull_{mode}",
        title,
        partial(store.edit, {"state.cull": mode}),
        is_checked=lambda: store.frame.shown_pass.state.cull == mode,
    )
