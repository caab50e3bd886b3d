"""A scene resolved at a time and an image size. Whatever draws or explains reads this, so they agree."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import Lens
from frustumlab.geometry import linalg
from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.geometry.image_size import Size
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.scene import Scene, SceneObject, clip_rules, fixed_size


@dataclass(frozen=True)
class Assets:
    """The files that a scene names, read, by path. What is missing is left out of the picture."""

    meshes: Mapping[str, Mesh] = field(default_factory=dict)
    photos: Mapping[str, Array] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Placed:
    """An object with its mesh, where it is now."""

    index: int
    object: SceneObject
    mesh: Mesh
    model: Array
    to_eye: Array
    to_clip: Array  # OpenGL's clip space, whatever the API

    @cached_property
    def corners_eye(self) -> Array:
        return linalg.transform(self.to_eye, linalg.box_corners(self.mesh.bounds))[:, :3]

    @cached_property
    @allow_nan
    def sphere(self) -> tuple[Array, float]:
        """A centre in the world and a radius that hold the object all through its spin."""
        corners = linalg.transform(self.model, linalg.box_corners(self.mesh.bounds))[:, :3]
        centre = corners.mean(axis=0)
        if self.object.spin and any(self.object.spin_axis):
            axis = linalg.unit(self.object.spin_axis)
            centre = self.object.position + axis * np.dot(centre - self.object.position, axis)
        return centre, float(np.linalg.norm(corners - centre, axis=1).max())


@dataclass(frozen=True, eq=False)
class Frame:
    scene: Scene
    size: Size
    time: float = 0.0
    assets: Assets = field(default_factory=Assets)

    def showing(self, scene: Scene) -> "Frame":
        return Frame(scene, self.size, self.time, self.assets)

    @property
    def aspect(self) -> float:
        return self.size[0] / self.size[1]

    @property
    def rules(self) -> ClipRules:
        return clip_rules(self.scene)

    @cached_property
    def lens(self) -> Lens | None:
        """None for a matrix that is not shaped like a projection."""
        return self.scene.projection.lens(self.aspect, self.rules)

    @cached_property
    def projection(self) -> Array:
        """As the scene's API wants it."""
        return self.scene.projection.matrix(self.aspect, self.rules)

    @cached_property
    @allow_nan
    def gl_projection(self) -> Array:
        """The same picture in OpenGL's clip space: y up, z from -w to w."""
        matrix: Array = self.rules.to_opengl() @ self.projection
        return matrix

    @cached_property
    def view(self) -> Array:
        return self.scene.camera.matrix()

    @cached_property
    def is_drawable(self) -> bool:
        """A GPU draws nothing through a matrix with NaN or infinity in it."""
        return linalg.is_finite([self.projection, self.view])

    @property
    def is_reversed(self) -> bool:
        """Whether the plane called near is the one at depth 1."""
        return self.lens is not None and self.lens.reversed_z

    @property
    def nearer_is_less(self) -> bool:
        lens = self.lens
        swapped = lens is not None and lens.near > lens.far and (lens.far > 0 or not lens.perspective)
        return self.is_reversed == swapped

    @cached_property
    @allow_nan
    def placed(self) -> list[Placed]:
        """In draw order."""
        items = []
        for index, item in enumerate(self.scene.objects):
            if isinstance(item.mesh, Mesh):
                mesh: Mesh | None = item.mesh
            else:
                mesh = SHAPES[item.mesh]() if item.mesh in SHAPES else self.assets.meshes.get(item.mesh)
            if mesh is not None and mesh.primitives:
                model = item.matrix(self.time)
                to_eye = self.view @ model
                items.append(Placed(index, item, mesh, model, to_eye, self.gl_projection @ to_eye))
        return items

    def find(self, index: int | None) -> Placed | None:
        return next((item for item in self.placed if item.index == index), None)

    @property
    def triangle_count(self) -> int:
        return sum(len(item.mesh.faces) for item in self.placed)

    @property
    def photo(self) -> Array | None:
        return self.assets.photos.get(self.scene.photo.path or "")

    @property
    def photo_misfit(self) -> str:
        """A cropped or turned photo would otherwise pass for a bad calibration."""
        photo, size = self.photo, fixed_size(self.scene)
        if photo is None or size is None or abs(photo.shape[1] / photo.shape[0] * size[1] / size[0] - 1) < 0.01:
            return ""
        return f"The photo is {photo.shape[1]}x{photo.shape[0]}, and is stretched to fit {size[0]}x{size[1]}."

    def front_sign(self, item: Placed) -> int:
        """1 where counterclockwise is the front of this object, -1 where clockwise is."""
        return 1 if (self.scene.state.front_face == "ccw") != item.object.reverse_winding else -1

    def is_culled(self, is_front: Array) -> Array:
        cull = self.scene.state.cull
        return np.zeros_like(is_front) if cull == "none" else is_front == (cull == "front")

    @allow_nan
    def to_window(self, clip_gl: Array) -> Array:
        """(..., 4) to x and y in pixels from the top left, and depth from 0 to 1."""
        ndc = clip_gl[..., :3] / clip_gl[..., 3:]
        window: Array = (ndc * (1, -1, 1) + 1) / 2 * (*self.size, 1)
        return window

    @allow_nan
    def distance(self, points_eye: Array) -> Array:
        """Along the direction in which the projection looks."""
        return points_eye[..., 2] * (1 if self.lens is not None and self.lens.left_handed else -1)

    def window_bounds(self, item: Placed) -> Array:
        """[[left, top], [right, bottom]]: the whole picture for an object that crosses the eye plane."""
        clip = linalg.transform(item.to_clip, linalg.box_corners(item.mesh.bounds))
        window = self.to_window(clip)[:, :2]
        if (clip[:, 3] <= 0).all():
            return np.full((2, 2), -1e30)
        if not (clip[:, 3] > 0).all() or not linalg.is_finite(window):
            return np.array([(0, 0), self.size], float)
        return np.array([window.min(axis=0), window.max(axis=0)])
