"""Labelled editors for a list of keys."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from frustumlab.records.declarations import Field
from frustumlab.records.fields import Record, fields_of
from frustumlab_ui.forms.editor import Editor
from frustumlab_ui.state.store import Store
from frustumlab_ui.widgets.layout import delete_widget
from frustumlab_ui.widgets.text import text_label


def table_keys(store: Store, table: str, *, without: Sequence[str] = ()) -> list[str]:
    """The dotted keys of one of the scene's tables, with its kind first if it has one."""
    # A pass's own state leaves out the keys that all passes share, and those are shown too.
    record: Record = store.scene.state if table == "state" else store.get(table)
    names = list(fields_of(type(record)))
    if record.kind:
        names.insert(0, "kind")
    return [f"{table}.{name}" for name in names if name not in without]


def _label_text(field: Field) -> str:
    if field.value_type == "table":
        return "Kind"
    if field.spec.unit.startswith("°"):
        return f"{field.spec.label} ({field.spec.unit})"
    return field.spec.label


class Form(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._rows: list[tuple[QWidget, Editor]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(6)
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(1, 1)

    def show_keys(self, keys: Sequence[str]) -> None:
        """Shows these keys' values. The first rows are reused while they match, so the one in use keeps the focus."""
        fields = [self._store.field(key) for key in keys]
        kept = 0
        for (_, editor), key, field in zip(self._rows, keys, fields, strict=False):
            if editor.key != key or editor.field != field:
                break
            kept += 1
        self._remove_rows_from(kept)
        for key, field in zip(keys[kept:], fields[kept:], strict=True):
            self._add_row(key, field)
        for _, editor in self._rows:
            editor.refresh()

    def _remove_rows_from(self, index: int) -> None:
        for widgets in self._rows[index:]:
            for widget in widgets:
                self._grid.removeWidget(widget)
                delete_widget(widget)
        del self._rows[index:]

    def _add_row(self, key: str, field: Field) -> None:
        index = len(self._rows)
        editor = Editor(self._store, key, field)
        label = text_label(_label_text(field), wrap=False)
        label.setToolTip(editor.toolTip())
        if field.value_type in ("flag", "matrix", "rectangle"):
            self._grid.addWidget(editor, index, 0, 1, 2)
        else:
            self._grid.addWidget(label, index, 0)
            self._grid.addWidget(editor, index, 1)
        if self._rows:
            _, previous = self._rows[-1]
            _chain_tab_order(previous, editor)
        self._rows.append((label, editor))


def _chain_tab_order(before: Editor, editor: Editor) -> None:
    """Makes Tab go from one editor to the next. A new widget would otherwise come last in the window."""
    previous = before.controls()[-1]
    for control in editor.controls():
        QWidget.setTabOrder(previous, control)
        previous = control
