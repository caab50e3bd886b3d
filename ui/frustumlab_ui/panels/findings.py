"""What is wrong, with a fix for each cause, and its consequences folded under it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QToolButton

from frustumlab.analysis.findings.model import Finding
from frustumlab.common.numbers import counted
from frustumlab.scene.scene import turn_seconds
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.basic import (
    Card,
    Panel,
    button,
    clear,
    code_font,
    column,
    configured,
    shrinkable,
    text_label,
    tip,
)


class FindingCard(Card):
    def __init__(
        self, finding: Finding, effects: list[Finding], point_out: Callable[[], None], fix: Callable[[], None]
    ) -> None:
        super().__init__()
        self.finding, self._point_out = finding, point_out
        title = text_label(f"{finding.severity.title()}: {finding.code}", bold=True)
        layout = column(title, text_label(finding.message), spacing=6)
        layout.setContentsMargins(12, 7, 8, 8)
        self.setLayout(layout)
        if finding.fix:
            self.fix = button(finding.fix.label, fix, f"{finding.fix.label}. Undo takes it back.")
            line = text_label(finding.fix.line, faint=True)
            line.setFont(code_font())
            line.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            line.setToolTip(tip("The change to make in your own program."))
            layout.addWidget(shrinkable(self.fix))
            layout.addWidget(line)
        if effects:
            folded = text_label("\n\n".join(f"{effect.code}: {effect.message}" for effect in effects), faint=True)
            self.unfold = configured(
                QToolButton(autoRaise=True), text=f"Show {counted(len(effects), 'consequence')}", checkable=True
            )
            self.unfold.setToolTip(tip("These go away when this cause is fixed."))
            self.unfold.toggled.connect(folded.setVisible)
            layout.addWidget(self.unfold)
            layout.addWidget(folded)
            folded.hide()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._point_out()


class FindingsPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context.findings_runner.reported, context.theme.changed)
        self._ui = context
        self._shown: object = None
        self.cards: list[FindingCard] = []
        self._column = column(margin=8)
        self.setLayout(self._column)
        context.findings_runner.reported.connect(self._point_out_first)

    def set_exposed(self, exposed: bool) -> None:
        super().set_exposed(exposed)
        self._point_out_first()

    def _point_out_first(self) -> None:
        findings_runner = self._ui.findings_runner
        self._point_out(
            next(iter(findings_runner.report.problems), None)
            if self.is_exposed and not findings_runner.is_hiding
            else None
        )

    def _point_out(self, finding: Finding | None) -> None:
        store = self._ui.store
        if finding is None:
            store.mark(objects=(), places=(), region=None)
        else:  # a region is from one moment, so it is no guide to something that spins
            store.mark(
                objects=finding.objects,
                places=finding.places,
                region=None if turn_seconds(store.scene) else finding.region,
            )

    def _fix(self, code: str) -> None:
        """From the newest report: a fix is a whole scene, and an old one would undo the edits since."""
        report, store = self._ui.findings_runner.report, self._ui.store
        fix = next((finding.fix for finding in report.findings if finding.code == code), None)
        if fix is not None and report.scene == store.scene:
            store.commit(fix.scene, f"fix {code}")

    def refresh(self) -> None:
        findings_runner, palette = self._ui.findings_runner, self._ui.theme.palette
        findings = findings_runner.report.findings
        shown = (
            findings_runner.is_hiding,
            palette,
            [
                (each.message, each.caused_by, each.fix and (each.fix.label, each.fix.line), each.region)
                for each in findings
            ],
        )
        if shown == self._shown:
            return
        self._shown, self.cards = shown, []
        clear(self._column)
        if findings_runner.is_hiding:
            self._column.addWidget(
                text_label("This is an exercise, so the findings are hidden. Try to find the cause yourself first.")
            )
            self._column.addWidget(button("Show the findings", findings_runner.reveal))
        elif not findings:
            self._column.addWidget(text_label("Nothing wrong was found", bold=True))
            self._column.addWidget(
                text_label(
                    "Try turning the depth test off, or set near to 0. The cause and its fix will appear here.",
                    faint=True,
                )
            )
        for finding in [] if findings_runner.is_hiding else [each for each in findings if each.caused_by is None]:
            effects = [each for each in findings if each.caused_by == finding.code]
            card = FindingCard(finding, effects, partial(self._point_out, finding), partial(self._fix, finding.code))
            card.stripe = {"error": palette.wrong, "warning": palette.selected, "note": palette.clipped}[
                finding.severity
            ]
            self._column.addWidget(card)
            self.cards.append(card)
        self._column.addStretch(1)
