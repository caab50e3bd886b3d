"""An exercise's goals, each ticked while it is met."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from frustumlab.analysis.goals import goal_results
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.card import Card
from frustumlab_ui.widgets.markdown import markdown_label
from frustumlab_ui.widgets.text import set_text_color, text_label, tooltip

_MOST_MEASURED_LETTERS = 22  # a longer remark is left to the tooltip


class GoalsCard(Card):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._goals = context.store.scene.goals
        self.summary = text_label("Goals", bold=True, wrap=False)
        self.ticks = [text_label("○", wrap=False) for _ in self._goals]
        self._measured = [text_label(faint=True, wrap=False) for _ in self._goals]
        grid = QGridLayout(self)
        grid.setContentsMargins(9, 4, 6, 4)
        grid.setVerticalSpacing(1)
        grid.setColumnStretch(1, 1)
        grid.addWidget(self.summary, 0, 0, 1, 3)
        for index, goal in enumerate(self._goals):
            grid.addWidget(self.ticks[index], index + 1, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(markdown_label(goal.text), index + 1, 1)
            grid.addWidget(self._measured[index], index + 1, 2, Qt.AlignmentFlag.AlignTop)
        self.refresh()

    def refresh(self) -> None:
        """Does nothing until the findings are those of the scene, since a goal may ask for none."""
        runner, frame = self._context.findings_runner, self._context.store.frame
        if not runner.is_current or frame.scene.goals != self._goals:
            return
        palette = self._context.theme.palette
        green = palette.axes[1]
        results = goal_results(frame, is_clean=not runner.report.problems and not runner.doubts)
        for result, tick, measured in zip(results, self.ticks, self._measured, strict=True):
            tick.setText("✓" if result.is_met else "○")
            tick.setAccessibleName("Met" if result.is_met else "Not met")
            tick.setToolTip(tooltip(result.measured) if result.measured else "")
            set_text_color(tick, green if result.is_met else palette.faint)
            measured.setText(result.measured if len(result.measured) <= _MOST_MEASURED_LETTERS else "")
        met = sum(result.is_met for result in results)
        is_solved = met == len(results)
        self.summary.setText("Solved" if is_solved else f"Goals: {met} of {len(results)} met")
        self.stripe_color = green if is_solved else ""
        self.update()
