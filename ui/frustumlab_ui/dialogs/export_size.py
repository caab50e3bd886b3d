"""The Export dialog's size: a list of usual ones, and the width and height."""

from collections.abc import Callable

from PySide6.QtWidgets import QSpinBox

from frustumlab.export.request import CHARTS
from frustumlab.geometry.image_size import LARGEST_SIDE, Size
from frustumlab_ui.state.on_screen import OnScreen
from frustumlab_ui.widgets.choice import Choice
from frustumlab_ui.widgets.layout import row
from frustumlab_ui.widgets.text import text_label

_OF_THE_SCREEN = ("As on the screen", "Twice the size on the screen")
_OF_THE_SCENE = ("The scene's own", "Twice the scene's own")
_STANDARD = {"HD": (1280, 720), "Full HD": (1920, 1080), "4K": (3840, 2160)}
_CUSTOM = "Custom"


class ExportSize:
    """Typing a side chooses "Custom". Until the user chooses, it has the usual size of each view."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        self._sizes: dict[str, Size] = {}
        self._chosen = ""
        self.presets = Choice({}, self._choose)
        self.sides = [QSpinBox(minimum=1, maximum=LARGEST_SIDE, suffix=" px") for _ in range(2)]
        for box, name in zip(self.sides, ("Width", "Height"), strict=True):
            box.setAccessibleName(name)
            box.valueChanged.connect(self._on_typed)
        self.sides_row = row(self.sides[0], text_label("×", wrap=False), self.sides[1])
        self.sides_row.setStretch(0, 1)
        self.sides_row.setStretch(2, 1)

    @property
    def size(self) -> Size:
        return self.sides[0].value(), self.sides[1].value()

    def offer_for(self, screen: OnScreen, view: str) -> None:
        self._sizes = {}
        if view not in CHARTS:
            names = _OF_THE_SCENE if screen.has_own_size(view) else _OF_THE_SCREEN
            self._sizes = {name: screen.size(view, factor) for factor, name in enumerate(names, 1)}
        self._sizes |= _STANDARD
        self.presets.set_options({name: name for name in [*self._sizes, _CUSTOM]})
        usual = next(name for name, size in self._sizes.items() if size == screen.usual_request(view).size)
        self._show(self._chosen if self._chosen in (*self._sizes, _CUSTOM) else usual)

    def _show(self, name: str) -> None:
        self.presets.show_value(name)
        for box, side in zip(self.sides, self._sizes.get(name, self.size), strict=True):
            box.blockSignals(True)
            box.setValue(side)
            box.blockSignals(False)

    def _choose(self, name: str) -> None:
        self._chosen = name
        self._show(name)
        self._on_change()

    def _on_typed(self) -> None:
        self._chosen = _CUSTOM
        self.presets.show_value(_CUSTOM)
        self._on_change()
