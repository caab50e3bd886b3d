"""What becomes of each fragment: the depth test, run as a GPU runs it."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np

from frustumlab.analysis.rasteriser import Fragments
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.scene.settings import State, cleared_depth, is_testing_depth

Fate = IntEnum("Fate", ["clipped", "culled", "failed", "overwritten", "visible"])

_COMPARISONS: dict[str, Any] = {
    "never": lambda new, old: np.zeros(len(new), bool),
    "less": np.less,
    "equal": np.equal,
    "lequal": np.less_equal,
    "greater": np.greater,
    "notequal": np.not_equal,
    "gequal": np.greater_equal,
    "always": lambda new, old: np.ones(len(new), bool),
}


@dataclass(frozen=True, eq=False)
class Outcome:
    fate: Array
    met: Array  # the stored depth that each fragment was compared with; NaN if it never was
    winner: Array  # by sample: the visible fragment, or -1


@allow_nan
def as_stored(depth: Array, bits: int) -> Array:
    steps = 2.0**bits - 1
    return depth.astype(np.float32).astype(float) if bits == 32 else np.round(depth * steps) / steps


def run_depth_test(fragments: Fragments, state: State, samples: int) -> Outcome:
    fate = np.full(len(fragments), Fate.overwritten)
    fate[fragments.is_culled] = Fate.culled
    fate[~(np.abs(fragments.depth - 0.5) <= 0.5 + 1e-12)] = Fate.clipped
    met, winner = np.full(len(fragments), np.nan), np.full(samples, -1)
    alive = np.flatnonzero(fate == Fate.overwritten)
    testing, bits = is_testing_depth(state), state.depth_bits or 24
    stored = np.full(samples, as_stored(np.array(cleared_depth(state)), bits))
    # Every sample's first fragment at once, then every second one, and so on.
    turn = np.arange(len(alive)) - np.searchsorted(fragments.sample[alive], fragments.sample[alive])
    for layer in np.split(alive[np.argsort(turn, kind="stable")], np.cumsum(np.bincount(turn))[:-1]):
        if testing:
            depth = as_stored(fragments.depth[layer], bits)
            met[layer] = stored[fragments.sample[layer]]
            passes = _COMPARISONS[state.depth_func](depth, met[layer])
            fate[layer[~passes]] = Fate.failed
            layer = layer[passes]
            if state.depth_write:
                stored[fragments.sample[layer]] = depth[passes]
        winner[fragments.sample[layer]] = layer
    fate[winner[winner >= 0]] = Fate.visible
    return Outcome(fate, met, winner)
