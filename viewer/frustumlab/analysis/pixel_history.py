"""Why this pixel? Every triangle along its ray, in draw order, and what became of it."""

import math
from dataclasses import dataclass

import numpy as np

from frustumlab.analysis.depth_test import Fate, as_stored, run_depth_test
from frustumlab.analysis.rasteriser import Grid, rasterise
from frustumlab.common.errors import InputError, Progress, no_progress
from frustumlab.common.numbers import brief
from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Array, Vector3
from frustumlab.scene.frame import Frame

_SIGNS = {"less": "<", "lequal": "≤", "greater": ">", "gequal": "≥", "equal": "=", "notequal": "≠"}


@dataclass(frozen=True, eq=False)
class Hit:
    object: int
    triangle: int
    depth: float
    stored: float | None  # what it was compared with
    distance: float
    fate: str
    why: str
    point_eye: Array
    nearest_vertex: Vector3  # in object space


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
    fragments = rasterise(frame, Grid((pixel[0] + 0.5, pixel[1] + 0.5)), progress=progress)
    outcome = run_depth_test(fragments, frame.scene.state, 1)
    hits = []
    for row in range(len(fragments)):
        item = frame.find(int(fragments.object[row]))
        assert item is not None
        triangle, depth, met = (int(fragments.triangle[row]), float(fragments.depth[row]), float(outcome.met[row]))
        vertex = triangle if item.mesh.is_cloud else item.mesh.faces[triangle, fragments.weights[row].argmax()]
        fate, point = Fate(outcome.fate[row]).name, fragments.point_eye[row]
        stored = None if math.isnan(met) else met
        why = _why(frame, fate, depth, stored)
        corner = linalg.as_vector(item.mesh.vertices[vertex])
        hits.append(Hit(item.index, triangle, depth, stored, float(frame.distance(point)), fate, why, point, corner))
    return PixelHistory(pixel, hits, _summary(frame, hits))


def _why(frame: Frame, fate: str, depth: float, stored: float | None) -> str:
    state = frame.scene.state
    if fate == "clipped":
        return f"clipped by the {'near' if (depth < 0) != frame.is_reversed else 'far'} plane"
    if fate == "culled":
        return f"culled as a {state.cull} face"
    test = "drawn with no depth test"
    if stored is not None:
        own, failed = float(as_stored(np.array(depth), state.depth_bits)), fate == "failed"
        test = f"the depth function is {state.depth_func}"
        if sign := _SIGNS.get(state.depth_func):
            test = f"{brief(own, 8)} {sign} {brief(stored, 8)} is {str(not failed).lower()}"
            test += f": both round to the same {state.depth_bits} bits" * (own == stored != depth)
    return test + (", then painted over" if fate == "overwritten" else "")


def _summary(frame: Frame, hits: list[Hit]) -> str:
    seen = next((hit for hit in hits if hit.fate == "visible"), None)
    if seen is None:
        return "Nothing on this ray reaches the picture." if hits else "No triangle covers this pixel."

    def named(hit: Hit) -> str:
        return f'triangle {hit.triangle} of "{frame.scene.objects[hit.object].name}"'

    text = f"It shows {named(seen)}, {brief(seen.distance)} away."
    nearest = min(
        (hit for hit in hits if hit.fate in ("visible", "overwritten", "failed")), key=lambda hit: hit.distance
    )
    if nearest.distance < seen.distance - 1e-9 * abs(seen.distance):
        text += f" That is wrong: {named(nearest)} is nearer, at {brief(nearest.distance)}."
    return text + " In wireframe, only its outline is drawn." * frame.scene.style.wireframe
