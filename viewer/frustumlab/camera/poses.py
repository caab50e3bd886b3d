"""The kinds of `[camera]`: ways to give the view matrix."""

import math
from typing import Annotated, ClassVar, Self

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4, Point3
from frustumlab.geometry.linalg import Rows, Vector3, as_rows, as_vector
from frustumlab.records.declarations import LARGEST_NUMBER, FieldSpec
from frustumlab.records.fields import Record

OPENCV_TO_OPENGL = np.diag([1.0, -1.0, -1.0, 1.0])  # OpenCV looks down +z with y down
_LOOK_AT = "gluLookAt(eye, target, up)"


class Pose(Record, frozen=True, kw_only=True, tag_field="kind"):
    """A way to give the matrix from the world to eye space."""

    # Whether the user gave the matrix itself, so that it may hold any mistake.
    is_raw_matrix: ClassVar[bool] = False

    @classmethod
    def from_view(cls, view: Matrix4, subject_distance: float) -> Self:
        """The pose of this kind that has this finite view matrix, and its target, if it has one, that far off."""
        raise NotImplementedError

    @classmethod
    def from_pose(cls, pose: "Pose", subject_distance: float) -> Self:
        """The same pose as this kind; the default pose for one with no finite matrix."""
        if isinstance(pose, cls):
            return pose
        view = pose.matrix()
        return cls.from_view(view if linalg.is_finite(view) else LookAt().matrix(), subject_distance)

    def matrix(self) -> Matrix4:
        raise NotImplementedError

    @property
    def up_direction(self) -> Point3:
        """The direction in the world that is meant to be up."""
        return self.matrix()[1, :3]

    def subject_distance(self, objects_middle: Point3) -> float:
        """How far off the thing being looked at is: the target if there is one, or else the objects' middle."""
        distance = self._distance_to_subject(objects_middle)
        return distance if 1e-30 < distance < 1e30 else 1.0

    def _distance_to_subject(self, objects_middle: Point3) -> float:
        return abs(float(linalg.transform(self.matrix(), objects_middle)[2]))


class LookAt(Pose, frozen=True, kw_only=True, tag="look_at"):
    eye: Annotated[Vector3, FieldSpec("Eye", "Where the camera stands, in the world.", _LOOK_AT)] = (0.0, 0.0, 4.0)
    target: Annotated[Vector3, FieldSpec("Target", "The point it looks at and orbits.", _LOOK_AT)] = (0.0, 0.0, 0.0)
    up: Annotated[
        Vector3,
        FieldSpec("Up", "The direction that is up in the picture. It must not be parallel to the view.", _LOOK_AT),
    ] = (0.0, 1.0, 0.0)
    dolly_zoom: Annotated[
        bool,
        FieldSpec(
            "Dolly zoom lock",
            "A change of fov moves the eye, with near and far, so that the target keeps its size.",
            "distance × tan(fovy / 2) stays the same",
        ),
    ] = False

    @classmethod
    def from_view(cls, view: Matrix4, subject_distance: float) -> Self:
        to_world = linalg.inverse(view)
        eye, back, up = to_world[:3, 3], linalg.unit(to_world[:3, 2]), linalg.unit(to_world[:3, 1])
        target = eye - back * subject_distance
        if not np.abs([eye, target, up]).max() < LARGEST_NUMBER:  # too large, or NaN
            return cls()
        return cls(eye=as_vector(eye, 10), target=as_vector(target, 10), up=as_vector(up, 10))

    def matrix(self) -> Matrix4:
        return linalg.look_at(self.eye, self.target, self.up)

    @property
    def up_direction(self) -> Point3:
        return np.array(self.up)

    def _distance_to_subject(self, objects_middle: Point3) -> float:
        return math.dist(self.eye, self.target)

    def made_valid(self) -> "LookAt":
        """A copy with the smallest change that gives it a direction, and an up that is not parallel to that."""
        pose = self
        if pose.eye == pose.target:
            back = max(4.0, 1e-3 * linalg.length(pose.eye))
            if pose.eye[2] + back > LARGEST_NUMBER:
                back = -back
            pose = pose.replace(eye=as_vector(np.add(pose.target, (0, 0, back)), 10))
        is_looking_down = pose.eye[1] > pose.target[1]
        for up in (pose.up, (0, 1, 0), (0, 0, -1 if is_looking_down else 1)):
            if linalg.is_finite(linalg.look_at(pose.eye, pose.target, up)):
                return pose.replace(up=up)
        return LookAt()


class OpenCvPose(Pose, frozen=True, kw_only=True, tag="opencv"):
    rvec: Annotated[
        Vector3, FieldSpec("rvec", "World-to-camera rotation: the axis times the angle in radians.", "cv2.solvePnP")
    ] = (math.pi, 0.0, 0.0)
    tvec: Annotated[
        Vector3, FieldSpec("tvec", "The world's origin seen from the camera: x right, y down, z ahead.", "cv2.solvePnP")
    ] = (0.0, 0.0, 4.0)

    @classmethod
    def from_view(cls, view: Matrix4, subject_distance: float) -> Self:
        to_camera = OPENCV_TO_OPENGL @ view
        return cls(rvec=as_vector(linalg.rotation_vector(to_camera), 12), tvec=as_vector(to_camera[:3, 3], 12))

    def matrix(self) -> Matrix4:
        rotation = linalg.rotation(self.rvec, math.degrees(linalg.length(self.rvec)))
        view: Matrix4 = OPENCV_TO_OPENGL @ linalg.translation(self.tvec) @ rotation
        return view


class ViewMatrix(Pose, frozen=True, kw_only=True, tag="matrix"):
    rows: Annotated[
        Rows,
        FieldSpec(
            "Rows",
            "The world-to-eye matrix as on paper, used exactly as given.",
            "glUniformMatrix4fv(location, 1, GL_FALSE, columns)",
        ),
    ] = as_rows(linalg.translation((0, 0, -4)))

    is_raw_matrix: ClassVar[bool] = True

    @classmethod
    def of(cls, matrix: Matrix4) -> Self:
        return cls(rows=as_rows(matrix))

    @classmethod
    def from_view(cls, view: Matrix4, subject_distance: float) -> Self:
        return cls.of(view.round(14))

    def matrix(self) -> Matrix4:
        return np.array(self.rows)


# The kinds that a scene may hold.
AnyPose = LookAt | OpenCvPose | ViewMatrix
