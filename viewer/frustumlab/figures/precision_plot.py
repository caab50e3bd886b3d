"""The smallest gap that each kind of depth buffer can tell apart, against distance."""

from collections.abc import Sequence

import numpy as np

from frustumlab.analysis.precision import BUFFERS, buffer_name, has_precision, object_ranges, smallest_gap
from frustumlab.common.numbers import brief
from frustumlab.figures.chart import Chart
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Dot, Label, Lines, Polygon, Shape, chain, rectangle
from frustumlab.geometry.linalg import Array, allow_nan
from frustumlab.scene.frame import Frame
from frustumlab.scene.frustum import readable_reach

_X_LABEL, _Y_LABEL = "distance from the eye (scene units)", "smallest gap"
_DASHES = (0, 9, 2, 5)
_LABEL_PLACES = (0.3, 0.5, 0.75, 0.88)  # float lies on the 24-bit curve for most of its length


def _curves(frame: Frame) -> dict[str, Array]:
    """Powers of ten: (n, 2) for each buffer."""
    assert frame.lens is not None
    near, far = frame.lens.near, frame.lens.far
    far = far if np.isfinite(far) else 1000 * readable_reach(frame)
    # An orthographic near plane may be at or behind the eye, and reversed float is exact at the far plane.
    distances = np.geomspace(near if near > 0 else far / 1000, far, 161)[1:-1]
    return {
        name: np.log10(np.column_stack([distances, smallest_gap(lens_for(frame.lens), bits, distances)]))
        for name, (bits, lens_for) in BUFFERS.items()
    }


@allow_nan
def precision_chart(
    frame: Frame, palette: Palette, others: Sequence[Frame] = (), question: tuple[float, float] | None = None
) -> Chart:
    """`question` is a distance and a gap to mark."""
    lens = frame.lens
    curves = _curves(frame) if has_precision(lens) else {}
    points = [curve for other in others if has_precision(other.lens) for curve in _curves(other).values()]
    everything = np.vstack([np.zeros((0, 2)), *curves.values(), *points])
    everything = everything[np.isfinite(everything).all(axis=1)]
    if lens is None or not curves or not len(everything):
        note = Label(np.array([1.0, -3.0]), "This projection has no usable range of depth.", palette.ink, (0, 0))
        return Chart("Depth precision", _X_LABEL, _Y_LABEL, np.array([[0.0, -6.0], [2.0, 0.0]]), [note], True)
    low, high = everything.min(axis=0), everything.max(axis=0)
    margin = np.maximum((high - low) * (0.02, 0.12), (1e-3, 0.3))
    low, high = low - margin, high + margin
    shapes: list[Shape] = []
    for name, start, end in object_ranges(frame)[:8]:
        left, right = np.log10(np.maximum([start, end], 10 ** low[0]))
        shapes.append(
            Polygon(rectangle(left, low[1], max(right, left + margin[0] / 8), high[1]), palette.frustum, 0.16)
        )
        shapes.append(Label(np.array([(left + right) / 2, low[1]]), name, palette.faint, (0, -1), palette.background))
    own = buffer_name(frame)
    for (name, curve), dash, place in zip(curves.items(), _DASHES, _LABEL_PLACES, strict=True):
        color = palette.selected if name == own else palette.ink
        shapes.append(Lines(chain(curve), color, 2.6 if name == own else 1.3, dash, joined=True))
        text, side = name + " (this scene)" * (name == own), (0, 1) if "float" in name else (0, -1)
        shapes.append(Label(curve[int(place * len(curve))], text, color, side, palette.background))
    if question is not None and min(question) > 0:
        shapes.append(Dot(np.log10(question), palette.wrong, 4.5))
    title = f"Depth precision with near {brief(lens.near)} and far {brief(lens.far)}: surfaces fight below the curve"
    return Chart(title, _X_LABEL, _Y_LABEL, np.array([low, high]), shapes, True)
