"""The part of a picture that is drawn in one pass."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from frustumlab.geometry.image_size import Size
from frustumlab.geometry.linalg import Array


@dataclass(frozen=True)
class Tile:
    picture: Size
    corner: tuple[int, int]  # from the picture's top left
    size: Size
    supersample: int = 1  # 1, 2 or 4 each way. Multisampling silently becomes none on ES 2.0
    scale: float = 1.0  # picture pixels in one unit of line width

    @property
    def drawn_size(self) -> Size:
        return self.size[0] * self.supersample, self.size[1] * self.supersample

    @property
    def pixel(self) -> float:
        """Drawn pixels in one unit of line width."""
        return self.scale * self.supersample

    @property
    def origin(self) -> tuple[int, int]:
        """Of gl_FragCoord in the whole picture, so that patterns carry on across tiles."""
        bottom = self.picture[1] - self.corner[1] - self.size[1]
        return self.corner[0] * self.supersample, bottom * self.supersample

    @cached_property
    def matrix(self) -> Array:
        """From the picture's clip space to the tile's."""
        (width, height), (left, top), (across, down) = self.picture, self.corner, self.size
        matrix = np.diag([width / across, height / down, 1.0, 1.0])
        matrix[:2, 3] = (width - 2 * left - across) / across, (2 * top + down - height) / down
        return matrix


def tiles(picture: Size, largest: int, supersample: int, scale: float) -> list[Tile]:
    side, (width, height) = largest // supersample, picture
    return [
        Tile(picture, (left, top), (min(side, width - left), min(side, height - top)), supersample, scale)
        for top in range(0, height, side)
        for left in range(0, width, side)
    ]
