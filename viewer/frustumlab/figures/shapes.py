"""Lines, sheets, dots and labels. In space they make the side view; in pixels, overlays and figures."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from frustumlab.geometry.linalg import Array


@dataclass(frozen=True, eq=False)
class Lines:
    segments: Array  # (n, 2, 2 or 3)
    color: str
    width: float = 1.0
    dash: float = 0.0  # the length of a dash; 0 is solid
    opacity: float = 1.0
    behind: bool = False  # of everything else
    joined: bool = False  # one curve, whose dashes run on from segment to segment


@dataclass(frozen=True, eq=False)
class Polygon:
    corners: Array  # of a convex polygon
    color: str
    opacity: float = 1.0
    pattern: str = ""  # hatch or dots


@dataclass(frozen=True, eq=False)
class Dot:
    at: Array
    color: str
    radius: float = 3.5
    hollow: bool = False


@dataclass(frozen=True, eq=False)
class Label:
    at: Array
    text: str
    color: str
    side: tuple[int, int] = (0, -1)  # where the text sits from its point: -1, 0 or 1, across and down
    plate: str = ""  # a colour behind the text; such labels also step aside for each other
    upright: bool = True


Shape = Lines | Polygon | Dot | Label


@dataclass(frozen=True, eq=False)
class Drawing:
    """Shapes in a picture of this size, from the top left, painted in order."""

    size: tuple[float, float]
    shapes: list[Shape] = field(default_factory=list)


def moved(shape: Shape, move: Callable[[Array], Array]) -> Shape:
    """The shape with all its points put through a function."""
    if isinstance(shape, Lines):
        return replace(shape, segments=move(shape.segments))
    if isinstance(shape, Polygon):
        return replace(shape, corners=move(shape.corners))
    return replace(shape, at=move(shape.at))


def chain(points: Array) -> Array:
    """The segments from each point to the next."""
    return np.stack([points[:-1], points[1:]], axis=1)


def loop(points: Array) -> Array:
    return chain(np.concatenate([points, points[:1]]))


def rectangle(left: float, top: float, right: float, bottom: float) -> Array:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


@dataclass(frozen=True, eq=False)
class SideViewLayout:
    """What the side view draws besides the objects, in the space it shows: eye space, or on the way to NDC."""

    from_world: Array  # the world to that space
    to_clip: Array  # that space to the side view's clip space
    shapes: list[Shape]
    picture: Array | None  # the corners of the camera's picture: x, y, z, and u, v in it
