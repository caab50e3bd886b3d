"""How close two surfaces can be before a depth buffer cannot tell them apart.

With perspective, the window depth at distance z is (1 / near - 1 / z) / (1 / near - 1 / far): 0 at near, 1 at far, and
a straight line in 1 / z. Its derivative is

    slope = 1 / ((1 / near - 1 / far) z²)

A buffer of b bits has steps of 1 / (2^b - 1), so one step is a distance of

    gap = step / slope = z² (far - near) / (far near (2^b - 1))

Without perspective the slope is 1 / (far - near) everywhere. A float buffer's step is the spacing of floats at that
depth, which is in proportion to the depth. Reversed z makes the depth about near / z, so the gap grows as z, not z².
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import Lens
from frustumlab.common.numbers import number_text, round_up
from frustumlab.geometry.arrays import Floats
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw import RenderPass
from frustumlab.scene.draw_group import DrawGroup

# Each buffer's bits, and the projection that goes with it.
BUFFERS: dict[str, tuple[int, Callable[[Lens], Lens]]] = {
    "16-bit": (16, lambda lens: lens),
    "24-bit": (24, lambda lens: lens),
    "float": (32, lambda lens: replace(lens, reversed_z=False)),
    "reversed float": (32, lambda lens: replace(lens, reversed_z=True, rules=ClipRules(zero_to_one=True))),
}
ARITHMETIC_STEPS = 2  # a GPU's own float arithmetic moves a depth by up to this many float steps


def buffer_name(render_pass: RenderPass) -> str:
    """Which of BUFFERS the pass draws into."""
    bits, camera = render_pass.state.depth_bits, render_pass.camera
    if bits != 32:
        return f"{bits}-bit"
    # Reversed z gains nothing unless depth runs from 0 to 1 throughout.
    return "reversed float" if camera.is_reversed and camera.rules.zero_to_one else "float"


def has_valid_depth_range(lens: Lens | None) -> TypeGuard[Lens]:
    """Whether the lens has a range of depth that the formulas hold for."""
    if lens is None or not lens.far > max(lens.near, 0):
        return False
    return lens.near > 0 if lens.perspective else math.isfinite(lens.far)


@allow_nan
def window_depth(lens: Lens, distance: ArrayLike) -> Floats:
    """The depth, from 0 to 1 between the planes, that a point at this distance gets."""
    to_far = _fraction_to_far(lens, distance)
    return to_far if lens.reversed_z else 1 - to_far


@allow_nan
def distance_at_depth(lens: Lens, depth: ArrayLike) -> Floats:
    """The distance that gets this window depth."""
    to_far = np.asarray(depth, float) if lens.reversed_z else 1 - np.asarray(depth, float)
    if lens.perspective:
        return np.asarray(1 / (to_far / lens.near + (1 - to_far) / lens.far))
    return np.asarray(to_far * lens.near + (1 - to_far) * lens.far)


def _fraction_to_far(lens: Lens, distance: ArrayLike) -> Floats:
    """How much of the range of depth lies beyond this distance."""
    distances = np.asarray(distance, float)
    if lens.perspective:
        return np.asarray((1 / distances - 1 / lens.far) / (1 / lens.near - 1 / lens.far))
    return np.asarray((lens.far - distances) / (lens.far - lens.near))


@allow_nan
def depth_slope(lens: Lens, distance: ArrayLike) -> Floats:
    """How much the window depth changes over one unit of distance."""
    distances = np.asarray(distance, float)
    if not lens.perspective:
        return np.full_like(distances, 1 / (lens.far - lens.near))
    return np.asarray(1 / ((1 / lens.near - 1 / lens.far) * distances**2))


@allow_nan
def float_step(lens: Lens, distance: ArrayLike) -> Floats:
    """The coarsest spacing of 32-bit floats that this distance's depth meets on its way to the buffer."""
    depth = window_depth(lens, distance).clip(0, 1 - 2**-24)
    step = np.spacing(depth.astype(np.float32))
    if not lens.rules.zero_to_one:  # it was a float as 2 depth - 1 first, where a small depth is near -1
        step = np.maximum(step, np.spacing(np.abs(2 * depth - 1).clip(0, 1 - 2**-24).astype(np.float32)) / 2)
    return np.asarray(step, float)


@allow_nan
def smallest_gap(lens: Lens, bits: int, distance: ArrayLike) -> Floats:
    """One step of the buffer, as a distance."""
    step = float_step(lens, distance) if bits == 32 else 1 / (2**bits - 1)
    return np.asarray(step / depth_slope(lens, distance))


@allow_nan
def safe_gap(lens: Lens, bits: int, distance: ArrayLike) -> Floats:
    """The gap from which surfaces no longer fight: one step, and the arithmetic's noise."""
    noise = ARITHMETIC_STEPS * float_step(lens, distance) / depth_slope(lens, distance)
    return np.asarray(smallest_gap(lens, bits, distance) + noise)


@allow_nan
def near_plane_for_gap(lens: Lens, bits: int, distance: float, gap: float) -> float | None:
    """A round near plane at which that gap is safe twice over; None if it would have to pass the surfaces."""
    if not lens.perspective:
        return None
    # The safe gap is in proportion to 1 / near - 1 / far, so that must shrink by as much as the gap must.
    excess = 2 * safe_gap(lens, bits, distance) / gap
    near = round_up(float(1 / ((1 / lens.near - 1 / lens.far) / excess + 1 / lens.far)))
    if near < distance and safe_gap(replace(lens, near=near), bits, distance) <= gap:
        return near
    return None


@allow_nan
def distance_ranges(group: DrawGroup) -> tuple[Floats, Floats]:
    """Each draw's nearest and farthest distance, over its whole spin; NaN where its matrices are not finite."""
    middle, radii = group.camera.distance(group.spheres_eye.centres), group.spheres_eye.radii
    nearest = np.where(group.is_spinning, middle - radii, group.corner_distances.min(axis=1))
    farthest = np.where(group.is_spinning, middle + radii, group.corner_distances.max(axis=1))
    is_finite = np.isfinite(group.corners_eye).all(axis=(1, 2)) & np.isfinite(radii)
    return np.where(is_finite, nearest, np.nan), np.where(is_finite, farthest, np.nan)


@dataclass(frozen=True)
class FightVerdict:
    """Whether two surfaces z-fight."""

    text: str
    fights: bool = False
    near: float | None = None  # a near plane that cures it


def z_fighting_verdict(render_pass: RenderPass, distance: float, gap: float) -> FightVerdict:
    """The verdict on two surfaces this far from the eye, and this far apart along the line of sight."""
    lens, bits = render_pass.camera.lens, render_pass.state.depth_bits
    if not bits:
        return FightVerdict("There is no depth buffer, so draw order decides.")
    if not has_valid_depth_range(lens):
        return FightVerdict("This projection has no usable range of depth.")
    if not lens.near <= distance <= lens.far:
        planes = f"near {number_text(lens.near)} to far {number_text(lens.far)}"
        return FightVerdict(f"{number_text(distance)} is outside {planes}, so they are clipped.")
    if gap <= 0:
        return FightVerdict("They coincide, so they fight whatever the near plane.", True)
    needed = float(safe_gap(lens, bits, distance))
    limit = f"{buffer_name(render_pass)} needs {number_text(needed, 2)} at this distance."
    if gap >= needed:
        return FightVerdict(f"No: {limit}")
    near = near_plane_for_gap(lens, bits, distance, gap)
    cure = f"Near = {number_text(near)} cures it." if near else "No near plane cures it."
    return FightVerdict(f"Yes: {limit} {cure}", True, near)
