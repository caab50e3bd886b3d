"""The public functions. Each imports what it needs when called, so `import frustumlab` stays light."""

import io
import os
import warnings
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import msgspec

from frustumlab.common.errors import InputError
from frustumlab.formats.assets import AssetCache, missing_dataset_note
from frustumlab.formats.dataset_keys import with_key_set
from frustumlab.geometry.arrays import Pixels
from frustumlab.geometry.image_size import Size, checked_image_size, letterboxed
from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.scene import DEFAULT_SIZE, fixed_size, image_size
from frustumlab.scene.scene import Scene as SceneRecord

if TYPE_CHECKING:
    from frustumlab.analysis.depth_map import DepthMap
    from frustumlab.analysis.findings.finding import Finding
    from frustumlab.camera.listed_camera import ListedCamera
    from frustumlab.export.request import Request
    from frustumlab.formats.sources import Opened
    from frustumlab.scene.frame import Frame

Source = str | os.PathLike[str]

# The functions' one piece of state, so that a loop over `render` reads a model once. It never changes a result.
_asset_cache = AssetCache()


class Scene(SceneRecord, frozen=True, kw_only=True):
    """Everything that decides the picture. `Scene()` is the spinning cube. In a notebook it shows as its picture."""

    def set(self, key: str, value: Any) -> Self:
        """A new scene with the value at a dotted key changed. A new `kind` keeps the subject's size."""
        if not isinstance(key, str):
            raise _wrong_type("key", 'a dotted key such as "projection.near"', key)
        return with_key_set(self, key, value, image_size(self), _asset_cache)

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


def load(source: Source, *, z_up: bool = False, camera: str | int | None = None) -> Scene:
    """A scene file, a model (framed), a calibration, an exported PNG, a lesson by name, or a program's source.

    `camera` picks, by name or number, one of the cameras in a glTF file or a calibration.
    """
    opened = _open(source, z_up=z_up, camera=camera)
    if opened.assumption:
        warnings.warn(opened.assumption, stacklevel=2)
    return Scene(**msgspec.structs.asdict(opened.scene))


def load_mesh(path: str | os.PathLike[str]) -> Mesh:
    """An OBJ, STL, PLY or glTF model, in stored order, winding and units."""
    from frustumlab.formats.models import read_model

    return read_model(_as_path("path", path)).mesh


def load_cameras(path: str | os.PathLike[str], *, size: Size | None = None) -> "list[ListedCamera]":
    """The cameras of a camera file or a dataset's folder. `size` is that of the images, where the file gives none."""
    from frustumlab.camera.listed_camera import listed_camera
    from frustumlab.formats.cameras import read_dataset

    dataset = read_dataset(_as_path("path", path))
    if size is not None:
        dataset = dataset.with_size_where_open(checked_image_size(size))
    return [listed_camera(dataset, index) for index in range(len(dataset.cameras))]


def save(scene: SceneRecord, path: str | os.PathLike[str]) -> None:
    """Writes the scene as TOML, whole or not at all. A scene file that is there keeps its comments and order."""
    from frustumlab.formats.scene_file import write_scene

    if not isinstance(scene, SceneRecord):
        raise _wrong_type("scene", "a Scene", scene)
    write_scene(scene, _as_path("path", path))


def render(
    scene: SceneRecord | Source,
    size: Size | None = None,
    *,
    view: str = "camera",
    time: float | None = None,
    samples: int = 4,
    transparent: bool = False,
    theme: str = "dark",
) -> Pixels:
    """The picture as (height, width, 4) uint8 RGBA, top row first. Needs no display.

    `scene` may be anything that `load` takes. With no `time`, it is 0, or an exported PNG's own.
    """
    from frustumlab.export.pictures import open_image_exporter
    from frustumlab.export.request import Request

    request = Request(view, size, 0.0 if time is None else time, samples, transparent, theme)
    frame = _frame_of(scene, request, keeps_own_time=time is None)
    _warn_of_dataset(frame, view)
    request = replace(request, time=frame.time)
    if _is_program(scene) and view in ("camera", "depth"):
        request = replace(request, size=None)  # that of its window
    with open_image_exporter(request) as exporter:
        if shortfall := exporter.shortfall(frame):
            warnings.warn(shortfall, stacklevel=2)
        return exporter.draw(frame)


