"""The camera of a scene and those of a model as datasets, so that they can be listed and written like any others."""

import math
from dataclasses import replace

import numpy as np

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.pinhole import as_pinhole
from frustumlab.camera.projections import Intrinsics
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.editing.viewpoint import Viewpoints
from frustumlab.scene.frame import Frame


def dataset_of_scene(frame: Frame) -> Dataset:
    """The shown pass's camera."""
    lens, pose = as_pinhole(frame.shown_camera)
    given = frame.shown_camera.given_projection
    if isinstance(given, Intrinsics) and given.is_size_assumed:
        lens = given  # there is no size to rescale it from
    camera = DatasetCamera("camera", Calibration.from_intrinsics(lens)).with_photo(frame.photo_settings.path)
    return Dataset("scene", (camera,), StoredPoses(np.array([[*pose.rvec, *pose.tvec]]), "rotation vector"))


def dataset_to_export(frame: Frame) -> Dataset:
    """The scene's dataset as it is being read, if that has several cameras; or else the scene's own camera.

    The cameras that share a calibration with the one that is looked through get the scene's, with all that was set.
    """
    layout = frame.dataset_layout
    if layout is None or len(layout.dataset.cameras) == 1:
        return dataset_of_scene(frame)
    dataset, lens = layout.dataset, frame.shown_camera.given_projection
    if not isinstance(lens, Intrinsics):
        return dataset
    own = dataset.cameras[frame.dataset_camera].calibration
    edited = replace(Calibration.from_intrinsics(lens), other_model=own.other_model)
    return dataset.with_calibrations(lambda each: edited if each == own else each.answered_like(own, lens))


def dataset_of_model(viewpoints: Viewpoints) -> Dataset:
    """A glTF file's cameras. They have an angle of view, and no pixels until they are given a size."""
    cameras, views = [], np.full((len(viewpoints), 16), np.nan)
    for index in range(len(viewpoints)):
        viewpoint = viewpoints.at(index)
        fov_y = viewpoint.projection.given_fov_y
        lens = (
            Calibration(other_model="orthographic") if fov_y is None else Calibration(fov_y_radians=math.radians(fov_y))
        )
        cameras.append(DatasetCamera(viewpoint.name, lens))
        if viewpoint.camera:
            views[index] = viewpoint.camera.matrix().ravel()
    return Dataset("gltf", tuple(cameras), StoredPoses(views, "matrix", PoseConvention(axes="opengl")))
