"""The side view of one frame, worked out: its matrices and shapes, ready for OpenGL or for a vector file."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from frustumlab.analysis.frustum import Volume
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.figures.shapes import Shape
from frustumlab.figures.side_view.settings import SideViewSettings
from frustumlab.figures.side_view.viewpoint import Viewpoint, ViewSize
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4, Points2, Points3

PICTURE_OPACITY = 0.78  # a near plane close to the objects must not hide them


@dataclass(frozen=True, eq=False)
class NearPicture:
    """Where the camera's picture is put on the near plane."""

    corners: Points3
    texture_coordinates: Points2  # in the whole image, from its bottom left


@dataclass(frozen=True, eq=False)
class SideViewLayout:
    """One frame's side view. Its space is the world, eye space, or some way from eye space to NDC."""

    settings: SideViewSettings
    size: ViewSize
    viewpoint: Viewpoint  # the settings' own, or their preset fitted
    from_world: Matrix4  # the world to the layout's space
    from_eye: Matrix4  # eye space to the layout's space
    volume: Volume  # as much of the frustum as is drawn, in eye space
    contents: Points3  # what a preset fits into the view
    shapes: list[Shape]
    picture: NearPicture | None
    camera_body: Points3 | None = None  # the eight corners of the box around the small camera, if one is drawn

    @cached_property
    def to_clip(self) -> Matrix4:
        """The matrix from the layout's space to the side view's own clip space."""
        farthest = float(np.abs(self.contents - self.viewpoint.centre).max())
        return self.viewpoint.to_clip(self.size, 4 * max(farthest, *self.viewpoint.extent))

    def to_pixels(self, points: Points3) -> Points2:
        """Where points of the layout's space are in the view, from its top left."""
        return self.viewpoint.to_pixels(points, self.size)


def near_picture(camera: DrawCamera, volume: Volume, from_eye: Matrix4) -> NearPicture | None:
    near = volume.faces.get("near")
    if near is None:
        return None
    window = camera.to_window(linalg.transform(camera.gl_projection, near))[:, :2]
    if not linalg.is_finite(window):
        return None
    return NearPicture(linalg.project(from_eye, near), window / camera.image_size * (1, -1) + (0, 1))


def finite_points(points: Points3) -> Points3:
    return np.asarray(points[np.isfinite(points).all(axis=1)])
