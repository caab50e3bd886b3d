"""The kinds of `[projection]`."""

import math
from dataclasses import replace
from typing import Annotated

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import Lens, read_lens
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import significant
from frustumlab.geometry.image_size import LARGEST_SIDE
from frustumlab.geometry.linalg import Array, Rows, allow_nan, as_rows
from frustumlab.records.fields import LARGEST_NUMBER, Doc, FieldError, Record

_SIDES = ("left", "right", "bottom", "top")

Near = Annotated[
    float,
    Doc(
        "Near",
        "Distance to the near plane. Anything closer is clipped. Most depth precision is spent just "
        "behind it, so keep it as far out as the scene allows.",
        "gluPerspective(fovy, aspect, zNear, zFar)",
        slider=(0.001, 100),
        logarithmic=True,
    ),
]
Far = Annotated[
    float,
    Doc(
        "Far",
        "Distance to the far plane. Anything beyond is clipped. inf is allowed, and costs a perspective "
        "projection little precision.",
        "gluPerspective(fovy, aspect, zNear, zFar)",
        slider=(1, 10000),
        logarithmic=True,
        limits=(-LARGEST_NUMBER, math.inf),
    ),
]
ReversedZ = Annotated[
    bool,
    Doc(
        "Reversed z",
        "Near gets depth 1 and far gets 0. It needs the function greater and a clear value of 0, and gains "
        "precision only with a float buffer and a 0..1 clip range.",
        "glDepthFunc(GL_GREATER); glClearDepthf(0)",
    ),
]


def _side(name: str, *, call: str, reach: float, unset: str = "") -> Doc:
    where = "on the near plane" if call == "glFrustum" else "in world units"
    return Doc(
        name.title(),
        f"The picture's {name} edge, {where}.",
        f"{call}(left, right, bottom, top, near, far)",
        slider=(-reach, reach),
        unset=unset,
    )


def _sides(left: float | None, right: float | None, half_width: float) -> tuple[float, float]:
    """A side that is left out mirrors the other; with neither, they follow the image."""
    if left is None:
        return (-half_width, half_width) if right is None else (-right, right)
    return left, -left if right is None else right


class _FromLens(Record, frozen=True, kw_only=True, tag_field="kind"):
    def lens(self, aspect: float, rules: ClipRules) -> Lens:
        raise NotImplementedError

    def matrix(self, aspect: float, rules: ClipRules) -> Array:
        return self.lens(aspect, rules).matrix()


class Perspective(_FromLens, frozen=True, kw_only=True, tag="perspective"):
    fov_y: Annotated[
        float,
        Doc(
            "Fov y",
            "The angle between the top and the bottom of the picture. Small is a telephoto lens, large a wide angle.",
            "gluPerspective(fovy, aspect, zNear, zFar)",
            unit="°",
            slider=(1, 179),
        ),
    ] = 45.0
    aspect: Annotated[
        float | None,
        Doc(
            "Aspect",
            "Width over height. If it differs from the image's, the picture is stretched.",
            "gluPerspective(fovy, aspect, zNear, zFar)",
            slider=(0.25, 4),
            logarithmic=True,
            unset="follows the image",
        ),
    ] = None
    near: Near = 1.0
    far: Far = 10.0
    reversed_z: ReversedZ = False

    def lens(self, aspect: float, rules: ClipRules) -> Lens:
        top = math.tan(math.radians(self.fov_y) / 2)
        right = top * (aspect if self.aspect is None else self.aspect)
        return Lens(True, -right, right, -top, top, self.near, self.far, rules, self.reversed_z)


class Frustum(_FromLens, frozen=True, kw_only=True, tag="frustum"):
    left: Annotated[float | None, _side("left", call="glFrustum", reach=2, unset="follows the image")] = None
    right: Annotated[float | None, _side("right", call="glFrustum", reach=2, unset="follows the image")] = None
    bottom: Annotated[float, _side("bottom", call="glFrustum", reach=2)] = -0.5
    top: Annotated[float, _side("top", call="glFrustum", reach=2)] = 0.5
    near: Near = 1.0
    far: Far = 10.0
    reversed_z: ReversedZ = False

    @allow_nan
    def lens(self, aspect: float, rules: ClipRules) -> Lens:
        sides = _sides(self.left, self.right, abs(self.top - self.bottom) * aspect / 2)
        left, right, bottom, top = (np.array([*sides, self.bottom, self.top]) / self.near).tolist()
        return Lens(True, left, right, bottom, top, self.near, self.far, rules, self.reversed_z)


