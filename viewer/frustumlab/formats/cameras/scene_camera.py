"""The camera of a scene's shown pass as a dataset of one, so that it can be listed and written like any other."""

import numpy as np

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.pinhole import as_pinhole
from frustumlab.camera.projections import Intrinsics
from frustumlab.camera.stored_poses import StoredPoses
from frustumlab.scene.frame import Frame


def dataset_of_scene(frame: Frame) -> Dataset:
    camera = frame.shown_camera
    lens, pose = as_pinhole(camera)
    given = camera.given_projection
    calibration = Calibration()
    if not isinstance(given, Intrinsics) or given.assumed == "nothing":
        cx, cy = lens.principal_point
        calibration = Calibration(lens.fx, lens.fy, cx, cy, lens.skew, lens.image_size, lens.distortion, lens.fisheye)
    elif given.assumed == "size":
        calibration = Calibration(
            given.fx, given.fy, given.cx, given.cy, given.skew, None, given.distortion, given.fisheye
        )
    poses = StoredPoses(np.array([[*pose.rvec, *pose.tvec]]), "rotation vector")
    return Dataset("scene", (DatasetCamera("camera", calibration, frame.photo_settings.path),), poses)
