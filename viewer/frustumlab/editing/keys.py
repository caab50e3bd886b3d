"""Changes to a scene by dotted key, as `--set`, a lesson's steps and the window's editors make them."""

import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from frustumlab.camera.poses import LookAt, Pose
from frustumlab.camera.projections import Intrinsics, Projection, convert_projection
from frustumlab.common.numbers import significant
from frustumlab.geometry import linalg
from frustumlab.geometry.image_size import Size
from frustumlab.records.fields import FieldError, record_of_kind
from frustumlab.records.keys import field_at, with_value
from frustumlab.scene.objects import SceneObject, model_matrices
from frustumlab.scene.pass_tables import AnyScene, key_in_pass, pass_camera, with_own_table, with_tables
from frustumlab.scene.passes import PASS_TABLES
from frustumlab.scene.scene import Scene, clip_rules

_KEY_IN_PASS = re.compile(r"passes\.(\d{1,9})\.(.*)")


def edited(scene: AnyScene, changes: Mapping[str, Any], size: Size) -> AnyScene:
    """The scene with each dotted key changed in turn, for an image of this size."""
    for key, value in changes.items():
        scene = with_table_for(scene, key)
        name = _KEY_IN_PASS.sub(r"\2", key)
        if name in ("projection.kind", "camera.kind"):
            scene = _with_kind(scene, key.removesuffix(".kind"), value, size)
        elif name == "projection.fov_y":
            scene = _with_fov(scene, key, value, size)
        elif name in ("projection.width", "projection.height", "projection.fx", "projection.fy"):
            scene = _with_intrinsic(scene, key, value)
        else:
            scene = with_value(scene, key, value)
    return scene


def after_steps(scene: AnyScene, count: int, size: Size) -> AnyScene:
    """A lesson once its first steps have been applied."""
    for index, step in enumerate(scene.steps[:count]):
        try:
            scene = edited(scene, step.set, size)
        except FieldError as error:
            raise FieldError(f"steps.{index}.set.{error.key}", error.cause) from None
    return scene


def with_table_for(scene: AnyScene, key: str) -> AnyScene:
    """The same picture, with the pass and the table that a key such as "passes.1.state.cull" reaches into.

    A dataset's points take the place of the cube that a calibration opens with, so "objects.0" brings that back.
    """
    if key.startswith("objects.0.") and scene.dataset.path and not scene.objects:
        return scene.replace(objects=(SceneObject(),))
    found = _KEY_IN_PASS.fullmatch(key)
    if not found or int(found[1]) >= len(scene.all_passes):
        return scene
    table, _, name = found[2].partition(".")
    if table in PASS_TABLES and name:
        return with_own_table(scene, int(found[1]), table)
    return scene.replace(passes=scene.all_passes)


def _first_pass_using(scene: Scene, table_key: str) -> int | None:
    table = table_key.rpartition(".")[2]
    users = (index for index in range(len(scene.all_passes)) if key_in_pass(scene, index, table) == table_key)
    return next(users, None)


def _with_kind(scene: AnyScene, table_key: str, name: Any, size: Size) -> AnyScene:
    """The scene with a projection or a camera converted to another kind, so that the subject keeps its size."""
    old = scene.get(table_key)
    try:
        kind = record_of_kind(field_at(scene, table_key), name)
    except FieldError as error:
        raise FieldError(f"{table_key}.kind", error.cause) from None
    pass_index = _first_pass_using(scene, table_key) or 0
    camera = pass_camera(scene, pass_index, size)
    positions = model_matrices([item for item in scene.objects if pass_index in item.passes], 0)[:, :3, 3]
    distance = camera.pose.subject_distance(positions.mean(axis=0) if len(positions) else np.zeros(3))
    if issubclass(kind, Pose):
        return with_value(scene, table_key, kind.from_pose(old, distance))
    assert issubclass(kind, Projection)
    return with_value(scene, table_key, convert_projection(old, kind, distance, camera.size, clip_rules(scene)))


def _with_intrinsic(before: AnyScene, key: str, value: Any) -> AnyScene:
    """The scene with another size or focal length, which from now on is not an assumed one."""
    after = with_value(before, key, value)
    table_key, _, name = key.rpartition(".")
    old, new = before.get(table_key), after.get(table_key)
    if not isinstance(new, Intrinsics):
        return after
    lens = new.with_focal_given() if name in ("fx", "fy") else old.calibrated_at(new.image_size)
    return with_value(after, table_key, lens)


def _with_fov(before: AnyScene, key: str, value: Any, size: Size) -> AnyScene:
    """The scene with another fov. Under the dolly zoom lock, the eye and the planes move too."""
    after = with_value(before, key, value)
    pass_index = _first_pass_using(after, key.removesuffix(".fov_y"))
    if pass_index is None:
        return after
    pose = pass_camera(after, pass_index, size).pose
    old, new = (scene.get(key.removesuffix(".fov_y")) for scene in (before, after))
    if not (isinstance(pose, LookAt) and pose.dolly_zoom and 1e-6 < old.fov_y < 180 and 1e-6 < new.fov_y < 180):
        return after
    factor = math.tan(math.radians(old.fov_y) / 2) / math.tan(math.radians(new.fov_y) / 2)
    eye = np.add(pose.target, np.subtract(pose.eye, pose.target) * factor)
    # Far keeps its place in the world. Near scales instead, so that it never passes the eye.
    far = new.far + math.dist(pose.eye, pose.target) * (factor - 1)
    projection = new.replace(near=significant(new.near * factor, 8), far=significant(far, 8))
    return with_tables(after, [pass_index], camera=pose.replace(eye=linalg.as_vector(eye, 8)), projection=projection)
