"""A program that has been read, from its source or from a trace: its run, and the scene for one of its frames.

A trace has no files, so all text that is asked for is empty, and no edit is ever made.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from frustumlab.editing.keys import edited
from frustumlab.programs.diagnosis.chains import Link, links_of
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.machine.recording import RecordedDraw, RecordedFrame
from frustumlab.programs.machine.to_scene import Origins, build_scene
from frustumlab.programs.origins import Remark
from frustumlab.programs.source.files import ProgramFiles
from frustumlab.programs.source.follow import follow_program
from frustumlab.programs.source.runs import ProgramRun, RunOptions
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import Scene, image_size

_MOST_FILES_NAMED = 5


@dataclass(frozen=True)
class ReadingRequest:
    files: ProgramFiles = field(default_factory=lambda: ProgramFiles(()))
    options: RunOptions = field(default_factory=RunOptions)
    at_frame: int | None = None  # from 1; None for the third that draws anything, or else the last
    scene_keys: Mapping[str, Any] = field(default_factory=dict)  # changes to the scene that it gives
    trace: Path | None = None  # read instead of files


@dataclass(frozen=True, eq=False)
class Reading:
    request: ReadingRequest
    run: ProgramRun
    scene: Scene
    origins: Origins
    remarks: tuple[Remark, ...]  # each once, in the order of their lines
    notes: tuple[Remark, ...] = ()  # what a report prints besides, which casts no doubt on the verdict
    default_frame: str = ""  # for a trace of which no frame was asked for: the one that was taken, in words

    @cached_property
    def frame(self) -> Frame:
        return Frame(self.scene, image_size(self.scene))

    @cached_property
    def text(self) -> ProgramText:
        return ProgramText(self.run)

    @property
    def recorded_frame(self) -> RecordedFrame:
        return self.origins.frame

    @property
    def has_default_size(self) -> bool:
        """Whether it is part of a program whose window is given its size elsewhere."""
        return self.run.is_fragment and self.recorded_frame.window_size == self.request.options.size

    @cached_property
    def frames_drawn(self) -> list[RecordedFrame]:
        """All that draw anything; at least the one that the scene shows."""
        return [frame for frame in self.run.recording.frames if frame.draws] or [self.recorded_frame]

    @property
    def frame_count(self) -> int | None:
        """How many frames the program has; None if it goes on beyond those that were followed."""
        followed = max(self.request.options.frame_count, self.request.at_frame or 0)
        return len(self.run.recording.frames) if len(self.frames_drawn) < followed else None

    @cached_property
    def draws(self) -> list[RecordedDraw]:
        return self.recorded_frame.draws

    @cached_property
    def distinct_draws(self) -> list[RecordedDraw]:
        """One for each way in which the frame's matrices were made, however often a loop repeats it."""
        first_draws: dict[object, RecordedDraw] = {}
        for draw in self.draws:
            first_draws.setdefault(tuple((link.use.name, link.where) for link in links_of(draw)), draw)
        return list(first_draws.values())

    @cached_property
    def links(self) -> list[tuple[RecordedDraw, Link]]:
        """Each of the frame's matrices that is no product, with the first draw that it acts on."""
        links: dict[object, tuple[RecordedDraw, Link]] = {}
        for draw in self.draws:
            for link in links_of(draw):
                links.setdefault((link.use.name, link.where, link.record.matrix.tobytes()), (draw, link))
        return list(links.values())

    @cached_property
    def unknown_names(self) -> list[str]:
        """The undefined names of values that a remark is about. `lets` can give them values."""
        text = " ".join(remark.text for remark in self.remarks if remark.status != "read")
        names = self.run.undeclared_names
        return [name for name in names if re.search(rf"(?<![\w.:>]){re.escape(name)}(?![\w(\[<]|(\.|::|->)\w)", text)]

    def draws_of(self, objects: Iterable[int]) -> list[RecordedDraw]:
        """The draws behind some of the scene's objects."""
        origins = self.origins.objects
        return [draw for index in objects if index < len(origins) for draw in origins[index].draws]

    def with_edited(self, edited_files: Mapping[str, bytes]) -> "Reading":
        """The reading of the same program with other bytes in some of its files."""
        return read_program(replace(self.request, files=self.request.files.with_edited(edited_files)))


def read_program(request: ReadingRequest) -> Reading:
    options = replace(request.options, frame_count=max(request.options.frame_count, request.at_frame or 0))
    return reading_of(request, follow_program(request.files, options))


def reading_of(request: ReadingRequest, run: ProgramRun) -> Reading:
    scene, origins, built_remarks = build_scene(run.recording, request.at_frame)
    for key, value in request.scene_keys.items():
        scene = edited(scene, {key: value}, image_size(scene))
    remarks = dict.fromkeys([*run.remarks, *built_remarks])
    is_rejected = any(error.is_of_draw for error in run.recording.errors)  # which is a finding
    if not any(origin.hidden != "not-understood" for origin in origins.objects):
        text = f"No draw was {'followed' if origins.objects else 'found'}, so there is no picture to check."
        if is_rejected and not origins.objects:
            text = "GL rejects every draw, so there is no picture to check."
        remarks[Remark("unchecked", text, origins.frame.end_where, "geometry")] = None
    in_order = sorted(
        remarks, key=lambda remark: (remark.where.call or 0, remark.where.file or "", remark.where.line or 0)
    )
    has_doubts = any(remark.status != "read" for remark in remarks)
    return Reading(request, run, scene, origins, tuple(in_order), _missing_files_notes(run) if has_doubts else ())


def _missing_files_notes(run: ProgramRun) -> tuple[Remark, ...]:
    if not run.missing_files:
        return ()
    names = ", ".join(list(run.missing_files)[:_MOST_FILES_NAMED])
    more = " and more" if len(run.missing_files) > _MOST_FILES_NAMED else ""
    text = f"Not found: {names}{more}. `check` reads further files that are named after the first."
    return (Remark("read", text, next(iter(run.missing_files.values()))),)
