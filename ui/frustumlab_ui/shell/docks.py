"""A dock for each panel in the registry, and their default layout."""

from typing import TypeVar

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget

from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.panels.registry import PanelEntry, Place
from frustumlab_ui.widgets.layout import in_scroll_area

_Area = Qt.DockWidgetArea
_AREAS = {
    Place.LEFT_TOP: _Area.LeftDockWidgetArea,
    Place.LEFT_BOTTOM: _Area.LeftDockWidgetArea,
    Place.RIGHT_TOP: _Area.RightDockWidgetArea,
    Place.RIGHT_BOTTOM: _Area.RightDockWidgetArea,
    Place.BOTTOM: _Area.BottomDockWidgetArea,
}

_LAYOUT_VERSION = 1
_BOTTOM_SHARE, _SOURCE_SHARE = 0.28, 0.45  # of the window's height

PanelType = TypeVar("PanelType", bound=Panel)


class Docks:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self.by_id: dict[str, QDockWidget] = {}
        self.panels: dict[str, Panel] = {}
        self._by_place: dict[Place, list[QDockWidget]] = {place: [] for place in Place}
        self._is_exposed: dict[str, bool] = {}
        self._panels_started = False
        window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        window.setDocumentMode(True)
        window.setAnimated(False)

    def add(self, entry: PanelEntry, context: PanelContext) -> None:
        panel = entry.create(context)
        dock = QDockWidget(entry.title, self._window)
        dock.setObjectName(entry.id)  # what a saved layout knows it by
        dock.setWidget(in_scroll_area(panel) if entry.needs_scroll_area else panel)
        if entry.place is Place.BOTTOM:  # these docks are short of height
            dock.setFeatures(dock.features() | QDockWidget.DockWidgetFeature.DockWidgetVerticalTitleBar)
        dock.visibilityChanged.connect(lambda visible: self._set_exposed(entry.id, visible))
        self.by_id[entry.id] = dock
        self.panels[entry.id] = panel
        self._by_place[entry.place].append(dock)

    def panel(self, panel_type: type[PanelType]) -> PanelType:
        return next(panel for panel in self.panels.values() if isinstance(panel, panel_type))

    def _set_exposed(self, panel_id: str, exposed: bool) -> None:
        self._is_exposed[panel_id] = exposed
        if self._panels_started:
            self.panels[panel_id].set_exposed(exposed)

    def start_panels(self) -> None:
        """Lets the panels refresh. Until this is called they stay empty, so as not to delay the first picture."""
        for place, docks in self._by_place.items():
            for dock in filter(self._has_no_place, docks):
                self._place_new_dock(dock, place)
        self._panels_started = True
        for panel_id, exposed in self._is_exposed.items():
            self.panels[panel_id].set_exposed(exposed)

    def show(self, panel_id: str) -> None:
        self.by_id[panel_id].show()
        self.by_id[panel_id].raise_()

    def save_layout(self) -> QByteArray:
        return self._window.saveState(_LAYOUT_VERSION)

    def restore_layout(self, saved: QByteArray) -> None:
        """Places docks that have no place yet: as saved, or by default if nothing usable was saved."""
        if not self._window.restoreState(saved, _LAYOUT_VERSION):
            self.reset_layout()
            return
        for dock in self.by_id.values():
            if self._has_no_place(dock):
                dock.hide()  # until start_panels: which tabs are in front is known only once the window is shown

    def _has_no_place(self, dock: QDockWidget) -> bool:
        return not dock.isFloating() and self._window.dockWidgetArea(dock) == _Area.NoDockWidgetArea

    def _place_new_dock(self, dock: QDockWidget, place: Place) -> None:
        """Makes a panel that the saved layout does not know a tab behind its usual neighbours, wherever they are."""
        in_front = [self.by_id[panel_id] for panel_id, exposed in self._is_exposed.items() if exposed]
        neighbours = [each for each in self._by_place[place] if not each.isFloating() and not each.isHidden()]
        if not neighbours:  # the user has closed or floated them all, so it stays closed
            self._window.addDockWidget(_AREAS[place], dock)
            return
        self._window.tabifyDockWidget(neighbours[0], dock)
        dock.show()
        for each in in_front:
            each.raise_()

    def reset_layout(self) -> None:
        for place, docks in self._by_place.items():
            for dock in docks:
                dock.setFloating(False)
                self._window.removeDockWidget(dock)
            first, *others = docks
            self._window.addDockWidget(_AREAS[place], first)
            first.show()
            for dock in others:
                self._window.tabifyDockWidget(first, dock)
                dock.show()
            first.raise_()
        self._reset_sizes()

    def _reset_sizes(self) -> None:
        window = self._window
        height = window.height()
        side_width = max(290, 44 * window.fontMetrics().averageCharWidth())
        extra_width = max(window.width() - 1280, 0) // 14
        widths = {Place.LEFT_TOP: side_width + extra_width // 2, Place.RIGHT_BOTTOM: side_width + extra_width}
        self._resize(widths, Qt.Orientation.Horizontal)
        top_height = min(max(16 * window.fontMetrics().height(), height // 3), height // 2)
        self._resize({Place.LEFT_TOP: top_height, Place.LEFT_BOTTOM: height - 90 - top_height}, Qt.Orientation.Vertical)
        self._resize({Place.RIGHT_TOP: 2 * height // 5, Place.RIGHT_BOTTOM: height // 2}, Qt.Orientation.Vertical)
        self._resize({Place.BOTTOM: int(height * _BOTTOM_SHARE)}, Qt.Orientation.Vertical)

    def _resize(self, sizes: dict[Place, int], orientation: Qt.Orientation) -> None:
        first_docks = [self._by_place[place][0] for place in sizes]
        self._window.resizeDocks(first_docks, list(sizes.values()), orientation)

    def make_room_for_lesson(self) -> None:
        """Shows the Lesson panel at a readable height, and puts back the tabs that an earlier lesson raised."""
        for place in (Place.RIGHT_BOTTOM, Place.BOTTOM):
            self._by_place[place][0].raise_()
        self.show("lesson")
        lesson = self.by_id["lesson"]
        height = self._window.height()
        if not lesson.isFloating() and lesson.height() < min(400, height // 2):
            self._window.resizeDocks([lesson], [min(int(height * 0.57), 480)], Qt.Orientation.Vertical)

    def make_room_for_source(self) -> None:
        """Shows the findings, and the Source panel at a readable height."""
        source = self.by_id["source"]
        if self._has_no_place(source):
            self._place_new_dock(source, Place.BOTTOM)
        self.show("findings")
        self.show("source")
        height = int(self._window.height() * _SOURCE_SHARE)
        if not source.isFloating() and source.height() < height:
            self._window.resizeDocks([source], [height], Qt.Orientation.Vertical)

    def put_source_behind(self) -> None:
        """Gives its room back to the plots and the views, if it is in front of the plots."""
        section = self.by_id["section"]
        if self._is_exposed.get("source") and section in self._window.tabifiedDockWidgets(self.by_id["source"]):
            section.raise_()
            self._resize({Place.BOTTOM: int(self._window.height() * _BOTTOM_SHARE)}, Qt.Orientation.Vertical)
