"""The smallest gap that each kind of depth buffer can tell apart, against distance."""

from collections.abc import Sequence

import numpy as np

from frustumlab.analysis.frustum import shown_distance
from frustumlab.analysis.precision import BUFFERS, buffer_name, distance_ranges, has_valid_depth_range, smallest_gap
from frustumlab.common.numbers import number_text
from frustumlab.figures.chart import Chart
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Dot, Label, Lines, Polygon, Shape, chain, rectangle
from frustumlab.geometry.arrays import Points2
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.draw_group import DrawGroup
from frustumlab.scene.frame import Frame

_X_LABEL, _Y_LABEL = "distance from the eye (scene units)", "smallest gap"
_MOST_OBJECTS = 8
_DASHES = (0, 9, 2, 5)
_LABEL_PLACES = (0.3, 0.5, 0.75, 0.88)  # float lies on the 24-bit curve for most of its length


def _curves(group: DrawGroup) -> dict[str, Points2]:
    """For each buffer, the logarithms of distance and smallest gap. Empty if the projection has no range of depth."""
    lens = group.camera.lens
    if not has_valid_depth_range(lens):
        return {}
    near = lens.near
    far = lens.far if np.isfinite(lens.far) else 1000 * shown_distance(group)
    # An orthographic near plane may be at or behind the eye, and reversed float is exact at the far plane.
    distances = np.geomspace(near if near > 0 else far / 1000, far, 161)[1:-1]
    return {
        name: np.log10(np.column_stack([distances, smallest_gap(lens_for(lens), bits, distances)]))
        for name, (bits, lens_for) in BUFFERS.items()
    }


@allow_nan
def precision_chart(
    frame: Frame, palette: Palette, others: Sequence[Frame] = (), question: tuple[float, float] | None = None
) -> Chart:
    """The chart for the shown pass, with axes that fit `others` too. `question` is a distance and a gap to mark."""
    group, lens = frame.shown_group, frame.shown_camera.lens
    curves = _curves(group)
    points = [curve for other in others for curve in _curves(other.shown_group).values()]
    everything = np.vstack([np.zeros((0, 2)), *curves.values(), *points])
    everything = everything[np.isfinite(everything).all(axis=1)]
    if lens is None or not curves or not len(everything):
        note = Label(np.array([1.0, -3.0]), "This projection has no usable range of depth.", palette.ink, (0, 0))
        return Chart("Depth precision", _X_LABEL, _Y_LABEL, np.array([[0.0, -6.0], [2.0, 0.0]]), [note], True)
    low, high = everything.min(axis=0), everything.max(axis=0)
    margin = np.maximum((high - low) * (0.02, 0.12), (1e-3, 0.3))
    low, high = low - margin, high + margin
    shapes: list[Shape] = []
    for draw, start, end in zip(group.draws[:_MOST_OBJECTS], *distance_ranges(group), strict=False):
        if np.isnan(start):
            continue
        name = draw.object.name
        left, right = np.log10(np.maximum([start, end], 10 ** low[0]))
        shapes.append(
            Polygon(rectangle(left, low[1], max(right, left + margin[0] / 8), high[1]), palette.frustum, 0.16)
        )
        shapes.append(Label(np.array([(left + right) / 2, low[1]]), name, palette.faint, (0, -1), palette.background))
    own = buffer_name(frame.shown_pass)
    for (name, curve), dash, place in zip(curves.items(), _DASHES, _LABEL_PLACES, strict=True):
        color = palette.selected if name == own else palette.ink
        shapes.append(Lines(chain(curve), color, 2.6 if name == own else 1.3, dash, joined=True))
        text = f"{name} (this scene)" if name == own else name
        side = (0, 1) if "float" in name else (0, -1)
        shapes.append(Label(curve[int(place * len(curve))], text, color, side, palette.background))
    if question is not None and min(question) > 0:
        shapes.append(Dot(np.log10(question), palette.wrong, 4.5))
    title = (
        f"Depth precision with near {number_text(lens.near)} and far {number_text(lens.far)}:"
        " surfaces fight below the curve"
    )
    return Chart(title, _X_LABEL, _Y_LABEL, np.array([low, high]), shapes, True)
