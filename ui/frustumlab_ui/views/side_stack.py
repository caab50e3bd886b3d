"""The right-hand pane: the side view or, in its place, the scene's diagram."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSplitter, QWidget

from frustumlab.camera.projections import Intrinsics
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.workspaces import CALIBRATE
from frustumlab_ui.views.diagram_menu import title_button
from frustumlab_ui.views.panes import Pane
from frustumlab_ui.widgets.layout import column

if TYPE_CHECKING:
    from frustumlab_ui.views.diagram_view import DiagramView

_DIAGRAM_SHARE = 0.72  # of the two panes' width, unless the camera view's controls need more
_CALIBRATED_SHARE = 0.62  # the camera view's, for a wide image: in half the width it is small and mostly bars
_HELP = {
    "rays": "Drag the point, or the picture plane.",
    "pipeline": "Drag the knob along the track, the dot to another vertex, or elsewhere to turn the picture.",
    "depth-curve": "Drag along the curve.",
    "clipping": "Drag the near plane, or a corner that has a ring.",
}


class SideStack(QWidget):
    """Only the shown pane is visible, so the others ask for no room. A diagram's is made when it is first shown."""

    def __init__(self, context: Context, side_pane: QWidget, splitter: QSplitter) -> None:
        super().__init__()
        self._context = context
        self._splitter = splitter
        self._panes = {"none": side_pane}
        self._shown = "none"
        self._sizes_with_side_view: list[int] = []
        self._is_image_wide = False
        self._is_widened = False  # whether the camera view has its share for a wide image, and was not dragged since
        self.diagram_views: dict[str, DiagramView] = {}
        self._column = column(side_pane)
        self.setLayout(self._column)
        context.store.scene_changed.connect(self._follow_scene)
        context.workspaces.changed.connect(self._follow_scene)
        splitter.splitterMoved.connect(self._keep_dragged_widths)

    def _follow_scene(self) -> None:
        self.show_pane(self._context.store.frame.diagram.show)
        lens, is_calibrating = self._context.store.scene.projection, self._context.workspaces.current is CALIBRATE
        self.suit_image(is_wide=is_calibrating and isinstance(lens, Intrinsics) and lens.width > lens.height)

    def suit_image(self, *, is_wide: bool) -> None:
        """Widens the camera view for a calibration's wide image, and takes that back. Dragged widths stay."""
        if is_wide == self._is_image_wide or self._shown != "none":
            return
        self._is_image_wide = is_wide
        left, right = self._splitter.sizes()
        if self._is_widened or (is_wide and abs(left - right) <= 0.05 * (left + right)):
            self._is_widened = is_wide
            self._set_camera_share(_CALIBRATED_SHARE if is_wide else 0.5)

    def reset_widths(self) -> None:
        self._is_widened = self._is_image_wide
        self._set_camera_share(_CALIBRATED_SHARE if self._is_image_wide else 0.5)
        self.make_room()

    def _keep_dragged_widths(self) -> None:
        self._is_widened = False

    def _set_camera_share(self, share: float) -> None:
        self._splitter.setSizes([round(10_000 * share), round(10_000 * (1 - share))])

    def show_pane(self, name: str) -> None:
        """Shows a diagram, with the width that it needs, or for "none" the side view at the width that it had."""
        if name == self._shown:
            return
        if name not in self._panes:
            self._panes[name] = self._create_pane(name)
            self._column.addWidget(self._panes[name])
        previous, self._shown = self._shown, name
        if previous == "none":
            self._sizes_with_side_view = self._splitter.sizes()
        self._panes[previous].hide()
        self._panes[name].show()
        if name == "none":
            self._splitter.setSizes(self._sizes_with_side_view)
        elif previous == "none":
            self.make_room()

    @property
    def sizes_with_side_view(self) -> list[int]:
        """The widths of the camera view and this pane while no diagram is shown."""
        return self._splitter.sizes() if self._shown == "none" else self._sizes_with_side_view

    def set_sizes_with_side_view(self, sizes: list[int]) -> None:
        self._sizes_with_side_view = sizes
        self._splitter.setSizes(sizes)
        self.make_room()

    def make_room(self) -> None:
        """Gives a shown diagram its share of the width."""
        if self._shown != "none":
            self._set_camera_share(1 - _DIAGRAM_SHARE)

    def _create_pane(self, name: str) -> QWidget:
        from frustumlab_ui.views.diagram_controls import controls_for
        from frustumlab_ui.views.diagram_view import DiagramView

        store = self._context.store
        view = self.diagram_views[name] = DiagramView(self._context, name)
        return Pane(view, title_button(store, name, _HELP[name]), [], controls_for(store, name))
