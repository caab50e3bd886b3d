"""The depth precision plot, and the question that goes with it."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from frustumlab.analysis.precision import Answer, do_they_fight
from frustumlab.camera.projections import with_planes
from frustumlab.common.numbers import brief, significant
from frustumlab.figures.precision_plot import precision_chart
from frustumlab.scene.scene import subject_distance
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.basic import Panel, button, column, row, text_label, tip
from frustumlab_ui.widgets.controls import NumberBox

if TYPE_CHECKING:
    from frustumlab_ui.plots.chart_view import ChartView


class PrecisionPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context.store.setup_changed, context.theme.changed)
        self._ui, self._store = context, context.store
        self.view: ChartView | None = None
        self._asked: dict[str, float | None] = {"gap": 0.01, "distance": None}
        self._answer = Answer("")
        self.gap = NumberBox(lambda value: self._ask("gap", value))
        self.distance = NumberBox(lambda value: self._ask("distance", value), optional=True)
        self.gap.setToolTip(tip("How far apart the two surfaces are, along the line of sight."))
        self.distance.setToolTip(tip("How far they are from the eye. Left empty: the target's distance."))
        self.answer, self.cure = text_label(), button("", self._cure, "Moves the near plane out far enough.")
        question = QWidget()
        asking = row(self.gap, text_label("apart at", wrap=False), self.distance)
        question.setLayout(
            column(text_label("Do two surfaces fight?", bold=True), asking, self.answer, self.cure, None, margin=8)
        )
        question.setFixedWidth(asking.sizeHint().width() + 16)
        self._row = row(question, spacing=0)
        self.setLayout(self._row)

    def _ask(self, name: str, value: float | None) -> None:
        self._asked[name] = value
        self.refresh()

    def _cure(self) -> None:
        frame = self._store.frame
        if frame.lens is not None and self._answer.near is not None:
            projection = with_planes(frame.scene.projection, self._answer.near, frame.lens.far, frame.rules)
            self._store.commit(frame.scene.replace(projection=projection), "change near")

    def refresh(self) -> None:
        from frustumlab_ui.plots.chart_view import ChartView

        if self.view is None:
            self.view = ChartView()
            self._row.insertWidget(0, self.view, 1)
        frame, palette = self._store.frame, self._ui.theme.palette
        gap, distance = self._asked["gap"] or 0.0, self._asked["distance"]
        self.gap.show_value(gap)
        self.distance.show_value(distance)
        distance = significant(subject_distance(frame.scene), 3) if distance is None else distance
        self.distance.setPlaceholderText(brief(distance))
        self._answer = do_they_fight(frame, distance, gap)
        self.answer.setText(self._answer.text)
        self.cure.setVisible(self._answer.near is not None)
        self.cure.setText(f"Set near to {brief(self._answer.near or 0)}")
        self.view.show_chart(precision_chart(frame, palette, question=(distance, gap)), palette)
