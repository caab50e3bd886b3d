"""A dataset's cameras as `frustumlab cameras` and `load_cameras` give them."""

from dataclasses import dataclass

import numpy as np

from frustumlab.camera.dataset import Dataset
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix3, Matrix4, Point3


@dataclass(frozen=True, eq=False)
class ListedCamera:
    """One camera of a file, with OpenCV's pixels and axes, in the file's own world. What the file omits is None."""

    name: str
    fx: float | None
    fy: float | None
    cx: float | None
    cy: float | None
    width: int | None
    height: int | None
    centre: Point3 | None
    forward: Point3 | None
    up: Point3 | None
    k: Matrix3 | None
    distortion: tuple[float, ...]
    fisheye: bool | None
    other_model: str | None
    world_to_camera: Matrix4 | None
    photo: str | None


def listed_camera(dataset: Dataset, index: int) -> ListedCamera:
    camera = dataset.cameras[index]
    lens = camera.calibration
    width, height = lens.size or (None, None)
    k = None
    if None not in (lens.fx, lens.fy, lens.cx, lens.cy):
        k = np.array([[lens.fx, lens.skew, lens.cx], [0, lens.fy, lens.cy], [0, 0, 1]])
    centre = forward = up = world_to_camera = None
    if dataset.poses and dataset.is_posed(index):
        _, down, ahead, centre = dataset.poses.camera_to_world[index, :3].T.copy()
        forward, up = linalg.unit(ahead), linalg.unit(-down)
        world_to_camera = dataset.poses.world_to_camera[index].copy()
    return ListedCamera(
        name=camera.name,
        fx=lens.fx,
        fy=lens.fy,
        cx=lens.cx,
        cy=lens.cy,
        width=width,
        height=height,
        centre=centre,
        forward=forward,
        up=up,
        k=k,
        distortion=lens.distortion,
        fisheye=lens.fisheye,
        other_model=lens.other_model or None,
        world_to_camera=world_to_camera,
        photo=camera.photo,
    )
