"""The depth and cull state."""

from typing import Annotated, Literal

import numpy as np

from frustumlab.geometry.arrays import Mask
from frustumlab.records.declarations import FieldSpec
from frustumlab.records.fields import Record

DepthTest = Annotated[
    bool,
    FieldSpec(
        "Depth test",
        "Compares each fragment with the stored depth. Without it, what is drawn last wins, however far away it is.",
        "glEnable(GL_DEPTH_TEST)",
    ),
]
DepthWrite = Annotated[
    bool,
    FieldSpec(
        "Depth write",
        "Stores the depth of fragments that pass. Without it, the test only ever meets the clear value.",
        "glDepthMask(GL_TRUE)",
    ),
]
DepthFunc = Annotated[
    Literal["never", "less", "equal", "lequal", "greater", "notequal", "gequal", "always"],
    FieldSpec("Function", "How a fragment's depth must compare with the stored one to pass.", "glDepthFunc(GL_LESS)"),
]
ClearDepth = Annotated[
    float,
    FieldSpec(
        "Clear value",
        "What the depth buffer holds before anything is drawn: normally the far plane's depth.",
        "glClearDepthf(1)",
        slider=(0, 1),
    ),
]
Cull = Annotated[
    Literal["none", "back", "front"],
    FieldSpec(
        "Cull",
        "Drops triangles by their winding in the picture, before any pixel is drawn.",
        "glEnable(GL_CULL_FACE); glCullFace(GL_BACK)",
    ),
]
FrontFace = Annotated[
    Literal["ccw", "cw"],
    FieldSpec("Front face", "Which winding, as seen in the picture, counts as the front.", "glFrontFace(GL_CCW)"),
]


class State(Record, frozen=True, kw_only=True):
    api: Annotated[
        Literal["opengl", "vulkan", "direct3d", "metal", "webgpu"],
        FieldSpec(
            "API",
            "Whose clip rules apply. OpenGL keeps z from -w to w, the others from 0 to w, and Vulkan's y points down.",
            "glClipControl(origin, depth)",
        ),
    ] = "opengl"
    depth_test: DepthTest = True
    depth_write: DepthWrite = True
    depth_func: DepthFunc = "less"
    clear_depth: ClearDepth = 1.0
    depth_bits: Annotated[
        Literal[0, 16, 24, 32],
        FieldSpec(
            "Buffer",
            "Bits in the depth buffer. 0 is no buffer, so every fragment passes; 32 is float, where the driver has it.",
            "glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, w, h)",
        ),
    ] = 24
    cull: Cull = "none"
    front_face: FrontFace = "ccw"

    @property
    def is_testing_depth(self) -> bool:
        """Whether fragments are compared at all: without a buffer they are not, though the test is on."""
        return self.depth_test and self.depth_bits > 0

    @property
    def is_writing_depth(self) -> bool:
        return self.is_testing_depth and self.depth_write

    @property
    def cleared_depth(self) -> float:
        """What a clear stores: glClearDepth keeps its value within 0..1."""
        return min(max(self.clear_depth, 0.0), 1.0)

    def is_culled(self, is_front: Mask) -> Mask:
        """For triangles that do or do not show their front, whether they are culled."""
        if self.cull == "none":
            return np.zeros_like(is_front)
        return is_front if self.cull == "front" else ~is_front


class PassState(Record, frozen=True, kw_only=True):
    """The state that can change between passes. They all share the scene's API and its one depth buffer."""

    depth_test: DepthTest = True
    depth_write: DepthWrite = True
    depth_func: DepthFunc = "less"
    clear_depth: ClearDepth = 1.0
    cull: Cull = "none"
    front_face: FrontFace = "ccw"

    @classmethod
    def of(cls, state: State) -> "PassState":
        return cls(**{name: getattr(state, name) for name in cls.__struct_fields__})
