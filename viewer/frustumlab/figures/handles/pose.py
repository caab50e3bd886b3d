"""The handles of the camera's eye and target. They move across the view, so Top, Side and Front hold one axis still."""

from functools import partial

import numpy as np

from frustumlab.camera.poses import LookAt
from frustumlab.common.numbers import vector_text
from frustumlab.editing.navigation import as_look_at, moved_to
from frustumlab.figures.handles.flat_view import FlatView
from frustumlab.figures.handles.handle import Drag, Handle, rounded
from frustumlab.figures.outlines import hull
from frustumlab.figures.palette import Palette
from frustumlab.geometry.arrays import Point3, Points3
from frustumlab.geometry.linalg import Vector3
from frustumlab.scene.frame import Frame
from frustumlab.scene.pass_tables import with_tables
from frustumlab.scene.scene import Scene


def moved_point(point: Vector3, offset: Point3, step: float) -> Vector3:
    """The point moved by the offset. Only the coordinates that change are rounded to the step."""
    x, y, z = (
        rounded(old + change, step) if abs(change) > 1e-6 * step else old
        for old, change in zip(point, offset.tolist(), strict=True)
    )
    return x, y, z


def pose_handles(frame: Frame, world: FlatView, camera_body: Points3 | None, palette: Palette) -> list[Handle]:
    """`camera_body` is the corners of the small camera, by which the eye can be grabbed too."""
    group = frame.shown_group
    pose = group.camera.pose
    look_at = pose if isinstance(pose, LookAt) else as_look_at(group)

    def dragged(name: str, drag: Drag) -> Scene:
        offset = world.step_of_pixels(drag.end - drag.start)
        moved = look_at.replace(**{name: moved_point(getattr(look_at, name), offset, drag.length_step(world))})
        if moved == look_at:
            return frame.scene
        camera = moved if isinstance(pose, LookAt) else moved_to(group, np.array(moved.eye), np.array(moved.target))
        return with_tables(frame.scene, group.pass_indices, camera=camera)

    def handle(name: str, point: Vector3, knob: str, body: Points3 | None) -> Handle:
        return Handle(
            name,
            text=f"{name} {vector_text(point)}",
            key=f"camera.{name}",
            color=palette.ink,
            at=world.to_pixels(np.array(point)),
            dragged=partial(dragged, name),
            knob=knob,
            area=None if body is None else hull(np.nan_to_num(world.to_pixels(body))),
        )

    return [handle("eye", look_at.eye, "dot", camera_body), handle("target", look_at.target, "ring", None)]
