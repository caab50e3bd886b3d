"""The projection's parameters, and the same camera as K and as a lens on a sensor."""

import math
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from frustumlab.camera.distortion import describe_distortion
from frustumlab.camera.projections import Intrinsics, Perspective, widened
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import brief, round_up, significant
from frustumlab.geometry.image_size import check_size
from frustumlab.scene.pinhole import intrinsics_of
from frustumlab.scene.scene import subject_distance
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.basic import Panel, code_font, column, configured, row, text_label, tip
from frustumlab_ui.widgets.controls import NumberBox
from frustumlab_ui.widgets.form import Form, keys_of


class ProjectionPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context.store.setup_changed)
        self._store = context.store
        self._form, self._finite_far = Form(context.store), 0.0
        self.infinite = configured(
            QCheckBox("Infinite far"),
            toolTip=tip("Takes the far plane away. It costs almost no depth precision.", "glm::infinitePerspective"),
        )
        self.infinite.clicked.connect(self._set_infinite)
        self.lens = LensBox(context)
        self.lens.hide()
        self.unfold = configured(
            QToolButton(autoRaise=True, arrowType=Qt.ArrowType.RightArrow), text="As a lens and K", checkable=True
        )
        self.unfold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.unfold.setToolTip(tip("The same camera as a focal length on a sensor, and as OpenCV's camera matrix."))
        self.unfold.clicked.connect(self.invalidate)
        self.cost = text_label(faint=True)
        self.setLayout(
            column(self.cost, self._form, row(self.infinite, None, self.unfold), self.lens, None, margin=8, spacing=2)
        )

    def _set_infinite(self, infinite: bool) -> None:
        scene = self._store.scene
        if infinite:
            self._finite_far = scene.get("projection.far")
        near = scene.get("projection.near")
        finite = self._finite_far if self._finite_far > near else round_up(2.5 * max(subject_distance(scene), near))
        self._store.edit({"projection.far": math.inf if infinite else finite})

    def refresh(self) -> None:
        projection, lens = self._store.scene.projection, self._store.frame.lens
        self._form.show_keys(keys_of(self._store, "projection"))
        has_perspective = lens is not None and lens.perspective
        self.infinite.setVisible(has_perspective and projection.kind != "matrix")
        self.infinite.setChecked(lens is not None and math.isinf(lens.far))
        self.cost.setText(describe_distortion(projection) if isinstance(projection, Intrinsics) else "")
        self.cost.setVisible(bool(self.cost.text()))
        self.unfold.setVisible(has_perspective)
        self.unfold.setArrowType(Qt.ArrowType.DownArrow if self.unfold.isChecked() else Qt.ArrowType.RightArrow)
        self.lens.setVisible(has_perspective and self.unfold.isChecked())
        if has_perspective and self.unfold.isChecked():
            self.lens.refresh()


class LensBox(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._store, self._sensor_mm = context.store, 36.0
        self.focal, self.sensor = NumberBox(self._set_focal), NumberBox(self._set_sensor)
        self.focal.setToolTip(tip("The focal length that gives this view.", "f = fx × sensor width / image width"))
        self.sensor.setToolTip(tip("The sensor's width: 36 for full frame, about 23.5 for APS-C, about 6 for a phone."))
        self.k = text_label(wrap=False)
        self.k.setFont(code_font())
        self.k.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.sides = [NumberBox(partial(self._resize, axis), whole=True) for axis in (0, 1)]
        self._rescale = QWidget(
            toolTip=tip(
                "Scales K for the same photo resized. A new width keeps the shape; then change the height if you"
                " need to.",
                "cv2.resize",
            )
        )
        self._rescale.setLayout(
            row(text_label("Rescale K to", wrap=False), self.sides[0], text_label("×", wrap=False), self.sides[1])
        )
        lens = row(self.focal, text_label("mm lens on", wrap=False), self.sensor, text_label("mm", wrap=False))
        self.setLayout(column(lens, self.k, self._rescale))

    def _set_sensor(self, width_mm: float | None) -> None:
        self._sensor_mm = _positive(width_mm)
        self.refresh()

    def _set_focal(self, focal_mm: float | None) -> None:
        if intrinsics := intrinsics_of(self._store.frame):
            factor = abs(intrinsics.fx) / intrinsics.width * self._sensor_mm / _positive(focal_mm)
            wider = widened(self._store.scene.projection, factor, digits=8)
            self._store.edit(
                {"projection.fov_y": wider.fov_y} if isinstance(wider, Perspective) else {"projection": wider},
                "change focal length",
            )

    def _resize(self, axis: int, side: float | None) -> None:
        old = self._store.scene.projection
        if isinstance(old, Intrinsics):
            side = _positive(side)
            size = (old.width, round(side)) if axis else (round(side), max(1, round(old.height * side / old.width)))
            check_size(size)
            self._store.edit({"projection": old.resized(*size), "image.width": None, "image.height": None}, "rescale K")

    def refresh(self) -> None:
        frame = self._store.frame
        intrinsics = intrinsics_of(frame)
        self.sensor.show_value(self._sensor_mm)
        self.focal.show_value(
            significant(abs(intrinsics.fx) / intrinsics.width * self._sensor_mm, 4) if intrinsics else None
        )
        rows = ["".join(f"{brief(cell, 6):>10}" for cell in cells) for cells in intrinsics.k()] if intrinsics else []
        self.k.setText("\n".join([f"K for {frame.size[0]}x{frame.size[1]}:", *rows]))
        self._rescale.setVisible(isinstance(frame.scene.projection, Intrinsics))
        for box, side in zip(self.sides, frame.size, strict=True):
            box.show_value(side)


def _positive(value: float | None) -> float:
    if value is None or not 1e-6 < value < 1e9:
        raise InputError("This must be a number above 0.")
    return value
