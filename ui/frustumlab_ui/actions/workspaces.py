"""An action for each workspace."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from frustumlab_ui.actions.action import Action, ActionContext
from frustumlab_ui.state.workspaces import WORKSPACES, Workspace, WorkspaceChoice


def add_to(menu: QMenu, context: ActionContext) -> None:
    submenu = menu.addMenu("&Workspace")
    group = QActionGroup(submenu)
    for number, workspace in enumerate(WORKSPACES, 1):
        group.addAction(context.actions.add(submenu, _workspace_action(context.workspaces, workspace, number)))
    context.workspaces.changed.connect(context.actions.update_check_marks)


def _workspace_action(choice: WorkspaceChoice, workspace: Workspace, number: int) -> Action:
    return Action(
        f"workspace_{workspace.id}",
        workspace.title,
        partial(choice.choose, workspace),
        f"Ctrl+{number}",
        help=workspace.help,
        is_checked=lambda: choice.current is workspace,
    )
