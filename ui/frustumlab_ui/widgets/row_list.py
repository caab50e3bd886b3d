"""A list of titles, with one of them selected, that stays quick at ten thousand rows."""

from PySide6.QtCore import QItemSelection, QModelIndex, QSize, QSortFilterProxyModel, QStringListModel, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListView

_SHORT_HEIGHT_ROWS = 4
_LONG_HEIGHT_ROWS = 7
_MOST_ROWS_IN_A_SHORT_LIST = 12


class RowList(QListView):
    """Rows are numbered as in the whole list, whatever the filter hides. The owner gives `filter_box` a place."""

    chosen = Signal(int)  # by the user, and never by `show_selected`

    def __init__(self, name: str, *, may_grow: bool = False) -> None:
        super().__init__(uniformItemSizes=True)
        self._may_grow = may_grow
        self.setAccessibleName(name)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.titles: list[str] = []
        self._selected: int | None = None
        self._is_updating = False
        self._all_rows = QStringListModel(self)
        self._shown_rows = QSortFilterProxyModel(self, filterCaseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
        self._shown_rows.setSourceModel(self._all_rows)
        self.setModel(self._shown_rows)
        self.filter_box = QLineEdit(self, placeholderText="Filter", clearButtonEnabled=True)
        self.filter_box.setAccessibleName(f"Filter: {name}")
        self.filter_box.textChanged.connect(self._apply_filter)
        self._fit_to_length()

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self.minimumHeight())

    def show_titles(self, titles: list[str]) -> None:
        if titles == self.titles:
            return
        self.titles = titles
        self._all_rows.setStringList(titles)
        self._fit_to_length()
        self._highlight_selected()

    def show_selected(self, row: int | None) -> None:
        """Selects the row and scrolls to it. A filter that hides a newly selected row is cleared."""
        if row == self._selected:
            return
        self._selected = row
        if row is not None and not self._shown_index(row).isValid():
            self.filter_box.clear()
        self._highlight_selected()

    def _fit_to_length(self) -> None:
        is_long = len(self.titles) > _MOST_ROWS_IN_A_SHORT_LIST
        rows = _LONG_HEIGHT_ROWS if is_long else _SHORT_HEIGHT_ROWS
        set_height = self.setMinimumHeight if self._may_grow else self.setFixedHeight
        set_height(rows * self.fontMetrics().height() + 12)
        self.filter_box.setVisible(is_long)
        if not is_long:
            self.filter_box.clear()

    def _shown_index(self, row: int) -> QModelIndex:
        return self._shown_rows.mapFromSource(self._all_rows.index(row))

    def _apply_filter(self, text: str) -> None:
        self._is_updating = True  # Qt moves the current row when the filter hides it
        self._shown_rows.setFilterFixedString(text)
        self._highlight_selected()

    def _highlight_selected(self) -> None:
        self._is_updating = True
        index = QModelIndex() if self._selected is None else self._shown_index(self._selected)
        self.setCurrentIndex(index)
        self.scrollTo(index)
        self._is_updating = False

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._is_updating and not selected.isEmpty():
            self.chosen.emit(self._shown_rows.mapToSource(selected.indexes()[0]).row())
