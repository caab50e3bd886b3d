"""Files of the one calibrated camera, written by the formats' own libraries where there is one."""

import io
import json
from pathlib import Path

import cv2
import numpy as np
import pycolmap
import yaml

from calibrated_camera import DISTORTION, RVEC, TVEC, K

ROTATION = cv2.Rodrigues(RVEC)[0]
TO_CAMERA = np.vstack([np.c_[ROTATION, TVEC], (0, 0, 0, 1)])
TO_WORLD = np.linalg.inv(TO_CAMERA)
FX, FY, CX, CY = FOUR = K[[0, 1, 0, 1], [0, 1, 2, 2]].tolist()
XYZW = pycolmap.Rotation3d(ROTATION.T).quat  # camera to world


def colmap_model(folder, encoding):
    """Writes a made-up reconstruction as "text" or "binary", and returns it."""
    pycolmap.set_random_seed(1)
    options = pycolmap.SyntheticDatasetOptions(num_rigs=2, num_frames_per_rig=2, num_cameras_per_rig=2, num_points3D=20)
    model = pycolmap.synthesize_dataset(options)
    for number, point in model.points3D.items():
        point.color = (number, 2 * number, 255)
    Path(folder).mkdir(parents=True, exist_ok=True)
    getattr(model, f"write_{encoding}")(folder)
    return model


def by_file_storage(suffix, **values):
    storage = cv2.FileStorage(suffix, cv2.FILE_STORAGE_WRITE | cv2.FILE_STORAGE_MEMORY)
    for key, value in values.items():
        storage.write(key, value)
    return storage.releaseAndGetString()


def lines(rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in np.atleast_2d(rows).tolist())


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def flat(array):
    return np.ravel(array).tolist()


_OPENCV = {"image_Width": 640, "image_Height": 480, "cameraMatrix": K, "dist_coeffs": DISTORTION}
_KALIBR = {
    "camera_model": "pinhole",
    "intrinsics": FOUR,
    "distortion_model": "radtan",
    "distortion_coeffs": flat(DISTORTION[:4]),
    "resolution": [640, 480],
}
_NAMED = {"fx": FX, "fy": FY, "cx": CX, "cy": CY}
_COEFFICIENTS = dict(zip(("k1", "k2", "p1", "p2", "k3"), flat(DISTORTION), strict=True))
_OPEN3D = {"width": 640, "height": 480, "intrinsic_matrix": flat(K.T)}
_FRAME = {"file_path": "a.png", "transform_matrix": (TO_WORLD * (1, -1, -1, 1)).tolist()}

# For each format: a file, and which of K, the size, the distortion and the pose it holds.
SAMPLE_FILES = {
    **{
        f"opencv-{syntax}": (by_file_storage(f".{syntax}", **_OPENCV, rvecs=RVEC, tvecs=TVEC), "k size distortion pose")
        for syntax in ("yaml", "xml", "json")
    },
    "ros-yaml": (
        yaml.dump(
            {"width": 640, "height": 480, "distortion_model": "plumb_bob", "D": flat(DISTORTION), "K": flat(K)}
            | {"R": flat(ROTATION), "P": [400, 0, 300, 0, 0, 400, 200, 0, 0, 0, 1, 0]}
        ),
        "k size distortion",
    ),
    "ros-ini": (
        f"# oST version 5.0 parameters\n\n[image]\n\nwidth\n640\n\nheight\n480\n\n[narrow_stereo/left]\n\n"
        f"camera matrix\n{lines(K)}\ndistortion\n{lines(DISTORTION)}\nrectification\n{lines(ROTATION)}",
        "k size distortion",
    ),
    "nerfstudio": (
        json.dumps(
            {"fl_x": FX, "fl_y": FY, "cx": CX + 0.5, "cy": CY + 0.5, "w": 640, "h": 480, "frames": [_FRAME]}
            | _COEFFICIENTS,
            indent=1,
        ),
        "k size distortion pose",
    ),
    "nerf-blender": (json.dumps({"camera_angle_x": 0.7, "frames": [_FRAME]}), "pose"),
    "gaussian-splatting": (
        json.dumps(
            [
                {"id": 0, "img_name": "a", "width": 640, "height": 480, "fx": FX, "fy": FY}
                | {"position": flat(TO_WORLD[:3, 3]), "rotation": ROTATION.T.tolist()}
            ]
        ),
        "size pose",
    ),
    "open3d": (
        json.dumps(
            {
                "class_name": "PinholeCameraTrajectory",
                "parameters": [{"extrinsic": flat(TO_CAMERA.T), "intrinsic": _OPEN3D}],
            }
        ),
        "k size pose",
    ),
    "open3d-log": (f"0 0 1\n{lines(TO_WORLD)}", "pose"),
    "bop": (json.dumps({"3": {"cam_K": flat(K), "cam_R_w2c": flat(ROTATION), "cam_t_w2c": flat(TVEC)}}), "k pose"),
    "kalibr": (yaml.dump({"cam0": _KALIBR | {"T_cam_imu": TO_CAMERA.tolist()}}), "k size distortion pose"),
    "euroc": (
        "%YAML:1.0\n" + yaml.dump(_KALIBR | {"T_BS": {"rows": 4, "cols": 4, "data": flat(TO_WORLD)}}),
        "k size distortion pose",
    ),
    "euroc-trajectory": (
        "#timestamp, p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [], q_RS_z [], v\n"
        + lines([7, *TO_WORLD[:3, 3], *np.roll(XYZW, 1), 0]).replace(" ", ","),
        "pose",
    ),
    "orb-slam": (
        "%YAML:1.0\nCamera.type: PinHole\nCamera.width: 640\nCamera.height: 480\nViewer.PointSize:2\n"
        + "".join(f"Camera.{key}: {value}\n" for key, value in (_NAMED | _COEFFICIENTS).items()),
        "k size distortion",
    ),
    "vins": (
        yaml.dump(
            {"model_type": "PINHOLE", "image_width": 640, "image_height": 480, "projection_parameters": _NAMED}
            | {"distortion_parameters": _COEFFICIENTS, "extrinsicRotation": flat(ROTATION.T)}
            | {"extrinsicTranslation": flat(TO_WORLD[:3, 3])}
        ),
        "k size distortion pose",
    ),
    "kitti": (f"P0: {lines(flat(np.c_[K, (0, 0, 0)]))}R_rect {lines(flat(np.eye(3)))}", "k origin"),
    "kitti-poses": (lines(flat(TO_WORLD[:3])), "pose"),
    "tum": (f"# timestamp tx ty tz qx qy qz qw\n{lines([7.5, *TO_WORLD[:3, 3], *XYZW])}", "pose"),
    "k-txt": (lines(K), "k"),
    "k-npy": (npy(K), "k"),
}
