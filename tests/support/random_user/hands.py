"""Clicks, drags and keys that put up with any state of the window, and answers to whatever it asks."""

import math
from pathlib import Path

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QListView,
    QMessageBox,
    QScrollArea,
)

from frustumlab_ui.dialogs.open_values import OpenValuesDialog
from user import LEFT, NO_MODIFIER, Key, User, wait, wait_until

EXTREMES = [0, -0.0, 1, -1, 2, 0.5, 45, 180, 360, 1e-4, 1e-9, 1e-38, 5e-324, 1e6, -1e6, 1e19, 3e38, -3e38]
EXTREMES += [math.inf, math.nan]
_Button = QMessageBox.StandardButton


class Hands(User):
    """A User for whom a control that is hidden or disabled is no failure: the method then returns False."""

    def __init__(self, random):
        super().__init__()
        self.random = random
        self.context = self.window.context
        self.program = self.window.document.program
        self.path_to_give = None  # to the next file dialog; without one, it is cancelled
        self.always_discards = False
        self._dialog_watcher = QTimer(self.window, interval=10)
        self._dialog_watcher.timeout.connect(self._notice_dialog)
        self._dialog_watcher.start()

    def chance(self, probability):
        return self.random.random() < probability

    def one_of(self, *choices):
        return self.random.choice(choices)

    def number_text(self):
        return str(self.one_of(self.random.choice([*EXTREMES, "x", " ", "1/0"]), self.random.randrange(1, 90)))

    def place_in(self, widget):
        return QPoint(self.random.randrange(max(widget.width(), 1)), self.random.randrange(max(widget.height(), 1)))

    def some_way(self):
        """A move of the mouse: short, long, or far out of the window."""
        reach = self.one_of(10, 60, 60, 200, 3000)
        return QPoint(self.random.randint(-reach, reach), self.random.randint(-reach, reach))

    @property
    def is_presenting(self):
        return bool(self.window.presentation and self.window.presentation.is_on)

    def end_presentation(self):
        if self.is_presenting:
            self.press("F5")

    def panel(self, name):
        self.end_presentation()
        return super().panel(name)

    def menu(self, action_id):
        self.end_presentation()
        is_offered = self.action(action_id).isEnabled() and self.action(action_id).isVisible()
        if is_offered:
            super().menu(action_id)
        return is_offered

    def command(self, action_id):
        """By its key if it has one, or else from its menu."""
        if keys := self.action(action_id).shortcut().toString():
            self.press(keys)
        else:
            self.menu(action_id)

    def menu_with_path(self, action_id, path):
        self.path_to_give = Path(path)
        self.menu(action_id)
        self.path_to_give = None

    def try_click(self, widget, at=None):
        if not (widget.isVisible() and widget.isEnabled()):
            return False
        for area in self.window.findChildren(QScrollArea):
            if area.isAncestorOf(widget):
                area.ensureWidgetVisible(widget)
        QTest.mouseClick(widget, LEFT, NO_MODIFIER, at or QPoint(min(8, widget.width() // 2), widget.height() // 2))
        return True

    def click_any(self, widgets):
        offered = [each for each in widgets if each.isVisible() and each.isEnabled()]
        return bool(offered) and self.try_click(self.random.choice(offered))

    def click_any_row(self, view):
        if not (count := view.model().rowCount()):
            return False
        index = view.model().index(self.random.randrange(count), 0)
        view.scrollTo(index)
        return self.try_click(view.viewport(), view.visualRect(index).center())

    def try_type(self, box, text):
        if self.try_click(box):
            box.selectAll()
            QTest.keyClicks(box, text)
            QTest.keyClick(box, Key.Key_Return)

    def choose_row(self, combo, row):
        """With the arrow keys, through every row on the way."""
        for _ in range(abs(row - combo.currentIndex())):
            QTest.keyClick(combo, Key.Key_Down if row > combo.currentIndex() else Key.Key_Up)

    def choose_any(self, combo):
        if combo.isVisible() and combo.isEnabled() and combo.count():
            self.choose_row(combo, self.random.randrange(combo.count()))

    def work_any_control(self, within):
        """Presses one of the buttons, chooses in one of the lists, or types in one of the boxes."""
        controls = [each for kind in (QAbstractButton, QComboBox, QLineEdit) for each in within.findChildren(kind)]
        offered = [each for each in controls if each.isVisible() and each.isEnabled()]
        match self.random.choice(offered or [None]):
            case QComboBox() as combo:
                self.choose_any(combo)
            case QLineEdit() as box:
                self.try_type(box, self.number_text())
            case QAbstractButton() as button:
                self.try_click(button)

    def open(self, source, *, waits=True):
        self.window.document.open(str(source))
        if waits:
            self.wait_for(self.window.document.worker)
            self.pause()

    def pause(self):
        """A spin is drawn all the while that the user waits, which on a software renderer is most of the work."""
        self.window.context.clock.play(False)

    def settle(self):
        self.pause()
        super().settle()

    def wait_for(self, *workers):
        wait_until(lambda: not any(worker.is_busy for worker in workers))
        wait(1)

    def wait_for_assets(self):
        loader = self.window.asset_loader
        self.wait_for(self.window.document.worker, loader.import_worker, loader.worker)

    def start_afresh(self):
        """Goes back to the default scene, and to a window that has room for everything."""
        self.end_presentation()
        self.always_discards = True
        self.window.document.new()
        self.always_discards = False
        self.pause()
        while self.context.compare.is_on:
            self.context.compare.stop()
        self.window.resize(1280, 720)
        self.window.reset_layout()

    def _notice_dialog(self):
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QFileDialog | QMessageBox | QInputDialog | OpenValuesDialog) and not dialog.property(
            "seen"
        ):
            dialog.setProperty("seen", True)
            # From a timer of its own, since an answer may bring up another question.
            QTimer.singleShot(0, dialog, lambda: self._answer(dialog))

    def _answer(self, dialog):
        if isinstance(dialog, QMessageBox):
            QTest.mouseClick(self._button_to_answer(dialog), LEFT)
        elif isinstance(dialog, QFileDialog):
            self._give_path(dialog)
        else:
            for box in dialog.findChildren(QLineEdit):
                QTest.keyClicks(box, self.one_of("", "640", self.number_text()))
            for combo in dialog.findChildren(QComboBox):
                self.choose_any(combo)
            QTest.mouseClick(dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok), LEFT)
        if dialog.isVisible():  # it has refused the answer
            dialog.reject()

    def _button_to_answer(self, box):
        if self.always_discards or self.chance(0.85):
            agreeing = (QMessageBox.ButtonRole.AcceptRole, QMessageBox.ButtonRole.YesRole)
            agree = next(each for each in box.buttons() if box.buttonRole(each) in agreeing)
            return box.button(_Button.Discard) or agree
        return self.random.choice(box.buttons())

    def _give_path(self, dialog):
        path, self.path_to_give = self.path_to_give, None
        if path:
            dialog.findChild(QListView, "listView").clearSelection()  # or a suggested file that exists would win
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path.absolute()))
            dialog.accept()
