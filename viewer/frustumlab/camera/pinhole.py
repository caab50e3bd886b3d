"""Any perspective camera in a vision engineer's terms: K, and a pose."""

from dataclasses import replace

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.camera.lens import read_lens
from frustumlab.camera.poses import OpenCvPose
from frustumlab.camera.projections import Intrinsics
from frustumlab.common.errors import InputError
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4


def _to_right_handed(camera: DrawCamera) -> Matrix4:
    """A change of eye space after which the projection looks down -z, and the view is a true rotation."""
    z_sign = -camera.forward_z
    is_view_mirrored = np.linalg.det(np.nan_to_num(camera.view)) < 0
    return linalg.scaling(-z_sign if is_view_mirrored else z_sign, 1, z_sign)


def intrinsics_of(camera: DrawCamera) -> Intrinsics | None:
    """K for the viewport's size; None if the projection is not a perspective one."""
    if isinstance(camera.given_projection, Intrinsics):
        return camera.given_projection.resized(*camera.size)
    if not linalg.is_finite(camera.projection):
        return None
    lens = read_lens(camera.gl_projection @ _to_right_handed(camera), ClipRules())
    if lens is None or not lens.perspective:
        return None
    try:
        return Intrinsics.from_lens(replace(lens, near=1.0, far=10.0), camera.size)
    except InputError:
        return None  # a focal length beyond any float


def as_pinhole(camera: DrawCamera) -> tuple[Intrinsics, OpenCvPose]:
    """K and the pose, or an InputError for a camera that OpenCV cannot express."""
    intrinsics = intrinsics_of(camera)
    if intrinsics is None:
        raise InputError("OpenCV's camera is a perspective one, and this projection is not.")
    view = _to_right_handed(camera) @ camera.view
    if not np.allclose(view[:3, :3] @ view[:3, :3].T, np.eye(3), atol=1e-4) or not np.allclose(view[3], (0, 0, 0, 1)):
        raise InputError("OpenCV's pose is a rotation and a shift, and this view matrix does more than that.")
    if isinstance(camera.pose, OpenCvPose):
        return intrinsics, camera.pose  # with the user's own digits
    return intrinsics, OpenCvPose.from_view(view, 1)
