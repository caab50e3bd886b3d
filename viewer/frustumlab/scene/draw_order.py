"""What is drawn, in order: every object's triangles, then every object's edge lines."""

from dataclasses import dataclass

from frustumlab.scene.frame import Frame, Placed


@dataclass(frozen=True)
class Batch:
    item: Placed
    is_lines: bool
    count: int


def all_batches(frame: Frame) -> list[Batch]:
    """A large mesh's edge lines are left out until someone has worked out its topology."""
    batches = [Batch(item, False, item.mesh.primitives) for item in frame.placed]
    if frame.scene.style.edges and not frame.scene.style.wireframe:
        ready = [item for item in frame.placed if not item.mesh.is_cloud and item.mesh.topology_is_ready]
        batches += [Batch(item, True, item.mesh.topology.lines) for item in ready]
    return [batch for batch in batches if batch.count]


def drawn_batches(frame: Frame) -> list[Batch]:
    """As far as the draw-order scrubber lets them through."""
    left = frame.scene.display.draw_limit
    if left is None:
        return all_batches(frame)
    batches = []
    for batch in all_batches(frame):
        if left > 0:
            batches.append(Batch(batch.item, batch.is_lines, min(batch.count, left)))
        left -= batch.count
    return batches
