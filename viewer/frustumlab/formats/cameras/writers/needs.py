"""What the writers ask of a dataset, each with the error that says how to provide it."""

import numpy as np

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset
from frustumlab.camera.poses import OpenCvPose
from frustumlab.camera.projections import Intrinsics
from frustumlab.common.errors import InputError

GIVE_THE_SIZE = "Give a photo, or set projection.width and projection.height."


def complete_intrinsics(calibration: Calibration, format_name: str, most_coefficients: int) -> Intrinsics:
    """The intrinsics for a format that needs the size and the lens model, and has no skew."""
    if calibration.size is None:
        raise InputError(f"{format_name} needs the image size, and the cameras have none. {GIVE_THE_SIZE}")
    if calibration.fisheye is None:
        raise InputError(f"{format_name} needs to know if the lens is a fisheye. Set projection.fisheye.")
    if calibration.skew:
        raise InputError(f"{format_name} cannot hold K's skew. OpenCV's YAML can.")
    if len(calibration.distortion) > most_coefficients:
        count = len(calibration.distortion)
        raise InputError(f"{format_name} cannot hold {count} distortion coefficients. OpenCV's YAML can.")
    return calibration.intrinsics()


def rigid_pose(dataset: Dataset, index: int) -> OpenCvPose | None:
    """The camera's pose as a rotation and a translation; None if it has no pose."""
    pose = dataset.poses.scene_pose(index) if dataset.poses else None
    if pose is None or isinstance(pose, OpenCvPose):
        return pose
    name = dataset.cameras[index].name[:80]
    raise InputError(f'the pose of "{name}" scales or mirrors, which only a transforms.json can hold.')


def unposed_remarks(dataset: Dataset) -> list[str]:
    count = np.count_nonzero(~dataset.poses.is_posed) if dataset.poses else 0
    return [f"Left out the cameras that have no pose: {count:,}."] if count else []
