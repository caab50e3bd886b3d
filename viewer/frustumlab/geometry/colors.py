"""Colours, which scenes write as "#rrggbb"."""

from functools import lru_cache

DEFAULT_MESH_COLOR = "#b4bcc8"  # for a mesh that has none


@lru_cache  # it is asked for each draw of each frame
def rgb_bytes(color: str) -> tuple[int, int, int]:
    """Red, green and blue, from 0 to 255."""
    red, green, blue = bytes.fromhex(color[1:])
    return red, green, blue


def rgb(color: str) -> tuple[float, float, float]:
    """Red, green and blue, from 0 to 1."""
    red, green, blue = rgb_bytes(color)
    return red / 255, green / 255, blue / 255
