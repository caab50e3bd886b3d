"""The editor of one scene key. The shape of the key's field decides which controls it has."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QColorDialog, QGridLayout, QLabel, QMenu, QPushButton, QWidget

from frustumlab.camera.clip_rules import API_NAMES
from frustumlab.common.numbers import number_text, parse_number
from frustumlab.records.declarations import Field
from frustumlab.records.fields import kind_of
from frustumlab_ui.state.store import Store
from frustumlab_ui.widgets.buttons import button
from frustumlab_ui.widgets.choice import Choice
from frustumlab_ui.widgets.layout import row, shrinkable
from frustumlab_ui.widgets.pass_text import pass_numbers, pass_titles
from frustumlab_ui.widgets.slider import Slider
from frustumlab_ui.widgets.text import capitalized, escape_mnemonics, text_label, tooltip
from frustumlab_ui.widgets.text_box import NumberBox, TextBox

_CHOICE_TITLES: dict[Any, str] = API_NAMES | {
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
    "color": "Colour",
    "both": "Colour and depth",
    "depth-raw": "Depth, raw",
    "depth-linear": "Depth, linear",
}
_CHOICE_TITLES |= {0: "None", 16: "16-bit", 24: "24-bit", 32: "32-bit float"}  # depth bits

ShowValue = Callable[[Any], None]  # puts a key's value into an editor's controls


class Editor(QWidget):
    """Shows the value at a key, and sends edits to the store."""

    def __init__(self, store: Store, key: str, field: Field) -> None:
        super().__init__()
        self.store = store
        self.key = key
        self.field = field
        self.setObjectName(key)
        help_text = field.spec.help
        if field.spec.unset and field.value_type in ("number", "integer"):
            help_text += f" Left empty: {field.spec.unset}."
        self.setToolTip(tooltip(help_text, field.spec.call))
        self._show_value = _BUILDERS[field.value_type](self)
        for control in self.controls():
            if not control.accessibleName():
                control.setAccessibleName(field.spec.label)

    def controls(self) -> list[QWidget]:
        return [child for child in self.children() if isinstance(child, QWidget) and not isinstance(child, QLabel)]

    def refresh(self) -> None:
        self._show_value(self.store.get(self.key))

    def send(self, value: Any, part: str = "", *, merge: bool = False) -> None:
        """Edits the key, or the element of it that `part` names, such as ".0"."""
        self.store.edit({self.key + part: value}, merge=merge)

    def number_box(self, part: str = "") -> NumberBox:
        optional = self.field.optional and not part
        box = NumberBox(
            lambda value: self.send(value, part), optional=optional, whole=self.field.value_type == "integer"
        )
        box.focused.connect(lambda: self.store.set_focused_key(self.key))
        box.setAccessibleName(f"{self.field.spec.label} {part.replace('.', ' ')}".strip())
        return box


def _value_when_unset(editor: Editor) -> float:
    """The value that an optional number has in effect while it is left empty."""
    camera = editor.store.frame.shown_camera
    name = editor.field.name
    if name == "cx":
        return float(editor.store.get("projection.width") - 1) / 2
    if name == "cy":
        return float(editor.store.get("projection.height") - 1) / 2
    if name in ("left", "right") and camera.lens is not None:
        return float(getattr(camera.lens, name)) * (camera.lens.near if camera.lens.perspective else 1)
    return camera.aspect


def _limits_around(value: float, low: float, high: float, *, logarithmic: bool) -> tuple[float, float]:
    """A slider's limits: the declared ones, or others that hold a value outside them."""
    if low <= value <= high or not math.isfinite(value):
        return low, high
    if not logarithmic:
        return -2 * abs(value), 2 * abs(value)
    if value <= 0:
        return low, high
    return value / 100, value * 100


def _build_number(editor: Editor) -> ShowValue:
    spec = editor.field.spec
    box = editor.number_box()
    if editor.field.optional:
        box.setPlaceholderText("auto")
    if spec.slider is None:
        editor.setLayout(row(box))
        return box.show_value
    low, high = spec.slider
    slider = Slider(low, high, logarithmic=spec.logarithmic)
    slider.sliderPressed.connect(editor.store.begin_drag)
    slider.sliderReleased.connect(editor.store.end_drag)
    slider.moved.connect(lambda value: editor.send(value, merge=True))
    editor.setLayout(row(slider, box))
    # A model in millimetres needs other limits. Those of an angle or a fraction have a meaning, and stay.
    limits_follow_value = spec.logarithmic or low < 0 or spec.unit == "px"

    def show(value: float | None) -> None:
        box.show_value(value)
        if value is None:
            value = _value_when_unset(editor)
        if limits_follow_value and not slider.isSliderDown() and not slider.hasFocus():
            slider.set_limits(*_limits_around(value, low, high, logarithmic=spec.logarithmic))
        slider.show_value(0 if math.isnan(value) else value)

    return show


def _lay_out_grid(editor: Editor, rows: Sequence[Sequence[QWidget]], heading: QWidget | None = None) -> None:
    grid = QGridLayout(editor)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(3)
    if heading is not None:
        grid.addWidget(heading, 0, 0, 1, len(rows[0]))
    for row_index, boxes in enumerate(rows, 0 if heading is None else 1):
        for column_index, box in enumerate(boxes):
            grid.addWidget(shrinkable(box), row_index, column_index)


