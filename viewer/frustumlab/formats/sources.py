"""Opens any source as a scene: a scene file, a model, a calibration, an exported PNG, a lesson or a program."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from frustumlab.camera.dataset import Dataset
from frustumlab.camera.dataset_layout import DatasetLayout
from frustumlab.camera.pose_words import changed_by_words
from frustumlab.common.errors import InputError, Progress, no_progress, suggestion
from frustumlab.editing.framing import framed
from frustumlab.editing.viewpoint import NO_VIEWPOINTS, Viewpoints
from frustumlab.formats.cameras import CALIBRATION_SUFFIXES, NotACameraFile, camera_file_in, read_dataset
from frustumlab.formats.files import MEGABYTE, errors_naming
from frustumlab.formats.given_values import dataset_with_values
from frustumlab.formats.lessons import lesson_named, lesson_paths, read_lesson
from frustumlab.formats.models import MODEL_SUFFIXES, MODEL_SUFFIXES_WITH_CAMERAS, OTHER_MODEL_SUFFIXES, read_model
from frustumlab.formats.programs import (
    PROGRAM_SUFFIXES,
    ProgramOptions,
    doubts_text,
    is_program,
    is_trace,
    open_program,
    open_trace,
)
from frustumlab.formats.scene_file import read_scene
from frustumlab.formats.scene_paths import files_of
from frustumlab.formats.scene_toml import parse_scene
from frustumlab.formats.starting_scenes import calibrated_scene, model_object, model_scene, with_model_in_world
from frustumlab.geometry.image_size import Size
from frustumlab.geometry.mesh import Mesh
from frustumlab.programs.source.projects import BUILD_FILES
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.scene import DEFAULT_SIZE, Scene, fixed_size, image_size

if TYPE_CHECKING:
    from frustumlab.programs.diagnosis.reading import Reading

__all__ = [
    "CALIBRATION_SUFFIXES",
    "MODEL_SUFFIXES",
    "PHOTO_SUFFIXES",
    "PROGRAM_SUFFIXES",
    "VIEWPOINT_SUFFIXES",
    "Opened",
    "dataset_in",
    "is_photo",
    "is_quick_to_open",
    "open_dataset",
    "open_lesson",
    "open_source",
    "read_cameras",
    "with_given_values",
    "with_model",
    "with_poses_read_as",
]

PHOTO_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff")
VIEWPOINT_SUFFIXES = (*CALIBRATION_SUFFIXES, *MODEL_SUFFIXES_WITH_CAMERAS)  # the files that can hold a camera
_MAIN_FILE = "For a program, name the file that it starts in."


@dataclass(frozen=True)
class Opened:
    """A source's scene, and what else was found in the source."""

    scene: Scene
    kind: str  # new, scene, lesson, model, calibration, picture, program or capture
    viewpoints: Viewpoints = NO_VIEWPOINTS
    time: float = 0.0
    assumption: str = ""  # what the file did not say, in words for the user
    meshes: Mapping[str, Mesh] = field(default_factory=dict)  # the models that were read on the way, by path
    files: tuple[Path, ...] = ()  # the source and the files that it names, which no output may replace
    scene_file: Path | None = None  # the source, if it is a scene file or a lesson
    program: "Reading | None" = None
    dataset: Dataset | None = None  # all that a calibration's file or folder holds
    camera_index: int = 0  # which of the dataset's cameras the scene looks through
    step: int = 0  # how many of a lesson's steps the scene has had
    before_steps: "Opened | None" = None  # the lesson as its file has it, if the scene or the program may differ


