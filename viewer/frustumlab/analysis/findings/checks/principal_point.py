"""`principal-point`: cx or cy lies outside the image, or is the middle of an image of another size."""

import math
from collections.abc import Iterator

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.analysis.findings.fixes import projection_fix
from frustumlab.camera.projections import Intrinsics
from frustumlab.common.numbers import number_text
from frustumlab.geometry.image_size import LARGEST_SIDE, Size

# As fractions of the image's side. Real lenses are within about 4% of the middle.
_MOST_OFF_MIDDLE = 0.1
_MOST_OFF_OTHER_MIDDLE = 0.04
_RESIZE_FACTORS = (2, 4, 8, 3, 1.5)
_USUAL_SIZES = (
    *((320, 240), (640, 360), (640, 480), (752, 480), (800, 600), (848, 480), (960, 540), (1024, 768)),
    *((1280, 720), (1280, 960), (1280, 1024), (1600, 1200), (1920, 1080), (1920, 1440), (3840, 2160), (4032, 3024)),
)


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    lens = evidence.camera.given_projection
    if not isinstance(lens, Intrinsics) or lens.is_size_assumed:
        return
    off_middle = _off_middle(lens, lens.image_size)
    if off_middle < _MOST_OFF_MIDDLE:
        return
    cx, cy = lens.principal_point
    point, image = (
        f"The principal point ({number_text(cx)}, {number_text(cy)})",
        f"the {lens.width}x{lens.height} image",
    )
    place = f"lies outside {image}" if off_middle > 0.5 else f"is far from the middle of {image}"
    if min(cx, cy) > 0 and max(cx, cy) < 1 and max(abs(lens.fx), abs(lens.fy)) < 20:
        message = f"{point} and fx = {number_text(lens.fx)} look like fractions of {image}, where pixels are wanted."
        fix = _fractions_fix(evidence, lens)
    elif other := _size_that_fits(lens):
        message = f"{point} {place}, and fits {other[0]}x{other[1]}. {_likely_cause(lens.image_size, other)}"
        fix = _size_fix(evidence, lens, other)
    elif off_middle > 0.5 or cx == cy == 0:
        message = (
            f"{point} {place}. It counts from the top left pixel, and only a crop or a shifted lens puts it there."
        )
        line = f"cx = {number_text((lens.width - 1) / 2)}; cy = {number_text((lens.height - 1) / 2)};"
        fix = projection_fix(evidence, "Put the principal point in the middle", lens.replace(cx=None, cy=None), line)
    else:
        return
    yield Finding("principal-point", "warning", message, fix, places=("sides",))


def _off_middle(lens: Intrinsics, size: Size) -> float:
    """How far the principal point is from the middle of an image of this size; 0.5 is at its edge."""
    return max(abs((place + 0.5) / side - 0.5) for place, side in zip(lens.principal_point, size, strict=True))


def _size_that_fits(lens: Intrinsics) -> Size | None:
    """The image on its side, or resized, or else the nearest usual size."""
    width, height = lens.image_size
    factors = (*_RESIZE_FACTORS, *(1 / factor for factor in _RESIZE_FACTORS))
    related = [(height, width), *((round(width * factor), round(height * factor)) for factor in factors)]
    for sizes in ([size for size in related if min(size) > 0 and max(size) <= LARGEST_SIDE], _USUAL_SIZES):
        best = min(sizes, key=lambda size: _off_middle(lens, size))
        if _off_middle(lens, best) < _MOST_OFF_OTHER_MIDDLE:
            return best
    return None


def _has_same_shape(size: Size, other: Size) -> bool:
    return math.isclose(size[0] / size[1], other[0] / other[1], rel_tol=0.01)


def _likely_cause(size: Size, other: Size) -> str:
    if other == size[::-1]:
        return "Width and height may be swapped, as in numpy's shape, or the photo turned by its EXIF tag."
    if _has_same_shape(size, other):
        return "The image may have been resized, and K not scaled with it."
    return "K may be from another of the camera's modes, or the image cropped."


def _size_fix(evidence: RasterEvidence, lens: Intrinsics, other: Size) -> Fix:
    as_calibrated = lens.calibrated_at(other)
    if _has_same_shape(lens.image_size, other):
        line = f"K[:2] *= {number_text(lens.width / other[0])}"
        return projection_fix(evidence, "Scale K to the image", as_calibrated.resized(*lens.image_size), line)
    line = f"width, height = {other[0]}, {other[1]}"
    return projection_fix(evidence, f"Make the calibration's size {other[0]}x{other[1]}", as_calibrated, line)


def _fractions_fix(evidence: RasterEvidence, lens: Intrinsics) -> Fix:
    (cx, cy), (width, height) = lens.principal_point, lens.image_size
    in_pixels = lens.replace(fx=lens.fx * width, fy=lens.fy * height, cx=cx * width - 0.5, cy=cy * height - 0.5)
    return projection_fix(evidence, "Turn K into pixels", in_pixels, f"K[0] *= {width}; K[1] *= {height}")
