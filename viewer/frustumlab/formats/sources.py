"""Whatever can be opened, as a scene: a scene file, a model, a calibration, an exported PNG or a lesson."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from frustumlab.camera.projections import Intrinsics
from frustumlab.common.errors import InputError, Progress, no_progress, suggestion
from frustumlab.common.numbers import round_down, round_up
from frustumlab.editing.navigation import framed, from_above
from frustumlab.editing.viewpoint import Viewpoint, choose_viewpoint
from frustumlab.formats.files import about
from frustumlab.formats.lessons import lesson_paths, read_lesson
from frustumlab.formats.scene_file import parse_scene, read_scene
from frustumlab.geometry import linalg
from frustumlab.geometry.image_size import Size
from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.scene import DEFAULT_SIZE, Scene, SceneObject, fixed_size, image_size

MODEL_SUFFIXES = (".obj", ".stl", ".ply", ".gltf", ".glb")
CALIBRATION_SUFFIXES = (".yaml", ".yml", ".txt")
PHOTO_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff")
_MOST_TRIANGLES_WITH_EDGES = 200_000  # beyond this, edge lines are mostly noise, and take longer than the picture


@dataclass(frozen=True)
class Opened:
    scene: Scene
    kind: str  # new, scene, lesson, model, calibration or picture
    viewpoints: tuple[Viewpoint, ...] = ()
    time: float = 0.0
    assumption: str = ""
    meshes: Mapping[str, Mesh] = field(default_factory=dict)  # the models that were read on the way, by path


def open_source(
    source: str | os.PathLike[str],
    *,
    size: Size = DEFAULT_SIZE,
    z_up: bool = False,
    camera: str | int | None = None,
    progress: Progress = no_progress,
) -> Opened:
    """`size` is the picture that a model is framed for. `camera` picks one of the file's own."""
    path = Path(source)
    opened = _open(path, size, z_up, progress)
    if camera is None:
        return opened
    with about(path):
        viewpoint = choose_viewpoint(opened.viewpoints, camera)
    return replace(
        opened,
        scene=calibrated_scene(viewpoint) if opened.kind == "calibration" else viewpoint.applied_to(opened.scene),
    )


def _open(path: Path, size: Size, z_up: bool, progress: Progress) -> Opened:
    path = path / "cameras.txt" if os.path.isfile(path / "cameras.txt") else path  # a COLMAP model is a folder
    suffix = path.suffix.lower()
    if not suffix and not os.path.isfile(path):
        if str(path).lower() in lesson_paths():
            return Opened(read_lesson(str(path).lower()), "lesson")
        if os.path.isdir(path):
            raise InputError(f"{path}: it is a folder, not a file.")
        raise InputError(f"{path}: no such file or lesson. {suggestion(str(path), lesson_paths())}")
    if suffix == ".toml":
        return Opened(read_scene(path), "scene")
    if suffix in CALIBRATION_SUFFIXES:
        viewpoints = read_viewpoints(path, progress)
        return Opened(calibrated_scene(viewpoints[0]), "calibration", viewpoints, assumption=viewpoints[0].assumption)
    if suffix in PHOTO_SUFFIXES:
        return _open_picture(path)
    return _open_model(path, size, z_up, progress)


def is_quick_to_open(source: str) -> bool:
    """Otherwise a window should be up first, to show the progress."""
    return not os.path.exists(source) or (os.path.isfile(source) and os.path.getsize(source) < 1 << 20)


def is_photo(path: Path) -> bool:
    """An image that carries no scene."""
    from frustumlab.formats.images import read_embedded

    with about(path):
        suffix = path.suffix.lower()
        return suffix in PHOTO_SUFFIXES and (suffix != ".png" or read_embedded(path) is None)


def read_viewpoints(path: Path, progress: Progress = no_progress) -> tuple[Viewpoint, ...]:
    """The cameras in a calibration or a model; at least one."""
    if path.suffix.lower() == ".txt":
        from frustumlab.formats.colmap import read_colmap

        return read_colmap(path, progress)
    if path.suffix.lower() in CALIBRATION_SUFFIXES:
        from frustumlab.formats.calibration import read_calibration

        return read_calibration(path)
    from frustumlab.formats.models import read_model

    if viewpoints := read_model(path, progress).viewpoints:
        return viewpoints
    raise InputError(f"{path}: it has no cameras.")


def _open_model(path: Path, size: Size, z_up: bool, progress: Progress) -> Opened:
    from frustumlab.formats.models import read_model

    model = read_model(path, progress)
    item = SceneObject(mesh=str(path))
    meshes = {str(item.mesh): model.mesh}
    scene = from_above(Scene(objects=(item,)), z_up=z_up)
    scene = scene.set("style.edges", len(model.mesh.faces) <= _MOST_TRIANGLES_WITH_EDGES)
    return Opened(framed(Frame(scene, size, assets=Assets(meshes))), "model", model.viewpoints, meshes=meshes)


def _open_picture(path: Path) -> Opened:
    from frustumlab.formats.images import read_embedded

    with about(path):
        embedded = read_embedded(path) if path.suffix.lower() == ".png" else None
        if embedded is None:
            raise InputError("this picture holds no scene. To put it behind one, set photo.path.")
        scene = parse_scene(embedded.scene_text, path.parent)
        if fixed_size(scene) != embedded.size:
            scene = scene.set("image.width", embedded.size[0]).set("image.height", embedded.size[1])
    return Opened(scene, "picture", time=embedded.time)


def calibrated_scene(viewpoint: Viewpoint) -> Scene:
    """A cube to look at: on the world's origin if the camera sees that, as it does a chessboard's corner."""
    scene = viewpoint.applied_to(Scene())
    assert isinstance(scene.projection, Intrinsics)
    frame = Frame(scene, image_size(scene))
    if viewpoint.camera is None:
        return framed(frame)
    origin = linalg.transform(frame.gl_projection @ frame.view, np.zeros(3))
    distance = float(origin[3]) if np.abs(origin[:2]).max() < origin[3] else 0.0
    position = np.zeros(3) if distance else linalg.project(linalg.inverse(frame.view), (0, 0, -4))
    distance = distance or 4.0
    side = round_down(0.25 * distance * min(frame.size) / max(abs(scene.projection.fy), min(frame.size) / 2))
    cube = SceneObject(position=linalg.as_vector(position), scale=(side, side, side))
    planes = scene.projection.replace(near=round_down(distance / 20), far=round_up(50 * distance))
    return scene.replace(objects=(cube,), projection=planes)
