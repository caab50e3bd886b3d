"""Asks for the intrinsics that a camera file left open."""

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.projections import Intrinsics
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import parse_number
from frustumlab.formats.given_values import lens_with_values
from frustumlab_ui.state.store import Store
from frustumlab_ui.widgets.layout import column, row
from frustumlab_ui.widgets.text import capitalized, text_label

_INTRODUCTION = "The file leaves these open. Give them in pixels, as the camera was calibrated: K is not rescaled."
_WIDTH = 420


class OpenValuesDialog(QDialog):
    """What is given goes into the shown projection, as one undo step. A box that is left empty changes nothing."""

    def __init__(self, store: Store, calibration: Calibration, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Fill in the calibration")
        self._store = store
        self.boxes: dict[str, QLineEdit] = {}
        self.fisheye = QCheckBox("Fisheye: the coefficients are k1 to k4")
        self.problem = text_label()
        self._form = QFormLayout()
        self._form.setVerticalSpacing(8)
        if calibration.size is None:
            self._add_pair("Image size", "width", "height")
        if not calibration.has_focal_length:
            self._add_pair("Focal length", "fx", "fy")
            self._add_pair("Principal point", "cx", "cy")
        self._asks_for_model = calibration.fisheye is None
        if self._asks_for_model:
            self.fisheye.setChecked(getattr(store.frame.shown_camera.given_projection, "fisheye", False))
            self._form.addRow("Lens", self.fisheye)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(text_label(_INTRODUCTION), self._form, self.problem, buttons, margin=14, spacing=12))
        self.problem.hide()
        self.setMinimumWidth(_WIDTH)

    def _add_pair(self, title: str, *names: str) -> None:
        for name in names:
            self.boxes[name] = QLineEdit(placeholderText=name)
            self.boxes[name].setAccessibleName(name)
        self._form.addRow(title, row(*(self.boxes[name] for name in names), spacing=8))

    def _apply(self) -> None:
        lens = self._store.frame.shown_camera.given_projection
        try:
            if not isinstance(lens, Intrinsics):
                raise InputError("The projection is no longer the file's. Undo that change first.")
            values = {name: parse_number(box.text()) for name, box in self.boxes.items() if box.text().strip()}
            if self._asks_for_model:
                values["fisheye"] = self.fisheye.isChecked()
            self._store.edit_tables("fill in calibration", projection=lens_with_values(lens, values))
        except InputError as error:
            self.problem.setText(capitalized(str(error)))
            self.problem.show()
            return
        self.accept()
