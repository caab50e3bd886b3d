"""Opens a program's source or trace. What reads it is imported only then, so that other sources open no slower."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from frustumlab.common.errors import InputError, Progress
from frustumlab.common.numbers import parse_number
from frustumlab.formats.files import checked_size, errors_naming
from frustumlab.geometry.image_size import Size
from frustumlab.programs.source.languages.registry import LANGUAGES

if TYPE_CHECKING:
    from frustumlab.programs.diagnosis.reading import Reading
    from frustumlab.programs.origins import Remark, Where

TRACE_SUFFIX = ".trace"
PROGRAM_SUFFIXES = (*(suffix for entry in LANGUAGES.values() for suffix in entry.suffixes), TRACE_SUFFIX)
STANDARD_INPUT = "<stdin>"
LAST_SOURCE_FRAME = 1000


@dataclass(frozen=True)
class ProgramOptions:
    """How a program is to be read. No other kind of source takes any of these."""

    more: tuple[Path, ...] = ()  # further files of it
    language: str | None = None
    lets: Mapping[str, float] = field(default_factory=dict)
    at_frame: int | None = None
    text: bytes | None = None  # read instead of the source's file
    edited: Mapping[str, bytes] = field(default_factory=dict)  # read instead of the files of these names


def parse_let_value(text: str) -> float:
    """An int if it is written as one, which matters to C's division."""
    value = parse_number(text)
    return int(value) if re.fullmatch(r"[-+]?\d{1,15}", text.strip()) else value


def is_program(path: Path, options: ProgramOptions) -> bool:
    return options.language is not None or options.text is not None or path.suffix.lower() in PROGRAM_SUFFIXES


def is_trace(path: Path) -> bool:
    return path.suffix.lower() == TRACE_SUFFIX


def open_trace(path: Path, options: ProgramOptions, progress: Progress) -> "Reading":
    from frustumlab.programs.capture.child_process import read_trace

    if options != ProgramOptions(at_frame=options.at_frame):
        raise InputError("--let, --language and further files are for source, not for a trace.")
    if options.at_frame is not None and options.at_frame < 1:
        raise InputError(f"--at-frame: frames are counted from 1, found {options.at_frame}.")
    with errors_naming(path):
        checked_size(path, sys.maxsize)
        return read_trace(path, options.at_frame, progress)


def open_program(path: Path, options: ProgramOptions, size: Size, seconds: float) -> "Reading":
    from frustumlab.programs.diagnosis.reading import ReadingRequest, read_program
    from frustumlab.programs.source.files import MOST_SOURCE_BYTES, ProgramFiles, SourceFile
    from frustumlab.programs.source.runs import RunOptions

    if options.at_frame is not None and not 1 <= options.at_frame <= LAST_SOURCE_FRAME:
        raise InputError(f"--at-frame: expected 1 to {LAST_SOURCE_FRAME}, found {options.at_frame}.")
    paths = [*options.more] if options.text is not None else [path, *options.more]
    for each in paths:
        with errors_naming(each):
            checked_size(each, MOST_SOURCE_BYTES)
    files = ProgramFiles.from_paths(paths) if paths else ProgramFiles(())
    if options.text is not None:
        if len(options.text) > MOST_SOURCE_BYTES:
            raise InputError(f"the text is larger than {MOST_SOURCE_BYTES >> 20} MB, the limit for a source file.")
        files = ProgramFiles((SourceFile(STANDARD_INPUT, options.text), *files.named))
    run_options = RunOptions(options.language, size, seconds, options.lets)
    return read_program(ReadingRequest(files.with_edited(options.edited), run_options, options.at_frame))


def remark_text(remark: "Remark") -> str:
    """With its place before it, as a compiler writes one."""
    return f"{place_text(remark.where)}{remark.status}: {remark.text}"


def place_text(where: "Where") -> str:
    parts = [str(part) for part in (where.file, where.line) if part is not None]
    call = "" if where.call is None else f"call {where.call}: "
    return f"{':'.join(parts)}: {call}" if parts else call


def doubts_text(reading: "Reading") -> str:
    """What was assumed or not understood, in short, and the reading's notes; empty if there is neither."""
    notes = [note.text for note in reading.notes]
    doubts = [remark for remark in reading.remarks if remark.status != "read"]
    if not doubts:
        return " ".join(notes)
    first = doubts[0]
    place = place_text(replace(first.where, file=first.where.file and Path(first.where.file).name))
    more = f" A check lists {len(doubts) - 1:,} more." if len(doubts) > 1 else ""
    return " ".join([f"The picture may differ from the program's. {place}{first.text}{more}", *notes])
