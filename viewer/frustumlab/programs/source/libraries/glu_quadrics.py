"""GLU's quadrics: spheres, cylinders and disks."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from frustumlab.programs.source.libraries.glut_shapes import SHAPES, Polygons, draw_polygons, revolved, steps
from frustumlab.programs.source.memory import ANY
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Value

_CONSTANTS = {"GLU_POINT": 100010, "GLU_LINE": 100011, "GLU_FILL": 100012, "GLU_SILHOUETTE": 100013}
_CONSTANTS |= {"GLU_OUTSIDE": 100020, "GLU_INSIDE": 100021, "GLU_SMOOTH": 100000, "GLU_FLAT": 100001}
_CONSTANTS |= {"GLU_NONE": 100002, "GLU_FALSE": 0, "GLU_TRUE": 1}


@dataclass(eq=False)
class _Quadric(Value):
    is_wire: bool = False
    faces_inwards: bool = False


def quadric_value(name: str) -> Any:
    """The value of a name; None for one that has nothing to do with quadrics."""
    if name in ("gluQuadricNormals", "gluQuadricTexture", "gluQuadricCallback", "gluDeleteQuadric"):
        return Irrelevant(name)
    return _NAMES.get(name)


def _set_style(call: Call) -> None:
    call.value(0).is_wire = call.value(1) != _CONSTANTS["GLU_FILL"]


def _set_orientation(call: Call) -> None:
    call.value(0).faces_inwards = call.value(1) == _CONSTANTS["GLU_INSIDE"]


def _cylinder(base: float, top: float, height: float, slices: float, stacks: float) -> Polygons:
    return revolved(steps(base, top, stacks), steps(0, height, stacks), int(slices))


def _disk(inner: float, outer: float, slices: float, loops: float) -> Polygons:
    radii = steps(outer, inner, loops)
    return revolved(radii, np.zeros_like(radii), int(slices))


def _drawing(shape: Any) -> Builtin:
    def draw(call: Call) -> None:
        quadric = call.value(0) if isinstance(call.value(0), _Quadric) else _Quadric()
        polygons = call.without_first().first_unknown() or shape(*call.arguments[1:])
        if quadric.faces_inwards and isinstance(polygons, list):
            polygons = [corners[::-1] for corners in polygons]
        draw_polygons(polygons, quadric.is_wire, call)

    return Builtin(draw)


_NAMES: dict[str, Any] = {
    **_CONSTANTS,
    "GLUquadric": ANY,
    "GLUquadricObj": ANY,
    "gluNewQuadric": Builtin(lambda call: _Quadric()),
    "gluQuadricDrawStyle": Builtin(_set_style),
    "gluQuadricOrientation": Builtin(_set_orientation),
    "gluSphere": _drawing(SHAPES["Sphere"]),
    "gluCylinder": _drawing(_cylinder),
    "gluDisk": _drawing(_disk),
}
