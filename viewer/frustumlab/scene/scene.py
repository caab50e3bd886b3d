"""The scene: one immutable value that is saved, compared and undone."""

import math
import os
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeVar

import numpy as np
from msgspec.structs import astuple

from frustumlab.camera.clip_rules import API_RULES, ClipRules
from frustumlab.camera.poses import Camera, LookAt, convert_camera
from frustumlab.camera.projections import Intrinsics, Perspective, Projection, convert_projection
from frustumlab.common.numbers import significant
from frustumlab.geometry import linalg
from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.geometry.image_size import Size
from frustumlab.geometry.linalg import Array, Vector3
from frustumlab.geometry.mesh import Mesh
from frustumlab.records.fields import Doc, FieldError, Record, fields_of, record_of_kind
from frustumlab.records.keys import get_value, with_value
from frustumlab.scene.settings import Display, Image, Photo, State, Style

DEFAULT_SIZE = (1280, 720)


class SceneObject(Record, frozen=True, kw_only=True):
    name: Annotated[str, Doc("Name", "What findings and labels call it; the mesh's name if left out.")] = ""
    mesh: Annotated[
        str | Mesh, Doc("Mesh", f"{', '.join(SHAPES)}, or a model's path, relative to the scene file.", shape="mesh")
    ] = "cube"
    color: Annotated[
        str | None,
        Doc("Colour", "One colour for the whole object.", "glUniform3f", unset="the mesh's own", shape="color"),
    ] = None
    position: Annotated[Vector3, Doc("Position", "Applied last.", "glTranslatef(x, y, z)")] = (0.0, 0.0, 0.0)
    rotation: Annotated[Vector3, Doc("Rotation", "About x, then y, then z.", "glRotatef", unit="°")] = (0.0, 0.0, 0.0)
    scale: Annotated[
        Vector3, Doc("Scale", "Applied first. A negative one mirrors, and reverses the winding.", "glScalef(x, y, z)")
    ] = (1.0, 1.0, 1.0)
    spin: Annotated[
        float, Doc("Spin", "About its position, after the rotation.", "glRotatef", unit="°/s", slider=(-180, 180))
    ] = 0.0
    spin_axis: Annotated[Vector3, Doc("Spin axis", "In the world; right-handed.", "glRotatef")] = (0.0, 1.0, 0.0)
    reverse_winding: Annotated[
        bool,
        Doc("Reverse winding", "Draws this object with the other front face, as a mirrored one needs.", "glFrontFace"),
    ] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.name:
            stem = os.path.splitext(os.path.basename(self.mesh))[0] if isinstance(self.mesh, str) else "mesh"
            self._settle("name", stem)

    @property
    def model_path(self) -> str | None:
        return self.mesh if isinstance(self.mesh, str) and self.mesh not in SHAPES else None

    def matrix(self, time: float) -> Array:
        matrix = linalg.scaling(*self.scale)
        for axis, degrees in zip(
            np.vstack([np.eye(3), self.spin_axis]), (*self.rotation, self.spin * time), strict=True
        ):
            if degrees:
                matrix = linalg.rotation(axis, degrees) @ matrix
        matrix[:3, 3] = self.position
        return matrix


class Step(Record, frozen=True, kw_only=True):
    text: Annotated[str, Doc("Text", "What to try, and what to look for.")] = ""
    set: Annotated[
        dict[str, Any], Doc("Changes", "The keys that the step changes, as for `--set`.", shape="changes")
    ] = {}  # noqa: RUF012 - msgspec copies it
    panel: Annotated[
        Literal[
            "projection",
            "camera",
            "depth",
            "objects",
            "display",
            "matrices",
            "pixel",
            "vertex",
            "findings",
            "code",
            "section",
            "precision",
        ]
        | None,
        Doc("Panel", "The panel that the step brings forward.", unset="none"),
    ] = None


