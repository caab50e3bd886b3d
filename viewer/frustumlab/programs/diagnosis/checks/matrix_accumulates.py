"""`matrix-accumulates`: a matrix is multiplied again in each frame or at each resize, where it should be replaced."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.mesh import Mesh
from frustumlab.programs.diagnosis.chains import Link, is_projection, is_view, links_of, products_in
from frustumlab.programs.diagnosis.editing.edits import Edit, together
from frustumlab.programs.diagnosis.editing.spelling import gl_call, reset_to_identity
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.machine.recording import RecordedDraw
from frustumlab.programs.machine.records import is_rigid
from frustumlab.programs.origins import Where

_MOST_DRAWS = 50
_LARGEST_GROWTH = 0.15  # in one frame
_LARGEST_STEP = 0.25  # of an object's size in one frame, that could be meant as motion


def check(reading: Reading) -> Iterator[Fault]:
    # In the first frame, the log may not yet know how all numbers came about. The last comes after a resize.
    first, *later = reading.frames_drawn[1:] if len(reading.frames_drawn) > 2 else reading.frames_drawn
    for frame in dict.fromkeys(later[:1] + later[-1:]):
        for before, after in zip(first.draws[:_MOST_DRAWS], frame.draws, strict=False):
            if before.where == after.where and (fault := _grown(reading, before, after)):
                yield fault
                return
    for draw in reading.draws[:_MOST_DRAWS]:
        projections = [link for link in links_of(draw) if is_projection(link.record) and link.record.matrix[3, 2]]
        if len(projections) > 1 and projections[0].use is projections[1].use and projections[1].use.operation:
            message = f"This multiplies the projection of {projections[0].where.label}, and does not replace it."
            yield _fault(reading, message, projections[1], projections[1].where)
            return


def _grown(reading: Reading, before: RecordedDraw, after: RecordedDraw) -> Fault | None:
    links = links_of(after)
    # Products that are all zeros or NaN cannot be told apart, and seem to have one long history.
    is_lost = not all(link.record.matrix.any() and linalg.is_finite(link.record.matrix) for link in links)
    if is_lost or len(links) <= len(links_of(before)):
        return None
    counts = Counter(link.where for link in links)
    counts_before = Counter(link.where for link in links_of(before))
    repeated = [link for link in links if counts[link.where] > max(counts_before[link.where], 1)]
    culprit = next((link for link in repeated if is_projection(link.record) or is_view(link.record)), None)
    if culprit is None and _jumps(before, after):
        culprit = next((link for link in repeated if not _only_turns(link)), None)
    if culprit is None:
        return None
    times = (
        "at each resize"
        if counts[culprit.where] - counts_before[culprit.where] < after.frame - before.frame
        else "in each frame"
    )
    message = (
        f"{culprit.record.maker or 'This'} multiplies the matrix that is there, and nothing resets that. So it is"
        f" applied once more {times}."
    )
    first = next(link for link in repeated if link.use is culprit.use)
    return _fault(reading, message, first, culprit.where)


def _only_turns(link: Link) -> bool:
    return is_rigid(link.record.matrix) and not link.record.matrix[:3, 3].any()


def _jumps(before: RecordedDraw, after: RecordedDraw) -> bool:
    """Whether the object moves or grows by more than could be meant as motion. Calls may undo each other."""
    old, new = (
        np.array([link.record.matrix[:3] for link in links_of(draw) if not is_projection(link.record)]).reshape(
            -1, 3, 4
        )
        for draw in (before, after)
    )
    old_scale, new_scale = (np.linalg.norm(each[..., :3], axis=1).prod(axis=0) for each in (old, new))
    extents = np.ptp(after.mesh.bounds, axis=0) if isinstance(after.mesh, Mesh) else np.ones(3)
    step = new[..., 3].sum(axis=0) - old[..., 3].sum(axis=0)
    frame_count = after.frame - before.frame
    is_far = linalg.length(step) > _LARGEST_STEP * linalg.length(extents * old_scale) * frame_count
    return bool(is_far or np.abs(new_scale / old_scale - 1).max() > _LARGEST_GROWTH * frame_count)


def _fault(reading: Reading, message: str, first: Link, where: Where) -> Fault:
    """`first` is the first of the matrices that repeat."""
    text = reading.text
    if first.use.operation:
        edits = [Edit("Start from the identity", text.inserted_before(first.where, gl_call(text, "LoadIdentity")))]
        pushes, pops = (len(list(text.find_all(rf"gl{verb}Matrix\s*\("))) for verb in ("Push", "Pop"))
        if not is_projection(first.record) and pushes >= pops:
            pop = text.inserted_before(reading.recorded_frame.end_where, gl_call(text, "PopMatrix"))
            push = text.inserted_before(first.where, gl_call(text, "PushMatrix"))
            edits.append(Edit("Restore the matrix after drawing", together([push, pop]) if pushes == pops else pop))
            if pushes > pops:
                message += " There are more calls of glPushMatrix than of glPopMatrix."
                edits.reverse()
    else:
        products = [each.where for each in products_in(first.use.record) if first.record in each.factors]
        statements = dict.fromkeys(text.statement(each) for each in [first.where, *products])
        edits = [
            Edit("Start from the identity", text.inserted_before(each, reset_to_identity(text, each)))
            for each in statements
        ]
        if text.language in ("java", "kotlin"):  # JOML's calls chain
            chained = text.substituted(
                text.statement(first.where), r"\.(lookAt|perspective|ortho)\(", r".identity().\1("
            )
            edits.append(Edit("Start from the identity", chained))
    return Fault("matrix-accumulates", message, where, edits, reading.draws, rests_on=("state",))
