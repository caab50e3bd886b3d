"""Where does this vertex go? One point through every space of the pipeline."""

from dataclasses import dataclass

import numpy as np

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.common.numbers import number_text
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Matrix4, Point3, Point4
from frustumlab.geometry.linalg import Vector3, allow_nan


@dataclass(frozen=True)
class Inequality:
    """One of the six conditions under which a point is not clipped."""

    plane: str
    rule: str  # such as "-w ≤ x"
    numbers: str  # the same with the point's values
    holds: bool


@dataclass(frozen=True, eq=False)
class VertexTrace:
    object: Point3 | None
    world: Point3
    eye: Point3
    clip: Point4  # in the API's own clip space, as NDC is
    ndc: Point3
    window: Point3
    inequalities: list[Inequality]

    @property
    def inside(self) -> bool:
        return all(inequality.holds for inequality in self.inequalities) and bool(self.clip[3] > 0)

    def stages(self) -> list[tuple[str, Floats]]:
        """Each space's name, with the point's coordinates in it."""
        names = ("object", "world", "eye", "clip", "ndc", "window")
        return [(name, values) for name in names if (values := getattr(self, name)) is not None]

    def verdict(self) -> str:
        if self.inside:
            return "Inside the frustum: all six clip inequalities hold."
        if not linalg.is_finite(self.clip):
            return "The matrices hold NaN, so the point goes nowhere."
        failing = [f"{each.plane} ({each.rule}, but {each.numbers})" for each in self.inequalities if not each.holds]
        text = f"Clipped by {'; '.join(failing) or 'w = 0'}."
        if self.clip[3] < 0:
            text += " w is negative: it is behind the eye."
        return text


@allow_nan
def trace_vertex(camera: DrawCamera, point: Vector3, model: Matrix4 | None = None) -> VertexTrace:
    """The point's way to the window, from the space of this model matrix or, with none, from the world."""
    in_object = None if model is None else np.array(point, float)
    world = np.array(point, float) if model is None else linalg.project(model, point)
    eye = linalg.transform(camera.view, world)
    clip = camera.projection @ eye
    window = camera.to_window(camera.rules.to_opengl() @ clip)
    return VertexTrace(in_object, world, eye[:3], clip, clip[:3] / clip[3], window, _inequalities(camera, clip))


def _inequalities(camera: DrawCamera, clip: Point4) -> list[Inequality]:
    rules, w = camera.rules, float(clip[3])
    planes = [
        ("left", "right"),
        ("top", "bottom") if rules.y_down else ("bottom", "top"),
        ("far", "near") if camera.is_reversed else ("near", "far"),
    ]
    found = []
    for name, value, (below, above) in zip("xyz", clip[:3].tolist(), planes, strict=True):
        low_name, low = ("0", 0.0) if name == "z" and rules.zero_to_one else ("-w", -w)
        for plane, rule, lesser, greater in (
            (below, f"{low_name} ≤ {name}", low, value),
            (above, f"{name} ≤ w", value, w),
        ):
            holds = lesser <= greater + 1e-12 * abs(w)
            found.append(
                Inequality(
                    plane, rule, f"{number_text(lesser, 5)} {'≤' if holds else '>'} {number_text(greater, 5)}", holds
                )
            )
    return found
