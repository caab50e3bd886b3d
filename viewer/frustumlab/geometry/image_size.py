"""Sizes of images, and boxes within them, in pixels."""

import math
from collections.abc import Sized
from numbers import Integral

from frustumlab.common.errors import InputError

LARGEST_SIDE = 16384

Size = tuple[int, int]  # width, height
Box = tuple[int, int, int, int]  # left, top, width, height
FractionBox = tuple[float, float, float, float]  # a box as fractions of the image's width and height

WHOLE_IMAGE: FractionBox = (0.0, 0.0, 1.0, 1.0)


def box_in_pixels(fractions: FractionBox, image: Size) -> Box:
    """The box with each edge rounded to a whole pixel, so that boxes that touch neither overlap nor leave a gap."""
    x, y, width, height = fractions
    left, right = (math.floor(edge * image[0] + 0.5) for edge in (x, x + width))
    top, bottom = (math.floor(edge * image[1] + 0.5) for edge in (y, y + height))
    return left, top, right - left, bottom - top


def overlap(one: Box, other: Box) -> Box | None:
    """The pixels that two boxes share; None if there are none."""
    left, top = max(one[0], other[0]), max(one[1], other[1])
    right, bottom = min(one[0] + one[2], other[0] + other[2]), min(one[1] + one[3], other[1] + other[3])
    return (left, top, right - left, bottom - top) if right > left and bottom > top else None


def has_same_shape(one: Size, other: Size) -> bool:
    """To 1%, which allows for sides that were rounded when an image was resized."""
    return abs(one[0] / one[1] * other[1] / other[0] - 1) < 0.01


def letterboxed(picture: Size, room: Size) -> Box:
    """The largest box of the picture's shape that fits in the middle of the room."""
    scale = min(room[0] / picture[0], room[1] / picture[1])
    width, height = max(1, round(picture[0] * scale)), max(1, round(picture[1] * scale))
    return (room[0] - width) // 2, (room[1] - height) // 2, width, height


def checked_image_size(size: Size) -> Size:
    """The size as two ints. Raises InputError unless an image can have it."""
    if not isinstance(size, Sized) or isinstance(size, str):
        raise InputError(f"size: expected (width, height), found {size!r}.")
    if len(size) != 2 or not all(isinstance(side, Integral) and 1 <= side <= LARGEST_SIDE for side in size):
        raise InputError(f"size: each side is a whole number from 1 to {LARGEST_SIDE}, not {'x'.join(map(str, size))}.")
    return int(size[0]), int(size[1])
