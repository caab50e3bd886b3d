"""Edits the projection as a camera's lens."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from frustumlab.camera.pinhole import intrinsics_of
from frustumlab.camera.projections import Intrinsics
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import number_text, significant
from frustumlab.geometry.image_size import checked_image_size
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.layout import column, row
from frustumlab_ui.widgets.text import code_font, text_label, tooltip
from frustumlab_ui.widgets.text_box import NumberBox


class LensBox(QWidget):
    """The projection as a focal length on a sensor, and as the intrinsic matrix K."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._store = context.store
        self._sensor_mm = 36.0
        self.focal = NumberBox(self._set_focal)
        self.sensor = NumberBox(self._set_sensor)
        self.focal.setAccessibleName("Focal length")
        self.sensor.setAccessibleName("Sensor width")
        self.focal.setToolTip(tooltip("The focal length that gives this view.", "f = fx × sensor width / image width"))
        self.sensor.setToolTip(
            tooltip("The sensor's width: 36 for full frame, about 23.5 for APS-C, about 6 for a phone.")
        )
        self.k = text_label(wrap=False)
        self.k.setFont(code_font())
        self.k.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.sides = [NumberBox(partial(self._rescale_k, axis), whole=True) for axis in (0, 1)]
        self._rescale_row = QWidget(
            toolTip=tooltip(
                "Scales K for the same photo resized. A new width keeps the shape; then change the height if you"
                " need to.",
                "cv2.resize",
            )
        )
        self._rescale_row.setLayout(
            row(text_label("Rescale K to", wrap=False), self.sides[0], text_label("×", wrap=False), self.sides[1])
        )
        lens = row(self.focal, text_label("mm lens on", wrap=False), self.sensor, text_label("mm", wrap=False))
        self.setLayout(column(lens, self.k, self._rescale_row))

    def _set_sensor(self, width_mm: float | None) -> None:
        self._sensor_mm = _positive(width_mm)
        self.refresh()

    def _focal_mm(self, intrinsics: Intrinsics) -> float:
        return abs(intrinsics.fx) / intrinsics.width * self._sensor_mm

    def _set_focal(self, focal_mm: float | None) -> None:
        intrinsics = intrinsics_of(self._store.frame.shown_camera)
        if intrinsics is None:
            return
        factor = self._focal_mm(intrinsics) / _positive(focal_mm)
        projection = self._store.frame.shown_camera.given_projection.widened(factor, digits=8)
        self._store.edit_field_of_view(projection, "change focal length")

    def _rescale_k(self, axis: int, side: float | None) -> None:
        """Scales K to a new width (axis 0), which keeps the image's shape, or to a new height (axis 1)."""
        old = self._store.frame.shown_camera.given_projection
        if not isinstance(old, Intrinsics):
            return
        side = _positive(side)
        if axis == 0:
            width = round(side)
            height = max(1, round(old.height * side / old.width))
        else:
            width = old.width
            height = round(side)
        checked_image_size((width, height))
        changes = {"projection": old.resized(width, height), "image.width": None, "image.height": None}
        self._store.edit(changes, "rescale K")

    def refresh(self) -> None:
        camera = self._store.frame.shown_camera
        intrinsics = intrinsics_of(camera)
        self.sensor.show_value(self._sensor_mm)
        lines = [f"K for {camera.size[0]}x{camera.size[1]}:"]
        if intrinsics is None:
            self.focal.show_value(None)
        else:
            self.focal.show_value(significant(self._focal_mm(intrinsics), 4))
            for cells in intrinsics.k():
                lines.append("".join(f"{number_text(cell, 6):>10}" for cell in cells))
        self.k.setText("\n".join(lines))
        self._rescale_row.setVisible(camera.given_projection.image_size is not None)
        for box, side in zip(self.sides, camera.size, strict=True):
            box.show_value(side)


def _positive(value: float | None) -> float:
    if value is None or not 1e-6 < value < 1e9:
        raise InputError("This must be a number above 0.")
    return value
