"""Messages above the views. They offer or explain something without stopping the user."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from frustumlab_ui.widgets.basic import Card, button, column, discard, row, text_label, tool_button
from frustumlab_ui.widgets.theme import Theme

_LONGEST = 400


class Notices(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._cards: dict[str, Card] = {}
        self.texts: dict[str, str] = {}
        self._column = column(spacing=3, margin=3)
        self.setLayout(self._column)
        self.hide()

    def post(
        self, key: str, text: str, offers: Mapping[str, Callable[[], object]] | None = None, *, is_error: bool = False
    ) -> None:
        """It replaces an earlier notice with the same key."""
        self.dismiss(key)

        def take(offer: Callable[[], object]) -> None:
            self.dismiss(key)
            offer()

        card = Card()
        card.stripe = self._theme.palette.wrong if is_error else self._theme.chrome("accent")
        close = QAction(self._theme.icon("close"), "Dismiss", card)
        close.triggered.connect(lambda: self.dismiss(key))
        shown = text if len(text) <= _LONGEST else f"{text[:100]} … {text[100 - _LONGEST :]}"
        buttons = [button(title, partial(take, offer)) for title, offer in (offers or {}).items()]
        layout = row(text_label(shown), *buttons, tool_button(close), spacing=6)
        layout.setContentsMargins(12, 3, 3, 3)
        layout.setStretch(0, 1)
        card.setLayout(layout)
        self._cards[key], self.texts[key] = card, text
        self._column.addWidget(card)
        self.show()

    def error(self, text: str) -> None:
        self.post("error", text if text[:1] in "/\\" else text[:1].upper() + text[1:], is_error=True)

    def dismiss(self, *keys: str) -> None:
        for key in keys:
            if card := self._cards.pop(key, None):
                del self.texts[key]
                discard(card)
        self.setVisible(bool(self._cards))
