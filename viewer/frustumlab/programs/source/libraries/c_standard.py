"""The C standard library, as far as it bears on a picture, and other libraries that have no bearing on it."""

import io
import math
import random
import re
from dataclasses import dataclass
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.arithmetic import FLOAT_FUNCTIONS, float_function
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.limits import NotUnderstoodError, ProgramEnded
from frustumlab.programs.source.memory import INT64, Place, Scalar
from frustumlab.programs.source.pointers import Allocation, Pointer, decayed
from frustumlab.programs.source.text import part_of, whole_text
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Value, pure, returning

_IRRELEVANT = re.compile(
    r"(std::)?(v?f?printf|f?puts|putchar|perror|fflush|free|assert|srand(om|48)?|u?sleep|Sleep|atexit|setlocale"
    r"|cout|cerr|clog|endl|flush|stdout|stderr|setw|setprecision|fixed|hex|dec|this_thread::\w+|ios(_base)?::\w+"
    r"|[io]?fstream::\w+|getchar|system|strerror|errno|__FILE__|__LINE__|__func__|__FUNCTION__|va_\w+)"
    r"|(stbi|SOIL|IMG|TTF|Mix)_\w+|ImGui.*|alc?[A-Z]\w+|q(Debug|Warning|Critical)|spdlog::\w+"
)
_UNTOUCHED_CONTROL = re.compile(r"ImGui::(\w*Button|Checkbox|Slider|Drag|Input|Combo|Selectable|MenuItem|Color|Is)")
_CONSTANTS = {
    "M_PI": math.pi,
    "M_PI_2": math.pi / 2,
    "M_PI_4": math.pi / 4,
    "M_E": math.e,
    "M_SQRT2": math.sqrt(2),
    "M_SQRT1_2": math.sqrt(0.5),
    "numbers::pi": math.pi,
    "INFINITY": math.inf,
    "HUGE_VAL": math.inf,
    "NAN": math.nan,
    "FLT_MAX": 3.4028234663852886e38,
    "FLT_EPSILON": 2.0**-23,
    "INT_MAX": 2**31 - 1,
    "RAND_MAX": 2**31 - 1,
    "CLOCKS_PER_SEC": 1_000_000,
    "EXIT_SUCCESS": 0,
    "EXIT_FAILURE": 1,
    "SEEK_SET": io.SEEK_SET,
    "SEEK_CUR": io.SEEK_CUR,
    "SEEK_END": io.SEEK_END,
}


def find_irrelevant(name: str) -> Value | None:
    if _UNTOUCHED_CONTROL.match(name):
        return returning(False)
    return Irrelevant(name) if _IRRELEVANT.fullmatch(name) else None


def names(run: Interpreter) -> dict[str, Any]:
    numbers = random.Random(1)

    def random_number(call: Call) -> int:
        run.assume("Random numbers are not those that the program would get.", call.where, "geometry")
        return numbers.getrandbits(31)

    return {
        **_CONSTANTS,
        **{name + suffix: float_function(name) for name in FLOAT_FUNCTIONS for suffix in ("", "f")},
        **dict.fromkeys(("abs", "labs"), pure(abs)),
        **dict.fromkeys(("rand", "random"), Builtin(random_number)),
        **dict.fromkeys(("exit", "abort", "_exit", "quick_exit"), Builtin(_exit)),
        **dict.fromkeys(("memcpy", "memmove"), Builtin(_memcpy)),
        **dict.fromkeys(("sprintf", "snprintf", "vsnprintf", "sprintf_s"), Builtin(_format_into)),
        **dict.fromkeys(("time_t", "clock_t"), INT64),
        "memset": Builtin(_memset),
        "malloc": Builtin(lambda call: Allocation(call.value(0), False, call.where), takes_unknowns=False),
        "calloc": Builtin(lambda call: Allocation(math.prod(call.arguments), True, call.where), takes_unknowns=False),
        "strlen": Builtin(_length),
        "time": returning(int(run.options.seconds)),
        "clock": returning(int(run.options.seconds * 1_000_000)),
        "fopen": Builtin(_open),
        "fclose": returning(0),
        "fseek": pure(lambda file, offset, origin: file.seek(offset, origin)),
        "rewind": pure(lambda file: file.seek(0, io.SEEK_SET)),
        "ftell": pure(lambda file: file.position),
        "fread": Builtin(_read),
    }


