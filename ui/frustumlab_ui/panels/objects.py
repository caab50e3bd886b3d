"""The objects in draw order, and the selected one's fields."""

import os
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QMenu

from frustumlab.common.errors import InputError
from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.scene.objects import SceneObject
from frustumlab_ui.forms.form import Form, table_keys
from frustumlab_ui.panels.object_placement import new_shape, position_beside
from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.widgets.layout import STRETCH, column, row
from frustumlab_ui.widgets.list_buttons import ListButtons
from frustumlab_ui.widgets.pass_text import pass_numbers
from frustumlab_ui.widgets.row_list import RowList
from frustumlab_ui.widgets.text import tooltip


class ObjectsPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context.store.scene_changed, context.store.marks_changed)
        self._context = context
        self._store = context.store
        self._form = Form(context.store)
        self._listed: object = None
        self.list = RowList("Objects in draw order")
        self.list.setToolTip(
            tooltip(
                "Drawn from top to bottom. Without a depth test, the last one wins. A click in the camera view selects"
                " the object that shows there."
            )
        )
        self.list.chosen.connect(self._store.select_object)
        self.add_menu = QMenu(self)
        for shape in SHAPES:
            self.add_menu.addAction(shape.title(), partial(self._try_to_add, partial(self._add_shape, shape)))
        self.add_menu.addSeparator()
        self.add_menu.addAction("Model…", context.asset_loader.choose_model)
        self.setLayout(column(self._create_buttons(), self.list, self._form, STRETCH, margin=8, spacing=4))

    def _create_buttons(self) -> QHBoxLayout:
        make = ListButtons(self, self._context.theme)
        add = make.menu_button("Add", "add", "Adds a shape or a model. The camera stays where it is.", self.add_menu)
        duplicate = partial(self._try_to_add, self._duplicate_selected)
        self.duplicate = make.button("Duplicate", "copy", "Adds a copy beside the selected object.", duplicate)
        self.remove = make.button("Remove", "remove", "Removes the selected object.", self._remove_selected)
        self.earlier = make.button("Draw earlier", "up", "Moves it up the list.", partial(self._move_selected, -1))
        self.later = make.button("Draw later", "down", "Moves it down the list.", partial(self._move_selected, 1))
        return row(add, self.duplicate, self.remove, self.list.filter_box, STRETCH, self.earlier, self.later, spacing=1)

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

    def _try_to_add(self, add: Callable[[], None]) -> None:
        """The scene may be full, or the new object's place beyond what a float holds."""
        try:
            add()
        except InputError as error:
            self._context.notices.error(f"Not added. {error}")

    def _add_shape(self, shape: str) -> None:
        objects = self._store.scene.objects
        item = new_shape(self._store.frame.shown_group, shape)
        item = item.replace(name=self._unused_name(shape), passes=(self._store.shown_pass,))
        self._set_objects([*objects, item], len(objects), f"add {shape}")

    def _duplicate_selected(self) -> None:
        index = self._store.selected
        if index is None:
            return
        objects = list(self._store.scene.objects)
        original = objects[index]
        position = position_beside(self._store.frame.shown_group, index, original)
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

    def _keys_of(self, index: int) -> list[str]:
        scene = self._store.scene
        # What is seldom needed comes last.
        last = ["primitive", "matrix"]
        keys = table_keys(self._store, f"objects.{index}", without=["mesh", "passes", *last])
        if len(scene.all_passes) > 1 or not scene.objects[index].passes:
            keys.insert(1, f"objects.{index}.passes")
        return keys + [f"objects.{index}.{name}" for name in last]

    def refresh(self) -> None:
        objects = self._store.scene.objects
        index = self._store.selected
        has_passes = len(self._store.scene.all_passes) > 1
        if (objects, has_passes) != self._listed:
            self._listed = (objects, has_passes)
            self.list.show_titles([_list_title(number, item, has_passes) for number, item in enumerate(objects, 1)])
        self.list.show_selected(index)
        self._form.show_keys([] if index is None else self._keys_of(index))
        self.duplicate.defaultAction().setEnabled(index is not None)
        self.remove.defaultAction().setEnabled(index is not None)
        self.earlier.defaultAction().setEnabled(index is not None and index > 0)
        self.later.defaultAction().setEnabled(index is not None and index < len(objects) - 1)


def _list_title(number: int, item: SceneObject, with_passes: bool) -> str:
    title = f"{number}.  {item.name}"
    if item.model_path:
        title += f"  ({os.path.basename(item.model_path)})"
    if with_passes:
        title += f"  in {pass_numbers(item.passes)}"
    return title
