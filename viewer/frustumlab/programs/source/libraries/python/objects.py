"""What Python's values share: tables of members, iteration, and how an unknown operand spreads."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, ClassVar

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.values import Accessor, Builtin, Call, Constant, Irrelevant, Location, Namespace, Value


class NotKnownError(NotUnderstoodError):
    """An operation needs a value that is unknown."""

    def __init__(self, unknown: Unknown) -> None:
        super().__init__(unknown.what)
        self.unknown = unknown


class Raised(Exception):
    """One of the program's exceptions, on its way to a handler."""

    def __init__(self, exception: Any, where: Where) -> None:
        self.exception = exception
        self.where = where


def known(value: Any) -> Any:
    if isinstance(value, Unknown):
        raise NotKnownError(value)
    return value


def or_unknown(function: Callable[..., Any], *arguments: Any) -> Any:
    """The function's result, or the unknown value that it needed."""
    try:
        return function(*arguments)
    except NotKnownError as error:
        return error.unknown


def computing(function: Callable[[Call], Any]) -> Builtin:
    """A function that changes nothing, so that an unknown argument only makes its result unknown."""
    return Builtin(partial(or_unknown, function), takes_unknowns=False)


def converting(function: Callable[[Call], Any]) -> Builtin:
    """As `computing`. What is made of something irrelevant, such as an image's pixels, is irrelevant too."""
    compute = computing(function)
    return Builtin(lambda call: call.value(0) if isinstance(call.value(0), Irrelevant) else compute.call(call))


def lenient_module(name: str, members: dict[str, Any]) -> Namespace:
    """A module whose other members do not decide the picture."""
    return Namespace(members, lambda member: Irrelevant(f"{name}.{member}"))


class PythonObject(Value):
    """The program sees `method_x(call)` as the method x, and `get_x(run)` and `set_x(value, call)` as an attribute."""

    type_names: tuple[str, ...] = ()  # that isinstance() accepts
    _members: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        cls._members = {name: each for base in reversed(cls.__mro__) for name, each in vars(base).items()}

    def member(self, name: str, run: Interpreter) -> Location | None:
        if method := self._members.get(f"method_{name}"):
            return Constant(Builtin(partial(method, self)))
        getter = self._members.get(f"get_{name}")
        setter = self._members.get(f"set_{name}")
        if getter is None and setter is None:
            return None

        def load() -> Any:
            return or_unknown(getter, self, run) if getter else Unknown(f"the value of {name}", run.where)

        def store(value: Any, where: Where) -> None:
            if setter is None:
                raise NotUnderstoodError(f"an assignment to {name}")
            setter(self, value, Call(run, name, run.where, [value], [where]))

        return Accessor(load, store)

    def element(self, index: Any, run: Interpreter) -> Location:
        return Constant(or_unknown(self.item, index, run))

    def item(self, index: Any, run: Interpreter) -> Any:
        raise NotUnderstoodError("indexing this value")

    def store_item(self, index: Any, value: Any, where: Where, run: Interpreter) -> None:
        raise NotUnderstoodError("an assignment to an element of this value")

    def count(self, run: Interpreter) -> Any:
        """What len() gives."""
        raise NotUnderstoodError("the length of this value")

    def contains(self, value: Any, run: Interpreter) -> Any:
        return any(known(are_equal(item, value, run)) for item in iterate(self, run))


class ValueIterator(PythonObject):
    """What zip() and the like return. It can be gone through once."""

    def __init__(self, values: Iterable[Any]) -> None:
        self.values = iter(values)

    def elements(self, run: Interpreter) -> Iterator[Location]:
        return map(Constant, self.values)


def iterate(value: Any, run: Interpreter) -> Iterator[Any]:
    """The values that a loop visits. Each counts as a step."""
    if isinstance(value, Irrelevant):
        raise NotKnownError(Unknown(value.name, run.where))
    if isinstance(known(value), str):
        locations: Iterable[Location] = map(Constant, value)
    elif isinstance(value, Value):
        locations = value.elements(run)
    else:
        raise NotUnderstoodError("a loop over a number")

    def load(location: Location) -> Any:
        run.step(run.where)
        return location.load()

    return map(load, locations)


def items_of(value: Any, run: Interpreter) -> list[Any]:
    return list(iterate(value, run))


def are_equal(left: Any, right: Any, run: Interpreter) -> bool | Unknown:
    run.step(run.where)
    return run.truth(run.operate("==", [left, right], [], run.where))


def length_of(value: Any, run: Interpreter) -> Any:
    if isinstance(known(value), str):
        return len(value)
    if isinstance(value, PythonObject):
        return value.count(run)
    return len(items_of(value, run))


def call_method(owner: Any, name: str, call: Call, *arguments: Any) -> Any:
    """Calls a method as the program would."""
    method = call.run.member(owner, name, call.where).load()
    return call.run.call(method, Call(call.run, name, call.where, list(arguments)))
