"""A view without perspective, as the side view and the section are. A step in pixels is the same step everywhere."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from frustumlab.figures.side_view.viewpoint import Viewpoint, ViewSize
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Mask, Matrix4, MatrixRows, Point2, Point3, Points2, Points3


@dataclass(frozen=True, eq=False)
class FlatView:
    matrix: MatrixRows  # 2x4: from a space to pixels, counted from the top left
    size: ViewSize

    @classmethod
    def from_viewpoint(cls, viewpoint: Viewpoint, size: ViewSize) -> "FlatView":
        return cls(viewpoint.to_pixels_and_depth(size)[:2], size)

    def of_space(self, to_this_space: Matrix4) -> "FlatView":
        """The same view, for points of another space."""
        return FlatView(self.matrix @ to_this_space, self.size)

    @cached_property
    def pixels_per_unit(self) -> float:
        return linalg.length(self.matrix[0, :3])

    @cached_property
    def towards_viewer(self) -> Point3:
        return linalg.unit(linalg.cross(self.matrix[1, :3], self.matrix[0, :3]))

    @property
    def is_usable(self) -> bool:
        """Whether pixels can be turned back into steps."""
        return 1e-30 < self.pixels_per_unit < 1e30 and linalg.is_finite([*self.matrix.flat, *self.towards_viewer])

    def to_pixels(self, points: Points3) -> Points2:
        return linalg.transform(self.matrix, points)

    def pixels_of_step(self, steps: Points3) -> Points2:
        """How far to the right and down each step goes in the view."""
        return np.asarray(steps @ self.matrix[:, :3].T)

    def step_of_pixels(self, pixels: Point2) -> Point3:
        """The shortest step that goes this far to the right and down."""
        return np.asarray(np.linalg.pinv(self.matrix[:, :3]) @ pixels)

    def holds(self, pixels: Points2, margin: float = 0.0) -> Mask:
        """Whether each pixel is in the view, and at least this far from its edges."""
        return np.asarray(((pixels >= margin) & (pixels <= np.subtract(self.size, margin))).all(axis=-1))
