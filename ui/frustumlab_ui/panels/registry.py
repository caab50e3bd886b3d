"""The list of panels. The docks, their default layout and View > Panels all follow from it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from frustumlab_ui.panels.camera import CameraPanel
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


class Place(Enum):
    """A group of tabs in the default layout."""

    LEFT_TOP = auto()
    LEFT_BOTTOM = auto()
    RIGHT_TOP = auto()
    RIGHT_BOTTOM = auto()
    BOTTOM = auto()


@dataclass(frozen=True)
class PanelEntry:
    id: str  # saved layouts and lessons refer to it, so it never changes
    title: str
    place: Place
    create: Callable[[PanelContext], Panel]
    needs_scroll_area: bool = True  # False for a panel that scrolls itself, or that fills any size


# In the order of their tabs. The first in each place starts in front.
PANELS = (
    PanelEntry("projection", "Projection", Place.LEFT_TOP, ProjectionPanel),
    PanelEntry("camera", "Camera", Place.LEFT_BOTTOM, CameraPanel),
    PanelEntry("depth", "Depth", Place.LEFT_BOTTOM, DepthPanel),
    PanelEntry("objects", "Objects", Place.LEFT_BOTTOM, ObjectsPanel),
    PanelEntry("passes", "Passes", Place.LEFT_BOTTOM, PassesPanel),
    PanelEntry("display", "Display", Place.LEFT_BOTTOM, DisplayPanel),
    PanelEntry("findings", "Findings", Place.RIGHT_TOP, FindingsPanel),
    PanelEntry("lesson", "Lesson", Place.RIGHT_TOP, LessonPanel, needs_scroll_area=False),
    PanelEntry("matrices", "Matrices", Place.RIGHT_BOTTOM, MatricesPanel),
    PanelEntry("pixel", "Pixel", Place.RIGHT_BOTTOM, PixelPanel),
    PanelEntry("vertex", "Vertex", Place.RIGHT_BOTTOM, VertexPanel),
    PanelEntry("code", "Code", Place.RIGHT_BOTTOM, CodePanel, needs_scroll_area=False),
    PanelEntry("section", "Section", Place.BOTTOM, SectionPanel, needs_scroll_area=False),
    PanelEntry("precision", "Depth precision", Place.BOTTOM, PrecisionPanel, needs_scroll_area=False),
    PanelEntry("source", "Source", Place.BOTTOM, SourcePanel, needs_scroll_area=False),
    PanelEntry("draws", "Draws", Place.BOTTOM, DrawsPanel, needs_scroll_area=False),
)
