"""Moves the line between two docks in a column, when one has outgrown its room and the other has some spare."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar

from frustumlab_ui.panels.panel import Panel
from frustumlab_ui.state.store import Store

_LEAST_LOWER_HEIGHT = 150  # if both cannot be satisfied, the upper panel gets all but this


class DockHeights(QObject):
    """It acts when a panel's content changes or its tab comes forward, and moves the line back when it can."""

    def __init__(self, window: QMainWindow, store: Store) -> None:
        super().__init__(window)
        self._window = window
        self._store = store
        self._panels: dict[QDockWidget, Panel] = {}
        self._fitted_needs: dict[QDockWidget, int] = {}
        self._wanted_heights: dict[int, int] = {}  # by the height that an upper dock was given instead
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self.fit)
        store.drag_ended.connect(self._timer.start)

    def add(self, dock: QDockWidget, panel: Panel) -> None:
        self._panels[dock] = panel
        panel.needs_changed.connect(self._timer.start)
        dock.visibilityChanged.connect(lambda: self._timer.start())
        self._timer.start()

    def start_again(self) -> None:
        """Takes the layout as it now is for the one that the user wants."""
        self._wanted_heights = {}
        self._fitted_needs = {}
        self._timer.start()

    def fit(self) -> None:
        if self._store.is_dragging:  # a slider must not move away from under the mouse
            return
        if layout := self._window.layout():
            layout.activate()  # sizes that were asked for may not have been given yet
        shown = [dock for dock, panel in self._panels.items() if panel.is_exposed and not dock.isFloating()]
        needs = {dock: self._needed_height(dock) for dock in shown}
        if needs == self._fitted_needs:
            return
        self._fitted_needs = needs
        for left in {dock.x() for dock in shown}:
            column = sorted((dock for dock in shown if dock.x() == left), key=QDockWidget.y)
            if len(column) == 2:
                self._share_height(*column)

    def _needed_height(self, dock: QDockWidget) -> int:
        content = dock.widget()
        assert content is not None
        return self._panels[dock].needed_height(content.width()) + dock.height() - content.height()

    def _share_height(self, upper: QDockWidget, lower: QDockWidget) -> None:
        total = upper.height() + lower.height()
        wanted = self._wanted_heights.get(upper.height(), upper.height())
        height = min(wanted, total - self._fitted_needs[lower])
        height = max(height, min(self._fitted_needs[upper], total - _LEAST_LOWER_HEIGHT))
        if height != upper.height():
            self._wanted_heights = {height: wanted}
            self._resize(upper, lower, height, total - height)

    def _resize(self, upper: QDockWidget, lower: QDockWidget, *heights: int) -> None:
        """Qt counts a group's tabs as part of its height."""
        bars = self._window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
        tabs_height = max((bar.height() for bar in bars if bar.isVisible()), default=0)
        docks = [upper, lower]
        sizes = [
            height + (tabs_height if dock.titleBarWidget() else 0) for dock, height in zip(docks, heights, strict=True)
        ]
        self._window.resizeDocks(docks, sizes, Qt.Orientation.Vertical)
