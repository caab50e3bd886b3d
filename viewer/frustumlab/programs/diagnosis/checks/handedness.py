"""`behind-camera`: the view is right-handed and the projection left-handed, or the other way round."""

from collections.abc import Iterator

import numpy as np

from frustumlab.programs.diagnosis.chains import Link, has_perspective_shape, links_of
from frustumlab.programs.diagnosis.editing.edits import Edit
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading

_WORDS = {True: "left", False: "right"}
# How a maker's name says that it is left-handed, and how that it is right-handed.
_SPELLINGS = [("LH", "RH"), ("_lh", "_rh"), (r"LeftHanded\(", "(")]


def check(reading: Reading) -> Iterator[Fault]:
    for draw in reading.distinct_draws:
        links = links_of(draw)
        if len(links) < 2 or (links[0].record.role, links[1].record.role) != ("projection", "view"):
            continue
        projection, view = links[:2]
        target = view.record.arguments.get("target")
        if target is None or not has_perspective_shape(projection.record.matrix) or view.record.is_transposed:
            continue
        target_z = view.record.matrix[2] @ np.append(np.array(target.value, float), 1)
        if target_z * projection.record.matrix[3, 2] < 0:
            is_view_left = bool(target_z > 0)
            message = (
                f"The view is {_WORDS[is_view_left]}-handed, and the projection of line {projection.where.line} is"
                f" {_WORDS[not is_view_left]}-handed. They look along z in opposite directions, so what the camera"
                " is aimed at is behind it."
            )
            edits = [*_other_hand(reading, view, is_view_left), *_other_hand(reading, projection, not is_view_left)]
            yield Fault("behind-camera", message, view.where, edits, [draw])
            return


def _other_hand(reading: Reading, link: Link, is_left_handed: bool) -> list[Edit]:
    pairs = _SPELLINGS if is_left_handed else [(right, left) for left, right in _SPELLINGS[:2]]
    label = f"Make it {_WORDS[not is_left_handed]}-handed"
    return [Edit(label, reading.text.substituted(link.where, old, new)) for old, new in pairs]
