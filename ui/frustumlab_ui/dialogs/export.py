"""Chooses and previews an export. It starts from the screen, and offers all that `frustumlab render` does."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import number_text, parse_number
from frustumlab.export.animation import DEFAULT_FRAMES, MOST_FRAMES, Animation, Sweep
from frustumlab.export.job import check_job, frame_rate_remark
from frustumlab.export.preview import MOST_PREVIEWED_FRAMES
from frustumlab.export.request import DEPTH_MAP_SUFFIX, VECTOR_SUFFIXES, Request
from frustumlab.figures.marks import Marks
from frustumlab.records.keys import field_at, number_keys
from frustumlab.scene.diagram import DIAGRAMS
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import Scene
from frustumlab_ui.dialogs.export_preview import ExportPreview
from frustumlab_ui.dialogs.export_size import ExportSize
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.on_screen import OnScreen
from frustumlab_ui.widgets.choice import Choice
from frustumlab_ui.widgets.layout import STRETCH, column, row, shrinkable
from frustumlab_ui.widgets.properties import with_properties
from frustumlab_ui.widgets.slider import Slider
from frustumlab_ui.widgets.text import capitalized, set_text_color, text_label, tooltip

_VIEWS = {
    "camera": "Camera view",
    "world": "World view",
    "side": "Eye space",
    "both": "Both views",
    "depth": "Depth buffer",
    "section": "Section",
    "precision": "Depth precision",
    **DIAGRAMS,
}
_FORMATS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".webp": "WebP",
    ".gif": "GIF",
    ".svg": "SVG (vector)",
    ".pdf": "PDF (vector)",
    DEPTH_MAP_SUFFIX: "Depth map (NumPy)",
}
_DEPTH_MAP_HINT = "Distances along the camera's axis in scene units, as float32. 0 is where nothing is drawn."
_MOST_LISTED_OBJECTS = 20  # of more, only the selected one's numbers are offered for a sweep
_EMBED_NOTE = "With the scene, the PNG carries the names of your folders on the way to its models and photo."
_THEMES = {"screen": "As on the screen", "dark": "Dark", "light": "Light, for print"}
_CONTROL_WIDTH = 260
_MOTIONS = {"still": "Still picture", "spin": "One turn of the spin", "sweep": "Sweep a number"}


class ExportDialog(QDialog):
    copy_requested = Signal()

    def __init__(self, context: Context, screen: OnScreen, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._context = context
        self._screen = screen
        self._was_playing = False
        self._create_preview()
        self._create_picture_controls()
        self._create_motion_controls()
        self.message = text_label()
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._form = self._create_form()
        controls = column(self._form, STRETCH, self.message, self._create_buttons(), spacing=8)
        layout = row(column(self.preview, self._position_row), controls, margin=12, spacing=14)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.finished.connect(self._on_closed)

    def _create_preview(self) -> None:
        self.preview = ExportPreview(self)
        self.position = Slider(0, 1, steps=MOST_PREVIEWED_FRAMES - 1)
        self.position.setAccessibleName("Previewed frame")
        self.position.setToolTip(tooltip("Which frame of the animation the preview shows."))
        self.position.valueChanged.connect(self._validate)
        self._position_row = QWidget()
        self._position_row.setLayout(
            row(text_label("First frame", wrap=False), self.position, text_label("Last", wrap=False), spacing=8)
        )

    def _create_picture_controls(self) -> None:
        self.view = Choice(_VIEWS, self._on_view_chosen)
        self.view.setMinimumWidth(_CONTROL_WIDTH)
        self.format = Choice(_FORMATS, self._on_format_chosen)
        self.sizes = ExportSize(self._validate)
        self.samples = Choice({4: "4 samples", 16: "16 samples", 1: "Off"}, self._validate)
        self.samples.setToolTip(tooltip("Samples in each pixel. Turn it off to see z-fighting exactly as it is drawn."))
        self.theme = Choice(_THEMES, self._validate)
        self.theme.setToolTip(
            tooltip("Light also makes the camera view's background white, unless the scene has chosen one.")
        )
        self.marks = with_properties(QCheckBox("Selection, &ray and marks"), checked=True)
        self.marks.setToolTip(
            tooltip("The selection, the picked pixel's ray, the traced vertex and a finding's marks.")
        )
        self.marks.clicked.connect(self._validate)
        self.transparent = QCheckBox("Transparent &background")
        self.transparent.clicked.connect(self._validate)
        self.embed = with_properties(QCheckBox("&Put the scene into the PNG"), checked=True)
        self.embed.setToolTip(tooltip("Opening the PNG then brings the scene back."))
        self.embed_note = text_label(_EMBED_NOTE, faint=True)
        self.embed_note.setFixedWidth(self.view.minimumWidth())  # or the form gives it the height for a narrow column
        self.embed_note.setMinimumHeight(self.embed_note.heightForWidth(_CONTROL_WIDTH))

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
        self._range_row = row(shrinkable(self.sweep_start), text_label("to", wrap=False), shrinkable(self.sweep_end))
        self._range_row.setStretch(0, 1)
        self._range_row.setStretch(2, 1)
        self._timing_row = row(
            self.frames, text_label("at", wrap=False), self.fps, text_label("a second", wrap=False), STRETCH
        )

    def _create_form(self) -> QFormLayout:
        form = QFormLayout()
        form.addRow("&View", self.view)
        form.addRow("&Format", self.format)
        form.addRow("&Size", self.sizes.presets)
        form.addRow("", self.sizes.sides_row)
        form.addRow("&Antialiasing", self.samples)
        form.addRow("&Theme", self.theme)
        form.addRow("", self.marks)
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

    def prepare(self, screen: OnScreen) -> None:
        """Updates the controls for the open scene. Last time's choices are kept, as far as they still fit it."""
        scene, clock = screen.frame.scene, self._context.clock
        self._screen = screen
        self._was_playing = clock.is_playing
        clock.play(False)  # so that the window goes on showing the moment that is exported
        if self.view.value in ("side", "world") or scene.diagram.show != "none":
            self.view.show_value(screen.side_view_name)
        self.sizes.offer_for(screen, self.view.value)
        self.view.setFocus()
        previous_key = self.sweep_key.currentText()
        self.sweep_key.set_options({key: key for key in _sweepable_keys(scene, self._context.store.selected)})
        self.sweep_key.show_value(previous_key or self._context.store.full_key("projection.fov_y"))
        if previous_key != self.sweep_key.currentText():
            self._suggest_sweep_range()
        self._validate()

    def _on_closed(self) -> None:
        self.preview.show_text("")
        self._context.clock.play(self._was_playing)

    def _on_view_chosen(self, view: str) -> None:
        self.sizes.offer_for(self._screen, view)
        self._validate()

    def _on_format_chosen(self, suffix: str) -> None:
        if suffix == DEPTH_MAP_SUFFIX:
            self.view.show_value("depth")
            self.sizes.offer_for(self._screen, "depth")
        self._validate()

    def _suggest_sweep_range(self, *_: object) -> None:
        start, end = _default_sweep_range(self._context.store.scene, self.sweep_key.value)
        self.sweep_start.setText(number_text(start))
        self.sweep_end.setText(number_text(end))
        self._validate()

    def request(self) -> Request:
        request = self._screen.request
        if self.theme.value != "screen":
            request = replace(request, theme=self.theme.value, keeps_background=False)
        if not self.marks.isChecked():
            request = replace(request, side_view=replace(request.side_view, marks=Marks()), depth_question=None)
        if self.format.value == DEPTH_MAP_SUFFIX:  # it is of the open scene alone
            request = replace(request, side_view=replace(request.side_view, comparison=None))
        return replace(
            request,
            view=self.view.value,
            size=self.sizes.size,
            samples=self.samples.value,
            transparent=self.transparent.isChecked(),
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
        if self.format.value == DEPTH_MAP_SUFFIX:
            return _DEPTH_MAP_HINT
        animation = self.animation()
        if animation is None:
            return ""
        if self.format.value == ".png":
            return "One file for each frame, numbered from 0001."
        return frame_rate_remark(animation, self.format.value)

    def _validate(self, *_: object) -> None:
        """Shows the controls that apply, and enables Export and draws the preview only if it would work."""
        motion = self.motion.value
        is_png = self.format.value == ".png"
        self._form.setRowVisible(self.sweep_key, motion == "sweep")
        self._form.setRowVisible(self._range_row, motion == "sweep")
        self._form.setRowVisible(self._timing_row, motion != "still")
        self.embed.setEnabled(is_png)
        self._form.setRowVisible(self.embed_note, is_png)
        self._position_row.setVisible(motion != "still")
        self.theme.setEnabled(self.view.value != "depth")
        self.samples.setEnabled(self.format.value not in (*VECTOR_SUFFIXES, DEPTH_MAP_SUFFIX))
        self.copy.setEnabled(motion == "still" and self.format.value != DEPTH_MAP_SUFFIX)
        problem = self._problem()
        self.message.setText(problem or self._hint())
        palette = self._context.theme.palette
        set_text_color(self.message, palette.wrong if problem else palette.faint)
        self.save.setEnabled(not problem)
        if problem:
            self.preview.show_text("Nothing to show with these choices")
        else:
            fraction = self.position.value() / self.position.maximum()
            self.preview.draw(self._screen.frame, self.request(), self.format.value, self.animation(), fraction)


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
