"""Reads a trace's calls one by one. The format is that of apitrace's docs/FORMAT.markdown, versions 3 to 6."""

import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from frustumlab.common.errors import InputError
from frustumlab.programs.capture.stream import uncompressed

MOST_BLOB_BYTES = 64 * 2**20
_VERSIONS = range(3, 7)
_MOST_ITEMS = 4_000_000  # of one array
_MOST_NAMES = 10_000  # in one signature or backtrace
_MOST_OPEN_CALLS = 10_000
_MOST_NESTING = 32
_FLOAT, _DOUBLE = struct.Struct("<f"), struct.Struct("<d")


class StackFrame(NamedTuple):
    module: str = ""
    file: str = ""
    line: int = 0


@dataclass(frozen=True)
class LargeBlob:
    """Data of more than MOST_BLOB_BYTES, which was passed over."""

    size: int


@dataclass(slots=True)
class TraceCall:
    """Enums, masks and pointers are ints, blobs are bytes, arrays are lists and structs are dicts. Null is None."""

    number: int
    name: str
    thread: int
    arguments: list[Any]  # as they were when it returned
    result: Any = None
    backtrace: tuple[StackFrame, ...] = ()  # the innermost first
    is_fake: bool = False  # made up by the recorder, to say what the program did some other way


def read_calls(path: Path) -> Iterator[TraceCall]:
    """The trace's calls in the order in which they returned, up to where the file ends or is cut short."""
    with path.open("rb") as file:
        try:
            yield from _Reader(uncompressed(file)).calls()
        except (IndexError, struct.error, EOFError):  # each from a read that gave too few bytes
            return


