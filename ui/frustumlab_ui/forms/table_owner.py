"""The line above a table's editors that says which passes they change."""

from PySide6.QtWidgets import QWidget

from frustumlab_ui.state.store import Store
from frustumlab_ui.widgets.layout import row, shrinkable
from frustumlab_ui.widgets.pass_text import pass_numbers, pass_titles
from frustumlab_ui.widgets.text import text_label, tooltip


class TableOwner(QWidget):
    """Says whose "projection", "camera", "state" or "style" the shown pass uses. Hidden in a scene of one pass."""

    def __init__(self, store: Store, table: str) -> None:
        super().__init__()
        self._store = store
        self._table = table
        self.label = shrinkable(text_label(faint=True, wrap=False))
        self.setLayout(row(self.label))
        help_text = f"The Passes panel gives a pass its own {table}, or has it share the scene's."
        if table == "state":
            help_text += " All passes share the API and the depth buffer."
        self.setToolTip(tooltip(help_text))
        self.hide()

    def refresh(self) -> None:
        passes = self._store.scene.all_passes
        self.setVisible(len(passes) > 1)
        shown = self._store.shown_pass
        others = []
        if getattr(passes[shown], self._table) is None:
            others = [i for i, each in enumerate(passes) if i != shown and getattr(each, self._table) is None]
        if others:
            self.label.setText(f"Pass {shown}, shared with {pass_numbers(others)}")
        else:
            self.label.setText(pass_titles(self._store.scene)[shown])