def open_source(
    source: str | os.PathLike[str],
    *,
    size: Size = DEFAULT_SIZE,
    z_up: bool = False,
    camera: str | int | None = None,
    progress: Progress = no_progress,
    program: ProgramOptions | None = None,
    seconds: float = 0.0,
    poses: str = "",
) -> Opened:
    """Reads a source. A model is framed for an image of `size`. `camera` picks one of the file's own cameras.

    For a program, `size` is that of a window that it does not size itself, and its clock reads `seconds`.
    `poses` has words for how a dataset's poses are to be read, where that is not its format's way.
    """
    path, program = Path(source), program or ProgramOptions()
    if is_program(path, program):
        if camera is not None:
            raise InputError(f"{path}: a program has no cameras to choose from.")
        reading = open_trace(path, program, progress) if is_trace(path) else open_program(path, program, size, seconds)
        read = tuple(Path(name).absolute() for name in ([path] if is_trace(path) else reading.run.files))
        return Opened(reading.scene, "program", assumption=doubts_text(reading), files=read, program=reading)
    file = camera_file_in(path) or path
    opened = _open(file, size, z_up, progress)
    with errors_naming(path):
        if poses:
            opened = replace(opened, dataset=with_poses_read_as(opened.dataset, poses))
        if opened.scene.program:
            opened = _with_lesson_program(opened, size, seconds)
        if opened.dataset:
            opened = open_dataset(opened.dataset, 0 if camera is None else opened.viewpoints.index(camera), poses)
        elif camera is not None:
            viewpoint = opened.viewpoints.at(opened.viewpoints.index(camera))
            opened = replace(opened, scene=viewpoint.applied_to(opened.scene))
    files = (opened.scene_file or file, *opened.files, *files_of(opened.scene, Assets(opened.meshes)))
    return replace(opened, files=tuple(each.absolute() for each in files))


def open_lesson(name: str) -> Opened:
    """A built-in lesson, whatever files the current folder has."""
    path = lesson_paths()[name]
    opened = Opened(read_lesson(name), "lesson", scene_file=path, files=(path,))
    return _with_lesson_program(opened, DEFAULT_SIZE, 0.0) if opened.scene.program else opened


def open_dataset(dataset: Dataset, camera_index: int, pose_words: str = "") -> Opened:
    """A scene that looks through one of the dataset's cameras. `pose_words` have already been applied to it."""
    viewpoints = Viewpoints.in_dataset(dataset)
    viewpoint = viewpoints.at(camera_index)
    return Opened(
        calibrated_scene(dataset, camera_index, pose_words),
        "calibration",
        viewpoints,
        assumption=viewpoint.assumption,
        files=dataset.files,
        dataset=dataset,
        camera_index=camera_index,
    )


def with_poses_read_as(dataset: Dataset | None, words: str) -> Dataset:
    if dataset is None or dataset.poses is None:
        raise InputError("--poses needs a camera file or a dataset that has poses.")
    return dataset.read_as(changed_by_words(dataset.poses.convention, words))


def with_model(opened: Opened, path: Path, progress: Progress = no_progress) -> Opened:
    """The calibration's scene with this model, as it is stored, in the place of the cube."""
    if opened.dataset is None:
        raise InputError("--model needs a camera file or a dataset as SOURCE.")
    mesh = read_model(path, progress).mesh
    item, size = model_object(path, mesh), image_size(opened.scene)
    meshes = {str(item.mesh): mesh}
    scene = with_model_in_world(Frame(opened.scene, size), item, mesh, DatasetLayout(opened.dataset))
    if not opened.dataset.is_posed(opened.camera_index):
        frame = Frame(scene, size, assets=Assets(meshes))
        scene = framed(frame, frame.shown_group)
    assumption = f"{opened.assumption} {mesh.remarks}".strip()
    return replace(opened, scene=scene, meshes=meshes, files=(*opened.files, *mesh.files), assumption=assumption)


def with_given_values(opened: Opened, values: Mapping[str, Any], size: Size | None) -> Opened:
    """A calibration opened again, with what its file left open taken from these dotted keys and this image size."""
    if opened.dataset is None:
        return opened
    dataset = dataset_with_values(opened.dataset, values, size, opened.camera_index)
    if dataset.cameras == opened.dataset.cameras and dataset.poses is opened.dataset.poses:
        return opened
    return replace(open_dataset(dataset, opened.camera_index, opened.scene.dataset.poses), files=opened.files)


