"""The scenes and times of an animation: one turn of the spin, or a sweep of a number."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.records.keys import field_at
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import edited, turn_seconds

MOST_FRAMES = 3600
DEFAULT_FRAMES = 60


@dataclass(frozen=True)
class Sweep:
    key: str  # a dotted key, or "time"
    start: Any
    stop: Any


@dataclass(frozen=True)
class Animation:
    frames: int = DEFAULT_FRAMES
    sweep: Sweep | None = None
    fps: float = 25.0

    def __post_init__(self) -> None:
        if not 1 <= self.frames <= MOST_FRAMES:
            raise InputError(f"frames: expected 1 to {MOST_FRAMES:,}, found {self.frames:,}.")
        if not 0.1 <= self.fps <= 100:
            raise InputError(f"fps: expected 0.1 to 100, found {self.fps:g}.")

    def of(self, first: Frame) -> list[Frame]:
        sweep = self.sweep
        if sweep is None:
            if not (turn := turn_seconds(first.scene)):
                raise InputError(
                    "nothing in the scene spins, so every frame would be the same. Sweep a number instead."
                )
            times = first.time + np.linspace(0, turn, self.frames, endpoint=False)
        elif sweep.key == "time":
            times = self._values(sweep, logarithmic=False)
            if times.ndim != 1:
                raise InputError("time: a sweep runs between two numbers.")
        else:
            field = field_at(first.scene, sweep.key)
            if field.shape not in ("number", "integer", "vector", "matrix", "numbers"):
                raise InputError(f"{sweep.key}: only a number can be swept.")
            values = self._values(sweep, logarithmic=field.doc.logarithmic)
            values = values.round() if field.shape == "integer" else values
            return [first.showing(edited(first.scene, {sweep.key: value}, first.size)) for value in values.tolist()]
        return [Frame(first.scene, first.size, float(time), first.assets) for time in times]

    def _values(self, sweep: Sweep, *, logarithmic: bool) -> Any:
        """Evenly along the field's own slider: near and far change by equal factors."""
        try:
            ends = np.array([sweep.start, sweep.stop], float)
        except (ValueError, TypeError):
            ends = np.array([np.nan])
        if not (np.abs(ends) < 1e30).all():
            raise InputError(f"{sweep.key}: a sweep runs between two finite numbers, not {sweep.start}:{sweep.stop}.")
        return (np.geomspace if logarithmic and (ends > 0).all() else np.linspace)(ends[0], ends[1], self.frames)
