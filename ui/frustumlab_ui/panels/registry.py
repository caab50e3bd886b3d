"""The list of panels. The docks, each workspace's default layout and View > Panels all follow from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name

from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.state.workspaces import CALIBRATE, DEBUG, EXPLORE, LEARN, WORKSPACES, Workspace


@dataclass(frozen=True)
class PanelEntry:
    id: str  # saved layouts and lessons refer to it, so it never changes
    title: str
    create: Callable[[PanelContext], Panel]
    upper: Sequence[Workspace] = ()  # the workspaces that have it in their upper group of tabs
    lower: Sequence[Workspace] = ()
    needs_scroll_area: bool = True  # False for a panel that scrolls itself, or that fills any size


def _lazy(name: str) -> Callable[[PanelContext], Panel]:
    """The constructor that "module:Class" names in this package. The module is imported when it is first called."""

    def create(context: PanelContext) -> Panel:
        panel: Panel = resolve_name(f"{__package__}.{name}")(context)
        return panel

    return create


# In the order of their tabs.
PANELS = (
    PanelEntry("lesson", "Lesson", _lazy("lesson:LessonPanel"), upper=[LEARN], needs_scroll_area=False),
    PanelEntry("source", "Source", _lazy("source:SourcePanel"), upper=[DEBUG], needs_scroll_area=False),
    PanelEntry("draws", "Draws", _lazy("draws:DrawsPanel"), upper=[DEBUG], needs_scroll_area=False),
    PanelEntry(
        "projection",
        "Projection",
        _lazy("projection:ProjectionPanel"),
        upper=[EXPLORE, DEBUG, CALIBRATE],
        lower=[LEARN],
    ),
    PanelEntry("camera", "Camera", _lazy("camera:CameraPanel"), upper=[EXPLORE, DEBUG], lower=[CALIBRATE]),
    PanelEntry("cameras", "Cameras", _lazy("cameras:CamerasPanel"), upper=[CALIBRATE]),
    PanelEntry("depth", "Depth", _lazy("depth:DepthPanel"), upper=[EXPLORE, DEBUG]),
    PanelEntry("objects", "Objects", _lazy("objects:ObjectsPanel"), upper=[EXPLORE, CALIBRATE]),
    PanelEntry("passes", "Passes", _lazy("passes:PassesPanel"), upper=[EXPLORE, DEBUG]),
    PanelEntry("display", "Display", _lazy("display:DisplayPanel"), upper=[EXPLORE, CALIBRATE]),
    PanelEntry("matrices", "Matrices", _lazy("matrices:MatricesPanel"), lower=WORKSPACES, needs_scroll_area=False),
    PanelEntry("section", "Section", _lazy("section:SectionPanel"), lower=[EXPLORE, LEARN], needs_scroll_area=False),
    PanelEntry("findings", "Findings", _lazy("findings:FindingsPanel"), lower=WORKSPACES),
    PanelEntry("pixel", "Pixel", _lazy("pixel:PixelPanel"), lower=[DEBUG]),
    PanelEntry("vertex", "Vertex", _lazy("vertex:VertexPanel"), lower=[DEBUG]),
    PanelEntry("precision", "Precision", _lazy("precision:PrecisionPanel"), lower=[EXPLORE], needs_scroll_area=False),
    PanelEntry("code", "Code", _lazy("code:CodePanel"), lower=[EXPLORE, CALIBRATE], needs_scroll_area=False),
)
