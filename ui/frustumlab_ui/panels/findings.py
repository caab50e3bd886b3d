"""What is wrong, with a fix for each cause, and its consequences folded under it."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from pathlib import Path

from PySide6.QtCore import Qt

from frustumlab.analysis.findings.finding import Finding
from frustumlab.common.numbers import counted
from frustumlab.editing.differing_keys import Difference, differing_lines
from frustumlab.editing.passes import with_pass_shown
from frustumlab.programs.origins import NOWHERE, Where
from frustumlab.scene.scene import turn_seconds
from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.state.compare import FixPreview
from frustumlab_ui.widgets.buttons import button, toggle_button
from frustumlab_ui.widgets.card import Card
from frustumlab_ui.widgets.layout import clear_layout, column, row, shrinkable
from frustumlab_ui.widgets.text import code_font, text_label, tooltip

_EXERCISE_HINT = "This is an exercise, so the findings are hidden. Try to find the cause yourself first."
_NO_FINDINGS_HINT = "Try turning the depth test off, or set near to 0. The cause and its fix will appear here."
_PROGRAM_HINT = "Lighting, textures, blending and fragment shaders are not judged, nor whether the shaders compile."
_PHOTO_HINT = "The photo was not compared with the scene. To see if they fit, lower Scene opacity in the Display panel."
_MOST_DOUBTS_SHOWN = 20


class FindingCard(Card):
    def __init__(
        self, finding: Finding, consequences: list[Finding], on_fix: Callable[[], None], on_preview: Callable[[], None]
    ) -> None:
        super().__init__()
        self.finding = finding
        title = text_label(f"{_place(finding)}{finding.severity.title()}: {finding.code}", bold=True)
        self._column = column(title, text_label(finding.message), spacing=6)
        self._column.setContentsMargins(12, 7, 8, 8)
        self.setLayout(self._column)
        if finding.fix:
            self._add_fix(finding.fix.label, finding.fix.line, on_fix, on_preview)
        if consequences:
            self._add_consequences(consequences)

    def _add_fix(self, label: str, code_line: str, on_fix: Callable[[], None], on_preview: Callable[[], None]) -> None:
        self.fix = button(label, on_fix, f"{label}. Undo takes it back.")
        self.preview = button(
            "Preview", on_preview, "Shows the picture with and without this fix, and changes nothing."
        )
        code = text_label(code_line, faint=True)
        code.setFont(code_font())
        code.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        code.setToolTip(tooltip("The change to make in your own program."))
        buttons = row(shrinkable(self.fix), self.preview)
        buttons.setStretch(0, 1)
        self._column.addLayout(buttons)
        self._column.addWidget(code)
        code.setVisible(bool(code_line))

    def _add_consequences(self, consequences: list[Finding]) -> None:
        details = text_label("\n\n".join(f"{each.code}: {each.message}" for each in consequences), faint=True)
        self.expander = toggle_button(
            f"Show {counted(len(consequences), 'consequence')}", "These go away when this cause is fixed."
        )
        self.expander.toggled.connect(details.setVisible)
        self._column.addWidget(self.expander)
        self._column.addWidget(details)
        details.hide()


class FindingsPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        runner = context.findings_runner
        super().__init__(runner.reported, runner.first_check_started, context.theme.changed)
        self._context = context
        self._shown_content: object = None
        self._program = context.document.program
        self.cards: list[FindingCard] = []
        self.doubt_cards: list[Card] = []
        self._column = column(margin=8)
        self.setLayout(self._column)
        context.findings_runner.reported.connect(self._highlight_first)
        context.store.shown_pass_changed.connect(self._highlight_first)
        self._previewed: Finding | None = None
        context.findings_runner.reported.connect(self._update_preview)
        context.document.opened.connect(lambda: context.compare.show_preview(None))

    def set_exposed(self, exposed: bool) -> None:
        super().set_exposed(exposed)
        self._highlight_first()

    def _highlight_first(self) -> None:
        """Marks the shown pass's first problem, or else the first of all."""
        runner = self._context.findings_runner
        problems = runner.report.problems
        if self.is_exposed and not runner.hides_findings and problems:
            self._highlight(next(filter(self._is_in_shown_pass, problems), problems[0]))
        else:
            self._highlight(None)

    def _is_in_shown_pass(self, finding: Finding) -> bool:
        return finding.pass_index in self._context.store.frame.shown_group.pass_indices

    def _show_finding(self, index: int) -> None:
        finding = self._context.findings_runner.report.findings[index]
        if finding.pass_index is not None:
            self._context.store.show_pass(finding.pass_index)
        self._highlight(finding)
        self._program.line_requested.emit(getattr(finding, "where", NOWHERE))

    def _highlight(self, finding: Finding | None) -> None:
        """Marks in the views what a finding is about. None clears those marks."""
        store = self._context.store
        if finding is None:
            store.mark(objects=(), places=(), region=None)
        else:  # a region is from one moment, so it is no guide to something that spins
            store.mark(
                objects=finding.objects,
                places=finding.places if self._is_in_shown_pass(finding) else (),
                region=None if turn_seconds(store.scene) else finding.region,
            )

    @property
    def _is_report_current(self) -> bool:
        """False from an edit, or from opening something else, until that has been checked."""
        is_of_earlier_text = self._program.reading is not None and not self._program.is_checked
        return self._context.findings_runner.is_current and not is_of_earlier_text

    def _fix(self, index: int) -> None:
        """Applies this finding's fix from the newest report. A fix is a whole scene, so an old one would undo edits."""
        finding = self._context.findings_runner.report.findings[index]
        if finding.fix is None or not self._is_report_current:
            return
        self._show_finding(index)  # first, so that Undo stays in this pass
        self._context.compare.show_preview(None)
        if edit := getattr(finding, "edit", None):
            self._program.apply_edit(edit, f"fix {finding.code}")
        else:
            store = self._context.store
            store.commit(with_pass_shown(finding.fix.scene, store.shown_pass), f"fix {finding.code}")

    def _toggle_preview(self, index: int) -> None:
        compare = self._context.compare
        if compare.preview and self._previewed is self._context.findings_runner.report.findings[index]:
            compare.show_preview(None)
        elif self._is_report_current:
            self._show_finding(index)
            self._preview(index)

    def _preview(self, index: int) -> None:
        finding = self._previewed = self._context.findings_runner.report.findings[index]
        assert finding.fix is not None
        scene = finding.fix.scene
        lines: list[Difference] = []
        if edit := getattr(finding, "edit", None):
            scene = edit.after.reading.scene
            for name, data in edit.files.items():
                lines += differing_lines(
                    self._program.files[name], data, Path(name).name if len(self._program.files) > 1 else ""
                )
        self._context.compare.show_preview(
            FixPreview(finding.fix.label, scene, partial(self._fix, index), tuple(lines))
        )

    def _update_preview(self) -> None:
        """A preview follows its finding into each new report, and ends when that has gone."""
        runner, old = self._context.findings_runner, self._previewed
        if self._context.compare.preview is None or old is None:
            return
        for index, finding in enumerate(runner.report.findings):
            if finding.fix and _is_same_fault(finding, old) and not runner.hides_findings:
                self._preview(index)
                return
        self._context.compare.show_preview(None)

    def refresh(self) -> None:
        runner = self._context.findings_runner
        findings = runner.report.findings
        is_checking = runner.is_awaiting_first_report and not findings
        cards = [_card_content(each) for each in findings]
        content = (runner.hides_findings, is_checking, self._context.theme.palette, cards)
        hint = _PHOTO_HINT if self._context.store.frame.photo_settings.path else _NO_FINDINGS_HINT
        if self._program.reading is not None:
            hint = _PROGRAM_HINT
        if (content, runner.doubts, hint) == self._shown_content:
            return
        self._shown_content = content, runner.doubts, hint
        self.cards = []
        self.doubt_cards = []
        clear_layout(self._column)
        if runner.hides_findings:
            self._column.addWidget(text_label(_EXERCISE_HINT))
            self._column.addWidget(button("Show the findings", runner.reveal))
        elif is_checking:
            self._column.addWidget(text_label("Checking…", faint=True))
        elif not findings and not runner.doubts:
            self._column.addWidget(text_label("Nothing wrong was found", bold=True))
            self._column.addWidget(text_label(hint, faint=True))
        else:
            for index, finding in enumerate(findings):
                if finding.caused_by is None:
                    consequences = takewhile(lambda each: each.caused_by is not None, findings[index + 1 :])
                    self._add_card(index, finding, list(consequences))
        self._add_doubts()
        self._column.addStretch(1)

    def _add_doubts(self) -> None:
        doubts = self._context.findings_runner.doubts
        if doubts:
            self._column.addWidget(text_label("Not all of the program was checked", bold=True))
        for remark in doubts[:_MOST_DOUBTS_SHOWN]:
            card = Card()
            text = f"{_line(remark.where)}{remark.status.title()}: {remark.text}"
            card.setLayout(column(text_label(text), margin=6))
            card.pressed.connect(partial(self._program.line_requested.emit, remark.where))
            self._column.addWidget(card)
            self.doubt_cards.append(card)
        if len(doubts) > _MOST_DOUBTS_SHOWN:
            self._column.addWidget(text_label(f"And {len(doubts) - _MOST_DOUBTS_SHOWN:,} more.", faint=True))

    def _add_card(self, index: int, finding: Finding, consequences: list[Finding]) -> None:
        palette = self._context.theme.palette
        severity_colors = {"error": palette.wrong, "warning": palette.selected, "note": palette.clipped}
        card = FindingCard(finding, consequences, partial(self._fix, index), partial(self._toggle_preview, index))
        card.pressed.connect(partial(self._show_finding, index))
        card.stripe_color = severity_colors[finding.severity]
        self._column.addWidget(card)
        self.cards.append(card)


def _is_same_fault(one: Finding, other: Finding) -> bool:
    return (one.code, one.pass_index, one.objects, _place(one)) == (
        other.code,
        other.pass_index,
        other.objects,
        _place(other),
    )


def _place(finding: Finding) -> str:
    return _line(getattr(finding, "where", NOWHERE))


def _line(where: Where) -> str:
    line = ""
    if where.line:
        line = f"{Path(where.file).name}:{where.line} · " if where.file else f"Line {where.line} · "
    return line if where.call is None else f"{line}call {where.call} · "


def _card_content(finding: Finding) -> object:
    """What a finding's card depends on. The cards are rebuilt only when this changes."""
    fix_text = (finding.fix.label, finding.fix.line) if finding.fix else None
    return finding.code, finding.severity, finding.message, finding.caused_by, fix_text, _place(finding)
