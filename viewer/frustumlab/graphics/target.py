"""Textures, and framebuffers of our own: a window's depth buffer is not the size it claims."""

import ctypes

import numpy as np

from frustumlab.common.errors import GraphicsError
from frustumlab.geometry.arrays import Pixels
from frustumlab.geometry.image_size import Box, Size
from frustumlab.graphics import gl
from frustumlab.graphics.driver import Driver

Color = tuple[float, float, float, float]
TRANSPARENT: Color = (0.0, 0.0, 0.0, 0.0)
_DEPTH_FORMATS = {16: gl.GL_DEPTH_COMPONENT16, 24: gl.GL_DEPTH_COMPONENT24, 32: gl.GL_DEPTH_COMPONENT32F}


class Texture:
    def __init__(self) -> None:
        self.id = gl.new_name(gl.glGenTextures)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.id)
        for name in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, name, gl.GL_LINEAR)
        for name in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, name, gl.GL_CLAMP_TO_EDGE)

    def fill(self, size: Size, pixels: Pixels | None = None) -> None:
        """Gives it this size, and these pixels if there are any."""
        data = None if pixels is None else np.ascontiguousarray(pixels[::-1])
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.id)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, gl.address(data))

    def repeat_with_mipmaps(self) -> None:
        """Makes it repeat and gives it mipmaps, as a surface's image needs. Its sides must be powers of two."""
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.id)
        gl.glGenerateMipmap(gl.GL_TEXTURE_2D)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR_MIPMAP_LINEAR)
        for name in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, name, gl.GL_REPEAT)

    def delete(self) -> None:
        gl.glDeleteTextures(1, (ctypes.c_uint * 1)(self.id))


class Target:
    """A framebuffer with a colour texture and, if asked for, a depth buffer."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self.texture = Texture()
        self._framebuffer, self._depth = gl.new_name(gl.glGenFramebuffers), gl.new_name(gl.glGenRenderbuffers)
        self.size = (0, 0)
        self._bits = 0

    def begin(self, size: Size, color: Color | None = TRANSPARENT, bits: int = 0, depth: float = 1.0) -> None:
        """Makes it the one drawn into, and clears it. With no colour it is not cleared: the caller covers it all."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        if (size, bits) != (self.size, self._bits):
            self._allocate(size, bits)
        gl.glViewport(0, 0, *size)
        if color is not None:
            self.clear(color, depth)

    def clear(self, color: Color | None, depth: float | None, scissor: Box | None = None) -> None:
        """Clears whichever of colour and depth is given, within the box if there is one."""
        buffers = 0
        if color is not None:
            gl.glClearColor(*color)
            buffers |= gl.GL_COLOR_BUFFER_BIT
        if depth is not None:
            gl.glDepthMask(True)
            self._driver.clear_depth(depth)
            buffers |= gl.GL_DEPTH_BUFFER_BIT
        if scissor is not None:
            gl.glEnable(gl.GL_SCISSOR_TEST)
            gl.glScissor(*scissor)
        gl.glClear(buffers)
        gl.glDisable(gl.GL_SCISSOR_TEST)

    def _allocate(self, size: Size, bits: int) -> None:
        self.texture.fill(size)
        gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self.texture.id, 0)
        if bits:
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, self._depth)
            gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, _DEPTH_FORMATS[bits], *size)
        depth = self._depth if bits else 0
        gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT, gl.GL_RENDERBUFFER, depth)
        if gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER) != gl.GL_FRAMEBUFFER_COMPLETE:
            raise GraphicsError(f"{self._driver.name} refused a {size[0]}x{size[1]} buffer with {bits}-bit depth.")
        self.size, self._bits = size, bits

    def read(self) -> Pixels:
        """Its pixels, with colours premultiplied by alpha."""
        width, height = self.size
        pixels = np.empty((height, width, 4), np.uint8)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, gl.address(pixels))
        return pixels[::-1]
