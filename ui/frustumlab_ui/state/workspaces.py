"""The workspaces, and which one is shown. Each panel's line in panels/registry.py says which it is in."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from frustumlab.camera.projections import Intrinsics
from frustumlab.formats.sources import Opened


@dataclass(frozen=True)
class Workspace:
    """By default, its panels are two groups of tabs, one above the other, beside the views."""

    id: str  # saved layouts refer to it, so it never changes
    title: str
    help: str
    in_front: tuple[str, str]  # the panel whose tab is first in the upper group, and in the lower
    column_share: float  # of the window's width, at 1280 pixels
    upper_share: float  # of the column's height


EXPLORE = Workspace(
    "explore", "Explore", "change a camera, and see what it does.", ("projection", "matrices"), 0.3, 0.4
)
LEARN = Workspace("learn", "Learn", "take the lessons.", ("lesson", "projection"), 0.31, 0.4)
DEBUG = Workspace("debug", "Debug", "find why a program's picture is wrong.", ("source", "findings"), 0.33, 0.6)
CALIBRATE = Workspace("calibrate", "Calibrate", "check a real camera.", ("projection", "camera"), 0.3, 0.6)
WORKSPACES = (EXPLORE, LEARN, DEBUG, CALIBRATE)


def workspace_for(opened: Opened) -> Workspace:
    scene = opened.scene
    if scene.steps or scene.goals or scene.notes:
        return LEARN
    if opened.program:
        return DEBUG
    if opened.kind == "calibration" or isinstance(scene.projection, Intrinsics):
        return CALIBRATE
    return EXPLORE


class WorkspaceChoice(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.current = EXPLORE

    def choose(self, workspace: Workspace) -> None:
        if workspace is not self.current:
            self.current = workspace
            self.changed.emit()
