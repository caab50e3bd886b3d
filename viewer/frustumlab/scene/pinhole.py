"""Any perspective camera in a vision engineer's terms: K, and a pose."""

from dataclasses import replace

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import read_lens
from frustumlab.camera.poses import OpenCvPose, ViewMatrix, convert_camera
from frustumlab.camera.projections import Intrinsics, from_lens
from frustumlab.common.errors import InputError
from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Array
from frustumlab.scene.frame import Frame


def _to_right_handed(frame: Frame) -> Array:
    """A change of eye space after which the projection looks down -z, and the view is a true rotation."""
    z = -1 if frame.lens is not None and frame.lens.left_handed else 1
    return linalg.scaling(-z if np.linalg.det(np.nan_to_num(frame.view)) < 0 else z, 1, z)


def intrinsics_of(frame: Frame) -> Intrinsics | None:
    """For the frame's image size. None if the projection is not a perspective one."""
    if isinstance(frame.scene.projection, Intrinsics):
        return frame.scene.projection.resized(*frame.size)
    lens = (
        read_lens(frame.gl_projection @ _to_right_handed(frame), ClipRules())
        if linalg.is_finite(frame.projection)
        else None
    )
    if lens is None or not lens.perspective:
        return None
    try:
        intrinsics = from_lens(Intrinsics, replace(lens, near=1.0, far=10.0), frame.size)
    except InputError:
        return None  # a focal length beyond any float
    assert isinstance(intrinsics, Intrinsics)
    return intrinsics


def as_pinhole(frame: Frame) -> tuple[Intrinsics, OpenCvPose]:
    intrinsics, view = intrinsics_of(frame), _to_right_handed(frame) @ frame.view
    if intrinsics is None:
        raise InputError("OpenCV's camera is a perspective one, and this projection is not.")
    if not np.allclose(view[:3, :3] @ view[:3, :3].T, np.eye(3), atol=1e-4) or not np.allclose(view[3], (0, 0, 0, 1)):
        raise InputError("OpenCV's pose is a rotation and a shift, and this view matrix does more than that.")
    camera = frame.scene.camera
    pose = (
        camera
        if isinstance(camera, OpenCvPose)
        else convert_camera(ViewMatrix(rows=linalg.as_rows(view)), OpenCvPose, 1)
    )
    assert isinstance(pose, OpenCvPose)
    return intrinsics, pose
