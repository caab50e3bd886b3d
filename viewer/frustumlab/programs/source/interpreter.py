"""The state of one run, and the operations that every language shares."""

import time
from typing import Any

from frustumlab.programs.machine.machine import Machine
from frustumlab.programs.matrix_log import MatrixLog, MatrixRecord
from frustumlab.programs.origins import NOWHERE, Part, Remark, Unknown, Where
from frustumlab.programs.source import limits
from frustumlab.programs.source.arithmetic import UNARY_OPERATORS
from frustumlab.programs.source.files import ProgramFiles, SourceFile
from frustumlab.programs.source.language import Language
from frustumlab.programs.source.limits import FAILURES, LimitError, NotUnderstoodError
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.runs import RunOptions, Slip, SlipKind, StaleProjection
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.stand_ins import call_unknown
from frustumlab.programs.source.unused_transforms import UnusedTransform
from frustumlab.programs.source.values import Call, Constant, Location, Value
from frustumlab.programs.source.window import Window

_STEPS_BETWEEN_CLOCK_READINGS = 64


class Interpreter:
    asks_for_values = False  # whether unset numbers and a lone function's parameters are names for `lets` to give

    def __init__(self, files: ProgramFiles, options: RunOptions, language_class: type[Language]) -> None:
        self.files = files
        self.options = options
        self.files_read = {file.name: file for file in files.named}
        self.missing_files: dict[str, Where] = {}
        self.log = MatrixLog()
        self.machine = Machine(self.log)
        self.remarks: dict[Remark, None] = {}  # an ordered set
        self.window = Window(self.machine, options, self.add_remark)
        self.globals = Scope()
        self.definitions: dict[Where, Where] = {}
        self.slips: dict[Slip, None] = {}  # an ordered set
        self.last_transform: UnusedTransform | None = None
        self.discarded_results: dict[Where, MatrixRecord] = {}
        self.lone_matrices: list[MatrixRecord] = []
        self.stale_projections: dict[Where, StaleProjection] = {}
        self.returned_new_matrix: object = None  # the last result, if making it was all that its function did
        self.entered_functions: set[Where] = set()
        self.is_fragment = False
        self.where = NOWHERE  # of the statement in hand
        self.depth = 0
        self._undeclared: dict[str, Location] = {}
        self._unknown_types: set[str] = set()
        self._steps = 0
        self.most_steps = limits.MOST_STEPS
        self._slots = 0
        self._deadline = time.thread_time() + limits.MOST_SECONDS
        self.language = language_class(self)

    def step(self, where: Where) -> None:
        self.where = where
        self._steps += 1
        if self._steps % _STEPS_BETWEEN_CLOCK_READINGS == 0:
            if self._steps > self.most_steps:
                raise LimitError(f"the program takes more than {self.most_steps:,} steps")
            if time.thread_time() > self._deadline:
                raise LimitError(f"following the program takes more than {limits.MOST_SECONDS:g} seconds")

    def allocate(self, slot_count: int) -> None:
        """Counts an array against the limits on memory. Call it before making one."""
        self._slots += limits.require_size(slot_count)
        if self._slots > limits.MOST_SLOTS_IN_ALL:
            raise LimitError(f"the program allocates more than {limits.MOST_SLOTS_IN_ALL:,} numbers")

    def add_remark(self, remark: Remark) -> None:
        self.remarks[remark] = None

    def assume(self, text: str, where: Where, part: Part) -> None:
        self.add_remark(Remark("assumed", text, where, part))

    def leave_unchecked(self, text: str, where: Where, part: Part = "flow") -> None:
        self.add_remark(Remark("unchecked", text, where, part))

    def note_slip(self, kind: SlipKind, where: Where, earlier: Where = NOWHERE) -> None:
        self.slips[Slip(kind, where, earlier)] = None

    def read_file(self, path_text: str, beside: str | None = None) -> SourceFile | None:
        file = self.files.find(path_text, beside)
        return self.files_read.setdefault(file.name, file) if file else None

    def undeclared(self, name: str, where: Where) -> Location:
        """A variable for a name that the program does not define. It is unknown until it is given a value."""
        if name not in self._undeclared:
            self._undeclared[name] = variable(self.options.lets.get(name, Unknown(name, where, name)))
        return self._undeclared[name]

    def declare(self, name: str, location: Location) -> None:
        """Gives a variable to a name that was unknown, once a library has found out what it is."""
        self._undeclared[name] = location

    @property
    def undeclared_names(self) -> tuple[str, ...]:
        """The names that the program uses and does not define, but for those that were used as types."""
        return tuple(name for name in self._undeclared if name not in self._unknown_types)

    def note_type(self, value: Any) -> None:
        """Notes what stands in a type's place, since an unknown name there cannot be given a number."""
        if isinstance(value, Unknown):
            self._unknown_types.add(value.name)

    def member(self, value: Any, name: str, where: Where) -> Location:
        if isinstance(value, Unknown):
            if (member := self.language.unknown_member(value, name)) is not None:
                return Constant(member)
            return self.undeclared(f"{value.name}.{name}", where) if value.name else variable(value)
        location = value.member(name, self) if isinstance(value, Value) else self.language.plain_member(value, name)
        return location or Constant(Unknown(f"the member {name}", where))

    def element(self, value: Any, index: Any, where: Where) -> Location:
        if isinstance(value, Unknown):
            if value.name and isinstance(index, int):
                return self.undeclared(f"{value.name}[{index}]", where)
            return variable(value)
        if isinstance(index, Unknown):
            return Constant(index)
        try:
            if isinstance(value, Value):
                return value.element(index, self)
            return self.language.plain_element(value, index)
        except FAILURES as error:
            return Constant(Unknown(describe(error, "this element"), where))

    def truth(self, value: Any) -> bool | Unknown:
        if isinstance(value, bool | Unknown):
            return value
        return value.is_true() if isinstance(value, Value) else self.language.is_plain_true(value)

    def operate(self, operator: str, operands: list[Any], wheres: list[Where], where: Where) -> Any:
        """The result of an operator on one or two operands; Unknown if it cannot be worked out."""
        try:
            if all(isinstance(operand, int | float) for operand in operands):
                operators = self.language.number_operators if len(operands) == 2 else UNARY_OPERATORS
                return operators[operator](*operands)
            call = Call(self, operator, where, operands, wheres)
            for operand in operands:
                if isinstance(operand, Value) and (result := operand.operate(operator, call)) is not NotImplemented:
                    return result
            return call.first_unknown() or self.language.operate(operator, call)
        except FAILURES as error:
            return Unknown(describe(error, f"the operator {operator} on these values"), where)

    def call(self, function: Any, call: Call, *, is_new: bool = False) -> Any:
        """A call's result. One that cannot be followed is said to be unchecked, as it may have done anything."""
        self.step(call.where)
        if self.last_transform:
            self.last_transform.note_call(call)
        if not isinstance(function, Value):
            return call_unknown(call)
        try:
            return function.construct(call) if is_new else function.call(call)
        except FAILURES as error:
            return call_unknown(call, describe(error, "what it was given"))

    def call_back(self, function: Any, where: Where, *arguments: Any) -> Any:
        """Calls one of the program's functions, as a library does."""
        name = function.name if isinstance(function, Unknown) and function.name else "a callback"
        return self.call(function, Call(self, name, where, list(arguments)))


def describe(error: Exception, otherwise: str) -> str:
    """What was not understood. Python's own messages would mean nothing to the user."""
    return str(error) if isinstance(error, NotUnderstoodError) else otherwise
