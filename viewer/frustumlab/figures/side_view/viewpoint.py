"""Where the side view looks from. It is orthographic, so that the only perspective on show is the camera's."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix3, Matrix4, Point2, Point3, Points2, Points3
from frustumlab.geometry.linalg import Vector3, allow_nan

Preset = Literal["overview", "top", "side", "front"]
ViewSize = tuple[float, float]  # in pixels, before labels and lines are scaled up

_MARGIN_PIXELS = np.array([44.0, 40.0])  # kept free for labels
_EXTENT_LIMITS = (1e-30, 1e40)


@dataclass(frozen=True)
class Viewpoint:
    """A direction, and the rectangle across it that is seen. A view of another shape sees more, never less."""

    yaw: float  # degrees about up. With y up, 0 is from +z and 90 from +x
    pitch: float  # degrees above the ground
    up: Vector3 = (0.0, 1.0, 0.0)  # one of the axes, or its opposite
    centre: Vector3 = (0.0, 0.0, 0.0)
    extent: tuple[float, float] = (1.0, 1.0)  # width and height, in scene units

    @cached_property
    def axes(self) -> Matrix3:
        """The directions to the right, upwards and towards the viewer, as rows."""
        right = np.array([0.0, 1.0, 0.0] if self.up[0] else [1.0, 0.0, 0.0])
        upright = np.array([right, self.up, linalg.cross(right, np.array(self.up))])
        turn = linalg.rotation((1, 0, 0), self.pitch) @ linalg.rotation((0, 1, 0), -self.yaw)
        return np.asarray(turn[:3, :3] @ upright)

    @property
    def is_along_an_axis(self) -> bool:
        return self.yaw % 90 == 0 and self.pitch % 90 == 0

    def pixels_per_unit(self, size: ViewSize) -> float:
        return min(size[0] / self.extent[0], size[1] / self.extent[1])

    def to_clip(self, size: ViewSize, depth: float) -> Matrix4:
        """The matrix to the view's clip space, which reaches this far before and behind the centre."""
        scale = 2 * self.pixels_per_unit(size)
        matrix = np.eye(4)
        matrix[:3, :3] = self.axes * [[scale / size[0]], [scale / size[1]], [-1 / depth]]
        matrix[:3, 3] = -matrix[:3, :3] @ self.centre
        return matrix

    def to_pixels_and_depth(self, size: ViewSize) -> Matrix4:
        """The matrix to pixels from the view's top left, and to depth behind the centre at the same scale."""
        matrix = np.eye(4)
        matrix[:3, :3] = self.axes * [[1], [-1], [-1]] * self.pixels_per_unit(size)
        matrix[:3, 3] = np.array([size[0] / 2, size[1] / 2, 0]) - matrix[:3, :3] @ self.centre
        return matrix

    @allow_nan
    def to_pixels(self, points: Points3, size: ViewSize) -> Points2:
        """Where the points are in the view, from its top left."""
        scale = self.pixels_per_unit(size)
        return np.asarray((points - self.centre) @ self.axes[:2].T * (scale, -scale) + (size[0] / 2, size[1] / 2))

    def offset_of(self, pixels: Point2, size: ViewSize) -> Point3:
        """The step across the view that shows as this many pixels to the right and down."""
        return np.asarray(np.multiply(pixels, (1, -1)) @ self.axes[:2] / self.pixels_per_unit(size))

    def point_at(self, pixel: Point2, size: ViewSize) -> Point3:
        """The point that shows at this pixel, at the centre's depth."""
        return np.asarray(self.centre + self.offset_of(pixel - np.divide(size, 2), size))

    @allow_nan
    def fitted(self, points: Points3, size: ViewSize) -> "Viewpoint":
        """The viewpoint from the same direction, with the points filling a view of this size."""
        seen = points @ self.axes.T
        centre, extent = (seen.max(axis=0) + seen.min(axis=0)) / 2 @ self.axes, np.ptp(seen, axis=0)
        span = linalg.length(extent) or 1.0
        room = np.maximum(np.subtract(size, 2 * _MARGIN_PIXELS), np.multiply(size, 0.5))
        return self._showing(centre, float((room / np.maximum(extent[:2], 0.05 * span)).min()), size)

    def turned(self, right_degrees: float, down_degrees: float) -> "Viewpoint":
        return replace(self, yaw=self.yaw - right_degrees, pitch=min(max(self.pitch + down_degrees, -90), 90))

    def panned(self, pixels: Point2, size: ViewSize) -> "Viewpoint":
        """The viewpoint with everything moved this many pixels to the right and down."""
        return self._showing(self.centre - self.offset_of(pixels, size), self.pixels_per_unit(size), size)

    def zoomed(self, factor: float, pixel: Point2, size: ViewSize) -> "Viewpoint":
        """Seeing this many times as much, with what is at the pixel staying there."""
        fixed = self.point_at(pixel, size)
        return self._showing(fixed + (self.centre - fixed) * factor, self.pixels_per_unit(size) / factor, size)

    def towards(self, other: "Viewpoint", fraction: float) -> "Viewpoint":
        """The viewpoint this fraction of the way to another with the same up."""
        turn = (other.yaw - self.yaw + 180) % 360 - 180
        x, y, z = np.add(self.centre, np.subtract(other.centre, self.centre) * fraction).tolist()
        width, height = np.add(self.extent, np.subtract(other.extent, self.extent) * fraction).tolist()
        pitch = self.pitch + (other.pitch - self.pitch) * fraction
        return Viewpoint(self.yaw + turn * fraction, pitch, other.up, (x, y, z), (width, height))

    @allow_nan
    def _showing(self, centre: Point3, pixels_per_unit: float, size: ViewSize) -> "Viewpoint":
        """With this centre and scale; unchanged if those are beyond what numbers can hold."""
        width, height = np.divide(size, pixels_per_unit).tolist()
        if not (_EXTENT_LIMITS[0] < width < _EXTENT_LIMITS[1] and linalg.is_finite(centre)):
            return self
        x, y, z = centre.tolist()
        return replace(self, centre=(x, y, z), extent=(width, height))
