"""Each view with the controls above and below it."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QToolButton, QWidget

from frustumlab.figures.side_view import PRESETS
from frustumlab.records.keys import field_at
from frustumlab.scene.draw_order import all_batches
from frustumlab_ui.state.context import Context
from frustumlab_ui.views.camera_view import CameraView
from frustumlab_ui.views.gl_view import GlView
from frustumlab_ui.views.side_view import SideView
from frustumlab_ui.widgets.basic import column, configured, row, text_label, tip, tool_button
from frustumlab_ui.widgets.controls import Choice, Slider
from frustumlab_ui.widgets.editors import Editor

_BAR_HEIGHT = 30
_MOST_STEPS = 1_000_000


def _bar(layout: QBoxLayout) -> QWidget:
    bar = QWidget()
    layout.setContentsMargins(6, 0, 4, 0)
    bar.setLayout(layout)
    bar.setFixedHeight(max(_BAR_HEIGHT, bar.fontMetrics().height() + 12))
    return bar


def _pane(view: GlView, title: str, help_text: str, header: list[QWidget], footer: QBoxLayout) -> QWidget:
    pane, label = QWidget(), text_label(title, bold=True, wrap=False)
    label.setToolTip(tip(help_text))
    layout = column(_bar(row(label, None, *header, spacing=2)), view, _bar(footer), spacing=0)
    layout.setStretch(1, 1)
    pane.setLayout(layout)
    return pane


def _editor(context: Context, key: str) -> Editor:
    editor = Editor(context.store, key, field_at(context.store.scene, key))
    context.store.scene_changed.connect(editor.refresh)
    editor.refresh()
    return editor


def camera_pane(context: Context, view: CameraView, actions: list[QAction]) -> QWidget:
    overlay = _editor(context, "display.overlay")
    choice = overlay.findChild(Choice)
    assert choice is not None
    choice.setItemText(0, "No overlay")
    choice.setMinimumContentsLength(11)
    help_text = (
        "Drag to orbit, Shift-drag or right-drag to pan, scroll to dolly. Click for a pixel's history, Shift-click to"
        " trace a vertex."
    )
    return _pane(view, "Camera view", help_text, [*map(tool_button, actions), overlay], row(DrawOrder(context)))


def side_pane(context: Context, view: SideView) -> QWidget:
    buttons = {name: configured(QToolButton(autoRaise=True), text=name.title(), checkable=True) for name in PRESETS}

    def show_preset() -> None:
        for name, preset in buttons.items():
            preset.setChecked(view.viewpoint == PRESETS[name])

    for name, preset in buttons.items():
        preset.setToolTip(tip(f"Look at the frustum from the {name}, and fit it in the view."))
        preset.clicked.connect(partial(lambda name: view.look_from(PRESETS[name]), name))
    view.turned.connect(show_preset)
    show_preset()
    morph = _editor(context, "display.morph")
    morph.controls()[-1].hide()
    footer = row(text_label("Eye space", wrap=False), morph, text_label("NDC ", wrap=False), spacing=8)
    footer.setStretch(1, 1)
    help_text = "The frustum from outside. Drag to orbit, Shift-drag to pan, scroll to zoom: the scene stays as it is."
    return _pane(view, "Side view", help_text, list(buttons.values()), footer)


class DrawOrder(QWidget):
    """Steps through the triangles, and then the edge lines."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._store = store = context.store
        doc = field_at(store.scene, "display.draw_limit").doc
        self.setToolTip(tip(doc.help, doc.call))
        self.slider, self.label, self._total = Slider(0, 1), text_label(faint=True, wrap=False), -1
        self.slider.setAccessibleName("Draw order")
        self.label.setMinimumWidth(self.fontMetrics().horizontalAdvance("triangle 12 of 12"))
        self.setLayout(row(text_label("Draw order", wrap=False), self.slider, self.label, spacing=8))
        self.slider.sliderPressed.connect(store.begin_drag)
        self.slider.sliderReleased.connect(store.end_drag)
        self.slider.moved.connect(self._send)
        store.frame_changed.connect(self._refresh)
        self._refresh()

    def _send(self, count: float) -> None:
        is_all = self.slider.sliderPosition() == self.slider.maximum()
        self._store.edit(
            {"display.draw_limit": None if is_all else round(count)}, "step through the draw order", nudge=True
        )

    def _refresh(self) -> None:
        batches, limit = all_batches(self._store.frame), self._store.scene.display.draw_limit
        total, faces = (sum(each.count for each in batches), sum(each.count for each in batches if not each.is_lines))
        if total != self._total:
            self._total = total
            self.slider.span(0, total, min(max(total, 1), _MOST_STEPS))
            self.slider.setSingleStep(1)
        self.slider.show_value(total if limit is None else limit)
        if limit is None or limit >= total:
            self.label.setText("everything")
        elif limit > faces:
            self.label.setText(f"line {limit - faces:,} of {total - faces:,}")
        else:
            self.label.setText(f"triangle {limit:,} of {faces:,}" if faces < 10_000 else f"triangle {limit:,}")
