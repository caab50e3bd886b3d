"""Plays the spin. While it is paused, or nothing spins, no timer runs."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from frustumlab.core.scene import turn_seconds
from frustumlab.ui.store import Store


class Clock(QObject):
    changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store, self.is_playing, self._last = store, True, 0.0
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.period = 0.0  # seconds for the slowest object to turn once; 0 if none does
        store.scene_changed.connect(self._follow_scene)
        self._follow_scene()

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def play(self, playing: bool) -> None:
        self.is_playing = playing
        if playing and self.period:
            self._last = time.monotonic()
            self._timer.start()
        else:
            self._timer.stop()
        self.changed.emit()

    def _follow_scene(self) -> None:
        if (period := turn_seconds(self._store.scene)) != self.period:
            self.period = period
            self.play(self.is_playing)

    def _tick(self) -> None:
        before, self._last = self._last, time.monotonic()
        self._store.set_time(self._store.frame.time + self._last - before)
