"""The drawing style, the image's size and background, and the photo behind the scene."""

import os

from frustumlab_ui.forms.form import Form, table_keys
from frustumlab_ui.forms.table_owner import TableOwner
from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.widgets.buttons import button
from frustumlab_ui.widgets.layout import STRETCH, column, row, shrinkable
from frustumlab_ui.widgets.text import escape_mnemonics, text_label


class DisplayPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context.store.scene_changed)
        self._store = context.store
        self.owner = TableOwner(context.store, "style")
        self._style_form = Form(context.store)
        self._image_form = Form(context.store)
        self._photo_form = Form(context.store)
        self.choose = button(
            "", context.asset_loader.choose_photo, "Puts a photo behind the scene, to check a calibration against it."
        )
        self.remove = button("Remove", self._remove_photo, "Takes the photo away.")
        photo_row = row(shrinkable(self.choose), self.remove)
        photo_row.setStretch(0, 1)
        self.setLayout(
            column(
                self.owner,
                self._style_form,
                text_label("Image", bold=True),
                self._image_form,
                text_label("Photo", bold=True),
                photo_row,
                self._photo_form,
                STRETCH,
                margin=8,
            )
        )

    def _remove_photo(self) -> None:
        self._store.edit({"photo.path": None}, "remove photo")

    def refresh(self) -> None:
        store = self._store
        path = store.scene.photo.path
        self.owner.refresh()
        self._style_form.show_keys([*table_keys(store, "style"), "display.vanishing_points", "display.winding"])
        self._image_form.show_keys(table_keys(store, "image"))
        self._photo_form.show_keys(table_keys(store, "photo", without=["path"]) if path else [])
        self.choose.setText(escape_mnemonics(os.path.basename(path)) if path else "Choose a photo…")
        self.remove.setVisible(bool(path))
