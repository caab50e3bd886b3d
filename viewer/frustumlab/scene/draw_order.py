"""How much of each draw the draw-order slider lets through.

The order is pass by pass. Within a pass, every draw's primitives come first, and then every draw's edge lines.
"""

import math
from collections.abc import Iterator

from frustumlab.scene.draw import Draw, RenderPass
from frustumlab.scene.frame import Frame


def primitive_counts(render_pass: RenderPass) -> list[int]:
    """For each draw, how many triangles, lines or points it has."""
    return [draw.mesh.primitive_count for draw in render_pass.draws]


def edge_line_counts(frame: Frame, render_pass: RenderPass) -> list[int]:
    """For each draw, how many edge lines it has."""
    if not render_pass.style.edges or render_pass.style.wireframe:
        return [0] * len(render_pass.draws)
    return [
        draw.mesh.topology.line_count if draw.is_triangles and draw.mesh not in frame.meshes_without_edges else 0
        for draw in render_pass.draws
    ]


def draw_spans(frame: Frame) -> Iterator[tuple[Draw, range]]:
    """Each draw, and the places in the order that its primitives take."""
    start = 0
    for render_pass in frame.passes:
        for draw, count in zip(render_pass.draws, primitive_counts(render_pass), strict=True):
            yield draw, range(start, start + count)
            start += count
        start += sum(edge_line_counts(frame, render_pass))


def drawn_primitive_counts(frame: Frame, render_pass: RenderPass) -> list[int]:
    return _within(primitive_counts(render_pass), _limit_left(frame, render_pass))


def drawn_edge_line_counts(frame: Frame, render_pass: RenderPass) -> list[int]:
    limit = _limit_left(frame, render_pass) - sum(primitive_counts(render_pass))
    return _within(edge_line_counts(frame, render_pass), limit)


def reached_passes(frame: Frame) -> list[RenderPass]:
    """The passes that the slider gets to. The others do not clear either."""
    return [each for each in frame.passes if each.index == 0 or _limit_left(frame, each) > 0]


def _limit_left(frame: Frame, render_pass: RenderPass) -> float:
    """How many more may be drawn when this pass begins."""
    if frame.display.draw_limit is None:
        return math.inf
    earlier = frame.passes[: render_pass.index]
    return frame.display.draw_limit - sum(
        sum(primitive_counts(each) + edge_line_counts(frame, each)) for each in earlier
    )


def _within(counts: list[int], limit: float) -> list[int]:
    """The counts, cut short where their sum reaches the limit."""
    if sum(counts) <= limit:
        return counts
    kept = []
    for count in counts:
        kept.append(int(min(count, max(limit, 0))))
        limit -= count
    return kept
