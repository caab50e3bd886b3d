"""Works the window as a person does: with the mouse, the keys and the dialogs."""

import time
from collections.abc import Mapping
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QEventLoop, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLineEdit,
    QListView,
    QMenu,
    QMessageBox,
    QScrollArea,
    QTabBar,
    QWidget,
)

from frustumlab_ui.forms.editor import Editor
from frustumlab_ui.shell.window import Window
from frustumlab_ui.state.worker import Worker

LEFT, RIGHT, Key = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.Key
NO_MODIFIER, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
NO_BUTTON, CONTROL = Qt.MouseButton.NoButton, Qt.KeyboardModifier.ControlModifier


def wait(milliseconds):
    """QTest.qWait would keep Python's lock from the workers."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        wait(5)


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]


class AllPanels(Mapping):
    """Every panel by its id. Asking for one makes it."""

    def __init__(self, docks):
        self._docks = docks

    def __getitem__(self, name):
        return self._docks.panel(name)

    def __iter__(self):
        return iter(self._docks.by_id)

    def __len__(self):
        return len(self._docks.by_id)


class User:
    def __init__(self, size=(1280, 720)):
        window = Window()
        self.window = window
        self.store = window.context.store
        self.notices = window.context.notices
        self.panels = AllPanels(window.docks)
        window.resize(*size)
        window.show()
        self.activate_window()
        window.context.clock.play(False)
        self.store.set_time(0)
        wait_until(lambda: window.status.findings.text() != "Checking…")
        window.reset_layout()
        self.settle()

    @property
    def scene(self):
        return self.store.scene

    def leave(self):
        self.window.document.typed_text.discard()
        self.window.document.program.open(None)
        self.window.document.files_behind_lesson.clear()
        self.store.history.setClean()
        self.window.close()
        self.window.deleteLater()
        wait(1)

    def activate_window(self):
        """With no window manager, nothing gives the keyboard back after a dialog."""

        def is_active_when_asked():
            self.window.activateWindow()  # again and again, since X drops the request while a window is not mapped
            return self.window.isActiveWindow()

        wait_until(is_active_when_asked)

    def settle(self):
        workers = [each for each in self.window.findChildren(Worker) if each is not self.window.recovery.worker]
        wait(10)
        wait_until(lambda: not any(worker.is_busy for worker in workers) and self.window.side_view.framing.is_at_rest)
        wait(10)

    def panel(self, name):
        self.window.docks.show(name)
        wait_until(lambda: self.panels[name].is_exposed)
        wait(1)
        return self.panels[name]

    def tab(self, title):
        """The tab bar that has this panel's tab, and the tab's place in it."""
        bars = [bar for bar in self.window.findChildren(QTabBar) if bar.isVisible() and bar.x() >= 0]
        bar, index = next((bar, index) for bar in bars for index in range(bar.count()) if bar.tabText(index) == title)
        return bar, bar.tabRect(index).center()

    def control(self, key, kind=QLineEdit, index=0):
        wait(1)  # Qt shows a new row only then
        editor = next(each for each in self.window.findChildren(Editor, key) if not each.isHidden())
        return editor.findChildren(kind)[index]

    def button(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        return next(each for each in buttons if each.text().replace("&", "") == text and each.isVisible())

    def click(self, widget, at=None, modifier=NO_MODIFIER):
        widget = self.button(widget) if isinstance(widget, str) else widget
        for area in self.window.findChildren(QScrollArea):
            if area.isAncestorOf(widget):
                area.ensureWidgetVisible(widget)
        assert widget.isEnabled() and not widget.visibleRegion().isEmpty()
        QTest.mouseClick(widget, LEFT, modifier, at or QPoint(8, widget.height() // 2))

    def try_step(self, number):
        """Asks for the step if it is hidden, and presses its Try if it has one."""
        panel = self.panels["lesson"]
        if number in panel.reveal_buttons and panel.reveal_buttons[number].isVisible():
            self.click(panel.reveal_buttons[number])
            wait(10)
        if panel.step_buttons[number - 1].isVisible():
            self.click(panel.step_buttons[number - 1])

    def type(self, box, text):
        QTest.keyClick(self.start_typing(box, text), Key.Key_Return)

    def start_typing(self, box, text):
        """Types without Enter. Returns the box, which keeps the focus."""
        box = self.control(box) if isinstance(box, str) else box
        self.click(box)
        box.selectAll()
        QTest.keyClick(box, Key.Key_Delete)
        QTest.keyClicks(box, text)
        return box

    def click_row(self, rows, text):
        """Clicks the row of a list whose title holds this text."""
        indices = (rows.model().index(row, 0) for row in range(rows.model().rowCount()))
        index = next(each for each in indices if text in each.data())
        rows.scrollTo(index)
        self.click(rows.viewport(), rows.visualRect(index).center())

    def in_picture(self, right, down):
        """The place at these fractions of the camera view's width and height."""
        view = self.window.camera_view
        return QPoint(round(right * view.width()), round(down * view.height()))

    def choose(self, combo, text):
        self.click(combo)
        view = combo.view()
        view.setCurrentIndex(combo.model().index(combo.findText(text), 0))
        QTest.keyClick(view, Key.Key_Return)
        wait(1)
        assert combo.currentText() == text

    def press(self, keys):
        self.activate_window()
        self.window.camera_view.setFocus()
        QTest.keySequence(self.window.camera_view, QKeySequence(keys))

    def pick(self, menu, text):
        """Opens the menu, and clicks the item whose title holds this text."""
        menu.popup(self.window.mapToGlobal(QPoint(50, 50)))
        action = next(each for each in menu.actions() if text in each.text().replace("&", ""))
        QTest.mouseClick(menu, LEFT, NO_MODIFIER, menu.actionGeometry(action).center())

    def action(self, action_id):
        return self.window.action_table.by_id[action_id]

    def menu(self, action_id):
        """Opens the menu that holds this action, and clicks it."""
        action = self.action(action_id)
        menu = next(each for each in action.associatedObjects() if isinstance(each, QMenu))
        menu.popup(self.window.mapToGlobal(QPoint(50, 50)))
        QTest.mouseClick(menu, LEFT, NO_MODIFIER, menu.actionGeometry(action).center())

    def drag(self, widget: QWidget, start, move, button=LEFT, modifier=NO_MODIFIER):
        with self.dragging(widget, start, move, button, modifier):
            pass

    @contextmanager
    def dragging(self, widget: QWidget, start, move, button=LEFT, modifier=NO_MODIFIER):
        """Drags, and holds the button down to the end of the block."""
        QTest.mouseMove(widget, start)
        QTest.mousePress(widget, button, modifier, start)
        try:
            for share in (0.25, 0.5, 0.75, 1):
                wait(15)
                QTest.mouseEvent(QTest.MouseAction.MouseMove, widget, NO_BUTTON, modifier, start + move * share)
            yield
        finally:
            QTest.mouseRelease(widget, button, NO_MODIFIER, start + move)

    def scroll(self, widget, ticks, at=None):
        at = QPointF(at or widget.rect().center())
        still = Qt.MouseButton.NoButton, NO_MODIFIER, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(widget, QWheelEvent(at, at, QPoint(), QPoint(0, 120 * ticks), *still))

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path.absolute()))])
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(
                self.window, kind(QPoint(500, 300), Qt.DropAction.CopyAction, data, LEFT, NO_MODIFIER)
            )
        self.settle()

    def answering(self, answer, act):
        """Does something that opens a dialog, and gives it a file's path or presses the button with this text."""
        answered = []

        def reply():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, QFileDialog) and not isinstance(answer, str):
                timer.stop()
                dialog.findChild(QListView, "listView").clearSelection()  # or a suggested file that exists would win
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer.absolute()))
                dialog.accept()
                answered.append(dialog)
            elif dialog and isinstance(answer, str):
                timer.stop()
                buttons = dialog.findChildren(QAbstractButton)
                QTest.mouseClick(next(each for each in buttons if answer in each.text()), LEFT)
                answered.append(dialog)

        timer = QTimer(interval=10)
        timer.timeout.connect(reply)
        timer.start()
        try:
            act()
            wait_until(lambda: answered)
        finally:
            timer.stop()  # or after a failure it would answer the next test's dialogs
        self.settle()

    def answering_each(self, first, second, act):
        """Gives a file dialog a path, and presses a button in the question that follows. Returns the question."""

        def reply_to_second():
            if isinstance(dialog := QApplication.activeModalWidget(), QMessageBox):
                timer.stop()
                asked.append(dialog.text())
                QTest.mouseClick(self.button(second, dialog), LEFT)

        asked = []
        timer = QTimer(interval=10)
        timer.timeout.connect(reply_to_second)
        timer.start()
        self.answering(first, act)
        timer.stop()
        return asked[0]

    def sees(self):
        return pixels_of(self.window.camera_view.grabFramebuffer())
