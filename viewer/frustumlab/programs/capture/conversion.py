"""Turns a trace into a reading, in this process."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from frustumlab.geometry.linalg import allow_nan
from frustumlab.programs.capture.frames import FrameEnd, count_ahead, with_frame_ends
from frustumlab.programs.capture.glu import with_glu_calls
from frustumlab.programs.capture.notes import notes_on
from frustumlab.programs.capture.picture import with_picture_only
from frustumlab.programs.capture.products import is_lone_product, with_products_split
from frustumlab.programs.capture.reader import TraceCall, read_calls
from frustumlab.programs.capture.replay import replay
from frustumlab.programs.diagnosis.reading import Reading, ReadingRequest, reading_of
from frustumlab.programs.machine.recording import RecordedDraw, Recording
from frustumlab.programs.machine.to_scene.build import USUAL_FRAME, chosen_frame
from frustumlab.programs.machine.to_scene.chains import split_chains
from frustumlab.programs.machine.to_scene.items import first_item
from frustumlab.programs.machine.to_scene.passes import Run, objects_of
from frustumlab.programs.origins import Remark
from frustumlab.programs.source.runs import ProgramRun
from frustumlab.scene.scene import MOST_OBJECTS


@allow_nan
def convert_trace(path: Path, at_frame: int | None = None) -> Reading:
    items = with_frame_ends(with_glu_calls(read_calls(path)))
    recording, log, targets = replay(items, at_frame)
    shown = chosen_frame(recording, at_frame)
    default_frame = "" if at_frame else _default_frame_text(recording, shown.number, items)
    picture = with_picture_only(recording, shown, targets)
    recording = replace(picture.recording, frames=tuple(map(with_products_split, picture.recording.frames)))
    request = ReadingRequest(at_frame=shown.number, trace=path)
    reading = reading_of(request, ProgramRun(recording, log, picture.remarks))
    notes = tuple(notes_on(reading))
    remarks = _without_repeats([*reading.remarks, *_lone_products(reading), *notes])
    reading = replace(reading, remarks=remarks, notes=notes, default_frame=default_frame)
    return _with_other_draws(reading, picture.other_draws)


def _default_frame_text(recording: Recording, number: int, later_items: Iterator[TraceCall | FrameEnd]) -> str:
    later_count, is_all = count_ahead(later_items)
    text = f"frame {number:,} of {'' if is_all else 'at least '}{len(recording.frames) + later_count:,}"
    drawing_count = sum(bool(frame.draws) for frame in recording.frames)
    if not drawing_count:
        return text
    return f"{text}, the {'third' if drawing_count >= USUAL_FRAME else 'last'} that draws anything"


def _with_other_draws(reading: Reading, draws: list[RecordedDraw]) -> Reading:
    """They become objects that no pass draws, so that the whole frame is listed."""
    scene, origins = reading.scene, reading.origins
    chains = split_chains(draws[: MOST_OBJECTS - len(scene.objects)])
    items = [first_item(chain, reading.recorded_frame.window_size, {}).hidden("elsewhere") for chain in chains]
    return replace(
        reading,
        scene=scene.replace(objects=(*scene.objects, *objects_of([Run(items=items)]))),
        origins=replace(origins, objects=(*origins.objects, *(item.origin for item in items))),
    )


def _lone_products(reading: Reading) -> Iterator[Remark]:
    for origin in reading.origins.objects:
        for factor in origin.projection:
            use = factor.use
            is_split = factor.record not in use.record.leaves() or (use.upload and use.record.factors)
            if is_split or is_lone_product(use):
                name = use.name if use.upload else f"The {use.name} matrix"
                text = (
                    f"{name} is a product that the program worked out itself, so its projection, view and model cannot"
                    " be told apart for certain, and their order is not checked."
                )
                yield Remark("assumed", text, factor.where, "view")


def _without_repeats(remarks: list[Remark]) -> tuple[Remark, ...]:
    """Without lines, each turn of a loop is a place of its own."""
    first: dict[object, Remark] = {}
    for remark in remarks:
        first.setdefault((remark.text, remark.where.file, remark.where.line), remark)
    return tuple(first.values())