class Scene(Record, frozen=True, kw_only=True, eq=False):
    """Everything that decides the picture. `Scene()` is the spinning cube."""

    title: Annotated[str, Doc("Title", "Shown above a lesson, and as a vector figure's title.")] = ""
    notes: Annotated[str, Doc("Notes", "Plain text, shown in the Lesson panel.")] = ""
    exercise: Annotated[bool, Doc("Exercise", "The window hides the findings until they are asked for.")] = False
    image: Annotated[Image, Doc("Image", "The picture's size and background.")] = Image()
    projection: Annotated[Projection, Doc("Projection", "From eye space to clip space.")] = Perspective()
    camera: Annotated[Camera, Doc("Camera", "From the world to eye space.")] = LookAt()
    state: Annotated[State, Doc("State", "Depth and culling.")] = State()
    style: Annotated[Style, Doc("Style", "How triangles are drawn.")] = Style()
    display: Annotated[Display, Doc("Display", "Aids drawn over the picture or instead of it.")] = Display()
    photo: Annotated[Photo, Doc("Photo", "A photo behind the scene.")] = Photo()
    objects: Annotated[tuple[SceneObject, ...], Doc("Objects", "Drawn in this order.", limits=(0, 1000))] = (
        SceneObject(rotation=(25.0, 35.0, 0.0), spin=30.0, spin_axis=(0.0, 1.0, 0.5)),
    )
    steps: Annotated[
        tuple[Step, ...], Doc("Steps", "A lesson's steps; each builds on those before.", limits=(0, 100))
    ] = ()

    def __eq__(self, other: object) -> bool:
        """By value, whatever the class: the public Scene is a subclass that can also draw itself."""
        return isinstance(other, Scene) and astuple(self) == astuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(astuple(self))

    def get(self, key: str) -> Any:
        """The value at a dotted key, such as "objects.0.position"."""
        return get_value(self, key)

    def set(self, key: str, value: Any) -> Self:
        """A new scene with the value at a dotted key changed. A new `kind` keeps the subject's size."""
        return edited(self, {key: value}, image_size(self))

    def add(self, mesh: Any, **values: Any) -> Self:
        """A new scene with one more object, drawn last. The camera stays."""
        return self.set("objects", (*self.objects, {"mesh": mesh, **values}))


AnyScene = TypeVar("AnyScene", bound=Scene)


def clip_rules(scene: Scene) -> ClipRules:
    return API_RULES[scene.state.api]


def fixed_size(scene: Scene) -> Size | None:
    """The image size that the scene asks for, if any."""
    width, height = scene.image.width, scene.image.height
    if width and height:
        return width, height
    own = (scene.projection.width, scene.projection.height) if isinstance(scene.projection, Intrinsics) else None
    across, down = own or DEFAULT_SIZE
    if width:
        return width, max(1, round(width * down / across))
    return (max(1, round(height * across / down)), height) if height else own


def image_size(scene: Scene) -> Size:
    return fixed_size(scene) or DEFAULT_SIZE


def turn_seconds(scene: Scene) -> float:
    """How long the slowest spinning object takes to turn once; 0 if nothing spins."""
    return max((360 / abs(item.spin) for item in scene.objects if abs(item.spin) > 1e-6), default=0.0)


def subject_distance(scene: Scene) -> float:
    """How far off the thing being looked at is: the target, or else the objects' middle."""
    if isinstance(scene.camera, LookAt):
        distance = math.dist(scene.camera.eye, scene.camera.target)
    else:
        middle = np.mean([item.position for item in scene.objects] or [(0, 0, 0)], axis=0)
        distance = abs(float(linalg.transform(scene.camera.matrix(), middle)[2]))
    return distance if 1e-30 < distance < 1e30 else 1.0


def edited(scene: AnyScene, changes: Mapping[str, Any], size: Size) -> AnyScene:
    """The scene with each dotted key changed in turn, for a picture of this size."""
    for key, value in changes.items():
        if key in ("projection.kind", "camera.kind"):
            scene = _with_kind(scene, key.partition(".")[0], value, size)
        else:
            before, scene = scene, with_value(scene, key, value)
            if key == "projection.fov_y":
                scene = _dolly_zoomed(before, scene)
    return scene


def after_steps(scene: Scene, count: int, size: Size) -> Scene:
    """A lesson once its first steps have been applied."""
    for index, step in enumerate(scene.steps[:count]):
        try:
            scene = edited(scene, step.set, size)
        except FieldError as error:
            raise FieldError(f"steps.{index}.set.{error.key}", error.cause) from None
    return scene


def _with_kind(scene: AnyScene, table: str, name: Any, size: Size) -> AnyScene:
    try:
        kind = record_of_kind(fields_of(Scene)[table], name)
    except FieldError as error:
        raise FieldError(f"{table}.kind", error.cause) from None
    distance = subject_distance(scene)
    if table == "camera":
        return scene.replace(camera=convert_camera(scene.camera, kind, distance))
    return scene.replace(projection=convert_projection(scene.projection, kind, distance, size, clip_rules(scene)))


def _dolly_zoomed(before: Scene, after: AnyScene) -> AnyScene:
    camera, old, new = after.camera, before.projection, after.projection
    if not (isinstance(camera, LookAt) and camera.dolly_zoom):
        return after
    assert isinstance(old, Perspective) and isinstance(new, Perspective)
    if not (1e-6 < old.fov_y < 180 and 1e-6 < new.fov_y < 180):
        return after
    factor = math.tan(math.radians(old.fov_y) / 2) / math.tan(math.radians(new.fov_y) / 2)
    eye = np.add(camera.target, np.subtract(camera.eye, camera.target) * factor)
    # Far keeps its place in the world. Near scales instead, so that it never passes the eye.
    far = new.far + subject_distance(after) * (factor - 1)
    planes = new.replace(near=significant(new.near * factor, 8), far=significant(far, 8))
    return after.replace(camera=camera.replace(eye=linalg.as_vector(eye, 8)), projection=planes)
