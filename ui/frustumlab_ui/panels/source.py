"""The open program's source, to read and to edit."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from frustumlab.formats.source_text import shown_text, with_shown_text
from frustumlab.programs.origins import NOWHERE, Where
from frustumlab.programs.source.languages.registry import language_of_suffix
from frustumlab_ui.forms.let_fields import LetFields
from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.state.workspaces import LEARN
from frustumlab_ui.widgets.buttons import button
from frustumlab_ui.widgets.choice import Choice
from frustumlab_ui.widgets.layout import STRETCH, column, row
from frustumlab_ui.widgets.source_editor import LineMark, SourceEditor
from frustumlab_ui.widgets.text import text_label, tooltip

_LINES_UNDER_A_LESSON = 12
_NO_PROGRAM_HINT = "Open or drop a program's source file. It appears here, and the picture follows as you edit it."


class SourcePanel(Panel):
    least_lines = 17

    def __init__(self, context: PanelContext) -> None:
        program = context.document.program
        super().__init__(program.changed, context.findings_runner.reported, context.theme.changed)
        self._context = context
        self._program = program
        self._name = ""  # of the file in the editor
        self._data = b""  # that the editor shows
        self._titles: dict[str, str] = {}
        self._selected: int | None = None
        self._goes_to_first_problem = False
        self.chooser = Choice({}, self._choose_file)
        self.chooser.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.chooser.setAccessibleName("File")
        self.chooser.setToolTip(tooltip("The program's files. Those with a star have unsaved changes."))
        self.editor = SourceEditor(context.theme)
        self.lets = LetFields(program.set_let)
        self._hint = QWidget()
        opener = button("Open a program…", partial(context.document.choose_and_open, "Programs"))
        self._hint.setLayout(column(text_label(_NO_PROGRAM_HINT, faint=True), row(opener, STRETCH), STRETCH, margin=4))
        body = row(self.editor, self.lets)
        body.setStretch(0, 1)
        self.setLayout(column(self._hint, row(self.chooser, STRETCH), body, margin=4, spacing=4))
        for widget in (self.chooser, self.editor, self.lets):
            widget.hide()
        self.editor.edited.connect(self._on_edited)
        self.editor.cursorPositionChanged.connect(self._stay_at_cursor)
        program.line_requested.connect(partial(self._go_to, raises_panel=True))
        context.document.opened.connect(self._on_opened)
        context.store.marks_changed.connect(self._follow_selection)

    def needed_height(self, width: int) -> int:
        if self._context.workspaces.current is LEARN:  # the lesson above it needs the room
            return _LINES_UNDER_A_LESSON * self.fontMetrics().lineSpacing()
        return super().needed_height(width)

    def _on_opened(self) -> None:
        self._name = ""
        self.refresh()
        self._goes_to_first_problem = True

    def _stay_at_cursor(self) -> None:
        self._goes_to_first_problem = False

    def refresh(self) -> None:
        program = self._program
        reading = program.reading if program.files else None  # a trace has no source
        self._hint.setVisible(reading is None)
        self.editor.setVisible(reading is not None)
        self.chooser.setVisible(len(program.files) > 1)
        if reading is None:
            self.lets.show_values({})
            return
        if self._name not in program.files:
            self._show_file(reading.request.files.main.name)
        elif self._data != program.files[self._name]:
            self._data = program.files[self._name]
            self.editor.show_version(shown_text(self._data))
        self._show_titles()
        self.lets.show_values({**dict.fromkeys(reading.unknown_names), **program.lets})
        if self._context.findings_runner.hides_findings:
            self.editor.set_marks([])
        elif program.is_checked:
            self._show_marks()
            problems = self._context.findings_runner.report.problems
            if self._goes_to_first_problem and problems:
                self._goes_to_first_problem = False
                self._go_to(getattr(problems[0], "where", NOWHERE))

    def _show_file(self, name: str) -> None:
        assert self._program.reading is not None
        self._name = name
        self._data = self._program.files[name]
        suffix = Path(name).suffix
        language = language_of_suffix(suffix) if suffix else self._program.reading.run.language
        self.editor.show_file(shown_text(self._data), is_python=language == "python")

    def _choose_file(self, name: str) -> None:
        if name != self._name:
            self._show_file(name)
        self.refresh()

    def _show_titles(self) -> None:
        names = list(self._program.files)
        short_names = [Path(name).name for name in names]
        titles = dict(zip(names, short_names if len(set(short_names)) == len(names) else names, strict=True))
        for name in self._program.unsaved_files:
            titles[name] += "*"
        if titles != self._titles:
            self._titles = titles
            self.chooser.set_options(titles)
        self.chooser.show_value(self._name)

    def _show_marks(self) -> None:
        runner = self._context.findings_runner
        palette = self._context.theme.palette
        colors = {"error": palette.wrong, "warning": palette.selected, "note": palette.clipped}
        marks = []
        for finding in runner.report.findings:
            where = getattr(finding, "where", NOWHERE)
            if where.file == self._name and where.line:
                text = f"{finding.severity.title()}: {finding.code}. {finding.message}"
                severity = finding.severity if finding.caused_by is None else "note"
                marks.append(LineMark(where.line, text, colors[severity], is_fault=severity != "note"))
        for remark in runner.doubts:
            if remark.where.file == self._name and remark.where.line:
                color = palette.near if remark.status == "assumed" else palette.far
                text = f"{remark.status.title()}: {remark.text}"
                marks.append(LineMark(remark.where.line, text, color, is_fault=False))
        self.editor.set_marks(sorted(marks, key=lambda mark: not mark.is_fault))

    def _on_edited(self) -> None:
        data = with_shown_text(self._data, self.editor.text)
        if data != self._data and self._name in self._program.files:  # Qt reports a change of colour too
            self._data = data
            self._program.type_in(self._name, data)

    def _go_to(self, where: Where, *, raises_panel: bool = False) -> None:
        if where.file is None or where.file not in self._program.files or not where.line:
            return
        self._goes_to_first_problem = False
        if raises_panel:
            self._context.show_panel("source")
        self._choose_file(where.file)
        self.editor.go_to_line(where.line)

    def _follow_selection(self) -> None:
        """Goes to the call that draws a newly selected object. While typing, a new reading may select one too."""
        index = self._context.store.marks.selected
        if index == self._selected:
            return
        self._selected = index
        origin = self._program.origin_of(index)
        if origin and not self.editor.hasFocus():
            self._go_to(origin.draw.where)
