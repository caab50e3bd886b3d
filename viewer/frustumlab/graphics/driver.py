"""What the current OpenGL context can do."""

import ctypes
import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from OpenGL import platform

from frustumlab.common.errors import GraphicsError
from frustumlab.common.remedies import NO_DRIVER
from frustumlab.graphics import gl
from frustumlab.scene.state import State

_LARGEST_TILE = 4096  # more is no faster, and takes gigabytes
_ZERO_TO_ONE, _NEGATIVE_ONE_TO_ONE = 0x935F, 0x935E


@dataclass(frozen=True)
class Driver:
    """A context's version, and the optional features that it has."""

    version: str
    renderer: str
    is_es: bool
    derivatives: bool
    long_indices: bool
    depth_24: bool
    float_depth: bool
    clip_control: bool
    largest_texture: int

    @property
    def name(self) -> str:
        number = re.search(r"\d+\.\d+", self.version)
        return f"OpenGL {'ES ' if self.is_es else ''}{number[0] if number else ''}, {self.renderer.split(' (')[0]}"

    @property
    def is_software(self) -> bool:
        return bool(re.search("llvmpipe|softpipe|swiftshader|software|basic render", self.renderer, re.I))

    @property
    def largest_tile(self) -> int:
        return min(self.largest_texture, _LARGEST_TILE)

    def depth_bits(self, wanted: int) -> int:
        """The depth buffer that is used where this one is asked for."""
        if wanted == 32 and self.float_depth:
            return 32
        return min(wanted, 24 if self.depth_24 else 16)

    def lacks(self) -> list[str]:
        """The features that it does not have, in words."""
        features = {
            "shader derivatives (shading, even line widths, culled faces in the side view)": self.derivatives,
            "24-bit depth": self.depth_24,
            "32-bit float depth": self.float_depth,
            "clip control (the gain from reversed z)": self.clip_control,
        }
        return [feature for feature, present in features.items() if not present]

    def shortfall(self, state: State) -> str:
        """How the picture differs from what the scene asks for; empty if it does not."""
        bits = self.depth_bits(state.depth_bits)
        if bits != state.depth_bits:
            wanted = "32-bit float" if state.depth_bits == 32 else "24-bit"
            return f"This driver has no {wanted} depth buffer, so the picture uses {bits} bits."
        if bits == 32 and state.api != "opengl" and not self.clip_control:
            return "This driver has no clip control, so the picture lacks the precision of a 0..1 depth range."
        return ""

    def clear_depth(self, depth: float) -> None:
        # ES has only the form with an f, and macOS only the form without.
        if self.is_es:
            _function("glClearDepthf", ctypes.c_float)(depth)
        else:
            gl.glClearDepth(depth)

    def set_zero_to_one(self, enabled: bool) -> None:
        function = _function("glClipControlEXT" if self.is_es else "glClipControl", ctypes.c_uint, ctypes.c_uint)
        function(int(gl.GL_LOWER_LEFT), _ZERO_TO_ONE if enabled else _NEGATIVE_ONE_TO_ONE)


@cache
def _function(name: str, *arguments: Any) -> Any:
    """A GL entry point by name. PyOpenGL's desktop bindings refuse those that belong to an ES extension."""
    prototype = platform.PLATFORM.functionTypeFor(platform.PLATFORM.GL)
    return prototype(None, *arguments)(platform.PLATFORM.getExtensionProcedure(name.encode()))


def drain_errors() -> None:
    """Discards pending GL errors. Qt can leave one, which PyOpenGL would blame on our next call."""
    for _ in range(16):
        if not gl.glGetError():
            break


def probe_driver() -> Driver:
    drain_errors()
    version, renderer, names = (gl.string(name) for name in (gl.GL_VERSION, gl.GL_RENDERER, gl.GL_EXTENSIONS))
    number = re.search(r"(\d+)\.(\d+)", version)
    level = (int(number[1]), int(number[2])) if number else (0, 0)
    if level < (2, 0):
        raise GraphicsError(f'The OpenGL driver is "{version}", and 2.1 or ES 2.0 is needed. {NO_DRIVER}')
    extensions, is_es = set(names.split()), version.startswith("OpenGL ES")
    return Driver(
        version,
        renderer,
        is_es,
        derivatives=not is_es or "GL_OES_standard_derivatives" in extensions,
        long_indices=not is_es or level >= (3, 0) or "GL_OES_element_index_uint" in extensions,
        depth_24=not is_es or level >= (3, 0) or "GL_OES_depth24" in extensions,
        float_depth=level >= (3, 0) or "GL_ARB_depth_buffer_float" in extensions,
        clip_control=("GL_EXT_clip_control" if is_es else "GL_ARB_clip_control") in extensions,
        largest_texture=min(
            gl.integer(gl.glGetIntegerv, limit) for limit in (gl.GL_MAX_TEXTURE_SIZE, gl.GL_MAX_RENDERBUFFER_SIZE)
        ),
    )
