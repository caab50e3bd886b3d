"""Messages above the views. They offer or explain something without stopping the user."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from frustumlab_ui.widgets.buttons import button, tool_button
from frustumlab_ui.widgets.card import Card
from frustumlab_ui.widgets.layout import column, delete_widget, row
from frustumlab_ui.widgets.text import capitalized, text_label
from frustumlab_ui.widgets.theme import Theme

_MAX_CHARACTERS = 400
_HEAD_CHARACTERS = 100


def _elided(text: str) -> str:
    """The text, without its middle if it is too long."""
    if len(text) <= _MAX_CHARACTERS:
        return text
    tail_characters = _MAX_CHARACTERS - _HEAD_CHARACTERS
    return f"{text[:_HEAD_CHARACTERS]} … {text[-tail_characters:]}"


class Notices(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._cards: dict[str, Card] = {}
        self.texts: dict[str, str] = {}
        self._error_keys: set[str] = set()
        self._shows_only_errors = False
        self._column = column(spacing=3, margin=3)
        self.setLayout(self._column)
        self.hide()

    def post(
        self,
        key: str,
        text: str,
        buttons: Mapping[str, Callable[[], object]] | None = None,
        *,
        is_error: bool = False,
        buttons_dismiss: bool = True,
    ) -> None:
        """Shows a notice, in place of any with the same key. Each button calls its function."""
        self.dismiss(key)

        def call(function: Callable[[], object]) -> None:
            if buttons_dismiss:
                self.dismiss(key)
            function()

        card = Card()
        card.stripe_color = self._theme.palette.wrong if is_error else self._theme.widget_color("accent")
        close = QAction(self._theme.icon("close"), "Dismiss", card)
        close.triggered.connect(lambda: self.dismiss(key))
        widgets = [button(title, partial(call, function)) for title, function in (buttons or {}).items()]
        layout = row(text_label(_elided(text)), *widgets, tool_button(close), spacing=6)
        layout.setContentsMargins(12, 3, 3, 3)
        layout.setStretch(0, 1)
        card.setLayout(layout)
        self._cards[key] = card
        self.texts[key] = text
        if is_error:
            self._error_keys.add(key)
        self._column.addWidget(card)
        self._update_visibility()

    def error(self, text: str) -> None:
        self.post("error", capitalized(text), is_error=True)

    def dismiss(self, *keys: str) -> None:
        for key in keys:
            if card := self._cards.pop(key, None):
                del self.texts[key]
                self._error_keys.discard(key)
                delete_widget(card)
        self._update_visibility()

    def show_only_errors(self, only_errors: bool) -> None:
        """While this is on, other notices wait unseen."""
        self._shows_only_errors = only_errors
        self._update_visibility()

    def _update_visibility(self) -> None:
        shown = self._error_keys if self._shows_only_errors else set(self._cards)
        for key, card in self._cards.items():
            card.setVisible(key in shown)
        self.setVisible(bool(shown))
