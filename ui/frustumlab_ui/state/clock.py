"""Advances the frame's time, which spins the objects. While it is paused, or nothing spins, no timer runs."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from frustumlab.scene.scene import turn_seconds
from frustumlab_ui.state.store import Store

_FRAME_MS = 16
_MIN_IDLE_MS = 3


class Clock(QObject):
    changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self.is_playing = True
        self._last_step_time = 0.0
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._step)
        self.period = 0.0  # seconds for the slowest object to turn once; 0 if none does
        store.scene_changed.connect(self._update_period)
        self._update_period()

    @property
    def is_running(self) -> bool:
        """Whether time advances: it is playing, and something spins."""
        return self.is_playing and bool(self.period)

    def play(self, playing: bool) -> None:
        self.is_playing = playing
        if self.is_running:
            self._last_step_time = time.perf_counter()
            self._timer.start(_FRAME_MS)
        else:
            self._timer.stop()
        self.changed.emit()

    def schedule_next_step(self) -> None:
        """Called when a frame has reached the screen.

        A steady timer would leave a slow machine no idle time, and Windows delivers ordinary timers only when idle.
        """
        if self.is_running and not self._timer.isActive():
            elapsed_ms = round(1000 * (time.perf_counter() - self._last_step_time))
            self._timer.start(max(_FRAME_MS - elapsed_ms, _MIN_IDLE_MS))

    def _update_period(self) -> None:
        if (period := turn_seconds(self._store.scene)) != self.period:
            self.period = period
            self.play(self.is_playing)

    def _step(self) -> None:
        now = time.perf_counter()
        elapsed = now - self._last_step_time
        self._last_step_time = now
        self._store.set_time(self._store.frame.time + elapsed)
