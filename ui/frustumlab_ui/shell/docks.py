"""The panels' docks and their default places."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget

from frustumlab_ui.widgets.basic import Panel, configured, scrolling

_Area = Qt.DockWidgetArea
_TITLES = {"depth": "Depth", "precision": "Depth precision"}
# Each area's groups of tabs, from the top.
_LAYOUT = {
    _Area.LeftDockWidgetArea: (("projection",), ("camera", "depth", "objects", "display")),
    _Area.RightDockWidgetArea: (("findings", "lesson"), ("matrices", "pixel", "vertex", "code")),
    _Area.BottomDockWidgetArea: (("section", "precision"),),
}
_SCROLL_THEMSELVES = ("lesson", "code", "section", "precision")


class Docks:
    def __init__(self, window: QMainWindow, panels: dict[str, Panel]) -> None:
        self._window, self._panels, self._is_live = window, panels, False
        self._exposed: dict[str, bool] = {}
        self.by_name: dict[str, QDockWidget] = {}
        window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        window.setDocumentMode(True)
        window.setAnimated(False)
        for name, panel in panels.items():
            self.by_name[name] = dock = configured(
                QDockWidget(_TITLES.get(name, name.title()), window), objectName=name
            )
            dock.setWidget(panel if name in _SCROLL_THEMSELVES else scrolling(panel))
            if name in ("section", "precision"):  # height is what a plot is short of
                dock.setFeatures(dock.features() | QDockWidget.DockWidgetFeature.DockWidgetVerticalTitleBar)
            dock.visibilityChanged.connect(lambda visible, name=name: self._expose(name, visible))

    def _expose(self, name: str, visible: bool) -> None:
        self._exposed[name] = visible
        if self._is_live:
            self._panels[name].set_exposed(visible)

    def go_live(self) -> None:
        """The panels fill in once the first picture is on screen."""
        self._is_live = True
        for name, visible in self._exposed.items():
            self._panels[name].set_exposed(visible)

    def show(self, name: str) -> None:
        self.by_name[name].show()
        self.by_name[name].raise_()

    def arrange(self) -> None:
        window = self._window
        for area, groups in _LAYOUT.items():
            for group in groups:
                docks = [self.by_name[name] for name in group]
                for dock in docks:
                    dock.setFloating(False)
                    window.removeDockWidget(dock)
                window.addDockWidget(area, docks[0])
                for dock in docks:
                    if dock is not docks[0]:
                        window.tabifyDockWidget(docks[0], dock)
                    dock.show()
                docks[0].raise_()
        self.resize()

    def resize(self) -> None:
        window, docks = self._window, self.by_name
        letter, height = window.fontMetrics().averageCharWidth(), window.height()
        extra = max(window.width() - 1280, 0) // 14
        window.resizeDocks(
            [docks["projection"], docks["matrices"]],
            [max(290, 44 * letter) + extra // 2, max(290, 44 * letter) + extra],
            Qt.Orientation.Horizontal,
        )
        top = min(max(16 * window.fontMetrics().height(), height // 3), height // 2)
        window.resizeDocks([docks["projection"], docks["camera"]], [top, height - 90 - top], Qt.Orientation.Vertical)
        window.resizeDocks(
            [docks["findings"], docks["matrices"]], [2 * height // 5, height // 2], Qt.Orientation.Vertical
        )
        window.resizeDocks([docks["section"]], [int(height * 0.28)], Qt.Orientation.Vertical)

    def make_room_for_lesson(self) -> None:
        """What the last lesson's steps brought forward goes back, too."""
        for name in ("matrices", "section"):
            self.by_name[name].raise_()
        self.show("lesson")
        lesson, height = self.by_name["lesson"], self._window.height()
        if not lesson.isFloating() and lesson.height() < min(400, height // 2):
            self._window.resizeDocks([lesson], [min(int(height * 0.57), 480)], Qt.Orientation.Vertical)
