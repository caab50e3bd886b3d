"""The bar above the views that says which pass is shown, and switches it."""

from PySide6.QtWidgets import QWidget

from frustumlab_ui.state.store import Store
from frustumlab_ui.widgets.card import Card
from frustumlab_ui.widgets.choice import Choice
from frustumlab_ui.widgets.layout import row, shrinkable
from frustumlab_ui.widgets.pass_text import pass_titles
from frustumlab_ui.widgets.text import text_label, tooltip

_HELP = "The side view, the plots, the panels and the toolbar's switches act on this pass. The camera view draws all."


class PassBar(QWidget):
    """It is hidden in a scene of one pass."""

    def __init__(self, store: Store) -> None:
        super().__init__(toolTip=tooltip(f"{_HELP} [ and ] go to the pass before and after."))
        self._store = store
        self._titles: list[str] = []
        self.choice = Choice({}, store.show_pass)
        self.choice.setAccessibleName("Shown pass")
        self.choice.setMinimumContentsLength(16)
        hint = shrinkable(text_label("in the side view, plots, panels and toolbar", faint=True, wrap=False))
        layout = row(text_label("Showing", bold=True, wrap=False), self.choice, hint, spacing=8)
        layout.setContentsMargins(8, 3, 4, 3)
        layout.setStretch(2, 1)
        card = Card()
        card.setLayout(layout)
        self.setLayout(row(card, margin=2))
        self.hide()
        store.scene_changed.connect(self._refresh)

    def _refresh(self) -> None:
        titles = pass_titles(self._store.scene)
        if titles != self._titles:
            self._titles = titles
            self.choice.set_options(dict(enumerate(titles)))
        self.choice.show_value(self._store.shown_pass)
        self.setVisible(len(titles) > 1)
