"""The kinds of `[camera]`."""

import math
from typing import Annotated

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Array, Rows, Vector3, as_rows, as_vector
from frustumlab.records.fields import Doc, Record

OPENCV_TO_OPENGL = np.diag([1.0, -1.0, -1.0, 1.0])  # OpenCV looks down +z with y down
_LOOK_AT = "gluLookAt(eye, target, up)"


class LookAt(Record, frozen=True, kw_only=True, tag_field="kind", tag="look_at"):
    eye: Annotated[Vector3, Doc("Eye", "Where the camera stands, in the world.", _LOOK_AT)] = (0.0, 0.0, 4.0)
    target: Annotated[Vector3, Doc("Target", "The point it looks at and orbits.", _LOOK_AT)] = (0.0, 0.0, 0.0)
    up: Annotated[
        Vector3, Doc("Up", "The direction that is up in the picture. It must not be parallel to the view.", _LOOK_AT)
    ] = (0.0, 1.0, 0.0)
    dolly_zoom: Annotated[
        bool,
        Doc(
            "Dolly zoom lock",
            "A change of fov moves the eye, with near and far, so that the target keeps its size.",
            "distance × tan(fovy / 2) stays the same",
        ),
    ] = False

    def matrix(self) -> Array:
        return linalg.look_at(self.eye, self.target, self.up)


class OpenCvPose(Record, frozen=True, kw_only=True, tag_field="kind", tag="opencv"):
    rvec: Annotated[
        Vector3, Doc("rvec", "World-to-camera rotation: the axis times the angle in radians.", "cv2.solvePnP")
    ] = (math.pi, 0.0, 0.0)
    tvec: Annotated[
        Vector3, Doc("tvec", "The world's origin seen from the camera: x right, y down, z ahead.", "cv2.solvePnP")
    ] = (0.0, 0.0, 4.0)

    def matrix(self) -> Array:
        turn = linalg.rotation(self.rvec, math.degrees(linalg.length(self.rvec)))
        view: Array = OPENCV_TO_OPENGL @ linalg.translation(self.tvec) @ turn
        return view


class ViewMatrix(Record, frozen=True, kw_only=True, tag_field="kind", tag="matrix"):
    rows: Annotated[
        Rows,
        Doc(
            "Rows",
            "The world-to-eye matrix as on paper, used exactly as given.",
            "glUniformMatrix4fv(location, 1, GL_FALSE, columns)",
        ),
    ] = as_rows(linalg.translation((0, 0, -4)))

    def matrix(self) -> Array:
        return np.array(self.rows)


Camera = LookAt | OpenCvPose | ViewMatrix


def as_look_at(camera: Camera, subject_distance: float) -> LookAt:
    if isinstance(camera, LookAt):
        return camera
    pose = linalg.inverse(camera.matrix())
    eye, back, up = pose[:3, 3], linalg.unit(pose[:3, 2]), linalg.unit(pose[:3, 1])
    if not linalg.is_finite([eye, back, up]):
        return LookAt()
    target = eye - back * subject_distance
    return LookAt(eye=as_vector(eye, 10), target=as_vector(target, 10), up=as_vector(up, 10))


def convert_camera(camera: Camera, kind: type[Record], subject_distance: float) -> Camera:
    """The same pose as another kind."""
    if isinstance(camera, kind):
        return camera
    if kind is LookAt:
        return as_look_at(camera, subject_distance)
    view = camera.matrix() if linalg.is_finite(camera.matrix()) else LookAt().matrix()
    if kind is ViewMatrix:
        return ViewMatrix(rows=as_rows(view.round(14)))
    pose = OPENCV_TO_OPENGL @ view
    return OpenCvPose(rvec=as_vector(linalg.rotation_vector(pose), 12), tvec=as_vector(pose[:3, 3], 12))


def well_posed(camera: LookAt) -> LookAt:
    """The smallest change that gives the camera a direction and an up."""
    if camera.eye == camera.target:
        back = max(4.0, 1e-3 * linalg.length(camera.eye))
        camera = camera.replace(eye=as_vector(np.add(camera.target, (0, 0, back)), 10))
    ups = [camera.up, (0.0, 1.0, 0.0), (0.0, 0.0, -1.0 if camera.eye[1] > camera.target[1] else 1.0)]
    candidates = (camera.replace(up=up) for up in ups)
    return next((candidate for candidate in candidates if linalg.is_finite(candidate.matrix())), LookAt())
