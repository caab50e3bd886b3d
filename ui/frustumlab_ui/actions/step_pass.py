"""Shows the pass before or after the shown one."""

from functools import partial

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    store = context.store

    def step(direction: int) -> None:
        store.show_pass((store.shown_pass + direction) % len(store.scene.all_passes))

    actions = [
        context.actions.add(menu, Action("previous_pass", "Previous pass", partial(step, -1), "[")),
        context.actions.add(menu, Action("next_pass", "Next pass", partial(step, 1), "]")),
    ]

    def show_if_several_passes() -> None:
        for action in actions:
            action.setVisible(len(store.scene.all_passes) > 1)

    store.scene_changed.connect(show_if_several_passes)
    show_if_several_passes()
