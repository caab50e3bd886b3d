"""A dock for each panel in the registry, laid out as the shown workspace has them."""

from collections.abc import Sequence

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget

from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.panels.registry import PanelEntry
from frustumlab_ui.shell.dock_heights import DockHeights
from frustumlab_ui.shell.dock_tabs import DockTabs
from frustumlab_ui.state.workspaces import Workspace
from frustumlab_ui.widgets.layout import in_scroll_area
from frustumlab_ui.widgets.text_box import commit_focused_box

_Area = Qt.DockWidgetArea
_LAYOUT_VERSION = 2
_REFERENCE_WIDTH = 1280
_EXTRA_WIDTH_SHARE = 0.2  # what the panels get of a window's width beyond that


class Docks:
    """A dock is empty until its panel is first seen or asked for."""

    def __init__(self, window: QMainWindow, context: PanelContext, entries: Sequence[PanelEntry]) -> None:
        self._window = window
        self._context = context
        self._preferences = context.preferences
        self._workspace = context.workspaces.current  # whose layout the docks have
        self.by_id: dict[str, QDockWidget] = {}
        self.panels: dict[str, Panel] = {}  # those that have been made
        self._entries = {entry.id: entry for entry in entries}
        self._is_exposed: dict[str, bool] = {}
        self._borrowed: QDockWidget | None = None  # one that a click or a lesson's step brought into this workspace
        self._panels_started = False
        self._are_hidden = False
        self._unseen_panel: str | None = None  # the last that was asked for while they are hidden
        self._tabs = DockTabs(window)
        self._heights = DockHeights(window, context.store)
        context.workspaces.changed.connect(lambda: self._switch_to(context.workspaces.current))
        window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setDocumentMode(True)
        window.setAnimated(False)
        for entry in entries:
            self._add_dock(entry)

    def _add_dock(self, entry: PanelEntry) -> None:
        dock = QDockWidget(entry.title, self._window)
        dock.setObjectName(entry.id)  # what a saved layout knows it by
        dock.visibilityChanged.connect(lambda visible: self._set_exposed(entry.id, visible))
        self.by_id[entry.id] = dock
        self._tabs.add(dock)

    def panel(self, panel_id: str) -> Panel:
        """The panel, which is made if it has not been."""
        if panel_id not in self.panels:
            entry, dock = self._entries[panel_id], self.by_id[panel_id]
            panel = self.panels[panel_id] = entry.create(self._context)
            content = in_scroll_area(panel) if entry.needs_scroll_area else panel
            dock.setWidget(content)
            content.show()  # now, where Qt would wait for the event loop
            self._heights.add(dock, panel)
        return self.panels[panel_id]

    def is_exposed(self, panel_id: str) -> bool:
        return self._is_exposed.get(panel_id, False)

    def _set_exposed(self, panel_id: str, exposed: bool) -> None:
        self._is_exposed[panel_id] = exposed
        if self._panels_started and (exposed or panel_id in self.panels):
            self.panel(panel_id).set_exposed(exposed)

    def start_panels(self) -> None:
        """Makes the panels that are in front. Which those are is known only once the window is shown."""
        if self._panels_started:
            return
        self._place_new_docks()
        self._panels_started = True
        for panel_id, exposed in self._is_exposed.items():
            self._set_exposed(panel_id, exposed)
        self._heights.start_again()
        self._heights.fit()  # now, or the first frame would show the line between them move

    def show(self, panel_id: str) -> None:
        """Brings the panel forward. One that the workspace lacks is borrowed, until another is or a file is opened."""
        if self._are_hidden:
            self._set_unseen_panel(panel_id)
            return
        dock = self.by_id[panel_id]
        if self._has_no_place(dock):
            self._place_new_docks()
        if dock.isHidden() and not self._is_member(panel_id):
            self._close_borrowed()  # or the tabs would soon not fit
            self._borrowed = dock
        dock.show()
        dock.raise_()

    def hide_all(self) -> None:
        """Hides the docks until `show_all`, whatever is opened or chosen meanwhile."""
        self.save_layout()
        self._are_hidden = True
        for dock in self.by_id.values():
            dock.hide()

    def show_all(self) -> None:
        wanted = self._unseen_panel
        self._are_hidden = False
        self.restore_layout()
        self._place_new_docks()
        if wanted:
            self.show(wanted)
        self._unseen_panel = None

    def _set_unseen_panel(self, panel_id: str) -> None:
        """Notes the panel for `show_all`. Until then only its marks in the views show, such as a pixel's ray."""
        if self._unseen_panel not in (None, panel_id):
            self._set_exposed(self._unseen_panel, False)
        self._unseen_panel = panel_id
        self._set_exposed(panel_id, self.panel(panel_id).marks_views)

    def bring_main_panels_forward(self) -> None:
        """Closes the borrowed panel, and shows the two that the workspace starts with."""
        self._close_borrowed()
        for panel_id in self._workspace.in_front:
            self.show(panel_id)

    def _close_borrowed(self) -> None:
        if self._borrowed is not None and not self._borrowed.isFloating():
            self._borrowed.hide()
        self._borrowed = None

    def _is_member(self, panel_id: str) -> bool:
        entry = self._entries[panel_id]
        return self._workspace in (*entry.upper, *entry.lower)

    def _default_groups(self) -> list[list[QDockWidget]]:
        """The upper and the lower group of tabs. Other workspaces' panels are in the lower one, closed."""
        workspace = self._workspace
        entries = sorted(
            self._entries.values(), key=lambda each: (each.id not in workspace.in_front, not self._is_member(each.id))
        )
        upper = [self.by_id[entry.id] for entry in entries if workspace in entry.upper]
        lower = [self.by_id[entry.id] for entry in entries if workspace not in entry.upper]
        return [upper, lower]

    def _switch_to(self, workspace: Workspace) -> None:
        if self._are_hidden:
            self._workspace = workspace
            return
        commit_focused_box()
        self.save_layout()
        self._workspace = workspace
        self.restore_layout()
        self._place_new_docks()

    def save_layout(self) -> None:
        """Keeps the workspace's layout in the preferences."""
        self._close_borrowed()
        self._preferences.set(self._layout_key, self._window.saveState(_LAYOUT_VERSION))

    @property
    def _layout_key(self) -> str:
        return f"layouts/{self._workspace.id}"

    def restore_layout(self) -> None:
        """Lays the workspace out as it was saved, or by default if nothing usable was."""
        saved: QByteArray = self._preferences.binary(self._layout_key)
        if not self._window.restoreState(saved, _LAYOUT_VERSION):
            self.reset_layout()
            return
        for dock in filter(self._has_no_place, self.by_id.values()):
            dock.hide()  # until it is placed: which tabs are in front is known only once the window is shown
        self._tabs.update_titles()
        self._heights.start_again()

    def _has_no_place(self, dock: QDockWidget) -> bool:
        return not dock.isFloating() and self._window.dockWidgetArea(dock) == _Area.NoDockWidgetArea

    def _place_new_docks(self) -> None:
        for group in self._default_groups():
            for dock in filter(self._has_no_place, group):
                self._place_new_dock(dock, group)

    def _place_new_dock(self, dock: QDockWidget, group: list[QDockWidget]) -> None:
        """Makes a panel that the saved layout does not know a tab behind its usual neighbours, wherever they are."""
        in_front = [self.by_id[panel_id] for panel_id, exposed in self._is_exposed.items() if exposed]
        neighbours = [each for each in group if not each.isFloating() and not each.isHidden()]
        if not neighbours:  # the user has closed or floated them all, so it stays closed
            self._window.addDockWidget(_Area.LeftDockWidgetArea, dock)
            return
        self._window.tabifyDockWidget(neighbours[0], dock)
        dock.setVisible(self._is_member(dock.objectName()))
        for each in in_front:
            each.raise_()

    def reset_layout(self) -> None:
        self._borrowed = None
        for dock in self.by_id.values():
            dock.setFloating(False)
            self._window.removeDockWidget(dock)
        groups = self._default_groups()
        for first, *others in groups:
            self._window.addDockWidget(_Area.LeftDockWidgetArea, first)
            first.show()
            for dock in others:
                self._window.tabifyDockWidget(first, dock)
                dock.setVisible(self._is_member(dock.objectName()))
            first.raise_()
        self._tabs.update_titles()
        self._reset_sizes([group[0] for group in groups])

    def _reset_sizes(self, upper_and_lower: list[QDockWidget]) -> None:
        window = self._window
        width = self._workspace.column_share * min(window.width(), _REFERENCE_WIDTH)
        width += _EXTRA_WIDTH_SHARE * max(window.width() - _REFERENCE_WIDTH, 0)
        window.resizeDocks(upper_and_lower, [round(width)] * 2, Qt.Orientation.Horizontal)
        upper_height = round(self._workspace.upper_share * window.height())
        window.resizeDocks(upper_and_lower, [upper_height, window.height() - upper_height], Qt.Orientation.Vertical)
        self._heights.start_again()
