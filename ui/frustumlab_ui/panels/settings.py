"""The panels that are little more than forms: camera, depth and culling, and display."""

import os

from PySide6.QtWidgets import QFileDialog

from frustumlab.formats.sources import PHOTO_SUFFIXES
from frustumlab_ui.state.context import Context
from frustumlab_ui.widgets.basic import Panel, button, column, name_filter, row, shrinkable, text_label
from frustumlab_ui.widgets.form import Form, keys_of


class TablePanel(Panel):
    """Every field of one table."""

    def __init__(self, context: Context, table: str, without: tuple[str, ...] = ()) -> None:
        super().__init__(context.store.setup_changed)
        self._store, self._table, self._without = context.store, table, without
        self._form = Form(context.store)
        self.setLayout(column(self._form, None, margin=8))

    def refresh(self) -> None:
        self._form.show_keys(keys_of(self._store, self._table, without=self._without))


class DisplayPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context.store.scene_changed)
        self._store = store = context.store
        self._style, self._image, self._photo = Form(store), Form(store), Form(store)
        self.choose = button("", self.choose_photo, "Puts a photo behind the scene, to check a calibration against it.")
        self.remove = button(
            "Remove", lambda: store.edit({"photo.path": None}, "remove photo"), "Takes the photo away."
        )
        photo = row(shrinkable(self.choose), self.remove)
        photo.setStretch(0, 1)
        headed = (text_label("Image", bold=True), self._image, text_label("Photo", bold=True), photo, self._photo)
        self.setLayout(column(self._style, *headed, None, margin=8))

    def choose_photo(self) -> None:
        path, _ = QFileDialog.getOpenFileName(
            self.window(), "Photo behind the scene", "", name_filter("Photos", PHOTO_SUFFIXES)
        )
        if path:
            self._store.edit({"photo.path": path}, "choose photo")

    def refresh(self) -> None:
        store, path = self._store, self._store.scene.photo.path
        self._style.show_keys([*keys_of(store, "style"), "display.vanishing_points"])
        self._image.show_keys(keys_of(store, "image"))
        self._photo.show_keys(keys_of(store, "photo", without=["path"]) if path else [])
        self.choose.setText(os.path.basename(path).replace("&", "&&") if path else "Choose a photo…")
        self.remove.setVisible(bool(path))
