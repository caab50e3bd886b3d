"""The list of panels. The docks, each workspace's default layout and View > Panels all follow from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from frustumlab_ui.panels.camera import CameraPanel
from frustumlab_ui.panels.cameras import CamerasPanel
from frustumlab_ui.panels.code import CodePanel
from frustumlab_ui.panels.depth import DepthPanel
from frustumlab_ui.panels.display import DisplayPanel
from frustumlab_ui.panels.draws import DrawsPanel
from frustumlab_ui.panels.findings import FindingsPanel
from frustumlab_ui.panels.lesson import LessonPanel
from frustumlab_ui.panels.matrices import MatricesPanel
from frustumlab_ui.panels.objects import ObjectsPanel
from frustumlab_ui.panels.panel import Panel, PanelContext
from frustumlab_ui.panels.passes import PassesPanel
from frustumlab_ui.panels.pixel import PixelPanel
from frustumlab_ui.panels.precision import PrecisionPanel
from frustumlab_ui.panels.projection import ProjectionPanel
from frustumlab_ui.panels.section import SectionPanel
from frustumlab_ui.panels.source import SourcePanel
from frustumlab_ui.panels.vertex import VertexPanel
from frustumlab_ui.state.workspaces import CALIBRATE, DEBUG, EXPLORE, LEARN, WORKSPACES, Workspace


@dataclass(frozen=True)
class PanelEntry:
    id: str  # saved layouts and lessons refer to it, so it never changes
    title: str
    create: Callable[[PanelContext], Panel]
    upper: Sequence[Workspace] = ()  # the workspaces that have it in their upper group of tabs
    lower: Sequence[Workspace] = ()
    needs_scroll_area: bool = True  # False for a panel that scrolls itself, or that fills any size


# In the order of their tabs.
PANELS = (
    PanelEntry("lesson", "Lesson", LessonPanel, upper=[LEARN], needs_scroll_area=False),
    PanelEntry("source", "Source", SourcePanel, upper=[DEBUG], needs_scroll_area=False),
    PanelEntry("draws", "Draws", DrawsPanel, upper=[DEBUG], needs_scroll_area=False),
    PanelEntry("projection", "Projection", ProjectionPanel, upper=[EXPLORE, DEBUG, CALIBRATE], lower=[LEARN]),
    PanelEntry("camera", "Camera", CameraPanel, upper=[EXPLORE, DEBUG], lower=[CALIBRATE]),
    PanelEntry("cameras", "Cameras", CamerasPanel, upper=[CALIBRATE]),
    PanelEntry("depth", "Depth", DepthPanel, upper=[EXPLORE, DEBUG]),
    PanelEntry("objects", "Objects", ObjectsPanel, upper=[EXPLORE, CALIBRATE]),
    PanelEntry("passes", "Passes", PassesPanel, upper=[EXPLORE, DEBUG]),
    PanelEntry("display", "Display", DisplayPanel, upper=[EXPLORE, CALIBRATE]),
    PanelEntry("matrices", "Matrices", MatricesPanel, lower=WORKSPACES, needs_scroll_area=False),
    PanelEntry("section", "Section", SectionPanel, lower=[EXPLORE, LEARN], needs_scroll_area=False),
    PanelEntry("findings", "Findings", FindingsPanel, lower=WORKSPACES),
    PanelEntry("pixel", "Pixel", PixelPanel, lower=[DEBUG]),
    PanelEntry("vertex", "Vertex", VertexPanel, lower=[DEBUG]),
    PanelEntry("precision", "Precision", PrecisionPanel, lower=[EXPLORE], needs_scroll_area=False),
    PanelEntry("code", "Code", CodePanel, lower=[EXPLORE, CALIBRATE], needs_scroll_area=False),
)
