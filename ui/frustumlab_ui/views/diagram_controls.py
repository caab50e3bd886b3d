"""The controls below each diagram."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QWidget

from frustumlab.figures.diagrams.derivation import STEP_NAMES
from frustumlab.figures.diagrams.pipeline import SPACES
from frustumlab_ui.state.store import Store
from frustumlab_ui.views.panes import key_editor
from frustumlab_ui.widgets.buttons import toggle_button
from frustumlab_ui.widgets.choice import Choice
from frustumlab_ui.widgets.layout import STRETCH, row
from frustumlab_ui.widgets.text import capitalized, text_label, tooltip


class _Buttons(QWidget):
    """A button for each of some values of a key. The one for its present value is down."""

    def __init__(self, store: Store, key: str, titles: Mapping[Any, str]) -> None:
        super().__init__()
        self._store, self._key = store, key
        help_text = store.field(key).spec.help
        self._buttons = {value: toggle_button(title, help_text) for value, title in titles.items()}
        group = QButtonGroup(self, exclusive=False)
        for index, button in enumerate(self._buttons.values()):
            group.addButton(button, index)
        group.idClicked.connect(self._choose)
        self.setLayout(row(*self._buttons.values(), spacing=1))
        store.scene_changed.connect(self._show_value)
        self._show_value()

    def _choose(self, index: int) -> None:
        self._store.edit({self._key: list(self._buttons)[index]})
        self._show_value()  # Qt lets the button up, even if nothing has changed

    def _show_value(self) -> None:
        for value, button in self._buttons.items():
            button.setChecked(value == self._store.get(self._key))


def _choice(store: Store, key: str, titles: Mapping[Any, str]) -> Choice:
    spec = store.field(key).spec
    choice = Choice(titles, lambda value: store.edit({key: value}))
    choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
    choice.setAccessibleName(spec.label)
    choice.setToolTip(tooltip(spec.help))
    store.scene_changed.connect(lambda: choice.show_value(store.get(key)))
    choice.show_value(store.get(key))
    return choice


def _index_box(store: Store, key: str) -> list[QWidget]:
    editor = key_editor(store, key)
    editor.controls()[0].setFixedWidth(editor.fontMetrics().horizontalAdvance("00000") + 10)
    return [text_label(editor.field.spec.label, wrap=False), editor]


def controls_for(store: Store, name: str) -> QHBoxLayout:
    if name == "rays":
        steps = _Buttons(store, "diagram.derivation", dict(enumerate(STEP_NAMES)))
        return row(text_label("Build the matrix", wrap=False), steps, STRETCH, spacing=8)
    if name == "pipeline":
        spaces = _Buttons(store, "diagram.stage", dict(enumerate(map(capitalized, SPACES))))
        return row(spaces, STRETCH, *_index_box(store, "diagram.object"))
    if name == "depth-curve":
        return row(
            _Buttons(store, "diagram.direction", {"ordinary": "Ordinary", "reversed": "Reversed", "both": "Both"}),
            STRETCH,
            _choice(store, "diagram.bits", {bits: f"{bits}-bit" for bits in range(2, 9)}),
            _choice(store, "diagram.buffer", {"integer": "Integer", "float": "Float"}),
            key_editor(store, "diagram.logarithmic"),
        )
    return row(
        _Buttons(store, "diagram.seen_from", {"side": "Side", "top": "Top"}),
        key_editor(store, "diagram.divide_first"),
        STRETCH,
        *_index_box(store, "diagram.object"),
        *_index_box(store, "diagram.triangle"),
        spacing=6,
    )
