"""Chooses what to export. It offers all that `frustumlab render` does."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import brief, parse_number
from frustumlab.export.animation import DEFAULT_FRAMES, MOST_FRAMES, Animation, Sweep
from frustumlab.export.job import check_job, frame_rate_remark
from frustumlab.export.request import Request
from frustumlab.geometry.image_size import LARGEST_SIDE, Size
from frustumlab.records.keys import field_at, number_keys
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import Scene, image_size
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.choice import Choice
from frustumlab_ui.widgets.layout import STRETCH, column, row
from frustumlab_ui.widgets.properties import with_properties
from frustumlab_ui.widgets.text import capitalized, set_text_color, text_label, tooltip

_VIEWS = {
    "camera": "Camera view",
    "world": "World view",
    "side": "Eye space",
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
_MOST_LISTED_OBJECTS = 20  # of more, only the selected one's numbers are offered for a sweep
_EMBED_NOTE = "With the scene, the PNG carries the names of your folders on the way to its models and photo."
_MOTIONS = {"still": "Still picture", "spin": "One turn of the spin", "sweep": "Sweep a number"}


class ExportDialog(QDialog):
    copy_requested = Signal()

    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._context = context
        self._base_request = Request()
        self._last_image_size: Size | None = None
        self._create_picture_controls()
        self._create_motion_controls()
        self.message = text_label()
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._form = self._create_form()
        layout = column(self._form, self.message, self._create_buttons(), margin=12, spacing=8)
        layout.setSizeConstraint(layout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)

    def _create_picture_controls(self) -> None:
        self.view = Choice(_VIEWS, self._validate)
        self.view.setMinimumWidth(280)
        self.format = Choice(_FORMATS, self._validate)
        self.sides = [QSpinBox(minimum=1, maximum=LARGEST_SIDE, suffix=" px") for _ in range(2)]
        for box in self.sides:
            box.valueChanged.connect(self._validate)
        self.samples = Choice({4: "4 samples", 16: "16 samples", 1: "Off"}, self._validate)
        self.samples.setToolTip(tooltip("Samples in each pixel. Turn it off to see z-fighting exactly as it is drawn."))
        self.theme = Choice({"dark": "Dark", "light": "Light"}, self._validate)
        self.theme.setToolTip(
            tooltip("For the side view and the plots. The camera view has the scene's own background.")
        )
        self.transparent = QCheckBox("Transparent background")
        self.transparent.clicked.connect(self._validate)
        self.embed = with_properties(QCheckBox("Put the scene into the PNG"), checked=True)
        self.embed.setToolTip(tooltip("Opening the PNG then brings the scene back."))
        self.embed_note = text_label(_EMBED_NOTE, faint=True)
        self.embed_note.setFixedWidth(self.view.minimumWidth())  # or the form gives it the height for a narrow column

    def _create_motion_controls(self) -> None:
        self.motion = Choice(_MOTIONS, self._validate)
        self.sweep_key = Choice({}, self._suggest_sweep_range)
        self.sweep_key.setToolTip(
            tooltip(f"With more than {_MOST_LISTED_OBJECTS} objects, this lists the one selected in the Objects panel.")
        )
        self.sweep_start = QLineEdit()
        self.sweep_start.textEdited.connect(self._validate)
        self.sweep_end = QLineEdit()
        self.sweep_end.textEdited.connect(self._validate)
        self.frames = QSpinBox(minimum=1, maximum=MOST_FRAMES, value=DEFAULT_FRAMES)
        self.frames.valueChanged.connect(self._validate)
        self.fps = QSpinBox(minimum=1, maximum=100, value=25)
        self.fps.valueChanged.connect(self._validate)
        self._range_row = row(self.sweep_start, text_label("to", wrap=False), self.sweep_end)
        self._timing_row = row(
            self.frames, text_label("at", wrap=False), self.fps, text_label("a second", wrap=False), STRETCH
        )

    def _create_form(self) -> QFormLayout:
        form = QFormLayout()
        form.addRow("&View", self.view)
        form.addRow("&Format", self.format)
        form.addRow("Size", row(self.sides[0], text_label("×", wrap=False), self.sides[1], STRETCH))
        form.addRow("&Antialiasing", self.samples)
        form.addRow("&Theme", self.theme)
        form.addRow("", self.transparent)
        form.addRow("", self.embed)
        form.addRow("", self.embed_note)
        form.addRow("&Motion", self.motion)
        form.addRow("&Number", self.sweep_key)
        form.addRow("From", self._range_row)
        form.addRow("Frames", self._timing_row)
        return form

    def _create_buttons(self) -> QDialogButtonBox:
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.copy = buttons.addButton("Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.save = buttons.addButton("Export…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.save.setDefault(True)
        self.copy.clicked.connect(self.reject)
        self.copy.clicked.connect(self.copy_requested)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        return buttons

    def prepare(self, base_request: Request) -> None:
        """Updates the controls for the open scene. Last time's choices are kept, as far as they still fit it."""
        scene = self._context.store.scene
        self._base_request = base_request
        size = image_size(scene)
        if size != self._last_image_size:
            self._last_image_size = size
            self.theme.show_value(base_request.theme)
            for box, side in zip(self.sides, size, strict=True):
                box.setValue(min(side, LARGEST_SIDE))
        previous_key = self.sweep_key.currentText()
        self.sweep_key.set_options({key: key for key in _sweepable_keys(scene, self._context.store.selected)})
        self.sweep_key.show_value(previous_key or self._context.store.full_key("projection.fov_y"))
        if previous_key != self.sweep_key.currentText():
            self._suggest_sweep_range()
        self._validate()

    def _suggest_sweep_range(self, *_: object) -> None:
        start, end = _default_sweep_range(self._context.store.scene, self.sweep_key.value)
        self.sweep_start.setText(brief(start))
        self.sweep_end.setText(brief(end))
        self._validate()

    def request(self) -> Request:
        size = self.sides[0].value(), self.sides[1].value()
        return replace(
            self._base_request,
            view=self.view.value,
            size=size,
            samples=self.samples.value,
            transparent=self.transparent.isChecked(),
            theme=self.theme.value,
        )

    def animation(self) -> Animation | None:
        """The chosen animation, or None for a still picture. Raises InputError if a sweep's end is not a number."""
        if self.motion.value == "still":
            return None
        sweep = None
        if self.motion.value == "sweep":
            start = parse_number(self.sweep_start.text())
            end = parse_number(self.sweep_end.text())
            sweep = Sweep(self.sweep_key.value, start, end)
        return Animation(self.frames.value(), sweep, self.fps.value())

    def _problem(self) -> str:
        """Why these choices cannot be exported, or an empty string."""
        scene = self._context.store.scene
        try:
            request = self.request()
            animation = self.animation()
            check_job(scene, request, animation, self.format.value)
            if animation:  # two frames are enough to try both ends of a sweep
                replace(animation, frames=2).frames_from(Frame(scene, request.image_size(scene)))
        except InputError as error:
            return capitalized(str(error))
        return ""

    def _hint(self) -> str:
        """What is worth knowing about choices that have no problem."""
        animation = self.animation()
        if animation is None:
            return ""
        if self.format.value == ".png":
            return "One file for each frame, numbered from 0001."
        return frame_rate_remark(animation, self.format.value)

    def _validate(self, *_: object) -> None:
        """Shows the controls that apply, and enables Export only if it would work."""
        motion = self.motion.value
        is_png = self.format.value == ".png"
        self._form.setRowVisible(self.sweep_key, motion == "sweep")
        self._form.setRowVisible(self._range_row, motion == "sweep")
        self._form.setRowVisible(self._timing_row, motion != "still")
        self.embed.setEnabled(is_png)
        self._form.setRowVisible(self.embed_note, is_png)
        self.theme.setEnabled(self.view.value not in ("camera", "depth"))
        self.copy.setEnabled(motion == "still")
        problem = self._problem()
        self.message.setText(problem or self._hint())
        palette = self._context.theme.palette
        set_text_color(self.message, palette.wrong if problem else palette.faint)
        self.save.setEnabled(not problem)


def _sweepable_keys(scene: Scene, selected: int | None) -> list[str]:
    if len(scene.objects) <= _MOST_LISTED_OBJECTS or selected is None:
        return [*number_keys(scene), "time"]
    of_object = number_keys(scene.objects[selected], f"objects.{selected}.")
    return [*number_keys(scene.replace(objects=())), *of_object, "time"]


def _default_sweep_range(scene: Scene, key: str) -> tuple[float, float]:
    """A sweep's ends: half and twice the key's value, or 0 and 1 for the time, a fraction, zero and infinity."""
    if key == "time" or field_at(scene, key).spec.slider == (0, 1):
        return 0, 1
    value = scene.get(key) or 0
    if 0 < abs(value) < 1e30:
        return value / 2, value * 2
    return 0, 1
