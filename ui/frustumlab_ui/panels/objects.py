"""The objects in draw order, and the selected one's fields."""

import os
from functools import partial

import numpy as np
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QMenu, QToolButton

from frustumlab.common.numbers import round_down
from frustumlab.editing.navigation import as_look_at
from frustumlab.geometry import linalg
from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.scene.objects import SceneObject
from frustumlab_ui.forms.form import Form, table_keys
from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.widgets.buttons import tool_button
from frustumlab_ui.widgets.layout import STRETCH, column, row
from frustumlab_ui.widgets.text import tooltip

_COLORS = ("#4296dc", "#00a87d", "#cc79a7", "#e69f00", "#8070d6", "#d55428")


_GOLDEN_ANGLE = 2.4  # radians; steps of it spread any number of objects evenly round a circle


class ObjectsPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context.store.scene_changed, context.store.marks_changed)
        self._context = context
        self._store = context.store
        self._form = Form(context.store)
        self._titles: list[str] = []
        self.list = QListWidget()
        self.list.setToolTip(tooltip("Drawn from top to bottom. Without a depth test, the last one wins."))
        self.list.setAccessibleName("Objects in draw order")
        self.list.setFixedHeight(4 * self.fontMetrics().height() + 12)
        self.list.currentRowChanged.connect(self._select)
        self.add_menu = QMenu(self)
        for shape in SHAPES:
            self.add_menu.addAction(shape.title(), partial(self._add_shape, shape))
        self.add_menu.addSeparator()
        self.add_menu.addAction("Model…", context.asset_loader.choose_model)
        self.setLayout(column(self._create_buttons(), self.list, self._form, STRETCH, margin=8, spacing=4))

    def _create_buttons(self) -> QHBoxLayout:
        add = self._icon_button("Add", "add", "Adds a shape or a model. The camera stays where it is.")
        add.setMenu(self.add_menu)
        add.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.duplicate = self._icon_button("Duplicate", "copy", "Adds a copy beside the selected object.")
        self.duplicate.clicked.connect(self._duplicate_selected)
        self.remove = self._icon_button("Remove", "remove", "Removes the selected object.")
        self.remove.clicked.connect(self._remove_selected)
        self.earlier = self._icon_button("Draw earlier", "up", "Moves it up the draw order.")
        self.earlier.clicked.connect(lambda: self._move_selected(-1))
        self.later = self._icon_button("Draw later", "down", "Moves it down the draw order.")
        self.later.clicked.connect(lambda: self._move_selected(1))
        return row(add, self.duplicate, self.remove, STRETCH, self.earlier, self.later, spacing=1)

    def _icon_button(self, title: str, icon: str, help_text: str) -> QToolButton:
        action = QAction(title, self, toolTip=tooltip(f"{title}. {help_text}"))
        self._context.theme.set_themed_icon(action, icon)
        return tool_button(action)

    def _select(self, index: int) -> None:
        if index >= 0 and self.list.hasFocus():
            self._store.mark(selected=index)

    def _set_objects(self, objects: list[SceneObject], selected: int, label: str) -> None:
        self._store.edit({"objects": objects}, label)
        self._store.mark(selected=min(selected, len(objects) - 1) if objects else None)

    def _unused_name(self, name: str) -> str:
        """The name, with a number at its end if an object already has it."""
        taken = {item.name for item in self._store.scene.objects}
        stem = name.rstrip("0123456789 ") or name
        number = 2
        while name in taken:
            name = f"{stem} {number}"
            number += 1
        return name

    def _add_shape(self, shape: str) -> None:
        """Adds a built-in shape in view, at a size that suits the camera, and beside what is there."""
        scene = self._store.scene
        count = len(scene.objects)
        pose = as_look_at(self._store.frame.shown_group)
        size = round_down(self._store.frame.shown_group.subject_distance / 3.9)
        offset = np.zeros(3)
        color = None
        if count:
            right, up, back = pose.matrix()[:3, :3]
            angle = _GOLDEN_ANGLE * (count - 1)
            offset = (0.7 * (np.cos(angle) * right + np.sin(angle) * up) - 0.9 * back) * size
            color = _COLORS[(count - 1) % len(_COLORS)]
        position = linalg.as_vector(pose.target + np.array(linalg.as_vector(offset, 2)))
        item = SceneObject(
            name=self._unused_name(shape), mesh=shape, color=color, position=position, scale=(size, size, size)
        )
        if shape == "torus":
            item = item.replace(rotation=(60, 0, 0))  # tilted, so that its hole shows
        self._set_objects([*scene.objects, item], count, f"add {shape}")

    def _duplicate_selected(self) -> None:
        index = self._store.selected
        if index is None:
            return
        objects = list(self._store.scene.objects)
        original = objects[index]
        group = self._store.frame.shown_group
        row = group.row_of(index)
        radius = 1 if row is None else group.spheres.radii[row]
        right, _, back = as_look_at(group).matrix()[:3, :3]
        offset = linalg.as_vector((0.7 * right - 1.4 * back) * radius, 2)
        position = linalg.as_vector(np.add(original.position, offset))
        objects.insert(index + 1, original.replace(name=self._unused_name(original.name), position=position))
        self._set_objects(objects, index + 1, "duplicate object")

    def _remove_selected(self) -> None:
        if (index := self._store.selected) is not None:
            objects = self._store.scene.objects
            self._set_objects([*objects[:index], *objects[index + 1 :]], index, "remove object")

    def _move_selected(self, step: int) -> None:
        objects = list(self._store.scene.objects)
        index = self._store.selected
        if index is not None and 0 <= index + step < len(objects):
            objects.insert(index + step, objects.pop(index))
            self._set_objects(objects, index + step, "reorder objects")

    def refresh(self) -> None:
        objects = self._store.scene.objects
        index = self._store.selected
        titles = [_list_title(number, item) for number, item in enumerate(objects, 1)]
        if titles != self._titles:
            self._titles = titles
            self.list.clear()
            self.list.addItems(titles)
        self.list.setCurrentRow(-1 if index is None else index)
        self._form.show_keys(
            []
            if index is None
            else table_keys(self._store, f"objects.{index}", without=["mesh", "primitive", "matrix", "passes"])
        )
        self.duplicate.defaultAction().setEnabled(index is not None)
        self.remove.defaultAction().setEnabled(index is not None)
        self.earlier.defaultAction().setEnabled(index is not None and index > 0)
        self.later.defaultAction().setEnabled(index is not None and index < len(objects) - 1)


def _list_title(number: int, item: SceneObject) -> str:
    title = f"{number}.  {item.name}"
    if item.model_path:
        title += f"  ({os.path.basename(item.model_path)})"
    return title
