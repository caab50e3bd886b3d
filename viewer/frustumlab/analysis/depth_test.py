"""What becomes of each fragment: the clears and the depth test, run as a GPU runs them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from frustumlab.analysis.rasteriser import Fragments, Grid
from frustumlab.geometry.arrays import Floats, Indices, Mask
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw import RenderPass
from frustumlab.scene.frame import Frame

# In the order of how far the fragment got.
Fate = IntEnum("Fate", ["clipped", "culled", "failed", "overwritten", "visible"])

_COMPARISONS: dict[str, Callable[[Floats, Floats], Mask]] = {
    "never": lambda new, stored: np.zeros(len(new), bool),
    "less": np.less,
    "equal": np.equal,
    "lequal": np.less_equal,
    "greater": np.greater,
    "notequal": np.not_equal,
    "gequal": np.greater_equal,
    "always": lambda new, stored: np.ones(len(new), bool),
}


@dataclass(frozen=True, eq=False)
class Outcome:
    fate: Indices  # by fragment
    stored: Floats  # by fragment: the stored depth that it was compared with; NaN if it never was
    cleared_by: Indices  # by fragment: the pass whose clear wiped it from the picture, or -1
    winner: Indices  # by sample: the visible fragment, or -1


@allow_nan
def as_stored(depth: Floats, bits: int) -> Floats:
    """The depths as a buffer of so many bits holds them. 32 bits are a float, and 64 lose nothing."""
    if bits == 64:
        return depth
    if bits == 32:
        return depth.astype(np.float32).astype(float)
    steps = 2.0**bits - 1
    return np.round(depth * steps) / steps


def run_depth_test(
    frame: Frame, passes: Sequence[RenderPass], grid: Grid, fragments: Fragments, *, is_exact: bool = False
) -> Outcome:
    """The outcome for the fragments of these passes, starting from the frame's freshly cleared image.

    With `is_exact`, depths are compared without the buffer's rounding.
    """
    fate = np.full(len(fragments), Fate.overwritten)
    fate[fragments.is_culled] = Fate.culled
    is_outside_range = np.abs(fragments.depth - 0.5) > 0.5 + 1e-12
    fate[is_outside_range | np.isnan(fragments.depth)] = Fate.clipped
    outcome = Outcome(fate, np.full(len(fragments), np.nan), np.full(len(fragments), -1), np.full(grid.count, -1))
    first_state = frame.passes[0].state
    bits = 64 if is_exact else first_state.depth_bits or 24
    depth_buffer = as_stored(np.full(grid.count, first_state.cleared_depth), bits)
    for render_pass in passes:
        if clear := render_pass.clear:
            is_cleared = grid.is_in(clear.box(frame.size))
            if clear.depth:
                depth_buffer[is_cleared] = as_stored(np.array(render_pass.state.cleared_depth), bits)
            if clear.color:
                outcome.cleared_by[outcome.winner[is_cleared & (outcome.winner >= 0)]] = render_pass.index
                outcome.winner[is_cleared] = -1
        _draw_pass(render_pass, fragments, depth_buffer, 64 if is_exact else render_pass.state.depth_bits, outcome)
    fate[outcome.winner[outcome.winner >= 0]] = Fate.visible
    return outcome


def _draw_pass(
    render_pass: RenderPass, fragments: Fragments, depth_buffer: Floats, bits: int, outcome: Outcome
) -> None:
    """Tests the pass's fragments, and writes those that pass into the depth buffer and the outcome."""
    state = render_pass.state
    fragment_indices = np.flatnonzero((fragments.pass_index == render_pass.index) & (outcome.fate == Fate.overwritten))
    # Samples are independent, so every sample's first fragment is tested at once, then every second one, and so on.
    turn = np.arange(len(fragment_indices)) - np.searchsorted(
        fragments.sample[fragment_indices], fragments.sample[fragment_indices]
    )
    for layer in np.split(fragment_indices[np.argsort(turn, kind="stable")], np.cumsum(np.bincount(turn))[:-1]):
        passed = layer
        if state.is_testing_depth:
            depth = as_stored(fragments.depth[layer], bits)
            outcome.stored[layer] = depth_buffer[fragments.sample[layer]]
            passes_test = _COMPARISONS[state.depth_func](depth, outcome.stored[layer])
            outcome.fate[layer[~passes_test]] = Fate.failed
            passed = layer[passes_test]
            if state.depth_write:
                depth_buffer[fragments.sample[passed]] = depth[passes_test]
        outcome.winner[fragments.sample[passed]] = passed
