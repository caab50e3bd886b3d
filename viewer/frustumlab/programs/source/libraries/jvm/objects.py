"""Java's numbers and arrays, and the bases of its libraries' classes and objects.

A method is looked up by its name with "()", since `v.x` and `v.x()` are different members.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.limits import FAILURES, NotUnderstoodError
from frustumlab.programs.source.memory import BOOL, FLOAT32, FLOAT64, Place, Scalar, Type
from frustumlab.programs.source.values import Builtin, Call, Constant, Irrelevant, Location, Value, returning

MethodBody = Callable[[Any, Call], Any]

_ELEMENTS_PER_STEP = 64
_CHARACTERS_PER_SLOT = 2


class Character(int):
    """A number that is written as a character."""


class _WholeNumber(Scalar):
    def convert(self, value: Any) -> Any:
        if isinstance(value, float):  # a float stops at the ends of int or long, where a whole number wraps around
            limit = 1 << (63 if self.code == "q" else 31)
            value = 0 if math.isnan(value) else int(min(max(value, -limit), limit - 1))
        number = super().convert(value)
        return Character(number) if self.code == "H" and isinstance(number, int) else number


BYTE, SHORT, CHAR = _WholeNumber("byte", "b"), _WholeNumber("short", "h"), _WholeNumber("char", "H")
INT, LONG = _WholeNumber("int", "i"), _WholeNumber("long", "q")
PRIMITIVES = {"boolean": BOOL} | {type_.name: type_ for type_ in (BYTE, SHORT, CHAR, INT, LONG, FLOAT32, FLOAT64)}


class JavaValue(Value):
    def type_names(self) -> tuple[str, ...]:
        """The name of its class, and then those of its bases and interfaces."""
        return ()


class JavaArray(Array):
    @classmethod
    def of_zeros(cls, element_type: Type, length: int) -> "JavaArray":
        array = cls(element_type=element_type)
        array.block.slots = [element_type.convert(element_type.zero())] * length
        return array

    def member(self, name: str, run: Interpreter) -> Location | None:
        if name == "clone()":
            return Constant(Builtin(lambda call: self.copy(0, self.length, run)))
        return Constant(self.length) if name == "length" else None

    def copy(self, start: int, end: int, run: Interpreter) -> "JavaArray":
        """A copy of a range, with zeros past this one's end."""
        run.allocate(end - start)
        spend(end - start, run)
        copy = JavaArray.of_zeros(self.element_type, end - start)
        cells = self.block.cells(start, end - start)
        copy.write(0, cells.values, cells.wheres)
        return copy

    def write(self, start: int, values: Sequence[Any], wheres: Sequence[Where | None] = ()) -> None:
        if start < 0:
            raise NotUnderstoodError("a write before the start of an array")
        Place(self.block, start, self.element_type).fill([self.element_type.convert(v) for v in values], wheres)

    def forget(self, unknown: Unknown) -> None:
        self.block.slots[:] = [unknown] * self.length
        self.block.wheres.clear()


class Methods(dict[str, MethodBody]):
    """The methods of a library's class. Each takes the object and the call."""

    def add(self, names: str) -> Callable[[MethodBody], MethodBody]:
        def register(body: MethodBody) -> MethodBody:
            self.update(dict.fromkeys(names.split(), body))
            return body

        return register


class LibraryObject(JavaValue):
    """A method that is not followed, or whose arguments are not, leaves the object unknown."""

    methods: ClassVar[Methods] = Methods()

    def member(self, name: str, run: Interpreter) -> Location | None:
        if not name.endswith("()"):
            return None
        return Constant(Builtin(partial(self._call_method, name.removesuffix("()"))))

    def _call_method(self, name: str, call: Call) -> Any:
        if name == "toString":
            return counted(self.text(), call.run)
        try:
            if name not in self.methods:
                raise NotUnderstoodError("this method")
            return counted(self.methods[name](self, call), call.run)
        except FAILURES:
            self.forget(call.first_unknown() or Unknown(f"the result of {call.name}()", call.where))
            raise


@dataclass(frozen=True, eq=False)
class LibraryClass(Value):
    """A class's static members, and its constructor."""

    functions: Mapping[str, Value] = field(default_factory=dict)
    constants: Mapping[str, Any] = field(default_factory=dict)
    constructor: Callable[[Call], Any] | None = None
    superclass_part: Callable[[Value, Call], Value] | None = None  # what it gives an object of a subclass
    find_other: Callable[[str], Any] | None = None  # a function or a constant by its bare name, or None

    def member(self, name: str, run: Interpreter) -> Location | None:
        bare_name = name.removesuffix("()")
        value = self.constants.get(name) if name == bare_name else self.functions.get(bare_name)
        if value is None and self.find_other:
            value = self.find_other(bare_name)
        return None if value is None else Constant(value)

    def construct(self, call: Call) -> Any:
        if self.constructor is None:
            raise NotUnderstoodError("making an object of this class")
        return self.constructor(call)

    def part_for(self, this: Value, call: Call) -> Any:
        if self.superclass_part:
            return self.superclass_part(this, call)
        return self.constructor(call) if self.constructor else None


@dataclass(frozen=True, slots=True)
class PartlyRelevant(Irrelevant):
    """Something that does not decide the picture, but for a few members."""

    members: Mapping[str, Any]

    def member(self, name: str, run: Interpreter) -> Location:
        if name in self.members:
            return Constant(self.members[name])
        return Irrelevant(self.name).member(name, run)


def spend(element_count: int, run: Interpreter) -> None:
    """Counts work on many elements as steps, so that a loop of such work meets the limits in time."""
    for _ in range(element_count // _ELEMENTS_PER_STEP):
        run.step(run.where)


def counted(result: Any, run: Interpreter) -> Any:
    """A library's result, after a text or an array in it has been counted against the limit on memory."""
    if isinstance(result, str):
        run.allocate(len(result) // _CHARACTERS_PER_SLOT)
    elif isinstance(result, JavaArray):
        run.allocate(result.length)
        spend(result.length, run)
    return result


def counting(function: Callable[..., Any]) -> Builtin:
    """As `pure`, for a function whose arguments or result may be large."""

    def call_function(call: Call) -> Any:
        return counted(function(*call.arguments), call.run)

    return Builtin(call_function, takes_unknowns=False)


def irrelevant(names: str) -> dict[str, Value]:
    return {name: Irrelevant(name) for name in names.split()}


def call_method(owner: Any, name: str, where: Where, run: Interpreter, *arguments: Any) -> Any:
    """Calls a method of one of the program's objects, or a lambda, as a library does."""
    return run.call(run.member(owner, f"{name}()", where).load(), Call(run, name, where, list(arguments)))


FIRST_ARGUMENT = Builtin(lambda call: call.value(0))
NOTHING = returning(None)
