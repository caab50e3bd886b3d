"""Plays or pauses the spin."""

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext


def add_to(menu: QMenu, context: ActionContext) -> None:
    clock = context.clock
    play = context.actions.add(
        menu, Action("play", "&Play or pause", lambda: clock.play(not clock.is_playing), "P", icon="pause")
    )

    def show_state() -> None:
        context.theme.set_themed_icon(play, "pause" if clock.is_running else "play")
        play.setEnabled(clock.period != 0)

    clock.changed.connect(show_state)
    show_state()
