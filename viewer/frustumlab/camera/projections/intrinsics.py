"""`kind = "intrinsics"`: OpenCV's camera matrix K, with the image's size and the lens distortion."""

from typing import Annotated, ClassVar, Literal, Self

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import Lens
from frustumlab.camera.projections.base import Cell, Far, Near, Projection, ReversedZ, SingularCause, planes_of
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import number_text, significant
from frustumlab.geometry.arrays import Matrix3
from frustumlab.geometry.image_size import LARGEST_SIDE, Size
from frustumlab.geometry.linalg import allow_nan
from frustumlab.records.declarations import FieldSpec
from frustumlab.records.fields import FieldError

_PIXEL_CENTRES = "Whole numbers are pixel centres, as in OpenCV."


def _k_cell(label: str, meaning: str, cell: str, slider: tuple[float, float], unset: str = "") -> FieldSpec:
    return FieldSpec(label, meaning, f"K[{cell}]", unit="px", slider=slider, logarithmic=slider[0] > 0, unset=unset)


class Intrinsics(Projection, frozen=True, kw_only=True, tag="intrinsics"):
    fx: Annotated[float, _k_cell("fx", "Focal length, in pixel widths.", "0, 0", (50, 10000))] = 600.0
    fy: Annotated[float, _k_cell("fy", "Focal length, in pixel heights.", "1, 1", (50, 10000))] = 600.0
    cx: Annotated[
        float | None, _k_cell("cx", f"The principal point's column. {_PIXEL_CENTRES}", "0, 2", (0, 2000), "the middle")
    ] = None
    cy: Annotated[
        float | None, _k_cell("cy", f"The principal point's row. {_PIXEL_CENTRES}", "1, 2", (0, 2000), "the middle")
    ] = None
    skew: Annotated[float, _k_cell("Skew", "Shear of the pixel grid; nearly always 0.", "0, 1", (-100, 100))] = 0.0
    width: Annotated[int, FieldSpec("Width", "Of the calibrated image.", unit="px", limits=(1, LARGEST_SIDE))] = 640
    height: Annotated[int, FieldSpec("Height", "Of the calibrated image.", unit="px", limits=(1, LARGEST_SIDE))] = 480
    assumed: Annotated[
        Literal["nothing", "size", "size_at_angle", "focal", "size_and_focal"],
        FieldSpec(
            "Assumed",
            "What the camera's file left open. The next photo or size that is given replaces an assumed size, and K "
            "is not rescaled. Where the file gave only an angle, or no focal length, the angle of view stays instead.",
        ),
    ] = "nothing"
    near: Near = 1.0
    far: Far = 10.0
    reversed_z: ReversedZ = False
    distortion: Annotated[
        tuple[float, ...],
        FieldSpec(
            "Distortion",
            "OpenCV's k1, k2, p1, p2, k3, k4, k5, k6, s1 to s4, tx, ty, as many as you have. A matrix cannot "
            "hold them, so they straighten the photo instead.",
            "cv2.undistort(photo, K, distortion)",
        ),
    ] = ()
    fisheye: Annotated[
        bool, FieldSpec("Fisheye", "The coefficients are k1 to k4 of the equidistant model.", "cv2.fisheye")
    ] = False

    cell_formulas: ClassVar[dict[Cell, str]] = {
        (0, 0): "2 * fx / W",
        (1, 1): "2 * fy / H",
        (0, 1): "-2 * skew / W",
        (0, 2): "1 - 2 * (cx + 0.5) / W",
        (1, 2): "2 * (cy + 0.5) / H - 1",
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        most = 4 if self.fisheye else 14
        if len(self.distortion) > most:
            raise FieldError("distortion", f"{len(self.distortion)} coefficients; the model has {most}.")

    @classmethod
    def from_lens(cls, lens: Lens, size: Size) -> Self:
        width, height = size
        if lens.left == lens.right or lens.bottom == lens.top:
            raise InputError("A picture with no width or height has no intrinsics.")
        fx, fy = width / (lens.right - lens.left), height / (lens.top - lens.bottom)
        k = {"fx": fx, "fy": fy, "cx": -lens.left * fx - 0.5, "cy": lens.top * fy - 0.5, "skew": -lens.skew * width / 2}
        rounded = {name: significant(cell, 12) for name, cell in k.items()}
        return cls(width=width, height=height).replace(**rounded, **planes_of(lens))

    @property
    def principal_point(self) -> tuple[float, float]:
        """cx and cy, with the image's middle for either that is left out."""
        cx = (self.width - 1) / 2 if self.cx is None else self.cx
        cy = (self.height - 1) / 2 if self.cy is None else self.cy
        return cx, cy

    def k(self) -> Matrix3:
        cx, cy = self.principal_point
        return np.array([[self.fx, self.skew, cx], [0, self.fy, cy], [0, 0, 1]])

    @allow_nan
    def lens(self, aspect: float, rules: ClipRules) -> Lens:
        cx, cy = np.add(self.principal_point, 0.5)  # from pixel centres to pixel edges
        left, right = float(-cx / self.fx), float((self.width - cx) / self.fx)
        bottom, top = float((cy - self.height) / self.fy), float(cy / self.fy)
        skew = -2 * self.skew / self.width
        return Lens(True, left, right, bottom, top, self.near, self.far, rules, self.reversed_z, skew=skew)

    @property
    def image_size(self) -> Size:
        return self.width, self.height

    def resized(self, width: int, height: int) -> Self:
        """The same camera for the image scaled to another size."""
        scale_x, scale_y = width / self.width, height / self.height
        cx, cy = self.principal_point
        return self._with_size_given().replace(
            fx=self.fx * scale_x,
            fy=self.fy * scale_y,
            cx=(cx + 0.5) * scale_x - 0.5,
            cy=(cy + 0.5) * scale_y - 0.5,
            skew=self.skew * scale_x,
            width=width,
            height=height,
        )

    def calibrated_at(self, size: Size) -> Self:
        """The camera, if this is the size that it was calibrated at. K stays, unless it rested on an assumed size."""
        scale = size[0] / self.width if self.assumed in ("size_at_angle", "size_and_focal") else 1
        return self._with_size_given().replace(width=size[0], height=size[1], fx=self.fx * scale, fy=self.fy * scale)

    def _with_size_given(self) -> Self:
        return self.replace(assumed="focal" if self.is_focal_assumed else "nothing")

    def with_focal_given(self) -> Self:
        """A copy whose focal lengths no longer count as assumed."""
        return self.replace(assumed="size" if self.is_size_assumed else "nothing")

    @property
    def is_size_assumed(self) -> bool:
        return self.assumed in ("size", "size_at_angle", "size_and_focal")

    @property
    def is_focal_assumed(self) -> bool:
        return self.assumed in ("focal", "size_and_focal")

    def widened(self, factor: float, digits: int = 4) -> Self:
        return self._scaled(("fx", "fy", "skew"), 1 / factor, digits + 2)

    def fitted_to_image(self, size: Size, rules: ClipRules) -> Self:
        width, height = size
        scale = height / self.height
        return self.replace(width=width, height=height, cx=None, cy=None, fx=self.fx * scale, fy=self.fy * scale)

    def flipped(self, in_x: bool, in_y: bool) -> Self:
        return self.replace(fx=-self.fx if in_x else self.fx, fy=-self.fy if in_y else self.fy)

    def flip_cause(self, axis: int, aspect: float) -> str:
        return f"fy is negative, {number_text(self.fy)}" if axis else f"fx is negative, {number_text(self.fx)}"

    def singular_cause(self, aspect: float, rules: ClipRules, good_far: float) -> SingularCause | None:
        if self.fx and self.fy:
            return None
        focal = self.fx or self.fy or float(self.width)
        return SingularCause(
            "A focal length is 0", self.replace(fx=focal, fy=focal), f"Set fx and fy to {number_text(focal)}"
        )
