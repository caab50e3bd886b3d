"""An editor for each shape of field, made from its declaration."""

import math
import re
from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QColorDialog, QGridLayout, QWidget

from frustumlab.camera.clip_rules import API_NAMES
from frustumlab.common.numbers import brief, parse_number
from frustumlab.records.fields import Field, kind_of
from frustumlab_ui.state.store import Store
from frustumlab_ui.widgets.basic import button, row, shrinkable, tip
from frustumlab_ui.widgets.controls import Choice, NumberBox, Slider, TextBox

TITLES: dict[Any, str] = API_NAMES | {
    "frustum": "Off-axis frustum",
    "intrinsics": "Intrinsics (K)",
    "look_at": "Look at",
    "opencv": "OpenCV pose",
    "ccw": "Counterclockwise",
    "cw": "Clockwise",
    "lequal": "Less or equal",
    "gequal": "Greater or equal",
    "notequal": "Not equal",
    "occlusion": "Wrong occlusion",
    "back-faces": "Back faces",
    "depth-raw": "Depth, raw",
    "depth-linear": "Depth, linear",
}
TITLES |= {0: "None", 16: "16-bit", 24: "24-bit", 32: "32-bit float"}


class Editor(QWidget):
    """Shows the value at a key, and sends edits to the store."""

    def __init__(self, store: Store, key: str, field: Field) -> None:
        super().__init__()
        self.store, self.key, self.field = store, key, field
        self.setObjectName(key)
        unset = f" Left empty: {field.doc.unset}." if field.doc.unset and field.shape in ("number", "integer") else ""
        self.setToolTip(tip(field.doc.help + unset, field.doc.call))
        self.show_value: Callable[[Any], None] = _BUILDERS[field.shape](self)
        for control in self.controls():
            control.setAccessibleName(control.accessibleName() or field.doc.label)

    def controls(self) -> list[QWidget]:
        return [child for child in self.children() if isinstance(child, QWidget)]

    def refresh(self) -> None:
        self.show_value(self.store.scene.get(self.key))

    def send(self, value: Any, part: str = "", *, nudge: bool = False) -> None:
        self.store.edit({self.key + part: value}, nudge=nudge)

    def box(self, part: str = "") -> NumberBox:
        box = NumberBox(
            lambda value: self.send(value, part), optional=self.field.optional, whole=self.field.shape == "integer"
        )
        box.focused.connect(lambda: self.store.focus(self.key))
        box.setAccessibleName(f"{self.field.doc.label} {part.replace('.', ' ')}".strip())
        return box


def _automatic(editor: Editor) -> float:
    """What an optional number comes to while it is left out."""
    frame, name = editor.store.frame, editor.field.name
    if name in ("cx", "cy"):
        return float(editor.store.scene.get("projection.width" if name == "cx" else "projection.height") - 1) / 2
    if name in ("left", "right") and frame.lens is not None:
        return float(getattr(frame.lens, name)) * (frame.lens.near if frame.lens.perspective else 1)
    return frame.aspect


def _number(editor: Editor) -> Callable[[Any], None]:
    doc, box = editor.field.doc, editor.box()
    box.setPlaceholderText("auto" * editor.field.optional)
    if doc.slider is None:
        editor.setLayout(row(box))
        return box.show_value
    low, high = doc.slider
    slider = Slider(low, high, logarithmic=doc.logarithmic)
    slider.sliderPressed.connect(editor.store.begin_drag)
    slider.sliderReleased.connect(editor.store.end_drag)
    slider.moved.connect(lambda value: editor.send(value, nudge=True))
    editor.setLayout(row(slider, box))

    def show(value: float | None) -> None:
        box.show_value(value)
        value = _automatic(editor) if value is None else value
        # A model in millimetres needs other ends. An angle's and a share's have a meaning, and stay.
        if not slider.isSliderDown() and not slider.hasFocus() and (doc.logarithmic or low < 0 or doc.unit == "px"):
            if low <= value <= high or not math.isfinite(value) or (doc.logarithmic and value <= 0):
                slider.span(low, high)
            else:
                slider.span(*((value / 100, value * 100) if doc.logarithmic else (-2 * abs(value), 2 * abs(value))))
        slider.show_value(value if value == value else 0)

    return show


def _cells(editor: Editor) -> Callable[[Any], None]:
    is_matrix = editor.field.shape == "matrix"
    places = [(r, c) for r in range(4) for c in range(4)] if is_matrix else [(0, c) for c in range(3)]
    grid = QGridLayout(editor)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(3)
    boxes = {(r, c): editor.box(f".{r}.{c}" if is_matrix else f".{c}") for r, c in places}
    for (r, c), box in boxes.items():
        grid.addWidget(shrinkable(box), r, c)

    def show(value: Any) -> None:
        for (r, c), box in boxes.items():
            box.show_value(value[r][c] if is_matrix else value[c])

    return show


def _flag(editor: Editor) -> Callable[[Any], None]:
    box = QCheckBox(editor.field.doc.label)
    box.clicked.connect(lambda checked: editor.send(checked))
    editor.setLayout(row(box))
    return box.setChecked


def _choice(editor: Editor) -> Callable[[Any], None]:
    values = [kind_of(each) if isinstance(each, type) else each for each in editor.field.choices]
    choice = Choice({value: TITLES.get(value, str(value).title()) for value in values}, editor.send)
    editor.setLayout(row(choice))
    return choice.show_value


def _text(editor: Editor) -> Callable[[Any], None]:
    box = TextBox(editor.send)
    editor.setLayout(row(box))
    return box.show_text


def _numbers(editor: Editor) -> Callable[[Any], None]:
    box = TextBox(
        lambda text: editor.send(
            [
                parse_number(word)
                for word in re.split(r"[\s;,\[\]()]+" if "." in text else r",?[\s;]+|,$|[\[\]()]", text)
                if word
            ]
        )
    )
    box.setPlaceholderText("k1, k2, p1, p2, k3")
    editor.setLayout(row(box))
    return lambda values: box.show_text(", ".join(brief(value, 10) for value in values))


def _color(editor: Editor) -> Callable[[Any], None]:
    def pick() -> None:
        color = QColorDialog.getColor(
            QColor(editor.store.scene.get(editor.key) or "#e0a040"), editor.window(), editor.field.doc.label
        )
        if color.isValid():
            editor.send(color.name())

    box = TextBox(lambda text: editor.send(text.strip() or None))
    box.setPlaceholderText(editor.field.doc.unset)
    swatch = button("", pick)
    swatch.setFixedSize(34, box.sizeHint().height())
    editor.setLayout(row(swatch, box))

    def show(value: str | None) -> None:
        pixmap = QPixmap(14, 14)
        pixmap.fill(QColor(value or "#00000000"))
        swatch.setIcon(QIcon(pixmap) if value else QIcon())
        swatch.setText("" if value else "…")
        box.show_text(value or "")

    return show


_BUILDERS: dict[str, Callable[[Editor], Callable[[Any], None]]] = {
    "number": _number,
    "integer": _number,
    "vector": _cells,
    "matrix": _cells,
    "flag": _flag,
    "choice": _choice,
    "table": _choice,
    "text": _text,
    "numbers": _numbers,
    "color": _color,
}
