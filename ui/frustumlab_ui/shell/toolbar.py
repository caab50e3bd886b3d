"""The toolbar, which shows actions by their ids."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from frustumlab_ui.actions.action import ActionTable
from frustumlab_ui.shell.time_slider import TimeSlider
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.workspaces import WORKSPACES


class Toolbar(QToolBar):
    def __init__(self, context: Context, actions: ActionTable) -> None:
        super().__init__("Toolbar")
        self._actions = actions
        self.setObjectName("toolbar")
        self.setMovable(False)
        self.setIconSize(QSize(18, 18))
        self.time_slider = TimeSlider(context)

        self._add_icons("open", "save", "export")
        self.addSeparator()
        self._add_icons("undo", "redo")
        self.addSeparator()
        self._add_icons("play")
        self.addWidget(self.time_slider)
        self.addSeparator()
        self._add_labelled("wireframe")
        self._add_labelled("depth_test")
        self._add_labelled("cull", drop_down=("cull_none", "cull_back", "cull_front"))
        self.addSeparator()
        self._add_labelled("compare")
        self._add_gap()
        for workspace in WORKSPACES:
            self._add_workspace_tab(f"workspace_{workspace.id}")
        self.addSeparator()
        self._add_labelled("present")

        for tool in self.findChildren(QToolButton):
            tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _add_icons(self, *action_ids: str) -> None:
        self.addActions([self._actions.by_id[action_id] for action_id in action_ids])

    def _add_gap(self) -> None:
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)

    def _add_workspace_tab(self, action_id: str) -> None:
        action = self._actions.by_id[action_id]
        self.addAction(action)
        self.widgetForAction(action).setObjectName("workspace")  # for the style sheet

    def _add_labelled(self, action_id: str, drop_down: Sequence[str] = ()) -> None:
        action = self._actions.by_id[action_id]
        self.addAction(action)
        tool = self.widgetForAction(action)
        assert isinstance(tool, QToolButton)
        tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        if drop_down:
            menu = QMenu(self)
            menu.addActions([self._actions.by_id[each] for each in drop_down])
            tool.setMenu(menu)
            tool.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
