"""Where does this vertex go? One point through every space of the pipeline."""

from dataclasses import dataclass

import numpy as np

from frustumlab.common.numbers import brief
from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Array, Vector3, allow_nan
from frustumlab.scene.frame import Frame


@dataclass(frozen=True)
class Inequality:
    plane: str
    rule: str
    numbers: str
    holds: bool


@dataclass(frozen=True, eq=False)
class VertexTrace:
    object: Array | None
    world: Array
    eye: Array
    clip: Array  # in the API's own clip space, as NDC is
    ndc: Array
    window: Array
    inequalities: list[Inequality]

    @property
    def inside(self) -> bool:
        return all(inequality.holds for inequality in self.inequalities) and bool(self.clip[3] > 0)

    def stages(self) -> list[tuple[str, Array]]:
        names = ("object", "world", "eye", "clip", "ndc", "window")
        return [(name, values) for name in names if (values := getattr(self, name)) is not None]

    def verdict(self) -> str:
        if self.inside:
            return "Inside the frustum: all six clip inequalities hold."
        if not linalg.is_finite(self.clip):
            return "The matrices hold NaN, so the point goes nowhere."
        failing = [f"{each.plane} ({each.rule}, but {each.numbers})" for each in self.inequalities if not each.holds]
        return (
            "Clipped by "
            + "; ".join(failing or ["w = 0"])
            + "."
            + " w is negative: it is behind the eye." * bool(self.clip[3] < 0)
        )


@allow_nan
def trace_vertex(frame: Frame, point: Vector3, object_index: int | None = None) -> VertexTrace:
    """The point is in that object's space, or with none in the world."""
    own = np.array(point, float)
    world = own if object_index is None else linalg.project(frame.scene.objects[object_index].matrix(frame.time), own)
    eye = linalg.transform(frame.view, world)
    clip = frame.projection @ eye
    window = frame.to_window(frame.rules.to_opengl() @ clip)
    inequalities = _inequalities(frame, clip)
    return VertexTrace(
        None if object_index is None else own, world, eye[:3], clip, clip[:3] / clip[3], window, inequalities
    )


def _inequalities(frame: Frame, clip: Array) -> list[Inequality]:
    rules, w = frame.rules, float(clip[3])
    planes = [
        ("left", "right"),
        ("top", "bottom") if rules.y_down else ("bottom", "top"),
        ("far", "near") if frame.is_reversed else ("near", "far"),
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
                Inequality(plane, rule, f"{brief(lesser, 5)} {'≤' if holds else '>'} {brief(greater, 5)}", holds)
            )
    return found
