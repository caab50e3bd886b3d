"""The camera of a scene's shown pass as a dataset of one, so that it can be listed and written like any other."""

import numpy as np

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.pinhole import as_pinhole
from frustumlab.camera.projections import Intrinsics
from frustumlab.camera.stored_poses import StoredPoses
from frustumlab.scene.frame import Frame


def dataset_of_scene(frame: Frame) -> Dataset:
    lens, pose = as_pinhole(frame.shown_camera)
    given = frame.shown_camera.given_projection
    if isinstance(given, Intrinsics) and given.is_size_assumed:
        lens = given  # there is no size to rescale it from
    camera = DatasetCamera("camera", Calibration.from_intrinsics(lens), frame.photo_settings.path)
    return Dataset("scene", (camera,), StoredPoses(np.array([[*pose.rvec, *pose.tvec]]), "rotation vector"))
