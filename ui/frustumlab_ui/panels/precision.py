"""The depth precision plot, and whether two surfaces a given gap apart z-fight."""

from typing import TYPE_CHECKING

from frustumlab.analysis.precision import FightVerdict, z_fighting_verdict
from frustumlab.common.numbers import number_text, significant
from frustumlab.figures.precision_plot import precision_chart
from frustumlab_ui.panels.panel import Panel
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.buttons import button
from frustumlab_ui.widgets.layout import STRETCH, column, row
from frustumlab_ui.widgets.text import text_label, tooltip
from frustumlab_ui.widgets.text_box import NumberBox

if TYPE_CHECKING:
    from frustumlab_ui.plots.chart_view import ChartView

_PLOT_LINES = 12  # the least height of the plot, in lines of text


class PrecisionPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context.store.frame_inputs_changed, context.theme.changed)
        self._context = context
        self._store = context.store
        self.view: ChartView | None = None
        self._gap = 0.01
        self._distance: float | None = None  # None: the target's
        self._answer = FightVerdict("")
        self.question: tuple[float, float] | None = None  # the distance and the gap, as the plot last marked them
        self.gap = NumberBox(self._set_gap)
        self.distance = NumberBox(self._set_distance, optional=True)
        self.gap.setToolTip(tooltip("How far apart the two surfaces are, along the line of sight."))
        self.distance.setToolTip(tooltip("How far they are from the eye. Left empty: the target's distance."))
        self.answer = text_label()
        self.fix = button("", self._move_near_plane, "Moves the near plane out far enough.")
        question = row(
            text_label("Do surfaces", wrap=False),
            self.gap,
            text_label("apart at", wrap=False),
            self.distance,
            text_label("fight?", wrap=False),
            STRETCH,
        )
        answer = row(self.answer, self.fix)
        answer.setStretch(0, 1)
        self._column = column(column(question, answer, margin=6, spacing=3), spacing=0)
        self.setLayout(self._column)

    def needed_height(self, width: int) -> int:
        below_plot = self._column.itemAt(self._column.count() - 1)
        assert below_plot is not None
        return below_plot.heightForWidth(width) + _PLOT_LINES * self.fontMetrics().lineSpacing()

    def _set_gap(self, gap: float | None) -> None:
        self._gap = gap or 0.0
        self.refresh()

    def _set_distance(self, distance: float | None) -> None:
        self._distance = distance
        self.refresh()

    def _move_near_plane(self) -> None:
        frame = self._store.frame
        if frame.shown_camera.lens is not None and self._answer.near is not None:
            projection = frame.shown_camera.given_projection.with_planes(
                self._answer.near, frame.shown_camera.lens.far, frame.shown_camera.rules
            )
            self._store.edit_tables("change near", projection=projection)

    def refresh(self) -> None:
        from frustumlab_ui.plots.chart_view import ChartView  # not sooner: pyqtgraph would delay the first picture

        if self.view is None:
            self.view = ChartView()
            self._column.insertWidget(0, self.view, 1)
        frame = self._store.frame
        palette = self._context.theme.palette
        distance = self._distance
        self.gap.show_value(self._gap)
        self.distance.show_value(distance)
        if distance is None:
            distance = significant(frame.shown_group.subject_distance, 3)
        self.distance.setPlaceholderText(number_text(distance))
        self._answer = z_fighting_verdict(frame.shown_pass, distance, self._gap)
        self.answer.setText(self._answer.text)
        self.fix.setVisible(self._answer.near is not None)
        self.fix.setText(f"Set near to {number_text(self._answer.near or 0)}")
        self.question = distance, self._gap
        self.view.show_chart(precision_chart(frame, palette, question=self.question), palette)
