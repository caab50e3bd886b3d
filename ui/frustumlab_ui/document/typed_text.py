"""Text that has been typed into a box and is not yet in the scene."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from frustumlab_ui.widgets.notices import Notices
from frustumlab_ui.widgets.text import capitalized
from frustumlab_ui.widgets.text_box import TextBox

_NOTICE_KEY = "typed text"


class TypedText:
    """Covers every box of one window, those in floating docks too."""

    def __init__(self, window: QWidget, notices: Notices) -> None:
        self._window = window
        self._notices = notices

    def _modified_boxes(self) -> list[TextBox]:
        return [box for box in self._window.findChildren(TextBox) if box.isModified()]

    def commit(self) -> str:
        """Puts all typed text into the scene. Returns a sentence on any that was refused, which stays in its box."""
        self._notices.dismiss(_NOTICE_KEY)
        for box in self._modified_boxes():
            box.commit()
        refused = self._modified_boxes()
        if not refused:
            return ""
        box = refused[0]
        box.setFocus(Qt.FocusReason.OtherFocusReason)
        return f"{box.accessibleName() or 'A box'} holds text that cannot be used. {capitalized(box.refusal)}"

    def commit_or_report(self, outcome: str) -> bool:
        """Whether all was committed. If not, a notice begins with the outcome, such as "Not saved."."""
        if refusal := self.commit():
            self._notices.post(_NOTICE_KEY, f"{outcome} {refusal}", {"Discard the text": self.discard}, is_error=True)
        return not refusal

    def discard(self) -> None:
        self._notices.dismiss(_NOTICE_KEY)
        for box in self._modified_boxes():
            box.revert()
