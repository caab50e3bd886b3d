"""`clipped-near` and `clipped-far`, with geometry that was not read: the camera looks at an origin that is clipped."""

import math
from collections.abc import Iterator

from frustumlab.common.numbers import number_text, round_down, round_up
from frustumlab.programs.diagnosis.blame.arguments import number_edits, numbers_given, place_of, vectors_given
from frustumlab.programs.diagnosis.chains import is_view, projection_link, view_link
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading

_NEAR_MARGIN = 2  # an object around a target just short of near still shows


def check(reading: Reading) -> Iterator[Fault]:
    text, draws = reading.text, [origin.draw for origin in reading.origins.objects if origin.is_stand_in][:1]
    projection, view = projection_link(draws), view_link(draws)
    if projection is None or view is None or not is_view(view.record):
        return
    planes, aim = numbers_given(projection.record), vectors_given(view.record)
    # Any other target may be just a step ahead of the eye, to give a direction.
    if not {"near", "far"} <= planes.keys() or "eye" not in aim or aim.get("target") != (0, 0, 0):
        return
    near, far, distance = planes["near"], planes["far"], math.hypot(*aim["eye"])
    if 0 < near < far < distance < math.inf:
        key, side, value = "far", "beyond", round_up(4 * distance)
    elif 0 < _NEAR_MARGIN * distance < near < far:
        key, side, value = "near", "nearer than", round_down(distance / 10)
    else:
        return
    message = (
        f"The camera looks at the origin from {number_text(distance)} away, which is {side} the {key} plane, at"
        f" {number_text(planes[key])}. What it looks at is clipped."
    )
    where, edits = place_of(text, projection.record, key), number_edits(text, projection.record, key, value)
    yield Fault(f"clipped-{key}", message, where or view.where, edits, draws, "warning", ("projection", "view"))
