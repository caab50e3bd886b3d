"""Textures, and framebuffers of our own: a window's depth buffer is not the size it claims."""

import ctypes

import numpy as np
from OpenGL import GL

from frustumlab.core.errors import GraphicsError
from frustumlab.core.linalg import Array, Size
from frustumlab.render.driver import Driver

Color = tuple[float, float, float, float]
CLEAR: Color = (0.0, 0.0, 0.0, 0.0)
_DEPTH_FORMATS = {16: GL.GL_DEPTH_COMPONENT16, 24: GL.GL_DEPTH_COMPONENT24, 32: GL.GL_DEPTH_COMPONENT32F}


class Texture:
    def __init__(self) -> None:
        self.id = int(GL.glGenTextures(1))
        GL.glBindTexture(GL.GL_TEXTURE_2D, self.id)
        for name in (GL.GL_TEXTURE_MIN_FILTER, GL.GL_TEXTURE_MAG_FILTER):
            GL.glTexParameteri(GL.GL_TEXTURE_2D, name, GL.GL_LINEAR)
        for name in (GL.GL_TEXTURE_WRAP_S, GL.GL_TEXTURE_WRAP_T):
            GL.glTexParameteri(GL.GL_TEXTURE_2D, name, GL.GL_CLAMP_TO_EDGE)

    def fill(self, size: Size, pixels: Array | None = None) -> None:
        """From RGBA bytes, top row first."""
        data = None if pixels is None else np.ascontiguousarray(pixels[::-1])
        GL.glBindTexture(GL.GL_TEXTURE_2D, self.id)
        GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA, *size, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, data)


class Target:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self.texture = Texture()
        self._framebuffer, self._depth = int(GL.glGenFramebuffers(1)), int(GL.glGenRenderbuffers(1))
        self.size, self._bits = (0, 0), 0

    def begin(self, size: Size, color: Color | None = CLEAR, bits: int = 0, depth: float = 1.0) -> None:
        """Draw here from now on. With no colour, the caller will cover every pixel."""
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self._framebuffer)
        if (size, bits) != (self.size, self._bits):
            self._allocate(size, bits)
        GL.glViewport(0, 0, *size)
        if color is not None:
            GL.glDepthMask(True)
            GL.glClearColor(*color)
            self._driver.clear_depth(depth)
            GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)

    def _allocate(self, size: Size, bits: int) -> None:
        self.texture.fill(size)
        GL.glFramebufferTexture2D(
            GL.GL_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, GL.GL_TEXTURE_2D, self.texture.id, 0
        )
        if bits:
            GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, self._depth)
            GL.glRenderbufferStorage(GL.GL_RENDERBUFFER, _DEPTH_FORMATS[bits], *size)
        depth = self._depth if bits else 0
        GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, GL.GL_DEPTH_ATTACHMENT, GL.GL_RENDERBUFFER, depth)
        if GL.glCheckFramebufferStatus(GL.GL_FRAMEBUFFER) != GL.GL_FRAMEBUFFER_COMPLETE:
            raise GraphicsError(
                f"{self._driver.name} refused a {size[0]}x{size[1]} buffer with {bits}-bit depth."
            )
        self.size, self._bits = size, bits

    def read(self) -> Array:
        """Premultiplied RGBA bytes, top row first."""
        width, height = self.size
        pixels = np.empty((height, width, 4), np.uint8)
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self._framebuffer)
        GL.glReadPixels(
            0, 0, width, height, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, ctypes.c_void_p(pixels.ctypes.data)
        )
        return pixels[::-1]
