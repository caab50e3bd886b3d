"""The bar above the views while two scenes are compared: how they are shown, and the keys that differ."""

from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QBrush, QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from frustumlab.common.numbers import counted
from frustumlab.editing.differing_keys import Difference
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.buttons import button, toggle_button, tool_button
from frustumlab_ui.widgets.card import Card
from frustumlab_ui.widgets.layout import STRETCH, column, row, shrinkable
from frustumlab_ui.widgets.text import text_label, tooltip

_MOST_DIFFERENCES = 100
_VISIBLE_ROWS = 3
_NOTHING_DIFFERS = "Nothing differs yet. Change the scene, or open another."


class CompareBar(QWidget):
    """The comparison's controls. Its height is fixed, so that the views keep their size during a drag."""

    def __init__(self, context: Context, view: QWidget) -> None:
        super().__init__()
        self._context = context
        self._compare = compare = context.compare
        self._view = view  # it gets the keyboard when the bar goes
        self.differences: list[Difference] = []
        self.summary = shrinkable(text_label(bold=True, wrap=False))
        self.side_by_side = toggle_button("Side by side", "A and B, each whole. (B)")
        self.side_by_side.clicked.connect(lambda: compare.show_wipe(False))
        self.wipe = toggle_button("Wipe", "A and B in the same place, either side of a line that you drag. (B)")
        self.wipe.clicked.connect(lambda: compare.show_wipe(True))
        self.pin = button("Pin as A", compare.pin, "Makes the scene as it is now A. (Shift+A)")
        self.swap = button("Swap", compare.swap, "Goes back to A, and pins the scene as it is now. (Shift+B)")
        self.apply = button("Apply the fix", self._apply, "Undo takes it back.")
        self.table = self._create_table()
        stop = QAction("Stop comparing (A)", self)
        stop.triggered.connect(compare.stop)
        context.theme.set_themed_icon(stop, "close")
        self.stop = tool_button(stop)
        self._lay_out()
        self.hide()
        compare.changed.connect(self._show_controls)
        context.theme.changed.connect(self._show_controls)
        context.store.scene_changed.connect(self._show_differences)

    def _create_table(self) -> QTreeWidget:
        table = QTreeWidget(columnCount=3)
        table.setAccessibleName("What differs between A and B")
        table.setRootIsDecorated(False)
        table.setUniformRowHeights(True)
        table.setFrameShape(QFrame.Shape.NoFrame)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.header().setSectionsMovable(False)
        QTreeWidgetItem(table, ["key"])  # to measure
        table.setFixedHeight(table.header().sizeHint().height() + _VISIBLE_ROWS * table.sizeHintForRow(0))
        return table

    def _lay_out(self) -> None:
        controls = column(
            self.summary,
            row(self.side_by_side, self.wipe, STRETCH, spacing=2),
            row(self.pin, self.swap, self.apply, STRETCH),
            spacing=1,
        )
        controls.addStrut(self.summary.fontMetrics().horizontalAdvance("Compare: 100+ differences"))
        layout = row(controls, self.table, column(self.stop, STRETCH), spacing=8)
        layout.setContentsMargins(8, 3, 3, 3)
        layout.setStretch(1, 1)
        card = Card()
        card.setLayout(layout)
        self.setLayout(row(card, margin=2))

    def _apply(self) -> None:
        if self._compare.preview:
            self._compare.preview.apply()

    def _show_controls(self) -> None:
        comparison = self._compare.comparison
        if comparison is None:
            if self.isAncestorOf(self.window().focusWidget()):
                self._view.setFocus()
            self.hide()
            return
        self.side_by_side.setChecked(comparison.wipe is None)
        self.wipe.setChecked(comparison.wipe is not None)
        self.apply.setVisible(comparison.is_preview)
        self.pin.setVisible(not comparison.is_preview)
        self.swap.setVisible(not comparison.is_preview)
        self.table.setHeaderLabels(["What differs", comparison.title("A"), comparison.title("B")])
        self.table.clear()
        self._show_differences()
        self.show()

    def _show_differences(self) -> None:
        compare = self._compare
        if not compare.is_on:
            return
        found = list(islice(compare.differences(), _MOST_DIFFERENCES + 1))
        if found == self.differences and self.table.topLevelItemCount():
            return
        self.differences = found
        count = f"{_MOST_DIFFERENCES}+ differences" if found[_MOST_DIFFERENCES:] else counted(len(found), "difference")
        self.summary.setText(f"{'Preview' if compare.preview else 'Compare'}: {count}")
        self.summary.setToolTip(tooltip(compare.preview.label) if compare.preview else "")
        self.swap.setEnabled(bool(found))
        self._fill_table(found[:_MOST_DIFFERENCES])

    def _fill_table(self, differences: list[Difference]) -> None:
        palette, scrolled = self._context.theme.palette, self.table.verticalScrollBar().value()
        self.table.clear()
        for each in differences:
            texts = [f"{each.key} ({each.subject})" if each.subject else each.key, each.in_a, each.in_b]
            item = QTreeWidgetItem(self.table, texts)
            item.setForeground(2 if self._compare.preview else 1, QBrush(QColor(palette.other_camera)))
            for index, text in enumerate(texts):
                item.setToolTip(index, tooltip(text))
        if not differences:
            item = QTreeWidgetItem(self.table, [_NOTHING_DIFFERS])
            item.setFirstColumnSpanned(True)
            item.setForeground(0, QBrush(QColor(palette.faint)))
        self.table.doItemsLayout()
        self.table.verticalScrollBar().setValue(scrolled)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._compare.stop()
        else:
            super().keyPressEvent(event)
