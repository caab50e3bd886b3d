"""What the window shows at one moment, as an export needs to know it."""

from dataclasses import dataclass, replace

from frustumlab.export.request import CHARTS, Request
from frustumlab.geometry.image_size import LARGEST_SIDE, Size
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import DEFAULT_SIZE, fixed_size


@dataclass(frozen=True)
class OnScreen:
    frame: Frame
    request: Request  # the time, theme, viewpoint, marks and comparison
    camera_view_size: Size
    side_view_size: Size

    @property
    def side_view_name(self) -> str:
        """The request's view that the side view shows now, or the diagram that is in its place."""
        if self.frame.diagram.show != "none":
            return self.frame.diagram.show
        return "world" if self.request.side_view.space == "world" else "side"

    def has_own_size(self, view: str) -> bool:
        """Whether the view is just an image whose size the scene gives."""
        is_one_image = view in ("camera", "depth") and not self.request.is_side_by_side
        return is_one_image and fixed_size(self.frame.scene) is not None

    def size(self, view: str, factor: int = 1) -> Size:
        """The size of a view other than a plot, times the factor."""
        if self.has_own_size(view):
            width, height = self.frame.size
        elif view in ("side", "world"):
            width, height = self.side_view_size
        elif view == "both":
            width, height = 2 * self.camera_view_size[0], self.camera_view_size[1]
        else:
            width, height = self.camera_view_size
        scale = min(factor, LARGEST_SIDE / max(width, height))
        return max(1, round(scale * width)), max(1, round(scale * height))

    def usual_request(self, view: str) -> Request:
        """The view at the scene's own size, or else twice as large as on the screen."""
        if view in CHARTS:
            return replace(self.request, view=view, size=DEFAULT_SIZE)
        return replace(self.request, view=view, size=self.size(view, 1 if self.has_own_size(view) else 2))