class Orthographic(_FromLens, frozen=True, kw_only=True, tag="orthographic"):
    left: Annotated[float | None, _side("left", call="glOrtho", reach=6, unset="follows the image")] = None
    right: Annotated[float | None, _side("right", call="glOrtho", reach=6, unset="follows the image")] = None
    bottom: Annotated[float, _side("bottom", call="glOrtho", reach=6)] = -1.0
    top: Annotated[float, _side("top", call="glOrtho", reach=6)] = 1.0
    near: Near = 1.0
    far: Far = 10.0
    reversed_z: ReversedZ = False

    def lens(self, aspect: float, rules: ClipRules) -> Lens:
        left, right = _sides(self.left, self.right, abs(self.top - self.bottom) * aspect / 2)
        return Lens(False, left, right, self.bottom, self.top, self.near, self.far, rules, self.reversed_z)


def _in_k(label: str, meaning: str, cell: str, slider: tuple[float, float], unset: str = "") -> Doc:
    return Doc(label, meaning, f"K[{cell}]", unit="px", slider=slider, logarithmic=slider[0] > 0, unset=unset)


_CENTRE = "Whole numbers are pixel centres, as in OpenCV."
_PIXELS = (1, LARGEST_SIDE)


class Intrinsics(_FromLens, frozen=True, kw_only=True, tag="intrinsics"):
    fx: Annotated[float, _in_k("fx", "Focal length, in pixel widths.", "0, 0", (50, 10000))] = 600.0
    fy: Annotated[float, _in_k("fy", "Focal length, in pixel heights.", "1, 1", (50, 10000))] = 600.0
    cx: Annotated[
        float | None, _in_k("cx", f"The principal point's column. {_CENTRE}", "0, 2", (0, 2000), "the middle")
    ] = None
    cy: Annotated[
        float | None, _in_k("cy", f"The principal point's row. {_CENTRE}", "1, 2", (0, 2000), "the middle")
    ] = None
    skew: Annotated[float, _in_k("Skew", "Shear of the pixel grid; nearly always 0.", "0, 1", (-100, 100))] = 0.0
    width: Annotated[int, Doc("Width", "Of the calibrated image.", unit="px", limits=_PIXELS)] = 640
    height: Annotated[int, Doc("Height", "Of the calibrated image.", unit="px", limits=_PIXELS)] = 480
    near: Near = 1.0
    far: Far = 10.0
    reversed_z: ReversedZ = False
    distortion: Annotated[
        tuple[float, ...],
        Doc(
            "Distortion",
            "OpenCV's k1, k2, p1, p2, k3, k4, k5, k6, s1 to s4, tx, ty, as many as you have. A matrix cannot "
            "hold them, so they straighten the photo instead.",
            "cv2.undistort(photo, K, distortion)",
        ),
    ] = ()
    fisheye: Annotated[
        bool, Doc("Fisheye", "The coefficients are k1 to k4 of the equidistant model.", "cv2.fisheye")
    ] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.distortion) > (most := 4 if self.fisheye else 14):
            raise FieldError("distortion", f"{len(self.distortion)} coefficients; the model has {most}.")

    @property
    def centre(self) -> tuple[float, float]:
        return (
            (self.width - 1) / 2 if self.cx is None else self.cx,
            (self.height - 1) / 2 if self.cy is None else self.cy,
        )

    def k(self) -> Array:
        cx, cy = self.centre
        return np.array([[self.fx, self.skew, cx], [0, self.fy, cy], [0, 0, 1]])

    @allow_nan
    def lens(self, aspect: float, rules: ClipRules) -> Lens:
        cx, cy = np.add(self.centre, 0.5)  # from pixel centres to pixel edges
        left, right = float(-cx / self.fx), float((self.width - cx) / self.fx)
        bottom, top = float((cy - self.height) / self.fy), float(cy / self.fy)
        skew = -2 * self.skew / self.width
        return Lens(True, left, right, bottom, top, self.near, self.far, rules, self.reversed_z, skew=skew)

    def resized(self, width: int, height: int) -> "Intrinsics":
        """The same camera for the image scaled to another size."""
        x, y = width / self.width, height / self.height
        cx, cy = self.centre
        centre = {"cx": (cx + 0.5) * x - 0.5, "cy": (cy + 0.5) * y - 0.5}
        return self.replace(fx=self.fx * x, fy=self.fy * y, skew=self.skew * x, width=width, height=height, **centre)


class ProjectionMatrix(Record, frozen=True, kw_only=True, tag_field="kind", tag="matrix"):
    rows: Annotated[
        Rows,
        Doc(
            "Rows",
            "The matrix as on paper, used exactly as given under the API's clip rules.",
            "glUniformMatrix4fv(location, 1, GL_FALSE, columns)",
        ),
    ] = as_rows(np.eye(4))

    def lens(self, aspect: float, rules: ClipRules) -> Lens | None:
        return read_lens(np.array(self.rows), rules)

    def matrix(self, aspect: float, rules: ClipRules) -> Array:
        return np.array(self.rows)


Projection = Perspective | Frustum | Orthographic | Intrinsics | ProjectionMatrix


