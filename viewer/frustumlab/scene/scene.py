"""The scene: one immutable value that is saved, compared and undone."""

from typing import Annotated, Any

from msgspec.structs import astuple

from frustumlab.camera.clip_rules import API_RULES, ClipRules
from frustumlab.camera.poses import AnyPose, LookAt
from frustumlab.camera.projections import AnyProjection, Perspective
from frustumlab.geometry.image_size import Size
from frustumlab.records.declarations import FieldSpec
from frustumlab.records.fields import FieldError, Record
from frustumlab.records.keys import get_value
from frustumlab.scene.dataset_settings import DatasetSettings
from frustumlab.scene.diagram import Diagram
from frustumlab.scene.goals import Goal
from frustumlab.scene.objects import SceneObject
from frustumlab.scene.passes import Pass
from frustumlab.scene.settings import Display, Image, Photo, Style
from frustumlab.scene.state import State
from frustumlab.scene.steps import Step

DEFAULT_SIZE = (1280, 720)
MOST_OBJECTS = 10_000
MOST_PASSES = 1000
_ONLY_PASS = (Pass(),)


class Scene(Record, frozen=True, kw_only=True, eq=False):
    """Everything that decides the picture. `Scene()` is the spinning cube."""

    title: Annotated[str, FieldSpec("Title", "Shown above a lesson, and as a vector figure's title.")] = ""
    chapter: Annotated[str, FieldSpec("Chapter", "The part of a course that the lesson belongs to.")] = ""
    notes: Annotated[str, FieldSpec("Notes", "Markdown with formulas, shown in the Lesson panel.")] = ""
    details: Annotated[str, FieldSpec("Details", "More of the same: behind More in the panel, and in a handout.")] = ""
    program: Annotated[str, FieldSpec("Program", "Source text, which then gives the lesson its picture.")] = ""
    language: Annotated[str, FieldSpec("Language", "Of `program`, as for `--language`.")] = "c++"
    exercise: Annotated[bool, FieldSpec("Exercise", "The window hides the findings until they are asked for.")] = False
    image: Annotated[Image, FieldSpec("Image", "The picture's size and background.")] = Image()
    projection: Annotated[AnyProjection, FieldSpec("Projection", "From eye space to clip space.")] = Perspective()
    camera: Annotated[AnyPose, FieldSpec("Camera", "From the world to eye space.")] = LookAt()
    state: Annotated[State, FieldSpec("State", "Depth and culling.")] = State()
    style: Annotated[Style, FieldSpec("Style", "How triangles are drawn.")] = Style()
    display: Annotated[Display, FieldSpec("Display", "Aids drawn over the picture or instead of it.")] = Display()
    photo: Annotated[Photo, FieldSpec("Photo", "A photo behind the scene.")] = Photo()
    dataset: Annotated[DatasetSettings, FieldSpec("Dataset", "Other cameras, and sparse points.")] = DatasetSettings()
    diagram: Annotated[Diagram, FieldSpec("Diagram", "What the teaching diagrams show.")] = Diagram()
    passes: Annotated[
        tuple[Pass, ...],
        FieldSpec("Passes", "Drawn in this order. With none, the scene is one pass.", limits=(0, MOST_PASSES)),
    ] = ()
    objects: Annotated[
        tuple[SceneObject, ...], FieldSpec("Objects", "Drawn in this order within each pass.", limits=(0, MOST_OBJECTS))
    ] = (SceneObject(rotation=(25.0, 35.0, 0.0), spin=30.0, spin_axis=(0.0, 1.0, 0.5)),)
    steps: Annotated[
        tuple[Step, ...], FieldSpec("Steps", "A lesson's steps; each builds on those before.", limits=(0, 100))
    ] = ()
    goals: Annotated[
        tuple[Goal, ...], FieldSpec("Goals", "An exercise is solved when all are met at once.", limits=(0, 20))
    ] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        count = len(self.all_passes)
        if self.display.shown_pass >= count:
            raise FieldError("display.shown_pass", _no_such_pass(self.display.shown_pass, count))
        for index, item in enumerate(self.objects):
            if item.passes and item.passes[-1] >= count:
                raise FieldError(f"objects.{index}.passes", _no_such_pass(item.passes[-1], count))

    def __eq__(self, other: object) -> bool:
        """Compares by value, whatever the class: the public Scene is a subclass."""
        return isinstance(other, Scene) and astuple(self) == astuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(astuple(self))

    @property
    def all_passes(self) -> tuple[Pass, ...]:
        """The passes that it lists, or else its one plain pass."""
        return self.passes or _ONLY_PASS

    def get(self, key: str) -> Any:
        """The value at a dotted key, such as "objects.0.position"."""
        return get_value(self, key)


def _no_such_pass(index: int, count: int) -> str:
    return f"there is no pass {index}: the scene has {count}, counted from 0."


def clip_rules(scene: Scene) -> ClipRules:
    return API_RULES[scene.state.api]


def fixed_size(scene: Scene) -> Size | None:
    """The image size that the scene asks for, if any. A side that is left out keeps the usual shape."""
    width, height = scene.image.width, scene.image.height
    shape_width, shape_height = scene.projection.image_size or DEFAULT_SIZE
    if width and height:
        return width, height
    if width:
        return width, max(1, round(width * shape_height / shape_width))
    if height:
        return max(1, round(height * shape_width / shape_height)), height
    return scene.projection.image_size


def image_size(scene: Scene) -> Size:
    """The size of the scene's picture where nothing else decides it."""
    return fixed_size(scene) or DEFAULT_SIZE


def turn_seconds(scene: Scene) -> float:
    """How long the slowest spinning object takes to turn once; 0 if nothing spins."""
    return max((360 / abs(item.spin) for item in scene.objects if abs(item.spin) > 1e-6), default=0.0)