class _Reader:
    """A signature is written out where it is first used, and is only a number from then on."""

    def __init__(self, stream: BufferedReader) -> None:
        self._read = stream.read
        self._call_count = 0
        self._nesting = 0
        self._functions: dict[int, tuple[str, int]] = {}  # the name, and how many arguments
        self._structs: dict[int, list[str]] = {}
        self._enums: set[int] = set()
        self._bitmasks: set[int] = set()
        self._frames: dict[int, StackFrame] = {}
        self._value_readers: dict[int, Callable[[], Any]] = {
            0x00: lambda: None,
            0x01: lambda: False,
            0x02: lambda: True,
            0x03: lambda: -self._uint(),
            0x04: self._uint,
            0x05: lambda: _FLOAT.unpack(self._read(4))[0],
            0x06: lambda: _DOUBLE.unpack(self._read(8))[0],
            0x07: self._string,
            0x08: self._blob,
            0x09: self._enum,
            0x0A: self._bitmask,
            0x0B: lambda: self._values(self._count(_MOST_ITEMS)),
            0x0C: self._struct,
            0x0D: self._uint,
            0x0E: lambda: self._values(2)[1],  # one form for people and one for machines
            0x0F: lambda: [self._uint() for _ in range(self._count(_MOST_ITEMS))],  # a wide string
        }

    def calls(self) -> Iterator[TraceCall]:
        version = self._header()
        entered: dict[int, TraceCall] = {}
        while True:
            event = self._read(1)[0]
            if event == 0 and len(entered) < _MOST_OPEN_CALLS:
                thread = self._uint() if version >= 4 else 0
                name, argument_count = self._function()
                call = entered[self._call_count] = TraceCall(self._call_count, name, thread, [None] * argument_count)
                self._call_count += 1
                self._add_details(call)
            elif event == 1 and (left := entered.pop(self._uint(), None)):
                self._add_details(left)
                yield left
            else:
                self._fail("a call neither begins nor ends there")

    def _header(self) -> int:
        version = self._uint()
        if version not in _VERSIONS:
            raise InputError(f"its format's version is {version}. Those from 3 to {_VERSIONS[-1]} are read.")
        if version >= 6:
            self._uint()  # the version that its calls' meanings follow
            while self._string():  # properties, as names and values
                self._string()
        return version

    def _add_details(self, call: TraceCall) -> None:
        while detail := self._read(1)[0]:
            if detail == 1:
                index = self._count(len(call.arguments) - 1)
                call.arguments[index] = self._value()
            elif detail == 2:
                call.result = self._value()
            elif detail == 3:
                call.thread = self._uint()
            elif detail == 4:
                call.backtrace = tuple(self._frame() for _ in range(self._count(_MOST_NAMES)))
            elif detail == 5:
                call.is_fake = bool(self._uint() & 1)
            else:
                self._fail("a call has a part of no known kind")

    def _function(self) -> tuple[str, int]:
        key = self._uint()
        if key not in self._functions:
            name = self._string()
            if not name.isprintable() or len(name) > 200:
                self._fail("a function's name is no name")
            self._functions[key] = name, len(self._strings())
        return self._functions[key]

    def _frame(self) -> StackFrame:
        key = self._uint()
        if key not in self._frames:
            texts, numbers = {}, {}
            while detail := self._read(1)[0]:
                if detail <= 3:
                    texts[detail] = self._string()
                elif detail <= 5:
                    numbers[detail] = self._uint()
                else:
                    self._fail("a backtrace has a part of no known kind")
            self._frames[key] = StackFrame(texts.get(1, ""), texts.get(3, ""), numbers.get(4, 0))
        return self._frames[key]

    def _value(self) -> Any:
        read = self._value_readers.get(self._read(1)[0])
        return read() if read else self._fail("a value is of no known kind")

    def _values(self, count: int) -> list[Any]:
        self._nesting += 1
        if self._nesting > _MOST_NESTING:
            self._fail("its values are nested too deeply")
        values = [self._value() for _ in range(count)]
        self._nesting -= 1
        return values

    def _enum(self) -> int:
        key = self._uint()
        if key not in self._enums:
            self._enums.add(key)
            for _ in range(self._count(_MOST_ITEMS)):
                self._blob(), self._signed()
        return self._signed()

    def _bitmask(self) -> int:
        key = self._uint()
        if key not in self._bitmasks:
            self._bitmasks.add(key)
            for _ in range(self._count(_MOST_NAMES)):
                self._blob(), self._uint()
        return self._uint()

    def _struct(self) -> dict[str, Any]:
        key = self._uint()
        if key not in self._structs:
            self._string()  # its name
            self._structs[key] = self._strings()
        members = self._structs[key]
        return dict(zip(members, self._values(len(members)), strict=True))

    def _strings(self) -> list[str]:
        return [self._string() for _ in range(self._count(_MOST_NAMES))]

    def _string(self) -> str:
        return self._bytes(self._count(MOST_BLOB_BYTES)).decode(errors="replace")

    def _blob(self) -> bytes | LargeBlob:
        size = self._uint()
        if size <= MOST_BLOB_BYTES:
            return self._bytes(size)
        for start in range(0, size, 2**20):
            self._bytes(min(2**20, size - start))
        return LargeBlob(size)

    def _bytes(self, size: int) -> bytes:
        data = self._read(size)
        if len(data) < size:
            raise EOFError
        return data

    def _count(self, most: int) -> int:
        count = self._uint()
        return count if count <= most else self._fail(f"{count:,} is too large for a count")

    def _signed(self) -> int:
        kind = self._read(1)[0]
        if kind not in (0x03, 0x04):
            self._fail("an enum's value is no whole number")
        return -self._uint() if kind == 0x03 else self._uint()

    def _uint(self) -> int:
        """Seven bits to a byte, the lowest first. The eighth says that more follow."""
        byte = self._read(1)[0]
        value, shift = byte & 0x7F, 7
        while byte & 0x80:
            if shift > 63:
                self._fail("a number has more than 64 bits")
            byte = self._read(1)[0]
            value |= (byte & 0x7F) << shift
            shift += 7
        return value

    def _fail(self, reason: str) -> NoReturn:
        raise InputError(f"it is corrupt after {self._call_count:,} calls: {reason}.")
