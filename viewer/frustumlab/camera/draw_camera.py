"""The way from the world to the image that a draw takes: view matrix, projection and viewport."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import Lens
from frustumlab.camera.poses import Pose
from frustumlab.camera.projections import Projection
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Matrix4, Points3, Points4
from frustumlab.geometry.image_size import WHOLE_IMAGE, Box, FractionBox, Size, box_in_pixels
from frustumlab.geometry.linalg import allow_nan


@dataclass(frozen=True)
class DrawCamera:
    """A projection and a pose, resolved for one viewport of an image. It compares by value."""

    given_projection: Projection  # as the user gave it; `projection` is its matrix
    pose: Pose  # as the user gave it; `view` is its matrix
    rules: ClipRules
    image_size: Size
    viewport_fractions: FractionBox = WHOLE_IMAGE

    @cached_property
    def viewport(self) -> Box:
        """The viewport in the image's pixels. It may be empty, or reach beyond the image."""
        return box_in_pixels(self.viewport_fractions, self.image_size)

    @property
    def size(self) -> Size:
        """The viewport's, and at least one pixel each way."""
        return max(self.viewport[2], 1), max(self.viewport[3], 1)

    @property
    def aspect(self) -> float:
        """The viewport's width divided by its height."""
        return self.size[0] / self.size[1]

    @cached_property
    def lens(self) -> Lens | None:
        """The projection's bounds and conventions; None for a matrix that is not shaped like a projection."""
        return self.given_projection.lens(self.aspect, self.rules)

    @cached_property
    def projection(self) -> Matrix4:
        """The matrix from eye space to the API's own clip space."""
        return self.given_projection.matrix(self.aspect, self.rules)

    @cached_property
    @allow_nan
    def gl_projection(self) -> Matrix4:
        """The matrix from eye space to OpenGL's clip space (y up, z from -w to w), giving the same picture."""
        matrix: Matrix4 = self.rules.to_opengl() @ self.projection
        return matrix

    @cached_property
    def view(self) -> Matrix4:
        """The matrix from the world to eye space."""
        return self.pose.matrix()

    @cached_property
    @allow_nan
    def world_to_clip(self) -> Matrix4:
        """The matrix from the world to OpenGL's clip space."""
        matrix: Matrix4 = self.gl_projection @ self.view
        return matrix

    @cached_property
    def is_finite(self) -> bool:
        """Whether both matrices are free of NaN and infinity. Otherwise a GPU draws nothing through them."""
        return linalg.is_finite([self.projection, self.view])

    @property
    def is_perspective(self) -> bool:
        return self.lens is not None and self.lens.perspective

    @property
    def is_reversed(self) -> bool:
        """Whether the plane called near is the one at depth 1."""
        return self.lens is not None and self.lens.reversed_z

    @property
    def nearer_is_less(self) -> bool:
        """Whether a nearer point gets a smaller depth. Reversed z turns that round, and so do swapped planes."""
        lens = self.lens
        is_swapped = lens is not None and lens.near > lens.far and (lens.far > 0 or not lens.perspective)
        return self.is_reversed == is_swapped

    @property
    def far_depth(self) -> float:
        """The window depth of the farther plane, which is what the buffer should be cleared to."""
        return 1.0 if self.nearer_is_less else 0.0

    @property
    def fitting_depth_funcs(self) -> tuple[str, str]:
        """The depth functions that let the nearer surface win: without ties, and with."""
        return ("less", "lequal") if self.nearer_is_less else ("greater", "gequal")

    @property
    def forward_z(self) -> float:
        """The direction along z in which the projection looks: -1, or 1 if it is left-handed."""
        return 1.0 if self.lens is not None and self.lens.left_handed else -1.0

    def distance(self, points_eye: Points3) -> Floats:
        """How far in front of the eye each point is, along the direction of view."""
        return points_eye[..., 2] * self.forward_z

    @allow_nan
    def to_window(self, clip_gl: Points4) -> Points3:
        """Window coordinates: x and y in pixels from the image's top left, and depth from 0 to 1."""
        left, top, width, height = self.viewport
        ndc = clip_gl[..., :3] / clip_gl[..., 3:]
        window: Points3 = (ndc * (1, -1, 1) + 1) / 2 * (width, height, 1) + np.array([left, top, 0])
        return window
