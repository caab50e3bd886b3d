"""The settings of an exported picture: which view, its size, time, antialiasing and theme."""

from collections.abc import Collection
from dataclasses import dataclass, field
from numbers import Real

from frustumlab.common.errors import InputError, suggestion
from frustumlab.figures.palette import THEMES
from frustumlab.figures.side_view.settings import SideViewSettings
from frustumlab.geometry.image_size import LARGEST_SIDE, Size, checked_image_size
from frustumlab.scene.diagram import DIAGRAMS
from frustumlab.scene.scene import DEFAULT_SIZE, Scene, fixed_size

VIEWS = ("camera", "side", "both", "depth", "section", "precision", "world", *DIAGRAMS)
CHARTS = ("section", "precision", *DIAGRAMS)
PLANES = ("side", "top")
VECTOR_SUFFIXES = (".svg", ".pdf")
DEPTH_MAP_SUFFIX = ".npy"
SUFFIXES_WITHOUT_OPENGL = (*VECTOR_SUFFIXES, DEPTH_MAP_SUFFIX)


@dataclass(frozen=True)
class Request:
    view: str = "camera"
    size: Size | None = None
    time: float = 0.0
    samples: int = 4
    transparent: bool = False
    theme: str = "dark"
    plane: str = "side"  # of the section
    # Its marks and its comparison show in the other views too.
    # Its space counts for "both" only: "side" is always eye space.
    side_view: SideViewSettings = field(default_factory=SideViewSettings)
    # The rest is for exporting what a window shows.
    screen_image: Size | None = None  # the camera's image there, so that the frustum keeps its shape
    keeps_background: bool = False  # even if it was not chosen, and so would follow the theme
    depth_question: tuple[float, float] | None = None  # the distance and the gap that the precision plot marks
    line_scale: float | None = None  # pixels to a unit of lines and text, where the picture's size is not to decide

    def __post_init__(self) -> None:
        _check_choice("view", self.view, VIEWS)
        _check_choice("theme", self.theme, THEMES)
        _check_choice("plane", self.plane, PLANES)
        if self.size is not None:
            checked_image_size(self.size)
        if not (_is_number(self.samples) and 1 <= self.samples <= 16):
            raise InputError(f"samples: expected 1 to 16, found {self.samples!r}.")
        if not (_is_number(self.time) and abs(self.time) < 1e12):
            raise InputError(f"time: expected seconds, found {self.time!r}.")
        if isinstance(self.transparent, str):  # "false" would count as true
            raise InputError(f"transparent: expected True or False, found {self.transparent!r}.")

    @property
    def supersample(self) -> int:
        """Samples along each side of a pixel: 1, 2 or 4, the fewest that give `samples` in all."""
        return next(side for side in (1, 2, 4) if side * side >= self.samples)

    @property
    def is_side_by_side(self) -> bool:
        comparison = self.side_view.comparison
        return comparison is not None and comparison.wipe is None

    def output_size(self, scene: Scene) -> Size:
        """The size of the whole picture: the one asked for, or else the scene's own, or else the default.

        A diagram is no picture of the scene's, so it does not take its size.
        """
        if self.size is not None:
            return int(self.size[0]), int(self.size[1])
        scene_size = fixed_size(scene)
        if scene_size is None or self.view in DIAGRAMS:
            return DEFAULT_SIZE
        width, height = scene_size
        if self.view == "both":
            return min(2 * width, LARGEST_SIDE), height
        return min(width, LARGEST_SIDE), min(height, LARGEST_SIDE)

    def image_size(self, scene: Scene) -> Size:
        """The size of the camera's image, which decides the frustum's shape."""
        width, height = self.output_size(scene)
        if self.view in ("camera", "depth") and not self.is_side_by_side:
            return width, height
        if self.screen_image:
            return self.screen_image
        if self.view == "both":
            width = max(1, width // 2)
        return fixed_size(scene) or (width, height)


def _is_number(value: object) -> bool:
    return isinstance(value, Real)


def _check_choice(name: str, value: str, known: Collection[str]) -> None:
    if not isinstance(value, str) or value not in known:
        raise InputError(f'{name}: "{value}" is unknown. {suggestion(str(value), known)}')
