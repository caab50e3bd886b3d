"""The scenes and times of an animation: one turn of the spin, or a sweep of a number."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.editing.keys import edited, with_table_for
from frustumlab.geometry.arrays import Floats
from frustumlab.records.keys import field_at
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import turn_seconds

MOST_FRAMES = 3600
DEFAULT_FRAMES = 60


@dataclass(frozen=True)
class Sweep:
    key: str  # a dotted key, or "time"
    start: Any
    stop: Any

    def values(self, count: int, *, logarithmic: bool) -> Floats:
        """Values from start to stop, by equal steps or, if logarithmic and both are positive, by equal factors."""
        error = InputError(f"{self.key}: a sweep runs between two finite numbers, not {self.start}:{self.stop}.")
        try:
            ends = np.array([self.start, self.stop], float)
        except (ValueError, TypeError):
            raise error from None
        if not (np.abs(ends) < 1e30).all():
            raise error
        if logarithmic and (ends > 0).all():
            return np.asarray(np.geomspace(ends[0], ends[1], count))
        return np.asarray(np.linspace(ends[0], ends[1], count))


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

    def frames_from(self, first: Frame) -> list[Frame]:
        """Every frame of the animation: `first` with its time or the swept key changed."""
        if self.sweep is None:
            times = self._times_of_one_turn(first)
        elif self.sweep.key == "time":
            times = self.sweep.values(self.frames, logarithmic=False)
            if times.ndim != 1:
                raise InputError("time: a sweep runs between two numbers.")
        else:
            return self._swept_frames(first, self.sweep)
        return [Frame(first.scene, first.size, float(time), first.assets) for time in times]

    def _times_of_one_turn(self, first: Frame) -> Floats:
        seconds = turn_seconds(first.scene)
        if not seconds:
            raise InputError("nothing in the scene spins, so every frame would be the same. Sweep a number instead.")
        return first.time + np.linspace(0, seconds, self.frames, endpoint=False)

    def _swept_frames(self, first: Frame, sweep: Sweep) -> list[Frame]:
        field = field_at(with_table_for(first.scene, sweep.key), sweep.key)
        if field.value_type not in ("number", "integer", "vector", "rectangle", "matrix", "numbers"):
            raise InputError(f"{sweep.key}: only a number can be swept.")
        values = sweep.values(self.frames, logarithmic=field.spec.logarithmic)
        if field.value_type == "integer":
            values = values.round()
        return [first.with_scene(edited(first.scene, {sweep.key: value}, first.size)) for value in values.tolist()]
