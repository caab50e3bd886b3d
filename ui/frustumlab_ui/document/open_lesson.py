"""Opening a lesson as an undo step, so that nobody is asked to save an experiment."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QUndoCommand

from frustumlab.formats.sources import Opened
from frustumlab.scene.frame import Assets
from frustumlab.scene.scene import Scene


@dataclass(frozen=True, eq=False)
class OpenFile:
    """What is in the window, and where it came from."""

    opened: Opened  # with the scene as it was opened or last reloaded
    scene: Scene  # with the edits since
    assets: Assets | None
    problems: dict[str, str] | None  # the error for each asset that could not be read
    source: str
    digest: bytes | None  # of the file's content
    is_edited: bool


class OpenLessonStep(QUndoCommand):
    """Undo and Redo both exchange what is in the window for what is kept here."""

    def __init__(self, lesson: OpenFile, exchange: Callable[[OpenFile], OpenFile]) -> None:
        super().__init__("open lesson")
        self._kept = lesson
        self._exchange = exchange

    def redo(self) -> None:
        self._kept = self._exchange(self._kept)

    def undo(self) -> None:
        self._kept = self._exchange(self._kept)
