"""A finding, and the fix that it offers."""

from dataclasses import dataclass, field
from typing import Literal

from frustumlab.scene.scene import Scene

Severity = Literal["error", "warning", "note"]
Place = Literal["near", "far", "eye", "sides"]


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
    objects: tuple[int, ...] = ()  # indices into the scene's objects
    places: tuple[Place, ...] = ()  # the parts of the frustum to mark
    region: tuple[float, float, float, float] | None = None  # left, top, right and bottom, as fractions of the image
    caused_by: str | None = None  # the code of the finding whose fix mends this one too
    pass_index: int | None = None  # a check may leave this out: it is then the first pass of the group that it examined
