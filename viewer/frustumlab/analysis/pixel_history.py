"""Why this pixel? Every primitive along its ray, in draw order, and what became of it."""

import math
from dataclasses import dataclass

import numpy as np

from frustumlab.analysis.depth_test import Fate, as_stored, run_depth_test
from frustumlab.analysis.rasteriser import Grid, rasterise
from frustumlab.common.errors import InputError, Progress, no_progress
from frustumlab.common.numbers import number_text
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point3
from frustumlab.geometry.linalg import Vector3
from frustumlab.scene.draw import Draw
from frustumlab.scene.draw_order import reached_passes
from frustumlab.scene.frame import Frame

_SIGNS = {"less": "<", "lequal": "≤", "greater": ">", "gequal": "≥", "equal": "=", "notequal": "≠"}


@dataclass(frozen=True, eq=False)
class Hit:
    """One fragment at the pixel."""

    draw: Draw
    triangle: int  # or line, or point: its number within the mesh
    depth: float
    stored: float | None  # the depth that it was compared with
    fate: str
    why: str
    point_eye: Point3
    nearest_vertex: Vector3  # in object space

    @property
    def object(self) -> int:
        return self.draw.object_index

    @property
    def distance(self) -> float:
        return float(self.draw.camera.distance(self.point_eye))

    @property
    def primitive_name(self) -> str:
        """The primitive's kind and number, such as "triangle 3"."""
        return f"{self.draw.mesh.primitive.removesuffix('s')} {self.triangle}"


@dataclass(frozen=True)
class PixelHistory:
    pixel: tuple[int, int]
    hits: list[Hit]
    summary: str

    @property
    def visible(self) -> Hit | None:
        return next((hit for hit in self.hits if hit.fate == "visible"), None)


def pixel_history(frame: Frame, pixel: tuple[int, int], progress: Progress = no_progress) -> PixelHistory:
    if not all(0 <= at < side for at, side in zip(pixel, frame.size, strict=True)):
        raise InputError(f"pixel {pixel[0]},{pixel[1]} is outside the {frame.size[0]}x{frame.size[1]} image.")
    passes, grid = reached_passes(frame), Grid((pixel[0] + 0.5, pixel[1] + 0.5))
    fragments = rasterise(frame, passes, grid, progress=progress)
    outcome = run_depth_test(frame, passes, grid, fragments)
    hits = []
    for fragment_index in range(len(fragments)):
        draw, primitive = frame.draws[fragments.draw[fragment_index]], int(fragments.primitive[fragment_index])
        fate, depth = Fate(outcome.fate[fragment_index]).name, float(fragments.depth[fragment_index])
        stored = None if math.isnan(outcome.stored[fragment_index]) else float(outcome.stored[fragment_index])
        why = _reason(draw, fate, depth, stored)
        if (clearing := int(outcome.cleared_by[fragment_index])) >= 0:
            why += f", then wiped by the clear of {frame.passes[clearing].title}"
        elif fate == "overwritten":
            why += ", then painted over"
        vertex = draw.mesh.corners(slice(primitive, primitive + 1))[0, fragments.weights[fragment_index].argmax()]
        hits.append(
            Hit(
                draw, primitive, depth, stored, fate, why, fragments.point_eye[fragment_index], linalg.as_vector(vertex)
            )
        )
    return PixelHistory(pixel, hits, _summary(frame, hits))


def _reason(draw: Draw, fate: str, depth: float, stored: float | None) -> str:
    """Why the fragment was or was not written."""
    state = draw.state
    if fate == "clipped":
        return f"clipped by the {'near' if (depth < 0) != draw.camera.is_reversed else 'far'} plane"
    if fate == "culled":
        return f"culled as a {state.cull} face"
    if stored is None:
        return "drawn with no depth test"
    if state.depth_func not in _SIGNS:
        return f"the depth function is {state.depth_func}"
    rounded = float(as_stored(np.array(depth), state.depth_bits))
    result = "false" if fate == "failed" else "true"
    text = f"{number_text(rounded, 8)} {_SIGNS[state.depth_func]} {number_text(stored, 8)} is {result}"
    if rounded == stored and rounded != depth:
        text += f": both round to the same {state.depth_bits} bits"
    return text


def _summary(frame: Frame, hits: list[Hit]) -> str:
    seen = next((hit for hit in hits if hit.fate == "visible"), None)
    if seen is None:
        return "Nothing on this ray reaches the picture." if hits else "Nothing covers this pixel."

    def named(hit: Hit) -> str:
        return f'{hit.primitive_name} of "{hit.draw.object.name}"'

    pass_index = seen.draw.pass_index
    text = f"It shows {named(seen)}, {number_text(seen.distance)} away"
    if len(frame.passes) > 1:
        text += f", from {frame.passes[pass_index].title}"
    text += "."
    # One pass may be meant to cover another, as an overlay does, so only this pass's own surfaces are rivals.
    rivals = [hit for hit in hits if hit.draw.pass_index == pass_index and Fate[hit.fate] >= Fate.failed]
    nearest = min(rivals, key=lambda hit: hit.distance)
    if nearest.distance < seen.distance - 1e-9 * abs(seen.distance):
        text += f" That is wrong: {named(nearest)} is nearer, at {number_text(nearest.distance)}."
    if seen.draw.style.wireframe and seen.draw.is_triangles:
        text += " In wireframe, only its outline is drawn."
    return text