def _open(path: Path, size: Size, z_up: bool, progress: Progress) -> Opened:
    suffix = path.suffix.lower()
    if path.name in BUILD_FILES:
        raise InputError(f"{path}: a build file is not read. {_MAIN_FILE}")
    if not suffix and not os.path.isfile(path):
        return _open_lesson(path)
    if suffix == ".toml":
        return Opened(read_scene(path), "scene", scene_file=path)
    if suffix in PHOTO_SUFFIXES:
        return _open_picture(path)
    if dataset := dataset_in(path, progress):
        return Opened(Scene(), "calibration", Viewpoints.in_dataset(dataset), dataset=dataset)
    return _open_model(path, size, z_up, progress)


def dataset_in(path: Path, progress: Progress = no_progress) -> Dataset | None:
    """The cameras of a camera file or a dataset's folder; None for any other kind of source."""
    suffix = path.suffix.lower()
    is_other_kind = suffix in (".toml", *PHOTO_SUFFIXES, *PROGRAM_SUFFIXES, *MODEL_SUFFIXES, *OTHER_MODEL_SUFFIXES)
    if not os.path.isdir(path) and (is_other_kind or not (suffix or os.path.exists(path))):
        return None
    try:
        return read_dataset(path, progress)
    except NotACameraFile:
        if suffix in CALIBRATION_SUFFIXES:
            raise
        return None


def is_quick_to_open(source: str) -> bool:
    """Whether the source is missing or small, and so can be tried before a window is up to show the progress."""
    is_small = os.path.isfile(source) and os.path.getsize(source) < MEGABYTE
    return not os.path.exists(source) or (is_small and not is_trace(Path(source)))


def is_photo(path: Path) -> bool:
    """Whether this is an image file with no scene embedded in it."""
    from frustumlab.formats.images import read_embedded_scene

    with errors_naming(path):
        suffix = path.suffix.lower()
        return suffix in PHOTO_SUFFIXES and (suffix != ".png" or read_embedded_scene(path) is None)


def read_cameras(path: Path, progress: Progress = no_progress) -> Dataset | Viewpoints:
    """The cameras in a calibration, or those in a model; at least one."""
    if dataset := dataset_in(path, progress):
        return dataset
    if viewpoints := read_model(path, progress).viewpoints:
        return Viewpoints.of(viewpoints)
    raise InputError(f"{path}: it has no cameras.")


def _open_lesson(path: Path) -> Opened:
    if name := lesson_named(str(path)):
        return Opened(read_lesson(name), "lesson", scene_file=lesson_paths()[name])
    if os.path.isdir(path):
        raise InputError(f"{path}: it is a folder with no COLMAP model or other dataset. {_MAIN_FILE}")
    raise InputError(f"{path}: no such file or lesson. {suggestion(str(path), lesson_paths())}")


def _with_lesson_program(opened: Opened, size: Size, seconds: float) -> Opened:
    """The lesson with its program's picture. That is not what the file holds, so saving must not replace the file."""
    from frustumlab.formats.lesson_programs import read_lesson_program

    reading = read_lesson_program(opened.scene, size, seconds)
    kind = "lesson" if opened.kind == "lesson" else "program"
    opened = Opened(reading.scene, kind, assumption=doubts_text(reading), files=opened.files, program=reading)
    return replace(opened, before_steps=opened)


def _open_model(path: Path, size: Size, z_up: bool, progress: Progress) -> Opened:
    model = read_model(path, progress)
    scene = model_scene(path, model.mesh, size, z_up=z_up)
    meshes = {str(scene.objects[0].mesh): model.mesh}
    return Opened(scene, "model", Viewpoints.of(model.viewpoints), assumption=model.mesh.remarks, meshes=meshes)


def _open_picture(path: Path) -> Opened:
    from frustumlab.formats.images import read_embedded_scene

    with errors_naming(path):
        embedded = read_embedded_scene(path) if path.suffix.lower() == ".png" else None
        if embedded is None:
            raise InputError("this picture holds no scene. To put it behind one, set photo.path.")
        scene = parse_scene(embedded.scene_text, path)
        if fixed_size(scene) != embedded.size:
            scene = scene.replace(image=scene.image.replace(width=embedded.size[0], height=embedded.size[1]))
    return Opened(scene, "picture", time=embedded.time)