def _build_vector(editor: Editor) -> ShowValue:
    boxes = [editor.number_box(f".{axis}") for axis in range(3)]
    for box, axis in zip(boxes, "xyz", strict=True):
        box.set_prefix(axis)
        box.setAccessibleName(f"{editor.field.spec.label} {axis}")
    _lay_out_grid(editor, [boxes])
    return partial(_show_numbers, boxes)


def _show_numbers(boxes: Sequence[NumberBox], values: Sequence[float]) -> None:
    for box, value in zip(boxes, values, strict=True):
        box.show_value(value)


def _build_rectangle(editor: Editor) -> ShowValue:
    sides = ("left", "top", "width", "height")
    boxes = [editor.number_box(f".{place}") for place in range(4)]
    for box, side in zip(boxes, sides, strict=True):
        box.setAccessibleName(f"{editor.field.spec.label} {side}")
    captions = [text_label(side, faint=True, wrap=False) for side in sides]
    heading = text_label(f"{editor.field.spec.label}, as fractions of the image", wrap=False)
    _lay_out_grid(editor, [captions, boxes], heading)
    return partial(_show_numbers, boxes)


def _build_matrix(editor: Editor) -> ShowValue:
    """An optional matrix has a switch above it, and starts as the identity."""
    switch = None
    if editor.field.optional:
        switch = QCheckBox(editor.field.spec.label)
        switch.clicked.connect(lambda checked: editor.send(np.eye(4) if checked else None))
    rows = [[editor.number_box(f".{r}.{c}") for c in range(4)] for r in range(4)]
    _lay_out_grid(editor, rows, switch)

    def show(matrix: Sequence[Sequence[float]] | None) -> None:
        if switch is not None:
            switch.setChecked(matrix is not None)
        for row_index, boxes in enumerate(rows):
            for box in boxes:
                box.setVisible(matrix is not None)
            if matrix is not None:
                _show_numbers(boxes, matrix[row_index])

    return show


def _build_flag(editor: Editor) -> ShowValue:
    box = QCheckBox(editor.field.spec.label)
    box.clicked.connect(lambda checked: editor.send(checked))
    editor.setLayout(row(box))
    return box.setChecked


def _build_choice(editor: Editor) -> ShowValue:
    values = [kind_of(each) if isinstance(each, type) else each for each in editor.field.choices]
    titles = {value: _CHOICE_TITLES.get(value, str(value).title()) for value in values}
    if editor.field.optional and editor.field.value_type == "choice":
        titles = {None: "Automatic"} | titles
    choice = Choice(titles, editor.send)
    editor.setLayout(row(choice))
    return choice.show_value


def _build_text(editor: Editor) -> ShowValue:
    box = TextBox(editor.send)
    editor.setLayout(row(box))
    return box.show_text


def _parse_number_list(text: str) -> list[float]:
    """The numbers in the text. Unless it has a decimal point, a comma between digits is a decimal comma."""
    separators = r"[\s;,\[\]()]+" if "." in text else r",?[\s;]+|,$|[\[\]()]"
    return [parse_number(word) for word in re.split(separators, text) if word]


def _build_number_list(editor: Editor) -> ShowValue:
    box = TextBox(lambda text: editor.send(_parse_number_list(text)))
    box.setPlaceholderText("k1, k2, p1, p2, k3")
    editor.setLayout(row(box))
    return lambda values: box.show_text(", ".join(number_text(value, 10) for value in values))


def _build_pass_list(editor: Editor) -> ShowValue:
    """A button whose menu has a check mark for each of the scene's passes."""
    opener = shrinkable(QPushButton(autoDefault=False))
    menu = QMenu(opener)
    opener.setMenu(menu)

    def toggle(index: int) -> None:
        editor.send(sorted(set(editor.store.get(editor.key)) ^ {index}))

    def list_passes() -> None:
        menu.clear()
        chosen = editor.store.get(editor.key)
        for index, title in enumerate(pass_titles(editor.store.scene)):
            action = menu.addAction(escape_mnemonics(title), partial(toggle, index))
            action.setCheckable(True)
            action.setChecked(index in chosen)

    menu.aboutToShow.connect(list_passes)
    editor.setLayout(row(opener))
    return lambda indices: opener.setText(capitalized(pass_numbers(indices)))


def _build_color(editor: Editor) -> ShowValue:
    def pick() -> None:
        color = QColorDialog.getColor(
            QColor(editor.store.get(editor.key) or "#e0a040"), editor.window(), editor.field.spec.label
        )
        if color.isValid():
            editor.send(color.name())

    box = TextBox(lambda text: editor.send(text.strip() or None))
    box.setPlaceholderText(editor.field.spec.unset)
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


# For each shape of field: a function that fills an editor with controls, and returns their ShowValue.
_BUILDERS: dict[str, Callable[[Editor], ShowValue]] = {
    "number": _build_number,
    "integer": _build_number,
    "vector": _build_vector,
    "rectangle": _build_rectangle,
    "matrix": _build_matrix,
    "indices": _build_pass_list,
    "flag": _build_flag,
    "choice": _build_choice,
    "table": _build_choice,
    "text": _build_text,
    "numbers": _build_number_list,
    "color": _build_color,
}
