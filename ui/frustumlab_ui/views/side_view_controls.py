"""The buttons above and below the side view."""

from functools import partial

from PySide6.QtWidgets import QToolButton

from frustumlab.figures.handles.gizmos import Tool
from frustumlab.figures.side_view.settings import Space
from frustumlab.figures.side_view.viewpoint import Preset
from frustumlab_ui.views.side_view import SideView
from frustumlab_ui.widgets.buttons import toggle_button
from frustumlab_ui.widgets.theme import Theme

# Each has its title, its key and its help. The digits are those of Blender's number pad.
PRESETS: dict[Preset, tuple[str, str, str]] = {
    "overview": ("3D", "0", "Look at the camera and the objects from an angle, and fit them in the view."),
    "top": ("Top", "7", "Look straight down, to scale."),
    "side": ("Side", "3", "Look along the x axis, to scale."),
    "front": ("Front", "1", "Look from the front, to scale."),
}
TOOLS: dict[Tool, tuple[str, str, str]] = {
    "move": ("Move", "G", "Move the selected object. A click on an object selects it."),
    "turn": ("Turn", "T", "Turn the selected object."),
    "scale": ("Scale", "S", "Scale the selected object."),
}
SPACE_KEY = "5"
_SPACES: dict[Space, tuple[str, str]] = {
    "world": ("World", "The world holds still, and the camera moves in it."),
    "eye": ("Eye space", "The camera holds still and the world moves, as the view matrix has it."),
}


def preset_buttons(view: SideView) -> list[QToolButton]:
    buttons = {name: toggle_button(title, f"{text} ({key})") for name, (title, key, text) in PRESETS.items()}

    def show_choice() -> None:
        for name, button in buttons.items():
            button.setChecked(name == view.framing.preset)

    for name, button in buttons.items():
        button.clicked.connect(partial(view.framing.show_preset, name))
    view.framing.changed.connect(show_choice)
    show_choice()
    return list(buttons.values())


def tool_buttons(view: SideView, theme: Theme) -> list[QToolButton]:
    buttons = {name: toggle_button(title, f"{text} ({key})") for name, (title, key, text) in TOOLS.items()}

    def show_choice() -> None:
        for name, button in buttons.items():
            button.setChecked(name == view.tool)

    for name, button in buttons.items():
        theme.set_themed_icon(button, name)
        button.clicked.connect(partial(view.toggle_tool, name))
    view.tool_changed.connect(show_choice)
    return list(buttons.values())


def space_buttons(view: SideView) -> list[QToolButton]:
    buttons = {name: toggle_button(title, f"{text} ({SPACE_KEY})") for name, (title, text) in _SPACES.items()}

    def show_choice() -> None:
        for name, button in buttons.items():
            button.setChecked(name == view.framing.space)

    for name, button in buttons.items():
        button.clicked.connect(partial(view.show_space, name))
    view.framing.changed.connect(show_choice)
    show_choice()
    return list(buttons.values())
