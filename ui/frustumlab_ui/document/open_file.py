"""The open file as one value, so that Undo can bring it back after a lesson was opened."""

from dataclasses import dataclass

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
