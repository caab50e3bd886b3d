"""Sizes of images, and boxes within them, in pixels."""

from numbers import Integral

from frustumlab.common.errors import InputError

LARGEST_SIDE = 16384

Size = tuple[int, int]  # width, height
Box = tuple[int, int, int, int]  # left, top, width, height


def letterboxed(picture: Size, room: Size) -> Box:
    """The largest box of the picture's shape that fits in the middle of the room."""
    scale = min(room[0] / picture[0], room[1] / picture[1])
    width, height = max(1, round(picture[0] * scale)), max(1, round(picture[1] * scale))
    return (room[0] - width) // 2, (room[1] - height) // 2, width, height


def check_size(size: Size) -> None:
    """Raises InputError unless an image can have this size."""
    if len(size) != 2 or not all(isinstance(side, Integral) and 1 <= side <= LARGEST_SIDE for side in size):
        raise InputError(f"size: each side is a whole number from 1 to {LARGEST_SIDE}, not {'x'.join(map(str, size))}.")
