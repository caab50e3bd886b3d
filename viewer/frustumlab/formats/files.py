"""Reading within a limit, and writing whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from frustumlab.common.errors import InputError

MEGABYTE = 1 << 20


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Whatever goes wrong inside becomes an error that names the file."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except FileNotFoundError:
        raise InputError(f"{path}: no such {'file' if path.parent.is_dir() else 'folder'}.") from None
    except OSError as error:
        raise InputError(f"{path}: {(error.strerror or str(error)).lower()}.") from None
    except MemoryError:
        raise InputError(f"{path}: there is not enough memory for it.") from None
    except RecursionError:
        raise InputError(f"{path}: it is nested too deeply.") from None


def checked_size(path: Path, most_bytes: int) -> int:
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
    """For long work, so that it fails before it starts."""
    with about(path):
        _open_beside(path, ".probe").close()
        _scratch(path, ".probe").unlink()


def _scratch(path: Path, tag: str) -> Path:
    return Path(os.path.realpath(path)).with_name(f".{path.name[:50]}{tag}")


def _open_beside(path: Path, tag: str) -> BinaryIO:
    if path.exists() and not path.is_file():
        raise InputError("it is a folder or a device, not a file.")
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError("it is read-only.")
    return _scratch(path, tag).open("w+b")


class Outputs:
    """Files that all appear when the `with` block ends well. Otherwise none does, and old ones stay whole."""

    def __init__(self) -> None:
        self._tag = f".{secrets.token_hex(4)}.part"
        self._paths: list[Path] = []

    def __enter__(self) -> "Outputs":
        return self

    @contextmanager
    def open(self, path: Path) -> Iterator[BinaryIO]:
        with about(path), _open_beside(path, f".{len(self._paths)}{self._tag}") as file:
            self._paths.append(path)
            yield file
            file.flush()
            os.fsync(file.fileno())

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        scratches = [_scratch(path, f".{index}{self._tag}") for index, path in enumerate(self._paths)]
        try:
            for path, scratch in zip(self._paths, scratches, strict=True) if kind is None else ():
                with about(path):
                    with suppress(OSError):
                        shutil.copymode(path, scratch)
                    scratch.replace(os.path.realpath(path))
        finally:
            for scratch in scratches:
                scratch.unlink(missing_ok=True)
