"""The part of a picture that is drawn at once. A large picture is drawn tile by tile."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.image_size import Box, Size, overlap


@dataclass(frozen=True)
class Tile:
    picture: Size
    corner: tuple[int, int]  # from the picture's top left
    size: Size
    supersample: int = 1  # 1, 2 or 4 each way. Multisampling silently becomes none on ES 2.0
    line_scale: float = 1.0  # picture pixels in one unit of line width

    @property
    def box(self) -> Box:
        return *self.corner, *self.size

    @property
    def drawn_size(self) -> Size:
        return self.size[0] * self.supersample, self.size[1] * self.supersample

    @property
    def samples_per_line_unit(self) -> float:
        """How many drawn samples make one unit of line width. Multiply each size in pixels by it."""
        return self.line_scale * self.supersample

    @property
    def origin(self) -> tuple[int, int]:
        """Where its gl_FragCoord begins in the whole picture, so that patterns carry on across tiles."""
        bottom = self.picture[1] - self.corner[1] - self.size[1]
        return self.corner[0] * self.supersample, bottom * self.supersample

    @cached_property
    def matrix(self) -> Matrix4:
        """The matrix from the whole picture's clip space to the tile's."""
        return self.crop_matrix((0, 0, *self.picture))

    def crop_matrix(self, viewport: Box) -> Matrix4:
        """The matrix from a viewport's clip space to that of its part within the tile, which must not be empty."""
        part = overlap(viewport, self.box)
        assert part is not None
        left, top = part[0] - viewport[0], part[1] - viewport[1]
        (width, height), (part_width, part_height) = viewport[2:], part[2:]
        matrix = np.diag([width / part_width, height / part_height, 1.0, 1.0])
        matrix[0, 3] = (width - 2 * left - part_width) / part_width
        matrix[1, 3] = (2 * top + part_height - height) / part_height
        return matrix

    def gl_box(self, box: Box) -> Box | None:
        """The part of a box of the picture that is within the tile, as glViewport takes it; None if there is none."""
        part = overlap(box, self.box)
        if part is None:
            return None
        left, top, width, height = part
        x, y = left - self.corner[0], self.corner[1] + self.size[1] - top - height
        return x * self.supersample, y * self.supersample, width * self.supersample, height * self.supersample


def tiles(picture: Size, largest: int, supersample: int, line_scale: float) -> list[Tile]:
    """Tiles that cover the picture, none drawn with more than `largest` pixels a side."""
    width, height = picture
    side = largest // supersample
    return [
        Tile(picture, (left, top), (min(side, width - left), min(side, height - top)), supersample, line_scale)
        for top in range(0, height, side)
        for left in range(0, width, side)
    ]
