"""What is wrong, with a fix for each cause, and its consequences folded under it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from frustumlab.analysis.findings.finding import Finding
from frustumlab.common.numbers import counted
from frustumlab.scene.scene import turn_seconds
from frustumlab_ui.panels.panel import Panel
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.buttons import button, toggle_button
from frustumlab_ui.widgets.card import Card
from frustumlab_ui.widgets.layout import clear_layout, column, shrinkable
from frustumlab_ui.widgets.text import code_font, text_label, tooltip

_EXERCISE_HINT = "This is an exercise, so the findings are hidden. Try to find the cause yourself first."
_NO_FINDINGS_HINT = "Try turning the depth test off, or set near to 0. The cause and its fix will appear here."


class FindingCard(Card):
    def __init__(
        self, finding: Finding, consequences: list[Finding], on_click: Callable[[], None], on_fix: Callable[[], None]
    ) -> None:
        super().__init__()
        self.finding = finding
        self._on_click = on_click
        title = text_label(f"{finding.severity.title()}: {finding.code}", bold=True)
        self._column = column(title, text_label(finding.message), spacing=6)
        self._column.setContentsMargins(12, 7, 8, 8)
        self.setLayout(self._column)
        if finding.fix:
            self._add_fix(finding.fix.label, finding.fix.line, on_fix)
        if consequences:
            self._add_consequences(consequences)

    def _add_fix(self, label: str, code_line: str, on_fix: Callable[[], None]) -> None:
        self.fix = button(label, on_fix, f"{label}. Undo takes it back.")
        code = text_label(code_line, faint=True)
        code.setFont(code_font())
        code.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        code.setToolTip(tooltip("The change to make in your own program."))
        self._column.addWidget(shrinkable(self.fix))
        self._column.addWidget(code)

    def _add_consequences(self, consequences: list[Finding]) -> None:
        details = text_label("\n\n".join(f"{each.code}: {each.message}" for each in consequences), faint=True)
        self.expander = toggle_button(
            f"Show {counted(len(consequences), 'consequence')}", "These go away when this cause is fixed."
        )
        self.expander.toggled.connect(details.setVisible)
        self._column.addWidget(self.expander)
        self._column.addWidget(details)
        details.hide()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._on_click()


class FindingsPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context.findings_runner.reported, context.theme.changed)
        self._context = context
        self._shown_content: object = None
        self.cards: list[FindingCard] = []
        self._column = column(margin=8)
        self.setLayout(self._column)
        context.findings_runner.reported.connect(self._highlight_first)

    def set_exposed(self, exposed: bool) -> None:
        super().set_exposed(exposed)
        self._highlight_first()

    def _highlight_first(self) -> None:
        runner = self._context.findings_runner
        if self.is_exposed and not runner.hides_findings and runner.report.problems:
            self._highlight(runner.report.problems[0])
        else:
            self._highlight(None)

    def _highlight(self, finding: Finding | None) -> None:
        """Marks in the views what a finding is about. None clears those marks."""
        store = self._context.store
        if finding is None:
            store.mark(objects=(), places=(), region=None)
        else:  # a region is from one moment, so it is no guide to something that spins
            store.mark(
                objects=finding.objects,
                places=finding.places,
                region=None if turn_seconds(store.scene) else finding.region,
            )

    def _fix(self, code: str) -> None:
        """Applies the newest report's fix for this code. A fix is a whole scene, so an old one would undo edits."""
        report = self._context.findings_runner.report
        store = self._context.store
        fix = next((finding.fix for finding in report.findings if finding.code == code), None)
        if fix is not None and report.scene == store.scene:
            store.commit(fix.scene, f"fix {code}")

    def refresh(self) -> None:
        runner = self._context.findings_runner
        findings = runner.report.findings
        content = (runner.hides_findings, self._context.theme.palette, [_card_content(each) for each in findings])
        if content == self._shown_content:
            return
        self._shown_content = content
        self.cards = []
        clear_layout(self._column)
        if runner.hides_findings:
            self._column.addWidget(text_label(_EXERCISE_HINT))
            self._column.addWidget(button("Show the findings", runner.reveal))
        elif not findings:
            self._column.addWidget(text_label("Nothing wrong was found", bold=True))
            self._column.addWidget(text_label(_NO_FINDINGS_HINT, faint=True))
        else:
            for finding in findings:
                if finding.caused_by is None:
                    self._add_card(finding, [each for each in findings if each.caused_by == finding.code])
        self._column.addStretch(1)

    def _add_card(self, finding: Finding, consequences: list[Finding]) -> None:
        palette = self._context.theme.palette
        severity_colors = {"error": palette.wrong, "warning": palette.selected, "note": palette.clipped}
        card = FindingCard(finding, consequences, partial(self._highlight, finding), partial(self._fix, finding.code))
        card.stripe_color = severity_colors[finding.severity]
        self._column.addWidget(card)
        self.cards.append(card)


def _card_content(finding: Finding) -> object:
    """What a finding's card depends on. The cards are rebuilt only when this changes."""
    fix_text = (finding.fix.label, finding.fix.line) if finding.fix else None
    return finding.message, finding.caused_by, fix_text, finding.region
