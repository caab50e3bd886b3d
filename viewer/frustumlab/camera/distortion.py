"""Lens distortion in OpenCV's models. A matrix keeps lines straight, so the photo is straightened instead."""

import math

import numpy as np

from frustumlab.camera.projections import Intrinsics
from frustumlab.common.errors import Progress, no_progress
from frustumlab.common.numbers import number_text
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Pixels
from frustumlab.geometry.linalg import allow_nan

_BAND_PIXELS = 1 << 17
_MOST_COEFFICIENTS = 14


def is_distorted(camera: Intrinsics) -> bool:
    return camera.fisheye or any(camera.distortion)


@allow_nan
def distort(camera: Intrinsics, columns: Floats, rows: Floats) -> tuple[Floats, Floats]:
    """Where the real lens puts what a pinhole would put at these pixels."""
    cx, cy = camera.principal_point
    y = (rows - cy) / camera.fy
    x = (columns - cx - camera.skew * y) / camera.fx
    coefficients = [*camera.distortion, *[0.0] * _MOST_COEFFICIENTS]  # those left out are 0
    if camera.fisheye:
        x, y = _fisheye(x, y, coefficients)
    else:
        x, y = _radial_and_tangential(x, y, coefficients)
    tilt_x, tilt_y = coefficients[12:14]
    if tilt_x or tilt_y:
        x, y = _on_tilted_sensor(x, y, tilt_x, tilt_y)
    return camera.fx * x + camera.skew * y + cx, camera.fy * y + cy


def _fisheye(x: Floats, y: Floats, coefficients: list[float]) -> tuple[Floats, Floats]:
    """Points of the plane z = 1, distorted by OpenCV's fisheye model."""
    k1, k2, k3, k4 = coefficients[:4]
    radius = np.sqrt(x * x + y * y)
    angle = np.arctan(radius)
    scale = np.where(radius > 0, angle * np.polyval([k4, k3, k2, k1, 1], angle**2) / radius, 1)
    return x * scale, y * scale


def _radial_and_tangential(x: Floats, y: Floats, coefficients: list[float]) -> tuple[Floats, Floats]:
    """Points of the plane z = 1, distorted by OpenCV's usual model: radial (k), tangential (p) and thin prism (s)."""
    k1, k2, p1, p2 = coefficients[:4]
    k3, k4, k5, k6 = coefficients[4:8]
    s1, s2, s3, s4 = coefficients[8:12]
    r2 = x * x + y * y
    scale = np.polyval([k3, k2, k1, 1], r2) / np.polyval([k6, k5, k4, 1], r2)
    return (
        x * scale + 2 * p1 * x * y + p2 * (r2 + 2 * x * x) + (s1 + s2 * r2) * r2,
        y * scale + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y + (s3 + s4 * r2) * r2,
    )


def _on_tilted_sensor(x: Floats, y: Floats, tilt_x: float, tilt_y: float) -> tuple[Floats, Floats]:
    """The points on a sensor that is tilted by these angles, in radians."""
    about_y = linalg.rotation((0, 1, 0), -math.degrees(tilt_y))
    turn = (about_y @ linalg.rotation((1, 0, 0), -math.degrees(tilt_x)))[:3, :3]
    tilt = np.array([[turn[2, 2], 0, -turn[0, 2]], [0, turn[2, 2], -turn[1, 2]], [0, 0, 1]]) @ turn
    x, y, w = (a * x + b * y + c for a, b, c in tilt)
    return x / w, y / w


@allow_nan
def distortion_cost(camera: Intrinsics) -> tuple[float, float]:
    """How many pixels off the picture is if distortion is ignored: at worst, and on average."""
    columns, rows = np.meshgrid(np.linspace(0, camera.width - 1, 33), np.linspace(0, camera.height - 1, 33))
    x, y = distort(camera, columns, rows)
    shift = np.hypot(x - columns, y - rows)
    return float(shift.max()), float(shift.mean())


def describe_distortion(camera: Intrinsics) -> str:
    """A sentence on what ignoring the distortion costs; empty if there is none."""
    if not is_distorted(camera):
        return ""
    worst, average = distortion_cost(camera)
    return (
        f"Ignoring the lens distortion would cost up to {number_text(worst, 3)} pixels,"
        f" {number_text(average, 3)} on average."
    )


@allow_nan
def undistorted(photo: Pixels, camera: Intrinsics, progress: Progress = no_progress) -> Pixels:
    """The photo as a pinhole with the same K would have taken it. What the lens did not see is transparent."""
    height, width = photo.shape[:2]
    camera = camera.resized(width, height)
    result = np.empty_like(photo)
    # Each pixel is interpolated between four of the photo's; a transparent border stands for all outside it.
    padded = np.pad(photo, ((1, 2), (1, 2), (0, 0))).reshape(-1, 4)
    band = max(1, _BAND_PIXELS // width)
    for top in range(0, height, band):
        progress(top / height)
        x, y = distort(camera, *np.meshgrid(np.arange(width), np.arange(top, min(top + band, height))))
        across, column = np.modf(np.nan_to_num(x, nan=-1).clip(-1, width) + 1)
        down, row = np.modf(np.nan_to_num(y, nan=-1).clip(-1, height) + 1)
        first = (row * (width + 3) + column).astype(np.intp)
        a, b, c, d = (padded.take(first + step, axis=0).astype(np.float32) for step in (0, 1, width + 3, width + 4))
        across, down = across[..., None].astype(np.float32), down[..., None].astype(np.float32)
        upper, lower = a + (b - a) * across, c + (d - c) * across
        result[top : top + band] = upper + (lower - upper) * down + 0.5
    return result
