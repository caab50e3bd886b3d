"""The time scrubber, which spans one turn of the slowest object."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.basic import row, text_label, tip
from frustumlab_ui.widgets.controls import Slider


class Transport(QWidget):
    def __init__(self, context: Context, play: QAction) -> None:
        super().__init__(toolTip=tip("The moment of the spin. It is not saved with the scene.", "--time SECONDS"))
        self._ui, self._play = context, play
        self.slider, self._label = Slider(0, 1, steps=360), text_label(faint=True, wrap=False)
        self.slider.setAccessibleName("Time")
        self.slider.setFixedWidth(170)
        self._label.setFixedWidth(self.fontMetrics().horizontalAdvance("000.0 s"))
        self.setLayout(row(self.slider, self._label, spacing=8))
        self.setFixedWidth(self.sizeHint().width())
        self.slider.moved.connect(self._scrub)
        context.store.frame_changed.connect(self._show_time)
        context.clock.changed.connect(self._show_state)
        self._show_state()

    def _scrub(self, share: float) -> None:
        if self._ui.clock.is_playing:
            self._ui.clock.play(False)
        self._ui.store.set_time(min(share, 0.9999) * self._ui.clock.period)

    def _show_state(self) -> None:
        clock = self._ui.clock
        self._ui.theme.set_themed_icon(self._play, "pause" if clock.is_running else "play")
        self._play.setEnabled(bool(clock.period))
        self.setEnabled(bool(clock.period))
        self._show_time()

    def _show_time(self) -> None:
        period = self._ui.clock.period
        seconds = self._ui.store.frame.time % period if period else 0.0
        self.slider.show_value(seconds / (period or 1))
        self._label.setText(f"{seconds:.1f} s")
