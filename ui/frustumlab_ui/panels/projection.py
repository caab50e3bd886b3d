"""The projection's parameters, and the same camera as K and as a lens on a sensor."""

import math

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from frustumlab.camera.distortion import describe_distortion
from frustumlab.camera.projections import Intrinsics
from frustumlab.common.numbers import round_up
from frustumlab_ui.forms.form import Form, table_keys
from frustumlab_ui.forms.lens_box import LensBox
from frustumlab_ui.forms.table_owner import TableOwner
from frustumlab_ui.panels.panel import Panel
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.buttons import toggle_button
from frustumlab_ui.widgets.layout import STRETCH, column, row
from frustumlab_ui.widgets.properties import with_properties
from frustumlab_ui.widgets.text import text_label, tooltip

_PLANE_KEYS = ("projection.near", "projection.far", "projection.reversed_z")


class ProjectionPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context.store.frame_inputs_changed)
        self._store = context.store
        self._form = Form(context.store)
        self.owner = TableOwner(context.store, "projection")
        self._finite_far = 0.0
        self.infinite = with_properties(
            QCheckBox("Infinite far"),
            toolTip=tooltip(
                "Takes the far plane away. It costs almost no depth precision.", "glm::infinitePerspective"
            ),
        )
        self.infinite.clicked.connect(self._set_infinite)
        self.lens = LensBox(context)
        self.lens.hide()
        self.expander = toggle_button(
            "As a lens and K", "The same camera as a focal length on a sensor, and as OpenCV's camera matrix."
        )
        self.expander.setArrowType(Qt.ArrowType.RightArrow)
        self.expander.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.expander.clicked.connect(self.invalidate)
        self.distortion_note = text_label(faint=True)
        self.setLayout(
            column(
                self.owner,
                self.distortion_note,
                self._form,
                row(self.infinite, STRETCH, self.expander),
                self.lens,
                STRETCH,
                margin=8,
                spacing=2,
            )
        )

    def _set_infinite(self, infinite: bool) -> None:
        near = self._store.get("projection.near")
        if infinite:
            self._finite_far = self._store.get("projection.far")  # to come back to
            far = math.inf
        elif self._finite_far > near:
            far = self._finite_far
        else:
            far = round_up(2.5 * max(self._store.frame.shown_group.subject_distance, near))
        self._store.edit({"projection.far": far})

    def refresh(self) -> None:
        projection = self._store.frame.shown_camera.given_projection
        lens = self._store.frame.shown_camera.lens
        self.owner.refresh()
        is_all_given = isinstance(projection, Intrinsics) and projection.assumed == "nothing"
        keys = table_keys(self._store, "projection", without=["assumed"] if is_all_given else [])
        # The planes come last, next to the box for an infinite far.
        self._form.show_keys(sorted(keys, key=lambda key: isinstance(projection, Intrinsics) and key in _PLANE_KEYS))
        has_perspective = lens is not None and lens.perspective
        self.infinite.setVisible(has_perspective and not projection.is_raw_matrix)
        self.infinite.setChecked(lens is not None and math.isinf(lens.far))
        self.distortion_note.setText(describe_distortion(projection) if isinstance(projection, Intrinsics) else "")
        self.distortion_note.setVisible(bool(self.distortion_note.text()))
        self.expander.setVisible(has_perspective)
        self.expander.setArrowType(Qt.ArrowType.DownArrow if self.expander.isChecked() else Qt.ArrowType.RightArrow)
        self.lens.setVisible(has_perspective and self.expander.isChecked())
        if has_perspective and self.expander.isChecked():
            self.lens.refresh()
