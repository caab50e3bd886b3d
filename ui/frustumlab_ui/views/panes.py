"""Each view with the controls above and below it."""

from PySide6.QtGui import QAction, QFontInfo
from PySide6.QtWidgets import QBoxLayout, QWidget

from frustumlab_ui.forms.editor import Editor
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.store import Store
from frustumlab_ui.views.camera_lock import lock_button
from frustumlab_ui.views.camera_view import CameraView
from frustumlab_ui.views.diagram_menu import title_button
from frustumlab_ui.views.draw_order import DrawOrderSlider
from frustumlab_ui.views.side_view import SideView
from frustumlab_ui.views.side_view_controls import preset_buttons, space_buttons, tool_buttons
from frustumlab_ui.widgets.buttons import tool_button
from frustumlab_ui.widgets.choice import Choice
from frustumlab_ui.widgets.layout import STRETCH, column, row
from frustumlab_ui.widgets.text import text_label, tooltip

_BAR_HEIGHT = 30


def _bar(layout: QBoxLayout) -> QWidget:
    bar = QWidget()
    layout.setContentsMargins(6, 0, 4, 0)
    bar.setLayout(layout)
    bar.setFixedHeight(max(_BAR_HEIGHT, bar.fontMetrics().height() + 12))
    return bar


class Pane(QWidget):
    def __init__(
        self, view: QWidget, title: QWidget, header: list[QWidget], footer: QBoxLayout, name: str = ""
    ) -> None:
        super().__init__()
        self.footer_name = text_label(name, bold=True, wrap=False)  # for a presentation, which hides the header
        self.footer_name.setContentsMargins(4, 0, 16, 0)
        self.footer_name.hide()
        footer.insertWidget(0, self.footer_name)
        self.header = _bar(row(title, STRETCH, *header, spacing=2))
        self.footer = _bar(footer)
        layout = column(self.header, view, self.footer, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._footer_scale = 1.0

    def set_footer_scale(self, scale: float) -> None:
        """Enlarges the controls under the view, for a projector."""
        if scale != self._footer_scale:
            self._footer_scale = scale
            self.footer.setFixedHeight(round(scale * self.header.maximumHeight()))
            points = scale * QFontInfo(self.font()).pointSizeF()
            # Also at scale 1: on Windows, taking the style sheet away leaves the buttons' text large.
            self.footer.setStyleSheet(f"font-size: {points:.2f}pt")


def key_editor(store: Store, key: str) -> Editor:
    """An editor that follows the scene."""
    editor = Editor(store, key, store.field(key))
    store.scene_changed.connect(editor.refresh)
    editor.refresh()
    return editor


def camera_pane(context: Context, view: CameraView, actions: list[QAction]) -> QWidget:
    overlay = key_editor(context.store, "display.overlay")
    choice = overlay.findChild(Choice)
    assert choice is not None
    choice.setItemText(0, "No overlay")
    choice.setMinimumContentsLength(11)
    help_text = (
        "Drag to orbit, Shift-drag or right-drag to pan, scroll to dolly. Click for a pixel's history, Shift-click to"
        " trace a vertex."
    )
    title = text_label("Camera view", bold=True, wrap=False)
    title.setToolTip(tooltip(help_text))
    header = [lock_button(context), *map(tool_button, actions), overlay]
    return Pane(view, title, header, row(DrawOrderSlider(context)), title.text())


def side_pane(context: Context, view: SideView) -> QWidget:
    morph = key_editor(context.store, "display.morph")
    morph.controls()[-1].hide()  # the number box: the slider is enough
    footer = row(*space_buttons(view), morph, text_label(" NDC ", wrap=False), spacing=4)
    footer.setStretch(2, 1)
    help_text = (
        "Drag the eye, the target, the near or far plane, or an edge of the frustum. Click an object to move it,"
        " or a dataset's camera to look through it."
        " Elsewhere, drag to orbit, Shift-drag to pan and scroll to zoom."
    )
    title = title_button(context.store, "none", help_text)
    return Pane(view, title, [*tool_buttons(view, context.theme), *preset_buttons(view)], footer, "Side view")
