"""What a program's values can do. Numbers, truth values, text and null are Python's own; any value may be Unknown."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Protocol

from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.limits import NotUnderstoodError

if TYPE_CHECKING:
    from frustumlab.programs.source.interpreter import Interpreter


class Location(Protocol):
    """What can be read and assigned to: a variable, a member or an element."""

    def load(self) -> Any: ...

    def store(self, value: Any, where: Where) -> None:
        """`where` is the text of the value."""


@dataclass(slots=True)
class Accessor:
    """A Location made of two functions."""

    getter: Callable[[], Any]
    setter: Callable[[Any, Where], None]

    def load(self) -> Any:
        return self.getter()

    def store(self, value: Any, where: Where) -> None:
        self.setter(value, where)


@dataclass(slots=True)
class Constant:
    """A Location for a result, which cannot be assigned to."""

    value: Any

    def load(self) -> Any:
        return self.value

    def store(self, value: Any, where: Where) -> None:
        raise NotUnderstoodError("an assignment to something that is not a variable")


@dataclass(slots=True)
class Call:
    """One call, or one use of an operator, with its arguments evaluated."""

    run: "Interpreter"
    name: str  # as it was written
    where: Where
    arguments: list[Any] = field(default_factory=list)
    wheres: list[Where] = field(default_factory=list)
    locations: Sequence[Location] = ()  # of the arguments, in a language that passes by reference
    keywords: dict[str, Argument] = field(default_factory=dict)

    def argument(self, index: int, keyword: str = "", default: Any = None) -> Argument:
        """An argument by position or else by keyword, with its place."""
        if index < len(self.arguments):
            return Argument(self.arguments[index], self.where_of(index))
        return self.keywords.get(keyword) or Argument(default, self.where)

    def value(self, index: int, keyword: str = "", default: Any = None) -> Any:
        return self.argument(index, keyword, default).value

    def where_of(self, index: int) -> Where:
        return self.wheres[index] if index < len(self.wheres) else self.where

    def with_arguments(self, *arguments: Any) -> "Call":
        """A call at the same place, such as that of a callback."""
        return Call(self.run, self.name, self.where, list(arguments))

    def without_first(self) -> "Call":
        return replace(self, arguments=self.arguments[1:], wheres=self.wheres[1:], locations=self.locations[1:])

    def first_unknown(self) -> Unknown | None:
        return next((argument for argument in self.arguments if isinstance(argument, Unknown)), None)


@dataclass(frozen=True, slots=True)
class Cells:
    """An array's numbers in the order of memory, and the text that gave each, where that is known."""

    values: Sequence[Any]
    wheres: Sequence[Where | None] = ()


class Value:
    """Any value that is not a number, a text or null. What a kind does not override is not understood."""

    __slots__ = ()

    def member(self, name: str, run: "Interpreter") -> Location | None:
        """The member of this name; None if it has none."""
        return None

    def element(self, index: Any, run: "Interpreter") -> Location:
        raise NotUnderstoodError("indexing this value")

    def call(self, call: Call) -> Any:
        raise NotUnderstoodError(f"calling {call.name}")

    def construct(self, call: Call) -> Any:
        """What `new` makes of it."""
        return self.call(call)

    def operate(self, operator: str, call: Call) -> Any:
        """The result of an operator whose one or two operands include this value; NotImplemented if there is none.

        "+=" and the like are tried first, and change the left operand.
        """
        return NotImplemented

    def elements(self, run: "Interpreter") -> Iterable[Location]:
        """What a for-each loop visits."""
        raise NotUnderstoodError("looping over this value")

    def is_true(self) -> bool | Unknown:
        return True

    def cells(self, most: int) -> Cells | None:
        """Its first numbers, if it is an array of numbers or points at one."""
        return None

    def memory(self) -> bytes | Unknown:
        """Its memory, as GL would read it."""
        raise NotUnderstoodError("using this value as memory")

    def stored_type(self) -> str:
        """numpy's name for the numbers in its memory; empty if they are of several types, or that is not known."""
        return ""

    def address(self) -> int | None:
        """The number that a pointer was made from, as an offset into a GL buffer is; None for any other value."""
        return None

    def text(self) -> str | Unknown:
        """The characters that it holds or points at."""
        return Unknown("a text that was built in a way that is not followed")

    def forget(self, unknown: Unknown) -> None:
        """Makes its contents unknown, since something that was not followed may have written to it."""


@dataclass(frozen=True, slots=True)
class Builtin(Value):
    """A library's function. Unless it says that it takes them, an unknown argument makes its result unknown."""

    function: Callable[[Call], Any]
    takes_unknowns: bool = True

    def call(self, call: Call) -> Any:
        if not self.takes_unknowns and (unknown := call.first_unknown()):
            return unknown
        return self.function(call)


def pure(function: Callable[..., Any]) -> Builtin:
    """A function of its arguments' values alone."""
    return Builtin(lambda call: function(*call.arguments), takes_unknowns=False)


def returning(result: Any) -> Builtin:
    """A function that does nothing to the picture, and always has this result."""
    return Builtin(lambda call: result)


class Namespace(Value):
    """A module, or a library's object, whose members are the entries of a table."""

    def __init__(self, members: dict[str, Any], find_other: Callable[[str], Any] | None = None) -> None:
        self.members = members
        self._find_other = find_other  # returns None for a name that it does not know

    def member(self, name: str, run: "Interpreter") -> Location | None:
        if name not in self.members:
            value = self._find_other(name) if self._find_other else None
            if value is None:
                return None
            self.members[name] = value
        return Accessor(lambda: self.members[name], lambda value, where: self.members.update({name: value}))


@dataclass(frozen=True, slots=True)
class Irrelevant(Value):
    """Something that does not decide the picture, such as a log, a sound or an event. All can be done to it."""

    name: str

    def member(self, name: str, run: "Interpreter") -> Location:
        return Accessor(lambda: Irrelevant(f"{self.name}.{name}"), lambda value, where: None)

    def element(self, index: Any, run: "Interpreter") -> Location:
        return Accessor(lambda: self, lambda value, where: None)

    def call(self, call: Call) -> Any:
        return self

    def operate(self, operator: str, call: Call) -> Any:
        if operator in ("<<", "!"):
            return self if operator == "<<" else False
        if operator in ("==", "!=") and None in call.arguments:
            return operator == "!="
        return Unknown(self.name, call.where)

    def elements(self, run: "Interpreter") -> Iterable[Location]:
        return ()

    def memory(self) -> bytes | Unknown:
        return Unknown(self.name)
