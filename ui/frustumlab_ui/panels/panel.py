"""The base class of the panels, and what they are given."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, Signal, SignalInstance
from PySide6.QtWidgets import QWidget

from frustumlab_ui.document.asset_loader import AssetLoader
from frustumlab_ui.document.document import Document
from frustumlab_ui.document.lesson_position import LessonPosition
from frustumlab_ui.state.context import Context


@dataclass(frozen=True)
class PanelContext(Context):
    """What a panel's constructor receives. Most panels need only the Context in it."""

    document: Document
    lesson: LessonPosition
    asset_loader: AssetLoader
    show_panel: Callable[[str], None]  # by id


class Panel(QWidget):
    """Calls `refresh` when one of the signals fires. While it cannot be seen, it puts that off until it can."""

    needs_changed = Signal()  # `needed_height` may give another answer
    marks_views = False  # whether it draws in the views too, and so has a use while the docks are hidden
    least_lines = 0  # the lines of text that it needs room for, if it would fill any height

    def __init__(self, *signals: SignalInstance) -> None:
        super().__init__()
        self._is_stale = True
        self.is_exposed = False
        for signal in signals:
            signal.connect(self.invalidate)

    def refresh(self) -> None:
        """Updates the widgets from the store."""
        raise NotImplementedError

    def needed_height(self, width: int) -> int:
        """The height at which none of it is cut off."""
        height = self.heightForWidth(width) if self.hasHeightForWidth() else self.minimumSizeHint().height()
        return max(height, self.least_lines * self.fontMetrics().lineSpacing())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.needs_changed.emit()
        return super().event(event)

    def invalidate(self) -> None:
        """Refreshes now if the panel can be seen, and otherwise when it next can."""
        self._is_stale = not self.is_exposed
        if self.is_exposed:
            self.refresh()

    def set_exposed(self, exposed: bool) -> None:
        """Records whether the panel can be seen, as its dock says. isVisible() is true even behind another tab."""
        self.is_exposed = exposed
        if exposed and self._is_stale:
            self.invalidate()
