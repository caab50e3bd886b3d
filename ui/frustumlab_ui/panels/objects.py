"""The objects in draw order, and the selected one's fields."""

import os
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog, QListWidget, QMenu, QToolButton

from frustumlab.common.numbers import round_down
from frustumlab.editing.navigation import pose_of
from frustumlab.formats.sources import MODEL_SUFFIXES
from frustumlab.geometry import linalg
from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.scene.scene import SceneObject, subject_distance
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.basic import Panel, column, configured, name_filter, row, tip, tool_button
from frustumlab_ui.widgets.form import Form, keys_of

_COLORS = ("#4296dc", "#00a87d", "#cc79a7", "#e69f00", "#8070d6", "#d55428")


class ObjectsPanel(Panel):
    def __init__(self, context: Context, add_model: Callable[[str], None]) -> None:
        super().__init__(context.store.scene_changed, context.store.marks_changed)
        self._store, self._add_model = context.store, add_model
        self._form, self._titles = Form(context.store), list[str]()
        self.list = configured(
            QListWidget(), toolTip=tip("Drawn from top to bottom. Without a depth test, the last one wins.")
        )
        self.list.setAccessibleName("Objects in draw order")
        self.list.setFixedHeight(4 * self.fontMetrics().height() + 12)
        self.list.currentRowChanged.connect(self._select)
        self.add_menu = QMenu(self)
        for shape in SHAPES:
            self.add_menu.addAction(shape.title(), partial(self._add_shape, shape))
        self.add_menu.addSeparator()
        self.add_menu.addAction("Model…", self.choose_model)
        self.commands: dict[str, QAction] = {}
        for name, icon, text, run in (
            ("Add", "add", "Adds a shape or a model. The camera stays where it is.", None),
            ("Duplicate", "copy", "Adds a copy beside the selected object.", self._duplicate),
            ("Remove", "remove", "Removes the selected object.", self._remove),
            ("Draw earlier", "up", "Moves it up the draw order.", partial(self._move, -1)),
            ("Draw later", "down", "Moves it down the draw order.", partial(self._move, 1)),
        ):
            self.commands[name] = action = QAction(name, self, toolTip=tip(f"{name}. {text}"))
            context.theme.set_themed_icon(action, icon)
            if run:
                action.triggered.connect(partial(lambda run: run(), run))
        add, *others = map(tool_button, self.commands.values())
        add.setMenu(self.add_menu)
        add.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setLayout(
            column(
                row(add, *others[:2], None, *others[2:], spacing=1), self.list, self._form, None, margin=8, spacing=4
            )
        )

    def _select(self, index: int) -> None:
        if index >= 0 and self.list.hasFocus():
            self._store.mark(selected=index)

    def _change(self, objects: list[SceneObject], selected: int, label: str) -> None:
        self._store.edit({"objects": objects}, label)
        self._store.mark(selected=min(selected, len(objects) - 1) if objects else None)

    def _free_name(self, name: str) -> str:
        taken, stem = {item.name for item in self._store.scene.objects}, name.rstrip("0123456789 ") or name
        return next(
            each for each in (name, *(f"{stem} {count}" for count in range(2, len(taken) + 3))) if each not in taken
        )

    def _add_shape(self, shape: str) -> None:
        """In sight, at a size that suits the camera, and beside what is there."""
        scene = self._store.scene
        count, pose, size = len(scene.objects), pose_of(scene), round_down(subject_distance(scene) / 3.9)
        right, up, back = pose.matrix()[:3, :3]
        turn = 2.4 * (count - 1)
        offset = (0.7 * (np.cos(turn) * right + np.sin(turn) * up) - 0.9 * back) * size * bool(count)
        position = linalg.as_vector(pose.target + np.array(linalg.as_vector(offset, 2)))
        color = _COLORS[(count - 1) % len(_COLORS)] if count else None
        item = SceneObject(
            name=self._free_name(shape), mesh=shape, color=color, position=position, scale=(size, size, size)
        )
        self._change(
            [*scene.objects, item.replace(rotation=(60, 0, 0)) if shape == "torus" else item], count, f"add {shape}"
        )

    def choose_model(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self.window(), "Add a model", "", name_filter("Models", MODEL_SUFFIXES))
        if path:
            self._add_model(path)

    def _duplicate(self) -> None:
        if (index := self._store.selected) is not None:
            objects, placed = list(self._store.scene.objects), self._store.frame.find(index)
            right, _, back = pose_of(self._store.scene).matrix()[:3, :3]
            offset = linalg.as_vector((0.7 * right - 1.4 * back) * (placed.sphere[1] if placed else 1), 2)
            position = linalg.as_vector(np.add(objects[index].position, offset))
            objects.insert(
                index + 1, objects[index].replace(name=self._free_name(objects[index].name), position=position)
            )
            self._change(objects, index + 1, "duplicate object")

    def _remove(self) -> None:
        if (index := self._store.selected) is not None:
            objects = self._store.scene.objects
            self._change([*objects[:index], *objects[index + 1 :]], index, "remove object")

    def _move(self, step: int) -> None:
        objects, index = list(self._store.scene.objects), self._store.selected
        if index is not None and 0 <= index + step < len(objects):
            objects.insert(index + step, objects.pop(index))
            self._change(objects, index + step, "reorder objects")

    def refresh(self) -> None:
        objects, index = self._store.scene.objects, self._store.selected
        titles = [
            f"{place + 1}.  {item.name}" + (f"  ({os.path.basename(item.model_path)})" if item.model_path else "")
            for place, item in enumerate(objects)
        ]
        if titles != self._titles:
            self._titles = titles
            self.list.clear()
            self.list.addItems(titles)
        self.list.setCurrentRow(-1 if index is None else index)
        self._form.show_keys([] if index is None else keys_of(self._store, f"objects.{index}", without=["mesh"]))
        for name, enabled in (
            ("Duplicate", objects),
            ("Remove", objects),
            ("Draw earlier", index),
            ("Draw later", objects[(index or 0) + 1 :]),
        ):
            self.commands[name].setEnabled(bool(enabled))
