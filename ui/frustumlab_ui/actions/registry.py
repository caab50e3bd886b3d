"""The menu bar. Each line is one file's `add_to`, which appends that file's actions to the menu."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions import (
    about,
    add_model,
    add_photo,
    capture,
    choose_camera,
    compare,
    copy_view,
    dataset,
    desktop_entry,
    diagrams,
    export,
    export_cameras,
    frame_all,
    import_camera,
    key_help,
    lessons,
    new_scene,
    open_file,
    panels,
    paste,
    play,
    present,
    quit_window,
    render_toggles,
    reset_camera,
    reset_layout,
    save,
    side_view,
    standard_views,
    step_pass,
    themes,
    undo,
    workspaces,
    z_up,
)
from frustumlab_ui.actions.action import ActionContext


@dataclass(frozen=True)
class Menu:
    id: str
    title: str
    items: Sequence[Callable[[QMenu, ActionContext], None]]


def separator(menu: QMenu, context: ActionContext) -> None:
    menu.addSeparator()


MENUS = (
    Menu(
        "file",
        "&File",
        [
            new_scene.add_to,
            open_file.add_to,
            capture.add_to,
            separator,
            add_model.add_to,
            import_camera.add_to,
            add_photo.add_to,
            separator,
            save.add_to,
            export.add_to,
            export_cameras.add_to,
            separator,
            quit_window.add_to,
        ],
    ),
    Menu(
        "edit",
        "&Edit",
        [
            undo.add_to,
            separator,
            paste.add_to,
            copy_view.add_to,
        ],
    ),
    Menu(
        "view",
        "&View",
        [
            frame_all.add_to,
            reset_camera.add_to,
            z_up.add_to,
            standard_views.add_to,
            choose_camera.add_to,
            dataset.add_to,
            step_pass.add_to,
            play.add_to,
            side_view.add_to,
            compare.add_to,
            diagrams.add_to,
            separator,
            render_toggles.add_to,
            separator,
            present.add_to,
            workspaces.add_to,
            panels.add_to,
            themes.add_to,
            reset_layout.add_to,
        ],
    ),
    Menu("lessons", "&Lessons", [lessons.add_to]),
    Menu(
        "help",
        "&Help",
        [
            key_help.add_to,
            desktop_entry.add_to,
            about.add_to,
        ],
    ),
)