@dataclass
class _File(Value):
    contents: str
    position: int = 0

    def seek(self, offset: int, origin: int) -> int:
        self.position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self.position, io.SEEK_END: len(self.contents)}[origin]
        return 0


def file_text(path: Any, call: Call) -> str | Unknown:
    """The text of a file in the program's folder."""
    path = path.text() if isinstance(path, Value) else path
    if isinstance(path, Unknown):
        return path
    file = call.run.read_file(path, call.where.file)
    return whole_text(file) if file else Unknown(f"the file {path}, which is not in the program's folder,", call.where)


def _open(call: Call) -> Any:
    if "r" not in call.value(1):
        return Irrelevant("a file that is written")
    contents = file_text(call.value(0), call)
    return contents if isinstance(contents, Unknown) else _File(contents)


def _read(call: Call) -> Any:
    buffer, size, count, file = call.arguments
    pointer = decayed(buffer)
    if unknown := call.first_unknown():
        if isinstance(pointer, Value):
            pointer.forget(unknown)
        return unknown
    if pointer.type.byte_size != 1 or pointer.offset:
        raise NotUnderstoodError("reading a file that is not text")
    pointer.block.text = part_of(file.contents, file.position, file.position + size * count)
    pointer.forget(Unknown("the bytes of a file", call.where))
    file.position += len(pointer.block.text)
    return len(pointer.block.text) // size


def _exit(call: Call) -> None:
    raise ProgramEnded


def _length(call: Call) -> int | Unknown:
    text = call.value(0).text() if isinstance(call.value(0), Value) else call.value(0)
    return text if isinstance(text, Unknown) else len(text)


def _format_into(call: Call) -> Unknown:
    buffer = decayed(call.value(0))
    if isinstance(buffer, Pointer) and buffer.block:
        buffer.block.text = None
    return Unknown(f"the result of {call.name}()", call.where)


def _slots_of(value: Any, byte_count: int) -> tuple[Place, int]:
    """The first slot that a pointer points at, and how many slots these bytes cover."""
    pointer = decayed(value)
    if not isinstance(pointer, Pointer) or pointer.block is None:
        raise NotUnderstoodError("a pointer that is not known")
    end = pointer.block.slot_at(pointer.block.byte_offset(pointer.offset) + byte_count)
    if end > len(pointer.block.slots):
        raise NotUnderstoodError("a size that goes past the end of an array")
    return Place(pointer.block, pointer.offset, pointer.type), end - pointer.offset


def _slot_types(place: Place, count: int) -> list[Any]:
    layout = place.block.type.layout()
    return [layout[(place.offset + index) % len(layout)][1] for index in range(count)]


def _memcpy(call: Call) -> Any:
    target, count = _slots_of(call.value(0), call.value(2))
    source, source_count = _slots_of(call.value(1), call.value(2))
    codes = [[getattr(kind, "code", "") for kind in _slot_types(place, count)] for place in (target, source)]
    if count != source_count or codes[0] != codes[1]:
        raise NotUnderstoodError("copying between different kinds of number")
    cells = source.block.cells(source.offset, count)
    target.fill(cells.values, cells.wheres)
    return call.value(0)


def _memset(call: Call) -> Any:
    if isinstance(call.value(0), Irrelevant):
        return call.value(0)
    target, count = _slots_of(call.value(0), call.value(2))
    kinds = _slot_types(target, count)
    if call.value(1) != 0 and not all(isinstance(kind, Scalar) and kind.byte_size == 1 for kind in kinds):
        raise NotUnderstoodError("filling numbers with a byte other than 0")
    target.fill([kind.convert(call.value(1)) if call.value(1) else kind.zero() for kind in kinds])
    return call.value(0)
