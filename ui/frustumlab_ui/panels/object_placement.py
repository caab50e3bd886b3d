"""Where a new or duplicated object goes, so that the shown pass's camera sees it."""

import numpy as np

from frustumlab.common.numbers import round_down
from frustumlab.editing.navigation import as_look_at
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point3
from frustumlab.geometry.linalg import Vector3, allow_nan
from frustumlab.scene.draw_group import DrawGroup
from frustumlab.scene.objects import SceneObject

_COLORS = ("#4296dc", "#00a87d", "#cc79a7", "#e69f00", "#8070d6", "#d55428")
_GOLDEN_ANGLE = 2.4  # radians; steps of it spread any number of objects evenly round a circle


def new_shape(group: DrawGroup, shape: str) -> SceneObject:
    """A built-in shape in view, at a size that suits the camera, and beside what is there."""
    count = len(group.draws)
    centre, size, depth = _room_in_view(group)
    offset = np.zeros(3)
    color = None
    if count:
        right, up, back = as_look_at(group).matrix()[:3, :3]
        angle = _GOLDEN_ANGLE * (count - 1)
        offset = 0.7 * size * (np.cos(angle) * right + np.sin(angle) * up) - 0.9 * depth * back
        color = _COLORS[(count - 1) % len(_COLORS)]
    position = linalg.as_vector(centre + np.array(linalg.as_vector(offset, 2)))
    item = SceneObject(mesh=shape, color=color, position=position, scale=(size, size, depth))
    if shape == "torus" and depth == size:
        return item.replace(rotation=(60, 0, 0))  # tilted, so that its hole shows
    return item


@allow_nan
def _room_in_view(group: DrawGroup) -> tuple[Point3, float, float]:
    """A centre in the world, and a size across the view and along it.

    That is the camera's target, but for a 2D projection in pixels, whose box is far wider than it is deep.
    """
    lens = group.camera.lens
    if lens is not None and not lens.perspective:
        height = abs(lens.top - lens.bottom)
        depth = abs(lens.far - lens.near)
        centre = linalg.inverse(group.camera.world_to_clip)[:3, 3]
        if 1e-30 < 10 * depth < height < 1e30 and np.abs(centre).max() < 1e30:
            return centre, round_down(height / 4), round_down(depth / 4)
    size = round_down(group.subject_distance / 3.9)
    return np.array(as_look_at(group).target), size, size


def position_beside(group: DrawGroup, object_index: int, original: SceneObject) -> Vector3:
    """Where a copy of the object goes: to its right, and under perspective also behind it."""
    row = group.row_of(object_index)
    radius = 1 if row is None else group.spheres.radii[row]
    right, _, back = as_look_at(group).matrix()[:3, :3]
    direction = 0.7 * right
    if group.camera.is_perspective:
        direction -= 1.4 * back
    return linalg.as_vector(np.add(original.position, linalg.as_vector(direction * radius, 2)))
