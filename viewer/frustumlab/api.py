"""The public functions. Each imports what it needs when called, so `import frustumlab` stays light."""

import io
import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import msgspec

from frustumlab.editing.keys import edited
from frustumlab.formats.assets import AssetCache
from frustumlab.geometry.arrays import Pixels
from frustumlab.geometry.image_size import Size, letterboxed
from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.scene import Scene as SceneRecord
from frustumlab.scene.scene import fixed_size, image_size

if TYPE_CHECKING:
    from frustumlab.analysis.findings.finding import Finding

# The functions' one piece of state, so that a loop over `render` reads a model once. It never changes a result.
_asset_cache = AssetCache()


class Scene(SceneRecord, frozen=True, kw_only=True):
    """Everything that decides the picture. `Scene()` is the spinning cube. In a notebook it shows as its picture."""

    def set(self, key: str, value: Any) -> Self:
        """A new scene with the value at a dotted key changed. A new `kind` keeps the subject's size."""
        return edited(self, {key: value}, image_size(self))

    def add(self, mesh: Any, **values: Any) -> Self:
        """A new scene with one more object, drawn last. The camera stays."""
        return self.set("objects", (*self.objects, {"mesh": mesh, **values}))

    def _repr_png_(self) -> bytes:
        from frustumlab.formats import images

        file, size = io.BytesIO(), fixed_size(self) or (640, 360)
        if size[0] > 1280 or size[1] > 960:
            size = letterboxed(size, (1280, 960))[2:]
        images.write_image(images.to_image(render(self, size), transparent=False), file, ".png")
        return file.getvalue()


def load(source: str | os.PathLike[str], *, z_up: bool = False, camera: str | int | None = None) -> Scene:
    """A scene file, a model (framed), a calibration, an exported PNG, or a lesson by name.

    `camera` picks, by name or number, one of the cameras in a glTF file or a calibration.
    """
    from frustumlab.formats.sources import open_source

    opened = open_source(source, z_up=z_up, camera=camera)
    _asset_cache.add(opened.meshes)
    if opened.assumption:
        warnings.warn(opened.assumption, stacklevel=2)
    return Scene(**msgspec.structs.asdict(opened.scene))


def load_mesh(path: str | os.PathLike[str]) -> Mesh:
    """An OBJ, STL, PLY or glTF model, in stored order, winding and units."""
    from frustumlab.formats.models import read_model

    return read_model(Path(path)).mesh


def save(scene: SceneRecord, path: str | os.PathLike[str]) -> None:
    """Writes the scene as TOML, whole or not at all. A scene file that is there keeps its comments and order."""
    from frustumlab.formats.scene_file import write_scene

    write_scene(scene, Path(path))


def render(
    scene: SceneRecord,
    size: Size | None = None,
    *,
    view: str = "camera",
    time: float = 0.0,
    samples: int = 4,
    transparent: bool = False,
    theme: str = "dark",
) -> Pixels:
    """The picture as (height, width, 4) uint8 RGBA, top row first. Needs no display."""
    from frustumlab.export.pictures import open_image_exporter
    from frustumlab.export.request import Request
    from frustumlab.scene.frame import Frame

    request = Request(view, size, time, samples, transparent, theme)
    frame = Frame(scene, request.image_size(scene), time, _asset_cache.load(scene))
    with open_image_exporter(request) as exporter:
        if shortfall := exporter.shortfall(frame):
            warnings.warn(shortfall, stacklevel=2)
        return exporter.draw(frame)


def check(scene: SceneRecord, size: Size | None = None, *, time: float = 0.0) -> "list[Finding]":
    """What is wrong with the picture, the root cause first."""
    from frustumlab.analysis import findings
    from frustumlab.export.request import Request
    from frustumlab.scene.frame import Frame

    request = Request(size=size, time=time)
    frame = Frame(scene, request.image_size(scene), time, _asset_cache.load(scene))
    return findings.check(frame).findings


def show(scene: SceneRecord | None = None) -> None:
    """Opens the window, and returns when it is closed."""
    from frustumlab_ui.app.launch import launch

    launch(scene)
