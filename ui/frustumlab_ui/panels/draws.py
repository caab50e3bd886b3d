"""The frame as a list of draws, with the selected one's state and matrices, and a slider for a program's frames."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from frustumlab.common.errors import InputError
from frustumlab.formats.programs import LAST_SOURCE_FRAME
from frustumlab_ui.panels.draw_details import DrawDetails
from frustumlab_ui.panels.draw_list import DrawList, Row
from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.widgets.buttons import button
from frustumlab_ui.widgets.layout import column, in_scroll_area, row
from frustumlab_ui.widgets.slider import Slider
from frustumlab_ui.widgets.text import text_label, tooltip
from frustumlab_ui.widgets.text_box import NumberBox

_NARROWEST_SIDE_BY_SIDE = 560  # pixels; in less, the details go below the list
_FRAMES_ON_AN_OPEN_SLIDER = 60
_LAST_TRACE_FRAME = 999_999  # until they are counted


class DrawsPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        self._store = store = context.store
        self._program = program = context.document.program
        super().__init__(store.frame_changed, store.marks_changed, program.changed)
        self._selected_object: int | None = None  # at the last refresh
        self.list = DrawList(program.origin_of)
        self.list.chosen.connect(self._choose)
        self.details = DrawDetails(program.line_requested.emit)
        self.frame_slider = Slider(1, 2, steps=1)
        self.frame_slider.setAccessibleName("Frame")
        self.frame_slider.moved.connect(lambda number: program.set_frame(round(number)))
        self.frame_box = NumberBox(self._set_typed_frame, whole=True)
        self.frame_box.setAccessibleName("Frame number")
        self.frame_box.setFixedWidth(self.fontMetrics().horizontalAdvance("00000") + 12)
        self.frame_count = text_label(faint=True, wrap=False)
        self._frame_controls = QWidget(toolTip=tooltip("Which of the program's frames is shown.", "--at-frame N"))
        self._frame_controls.setLayout(
            row(text_label("Frame", wrap=False), self.frame_slider, self.frame_box, self.frame_count, spacing=6)
        )
        self.stop_button = button(
            "Draw up to here", self._stop_at_selected, "Moves the draw-order slider to the end of the selected draw."
        )
        top = row(self._frame_controls, spacing=10)
        top.setStretch(0, 1)
        top.addWidget(self.stop_button, 0, Qt.AlignmentFlag.AlignRight)
        self._splitter = QSplitter(childrenCollapsible=False)
        self._splitter.addWidget(self.list)
        self._splitter.addWidget(in_scroll_area(self.details))
        self._splitter.setSizes([1300, 1000])
        layout = column(top, self._splitter, margin=4, spacing=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() >= _NARROWEST_SIDE_BY_SIDE
        self._splitter.setOrientation(Qt.Orientation.Horizontal if is_wide else Qt.Orientation.Vertical)

    def set_exposed(self, exposed: bool) -> None:
        super().set_exposed(exposed)
        if not exposed:
            self._store.mark(boxed=None)

    def _choose(self, chosen: Row) -> None:
        if chosen.pass_index is not None:
            self._store.show_pass(chosen.pass_index)
        if chosen.object_index is not None:
            self._store.mark(selected=chosen.object_index)
        self.list.show_selected(chosen)
        self.invalidate()

    def _set_typed_frame(self, number: float | None) -> None:
        assert self._program.reading is not None
        most = _LAST_TRACE_FRAME if self._program.reading.request.trace else LAST_SOURCE_FRAME
        last = self._program.frame_count or most
        if number is None or not 1 <= number <= last or number != int(number):
            raise InputError(f"Type a whole number from 1 to {last:,}.")
        self._program.set_frame(int(number))

    def _stop_at_selected(self) -> None:
        limit = self._limit_at_selected()
        is_there = limit == self._store.frame.display.draw_limit
        self._store.edit({"display.draw_limit": None if is_there else limit}, "step through the draw order")

    def _limit_at_selected(self) -> int | None:
        selected = self.list.selected_row
        span = self.list.rows.spans.get(selected) if selected else None
        return span.stop if span else None

    def _row_to_select(self) -> Row:
        """That of the store's selection. A pass's heading stays selected for as long as its pass is shown."""
        store = self._store
        selected = self.list.selected_row
        is_on_heading = selected in (Row(store.shown_pass, None), Row(None, None))
        if selected and is_on_heading and store.marks.selected == self._selected_object:
            return selected
        rows = (Row(store.shown_pass, store.selected), Row(None, store.selected))
        return next((each for each in rows if each in self.list.rows.numbers), Row(store.shown_pass, None))

    def refresh(self) -> None:
        frame = self._store.frame
        self.list.show_frame(frame, self._program.reading)
        shown = self._row_to_select()
        self._selected_object = self._store.marks.selected
        self.list.show_selected(shown)
        self.details.show_row(frame, shown, self._program.origin_of(shown.object_index))
        limit = self._limit_at_selected()
        is_stopped_here = limit is not None and limit == frame.display.draw_limit
        self.stop_button.setEnabled(limit is not None)
        self.stop_button.setText("Draw everything" if is_stopped_here else "Draw up to here")
        self._show_frame_number()
        self._store.mark(boxed=shown.object_index)

    def _show_frame_number(self) -> None:
        reading = self._program.reading
        self._frame_controls.setVisible(reading is not None)
        if reading is None:
            return
        number = self._program.at_frame or reading.recorded_frame.number
        count = self._program.frame_count
        end = count or max(_FRAMES_ON_AN_OPEN_SLIDER, number)
        if not self.frame_slider.isSliderDown():
            self.frame_slider.set_limits(1, end, end - 1)
            self.frame_slider.setSingleStep(1)
        self.frame_slider.setEnabled(end > 1)
        self.frame_slider.show_value(number)
        self.frame_box.show_value(number)
        self.frame_count.setText(f"of {count:,}" if count else "")
