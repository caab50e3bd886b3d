"""Frustum Lab: see what a perspective projection does to a scene, and why your picture is wrong."""

from frustumlab.api import Scene, check, load, load_cameras, load_mesh, render, render_depth, save, show
from frustumlab.common import VERSION as __version__
from frustumlab.common.errors import GraphicsError, InputError
from frustumlab.geometry.mesh import Mesh

__all__ = [
    "GraphicsError",
    "InputError",
    "Mesh",
    "Scene",
    "__version__",
    "check",
    "load",
    "load_cameras",
    "load_mesh",
    "render",
    "render_depth",
    "save",
    "show",
]
