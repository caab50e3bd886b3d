"""How each graphics API reads clip coordinates."""

from dataclasses import dataclass

import numpy as np

from frustumlab.geometry.arrays import Matrix4


@dataclass(frozen=True)
class ClipRules:
    zero_to_one: bool = False  # depth is kept for 0 <= z <= w, not for -w <= z <= w
    y_down: bool = False

    @property
    def lowest_z(self) -> float:
        return 0.0 if self.zero_to_one else -1.0

    @property
    def depth_range(self) -> str:
        return "0..1" if self.zero_to_one else "-1..1"

    def to_opengl(self) -> Matrix4:
        """The matrix from these clip coordinates to OpenGL's, so that OpenGL shows the picture this API would."""
        matrix = np.diag([1.0, -1.0 if self.y_down else 1.0, 1.0, 1.0])
        if self.zero_to_one:
            matrix[2, 2:] = 2.0, -1.0
        return matrix


API_RULES = {
    "opengl": ClipRules(),
    "vulkan": ClipRules(zero_to_one=True, y_down=True),
    "direct3d": ClipRules(zero_to_one=True),
    "metal": ClipRules(zero_to_one=True),
    "webgpu": ClipRules(zero_to_one=True),
}
API_NAMES = {"opengl": "OpenGL", "vulkan": "Vulkan", "direct3d": "Direct3D", "metal": "Metal", "webgpu": "WebGPU"}
