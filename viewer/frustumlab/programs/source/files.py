"""The files of one program. Only those that were named, and those in the first one's project, are ever read."""

import os
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from frustumlab.common.errors import InputError
from frustumlab.programs.origins import Where
from frustumlab.programs.source.projects import own_files, project_folder

MOST_SOURCE_BYTES = 4 * 2**20


@dataclass(frozen=True, eq=False)
class SourceFile:
    """A file's bytes as they were saved, so that an edit can keep all the others."""

    name: str  # as findings show it
    data: bytes

    @cached_property
    def _line_starts(self) -> list[int]:
        starts = [0]
        for line in self.data.splitlines(keepends=True)[:-1]:
            starts.append(starts[-1] + len(line))
        return starts

    def where(self, start: int, end: int) -> Where:
        return Where(self.name, bisect_right(self._line_starts, start), start, end)


@dataclass(frozen=True)
class ProgramFiles:
    """The files that the user named, the main one first, and the folder in which others may be looked for."""

    named: tuple[SourceFile, ...]
    folder: Path | None = None  # None for pasted text
    edited: Mapping[str, bytes] = field(default_factory=dict)  # read instead of the found files of these names

    @classmethod
    def from_paths(cls, paths: Sequence[Path]) -> "ProgramFiles":
        return cls(tuple(SourceFile(str(path), _read(path)) for path in paths), paths[0].parent)

    @property
    def main(self) -> SourceFile:
        return self.named[0]

    def named_text(self) -> str:
        """All the named files as one text, in which to look for the signs of a library."""
        return b"\n".join(file.data for file in self.named).decode(errors="replace")

    def with_edited(self, edited: Mapping[str, bytes]) -> "ProgramFiles":
        """The same program with other bytes in the files of these names."""
        named = tuple(SourceFile(file.name, edited.get(file.name, file.data)) for file in self.named)
        return replace(self, named=named, edited={**self.edited, **edited})

    @cached_property
    def project(self) -> Path | None:
        return project_folder(self.folder) if self.folder else None

    @cached_property
    def _project_files(self) -> list[Path]:
        return own_files(self.project) if self.project else []

    def find(self, path_text: str, beside: str | None = None) -> SourceFile | None:
        """The file that the program means by a path: beside one of its files, in its folder, or in its project's."""
        relative = PurePosixPath(path_text.replace("\\", "/"))
        for path in self._allowed_paths(relative, beside):
            for file in self.named:
                if os.path.realpath(file.name) == os.path.realpath(path):
                    return file
            if os.path.isfile(path):
                name = str(path)
                return SourceFile(name, self.edited[name] if name in self.edited else _read(path))
        return next((file for file in self.named if Path(file.name).name == relative.name), None)

    def path_in_project(self, ending: str) -> str | None:
        """The path of the project's only file whose path ends in this way."""
        parts = PurePosixPath(ending.replace("\\", "/")).parts
        found = [path for path in self._project_files if path.parts[-len(parts) :] == parts]
        return str(found[0]) if len(found) == 1 else None

    def _allowed_paths(self, relative: PurePosixPath, beside: str | None) -> list[Path]:
        if self.folder is None or "\0" in str(relative):
            return []
        folders = [Path(beside).parent, self.folder] if beside else [self.folder]
        if self.project:
            folders += [self.project, self.project / "build"]  # where it is run from
        root = os.path.realpath(self.project or self.folder)
        paths = [Path(os.path.normpath(folder / relative)) for folder in folders]
        if str(relative).startswith("//"):  # on Windows, merely resolving //host/share reaches for the network
            paths = [path for path in paths if path.is_relative_to(root)]
        allowed = [path for path in paths if Path(os.path.realpath(path)).is_relative_to(root)]
        # Each is spelt from the program's folder, so that a file has one name however it was reached.
        return [Path(os.path.normpath(self.folder / os.path.relpath(path, self.folder))) for path in allowed]


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(MOST_SOURCE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > MOST_SOURCE_BYTES:
        raise InputError(f"{path} is larger than {MOST_SOURCE_BYTES >> 20} MB, the limit for a source file.")
    return data
