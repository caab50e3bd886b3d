"""The interpreter, with a record of each call that makes a camera."""

from dataclasses import dataclass, field
from typing import Any

from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.camera_calls.call_names import argument_count_of, is_camera_call, library_of
from frustumlab.programs.source.camera_calls.given_values import usual_function, usual_number
from frustumlab.programs.source.files import ProgramFiles
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.language import Language
from frustumlab.programs.source.libraries.gl import gl_value
from frustumlab.programs.source.runs import RunOptions
from frustumlab.programs.source.values import Builtin, Call, Location, Value

_MOST_STEPS = 20_000  # the paste dialog waits for them at each key
_MOST_VECTOR_CELLS = 4


@dataclass(frozen=True)
class CameraCall:
    name: str  # as it was written
    where: Where
    record: MatrixRecord | None = None  # None if no matrix came of it
    unknowns: list[Unknown] = field(default_factory=list)  # that its arguments depend on
    refusal: str = ""  # why it cannot be right


@dataclass(frozen=True)
class TruncatedDivision:
    """A division of whole numbers that left a remainder."""

    dividend: int
    divisor: int
    quotient: int
    where: Where  # of the statement or call in hand


class CameraWatcher(Interpreter):
    asks_for_values = True

    def __init__(self, files: ProgramFiles, options: RunOptions, language_class: type[Language]) -> None:
        self.camera_calls: dict[Where, CameraCall] = {}  # the first time that each was made
        self.other_calls: dict[Where, str] = {}
        self.truncated_divisions: dict[TruncatedDivision, None] = {}  # an ordered set
        self._mixed_with: dict[Unknown, dict[Unknown, None]] = {}  # an unknown result stands for its first operand only
        super().__init__(files, options, language_class)
        self.most_steps = _MOST_STEPS
        self._divide = self.language.number_operators["/"]
        self.language.number_operators = {**self.language.number_operators, "/": self._divide_and_note}

    def undeclared(self, name: str, where: Where) -> Location:
        is_new = name not in self.undeclared_names and name not in self.options.lets
        location = super().undeclared(name, where)
        if is_new and (number := usual_number(name)):
            location.store(number, where)
        return location

    def operate(self, operator: str, operands: list[Any], wheres: list[Where], where: Where) -> Any:
        result = super().operate(operator, operands, wheres, where)
        if isinstance(result, Unknown):
            self._mixed_with.setdefault(result, {}).update(dict.fromkeys(_unknowns_in(operands)))
        return result

    def call(self, function: Any, call: Call, *, is_new: bool = False) -> Any:
        if is_camera_call(call.name):
            return self._call_camera(function, call, is_new)
        self.other_calls[call.where] = call.name
        if not isinstance(function, Value):
            if not call.arguments:  # a getter, such as getWidth(), is a name like any other
                return self.undeclared(call.name, call.where).load()
            function = usual_function(call.name) or function
        return super().call(function, call, is_new=is_new)

    def _call_camera(self, function: Any, call: Call, is_new: bool) -> Any:
        library, count = library_of(call.name), argument_count_of(call.name)
        if library == "GLU" and len(call.arguments) - 1 == count and not isinstance(call.value(0), int | float):
            call = call.without_first()  # Android's takes the GL10 first
        is_the_programs_own = call.name in self.globals.variables
        if count and len(call.arguments) != count and not call.keywords and not is_the_programs_own:
            refusal = f"{call.name} takes {count} arguments; found {len(call.arguments)}."
            self.camera_calls.setdefault(call.where, CameraCall(call.name, call.where, refusal=refusal))
            return None
        if library in ("GLU", "OpenGL") and count and not is_the_programs_own:  # whichever binding it comes through
            function = gl_value(call.name.rpartition(".")[2])
        elif call.name.endswith("perspectiveM") and len(call.arguments) == 5 and not isinstance(function, Value):
            function = Builtin(_tutorial_perspective)
        unknowns = self.all_unknowns(_inputs(call))
        before, calls_before = self.log.newest_camera, len(self.camera_calls)
        functions_before = len(self.entered_functions)
        result = super().call(function, call, is_new=is_new)
        if len(self.camera_calls) == calls_before and len(self.entered_functions) == functions_before:
            record = None if self.log.newest_camera is before else self.log.newest_camera
            self.camera_calls.setdefault(call.where, CameraCall(call.name, call.where, record, unknowns))
        return result

    def finish(self) -> None:
        """Adds what is known only once the code has been followed."""

    def all_unknowns(self, values: list[Any]) -> list[Unknown]:
        """Those among the values, and all that were computed with them."""
        found: dict[Unknown, None] = {}
        pending = _unknowns_in(values)[::-1]
        while pending:
            if (unknown := pending.pop()) not in found:
                found[unknown] = None
                pending += reversed(self._mixed_with.get(unknown, {}))
        return list(found)

    def _divide_and_note(self, dividend: Any, divisor: Any) -> Any:
        quotient = self._divide(dividend, divisor)
        if all(isinstance(each, int) for each in (dividend, divisor, quotient)) and quotient * divisor != dividend:
            self.truncated_divisions[TruncatedDivision(dividend, divisor, quotient, self.where)] = None
        return quotient


def _inputs(call: Call) -> list[Any]:
    """Its arguments, without the matrix that it is to fill."""
    values = [*call.arguments, *(argument.value for argument in call.keywords.values())]
    library = library_of(call.name)
    counts_with_output = (4,) if "lookAt" in call.name else (5, 7)
    if library == "Android" or (library == "gl-matrix" and len(values) in counts_with_output):
        return values[:-1] if isinstance(values[0], int | float) else values[1:]
    return values


def _unknowns_in(values: list[Any]) -> list[Unknown]:
    unknowns = []
    for value in values:
        cells = value.cells(_MOST_VECTOR_CELLS) if isinstance(value, Value) else None
        unknowns += [each for each in (cells.values if cells else [value]) if isinstance(each, Unknown)]
    return unknowns


def _tutorial_perspective(call: Call) -> None:
    """The `perspectiveM(m, degrees, aspect, near, far)` that Android's tutorials have their readers write."""
    fov_y, aspect, near, far = (call.argument(index) for index in range(1, 5))
    makers.perspective(call, fov_y, aspect, near, far, is_in_degrees=True)
