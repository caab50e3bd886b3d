"""The public functions. Each imports what it needs when called, so `import frustumlab` stays light."""

import io
import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from frustumlab.geometry.image_size import Size, letterboxed
from frustumlab.geometry.linalg import Array
from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.scene import Scene, fixed_size

if TYPE_CHECKING:
    from frustumlab.analysis.findings.model import Finding


def load(source: str | os.PathLike[str], *, z_up: bool = False, camera: str | int | None = None) -> Scene:
    """A scene file, a model (framed), a calibration, an exported PNG, or a lesson by name.

    `camera` picks, by name or number, one of the cameras in a glTF file or a calibration.
    """
    from frustumlab.formats.sources import open_source

    opened = open_source(source, z_up=z_up, camera=camera)
    if opened.assumption:
        warnings.warn(opened.assumption, stacklevel=2)
    return opened.scene


def load_mesh(path: str | os.PathLike[str]) -> Mesh:
    """An OBJ, STL, PLY or glTF model, in stored order, winding and units."""
    from frustumlab.formats.models import read_model

    return read_model(Path(path)).mesh


def save(scene: Scene, path: str | os.PathLike[str]) -> None:
    """As TOML, whole or not at all."""
    from frustumlab.formats.scene_file import write_scene

    write_scene(scene, Path(path))


def render(
    scene: Scene,
    size: Size | None = None,
    *,
    view: str = "camera",
    time: float = 0.0,
    samples: int = 4,
    transparent: bool = False,
    theme: str = "dark",
) -> Array:
    """(height, width, 4) uint8 RGBA, top row first. Needs no display."""
    from frustumlab.export.pictures import open_image_exporter
    from frustumlab.export.request import Request
    from frustumlab.formats.assets import load_assets
    from frustumlab.scene.frame import Frame

    request = Request(view, size, time, samples, transparent, theme)
    frame = Frame(scene, request.image_size(scene), time, load_assets(scene))
    with open_image_exporter(request) as exporter:
        if shortfall := exporter.shortfall(frame):
            warnings.warn(shortfall, stacklevel=2)
        return exporter.draw(frame)


def check(scene: Scene, size: Size | None = None, *, time: float = 0.0) -> "list[Finding]":
    """What is wrong with the picture, the root cause first."""
    from frustumlab.analysis import findings
    from frustumlab.export.request import Request
    from frustumlab.formats.assets import load_assets
    from frustumlab.scene.frame import Frame

    return findings.check(
        Frame(scene, Request(size=size, time=time).image_size(scene), time, load_assets(scene))
    ).findings


def show(scene: Scene | None = None) -> None:
    """Opens the window, and returns when it is closed."""
    from frustumlab_ui.app.launch import launch

    launch(scene)


def _notebook_png(scene: Scene) -> bytes:
    from frustumlab.formats import images

    file, size = io.BytesIO(), fixed_size(scene) or (640, 360)
    size = letterboxed(size, (1280, 960))[2:] if size[0] > 1280 or size[1] > 960 else size
    images.write_image(images.to_image(render(scene, size), transparent=False), file, ".png")
    return file.getvalue()


Scene.draw_png = _notebook_png
