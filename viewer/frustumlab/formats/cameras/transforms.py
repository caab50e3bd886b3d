"""The transforms.json of NeRF's Blender scenes, instant-ngp and nerfstudio: camera to world, with OpenGL's axes."""

import numpy as np

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.formats.cameras.lenses import size_in
from frustumlab.formats.cameras.mapping import Keys, errors_at
from frustumlab.formats.cameras.photos import find_photos
from frustumlab.formats.cameras.point_cloud import with_points_from

CONVENTION = PoseConvention(camera_to_world=True, axes="opengl")
_COEFFICIENT_KEYS = ("k1", "k2", "k3", "k4", "p1", "p2")
_PANORAMA_KEYS = ("latlong", "equirectangular")  # instant-ngp's
_LENS_KEYS = (
    *_PANORAMA_KEYS,
    *("fl_x", "fl_y", "cx", "cy", "w", "h", "camera_angle_x", "camera_angle_y"),
    *("camera_model", "is_fisheye", "distortion_params", *_COEFFICIENT_KEYS),
)
# nerfstudio takes COLMAP's names, but always has its own keys for the coefficients.
_USUAL_MODELS = ("", "OPENCV", "PINHOLE", "SIMPLE_PINHOLE", "SIMPLE_RADIAL", "RADIAL", "PERSPECTIVE")
_FISHEYE_MODELS = ("OPENCV_FISHEYE", "FISHEYE", "SIMPLE_RADIAL_FISHEYE", "RADIAL_FISHEYE")


def read_transforms(file: CameraFile) -> Dataset | None:
    top = file.keys
    if not isinstance(top.get("frames"), list) or top.has("camera_matrix"):
        return None
    shared_values = {key: top.get(key) for key in _LENS_KEYS if top.has(key)}
    shared = _calibration(Keys(shared_values))
    names, calibrations, matrices = [], [], []
    for index, entry in enumerate(top.entries("frames")):
        with errors_at(f"frames[{index}]"):
            frame = Keys(entry)
            own_values = {key: frame.get(key) for key in _LENS_KEYS if frame.has(key)}
            calibrations.append(_calibration(Keys(shared_values | own_values)) if own_values else shared)
            names.append(frame.text("file_path") or f"frame {index}")
            matrices.append(frame.transform("transform_matrix", "transform_matrix_start"))
    photos = find_photos(names, [file.path.parent])
    has_pixels = top.has("fl_x", "w") or any(each.size for each in calibrations)
    dataset = Dataset(
        "nerfstudio" if has_pixels else "nerf-blender",
        tuple(map(DatasetCamera, names, calibrations, photos)),
        StoredPoses(np.reshape(matrices, (-1, 16)), "matrix", CONVENTION),
        photos_as_stored=True,
    )
    points_name = top.text("ply_file_path")
    return with_points_from(dataset, file.path.parent / points_name, file.progress) if points_name else dataset


def _calibration(keys: Keys) -> Calibration:
    flagged = [key for key in _PANORAMA_KEYS if keys.get(key) is True]
    model = flagged[0] if flagged else keys.text("camera_model")
    fisheye = model.upper() in _FISHEYE_MODELS or keys.text("is_fisheye").lower() in ("true", "1")
    listed = keys.numbers("distortion_params")
    named = [keys.number(key) or 0.0 for key in _COEFFICIENT_KEYS]
    k1, k2, k3, k4, p1, p2 = named if listed is None else [*listed.tolist(), *[0.0] * 6][:6]
    other_model = "" if fisheye or model.upper() in _USUAL_MODELS else model[:40]
    if k4 and not fisheye:  # here it multiplies r^8, where OpenCV's k4 divides
        other_model = other_model or "OPENCV with k4"
    distortion = (k1, k2, k3, k4) if fisheye else (k1, k2, p1, p2, k3)
    fx, fy, cx, cy = (keys.number(key) for key in ("fl_x", "fl_y", "cx", "cy"))
    has_focal_length = fx is not None or fy is not None  # which counts for more than an angle beside it
    calibration = Calibration(
        fx=fy if fx is None else fx,
        fy=fx if fy is None else fy,
        cx=None if cx is None else cx - 0.5,  # here the first pixel's centre is at 0.5
        cy=None if cy is None else cy - 0.5,
        distortion=distortion if any(distortion) else (),
        fisheye=fisheye,
        other_model=other_model,
        fov_x_radians=None if has_focal_length else keys.number("camera_angle_x"),
        fov_y_radians=None if has_focal_length else keys.number("camera_angle_y"),
    )
    size = size_in(keys, ("w",), ("h",))
    return calibration.with_size(size) if size else calibration
