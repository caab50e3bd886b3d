"""An OpenGL context with no display and no Qt, through EGL. Linux only."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_int, c_uint, c_void_p

from frustumlab.common.errors import GraphicsError
from frustumlab.common.remedies import NO_DRIVER, missing_library

_PLATFORM_SURFACELESS, _PLATFORM_DEVICE = 0x31DD, 0x313F
_MOST_DEVICES = 32
_NONE, _SURFACE_TYPE, _RENDERABLE_TYPE, _CLIENT_VERSION = 0x3038, 0x3033, 0x3040, 0x3098
_DRAW, _READ = 0x3059, 0x305A
# The API to bind, its bit in a config, and the context's attributes: ES 2, then desktop.
_CHOICES = [(0x30A0, 0x4, (_CLIENT_VERSION, 2)), (0x30A2, 0x8, ())]


class EglContext:
    def __init__(self) -> None:
        try:
            self._egl = egl = ctypes.CDLL("libEGL.so.1")
            ctypes.CDLL("libGL.so.1")
        except OSError as error:
            raise GraphicsError(missing_library(error)) from None
        for name in (
            "GetPlatformDisplay",
            "GetProcAddress",
            "CreateContext",
            "GetCurrentContext",
            "GetCurrentDisplay",
            "GetCurrentSurface",
        ):
            getattr(egl, f"egl{name}").restype = c_void_p
        for display in _displays(egl):
            if context := _create_context(egl, display):
                self._display = display
                self._context = context
                return
        raise GraphicsError(f"No OpenGL driver answered. {NO_DRIVER}")

    @contextmanager
    def current(self) -> Iterator[None]:
        """Makes it current for a `with` block, and then puts back the caller's own EGL context, if it had one."""
        egl = self._egl
        display = c_void_p(egl.eglGetCurrentDisplay() or self._display.value)
        before = egl.eglGetCurrentSurface(_DRAW), egl.eglGetCurrentSurface(_READ), egl.eglGetCurrentContext()
        if not egl.eglMakeCurrent(self._display, None, None, self._context):
            raise GraphicsError("Another OpenGL context is current in this thread. Release it, or draw in another.")
        try:
            yield
        finally:
            egl.eglMakeCurrent(display, *map(c_void_p, before))


def _displays(egl: ctypes.CDLL) -> Iterator[c_void_p]:
    """The displays to try: Mesa's surfaceless one, then one on each device, which is what NVIDIA's driver has."""
    yield c_void_p(egl.eglGetPlatformDisplay(c_uint(_PLATFORM_SURFACELESS), None, None))
    if address := egl.eglGetProcAddress(b"eglQueryDevicesEXT"):
        query_devices = ctypes.CFUNCTYPE(c_uint, c_int, c_void_p, c_void_p)(address)
        devices = (c_void_p * _MOST_DEVICES)()
        count = c_int()
        query_devices(_MOST_DEVICES, devices, byref(count))
        for device in devices[: count.value]:
            yield c_void_p(egl.eglGetPlatformDisplay(c_uint(_PLATFORM_DEVICE), c_void_p(device), None))


def _create_context(egl: ctypes.CDLL, display: c_void_p) -> c_void_p | None:
    if not egl.eglInitialize(display, None, None):
        return None
    for api, bit, attributes in _CHOICES:
        config, found = c_void_p(), c_int()
        wanted = _attribute_list(_SURFACE_TYPE, 0, _RENDERABLE_TYPE, bit)
        egl.eglChooseConfig(display, wanted, byref(config), 1, byref(found))
        if not (found and egl.eglBindAPI(api)):
            continue
        if context := egl.eglCreateContext(display, config, None, _attribute_list(*attributes)):
            return c_void_p(context)
    return None


def _attribute_list(*attributes: int) -> "ctypes.Array[c_int]":
    return (c_int * (len(attributes) + 1))(*attributes, _NONE)
