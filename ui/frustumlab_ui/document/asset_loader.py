"""Keeps the scene's models and photo loaded, and offers what goes with them: locating, z up, their cameras."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from frustumlab.common.errors import Progress
from frustumlab.editing.navigation import framed, from_above, is_z_up
from frustumlab.editing.viewpoint import Viewpoint
from frustumlab.formats.assets import AssetFiles, asset_files
from frustumlab.formats.sources import CALIBRATION_SUFFIXES, Opened, read_viewpoints
from frustumlab.scene.frame import Assets
from frustumlab.scene.scene import SceneObject
from frustumlab_ui.state.context import Context
from frustumlab_ui.state.worker import Worker
from frustumlab_ui.widgets.basic import name_filter


class AssetLoader(QObject):
    def __init__(self, context: Context, window: QWidget) -> None:
        super().__init__(window)
        self._ui, self._store, self._window = context, context.store, window
        self.worker, self.importer = Worker(self), Worker(self)
        self.importer.failed.connect(context.notices.error)
        self._files = asset_files(context.store.scene)
        self._viewpoints: tuple[Viewpoint, ...] = ()
        context.store.scene_changed.connect(self._follow_scene)

    def _follow_scene(self) -> None:
        if (files := asset_files(self._store.scene)) != self._files:
            self._files = files
            self.worker.submit(
                partial(self._ui.asset_cache.load_readable, files),
                lambda result: self._take(*result),
                "Reading models and photos",
                100 * self._store.is_dragging,
            )

    def _take(self, assets: Assets, problems: dict[str, str]) -> None:
        self._store.set_assets(assets)
        self._ui.notices.dismiss("missing")
        if problems:
            path, cause = next(iter(problems.items()))
            more = f" {len(problems) - 1} more could not be read either." * (len(problems) > 1)
            self._ui.notices.post(
                "missing",
                f"{cause} The scene keeps its reference to it.{more}",
                {"Locate…": partial(self._locate, path, problems)},
                is_error=True,
            )

    def _locate(self, missing: str, problems: dict[str, str]) -> None:
        found, _ = QFileDialog.getOpenFileName(
            self._window, f"Locate {os.path.basename(missing)}", os.path.dirname(missing)
        )
        if not found:
            self._take(self._store.frame.assets, problems)
            return
        # The others have most likely moved with it.
        beside = {path: os.path.join(os.path.dirname(found), os.path.basename(path)) for path in problems}
        moves = {old: new for old, new in beside.items() if os.path.isfile(new)} | {missing: found}
        scene = self._store.scene
        objects = [item.replace(mesh=moves.get(item.model_path or "", item.mesh)) for item in scene.objects]
        self._files = AssetFiles((), "", None)  # it may be back in its old place
        self._store.edit(
            {"objects": objects, "photo.path": moves.get(scene.photo.path or "", scene.photo.path)}, "locate file"
        )
        self._follow_scene()

    def on_opened(self, opened: Opened, assets: Assets | None, problems: dict[str, str] | None) -> None:
        self.importer.cancel()
        if assets is not None:
            self.worker.cancel()
            self._take(assets, problems or {})
        notices, self._viewpoints = self._ui.notices, opened.viewpoints
        notices.dismiss("opened")
        offers = (
            {"Choose a camera…": self.choose_viewpoint}
            if len(opened.viewpoints) > (opened.kind == "calibration")
            else {}
        )
        if opened.kind == "model" and not is_z_up(opened.scene):
            notices.post(
                "opened",
                "The model is as stored, and only the camera has moved. Is it lying on its side?",
                {"Z is up": partial(self.set_up, True), **offers},
            )
        elif opened.assumption or offers:
            notices.post(
                "opened",
                opened.assumption or f"The calibration has {len(opened.viewpoints):,} views; this is the first.",
                offers,
            )

    def set_up(self, z_up: bool) -> None:
        frame = self._store.frame
        self._store.commit(framed(frame.showing(from_above(frame.scene, z_up=z_up))), f"{'z' if z_up else 'y'} up")

    def add_model(self, path: str) -> None:
        """It is read first, so that a bad file adds nothing."""

        def read(progress: Progress) -> tuple[SceneObject, tuple[Viewpoint, ...]]:
            from frustumlab.formats.models import read_model

            model, item = read_model(Path(path), progress), SceneObject(mesh=path)
            self._ui.asset_cache.add({str(item.mesh): model.mesh})
            return item, model.viewpoints

        def add(result: tuple[SceneObject, tuple[Viewpoint, ...]]) -> None:
            self._store.edit({"objects": (*self._store.scene.objects, result[0])}, "add model")
            self._store.mark(selected=len(self._store.scene.objects) - 1)
            self._viewpoints = result[1] or self._viewpoints

        self.importer.submit(read, add, f"Reading {os.path.basename(path)}")

    def import_camera(self) -> None:
        kinds = name_filter("Calibrations and glTF", (*CALIBRATION_SUFFIXES, ".gltf", ".glb"))
        path, _ = QFileDialog.getOpenFileName(self._window, "Take the camera from a file", "", kinds)

        def take(viewpoints: tuple[Viewpoint, ...]) -> None:
            self._viewpoints = viewpoints
            self.choose_viewpoint()

        if path:
            self.importer.submit(partial(read_viewpoints, Path(path)), take, f"Reading {os.path.basename(path)}")

    @property
    def has_viewpoints(self) -> bool:
        return bool(self._viewpoints)

    def choose_viewpoint(self) -> None:
        titles = [f"{index}: {each.name}" for index, each in enumerate(self._viewpoints)]
        title, accepted = (
            (titles[0], True)
            if len(titles) == 1
            else QInputDialog.getItem(self._window, "Choose a camera", "Look through:", titles, 0, False)
        )
        if accepted:
            viewpoint = self._viewpoints[int(title.partition(":")[0])]
            self._store.commit(viewpoint.applied_to(self._store.scene), "take camera")
            if viewpoint.assumption:
                self._ui.notices.post("opened", viewpoint.assumption)
