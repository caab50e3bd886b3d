"""Turns the window into a presenter's screen, and back. It stays one window, so the views keep their GL contexts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from frustumlab_ui.actions.action import Action, ActionTable
from frustumlab_ui.document.document import Document
from frustumlab_ui.document.lesson_position import LessonPosition
from frustumlab_ui.shell.blank_screen import BlankScreen
from frustumlab_ui.shell.caption import Caption
from frustumlab_ui.shell.docks import Docks
from frustumlab_ui.state.context import Context
from frustumlab_ui.views.camera_view import CameraView
from frustumlab_ui.views.gl_view import GlView
from frustumlab_ui.views.panes import Pane
from frustumlab_ui.views.side_stack import SideStack

_PICTURES_SHARE = 0.77  # of the screen's height, at least
_CAPTION_SHARE = 0.2  # at most
_LABEL_SCALE_AT_720 = 1.6
_OTHER_KEYS = {"previous_step": ("Left", "Up"), "next_step": ("Right", "Down")}


@dataclass(frozen=True)
class _Before:
    """What a presentation changes, as it was."""

    window_state: Qt.WindowState
    bars: Sequence[QWidget]  # those that were shown
    pane_sizes: list[int]


class Presentation(QObject):
    def __init__(
        self,
        window: QMainWindow,
        context: Context,
        document: Document,
        lesson: LessonPosition,
        docks: Docks,
        actions: ActionTable,
        splitter: QSplitter,
        bars: Sequence[QWidget],
    ) -> None:
        super().__init__(window)
        self._window = window
        self._context = context
        self._lesson = lesson
        self._docks = docks
        self._actions = actions
        self._splitter = splitter
        (self._side_stack,) = splitter.findChildren(SideStack)
        self._views = splitter.findChildren(GlView)
        self._camera_view = next(view for view in self._views if isinstance(view, CameraView))
        self._bars = bars
        self._before: _Before | None = None
        self.caption = Caption(context, document, lesson, self._create_actions())
        self.caption.hide()
        self._blank_screen = BlankScreen(window, self._camera_view)
        context.store.scene_changed.connect(self._update_panes)  # a diagram's pane is made when it is first shown

    def _create_actions(self) -> dict[str, QAction]:
        """The actions of the caption's buttons. Their keys work only while those can be seen."""
        declared = [
            Action("previous_step", "Back", partial(self._lesson.move, -1), "PgUp", "previous", "or Left or Up."),
            Action("next_step", "On", partial(self._lesson.move, 1), "PgDown", "next", "or Right or Down."),
            Action("next_matrix", "Matrix", lambda: self.caption.show_next_matrix(), "M", "matrix", "P, V or none."),
            Action("leave", "End the presentation (Esc)", self.end, icon="close"),
        ]
        actions = {each.id: self._actions.create(each) for each in declared}
        for action_id, keys in _OTHER_KEYS.items():
            actions[action_id].setShortcuts([actions[action_id].shortcut(), *map(QKeySequence, keys)])
        return actions

    @property
    def is_on(self) -> bool:
        return self._before is not None

    def start(self) -> None:
        window = self._window
        bars = [bar for bar in self._bars if not bar.isHidden()]
        self._before = _Before(window.windowState(), bars, self._side_stack.sizes_with_side_view)
        self._camera_view.setFocus()  # first, so that what was being typed counts
        with self._views_hidden():
            self._docks.hide_all()
            for bar in bars:
                bar.hide()
            self._context.notices.show_only_errors(True)
            self.caption.set_shown(True)
            self._fit_to_window()
        self._side_stack.set_sizes_with_side_view([window.width()] * 2)
        window.addActions(list(self._actions.by_id.values()))  # the keys of a hidden menu would not work
        window.installEventFilter(self)
        window.showFullScreen()

    def end(self) -> None:
        window, before = self._window, self._before
        if before is None:
            return
        self._before = None
        window.removeEventFilter(self)
        self._blank_screen.hide()
        for action in self._actions.by_id.values():
            window.removeAction(action)
        with self._views_hidden():
            self.caption.set_shown(False)
            for view in self._views:
                view.set_label_scale(1.0)
            self._context.notices.show_only_errors(False)
            window.setWindowState(before.window_state)
            for bar in before.bars:
                bar.show()
            self._docks.show_all()
        self._side_stack.set_sizes_with_side_view(before.pane_sizes)

    @contextmanager
    def _views_hidden(self) -> Iterator[None]:
        """Each bar that comes or goes would otherwise resize the views, and have them drawn."""
        self._splitter.hide()
        self._update_panes()
        yield
        self._splitter.show()
        self._camera_view.setFocus()

    def _update_panes(self) -> None:
        footer_scale = max(1.0, min(self._window.height() / 720, self._window.width() / 1280))
        has_diagram = self._context.store.scene.diagram.show != "none"  # which has a title, and needs the width
        for pane in self._splitter.findChildren(Pane):
            pane.header.setVisible(not self.is_on)
            pane.footer_name.setVisible(self.is_on and not has_diagram)
            pane.set_footer_scale(footer_scale if self.is_on else 1.0)

    def _fit_to_window(self) -> None:
        width, height = self._window.width(), self._window.height()
        self._blank_screen.resize(width, height)
        self._update_panes()
        room = (1 - _PICTURES_SHARE) * height - self._splitter.findChildren(Pane)[0].footer.height()
        self.caption.fit_to(QSize(width, int(min(max(room, 40), _CAPTION_SHARE * height))))
        for view in self._views:
            view.set_label_scale(_LABEL_SCALE_AT_720 * min(height / 720, width / 1100))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit_to_window()
        elif event.type() == QEvent.Type.WindowStateChange and not self._window.isFullScreen():
            self.end()  # the desktop has taken the window out of full screen
        elif isinstance(event, QKeyEvent):
            return self._handle_key(event)
        return False

    def _handle_key(self, event: QKeyEvent) -> bool:
        """Acts on a key that the focused widget has left. Returns whether it was used."""
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and event.key() == Qt.Key.Key_Escape:
            self.end()  # not a shortcut, so that a view can use the key first, to cancel a drag
            return True
        if self._is_blank_key(event):
            event.accept()  # as a ShortcutOverride, which keeps the key from the menus
            if is_press:
                self._blank_screen.cover_window()
            return True
        return False

    def _is_blank_key(self, event: QKeyEvent) -> bool:
        """Clickers send a full stop or B. During a comparison, B is still the wipe."""
        return event.key() == Qt.Key.Key_Period or (event.key() == Qt.Key.Key_B and not self._context.compare.is_on)
