"""Lets a dock's tab stand for its title bar, which would only repeat it."""

from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QTabBar, QWidget

from frustumlab_ui.widgets.layout import row
from frustumlab_ui.widgets.text import tooltip

_HELP = "Double-click a tab to float its panel, and then drag it anywhere. Right-click to close it."


class DockTabs(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._empty_titles: dict[QDockWidget, QWidget] = {}
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self.update_titles)

    def add(self, dock: QDockWidget) -> None:
        empty_title = QWidget(dock)
        empty_title.setLayout(row())  # or its height would be unknown, not 0
        empty_title.hide()
        self._empty_titles[dock] = empty_title
        for signal in (dock.visibilityChanged, dock.topLevelChanged, dock.dockLocationChanged):
            signal.connect(lambda: self._timer.start())

    def update_titles(self) -> None:
        """Gives a title bar to each dock that has no tab."""
        for dock, empty_title in self._empty_titles.items():
            has_tab = any(not other.isHidden() for other in self._window.tabifiedDockWidgets(dock))
            title = empty_title if has_tab and not dock.isFloating() else None
            if dock.titleBarWidget() is not title:
                dock.setTitleBarWidget(title)  # type: ignore[arg-type]  # None brings Qt's own back
        # Qt makes its tab bars as it needs them.
        for bar in self._window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if not bar.accessibleName():
                self._take_over(bar)

    def _take_over(self, bar: QTabBar) -> None:
        bar.setAccessibleName("Panels")
        bar.setToolTip(tooltip(_HELP))
        bar.setDrawBase(False)
        bar.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        bar.customContextMenuRequested.connect(partial(self._show_menu, bar))
        bar.tabBarDoubleClicked.connect(partial(self._float, bar))

    def _dock_of(self, bar: QTabBar, index: int) -> QDockWidget | None:
        return next((dock for dock in self._empty_titles if dock.windowTitle() == bar.tabText(index)), None)

    def _float(self, bar: QTabBar, index: int) -> None:
        if dock := self._dock_of(bar, index):
            dock.setTitleBarWidget(None)  # type: ignore[arg-type]  # first, so that it gets a window's frame
            dock.setFloating(True)

    def _show_menu(self, bar: QTabBar, position: QPoint) -> None:
        index = bar.tabAt(position) if bar.tabAt(position) >= 0 else bar.currentIndex()
        if dock := self._dock_of(bar, index):
            menu = QMenu(self._window)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction(f"&Float {dock.windowTitle()}", partial(self._float, bar, index))
            menu.addAction(f"&Close {dock.windowTitle()}", dock.close)
            menu.popup(bar.mapToGlobal(position))
