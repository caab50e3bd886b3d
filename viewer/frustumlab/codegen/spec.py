"""What every target needs to know: the matrices in its own clip space, and whether a library call can make them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from frustumlab.camera.clip_rules import API_NAMES, API_RULES
from frustumlab.camera.poses import LookAt
from frustumlab.camera.projections import Perspective
from frustumlab.codegen.state_calls import state_calls
from frustumlab.common.numbers import brief, significant
from frustumlab.geometry.linalg import Array
from frustumlab.scene.frame import Frame


@dataclass(frozen=True)
class Spec:
    frame: Frame
    api: str

    @property
    def projection(self) -> Array:
        frame, rules = self.frame, API_RULES[self.api]
        if frame.lens is not None and frame.scene.projection.kind != "matrix":
            return frame.scene.projection.matrix(frame.aspect, rules)
        return np.asarray(np.linalg.inv(rules.to_opengl()) @ frame.rules.to_opengl() @ frame.projection)

    @property
    def call(self) -> str:
        """perspective, frustum or ortho where every library's call gives just this matrix; otherwise empty."""
        projection, lens = self.frame.scene.projection, self.frame.lens
        if (
            lens is None
            or lens.reversed_z
            or not lens.near < lens.far < math.inf
            or (lens.perspective and lens.near <= 0)
        ):
            return ""
        if isinstance(projection, Perspective):
            return "perspective" if 0 < projection.fov_y < 180 else ""
        return {"frustum": "frustum", "orthographic": "ortho"}.get(projection.kind, "")

    def fov(self, suffix: str) -> str:
        return number(self.frame.scene.get("projection.fov_y"), suffix)

    def arguments(self, suffix: str, *, top_first: bool = False) -> str:
        """Of the call, after the angle if it has one."""
        projection, lens = self.frame.scene.projection, self.frame.lens
        assert lens is not None
        planes = numbers((lens.near, lens.far), suffix)
        if isinstance(projection, Perspective):
            follows = " / ".join(number(side, suffix) for side in self.frame.size)
            return f"{follows if projection.aspect is None else number(projection.aspect, suffix)}, {planes}"
        sides = (lens.left, lens.right, *((lens.top, lens.bottom) if top_first else (lens.bottom, lens.top)))
        return f"{numbers(np.multiply(sides, lens.near if lens.perspective else 1), suffix)}, {planes}"

    @property
    def look_at(self) -> list[tuple[float, float, float]]:
        """Eye, target and up; empty for another kind of camera."""
        camera = self.frame.scene.camera
        return [camera.eye, camera.target, camera.up] if isinstance(camera, LookAt) else []

    def heading(self, comment: str) -> str:
        lens, rules, (width, height) = self.frame.lens, API_RULES[self.api], self.frame.size
        text = (
            f"{comment} {API_NAMES[self.api]} clip space: depth {rules.depth_range}, y"
            f" {'down' if rules.y_down else 'up'}. For a {width}x{height} image."
        )
        if lens is not None and not self.call:
            text += (
                f"\n{comment} Near {brief(lens.near)}, far"
                f" {brief(lens.far).replace('∞', 'infinite')}{', reversed z' * lens.reversed_z}."
            )
        return text

    def state(self) -> str:
        return "\n".join(dict.fromkeys(state_calls(self.frame.scene.state, self.api).values()))


def number(value: float, suffix: str = "") -> str:
    """A float literal. With the suffix f, nine digits are all that count."""
    value = 0.0 if abs(value) < 1e-37 else significant(value, 9 if suffix else 15)
    return repr(value) + suffix


def numbers(values: Iterable[float], suffix: str = "") -> str:
    return ", ".join(number(value, suffix) for value in values)


def lines_of(matrix: Iterable[Iterable[float]], suffix: str = "", around: str = "{}") -> str:
    """One indented line for each row; pass the transpose for a column-major library."""
    return "\n" + ",\n".join("    " + around.format(numbers(row, suffix)) for row in matrix)
