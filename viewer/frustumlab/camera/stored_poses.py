"""Poses as a file stores them, and the conventions by which such numbers become matrices."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from frustumlab.camera.poses import OPENCV_TO_OPENGL, OpenCvPose, Pose, ViewMatrix
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Mask, Matrices4, Points3, Table

# What a row of numbers is: a 4x4 matrix (16), or a translation after a 3x3 rotation (12), a quaternion (7) or a
# Rodrigues vector (6).
PoseLayout = Literal["matrix", "rotation matrix", "quaternion", "rotation vector"]
CameraAxes = Literal["opencv", "opengl"]  # y down and z ahead, or y up and z behind


@dataclass(frozen=True)
class PoseConvention:
    """One way to read stored poses. The default is OpenCV's and COLMAP's."""

    camera_to_world: bool = False
    axes: CameraAxes = "opencv"
    column_major: bool = False  # for the layouts with a matrix
    quaternion_order: Literal["wxyz", "xyzw"] = "wxyz"
    scale: float = 1.0  # what the translations are multiplied by


@dataclass(frozen=True, eq=False)
class StoredPoses:
    numbers: Table  # a row for each camera, in the file's order of cells; NaN for a camera with no pose
    layout: PoseLayout
    convention: PoseConvention = PoseConvention()
    overridden: PoseConvention | None = None  # the format's convention, once they are read in another

    @property
    def format_convention(self) -> PoseConvention:
        return self.overridden or self.convention

    def read_as(self, convention: PoseConvention) -> Self:
        return replace(self, convention=convention, overridden=self.format_convention)

    @cached_property
    def world_to_camera(self) -> Matrices4:
        """Each camera's view matrix, with OpenCV's camera axes. NaN where there is no pose."""
        if self.convention.camera_to_world:
            return _affine_inverses(self.camera_to_world)
        matrices = self._matrices()
        return OPENCV_TO_OPENGL @ matrices if self.convention.axes == "opengl" else matrices

    @cached_property
    def camera_to_world(self) -> Matrices4:
        """Each camera's pose, with OpenCV's camera axes: the columns are right, down, forward and the centre."""
        if not self.convention.camera_to_world:
            return _affine_inverses(self.world_to_camera)
        matrices = self._matrices()
        return matrices @ OPENCV_TO_OPENGL if self.convention.axes == "opengl" else matrices

    @cached_property
    def is_posed(self) -> Mask:
        """Which cameras have a pose that can be inverted."""
        return np.asarray((np.isfinite(self.camera_to_world) & np.isfinite(self.world_to_camera)).all(axis=(1, 2)))

    @property
    def centres(self) -> Points3:
        return self.camera_to_world[:, :3, 3]

    @cached_property
    @linalg.allow_nan
    def is_rigid(self) -> Mask:
        """Which poses only turn and move, to the few digits that files keep. The rest also scale, shear or mirror."""
        turns = self.camera_to_world[:, :3, :3]
        is_orthonormal = np.abs(turns.mT @ turns - np.eye(3)).max(axis=(1, 2)) < 0.01
        return np.asarray(is_orthonormal & (np.linalg.det(turns) > 0))

    def scene_pose(self, index: int) -> Pose | None:
        """One camera's pose as a scene holds it."""
        if not self.is_posed[index]:
            return None
        if self.layout == "rotation vector" and self.convention == PoseConvention():
            return OpenCvPose().replace(rvec=self.numbers[index, :3], tvec=self.numbers[index, 3:])
        if not self.is_rigid[index]:
            return ViewMatrix().replace(rows=OPENCV_TO_OPENGL @ self.world_to_camera[index])
        rvec = linalg.rotation_vector(self.world_to_camera[index])
        # From the centre, so that a rotation with few digits does not move a camera that is far from the origin.
        tvec = -linalg.rotation(rvec, np.degrees(linalg.length(rvec)))[:3, :3] @ self.centres[index]
        return OpenCvPose().replace(rvec=linalg.as_vector(rvec, 14), tvec=linalg.as_vector(tvec, 14))

    @linalg.allow_nan
    def _matrices(self) -> Matrices4:
        """The stored transforms, not yet inverted or given other axes."""
        numbers, convention = self.numbers, self.convention
        matrices = np.tile(np.eye(4), (len(numbers), 1, 1))
        matrices[:, :3, 3] = numbers[:, -3:]
        if self.layout == "matrix":
            stored = numbers.reshape(-1, 4, 4)
            matrices[:, :3] = (stored.mT if convention.column_major else stored)[:, :3]
        elif self.layout == "rotation matrix":
            stored = numbers[:, :9].reshape(-1, 3, 3)
            matrices[:, :3, :3] = stored.mT if convention.column_major else stored
        elif self.layout == "quaternion":
            wxyz = numbers[:, :4] if convention.quaternion_order == "wxyz" else numbers[:, [3, 0, 1, 2]]
            degrees = np.degrees(2 * np.arctan2(np.linalg.norm(wxyz[:, 1:], axis=1), wxyz[:, 0]))
            matrices[:, :3, :3] = linalg.rotations(wxyz[:, 1:], degrees)[:, :3, :3]
            matrices[~wxyz.any(axis=1)] = np.nan  # four zeros are no rotation
        else:
            degrees = np.degrees(np.linalg.norm(numbers[:, :3], axis=1))
            matrices[:, :3, :3] = linalg.rotations(numbers[:, :3], degrees)[:, :3, :3]
        matrices[:, :3, 3] *= convention.scale
        matrices[~np.isfinite(matrices).all(axis=(1, 2))] = np.nan
        return matrices


@linalg.allow_nan
def _affine_inverses(matrices: Matrices4) -> Matrices4:
    """The inverse of each matrix whose last row is 0, 0, 0, 1; all NaN for a singular one."""
    x, y, z = (matrices[:, :3, axis] for axis in range(3))
    adjugates = np.stack([np.cross(y, z), np.cross(z, x), np.cross(x, y)], axis=1)
    inverses = np.tile(np.eye(4), (len(matrices), 1, 1))
    inverses[:, :3, :3] = adjugates / np.vecdot(adjugates[:, 0], x)[:, None, None]
    inverses[:, :3, 3] = -np.matvec(inverses[:, :3, :3], matrices[:, :3, 3])
    inverses[~np.isfinite(inverses).all(axis=(1, 2))] = np.nan
    return inverses
