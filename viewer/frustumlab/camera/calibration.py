"""What a file says of a camera's lens and image. What it leaves open is None."""

import math
from dataclasses import dataclass, replace
from typing import Self

from frustumlab.camera.projections import Intrinsics
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import number_text
from frustumlab.geometry.image_size import LARGEST_SIDE, Size
from frustumlab.records.declarations import LARGEST_NUMBER

_STAND_IN_SIZE = (640, 480)
_STAND_IN_FOV_X_DEGREES = 60


@dataclass(frozen=True)
class Calibration:
    """A camera's intrinsics in pixels, with whole numbers at pixel centres, as in OpenCV."""

    fx: float | None = None
    fy: float | None = None
    cx: float | None = None
    cy: float | None = None
    skew: float = 0.0
    size: Size | None = None
    distortion: tuple[float, ...] = ()  # in OpenCV's order, unless the model is another
    fisheye: bool | None = False
    other_model: str = ""  # the file's name for a lens model that is not one of OpenCV's two, and so is not drawn
    fov_x_radians: float | None = None  # for a file that gives angles, from which a size makes focal lengths
    fov_y_radians: float | None = None

    def __post_init__(self) -> None:
        numbers = (self.fx, self.fy, self.cx, self.cy, self.skew, *self.distortion)
        if not all(number is None or abs(number) < LARGEST_NUMBER for number in numbers):
            raise InputError("the intrinsics hold a number that is too large, or is not finite.")
        if not all(angle is None or 1e-9 < angle < math.pi for angle in (self.fov_x_radians, self.fov_y_radians)):
            raise InputError("the field of view must be in radians, between 0 and pi.")
        most = 4 if self.fisheye else 14
        if len(self.distortion) > most and not self.other_model:
            model = "fisheye" if self.fisheye else "usual"
            raise InputError(
                f"there are {len(self.distortion)} distortion coefficients, and OpenCV's {model} model has {most}."
            )

    @classmethod
    def from_intrinsics(cls, lens: Intrinsics) -> Self:
        """What is only assumed in the projection is open again."""
        size = None if lens.is_size_assumed else lens.image_size
        calibration = cls(lens.fx, lens.fy, lens.cx, lens.cy, lens.skew, size, lens.distortion, lens.fisheye)
        if lens.assumed == "size_at_angle" and lens.fx > 0:
            return replace(calibration, fx=None, fy=None, fov_x_radians=2 * math.atan(lens.width / (2 * lens.fx)))
        return replace(calibration, fx=None, fy=None) if lens.is_focal_assumed else calibration

    def with_size(self, size: Size) -> Self:
        """The calibration for images of this size. K is not rescaled."""
        fx, fy = self.fx, self.fy
        if fx is None and self.fov_x_radians:
            fx = size[0] / (2 * math.tan(self.fov_x_radians / 2))
        if fy is None and self.fov_y_radians:
            fy = size[1] / (2 * math.tan(self.fov_y_radians / 2))
        return replace(self, size=size, fx=fy if fx is None else fx, fy=fx if fy is None else fy)

    def answered_like(self, sibling: "Calibration", lens: Intrinsics) -> Self:
        """With the size and the lens model that the sibling's projection has been given, where both left them open."""
        answered = self
        if self.size is None and sibling.size is None and not lens.is_size_assumed:
            answered = answered.with_size(lens.image_size)
        if self.fisheye is None and sibling.fisheye is None:
            answered = replace(answered, fisheye=lens.fisheye)
        return answered

    def intrinsics(self) -> Intrinsics:
        """The projection to draw with. `gaps` tells what stands in for the values that are open."""
        width, height = self.size or self._stand_in_size()
        sized = self.with_size((width, height))
        stand_in_focal = round(width / (2 * math.tan(math.radians(_STAND_IN_FOV_X_DEGREES) / 2)), 1)
        coefficients = [] if self.other_model else list(self.distortion)
        while coefficients and coefficients[-1] == 0:
            coefficients.pop()
        return Intrinsics().replace(
            fx=stand_in_focal if sized.fx is None else sized.fx,
            fy=stand_in_focal if sized.fy is None else sized.fy,
            cx=self.cx,
            cy=self.cy,
            skew=self.skew,
            width=width,
            height=height,
            assumed=self._assumed(),
            distortion=coefficients,
            fisheye=bool(self.fisheye) and not self.other_model,
        )

    @property
    def has_focal_length(self) -> bool:
        """Whether it is given, or will follow from the size."""
        return any(value is not None for value in (self.fx, self.fy, self.fov_x_radians, self.fov_y_radians))

    def gaps(self) -> dict[str, str]:
        """A sentence on each value that is open or cannot be drawn, and for each, one on what is drawn instead."""
        gaps = {}
        if self.size is None:
            width, height = self._stand_in_size()
            gaps["The file gives no image size."] = f"Assumed {width}x{height} until a size or a photo is given."
        if not self.has_focal_length:
            gaps["The file gives no focal length."] = f"Assumed a view {_STAND_IN_FOV_X_DEGREES}° wide."
        if self.fisheye is None:
            gap = "The file does not say whether its four distortion coefficients are a fisheye's."
            gaps[gap] = "Assumed k1, k2, p1, p2; if they are, set projection.fisheye."
        if self.other_model:
            gap = f'The lens model "{self.other_model}" cannot be drawn.'
            gaps[gap] = "The picture is a pinhole's, and photos are not undistorted."
        return gaps

    def _assumed(self) -> str:
        if not self.has_focal_length:
            return "focal" if self.size else "size_and_focal"
        if self.size:
            return "nothing"
        return "size_at_angle" if self.fx is None and self.fy is None else "size"

    def _stand_in_size(self) -> Size:
        """One that has the principal point in its middle."""
        if self.cx is None or self.cy is None:
            return _STAND_IN_SIZE
        width, height = round(2 * self.cx + 1), round(2 * self.cy + 1)
        return (width, height) if 2 < width <= LARGEST_SIDE and 2 < height <= LARGEST_SIDE else _STAND_IN_SIZE


def whole_size(width: float, height: float) -> Size:
    """A file's width and height as a size. Raises InputError unless both are whole and positive."""
    if not all(1 <= side < 2**31 and side == int(side) for side in (width, height)):
        raise InputError(
            f"the image size must be whole numbers from 1, and is {number_text(width)} by {number_text(height)}."
        )
    return int(width), int(height)