def render_depth(scene: SceneRecord | Source, size: Size | None = None, *, time: float | None = None) -> "DepthMap":
    """The distance along the camera's axis as (height, width) float32, top row first; 0 where nothing is drawn.

    It needs no OpenGL. The arguments are as for `render`.
    """
    from frustumlab.analysis.depth_map import depth_map
    from frustumlab.export.request import Request

    request = Request("depth", size, 0.0 if time is None else time)
    frame = _frame_of(scene, request, keeps_own_time=time is None)
    _warn_of_dataset(frame, "depth")
    return depth_map(frame)


def check(scene: SceneRecord | Source, size: Size | None = None, *, time: float | None = None) -> "list[Finding]":
    """What is wrong with the picture, the root cause first. `scene` and `time` are as for `render`."""
    from frustumlab.analysis.conventions.check import check_with_dataset
    from frustumlab.export.request import Request

    request = Request(size=size, time=0.0 if time is None else time)
    if isinstance(scene, str | os.PathLike) and _is_program(scene):
        from frustumlab.programs.diagnosis.report import check_program

        opened = _open(scene, request.size or DEFAULT_SIZE, seconds=request.time)
        assert opened.program
        if opened.assumption:
            warnings.warn(opened.assumption, stacklevel=2)
        return [*check_program(opened.program).findings]
    frame = _frame_of(scene, request, keeps_own_time=time is None)
    if frame.photo_misfit:
        warnings.warn(frame.photo_misfit, stacklevel=2)
    return check_with_dataset(frame).findings


def show(scene: SceneRecord | None = None) -> None:
    """Opens the window, and returns when it is closed."""
    if scene is not None and not isinstance(scene, SceneRecord):
        raise _wrong_type("scene", "a Scene, such as `load` returns", scene)

    from frustumlab_ui.app.launch import launch

    launch(scene)


def _open(
    source: Source,
    size: Size = DEFAULT_SIZE,
    *,
    z_up: bool = False,
    camera: str | int | None = None,
    seconds: float = 0.0,
) -> "Opened":
    from frustumlab.formats.sources import open_source

    if not isinstance(camera, str | Integral | None):
        raise _wrong_type("camera", "a name or a number", camera)
    opened = open_source(_as_path("source", source), size=size, z_up=z_up, camera=camera, seconds=seconds)
    _asset_cache.add(opened.meshes, opened.dataset)
    return opened


def _frame_of(scene: SceneRecord | Source, request: "Request", *, keeps_own_time: bool) -> "Frame":
    """The frame of a scene or a source. As on the command line, a model is framed for the size that is asked for."""
    from frustumlab.formats.given_values import scene_with_calibration_size
    from frustumlab.formats.sources import with_given_values
    from frustumlab.scene.frame import Frame

    time = request.time
    is_of_camera = request.view in ("camera", "depth")
    photo_size = checked_image_size(request.size) if is_of_camera and request.size is not None else None
    if isinstance(scene, str | os.PathLike):
        opened = _open(scene, DEFAULT_SIZE if request.size is None else request.size, seconds=time)
        opened = with_given_values(opened, {}, photo_size)
        if opened.assumption:
            warnings.warn(opened.assumption, stacklevel=3)
        scene = opened.scene
        if opened.program and is_of_camera:
            request = replace(request, size=None)
        if keeps_own_time:
            time = opened.time
    elif not isinstance(scene, SceneRecord):
        raise _wrong_type("scene", "a Scene, a file's path or a lesson's name", scene)
    scene = scene_with_calibration_size(scene, photo_size)
    assets = _asset_cache.load(scene)
    if note := missing_dataset_note(scene, assets):
        warnings.warn(note, stacklevel=3)
    return Frame(scene, request.image_size(scene), time, assets)


def _warn_of_dataset(frame: "Frame", view: str) -> None:
    if frame.dataset:
        from frustumlab.analysis.dataset_notes import dataset_notes

        for note in dataset_notes(frame, view):
            warnings.warn(note, stacklevel=3)


def _is_program(source: object) -> bool:
    from frustumlab.formats.programs import PROGRAM_SUFFIXES

    return isinstance(source, str | os.PathLike) and _as_path("source", source).suffix.lower() in PROGRAM_SUFFIXES


def _as_path(name: str, value: Source) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise _wrong_type(name, "a file's path", value)
    if "\0" in os.fsdecode(value):
        raise InputError(f"{name}: a path cannot hold a null character.")
    return Path(os.fsdecode(value))


def _wrong_type(name: str, wanted: str, value: object) -> InputError:
    return InputError(f"{name}: expected {wanted}, found {type(value).__name__}.")
