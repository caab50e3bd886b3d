"""Which assumptions a fault rests on. One that rests on any is at most a note."""

from collections.abc import Iterator
from dataclasses import replace

from frustumlab.programs.diagnosis.chains import links_of
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.origins import Part, Remark

_WORDS: dict[Part, str] = {
    "aspect": "the window's size",
    "projection": "the projection",
    "view": "the camera",
    "model": "where the objects are",
    "geometry": "the objects' shapes",
    "state": "GL's state",
    "flow": "what the code that was not read does",
}
_MOST_DRAWS = 100
_OF_WHOLE_PICTURE = ("outside-view", "behind-camera", "blank-picture", "too-small")


def weighed(reading: Reading, fault: Fault) -> Fault:
    """The fault, as a note if it rests on something that was assumed."""
    if fault.severity == "note" or not fault.rests_on:
        return fault
    in_doubt = set(_parts_in_doubt(reading, fault))
    part = next((each for each in fault.rests_on if each in in_doubt), None)
    if part is None:
        return fault
    message = f"{fault.message} This rests on an assumption about {_WORDS[part]}."
    if part == "aspect":  # an edit would fit the program to a window that was made up
        return replace(fault, severity="note", message=message)
    return replace(fault, severity="note", message=message, is_doubtful=True)


def _parts_in_doubt(reading: Reading, fault: Fault) -> Iterator[Part]:
    recording = reading.run.recording
    for remark in (*reading.run.remarks, *recording.remarks):
        # A draw that is missing does not change the others.
        if remark.part != "geometry" or fault.code in _OF_WHOLE_PICTURE:
            yield from _parts_of(remark)
    if reading.has_default_size:
        yield "aspect"
    draws = set(fault.draws[:_MOST_DRAWS])
    for draw in draws:
        for remark in (*draw.remarks, *(each for link in links_of(draw) for each in link.record.assumptions)):
            yield from _parts_of(remark)
    for origin in reading.origins.objects:
        if origin.draw in draws:
            if origin.is_stand_in:
                yield "geometry"
            if origin.is_placed:
                yield "model"
    if any(remark.part == "state" for remark in reading.remarks):
        yield "state"


def _parts_of(remark: Remark) -> list[Part]:
    """A call that was not followed may have done anything."""
    if remark.status == "read":
        return []
    return [remark.part] if remark.part else ["flow", "state"]
