"""The gizmos that move, turn and scale one object. They sit at its middle, and keep their size in the view."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from frustumlab.common.numbers import number_text, vector_text
from frustumlab.editing import object_moves
from frustumlab.figures.handles.flat_view import FlatView
from frustumlab.figures.handles.handle import Drag, Handle, rounded
from frustumlab.figures.handles.pose import moved_point
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import chain
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point2, Point3
from frustumlab.records.keys import with_value
from frustumlab.scene.frame import Frame
from frustumlab.scene.objects import SceneObject
from frustumlab.scene.scene import Scene

Tool = Literal["move", "turn", "scale"]

_ARM_PIXELS = 56
_RING_PIXELS = 50
_SHORTEST_ARM = 0.25  # of its full length; a shorter one points at the viewer, and is left out
_NARROWEST_RING = 0.25  # of its full width; a narrower one is dragged like a wheel that is seen edge on
_RING_SIDES = 48
_SCALE_ALL_DIRECTION = np.array([1.0, -1.0])  # to the right and up


def gizmo_handles(frame: Frame, object_index: int, tool: Tool, world: FlatView, palette: Palette) -> list[Handle]:
    """The tool's handles for this object; none if the shown pass does not draw it."""
    group = frame.shown_group
    row = group.row_of(object_index)
    if row is None or not linalg.is_finite(group.spheres.centres[row]):
        return []
    gizmo = _Gizmo(frame, object_index, group.spheres.centres[row], world, palette)
    return {"move": gizmo.move_handles, "turn": gizmo.turn_handles, "scale": gizmo.scale_handles}[tool]()


@dataclass(frozen=True, eq=False)
class _Gizmo:
    frame: Frame
    object_index: int
    pivot: Point3
    world: FlatView
    palette: Palette

    @property
    def item(self) -> SceneObject:
        return self.frame.scene.objects[self.object_index]

    @property
    def middle(self) -> Point2:
        return self.world.to_pixels(self.pivot)

    def _key(self, field: str) -> str:
        return f"objects.{self.object_index}.{field}"

    def _scene_with(self, item: SceneObject) -> Scene:
        return with_value(self.frame.scene, f"objects.{self.object_index}", item)

    def _arm(self, direction: Point3) -> Point2 | None:
        """From the middle to the tip of an arm in this direction, in pixels; None if it points at the viewer."""
        seen = self.world.pixels_of_step(direction) / self.world.pixels_per_unit
        length = math.hypot(*seen)
        return seen / length * _ARM_PIXELS * max(length, 0.6) if length >= _SHORTEST_ARM else None

    def move_handles(self) -> list[Handle]:
        """A knob that moves the object across the view, and an arrow for each of the world's axes."""
        position, key, middle = self.item.position, self._key("position"), self.middle
        text = f"position {vector_text(position)}"
        handles = [Handle("move", text, key, self.palette.selected, middle, partial(self._moved, None))]
        for index, (axis, name, color) in enumerate(zip(np.eye(3), "xyz", self.palette.axes, strict=True)):
            if (arm := self._arm(axis)) is not None:
                text, lines = f"{name} {number_text(position[index])}", np.array([[middle, middle + arm]])
                moved = partial(self._moved, axis)
                handles.append(Handle(f"move {name}", text, key, color, middle + arm, moved, arm, "arrow", lines, True))
        return handles

    def _moved(self, axis: Point3 | None, drag: Drag) -> Scene:
        if axis is None:
            offset = self.world.step_of_pixels(drag.end - drag.start)
        else:
            offset = axis * drag.along(self.world.pixels_of_step(axis))
        position = moved_point(self.item.position, offset, drag.length_step(self.world))
        return self._scene_with(self.item.replace(position=position))

    def turn_handles(self) -> list[Handle]:
        """A ring round each of the world's axes. Of a ring that is tilted, only the half in front is shown."""
        text = "rotation (" + ", ".join(f"{number_text(angle)}°" for angle in self.item.rotation) + ")"
        handles = []
        for index, (name, color) in enumerate(zip("xyz", self.palette.axes, strict=True)):
            axis, first, second = np.roll(np.eye(3), -index, axis=0)
            towards_viewer = self.world.towards_viewer
            is_face_on = abs(axis @ towards_viewer) > 0.97
            front = 0.0 if is_face_on else math.atan2(second @ towards_viewer, first @ towards_viewer)
            reach = math.pi if is_face_on else 0.55 * math.pi
            ring = self.world.pixels_of_step(np.array([first, second])) * _RING_PIXELS / self.world.pixels_per_unit
            angles = front + np.linspace(-reach, reach, _RING_SIDES + 1)
            lines = chain(self.middle + np.column_stack([np.cos(angles), np.sin(angles)]) @ ring)
            angle = front + 0.7  # off the front, where two rings cross
            at = self.middle + np.array([math.cos(angle), math.sin(angle)]) @ ring
            onwards = np.array([-math.sin(angle), math.cos(angle)]) @ ring
            turned = partial(self._turned, axis, ring, front)
            key = self._key("rotation")
            handles.append(Handle(f"turn {name}", text, key, color, at, turned, onwards, "dot", lines, True))
        return handles

    def _turned(self, axis: Point3, ring: Point2, front: float, drag: Drag) -> Scene:
        """`ring` holds the ring's points at 0 and 90 degrees, in pixels from its middle."""
        if abs(np.linalg.det(ring)) > _NARROWEST_RING * _RING_PIXELS**2:
            start, end = np.linalg.solve(ring.T, (np.array([drag.start, drag.end]) - self.middle).T).T
            radians = math.remainder(math.atan2(end[1], end[0]) - math.atan2(start[1], start[0]), math.tau)
        else:
            radians = drag.along(np.array([-math.sin(front), math.cos(front)]) @ ring)
        degrees = rounded(math.degrees(radians), drag.step(1.0, 15.0))
        return self._scene_with(object_moves.turned(self.item, self.frame.time, self.pivot, axis, degrees))

    def scale_handles(self) -> list[Handle]:
        """A knob that scales the whole object, and an arm for each of its own axes."""
        scale, key, middle = self.item.scale, self._key("scale"), self.middle
        scaled = partial(self._scaled, np.ones(3, bool), _ARM_PIXELS * linalg.unit(_SCALE_ALL_DIRECTION))
        text, color = f"scale {vector_text(scale)}", self.palette.selected
        handles = [Handle("scale", text, key, color, middle, scaled, _SCALE_ALL_DIRECTION, "square")]
        axes = object_moves.orientation(self.item, self.frame.time).T
        for index, (axis, name, color) in enumerate(zip(axes, "xyz", self.palette.axes, strict=True)):
            if (arm := self._arm(axis)) is not None:
                text, lines = f"scale {name} {number_text(scale[index])}", np.array([[middle, middle + arm]])
                scaled, at = partial(self._scaled, np.arange(3) == index, arm), middle + arm
                handles.append(Handle(f"scale {name}", text, key, color, at, scaled, arm, "square", lines, True))
        return handles

    def _scaled(self, is_scaled: Point3, arm: Point2, drag: Drag) -> Scene:
        """A drag of the arm's own length doubles the size. The object is never flattened or mirrored."""
        step = drag.step(0.01, 0.25)
        factors = np.where(is_scaled, max(rounded(1 + drag.along(arm), step), step), 1.0)
        return self._scene_with(object_moves.scaled(self.item, self.frame.time, self.pivot, factors))
