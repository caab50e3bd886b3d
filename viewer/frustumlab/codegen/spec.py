"""What every target needs to know: the matrices in its own clip space, and whether a library call can make them."""

import math
from dataclasses import dataclass

import numpy as np

from frustumlab.camera.clip_rules import API_NAMES, API_RULES
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.camera.poses import LookAt
from frustumlab.codegen.literals import format_number, format_numbers
from frustumlab.codegen.state_calls import state_calls
from frustumlab.common.numbers import number_text
from frustumlab.geometry.arrays import Matrix4
from frustumlab.scene.state import State


@dataclass(frozen=True)
class CodeSpec:
    camera: DrawCamera
    state: State
    api: str  # the target's

    @property
    def projection(self) -> Matrix4:
        """The projection matrix for this API's clip space."""
        camera = self.camera
        rules = API_RULES[self.api]
        if camera.lens is not None and not camera.given_projection.is_raw_matrix:
            return camera.given_projection.matrix(camera.aspect, rules)
        return np.asarray(np.linalg.inv(rules.to_opengl()) @ camera.rules.to_opengl() @ camera.projection)

    @property
    def call_kind(self) -> str:
        """Which library call gives exactly this projection: "perspective", "frustum", "ortho", or "" if none does."""
        projection = self.camera.given_projection
        lens = self.camera.lens
        if (
            lens is None
            or lens.reversed_z
            or not lens.near < lens.far < math.inf
            or (lens.perspective and lens.near <= 0)
        ):
            return ""
        if projection.given_fov_y is not None and not 0 < projection.given_fov_y < 180:
            return ""
        return projection.library_call

    def fov(self, suffix: str) -> str:
        fov_y = self.camera.given_projection.given_fov_y
        assert fov_y is not None
        return format_number(fov_y, suffix)

    def call_arguments(self, suffix: str, *, top_first: bool = False) -> str:
        """The arguments of that call, after the angle if it has one."""
        projection = self.camera.given_projection
        lens = self.camera.lens
        assert lens is not None
        planes = format_numbers((lens.near, lens.far), suffix)
        if projection.given_fov_y is not None:
            if projection.given_aspect is None:
                aspect = " / ".join(format_number(side, suffix) for side in self.camera.size)
            else:
                aspect = format_number(projection.given_aspect, suffix)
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
        pose = self.camera.pose
        return [pose.eye, pose.target, pose.up] if isinstance(pose, LookAt) else []

    def heading(self, comment: str) -> str:
        """A comment on the clip space and the image, and on the planes if no call will show them."""
        lens = self.camera.lens
        rules = API_RULES[self.api]
        width, height = self.camera.size
        y_direction = "down" if rules.y_down else "up"
        text = f"{comment} {API_NAMES[self.api]} clip space: depth {rules.depth_range}, y {y_direction}."
        text += f" For a {width}x{height} image."
        if lens is not None and not self.call_kind:
            planes = f"Near {number_text(lens.near)}, far {number_text(lens.far).replace('∞', 'infinite')}"
            if lens.reversed_z:
                planes += ", reversed z"
            text += f"\n{comment} {planes}."
        return text

    def state_code(self, **own_calls: str) -> str:
        """The lines that set the depth and cull state in this API. A target may give its own for a field, by name."""
        return "\n".join(dict.fromkeys((state_calls(self.state, self.api) | own_calls).values()))
