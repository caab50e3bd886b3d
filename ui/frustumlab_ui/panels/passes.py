"""The passes in draw order, and the shown one's fields."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QHBoxLayout, QMenu, QWidget

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import counted
from frustumlab.editing import new_passes
from frustumlab.editing.passes import with_passes_in_order
from frustumlab.scene.frame import Frame
from frustumlab.scene.pass_tables import with_own_table
from frustumlab.scene.passes import PASS_TABLES
from frustumlab.scene.scene import Scene
from frustumlab_ui.forms.form import Form
from frustumlab_ui.panels.panel import Panel
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.layout import STRETCH, column, row
from frustumlab_ui.widgets.list_buttons import ListButtons
from frustumlab_ui.widgets.pass_text import pass_titles
from frustumlab_ui.widgets.row_list import RowList
from frustumlab_ui.widgets.text import text_label, tooltip

_STARTING_POINTS = {
    "2D overlay": new_passes.with_overlay,
    "Second viewport, side by side": new_passes.with_second_viewport,
    "Inset seen from above": new_passes.with_inset,
    "Empty pass": new_passes.with_empty_pass,
}
_TABLE_TITLES = {"projection": "Projection", "camera": "Camera", "state": "Depth and cull", "style": "Style"}


class PassesPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context.store.scene_changed)
        self._context = context
        self._store = context.store
        self._form = Form(context.store)
        self.list = RowList("Passes in draw order")
        self.list.setToolTip(tooltip("Drawn from top to bottom. The side view and the panels show the selected one."))
        self.list.chosen.connect(self._store.show_pass)
        self.add_menu = QMenu(self)
        for title, with_pass in _STARTING_POINTS.items():
            self.add_menu.addAction(title, partial(self._add, with_pass))
        self.has_own = {table: self._create_check_box(table) for table in PASS_TABLES}
        self._tables_box = self._create_tables_box()
        self.setLayout(
            column(self._create_buttons(), self.list, self._form, self._tables_box, STRETCH, margin=8, spacing=4)
        )

    def _create_buttons(self) -> QHBoxLayout:
        make = ListButtons(self, self._context.theme)
        add = make.menu_button("Add a pass", "add", "It is drawn after the others.", self.add_menu)
        self.remove = make.button("Remove the pass", "remove", "Objects that only it draws go too.", self._remove_shown)
        self.earlier = make.button("Draw the pass earlier", "up", "Moves it up.", partial(self._move_shown, -1))
        self.later = make.button("Draw the pass later", "down", "Moves it down.", partial(self._move_shown, 1))
        return row(add, self.remove, self.list.filter_box, STRETCH, self.earlier, self.later, spacing=1)

    def _create_check_box(self, table: str) -> QCheckBox:
        box = QCheckBox(_TABLE_TITLES[table])
        box.setToolTip(tooltip(f"On: this pass has its own {table}, copied from the scene's. Off: it shares that."))
        box.clicked.connect(lambda is_own: self._set_has_own(table, is_own=is_own))
        return box

    def _create_tables_box(self) -> QWidget:
        widget = QWidget()
        grid = QGridLayout(widget)
        grid.setContentsMargins(0, 2, 0, 0)
        grid.setVerticalSpacing(2)
        grid.addWidget(text_label("Its own, instead of the scene's", bold=True), 0, 0, 1, 2)
        for index, box in enumerate(self.has_own.values()):
            grid.addWidget(box, 1 + index // 2, index % 2)
        return widget

    def _add(self, with_pass: Callable[[Frame], Scene]) -> None:
        try:
            self._store.commit(with_pass(self._store.frame), "add pass")
        except InputError as error:
            self._context.notices.error(f"Not added. {error}")

    def _remove_shown(self) -> None:
        scene = self._store.scene
        kept = [index for index in range(len(scene.all_passes)) if index != self._store.shown_pass]
        if kept:
            self._store.commit(with_passes_in_order(scene, kept), "remove pass")

    def _move_shown(self, step: int) -> None:
        order = list(range(len(self._store.scene.all_passes)))
        index = self._store.shown_pass
        if 0 <= index + step < len(order):
            order.insert(index + step, order.pop(index))
            self._store.commit(with_passes_in_order(self._store.scene, order), "reorder passes")

    def _set_has_own(self, table: str, *, is_own: bool) -> None:
        index = self._store.shown_pass
        if is_own:
            self._store.commit(with_own_table(self._store.scene, index, table), f"give the pass its own {table}")
        else:
            self._store.edit({f"passes.{index}.{table}": None}, f"share the scene's {table}")

    def refresh(self) -> None:
        scene = self._store.scene
        index = self._store.shown_pass
        count = len(scene.all_passes)
        shown = scene.all_passes[index]
        object_counts = Counter(each for item in scene.objects for each in item.passes)
        self.list.show_titles(
            [f"{title}  ({counted(object_counts[i], 'object')})" for i, title in enumerate(pass_titles(scene))]
        )
        self.list.show_selected(index)
        names = ["name", "viewport", "clear"]
        if shown.clear != "none":
            names.append("scissor")
        if shown.clear in ("color", "both"):
            names.append("background")
        self._form.show_keys([f"passes.{index}.{name}" for name in names])
        for table, box in self.has_own.items():
            box.setChecked(getattr(shown, table) is not None)
        self.remove.defaultAction().setEnabled(count > 1)
        self.earlier.defaultAction().setEnabled(index > 0)
        self.later.defaultAction().setEnabled(index < count - 1)
