"""The Draws panel's table: each pass, and then its draws."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QItemSelection, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView

from frustumlab.common.numbers import counted
from frustumlab.programs.origins import Where
from frustumlab.scene.draw_order import draw_spans
from frustumlab.scene.frame import Frame
from frustumlab_ui.widgets.pass_text import pass_titles

if TYPE_CHECKING:
    from frustumlab.programs.machine.to_scene.scene_origins import ObjectOrigin

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_NO_PARENT = QModelIndex()
_HEADINGS = ("Draw", "Size", "Made at")
_CLEAR_TEXTS = {"none": "", "depth": "clears depth", "color": "clears colour", "both": "clears both"}


class Row(NamedTuple):
    pass_index: int | None  # None among the objects that no pass draws
    object_index: int | None  # None for the heading of a pass


def place_text(where: Where) -> str:
    """Such as "call 120, main.c:31"; empty if neither is known."""
    parts = [] if where.call is None else [f"call {where.call}"]
    if where.file and where.line:
        parts.append(f"{Path(where.file).name}:{where.line}")
    return ", ".join(parts)


class DrawList(QTableView):
    """Asks only for the rows that are in sight, so it stays quick at ten thousand."""

    chosen = Signal(object)  # a Row, by the user

    def __init__(self, origin_of: Callable[[int], "ObjectOrigin | None"]) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName("Draws, pass by pass")
        self.rows = _Rows(self, origin_of)
        self._is_updating = False
        self.setModel(self.rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(50)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    @property
    def selected_row(self) -> Row | None:
        indices = self.selectedIndexes()
        return self.rows.listed[indices[0].row()] if indices else None

    def show_frame(self, frame: Frame, reading: object) -> None:
        """Lists the frame. `reading` is what the origins come from, and is only compared with the last one."""
        if self.rows.set_frame(frame, reading):
            self.setColumnHidden(2, reading is None)
            for column in (1, 2):
                self.setColumnWidth(column, min(self.sizeHintForColumn(column) + 8, 190))
        self.viewport().update()

    def show_selected(self, row: Row) -> None:
        if row != self.selected_row and row in self.rows.numbers:
            self._is_updating = True
            index = self.rows.index(self.rows.numbers[row], 0)
            self.setCurrentIndex(index)
            self.scrollTo(index)
            self._is_updating = False

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._is_updating and not selected.isEmpty():
            self.chosen.emit(self.rows.listed[selected.indexes()[0].row()])


class _Rows(QAbstractTableModel):
    def __init__(self, view: QTableView, origin_of: Callable[[int], "ObjectOrigin | None"]) -> None:
        super().__init__(view)
        self._view = view
        self._origin_of = origin_of
        self._frame: Frame | None = None
        self._inputs: object = None
        self._titles: list[str] = []
        self._draw_counts: dict[int | None, int] = {}
        self.listed: list[Row] = []
        self.numbers: dict[Row, int] = {}  # each row's place in `listed`
        self.spans: dict[tuple[int | None, int | None], range] = {}  # each draw's part of the draw order

    def set_frame(self, frame: Frame, reading: object) -> bool:
        """Returns whether the rows were made again. A new time, camera or shown pass leaves them as they are."""
        scene = frame.scene
        self._frame = frame
        self._titles = pass_titles(scene)
        styles = [each.style or scene.style for each in scene.all_passes]
        inputs = (scene.objects, styles, dict(frame.assets.meshes), frame.meshes_without_edges, reading)
        if inputs == self._inputs:
            return False
        self._inputs = inputs
        by_pass: dict[int | None, list[Row]] = {index: [] for index in range(len(styles))}
        for object_index, item in enumerate(scene.objects):
            for pass_index in item.passes or (None,):
                by_pass.setdefault(pass_index, []).append(Row(pass_index, object_index))
        self.beginResetModel()
        self._draw_counts = {index: len(rows) for index, rows in by_pass.items()}
        self.listed = [row for index, rows in by_pass.items() for row in (Row(index, None), *rows)]
        self.numbers = {row: number for number, row in enumerate(self.listed)}
        self.spans = {(draw.pass_index, draw.object_index): span for draw, span in draw_spans(frame)}
        self.endResetModel()
        return True

    def rowCount(self, parent: _Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.listed)

    def columnCount(self, parent: _Index = _NO_PARENT) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_heading = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return _HEADINGS[section] if is_heading else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        row = self.listed[index.row()]
        if role == _Role.DisplayRole:
            return self._texts(row)[index.column()]
        if row.object_index is None and role == _Role.BackgroundRole:
            return self._view.palette().alternateBase()
        if row.object_index is None and role == _Role.FontRole and index.column() == 0:
            font = self._view.font()
            font.setBold(True)
            return font
        if row.object_index is not None and role == _Role.ForegroundRole and not self._is_drawn(row):
            return self._view.palette().placeholderText()
        return None

    def _is_drawn(self, row: Row) -> bool:
        """Whether a pass draws it, and the draw-order slider gets to it."""
        assert self._frame is not None
        limit = self._frame.display.draw_limit
        return row in self.spans and (limit is None or limit > self.spans[row].start)

    def _texts(self, row: Row) -> tuple[str, str, str]:
        assert self._frame is not None
        scene = self._frame.scene
        if row.object_index is None:
            size = counted(self._draw_counts[row.pass_index], "draw")
            if row.pass_index is None:
                return "Not drawn", size, ""
            return self._titles[row.pass_index], size, _CLEAR_TEXTS[scene.all_passes[row.pass_index].clear]
        item = scene.objects[row.object_index]
        mesh = self._frame.assets.mesh_of(item)
        origin = self._origin_of(row.object_index)
        size = "" if mesh is None else counted(mesh.primitive_count, mesh.primitive.removesuffix("s"))
        if origin is None:
            return f"   {item.name}", size, ""
        return f"   {row.object_index + 1}.  {origin.draw.name}", size, place_text(origin.draw.where)
