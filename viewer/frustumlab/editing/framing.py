"""Bringing objects into view. It changes the camera and its planes, never an object."""

import math

import numpy as np

from frustumlab.common.numbers import round_down, round_up
from frustumlab.editing.navigation import as_look_at, moved_to
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Indices, Point3
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw_group import DrawGroup
from frustumlab.scene.frame import Frame
from frustumlab.scene.pass_tables import with_tables
from frustumlab.scene.scene import Scene


def enclosing_sphere(group: DrawGroup, rows: Indices | slice = slice(None)) -> tuple[Point3, float]:
    """The centre and radius of a sphere in the world that holds these draws all through their spin."""
    centres, radii = group.spheres.centres[rows], group.spheres.radii[rows]
    centre = ((centres - radii[:, None]).min(axis=0) + (centres + radii[:, None]).max(axis=0)) / 2
    return centre, float((np.linalg.norm(centres - centre, axis=1) + radii).max()) or 1.0


@allow_nan
def framed(frame: Frame, group: DrawGroup, rows: Indices | slice = slice(None)) -> Scene:
    """The scene in which these draws fill the viewport and lie between near and far, seen from the same direction."""
    camera, lens = group.camera, group.camera.lens
    if not group.draws:
        return frame.scene
    centre, radius = enclosing_sphere(group, rows)
    if not linalg.is_finite([*centre, radius]):
        return frame.scene
    distance = 3 * radius
    towards_middle = np.array([0.0, 0.0, -1.0])  # of the picture, in eye space
    if lens is not None and lens.perspective:
        across, up = np.arctan([[lens.left, lens.right], [lens.bottom, lens.top]])
        half_angle = min(abs(across[1] - across[0]), abs(up[1] - up[0])) / 2
        if 1e-6 < half_angle < 1.57:
            distance = 1.08 * radius / math.sin(half_angle)
            towards_middle[:2] = math.tan(across.mean()), math.tan(up.mean())
    if camera.forward_z > 0 and not camera.pose.is_raw_matrix:
        towards_middle[2] = 1.0
    axes = as_look_at(group).matrix()[:3, :3]
    eye = centre - towards_middle @ axes * distance
    target = centre if np.allclose(towards_middle, (0, 0, -1)) else eye - axes[2] * distance
    near, far = round_down((distance - radius) / 4), round_up(2 * (distance + radius))
    if lens is not None and lens.perspective and math.isinf(lens.far):
        far = math.inf
    projection = camera.given_projection.fitted_to_sphere(radius, camera.aspect, camera.rules)
    return with_tables(
        frame.scene,
        group.pass_indices,
        camera=moved_to(group, eye, target),
        projection=projection.with_planes(near, far, camera.rules),
    )


def framed_from_above(frame: Frame, *, z_up: bool) -> Scene:
    """The scene with the shown pass's objects framed in a three-quarter view, with y or z up."""
    group = frame.shown_group
    look_at = as_look_at(group)
    direction, up = ((0.55, -1, 0.45), (0, 0, 1)) if z_up else ((0.55, 0.45, 1), (0, 1, 0))
    offset = linalg.as_vector(linalg.unit(direction) * math.dist(look_at.eye, look_at.target), digits=5)
    eye = np.add(look_at.target, offset)
    turned = frame.with_scene(with_tables(frame.scene, group.pass_indices, camera=look_at.replace(eye=eye, up=up)))
    return framed(turned, turned.shown_group)
