"""Plays the spin. While it is paused, or nothing spins, no timer runs.

Each step waits for the last one to reach the screen, and then rests a little. A steady timer would leave a slow
machine no idle time, and Windows delivers ordinary timers only when it is idle.
"""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from frustumlab.scene.scene import turn_seconds
from frustumlab_ui.state.store import Store

_FRAME_MS, _REST_MS = 16, 3


class Clock(QObject):
    changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store, self.is_playing, self._last = store, True, 0.0
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.period = 0.0  # seconds for the slowest object to turn once; 0 if none does
        store.scene_changed.connect(self._follow_scene)
        self._follow_scene()

    @property
    def is_running(self) -> bool:
        return self.is_playing and bool(self.period)

    def play(self, playing: bool) -> None:
        self.is_playing = playing
        if self.is_running:
            self._last = time.perf_counter()
            self._timer.start(_FRAME_MS)
        else:
            self._timer.stop()
        self.changed.emit()

    def frame_shown(self) -> None:
        if self.is_running and not self._timer.isActive():
            self._timer.start(max(_FRAME_MS - round(1000 * (time.perf_counter() - self._last)), _REST_MS))

    def _follow_scene(self) -> None:
        if (period := turn_seconds(self._store.scene)) != self.period:
            self.period = period
            self.play(self.is_playing)

    def _tick(self) -> None:
        before, self._last = self._last, time.perf_counter()
        self._store.set_time(self._store.frame.time + self._last - before)
