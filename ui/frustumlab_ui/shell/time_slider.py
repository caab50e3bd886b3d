"""The time slider, which spans one turn of the slowest object."""

from PySide6.QtWidgets import QWidget

from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.layout import row
from frustumlab_ui.widgets.slider import Slider
from frustumlab_ui.widgets.text import text_label, tooltip


class TimeSlider(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__(toolTip=tooltip("The moment of the spin. It is not saved with the scene.", "--time SECONDS"))
        self._context = context
        self.slider = Slider(0, 1, steps=360)
        self._label = text_label(faint=True, wrap=False)
        self.slider.setAccessibleName("Time")
        self.slider.setFixedWidth(170)
        self._label.setFixedWidth(self.fontMetrics().horizontalAdvance("000.0 s"))
        self.setLayout(row(self.slider, self._label, spacing=8))
        self.setFixedWidth(self.sizeHint().width())
        self.slider.moved.connect(self._scrub)
        context.store.frame_changed.connect(self._show_time)
        context.clock.changed.connect(self._show_state)
        self._show_state()

    def _scrub(self, fraction: float) -> None:
        if self._context.clock.is_playing:
            self._context.clock.play(False)
        self._context.store.set_time(min(fraction, 0.9999) * self._context.clock.period)

    def _show_state(self) -> None:
        self.setEnabled(self._context.clock.period != 0)
        self._show_time()

    def _show_time(self) -> None:
        period = self._context.clock.period
        seconds = self._context.store.frame.time % period if period else 0.0
        self.slider.show_value(seconds / (period or 1))
        self._label.setText(f"{seconds:.1f} s")
