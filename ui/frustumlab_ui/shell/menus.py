"""The menus and the toolbar."""

import os
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton

from frustumlab.common.errors import InputError
from frustumlab.editing.navigation import is_z_up
from frustumlab.formats.lessons import lesson_paths, read_lesson
from frustumlab.records.keys import field_at
from frustumlab_ui.app.desktop_entry import add_shortcut
from frustumlab_ui.dialogs import help as help_texts
from frustumlab_ui.shell.time_slider import Transport
from frustumlab_ui.widgets.basic import tip
from frustumlab_ui.widgets.theme import CHOICES

if TYPE_CHECKING:
    from frustumlab_ui.shell.window import Window

_Keys = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._store = window, window.context.store
        self.actions: dict[str, QAction] = {}
        self._switches: dict[QAction, Callable[[], bool]] = {}
        self._culled = "back"  # what the toolbar's switch turns on
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._view(bar.addMenu("&View"))
        self.lessons = bar.addMenu("&Lessons")
        self.lessons.aboutToShow.connect(self._fill_lessons)
        menu = bar.addMenu("&Help")
        self._add(menu, "&Mouse and keys", partial(help_texts.show_keys, window), "F1")
        if sys.platform != "darwin":
            self._add(menu, "Add to the applications m&enu", self._add_shortcut)
        self._add(menu, "&About Frustum Lab", partial(help_texts.show_about, window, window.camera_view))
        self._toolbar()
        self._store.scene_changed.connect(self._refresh)
        self._refresh()

    def _add(
        self,
        menu: QMenu,
        title: str,
        run: Callable[[], object],
        keys: str | QKeySequence.StandardKey = "",
        icon: str = "",
        text: str = "",
        call: str = "",
    ) -> QAction:
        name = title.replace("&", "").rstrip("…")
        self.actions[name] = action = menu.addAction(title)
        action.triggered.connect(lambda: run())
        action.setShortcut(QKeySequence(keys))
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(tip(f"{name}{f' ({shortcut})' if shortcut else ''}{': ' * bool(text)}{text}", call))
        if icon:
            self._window.context.theme.set_themed_icon(action, icon)
            action.setIconVisibleInMenu(False)
        return action

    def _switch(self, action: QAction, is_on: Callable[[], bool]) -> None:
        action.setCheckable(True)
        self._switches[action] = is_on
        action.triggered.connect(self._refresh)  # it ticks itself, even if the scene stays as it was

    def _flag(self, menu: QMenu, key: str, keys: str, icon: str = "") -> None:
        doc, store = field_at(self._store.scene, key).doc, self._store
        action = self._add(
            menu, doc.label, lambda: store.edit({key: not store.scene.get(key)}), keys, icon, doc.help, doc.call
        )
        self._switch(action, lambda: bool(store.scene.get(key)))

    def _refresh(self) -> None:
        self._culled = self._store.scene.state.cull.replace("none", self._culled)
        for action, is_on in self._switches.items():
            action.setChecked(is_on())

    def _file(self, menu: QMenu) -> None:
        window, documents = self._window, self._window.documents
        self._add(menu, "&New", documents.new, _Keys.New)
        self._add(menu, "&Open…", documents.choose_and_open, _Keys.Open, "open", "a scene, a model or a calibration.")
        self.recent = menu.addMenu("Open &recent")
        self.recent.aboutToShow.connect(self._fill_recent)
        menu.addSeparator()
        self._add(menu, "Add a &model…", window.objects.choose_model)
        self._add(menu, "Take the &camera from a file…", window.asset_loader.import_camera)
        self._add(menu, "Put a &photo behind…", window.display.choose_photo)
        menu.addSeparator()
        self._add(menu, "&Save", documents.save, _Keys.Save, "save")
        self._add(menu, "Save &as…", documents.save_as, "Ctrl+Shift+S")
        self._add(
            menu, "&Export…", window.exporter.ask, "Ctrl+E", "export", "a picture, a vector figure or an animation."
        )
        menu.addSeparator()
        self._add(menu, "&Quit", window.close, "Ctrl+Q")

    def _fill_recent(self) -> None:
        documents = self._window.documents
        self.recent.clear()
        for path in documents.recent:
            title = f"{os.path.basename(path)}  ({os.path.basename(os.path.dirname(path))})"
            self.recent.addAction(title.replace("&", "&&"), partial(documents.open, path))
        if self.recent.isEmpty():
            self.recent.addAction("Nothing yet").setEnabled(False)

    def _edit(self, menu: QMenu) -> None:
        window, history = self._window, self._store.history
        for name, action, keys in (
            ("Undo", history.createUndoAction(self), ["Ctrl+Z"]),
            ("Redo", history.createRedoAction(self), ["Ctrl+Shift+Z", "Ctrl+Y"]),
        ):
            self.actions[name] = action
            action.setShortcuts([QKeySequence(each) for each in keys])
            action.setIconVisibleInMenu(False)
            window.context.theme.set_themed_icon(action, name.lower())
            menu.addAction(action)
        menu.addSeparator()
        self._add(menu, "&Paste a matrix or a call…", window.paste, _Keys.Paste)
        self._add(menu, "&Copy the camera view", partial(window.exporter.copy_view, "camera"), "Ctrl+Shift+C")
        self._add(menu, "Copy the &side view", partial(window.exporter.copy_view, "side"))
        self._add(menu, "Copy &both views", partial(window.exporter.copy_view, "both"))

    def _view(self, menu: QMenu) -> None:
        window, store, clock = self._window, self._store, self._window.context.clock
        self._add(
            menu,
            "&Frame all",
            window.frame_all,
            "F",
            "frame",
            "moves the camera, near and far so that everything is in view.",
        )
        self._add(
            menu,
            "&Reset camera",
            window.reset_camera,
            "R",
            "reset",
            "back to the camera and projection that the scene opened with.",
        )
        self._switch(
            self._add(menu, "&Z is up", lambda: window.asset_loader.set_up(not is_z_up(store.scene))),
            lambda: is_z_up(store.scene),
        )
        cameras = self._add(menu, "Choose one of the file's &cameras…", window.asset_loader.choose_viewpoint)
        menu.aboutToShow.connect(lambda: cameras.setEnabled(window.asset_loader.has_viewpoints))
        self._add(menu, "&Play or pause", lambda: clock.play(not clock.is_playing), "P", "pause")
        menu.addSeparator()
        self._flag(menu, "style.wireframe", "W", "wireframe")
        self._flag(menu, "state.depth_test", "D", "depth")
        doc = field_at(store.scene, "state.cull").doc
        cull = self._add(
            menu,
            "Cull",
            lambda: store.edit({"state.cull": self._culled if store.scene.state.cull == "none" else "none"}),
            "C",
            "cull",
            doc.help,
            doc.call,
        )
        self._switch(cull, lambda: store.scene.state.cull != "none")
        self._flag(menu, "style.edges", "E")
        self._flag(menu, "display.vanishing_points", "V")
        menu.addSeparator()
        panels, themes, theme = menu.addMenu("Pa&nels"), menu.addMenu("&Theme"), window.context.theme
        panels.addActions([dock.toggleViewAction() for dock in window.docks.by_name.values()])
        group = QActionGroup(self)
        for choice in CHOICES:
            self._switch(
                group.addAction(self._add(themes, choice.title(), partial(theme.choose, choice))),
                partial(lambda each: theme.choice == each, choice),
            )
        self._add(menu, "Reset &layout", window.reset_layout)

    def _add_shortcut(self) -> None:
        notices = self._window.context.notices
        try:
            notices.post("shortcut", f"Frustum Lab is now in the menu. To take it out, delete {add_shortcut()}.")
        except InputError as error:
            notices.error(str(error))

    def _fill_lessons(self) -> None:
        if self.lessons.isEmpty():
            for number, name in enumerate(lesson_paths(), 1):
                if read_lesson(name).exercise and not read_lesson(list(lesson_paths())[number - 2]).exercise:
                    self.lessons.addSeparator()
                self.lessons.addAction(
                    f"{number}.  {read_lesson(name).title}", partial(self._window.documents.open, name)
                )

    def _toolbar(self) -> None:
        window, store, actions = self._window, self._store, self.actions
        self.toolbar = bar = window.addToolBar("Toolbar")
        bar.setObjectName("toolbar")
        bar.setMovable(False)
        bar.setIconSize(QSize(18, 18))
        bar.addActions([actions[name] for name in ("Open", "Save", "Export")])
        bar.addSeparator()
        bar.addActions([actions["Undo"], actions["Redo"]])
        bar.addSeparator()
        bar.addAction(actions["Play or pause"])
        self.transport = Transport(window.context, actions["Play or pause"])
        bar.addWidget(self.transport)
        bar.addSeparator()
        sides = QMenu(bar)
        for side in ("none", "back", "front"):
            action = self._add(
                sides,
                "Cull nothing" if side == "none" else f"Cull {side} faces",
                partial(store.edit, {"state.cull": side}),
            )
            self._switch(action, partial(lambda each: store.scene.state.cull == each, side))
        for name in ("Wireframe", "Depth test", "Cull"):
            bar.addAction(actions[name])
            switch = bar.widgetForAction(actions[name])
            assert isinstance(switch, QToolButton)
            switch.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            if name == "Cull":
                switch.setMenu(sides)
                switch.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        for each in bar.findChildren(QToolButton):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