def from_lens(kind: type[Record], lens: Lens, size: tuple[int, int]) -> Projection:
    """The projection of that kind which is closest to the lens, following the image where it fits."""
    if kind is ProjectionMatrix:
        return ProjectionMatrix(rows=as_rows(lens.matrix()))
    near, far = significant(lens.near, 10), significant(lens.far, 10)
    follows = math.isclose(lens.aspect, size[0] / size[1], rel_tol=1e-6)
    if kind is Perspective:
        fov_y = significant(2 * math.degrees(math.atan(abs(lens.top - lens.bottom) / 2)), 10)
        aspect = None if follows else significant(lens.aspect, 10)
        return Perspective(fov_y=fov_y, aspect=aspect, near=near, far=far, reversed_z=lens.reversed_z)
    if kind is Intrinsics:
        width, height = size
        if lens.left == lens.right or lens.bottom == lens.top:
            raise InputError("A picture with no width or height has no intrinsics.")
        fx, fy = width / (lens.right - lens.left), height / (lens.top - lens.bottom)
        k = (fx, fy, -lens.left * fx - 0.5, lens.top * fy - 0.5, -lens.skew * width / 2)
        cells = dict(zip(("fx", "fy", "cx", "cy", "skew"), (significant(cell, 12) for cell in k), strict=True))
        plain = Intrinsics(width=width, height=height, near=near, far=far, reversed_z=lens.reversed_z)
        return plain.replace(**cells)
    scale = near if kind is Frustum else 1.0
    sides = {side: significant(getattr(lens, side) * scale, 10) for side in _SIDES}
    if follows and lens.right > 0 and math.isclose(lens.left, -lens.right):
        del sides["left"], sides["right"]
    box = Frustum() if kind is Frustum else Orthographic()
    return box.replace(**sides, near=near, far=far, reversed_z=lens.reversed_z)


def convert_projection(
    projection: Projection, kind: type[Record], subject_distance: float, size: tuple[int, int], rules: ClipRules
) -> Projection:
    """Another kind of projection that shows the subject at the same size."""
    aspect = size[0] / size[1]
    if isinstance(projection, kind):
        return projection
    if kind is ProjectionMatrix:
        return ProjectionMatrix(rows=as_rows(np.nan_to_num(projection.matrix(aspect, rules), posinf=0, neginf=0)))
    lens = projection.lens(aspect, rules)
    if lens is None or not np.isfinite(lens.matrix()).all():
        lens = Perspective().lens(aspect, rules)  # nothing of the old one can be kept
    if lens.perspective == (kind is Orthographic):
        scale = subject_distance if lens.perspective else 1 / subject_distance
        sides = {side: getattr(lens, side) * scale for side in _SIDES}
        lens = replace(lens, perspective=not lens.perspective, **sides)
        if not lens.perspective and math.isinf(lens.far):
            lens = replace(lens, far=100 * max(subject_distance, lens.near))
        if lens.perspective and lens.near <= 0:
            lens = replace(lens, near=subject_distance / 10)
    return from_lens(kind, lens, size)


def with_planes(projection: Projection, near: float, far: float, rules: ClipRules) -> Projection:
    """Other near and far planes, and the same picture between them."""
    if isinstance(projection, ProjectionMatrix):
        lens = projection.lens(1, rules)
        if lens is None:
            return projection
        rows = np.array(projection.rows)
        scale = abs(rows[3, 2]) if lens.perspective else rows[3, 3]
        rows[2] = replace(lens, near=near, far=far).matrix()[2] * scale
        return ProjectionMatrix(rows=as_rows(rows))
    if isinstance(projection, Frustum) and projection.near:
        # glFrustum's sides are on the near plane, so they move with it.
        projection = _scaled(projection, _SIDES, abs(near / projection.near), 10)
    return projection.replace(near=_storable(near), far=far if far == math.inf else _storable(far))


def widened(projection: Projection, factor: float, digits: int = 4) -> Projection:
    """A picture that takes in this many times the width and the height."""
    if isinstance(projection, Perspective):
        top = factor * math.tan(math.radians(projection.fov_y) / 2)
        return projection.replace(fov_y=significant(2 * math.degrees(math.atan(top)), digits))
    if isinstance(projection, ProjectionMatrix):
        return ProjectionMatrix(rows=as_rows(np.array(projection.rows) / [[factor], [factor], [1], [1]]))
    if isinstance(projection, Intrinsics):
        return _scaled(projection, ("fx", "fy", "skew"), 1 / factor, digits + 2)
    return _scaled(projection, _SIDES, factor, digits)


def _storable(value: float) -> float:
    """For what is worked out from numbers that are already near the end of a float's range."""
    return min(max(value, -LARGEST_NUMBER), LARGEST_NUMBER)


def _scaled(projection: Projection, names: tuple[str, ...], factor: float, digits: int) -> Projection:
    values = {name: getattr(projection, name) for name in names}
    return projection.replace(
        **{name: _storable(significant(value * factor, digits)) for name, value in values.items() if value}
    )
