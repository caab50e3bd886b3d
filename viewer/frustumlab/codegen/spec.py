"""What every target needs to know: the matrices in its own clip space, and whether a library call can make them."""

import math
from dataclasses import dataclass

import numpy as np

from frustumlab.camera.clip_rules import API_NAMES, API_RULES
from frustumlab.camera.poses import LookAt
from frustumlab.camera.projections import Perspective
from frustumlab.codegen.literals import format_number, format_numbers
from frustumlab.codegen.state_calls import state_calls
from frustumlab.common.numbers import brief
from frustumlab.geometry.arrays import Matrix4
from frustumlab.scene.frame import Frame


@dataclass(frozen=True)
class CodeSpec:
    frame: Frame
    api: str

    @property
    def projection(self) -> Matrix4:
        """The projection matrix for this API's clip space."""
        frame = self.frame
        rules = API_RULES[self.api]
        if frame.lens is not None and frame.scene.projection.kind != "matrix":
            return frame.scene.projection.matrix(frame.aspect, rules)
        return np.asarray(np.linalg.inv(rules.to_opengl()) @ frame.rules.to_opengl() @ frame.projection)

    @property
    def call_kind(self) -> str:
        """Which library call gives exactly this projection: "perspective", "frustum", "ortho", or "" if none does."""
        projection = self.frame.scene.projection
        lens = self.frame.lens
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
        return format_number(self.frame.scene.get("projection.fov_y"), suffix)

    def call_arguments(self, suffix: str, *, top_first: bool = False) -> str:
        """The arguments of that call, after the angle if it has one."""
        projection = self.frame.scene.projection
        lens = self.frame.lens
        assert lens is not None
        planes = format_numbers((lens.near, lens.far), suffix)
        if isinstance(projection, Perspective):
            if projection.aspect is None:
                aspect = " / ".join(format_number(side, suffix) for side in self.frame.size)
            else:
                aspect = format_number(projection.aspect, suffix)
            return f"{aspect}, {planes}"
        if top_first:
            sides = np.array([lens.left, lens.right, lens.top, lens.bottom])
        else:
            sides = np.array([lens.left, lens.right, lens.bottom, lens.top])
        if lens.perspective:
            sides = sides * lens.near  # a lens has them at distance 1, and the call on the near plane
        return f"{format_numbers(sides, suffix)}, {planes}"

    @property
    def look_at(self) -> list[tuple[float, float, float]]:
        """Eye, target and up; empty for another kind of camera."""
        camera = self.frame.scene.camera
        return [camera.eye, camera.target, camera.up] if isinstance(camera, LookAt) else []

    def heading(self, comment: str) -> str:
        """A comment on the clip space and the image, and on the planes if no call will show them."""
        lens = self.frame.lens
        rules = API_RULES[self.api]
        width, height = self.frame.size
        y_direction = "down" if rules.y_down else "up"
        text = f"{comment} {API_NAMES[self.api]} clip space: depth {rules.depth_range}, y {y_direction}."
        text += f" For a {width}x{height} image."
        if lens is not None and not self.call_kind:
            planes = f"Near {brief(lens.near)}, far {brief(lens.far).replace('∞', 'infinite')}"
            if lens.reversed_z:
                planes += ", reversed z"
            text += f"\n{comment} {planes}."
        return text

    def state_code(self) -> str:
        """The lines that set the depth and cull state in this API."""
        return "\n".join(dict.fromkeys(state_calls(self.frame.scene.state, self.api).values()))
