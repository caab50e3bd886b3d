"""Chooses what to export. It offers all that `frustumlab render` does."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import brief, parse_number
from frustumlab.export.animation import DEFAULT_FRAMES, MOST_FRAMES, Animation, Sweep
from frustumlab.export.job import check_job
from frustumlab.export.request import Request
from frustumlab.geometry.image_size import LARGEST_SIDE
from frustumlab.records.keys import field_at, number_keys
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import image_size
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.basic import column, configured, row, text_label, tint, tip
from frustumlab_ui.widgets.controls import Choice

_VIEWS = {
    "camera": "Camera view",
    "side": "Side view",
    "both": "Both views",
    "depth": "Depth buffer",
    "section": "Section",
    "precision": "Depth precision",
}
_FORMATS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".webp": "WebP",
    ".gif": "GIF",
    ".svg": "SVG (vector)",
    ".pdf": "PDF (vector)",
}
_MOTIONS = {"still": "Still picture", "spin": "One turn of the spin", "sweep": "Sweep a number"}


class ExportDialog(QDialog):
    copy_requested = Signal()

    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._ui, self._base = context, Request()
        self.view, self.format, self.motion = (Choice(titles, self._check) for titles in (_VIEWS, _FORMATS, _MOTIONS))
        self.samples = Choice({4: "4 samples", 16: "16 samples", 1: "Off"}, self._check)
        self.theme = Choice({"dark": "Dark", "light": "Light"}, self._check)
        self.key = Choice({}, self._suggest_ends)
        self.sides = [QSpinBox(minimum=1, maximum=LARGEST_SIDE, suffix=" px") for _ in range(2)]
        self.frames = QSpinBox(minimum=1, maximum=MOST_FRAMES, value=DEFAULT_FRAMES)
        self.fps = QSpinBox(minimum=1, maximum=100, value=25)
        self.ends = [QLineEdit(), QLineEdit()]
        self.transparent, self.embed = (
            QCheckBox("Transparent background"),
            configured(QCheckBox("Put the scene into the PNG"), checked=True),
        )
        self.embed.setToolTip(tip("Opening the PNG then brings the scene back. It holds no absolute paths."))
        self.samples.setToolTip(tip("Samples in each pixel. Turn it off to see z-fighting exactly as it is drawn."))
        self.theme.setToolTip(tip("For the side view and the plots. The camera view has the scene's own background."))
        self.message = text_label()
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._form = form = QFormLayout()
        self._range = row(self.ends[0], text_label("to", wrap=False), self.ends[1])
        self._timing = row(
            self.frames, text_label("at", wrap=False), self.fps, text_label("a second", wrap=False), None
        )
        rows: list[tuple[str, Any]] = [
            ("&View", self.view),
            ("&Format", self.format),
            ("Size", row(self.sides[0], text_label("×", wrap=False), self.sides[1], None)),
            ("&Antialiasing", self.samples),
            ("&Theme", self.theme),
            ("", self.transparent),
            ("", self.embed),
            ("&Motion", self.motion),
            ("&Number", self.key),
            ("From", self._range),
            ("Frames", self._timing),
        ]
        for title, item in rows:
            form.addRow(title, item)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.copy = buttons.addButton("Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.save = buttons.addButton("Export…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.save.setDefault(True)
        self.copy.clicked.connect(self.reject)
        self.copy.clicked.connect(self.copy_requested)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        for changed in (
            self.transparent.clicked,
            self.frames.valueChanged,
            *(box.valueChanged for box in self.sides),
            *(box.textEdited for box in self.ends),
        ):
            changed.connect(self._check)
        layout = column(form, self.message, buttons, margin=12, spacing=8)
        layout.setSizeConstraint(layout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.view.setMinimumWidth(280)
        self._size_for: object = None

    def prepare(self, base: Request) -> None:
        """The choices are kept from last time, as far as they still fit the scene."""
        scene, self._base = self._ui.store.scene, base
        if (size := image_size(scene)) != self._size_for:
            self._size_for = size
            self.theme.show_value(base.theme)
            for box, side in zip(self.sides, size, strict=True):
                box.setValue(min(side, LARGEST_SIDE))
        chosen, keys = self.key.currentText(), [*number_keys(scene), "time"]
        self.key.offer({key: key for key in keys})
        self.key.show_value(chosen or "projection.fov_y")
        if chosen != self.key.currentText():
            self._suggest_ends()
        self._check()

    def _suggest_ends(self, *_: object) -> None:
        key, scene = self.key.value, self._ui.store.scene
        value = (0 if key == "time" else scene.get(key)) or 0
        ends = (value / 2, value * 2) if 0 < abs(value) < 1e30 else (0, 1)
        if key != "time" and field_at(scene, key).doc.slider == (0, 1):
            ends = (0, 1)
        for box, end in zip(self.ends, ends, strict=True):
            box.setText(brief(end))
        self._check()

    def request(self) -> Request:
        size = self.sides[0].value(), self.sides[1].value()
        return replace(
            self._base,
            view=self.view.value,
            size=size,
            samples=self.samples.value,
            transparent=self.transparent.isChecked(),
            theme=self.theme.value,
        )

    def animation(self) -> Animation | None:
        if self.motion.value == "still":
            return None
        sweep = (
            Sweep(self.key.value, *(parse_number(box.text()) for box in self.ends))
            if self.motion.value == "sweep"
            else None
        )
        return Animation(self.frames.value(), sweep, self.fps.value())

    def _check(self, *_: object) -> None:
        motion, suffix, scene = self.motion.value, self.format.value, self._ui.store.scene
        self._form.setRowVisible(self.key, motion == "sweep")
        self._form.setRowVisible(self._range, motion == "sweep")
        self._form.setRowVisible(self._timing, motion != "still")
        self.embed.setEnabled(suffix == ".png")
        self.theme.setEnabled(self.view.value not in ("camera", "depth"))
        self.copy.setEnabled(motion == "still")
        problem = ""
        try:
            request, animation = self.request(), self.animation()
            check_job(scene, request, animation, suffix)
            if animation:
                replace(animation, frames=2).of(Frame(scene, request.image_size(scene)))
        except InputError as error:
            problem = str(error)[:1].upper() + str(error)[1:]
        self.message.setText(
            problem or "One file for each frame, numbered from 0001." * (motion != "still" and suffix == ".png")
        )
        tint(self.message, self._ui.theme.palette.wrong if problem else self._ui.theme.palette.faint)
        self.save.setEnabled(not problem)
