"""The scene that is made up around a model or a calibration, neither of which is a whole scene."""

import os
from dataclasses import replace
from pathlib import Path

from frustumlab.camera.dataset import Dataset
from frustumlab.camera.dataset_layout import DatasetLayout
from frustumlab.editing.datasets import has_stand_in, with_fitting_planes, with_stand_in
from frustumlab.editing.framing import framed, framed_from_above
from frustumlab.editing.passes import with_viewpoint_in_shown_pass
from frustumlab.editing.viewpoint import dataset_viewpoint
from frustumlab.geometry.image_size import Size
from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.dataset_settings import DatasetSettings
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.objects import SceneObject
from frustumlab.scene.scene import Scene, image_size
from frustumlab.scene.settings import Style

_MOST_TRIANGLES_WITH_EDGES = 200_000  # beyond this, edge lines are mostly noise, and take longer than the picture


def model_object(path: Path, mesh: Mesh) -> SceneObject:
    return SceneObject(mesh=str(path), texture="model" if mesh.texturing else "none")


def model_scene(path: Path, mesh: Mesh, size: Size, *, z_up: bool) -> Scene:
    """The model where its file puts it, and a camera that frames it in an image of this size."""
    item = model_object(path, mesh)
    scene = Scene(objects=(item,), style=Style(edges=len(mesh.faces) <= _MOST_TRIANGLES_WITH_EDGES))
    return framed_from_above(Frame(scene, size, assets=Assets({str(item.mesh): mesh})), z_up=z_up)


def calibrated_scene(dataset: Dataset, camera_index: int, pose_words: str) -> Scene:
    """One of the dataset's cameras, with its points to look at, or else a cube. `pose_words` say how it was read."""
    viewpoint, layout = dataset_viewpoint(dataset, camera_index), DatasetLayout(dataset)
    scene = viewpoint.applied_to(Scene(dataset=_settings_for(dataset, camera_index, pose_words)))
    frame = Frame(scene, image_size(scene))
    if viewpoint.camera is None:
        return framed(frame, frame.shown_group)
    if len(layout.sampled_points):
        return with_fitting_planes(frame.with_scene(scene.replace(objects=())), layout)
    return with_stand_in(scene, layout)


def with_dataset(frame: Frame, dataset: Dataset, camera_index: int) -> Scene:
    """The scene's objects in this dataset's world, seen through one of its cameras."""
    viewpoint = dataset_viewpoint(dataset, camera_index)
    scene = with_viewpoint_in_shown_pass(frame.scene, viewpoint).replace(dataset=_settings_for(dataset, camera_index))
    if viewpoint.camera is None or scene.passes:
        return scene
    return with_fitting_planes(frame.with_scene(scene), DatasetLayout(dataset))


def _settings_for(dataset: Dataset, camera_index: int, pose_words: str = "") -> DatasetSettings:
    """A scene need not name a file that holds nothing but its projection."""
    if not dataset.files or (dataset.poses is None and len(dataset.cameras) == 1):
        return DatasetSettings()
    return DatasetSettings(path=os.path.abspath(dataset.files[0]), camera=camera_index, poses=pose_words)


def with_model_in_world(frame: Frame, item: SceneObject, mesh: Mesh, layout: DatasetLayout | None) -> Scene:
    """A calibration's scene with this model in the place of its cube, and planes that suit it. The camera stays."""
    scene = frame.scene
    others = () if has_stand_in(scene) else scene.objects
    has_edges = scene.style.edges and len(mesh.faces) <= _MOST_TRIANGLES_WITH_EDGES
    scene = scene.replace(objects=(*others, item), style=scene.style.replace(edges=has_edges))
    assets = replace(frame.assets, meshes={**frame.assets.meshes, str(item.mesh): mesh})
    return with_fitting_planes(replace(frame, scene=scene, assets=assets), layout)
