"""All that decides what the side view shows of a frame, for the window and for export alike."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.figures.marks import Marks
from frustumlab.figures.shapes import Shape
from frustumlab.figures.side_view.viewpoint import Preset, Viewpoint

if TYPE_CHECKING:
    from frustumlab.figures.comparison import Comparison

Space = Literal["world", "eye"]  # which of the two holds still


@dataclass(frozen=True, eq=False)
class SideViewSettings:
    space: Space = "eye"
    viewpoint: Viewpoint | Preset = "overview"  # a preset is fitted to each frame anew
    marks: Marks = field(default_factory=Marks)
    comparison: "Comparison | None" = None  # its frustum is shown too
    label_scale: float = 1.0  # how much larger than usual labels and lines are
    is_rough: bool = False  # shows only some of a large dataset, so that a slow renderer keeps up with a drag
    # These two are shown in the world only, and a preset fits them into the view too.
    extras: tuple[Shape, ...] = ()  # in the world. One Lines may hold thousands of segments; a Dot is painted singly
    other_cameras: tuple[tuple[str, DrawCamera], ...] = ()  # further frusta, each with its name

    def in_space(self, space: Space) -> "SideViewSettings":
        """The same for this space. A viewpoint means nothing in the other space, so the overview takes its place."""
        if space == self.space:
            return self
        return replace(self, space=space, viewpoint=self.viewpoint if isinstance(self.viewpoint, str) else "overview")
