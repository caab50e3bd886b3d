"""The draws that one camera sees, and where they are. Each array has a row for each draw."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Bounds2, Floats, Indices, Mask, Matrices4, Points3, Points4
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw import Draw, RenderPass


@dataclass(frozen=True, eq=False)
class Spheres:
    centres: Points3
    radii: Floats


@dataclass(frozen=True, eq=False)
class DrawGroup:
    """Passes in a row that share a camera and a viewport, with no clear between them, so their depths compare.

    Figures show one group, and findings look at each in turn.
    """

    passes: list[RenderPass]

    @property
    def camera(self) -> DrawCamera:
        return self.passes[0].camera

    @property
    def pass_indices(self) -> list[int]:
        return [render_pass.index for render_pass in self.passes]

    @cached_property
    def draws(self) -> list[Draw]:
        return [draw for render_pass in self.passes for draw in render_pass.draws]

    @cached_property
    def object_indices(self) -> Indices:
        return np.array([draw.object_index for draw in self.draws], int)

    def row_of(self, object_index: int | None) -> int | None:
        """The first draw of this object; None if the group does not draw it."""
        rows = np.flatnonzero(self.object_indices == object_index)
        return int(rows[0]) if len(rows) else None

    @cached_property
    def triangle_count(self) -> int:
        return sum(len(draw.mesh.faces) for draw in self.draws)

    @cached_property
    def models(self) -> Matrices4:
        return np.array([draw.model for draw in self.draws]).reshape(-1, 4, 4)

    @cached_property
    def is_spinning(self) -> Mask:
        return np.array([bool(draw.object.spin) and any(draw.object.spin_axis) for draw in self.draws], bool)

    @cached_property
    def mesh_extents(self) -> Points3:
        """The size of each mesh along its own axes."""
        return np.asarray(self._mesh_corners[:, 7] - self._mesh_corners[:, 0])

    @cached_property
    def _mesh_corners(self) -> Points3:
        return linalg.box_corners(np.array([draw.mesh.bounds for draw in self.draws]).reshape(-1, 2, 3))

    @cached_property
    @allow_nan
    def _homogeneous_corners_world(self) -> Points4:
        transposed = self.models.transpose(0, 2, 1)
        return np.asarray(self._mesh_corners @ transposed[:, :3] + transposed[:, 3:])

    @cached_property
    @allow_nan
    def corners_world(self) -> Points3:
        """(n, 8, 3): the corners of each draw's bounding box."""
        corners = self._homogeneous_corners_world
        return np.asarray(corners[..., :3] / corners[..., 3:])

    @cached_property
    def corners_eye(self) -> Points3:
        return linalg.transform(self.camera.view[:3], self.corners_world)

    @cached_property
    @allow_nan
    def corners_clip(self) -> Points4:
        """The corners of each draw's bounding box, in OpenGL's clip space."""
        return np.asarray(self._homogeneous_corners_world @ self.camera.world_to_clip.T)

    @cached_property
    def corner_distances(self) -> Floats:
        """(n, 8): how far each corner is in front of the eye."""
        return self.camera.distance(self.corners_eye)

    @cached_property
    @allow_nan
    def spheres(self) -> Spheres:
        """Spheres in the world that hold each draw all through its spin."""
        centres = self.corners_world.mean(axis=1)
        spinning = [self.draws[row].object for row in np.flatnonzero(self.is_spinning)]
        if spinning:  # the centre moves onto the axis of the spin
            positions = np.array([item.position for item in spinning])
            axes = np.array([item.spin_axis for item in spinning])
            axes /= np.abs(axes).max(axis=1, keepdims=True)
            along = ((centres[self.is_spinning] - positions) * axes).sum(axis=1) / (axes * axes).sum(axis=1)
            centres[self.is_spinning] = positions + axes * along[:, None]
        return Spheres(centres, np.linalg.norm(self.corners_world - centres[:, None], axis=2).max(axis=1))

    @cached_property
    @allow_nan
    def spheres_eye(self) -> Spheres:
        """The same spheres in eye space."""
        view = self.camera.view
        return Spheres(
            linalg.transform(view[:3], self.spheres.centres), self.spheres.radii * linalg.length(view[2, :3])
        )

    @cached_property
    def finite_spheres_eye(self) -> Spheres:
        """Those of `spheres_eye` that can be drawn or measured."""
        spheres = self.spheres_eye
        is_finite = np.isfinite(spheres.centres).all(axis=1) & np.isfinite(spheres.radii)
        return Spheres(spheres.centres[is_finite], spheres.radii[is_finite])

    @cached_property
    @allow_nan
    def window_bounds(self) -> Bounds2:
        """Each draw's box in the image: the viewport if it crosses the eye plane, and far outside if it is behind."""
        left, top, width, height = self.camera.viewport
        w, window = self.corners_clip[..., 3], self.camera.to_window(self.corners_clip)[..., :2]
        bounds = np.stack([window.min(axis=1), window.max(axis=1)], axis=1)
        bounds[~((w > 0).all(axis=1) & np.isfinite(bounds).all(axis=(1, 2)))] = (
            (left, top),
            (left + width, top + height),
        )
        bounds[(w <= 0).all(axis=1)] = -1e30
        return bounds

    @cached_property
    def subject_distance(self) -> float:
        """How far off the thing being looked at is."""
        middle = self.models[:, :3, 3].mean(axis=0) if self.draws else np.zeros(3)
        return self.camera.pose.subject_distance(middle)


def group_passes(passes: list[RenderPass]) -> list[DrawGroup]:
    groups: list[list[RenderPass]] = []
    for render_pass in passes:
        if groups and render_pass.clear is None and render_pass.camera == groups[-1][0].camera:
            groups[-1].append(render_pass)
        else:
            groups.append([render_pass])
    return [DrawGroup(group) for group in groups]
