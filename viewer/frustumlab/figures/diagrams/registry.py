"""Each diagram by its name as a view."""

from collections.abc import Callable, Sequence

from frustumlab.figures.diagrams.clipping import clipping
from frustumlab.figures.diagrams.depth_curve import depth_curve
from frustumlab.figures.diagrams.page import DrawnDiagram, Page, page_for
from frustumlab.figures.diagrams.pipeline import pipeline
from frustumlab.figures.diagrams.similar_triangles import similar_triangles
from frustumlab.figures.palette import Palette
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.frame import Frame

_DRAW: dict[str, Callable[[Frame, Page, Sequence[Frame]], DrawnDiagram]] = {
    "rays": similar_triangles,
    "pipeline": pipeline,
    "depth-curve": depth_curve,
    "clipping": clipping,
}


@allow_nan
def draw_diagram(
    name: str, frame: Frame, size: tuple[float, float], palette: Palette, fitted: Sequence[Frame] = ()
) -> DrawnDiagram:
    """The diagram for a picture of this shape. Given `fitted`, its axes fit those frames, and so hold still."""
    return _DRAW[name](frame, page_for(size, palette), fitted or [frame])
