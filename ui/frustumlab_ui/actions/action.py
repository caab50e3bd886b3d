"""How an action is declared, and the window's table of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDockWidget, QMenu, QWidget

from frustumlab_ui.document.asset_loader import AssetLoader
from frustumlab_ui.document.document import Document
from frustumlab_ui.document.exporter import Exporter
from frustumlab_ui.state.context import Context
from frustumlab_ui.views.camera_view import CameraView
from frustumlab_ui.views.side_view import SideView
from frustumlab_ui.widgets.text import tooltip
from frustumlab_ui.widgets.text_box import commit_focused_box


@dataclass(frozen=True)
class Action:
    id: str  # how the toolbar, other code and tests find it
    title: str  # with & before its mnemonic
    run: Callable[[], object]
    shortcut: str | QKeySequence.StandardKey = ""
    icon: str = ""  # a name in resources/icons
    help: str = ""  # for the tooltip, after the title
    api_call: str = ""  # for the tooltip: the call that does the same in a program
    is_checked: Callable[[], bool] | None = None  # makes it checkable; asked again when the scene changes


class ActionTable(QObject):
    """Makes the QActions, holds them by id, and keeps their check marks up to date."""

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._theme = context.theme
        self.by_id: dict[str, QAction] = {}
        self._is_checked: dict[QAction, Callable[[], bool]] = {}
        context.store.scene_changed.connect(self.update_check_marks)

    def add(self, menu: QMenu, action: Action) -> QAction:
        """Creates the action at the end of the menu."""
        qt_action = self.create(action)
        menu.addAction(qt_action)
        return qt_action

    def create(self, action: Action) -> QAction:
        """Creates the action in no menu."""
        qt_action = QAction(action.title, self)
        qt_action.triggered.connect(commit_focused_box)
        qt_action.triggered.connect(lambda: action.run())  # without Qt's `checked` argument
        qt_action.setShortcut(QKeySequence(action.shortcut))
        qt_action.setToolTip(_tooltip_of(action))
        if action.is_checked is not None:
            qt_action.setCheckable(True)
            qt_action.setChecked(action.is_checked())
            qt_action.triggered.connect(self.update_check_marks)  # Qt toggles it, even if nothing has changed
            self._is_checked[qt_action] = action.is_checked
        self.register(action.id, qt_action, action.icon)
        return qt_action

    def register(self, action_id: str, qt_action: QAction, icon: str = "") -> None:
        """Gives an id, and an icon, to an action that was made elsewhere."""
        if action_id in self.by_id:
            raise ValueError(f"two actions have the id {action_id!r}")
        self.by_id[action_id] = qt_action
        if icon:
            self._theme.set_themed_icon(qt_action, icon)
            qt_action.setIconVisibleInMenu(False)

    def update_check_marks(self) -> None:
        for qt_action, is_checked in self._is_checked.items():
            qt_action.setChecked(is_checked())


@dataclass(frozen=True)
class ActionContext(Context):
    """What an action's file receives: the Context, and the parts of the window that actions work on."""

    actions: ActionTable
    window: QWidget
    document: Document
    asset_loader: AssetLoader
    exporter: Exporter
    camera_view: CameraView
    side_view: SideView
    docks: Mapping[str, QDockWidget]  # by panel id
    reset_layout: Callable[[], None]
    present: Callable[[], None]  # starts or ends a presentation


def _tooltip_of(action: Action) -> str:
    text = action.title.replace("&", "").rstrip("…")
    if shortcut := QKeySequence(action.shortcut).toString(QKeySequence.SequenceFormat.NativeText):
        text += f" ({shortcut})"
    if action.help:
        text += f": {action.help}"
    return tooltip(text, action.api_call)
