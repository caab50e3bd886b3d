"""An undo step for changes that replace a whole state, such as the open file or a program's text."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtGui import QUndoCommand

State = TypeVar("State")


class ExchangeStep(QUndoCommand):
    """Undo and Redo both call `exchange`, which puts the kept state in the window and returns the one it replaced."""

    def __init__(self, label: str, state: State, exchange: Callable[[State], State]) -> None:
        super().__init__(label)
        self._kept: Any = state
        self._exchange: Callable[[Any], Any] = exchange

    def redo(self) -> None:
        self._kept = self._exchange(self._kept)

    def undo(self) -> None:
        self._kept = self._exchange(self._kept)
