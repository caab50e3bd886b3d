"""Loads the scene's models and photo, finds missing ones, and adds models, photos and cameras from files."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from frustumlab.camera.dataset import Dataset
from frustumlab.common.errors import InputError, Progress
from frustumlab.editing.datasets import is_calibrated
from frustumlab.editing.framing import framed_from_above
from frustumlab.editing.navigation import is_z_up
from frustumlab.editing.passes import with_viewpoint_in_shown_pass
from frustumlab.editing.viewpoint import NO_VIEWPOINTS, Viewpoint, Viewpoints
from frustumlab.formats.assets import AssetFiles, asset_files
from frustumlab.formats.given_values import scene_with_calibration_size
from frustumlab.formats.sources import MODEL_SUFFIXES, PHOTO_SUFFIXES, VIEWPOINT_SUFFIXES, Opened, read_cameras
from frustumlab.formats.starting_scenes import model_object, with_dataset, with_model_in_world
from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.frame import Assets
from frustumlab.scene.objects import SceneObject
from frustumlab_ui.document.open_values import OpenValuesNotice
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.dataset_cameras import camera_count, look_through
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.widgets.file_dialogs import name_filter


class AssetLoader(QObject):
    def __init__(self, context: Context, window: QWidget) -> None:
        super().__init__(window)
        self._context = context
        self._store = context.store
        self._window = window
        self.worker = Worker(self)  # reads the files that the scene refers to
        self.import_worker = Worker(self)  # reads a file that the user adds
        self.import_worker.failed.connect(context.notices.error)
        self._files = asset_files(context.store.scene)
        self._viewpoints = NO_VIEWPOINTS
        self._open_values = OpenValuesNotice(context, window)
        context.store.scene_changed.connect(self._load_if_changed)

    def _load_if_changed(self) -> None:
        if (files := asset_files(self._store.scene)) != self._files:
            self._files = files
            self.worker.submit(
                partial(self._context.asset_cache.load_readable, files),
                lambda result: self._set_assets(*result),
                "Reading models and photos",
                delay_ms=100 if self._store.is_dragging else 0,
            )

    def _set_assets(self, assets: Assets, problems: dict[str, str]) -> None:
        """`problems` has the error for each path that could not be read."""
        self._store.set_assets(assets)
        self._context.notices.dismiss("missing")
        if not problems:
            return
        path, cause = next(iter(problems.items()))
        text = f"{cause} The scene keeps its reference to it."
        if len(problems) > 1:
            text += f" {len(problems) - 1} more could not be read either."
        self._context.notices.post("missing", text, {"Locate…": partial(self._locate, path, problems)}, is_error=True)

    def _locate(self, missing: str, problems: dict[str, str]) -> None:
        found, _ = QFileDialog.getOpenFileName(
            self._window, f"Locate {os.path.basename(missing)}", os.path.dirname(missing)
        )
        if not found:
            self._set_assets(self._store.frame.assets, problems)
            return
        # The others have most likely moved with it.
        beside = {path: os.path.join(os.path.dirname(found), os.path.basename(path)) for path in problems}
        moves = {old: new for old, new in beside.items() if os.path.isfile(new)} | {missing: found}
        scene = self._store.scene
        objects = [item.replace(mesh=moves.get(item.model_path or "", item.mesh)) for item in scene.objects]
        self._files = AssetFiles((), "", None)  # load again even if no path changes: the file may be back in its place
        paths = {key: moves.get(scene.get(key), scene.get(key)) for key in ("photo.path", "dataset.path")}
        self._store.edit({"objects": objects, **paths}, "locate file")
        self._load_if_changed()

    def on_opened(self, opened: Opened, assets: Assets | None, problems: dict[str, str] | None) -> None:
        self.import_worker.cancel()
        if assets is not None:
            self.worker.cancel()
            self._set_assets(assets, problems or {})
        self._viewpoints = NO_VIEWPOINTS if opened.dataset else opened.viewpoints  # the scene names its dataset
        self._post_opened_notice(opened)

    def _post_opened_notice(self, opened: Opened) -> None:
        """Says what was assumed in opening the file, and offers its other cameras."""
        notices = self._context.notices
        notices.dismiss("opened")
        buttons: dict[str, Callable[[], object]] = {}
        if self._viewpoints:
            buttons["Choose a camera…"] = self.choose_viewpoint
        if opened.kind == "model" and not is_z_up(self._store.frame.shown_camera):
            text = "The model is as stored, and only the camera has moved. Is it lying on its side?"
            notices.post(
                "opened", f"{opened.assumption} {text}".strip(), {"Z is up": partial(self.set_z_up, True), **buttons}
            )
        elif opened.dataset and (calibration := opened.dataset.cameras[opened.camera_index].calibration).gaps():
            self._open_values.post(calibration, opened.assumption, buttons)
        elif opened.assumption or buttons:
            notices.post("opened", opened.assumption or "The model has cameras of its own.", buttons)

    def set_z_up(self, z_up: bool) -> None:
        """Frames the scene with a camera whose up is z, or else y."""
        frame = self._store.frame
        self._store.commit(framed_from_above(frame, z_up=z_up), "z up" if z_up else "y up")

    def set_photo(self, path: str) -> None:
        """Puts the photo behind the scene. A calibration whose size is only assumed gets the photo's."""
        scene = self._store.scene
        self._store.commit(
            scene_with_calibration_size(scene.replace(photo=scene.photo.replace(path=path))), "choose photo"
        )

    def choose_photo(self) -> None:
        path, _ = QFileDialog.getOpenFileName(
            self._window, "Photo behind the scene", "", name_filter("Photos", PHOTO_SUFFIXES)
        )
        if path:
            self.set_photo(path)

    def choose_model(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self._window, "Add a model", "", name_filter("Models", MODEL_SUFFIXES))
        if path:
            self.add_model(path)

    def add_model(self, path: str) -> None:
        """Adds the file as an object, once it has been read. A bad file adds nothing."""

        def read(progress: Progress) -> tuple[SceneObject, Mesh, tuple[Viewpoint, ...]]:
            from frustumlab.formats.models import read_model

            model = read_model(Path(path), progress)
            item = model_object(Path(path), model.mesh)
            self._context.asset_cache.add({str(item.mesh): model.mesh})
            _ = model.mesh.bounds  # the planes are fitted to these
            return item, model.mesh, model.viewpoints

        def add(result: tuple[SceneObject, Mesh, tuple[Viewpoint, ...]]) -> None:
            item, mesh, viewpoints = result
            frame, item = self._store.frame, item.replace(passes=(self._store.shown_pass,))
            try:
                if is_calibrated(frame.scene):
                    self._store.commit(with_model_in_world(frame, item, mesh, frame.dataset_layout), "add model")
                else:
                    self._store.edit({"objects": (*frame.scene.objects, item)}, "add model")
            except InputError as error:  # the scene is full
                self._context.notices.error(f"Not added. {error}")
                return
            self._store.mark(selected=len(self._store.scene.objects) - 1)
            if viewpoints:
                self._viewpoints = Viewpoints.of(viewpoints)

        self.import_worker.submit(read, add, f"Reading {os.path.basename(path)}")

    def import_camera(self) -> None:
        kinds = name_filter("Calibrations and models with cameras", VIEWPOINT_SUFFIXES)
        path, _ = QFileDialog.getOpenFileName(self._window, "Take the camera from a file", "", kinds)

        def on_read(cameras: Dataset | Viewpoints) -> None:
            if isinstance(cameras, Dataset):
                self._take_dataset(cameras)
            else:
                self._viewpoints = cameras
                self.choose_viewpoint()

        if path:
            self.import_worker.submit(partial(read_cameras, Path(path)), on_read, f"Reading {os.path.basename(path)}")

    def _take_dataset(self, dataset: Dataset) -> None:
        chosen = self._ask_which(Viewpoints.in_dataset(dataset))
        if chosen is None:
            return
        try:
            self._context.asset_cache.add({}, dataset)
            self._store.commit(with_dataset(self._store.frame, dataset, chosen), "take camera")
        except InputError as error:  # a number is beyond what a scene can hold
            self._context.notices.error(str(error))
            return
        self._viewpoints = NO_VIEWPOINTS
        if assumptions := dataset.assumptions(chosen):
            self._context.notices.post("opened", " ".join(assumptions))

    @property
    def has_viewpoints(self) -> bool:
        return bool(self._viewpoints) or camera_count(self._context) > 0

    def choose_viewpoint(self) -> None:
        """Looks through one of the last model's cameras, or else of the dataset's."""
        layout = self._store.frame.dataset_layout
        if self._viewpoints:
            if (chosen := self._ask_which(self._viewpoints)) is not None:
                viewpoint = self._viewpoints.at(chosen)
                self._store.commit(with_viewpoint_in_shown_pass(self._store.scene, viewpoint), "take camera")
                if viewpoint.assumption:
                    self._context.notices.post("opened", viewpoint.assumption)
        elif layout and (chosen := self._ask_which(Viewpoints.in_dataset(layout.dataset))) is not None:
            look_through(self._context, chosen)

    def _ask_which(self, viewpoints: Viewpoints) -> int | None:
        """The index of the camera that the user chooses, if there are several. None if they cancel."""
        if len(viewpoints) == 1:
            return 0
        titles = [f"{index}: {name}" for index, name in enumerate(viewpoints.names)]
        title, accepted = QInputDialog.getItem(self._window, "Choose a camera", "Look through:", titles, 0, False)
        return titles.index(title) if accepted else None
