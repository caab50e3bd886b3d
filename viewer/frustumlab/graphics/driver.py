"""What the current OpenGL context can do."""

import ctypes
import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from OpenGL import platform

from frustumlab.common.errors import GraphicsError
from frustumlab.common.remedies import NO_DRIVER
from frustumlab.graphics import gl
from frustumlab.scene.state import State

_LARGEST_TILE = 4096  # more is no faster, and takes gigabytes
_ZERO_TO_ONE, _NEGATIVE_ONE_TO_ONE = 0x935F, 0x935E
_HIGH_FLOAT = 0x8DF2

FLOAT_DEPTH = 33  # stands for a float buffer among measured bits: near 0 it is finer than 32 whole bits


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
    highp: bool
    largest_texture: int
    # For each depth buffer that it offers, the bits found by drawing into it. Gpu fills this in.
    measured_depth_bits: dict[int, int] = field(default_factory=dict)

    @property
    def name(self) -> str:
        number = re.search(r"\d+\.\d+", self.version)
        return f"OpenGL {'ES ' if self.is_es else ''}{number[0] if number else ''}, {self.renderer.split(' (')[0]}"

    @property
    def is_software(self) -> bool:
        return bool(re.search("llvmpipe|softpipe|swiftshader|software|basic render", self.renderer, re.I))

    @property
    def needs_depth_from_shader(self) -> bool:
        """softpipe's shortcut for 16-bit depth is many steps off. It is not taken for a shader that writes depth."""
        return self.renderer == "softpipe"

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
            "highp floats in fragment shaders (exact lines, shading and overlays)": self.highp,
        }
        return [feature for feature, present in features.items() if not present]

    def depth_buffers(self) -> list[str]:
        """Each depth buffer that it offers, and what that measures as, in words."""
        return [
            f"{depth_name(nominal_bits(bits))} measures as {depth_name(measured)}"
            for bits, measured in self.measured_depth_bits.items()
        ]

    def shortfall(self, state: State) -> str:
        """How the picture differs from what the scene asks for; empty if it does not."""
        notes = [self._depth_shortfall(state)]
        if not self.highp:
            notes.append(
                "This driver has no highp floats in fragment shaders, so lines, shading and overlays may be wrong."
            )
        return " ".join(filter(None, notes))

    def _depth_shortfall(self, state: State) -> str:
        if not state.depth_bits:
            return ""
        used = self.depth_bits(state.depth_bits)
        measured = self.measured_depth_bits.get(used, nominal_bits(used))
        wanted = nominal_bits(state.depth_bits)
        if measured != wanted:
            return (
                f"This driver has no {depth_name(wanted)} depth buffer. The picture uses one that measures as "
                f"{depth_name(measured)}, so z-fighting may look different."
            )
        if wanted == FLOAT_DEPTH and state.api != "opengl" and not self.clip_control:
            return "This driver has no clip control, so the picture lacks the precision of a 0..1 depth range."
        return ""

    def clear_depth(self, depth: float) -> None:
        # ES has only the form with an f, and macOS only the form without.
        if self.is_es:
            _function("glClearDepthf", ctypes.c_float)(depth)
        else:
            gl.glClearDepth(depth)

    def set_depth_range(self, near: float, far: float) -> None:
        if self.is_es:
            _function("glDepthRangef", ctypes.c_float, ctypes.c_float)(near, far)
        else:
            gl.glDepthRange(near, far)

    def set_zero_to_one(self, enabled: bool) -> None:
        function = _function("glClipControlEXT" if self.is_es else "glClipControl", ctypes.c_uint, ctypes.c_uint)
        function(int(gl.GL_LOWER_LEFT), _ZERO_TO_ONE if enabled else _NEGATIVE_ONE_TO_ONE)


def nominal_bits(depth_bits: int) -> int:
    """What a scene's depth buffer should measure as. Its 32 means float."""
    return FLOAT_DEPTH if depth_bits == 32 else depth_bits


def depth_name(measured_bits: int) -> str:
    return "32-bit float" if measured_bits == FLOAT_DEPTH else f"{measured_bits}-bit"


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


def _has_fragment_highp(is_es: bool) -> bool:
    """Desktop floats are always highp. An ES driver without it gives its precision as 0 bits."""
    if not is_es:
        return True
    exponents = (ctypes.c_int * 2)()
    query = _function("glGetShaderPrecisionFormat", ctypes.c_uint, ctypes.c_uint, ctypes.c_void_p, ctypes.c_void_p)
    return gl.integer(query, gl.GL_FRAGMENT_SHADER, _HIGH_FLOAT, ctypes.addressof(exponents)) > 0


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
        highp=_has_fragment_highp(is_es),
        largest_texture=min(
            gl.integer(gl.glGetIntegerv, limit) for limit in (gl.GL_MAX_TEXTURE_SIZE, gl.GL_MAX_RENDERBUFFER_SIZE)
        ),
    )
