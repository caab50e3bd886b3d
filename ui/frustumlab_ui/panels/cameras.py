"""The cameras of the scene's dataset: which one is looked through, how their poses are read, and what is shown."""

import os
from functools import partial

from PySide6.QtWidgets import QWidget

from frustumlab.camera.dataset import Dataset
from frustumlab.camera.pose_words import convention_title
from frustumlab.common.numbers import counted, vector_text
from frustumlab.editing.datasets import is_at_dataset_camera, is_calibrated
from frustumlab.geometry.linalg import as_vector
from frustumlab_ui.forms.form import Form
from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.state.dataset_cameras import look_through, step_camera
from frustumlab_ui.views.panes import key_editor
from frustumlab_ui.widgets.buttons import button
from frustumlab_ui.widgets.layout import STRETCH, column, row
from frustumlab_ui.widgets.row_list import RowList
from frustumlab_ui.widgets.text import text_label

_NO_DATASET = (
    "Open a calibration from OpenCV, ROS or Kalibr, or a dataset from COLMAP or nerfstudio. Then drop a photo and a"
    " model on the window, to see whether they fit. Ctrl+V pastes a K or a pose."
)
_LONE_CAMERA = "There is one camera. A file with several, or with poses, lists them here."


class CamerasPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context.store.frame_inputs_changed)
        self._context = context
        self._store = store = context.store
        self._listed: Dataset | None = None
        self.summary = text_label()
        self.list = RowList("Cameras", may_grow=True)
        self.list.chosen.connect(partial(look_through, context))
        self.previous = button("Previous", partial(step_camera, context, -1), "Shift+N")
        self.next = button("Next", partial(step_camera, context, 1), "N")
        self.go_back = button("Go back", partial(step_camera, context, 0), "Gives the camera its pose from the file.")
        self.place = text_label(wrap=False)
        self.details = text_label(faint=True)
        self.reading = text_label()
        self.conventions = button("Conventions…", self._show_conventions, "Compares the ways to read the poses.")
        self._form = Form(store)
        self._flags = {name: key_editor(store, f"dataset.show_{name}") for name in ("cameras", "photos", "points")}
        reading_row = row(self.reading, self.conventions)
        reading_row.setStretch(0, 1)
        self._contents = QWidget()
        contents = column(
            self.list.filter_box,
            self.list,
            row(self.previous, self.next, self.place, STRETCH, self.go_back),
            self.details,
            reading_row,
            row(*self._flags.values(), STRETCH),
            self._form,
        )
        contents.setStretchFactor(self.list, 1)
        self._contents.setLayout(contents)
        self.forget = button("Take it out of the scene", partial(store.edit, {"dataset.path": None}, "remove dataset"))
        open_file = button("Open a calibration…", partial(context.document.choose_and_open, "Calibrations"))
        open_folder = button("Open a dataset's folder…", context.document.choose_and_open_folder)
        self._openers = QWidget()
        self._openers.setLayout(row(open_file, open_folder, STRETCH))
        layout = column(self.summary, self._openers, self._contents, row(self.forget, STRETCH), STRETCH, margin=8)
        layout.setStretchFactor(self._contents, 1000)  # the space below is for when they are hidden
        self.setLayout(layout)

    def _show_conventions(self) -> None:
        from frustumlab_ui.dialogs.conventions import show_conventions

        show_conventions(self._context, self.window())

    def refresh(self) -> None:
        frame = self._store.frame
        layout, path = frame.dataset_layout, frame.dataset_settings.path
        self._contents.setVisible(layout is not None)
        self._openers.setVisible(not path)
        self.forget.setVisible(layout is None and bool(path))
        if layout is None:
            self._listed = None
            without_file = _LONE_CAMERA if is_calibrated(frame.scene) else _NO_DATASET
            self.summary.setText(f"{os.path.basename(path)} has not been read." if path else without_file)
            return
        dataset, index = layout.dataset, frame.dataset_camera
        if dataset is not self._listed:
            self._listed = dataset
            self._show_dataset(dataset)
        self.list.show_selected(index)
        self.place.setText(f" {index + 1:,} of {len(dataset.cameras):,}")
        has_moved = not is_at_dataset_camera(frame)
        self.go_back.setVisible(has_moved)
        self.details.setText("The camera has been moved from here." if has_moved else _details(dataset, index))
        self._form.show_keys(["dataset.frustum_scale"] if len(layout.posed) > 1 else [])

    def _show_dataset(self, dataset: Dataset) -> None:
        photos = sum(camera.photo is not None for camera in dataset.cameras)
        parts = [counted(len(dataset.cameras), "camera")]
        if photos or len(dataset.cameras) > 1:
            parts.append(counted(photos, "photo") if photos else "no photos found")
        if dataset.points:
            parts.append(counted(len(dataset.points.positions), "point"))
        self.summary.setText(f"{', '.join(parts)} ({dataset.format})")
        self.list.show_titles([camera.name for camera in dataset.cameras])
        poses = dataset.poses
        self.reading.setText(f"Poses: {convention_title(poses.convention, poses.layout)}" if poses else "")
        self.conventions.setVisible(poses is not None)
        for widget in (self.previous, self.next):
            widget.setEnabled(len(dataset.cameras) > 1)
        self._flags["cameras"].setEnabled(poses is not None)
        self._flags["photos"].setEnabled(poses is not None and photos > 0)
        self._flags["points"].setEnabled(dataset.points is not None)


def _details(dataset: Dataset, index: int) -> str:
    if dataset.poses is None or not dataset.is_posed(index):
        return "The file gives no pose for this camera."
    unit = f" {dataset.length_unit}" if dataset.length_unit and dataset.poses.convention.scale == 1 else ""
    origin = f" from {dataset.world}" if dataset.world else ""
    return f"At {vector_text(as_vector(dataset.poses.centres[index], 9))}{unit}{origin}"
