"""A program's edited source as one file, from which it can be opened again after a crash."""

import os
from dataclasses import replace
from pathlib import Path

import msgspec

from frustumlab.common.errors import InputError
from frustumlab.formats.files import Outputs, errors_naming
from frustumlab.formats.programs import STANDARD_INPUT, ProgramOptions
from frustumlab.formats.sources import Opened, open_source
from frustumlab.geometry.image_size import Size
from frustumlab_ui.document.program import Program


class UnsavedSource(msgspec.Struct, frozen=True):
    named: list[str]  # the paths of the files that were opened, the main one first
    main_text: bytes
    edited: dict[str, bytes]  # by path
    language: str | None
    lets: dict[str, int | float]
    size: Size

    @property
    def path(self) -> str:
        """The main file's; empty if the text was pasted, or the file is gone."""
        return self.named[0] if os.path.isfile(self.named[0]) else ""

    def write(self, path: Path) -> None:
        with Outputs() as outputs, outputs.open(path) as file:
            file.write(msgspec.json.encode(self))

    def open(self) -> Opened:
        """The program, read with its edits."""
        more = tuple(Path(name) for name in self.named[1:] if os.path.isfile(name))
        options = ProgramOptions(more, self.language, self.lets, edited=self.edited)
        if not self.path:
            options = replace(options, text=self.main_text, edited={**self.edited, STANDARD_INPUT: self.main_text})
        return open_source(self.path or "-", size=self.size, program=options)


def unsaved_source_of(program: Program) -> UnsavedSource | None:
    """The program's edited source; None if no file has unsaved edits."""
    if program.reading is None or not program.unsaved_files:
        return None
    files, options = program.reading.request.files, program.reading.request.options
    named = [_absolute(file.name) for file in files.named]
    edited = {_absolute(name): data for name, data in program.unsaved_files.items()}
    return UnsavedSource(
        named, program.files[files.main.name], edited, options.language, dict(program.lets), options.size
    )


def read_unsaved_source(path: Path) -> UnsavedSource:
    with errors_naming(path):
        try:
            return msgspec.json.decode(path.read_bytes(), type=UnsavedSource)
        except msgspec.DecodeError as error:
            raise InputError("the copy of the unsaved source is damaged.") from error


def _absolute(name: str) -> str:
    return name if name == STANDARD_INPUT else os.path.abspath(name)
