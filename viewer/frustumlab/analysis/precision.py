"""How close two surfaces can be before a depth buffer cannot tell them apart."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import Lens
from frustumlab.common.numbers import brief, round_up
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.scene.frame import Frame
from frustumlab.scene.frustum import spheres_eye

# Each buffer's bits, and the projection that goes with it.
BUFFERS: dict[str, tuple[int, Callable[[Lens], Lens]]] = {
    "16-bit": (16, lambda lens: lens),
    "24-bit": (24, lambda lens: lens),
    "float": (32, lambda lens: replace(lens, reversed_z=False)),
    "reversed float": (32, lambda lens: replace(lens, reversed_z=True, rules=ClipRules(zero_to_one=True))),
}
ARITHMETIC_STEPS = 2  # a GPU's own float arithmetic moves a depth by up to this many float steps


def buffer_name(frame: Frame) -> str:
    """Reversed z gains nothing unless depth runs from 0 to 1 throughout."""
    bits = frame.scene.state.depth_bits
    if bits == 32:
        return "reversed float" if frame.is_reversed and frame.rules.zero_to_one else "float"
    return f"{bits}-bit"


def has_precision(lens: Lens | None) -> TypeGuard[Lens]:
    if lens is None or not lens.far > max(lens.near, 0):
        return False
    return lens.near > 0 if lens.perspective else math.isfinite(lens.far)


@allow_nan
def depth_slope(lens: Lens, distance: ArrayLike) -> Array:
    """Window depth for each unit of distance."""
    distances = np.asarray(distance, float)
    if not lens.perspective:
        return np.full_like(distances, 1 / (lens.far - lens.near))
    return np.asarray(1 / ((1 / lens.near - 1 / lens.far) * distances**2))


@allow_nan
def float_step(lens: Lens, distance: ArrayLike) -> Array:
    """The spacing of 32-bit floats at this distance's depth, on the way to the buffer."""
    distances = np.asarray(distance, float)
    if lens.perspective:
        to_far = (1 / distances - 1 / lens.far) / (1 / lens.near - 1 / lens.far)
    else:
        to_far = (lens.far - distances) / (lens.far - lens.near)
    depth = (to_far if lens.reversed_z else 1 - to_far).clip(0, 1 - 2**-24)
    step = np.spacing(depth.astype(np.float32))
    if not lens.rules.zero_to_one:
        step = np.maximum(step, np.spacing(np.abs(2 * depth - 1).clip(0, 1 - 2**-24).astype(np.float32)) / 2)
    return np.asarray(step, float)


@allow_nan
def smallest_gap(lens: Lens, bits: int, distance: ArrayLike) -> Array:
    """One step of the buffer, as a distance."""
    return np.asarray((float_step(lens, distance) if bits == 32 else 1 / (2**bits - 1)) / depth_slope(lens, distance))


@allow_nan
def safe_gap(lens: Lens, bits: int, distance: ArrayLike) -> Array:
    """The gap from which surfaces no longer fight: one step, and the arithmetic's noise."""
    noise = ARITHMETIC_STEPS * float_step(lens, distance) / depth_slope(lens, distance)
    return np.asarray(smallest_gap(lens, bits, distance) + noise)


@allow_nan
def curing_near(lens: Lens, bits: int, distance: float, gap: float) -> float | None:
    """A round near plane at which that gap is safe twice over; None if it would have to pass the surfaces."""
    if lens.perspective:
        shortage = 2 * safe_gap(lens, bits, distance) / gap
        near = round_up(float(1 / ((1 / lens.near - 1 / lens.far) / shortage + 1 / lens.far)))
        if near < distance and safe_gap(replace(lens, near=near), bits, distance) <= gap:
            return near
    return None


def object_ranges(frame: Frame) -> list[tuple[str, float, float]]:
    """Each object's name and its nearest and farthest distance, over its whole spin."""
    spheres = spheres_eye(frame)
    ranges = []
    for item, (centre, radius) in zip(frame.placed, spheres, strict=True) if len(spheres) == len(frame.placed) else ():
        distances = (
            frame.distance(centre) + np.array([-radius, radius])
            if item.object.spin
            else frame.distance(item.corners_eye)
        )
        ranges.append((item.object.name, float(distances.min()), float(distances.max())))
    return ranges


@dataclass(frozen=True)
class Answer:
    text: str
    fights: bool = False
    near: float | None = None


def do_they_fight(frame: Frame, distance: float, gap: float) -> Answer:
    lens, bits = frame.lens, frame.scene.state.depth_bits
    if not bits:
        return Answer("There is no depth buffer, so draw order decides.")
    if not has_precision(lens):
        return Answer("This projection has no usable range of depth.")
    if not lens.near <= distance <= lens.far:
        return Answer(
            f"{brief(distance)} is outside near {brief(lens.near)} to far {brief(lens.far)}, so they are clipped."
        )
    if gap <= 0:
        return Answer("They coincide, so they fight whatever the near plane.", True)
    needed = float(safe_gap(lens, bits, distance))
    limit = f"{buffer_name(frame)} needs {brief(needed, 2)} at this distance."
    if gap >= needed:
        return Answer(f"No: {limit}")
    near = curing_near(lens, bits, distance, gap)
    return Answer(
        f"Yes: {limit} " + (f"Near = {brief(near)} cures it." if near else "No near plane cures it."), True, near
    )
