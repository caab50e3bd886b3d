"""The facts that a bug report needs."""

import platform
from importlib.metadata import version
from typing import TYPE_CHECKING

from frustumlab.common import VERSION

if TYPE_CHECKING:
    from frustumlab.graphics.driver import Driver

_LIBRARIES = ("PySide6-Essentials", "PyOpenGL", "numpy", "pyqtgraph", "Pillow")


def version_lines() -> list[str]:
    libraries = ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    return [f"Frustum Lab {VERSION}", f"Python {platform.python_version()} on {platform.platform()}", libraries]


def driver_lines(driver: "Driver") -> list[str]:
    # Only an ES driver's version string names its API.
    context = driver.version if driver.is_es else f"OpenGL {driver.version}"
    return [
        f"Context: {context}",
        f"Renderer: {driver.renderer}",
        f"Largest buffer: {driver.largest_texture} pixels a side",
        f"Depth buffers: {'; '.join(driver.depth_buffers())}",
        f"Lacks: {'; '.join(driver.lacks()) or 'nothing'}",
    ]
