"""The title of the right-hand pane, which opens a menu of what the pane can show."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QToolButton

from frustumlab.scene.diagram import DIAGRAMS
from frustumlab_ui.state.store import Store
from frustumlab_ui.widgets.text import tooltip

PANE_TITLES = {"none": "Side view", **DIAGRAMS}


def show_diagram(store: Store, name: str) -> None:
    store.edit({"diagram.show": name}, f"show {PANE_TITLES[name].lower()}")


def title_button(store: Store, shown: str, help_text: str) -> QToolButton:
    """The title of the pane that has this diagram, or the side view for "none"."""
    button = QToolButton(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setText(f"{PANE_TITLES[shown]} ▾")
    button.setStyleSheet("QToolButton { font-weight: bold } QToolButton::menu-indicator { image: none }")
    button.setToolTip(tooltip(f"{help_text} Click to choose the side view or a diagram."))
    menu = QMenu(button)
    group = QActionGroup(menu)
    for name, title in PANE_TITLES.items():
        action = menu.addAction(title, partial(show_diagram, store, name))
        action.setCheckable(True)
        group.addAction(action)
        if name == shown:
            menu.aboutToShow.connect(partial(action.setChecked, True))
    button.setMenu(menu)
    return button
