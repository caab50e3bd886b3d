"""One draw's state and matrices, and for a program, where each was set."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QGridLayout, QWidget

from frustumlab.common.numbers import number_text
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.linalg import allow_nan
from frustumlab.programs.origins import Where
from frustumlab.scene.frame import Frame
from frustumlab.scene.pass_tables import pass_camera, pass_state
from frustumlab.scene.state import State
from frustumlab_ui.panels.draw_list import Row, place_text
from frustumlab_ui.widgets.layout import STRETCH, column, row, shrinkable
from frustumlab_ui.widgets.matrix_grid import MatrixGrid
from frustumlab_ui.widgets.pass_text import pass_titles
from frustumlab_ui.widgets.text import text_label, tooltip

if TYPE_CHECKING:
    from frustumlab.programs.machine.to_scene.scene_origins import Factor, ObjectOrigin

# Each line of state, and the setting of GL's whose call it names.
_SETTINGS = {"Viewport": "viewport", "Depth": "depth_test", "Cull": "cull_enabled"}
_MATRICES = {"P": "projection", "V": "view", "M": "model"}
_HIDDEN_REASONS = {
    None: "No pass draws it.",
    "no-program": "No shader program is in use, so it draws nothing.",
    "no-positions": "Its vertices have no positions, so it draws nothing.",
    "not-understood": "It could not be followed, and is left out of the picture.",
    "not-finite": "Its vertices or matrices hold NaN or infinity, so it draws nothing.",
    "stale-depth": "It fails the test against depths that an earlier frame left.",
    "all-culled": "Both its front and its back faces are culled.",
    "no-color": "The colour mask, the scissor box or rasteriser discard lets nothing through.",
    "repeat": "It is drawn over itself, which changes only its colour.",
    "elsewhere": "It is drawn into another framebuffer, as for a shadow map, or copies the picture from one.",
}


class DrawDetails(QWidget):
    def __init__(self, go_to: Callable[[Where], None]) -> None:
        super().__init__()
        self._go_to = go_to
        self._origin: ObjectOrigin | None = None
        self.title = text_label(bold=True)
        self.reason = text_label()
        self.states = {name: text_label() for name in _SETTINGS}
        self.grids = {name: MatrixGrid(name) for name in _MATRICES}
        self.captions = {name: shrinkable(text_label(faint=True, wrap=False)) for name in _MATRICES}
        self._state_box = QWidget()
        lines = QGridLayout(self._state_box)
        lines.setContentsMargins(0, 0, 0, 2)
        lines.setVerticalSpacing(1)
        lines.setColumnStretch(1, 1)
        for number, (name, label) in enumerate(self.states.items()):
            lines.addWidget(text_label(name, faint=True, wrap=False), number, 0)
            lines.addWidget(label, number, 1)
        layout = column(self.title, self.reason, self._state_box, margin=4, spacing=2)
        self._matrix_boxes = {name: self._create_matrix_box(name) for name in _MATRICES}
        for box in self._matrix_boxes.values():
            layout.addWidget(box)
        layout.addLayout(column(STRETCH), 1)
        self.setLayout(layout)

    def _create_matrix_box(self, name: str) -> QWidget:
        header = row(text_label(name, bold=True, wrap=False), self.captions[name], spacing=8)
        header.setStretch(1, 1)
        self.grids[name].cell_picked.connect(partial(self._go_to_source, name))
        box = QWidget()
        box.setLayout(column(header, self.grids[name], spacing=1))
        return box

    def _go_to_source(self, name: str) -> None:
        if factors := self._factors(name):
            self._go_to(factors[-1].where)

    def _factors(self, name: str) -> Sequence["Factor"]:
        return getattr(self._origin, _MATRICES[name], ())

    @allow_nan
    def show_row(self, frame: Frame, shown: Row, origin: "ObjectOrigin | None") -> None:
        scene = frame.scene
        self._origin = origin
        matrices: dict[str, Matrix4] = {}
        if shown.object_index is not None:
            item = scene.objects[shown.object_index]
            matrices["M"] = item.model_matrix(frame.time)
            self.title.setText(item.name)
        else:
            self.title.setText("Not drawn" if shown.pass_index is None else pass_titles(scene)[shown.pass_index])
        if shown.pass_index is not None:
            camera = pass_camera(scene, shown.pass_index, frame.size)
            matrices |= {"P": camera.projection, "V": camera.view}
            left, top, width, height = camera.viewport
            state = pass_state(scene, shown.pass_index)
            self._show_state("Viewport", f"{width}x{height} at {left}, {top} from the top left")
            self._show_state("Depth", _depth_text(state))
            self._show_state("Cull", _cull_text(state))
        elif origin:  # the scene has no camera for it, but the program had one
            matrices = {name: _product(self._factors(name)) for name in _MATRICES if self._factors(name)}
        self._state_box.setVisible(shown.pass_index is not None)
        self.reason.setVisible(shown.pass_index is None and shown.object_index is not None)
        self.reason.setText(_HIDDEN_REASONS[origin.hidden if origin else None])
        for name, box in self._matrix_boxes.items():
            box.setVisible(name in matrices)
            if name in matrices:
                self._show_matrix(name, matrices[name])

    def _show_state(self, name: str, text: str) -> None:
        self.states[name].setText(text)
        help_text = ""
        if self._origin:
            where = self._origin.draw.settings[_SETTINGS[name]].where
            place = place_text(where) if where else ""
            help_text = tooltip(f"Set at {place}." if place else "The program leaves it as it starts.")
        self.states[name].setToolTip(help_text)

    def _show_matrix(self, name: str, matrix: Matrix4) -> None:
        self.grids[name].show_matrix(matrix)
        factors = self._factors(name)
        names = " × ".join(dict.fromkeys(factor.use.name for factor in factors)) or _MATRICES[name]
        place = place_text(factors[-1].where) if factors else ""
        self.captions[name].setText(f"{names}, {place}" if place else names)


def _product(factors: Sequence["Factor"]) -> Matrix4:
    return reduce(np.matmul, [factor.record.matrix for factor in factors])


def _depth_text(state: State) -> str:
    if not state.depth_test:
        return "no test"
    if not state.depth_bits:
        return "no buffer, so no test"
    writes = "written" if state.depth_write else "not written"
    return f"{state.depth_func}, {writes}, {state.depth_bits} bits, clear {number_text(state.clear_depth)}"


def _cull_text(state: State) -> str:
    culled = "none" if state.cull == "none" else f"{state.cull} faces"
    return f"{culled}, front is {'counterclockwise' if state.front_face == 'ccw' else 'clockwise'}"
