"""What to draw."""

import math
from dataclasses import dataclass, field

from frustumlab.common.errors import InputError, suggestion
from frustumlab.figures.palette import THEMES
from frustumlab.figures.side_view import Orbit
from frustumlab.geometry.image_size import LARGEST_SIDE, Size, check_size
from frustumlab.scene.scene import DEFAULT_SIZE, Scene, fixed_size

VIEWS = ("camera", "side", "both", "depth", "section", "precision")
CHARTS = ("section", "precision")
PLANES = ("side", "top")


@dataclass(frozen=True)
class Request:
    view: str = "camera"
    size: Size | None = None
    time: float = 0.0
    samples: int = 4
    transparent: bool = False
    theme: str = "dark"
    plane: str = "side"  # of the section
    orbit: Orbit = field(default_factory=Orbit)
    selected: int | None = None  # whose vanishing points are drawn

    def __post_init__(self) -> None:
        for name, value, known in (
            ("view", self.view, VIEWS),
            ("theme", self.theme, THEMES),
            ("plane", self.plane, PLANES),
        ):
            if value not in known:
                raise InputError(f'{name}: "{value}" is unknown. {suggestion(str(value), known)}')
        if self.size is not None:
            check_size(self.size)
        if not 1 <= self.samples <= 16:
            raise InputError(f"samples: expected 1 to 16, found {self.samples}.")
        if not abs(self.time) < 1e12:
            raise InputError(f"time: expected seconds, found {self.time}.")

    @property
    def supersample(self) -> int:
        return 1 << math.ceil(math.log(self.samples, 4))

    def output_size(self, scene: Scene) -> Size:
        own = fixed_size(scene)
        if self.size is not None:
            return int(self.size[0]), int(self.size[1])
        if own is not None and self.view == "both":
            return min(2 * own[0], LARGEST_SIDE), own[1]
        return DEFAULT_SIZE if own is None else (min(own[0], LARGEST_SIDE), min(own[1], LARGEST_SIDE))

    def image_size(self, scene: Scene) -> Size:
        """Of the camera's picture, which decides the frustum's shape."""
        width, height = self.output_size(scene)
        if self.view in ("camera", "depth"):
            return width, height
        return fixed_size(scene) or (max(1, width // 2) if self.view == "both" else width, height)
