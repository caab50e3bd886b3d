"""Eye space seen from the side or the top, to scale: the eye, the axis, the frustum and the near plane."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.camera.lens import Lens
from frustumlab.common.numbers import round_down
from frustumlab.figures.diagrams.page import Area, PageHandle
from frustumlab.figures.diagrams.symbols import arrow, line
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Dot, Label, Lines, Polygon, Shape
from frustumlab.geometry.arrays import Point2, Point3, Points2, Points3


def distance_name(lens: Lens) -> str:
    """The distance in front of the eye, in terms of z."""
    return "z" if lens.left_handed else "−z"


@dataclass(frozen=True, eq=False)
class Profile:
    """Distance runs to the right, and one of eye space's axes upwards."""

    area: Area
    camera: DrawCamera
    lens: Lens
    axis: int  # 0 for x, 1 for y
    eye: Point2  # on the page
    pixels_per_unit: float

    def at(self, distance: float, height: float) -> Point2:
        return np.asarray(self.eye + self.pixels_per_unit * np.array([distance, -height]))

    def to_pixels(self, points_eye: Points3) -> Points2:
        flat = np.stack([self.camera.distance(points_eye), -points_eye[..., self.axis]], axis=-1)
        return np.asarray(self.eye + self.pixels_per_unit * flat)

    def dragged(self, point_eye: Point3, pixel: Point2) -> Point3:
        """The point moved to show at this pixel, or the nearest in the area, with no more digits than a pixel has."""
        offset = (self.area.inset(12, 12, 12, 12).nearest(pixel) - self.eye) / self.pixels_per_unit
        decimals = -int(np.floor(np.log10(round_down(2 / self.pixels_per_unit))))
        distance, down = np.round(offset, decimals)
        point = np.array(point_eye, float)
        point[[2, self.axis]] = self.camera.forward_z * distance, -down
        return np.asarray(point + 0.0)

    def edges_at(self, distance: float) -> tuple[float, float]:
        """The heights of the frustum's two edges: bottom and top, or left and right."""
        lens = self.lens
        low, high = (lens.bottom, lens.top) if self.axis else (lens.left, lens.right)
        return (low * distance, high * distance) if lens.perspective else (low, high)

    def ends_at(self, distance: float) -> Points2:
        return np.array([self.at(distance, height) for height in self.edges_at(distance)])

    @property
    def near_x(self) -> float:
        return float(self.at(self.lens.near, 0)[0])

    def backdrop(self, palette: Palette) -> list[Shape]:
        """The frustum with its planes, and the axes."""
        area, lens = self.area, self.lens
        reach = (area.right - self.eye[0]) / self.pixels_per_unit
        near, end = self.ends_at(lens.near), self.ends_at(max(min(lens.far, reach), lens.near))
        shapes: list[Shape] = [
            Polygon(np.array([near[0], near[1], end[1], end[0]]), palette.frustum, 0.09),
            Lines(np.stack([near, end], axis=1), palette.frustum, 1.0, opacity=0.7),
            Lines(np.stack([self.ends_at(0), near], axis=1), palette.frustum, 1.0, 3, 0.7),
            line((self.near_x, area.top + 22), (self.near_x, area.bottom), palette.near, 1.0, 3),
            Lines(near[None], palette.near, 2.4),
        ]
        if lens.far < reach:
            shapes.append(Lines(end[None], palette.far, 2.4, 9))
        tip = np.array([area.right - 1, self.eye[1]])
        shapes += arrow(self.eye, tip, palette.faint, 1.0)
        shapes.append(Label(tip, distance_name(lens), palette.faint, (-1, 1), palette.background))
        return area.inset(0, 22, 0, 0).cut(shapes)  # the planes' names go above

    def eye_shapes(self, palette: Palette) -> list[Shape]:
        return [
            Dot(self.eye, palette.ink, 5),
            Label(self.eye - (3, 0), "eye", palette.ink, (-1, 0), palette.background),
        ]

    def near_handles(self) -> list[PageHandle]:
        """The near plane's handle, if the projection has a key for it."""
        if not hasattr(self.camera.given_projection, "near"):
            return []

        def changes_at(pixel: Point2) -> dict[str, Any]:
            near = float(self.camera.distance(self.dragged(np.zeros(3), pixel)))
            return {"projection.near": near} if 0 < near < self.lens.far else {}

        return [PageHandle("near", np.array([self.near_x, self.area.bottom - 10]), changes_at)]
