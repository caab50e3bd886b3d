"""What the user is pointing at, to be marked alike in every view."""

from dataclasses import dataclass

from frustumlab.geometry.arrays import Point3
from frustumlab.geometry.image_size import Size


@dataclass(frozen=True, eq=False)
class Marks:
    selected: int | None = None  # an object's index
    boxed: int | None = None  # the object whose draw by the shown pass has a box round it in the picture
    objects: tuple[int, ...] = ()  # named by a finding
    places: tuple[str, ...] = ()  # near, far, eye or sides
    region: tuple[float, float, float, float] | None = None  # left, top, right and bottom, as fractions of the image
    pixel: tuple[int, int] | None = None
    hits: tuple[tuple[Point3, bool], ...] = ()  # along the pixel's ray: the point in eye space, and whether it is seen
    point: tuple[float, float, float] | None = None  # in the world
    image_size: Size | None = None  # of the image that `pixel` and `region` are in, if they may be shown on another
