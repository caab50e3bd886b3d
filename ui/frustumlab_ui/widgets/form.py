"""Labelled editors for a list of keys."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from frustumlab.records.fields import Record, fields_of
from frustumlab.records.keys import field_at
from frustumlab_ui.state.store import Store
from frustumlab_ui.widgets.basic import discard, text_label
from frustumlab_ui.widgets.editors import Editor


def keys_of(store: Store, table: str, *, without: Sequence[str] = ()) -> list[str]:
    record: Record = store.scene.get(table)
    names = ["kind"] * bool(record.kind) + list(fields_of(type(record)))
    return [f"{table}.{name}" for name in names if name not in without]


class Form(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._editors: list[tuple[QWidget, Editor]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(6)
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(1, 1)

    def show_keys(self, keys: Sequence[str]) -> None:
        """Editors are kept as far as they still fit, so that the one in use keeps the keyboard."""
        wanted = [(key, field_at(self._store.scene, key)) for key in keys]
        kept = 0
        while kept < min(len(wanted), len(self._editors)) and wanted[kept] == (
            self._editors[kept][1].key,
            self._editors[kept][1].field,
        ):
            kept += 1
        for pair in self._editors[kept:]:
            for widget in pair:
                self._grid.removeWidget(widget)
                discard(widget)
        del self._editors[kept:]
        for line, (key, field) in enumerate(wanted[kept:], kept):
            editor, doc = Editor(self._store, key, field), field.doc
            unit = f" ({doc.unit})" if doc.unit.startswith("°") else ""
            label = text_label("Kind" if field.shape == "table" else doc.label + unit, wrap=False)
            label.setToolTip(editor.toolTip())
            if field.shape in ("flag", "matrix"):
                self._grid.addWidget(editor, line, 0, 1, 2)
            else:
                self._grid.addWidget(label, line, 0)
                self._grid.addWidget(editor, line, 1)
            if self._editors:
                _follow(self._editors[-1][1], editor)
            self._editors.append((label, editor))
        for _, editor in self._editors:
            editor.refresh()


def _follow(before: Editor, editor: Editor) -> None:
    """A widget that is made later would otherwise be last in the window's tab order."""
    previous = before.controls()[-1]
    for control in editor.controls():
        QWidget.setTabOrder(previous, control)
        previous = control
