"""What a finding is."""

from dataclasses import dataclass, field
from typing import Literal

from frustumlab.scene.scene import Scene

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Fix:
    label: str
    scene: Scene = field(repr=False)  # with the fix applied
    line: str  # what to change in the user's own program


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong with the picture, or for a note, worth knowing about it."""

    code: str
    severity: Severity
    message: str
    fix: Fix | None = None
    objects: tuple[int, ...] = ()
    places: tuple[str, ...] = ()  # near, far, eye or sides
    region: tuple[float, float, float, float] | None = None  # left, top, right and bottom, as shares of the picture
    caused_by: str | None = None  # the code of the finding whose fix mends this one too
