"""Camera moves: orbit, pan, dolly and framing. They change the camera and its planes, never an object."""

import math

import numpy as np

from frustumlab.camera.poses import LookAt, ViewMatrix, as_look_at, convert_camera, well_posed
from frustumlab.camera.projections import Orthographic, widened, with_planes
from frustumlab.common.numbers import round_down, round_up
from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Array, allow_nan, as_vector
from frustumlab.records.fields import LARGEST_NUMBER
from frustumlab.scene.frame import Frame, Placed
from frustumlab.scene.scene import Scene, clip_rules, subject_distance

_POLE_DEGREES = 0.5  # the mouse stops short of up; typed numbers do not


def _to_right_handed(scene: Scene) -> Array:
    """A left-handed program's view matrix looks down +z. This turns it to look down -z, and back."""
    lens = scene.projection.lens(1, clip_rules(scene))
    if not (isinstance(scene.camera, ViewMatrix) and lens is not None and lens.left_handed):
        return np.eye(4)
    return linalg.scaling(-1 if np.linalg.det(scene.camera.matrix()) > 0 else 1, 1, -1)


def pose_of(scene: Scene) -> LookAt:
    camera = scene.camera
    if isinstance(camera, ViewMatrix):
        camera = ViewMatrix(rows=linalg.as_rows(_to_right_handed(scene) @ camera.matrix()))
    return well_posed(as_look_at(camera, subject_distance(scene)))


def posed(scene: Scene, eye: Array, target: Array) -> Scene:
    """The scene seen from there, with its own kind of camera."""
    if not np.abs([eye, target]).max() < LARGEST_NUMBER / 4:
        return scene  # the end of the world
    # Far from the origin, a camera needs more digits to stay where it was put.
    spread = max(linalg.length(eye), linalg.length(target)) / max(linalg.length(eye - target), 1e-300)
    digits = 5 + int(math.log10(min(max(spread, 1), 1e11)))
    pose = pose_of(scene)
    target = np.array(pose.target) if np.array_equal(target, pose.target) else np.array(as_vector(target, digits))
    pose = well_posed(pose.replace(eye=as_vector(eye, digits), target=target))
    if isinstance(scene.camera, ViewMatrix):
        return scene.replace(
            camera=ViewMatrix(rows=linalg.as_rows((_to_right_handed(scene) @ pose.matrix()).round(14)))
        )
    return scene.replace(camera=convert_camera(pose, type(scene.camera), 1))


def orbit(scene: Scene, right_degrees: float, down_degrees: float) -> Scene:
    """The subject turns with the mouse."""
    pose = pose_of(scene)
    offset = np.subtract(pose.eye, pose.target)
    from_pole = math.degrees(math.acos(np.clip(linalg.unit(offset) @ linalg.unit(pose.up), -1, 1)))
    rise = from_pole - min(max(from_pole - down_degrees, _POLE_DEGREES), 180 - _POLE_DEGREES)
    turn = linalg.rotation(pose.up, -right_degrees * _to_right_handed(scene)[0, 0]) @ linalg.rotation(
        pose.matrix()[0, :3], -rise
    )
    return posed(scene, pose.target + turn[:3, :3] @ offset, np.array(pose.target))


def pan(frame: Frame, right_share: float, down_share: float) -> Scene:
    """The subject follows the mouse, which moved by these shares of the picture's height."""
    pose, lens = pose_of(frame.scene), frame.lens
    distance = math.dist(pose.eye, pose.target)
    height = abs(lens.top - lens.bottom) * (distance if lens.perspective else 1) if lens else distance
    right, up = (_to_right_handed(frame.scene) @ pose.matrix())[:2, :3]
    shift = (up * down_share - right * right_share) * (height if 0 < height < 1e6 * distance else distance)
    return posed(frame.scene, pose.eye + shift, pose.target + shift)


def dolly(scene: Scene, factor: float) -> Scene:
    pose = pose_of(scene)
    return posed(scene, pose.target + np.subtract(pose.eye, pose.target) * factor, np.array(pose.target))


def enclosing_sphere(items: list[Placed]) -> tuple[Array, float]:
    centres, radii = (np.array([item.sphere[0] for item in items]), np.array([[item.sphere[1]] for item in items]))
    centre = ((centres - radii).min(axis=0) + (centres + radii).max(axis=0)) / 2
    return centre, float((np.linalg.norm(centres - centre, axis=1) + radii[:, 0]).max()) or 1.0


@allow_nan
def framed(frame: Frame, items: list[Placed] | None = None) -> Scene:
    """From the same direction, with the objects filling the picture and lying between near and far."""
    scene, lens, items = frame.scene, frame.lens, items or frame.placed
    if not items:
        return scene
    centre, radius = enclosing_sphere(items)
    distance = 3 * radius
    if isinstance(scene.projection, Orthographic):
        top = round_up(1.05 * radius * max(1, 1 / frame.aspect), 2)
        top = -top if scene.projection.top < scene.projection.bottom else top
        scene = scene.replace(projection=scene.projection.replace(left=None, right=None, bottom=-top, top=top))
    elif lens is not None and not lens.perspective:
        factor = 2.1 * radius / min(abs(lens.top - lens.bottom), abs(lens.right - lens.left))
        scene = scene.replace(projection=widened(scene.projection, factor))
    axes, aim = pose_of(scene).matrix()[:3, :3], np.array([0.0, 0.0, -1.0])
    if lens is not None and lens.perspective:
        across, up = np.arctan([[lens.left, lens.right], [lens.bottom, lens.top]])
        half_angle = min(abs(across[1] - across[0]), abs(up[1] - up[0])) / 2
        if 1e-6 < half_angle < 1.57:
            distance = 1.08 * radius / math.sin(half_angle)
            aim = np.array([math.tan(across.mean()), math.tan(up.mean()), -1.0])  # off-axis pictures too
    if lens is not None and lens.left_handed and not isinstance(scene.camera, ViewMatrix):
        aim[2] = 1.0
    eye = centre - aim @ axes * distance
    scene = posed(scene, eye, centre if np.allclose(aim, (0, 0, -1)) else eye - axes[2] * distance)
    near, far = round_down((distance - radius) / 4), round_up(2 * (distance + radius))
    far = math.inf if lens is not None and math.isinf(lens.far) and lens.perspective else far
    return scene.replace(projection=with_planes(scene.projection, near, far, frame.rules))


def up_axis(frame: Frame) -> int:
    """Which of the world's axes is nearest to the camera's up."""
    camera = frame.scene.camera
    return int(np.argmax(np.abs(camera.up if isinstance(camera, LookAt) else frame.view[1, :3])))


def is_z_up(scene: Scene) -> bool:
    return isinstance(scene.camera, LookAt) and scene.camera.up == (0, 0, 1)


def from_above(scene: Scene, *, z_up: bool) -> Scene:
    """A three-quarter view of the target, with y or z up."""
    pose = pose_of(scene)
    direction, up = ((0.55, -1, 0.45), (0, 0, 1)) if z_up else ((0.55, 0.45, 1), (0, 1, 0))
    eye = pose.target + linalg.unit(direction) * math.dist(pose.eye, pose.target)
    return posed(scene.replace(camera=pose.replace(eye=eye, up=up)), eye, np.array(pose.target))
