"""The settings of VINS-Mono and VINS-Fusion, whose cameras are in CamOdoCal's form."""

import numpy as np

from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.formats.cameras.lenses import calibration_of, is_fisheye_model, k_of, size_in
from frustumlab.formats.cameras.mapping import Keys, errors_at

_K_KEYS = (("fx", "mu", "gamma1"), ("fy", "mv", "gamma2"), ("cx", "u0"), ("cy", "v0"))


def read_vins(file: CameraFile) -> Dataset | None:
    top = file.keys
    if not top.has("projection_parameters"):
        return None
    model = top.text("model_type") or "pinhole"
    with errors_at("projection_parameters"):
        projection = Keys(top.get("projection_parameters"))
        k = k_of(*(projection.required(*spellings, counts=(1,))[0] for spellings in _K_KEYS))
    if is_fisheye_model(model):  # its k1 is always 1, so k2 to k5 are OpenCV's k1 to k4
        coefficients = [projection.number(name) or 0.0 for name in ("k2", "k3", "k4", "k5")]
    else:
        with errors_at("distortion_parameters"):
            distortion = Keys(top.get("distortion_parameters") or {})
            coefficients = [distortion.number(name) or 0.0 for name in ("k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6")]
    calibration = calibration_of(k, size_in(top, ("image_width",), ("image_height",)), coefficients, model)
    cameras = (DatasetCamera(top.text("camera_name") or file.path.stem, calibration),)
    if not top.has("extrinsicRotation"):
        return Dataset("vins", cameras)
    row = np.append(top.required("extrinsicRotation", counts=(9,)), top.required("extrinsicTranslation", counts=(3,)))
    poses = StoredPoses(row[None], "rotation matrix", PoseConvention(camera_to_world=True))
    return Dataset("vins", cameras, poses, world="the IMU", length_unit="m")
