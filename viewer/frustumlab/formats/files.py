"""Reads files within a size limit, and writes them whole or not at all, and never over an input."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from frustumlab.common.errors import InputError

MEGABYTE = 1 << 20
_CONTROL_CHARACTER = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f]")  # a terminal would obey one in a quoted line
_REPLACEMENT = "\ufffd"


@contextmanager
def errors_naming(path: Path) -> Iterator[None]:
    """Turns each error in reading or writing the file into an InputError that begins with its path."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {_CONTROL_CHARACTER.sub(_REPLACEMENT, str(error))}") from None
    except FileNotFoundError:
        missing = "file" if path.parent.is_dir() else "folder"
        raise InputError(f"{path}: no such {missing}.") from None
    except OSError as error:
        raise InputError(f"{path}: {(error.strerror or str(error)).lower()}.") from None
    except MemoryError:
        raise InputError(f"{path}: there is not enough memory for it.") from None
    except RecursionError:
        raise InputError(f"{path}: it is nested too deeply.") from None


def checked_size(path: Path, most_bytes: int) -> int:
    """The file's size in bytes. Raises InputError if it is too large or is not an ordinary file."""
    size = path.stat().st_size
    if not path.is_file():
        raise InputError("it is a folder, not a file." if path.is_dir() else "it is not an ordinary file.")
    if size > most_bytes:
        raise InputError(f"it is {size / MEGABYTE:,.0f} MB, and the limit is {most_bytes // MEGABYTE:,} MB.")
    return size


def read_text(path: Path, most_bytes: int, errors: str = "strict") -> str:
    checked_size(path, most_bytes)
    try:
        return path.read_text("utf-8-sig", errors)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not UTF-8 text. Save the file with the encoding UTF-8.") from None


def check_writable(path: Path) -> None:
    """Raises InputError if the file could not be written, so that long work fails before it starts."""
    with errors_naming(path):
        try:
            _open_temporary(path, ".probe").close()
        finally:
            _remove(_temporary_path(path, ".probe"))


def check_not_inputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Raises InputError if an output is one of the inputs, under any spelling or link."""
    input_by_identity = {_identity(path): path for path in inputs}
    for output in outputs:
        if found := input_by_identity.get(_identity(output)):
            what = "one of the inputs" if os.path.abspath(found) == os.path.abspath(output) else f"the input {found}"
            raise InputError(f"{output}: it is {what}, and would be lost. Write to another file.")


def is_same_file(one: Path, other: Path) -> bool:
    return _identity(one) == _identity(other)


def _identity(path: Path) -> tuple[int, int] | str:
    """A value that all names of one file share, and no other file has."""
    with suppress(OSError):
        status = path.stat()
        if status.st_ino:  # some network drives number no files
            return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))


def _remove(temporary: Path) -> None:
    with suppress(OSError):  # it was never made, or has been moved into place
        temporary.unlink()


def _temporary_path(path: Path, tag: str) -> Path:
    """A hidden name in the file's own folder, from which a rename is atomic."""
    return Path(os.path.realpath(path)).with_name(f".{path.name[:50]}{tag}")


def _open_temporary(path: Path, tag: str) -> BinaryIO:
    if path.exists() and not path.is_file():
        raise InputError("it is a folder or a device, not a file.")
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError("it is read-only.")
    return _temporary_path(path, tag).open("w+b")


class Outputs:
    """Files that all appear when the `with` block ends without an error. Otherwise old ones stay as they were."""

    def __init__(self) -> None:
        self._tag = f".{os.urandom(4).hex()}.part"
        self._paths: list[Path] = []

    def __enter__(self) -> "Outputs":
        return self

    @contextmanager
    def open(self, path: Path) -> Iterator[BinaryIO]:
        tag = f".{len(self._paths)}{self._tag}"
        self._paths.append(path)  # first, so that a signal cannot come between making the file and noting it
        with errors_naming(path), _open_temporary(path, tag) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())

    def __exit__(self, error_type: type[BaseException] | None, *details: object) -> None:
        temporaries = [_temporary_path(path, f".{index}{self._tag}") for index, path in enumerate(self._paths)]
        try:
            if error_type is None:
                for path, temporary in zip(self._paths, temporaries, strict=True):
                    _move_into_place(temporary, path)
        finally:
            for temporary in temporaries:
                _remove(temporary)


def _move_into_place(temporary: Path, path: Path) -> None:
    with errors_naming(path):
        with suppress(OSError):  # a new file has no permissions to keep
            shutil.copymode(path, temporary)
        temporary.replace(os.path.realpath(path))
