"""Python's built-in functions and types."""

from collections.abc import Callable
from functools import partial
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.classes import (
    Decorated,
    LibraryClass,
    NotImplementedResult,
    PythonClass,
    PythonInstance,
    Super,
    empty_base,
)
from frustumlab.programs.source.libraries.python.containers import (
    Dict,
    Items,
    List,
    Range,
    Set,
    Slice,
    Tuple,
    pairs_given,
    sorted_values,
)
from frustumlab.programs.source.libraries.python.files import open_file
from frustumlab.programs.source.libraries.python.functions import PythonFunction
from frustumlab.programs.source.libraries.python.objects import (
    PythonObject,
    Raised,
    ValueIterator,
    computing,
    converting,
    items_of,
    iterate,
    known,
    length_of,
)
from frustumlab.programs.source.libraries.python.strings import Bytes, memory_of, text_of
from frustumlab.programs.source.limits import NotUnderstoodError, ProgramEnded
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Value, pure

_EXCEPTIONS = """
BaseException Exception ArithmeticError AssertionError AttributeError FileNotFoundError ImportError IndexError IOError
KeyboardInterrupt KeyError ModuleNotFoundError NameError NotImplementedError OSError RuntimeError StopIteration
SystemExit TypeError ValueError ZeroDivisionError
"""
_MOST_DIGITS = 100


class LibraryException(PythonObject):
    def __init__(self, name: str) -> None:
        self.type_names = (name, "BaseException") if name == "SystemExit" else (name, "Exception", "BaseException")


def type_names_of(value: Any) -> tuple[str, ...]:
    if isinstance(value, PythonObject):
        return value.type_names
    plain_types = {"bool": bool, "int": int, "float": float, "str": str}
    return tuple(name for name, plain_type in plain_types.items() if isinstance(value, plain_type))


def is_instance(value: Any, kind: Any) -> bool:
    if isinstance(kind, Tuple):
        return any(is_instance(value, each) for each in kind.values())
    if isinstance(value, PythonInstance):
        return any(base is kind for base in value.of_class.order) or is_exception_of(value, kind)
    if isinstance(known(kind), PythonClass):
        return False
    if not isinstance(kind, LibraryClass):
        raise NotUnderstoodError("a test for this type")
    return kind.name in type_names_of(value) or kind.name == "object"


def is_exception_of(value: PythonInstance, kind: Any) -> bool:
    is_general = isinstance(kind, LibraryClass) and kind.name in ("Exception", "BaseException")
    return is_general and any(value.of_class.inherits(name) for name in _EXCEPTIONS.split())


def assign_attribute(owner: Any, name: str, value: Any, where: Where, run: Interpreter) -> None:
    if isinstance(owner, PythonInstance):
        owner.assign(name, value, where)
    elif isinstance(owner, PythonClass):
        owner.scope.variables[name] = variable(value, where)
    else:
        if isinstance(owner, Unknown):
            run.leave_unchecked(f"What setting {name} does is not known, as {owner.what} is not.", run.where, "state")
        run.member(owner, name, where).store(value, where)


def end_program(call: Call) -> None:
    """An exit before anything is drawn is most likely one that the real program would not take."""
    if not call.run.window.frames_ended and not call.run.machine.has_drawn:
        call.run.leave_unchecked("The program exits here, before it has drawn anything.", call.where)
    raise ProgramEnded


def _number(value: Any) -> Any:
    """A number or a text as it is; the number of an array that holds one."""
    if not isinstance(value, Value):
        return value
    cells = value.cells(2)
    if cells is None or len(cells.values) != 1:
        return known(Unknown("a number that was made of something else"))
    return known(cells.values[0])


def _int(call: Call) -> int:
    value = _number(call.value(0, default=0))
    if isinstance(value, str) and len(value) > _MOST_DIGITS:
        raise NotUnderstoodError("a whole number as large as this")
    return int(value, *call.arguments[1:])


def _round(call: Call) -> Any:
    digits = call.value(1, "ndigits")
    return round(call.value(0), digits if digits is None else max(digits, -_MOST_DIGITS))


def _abs(call: Call) -> Any:
    value = call.value(0)
    if isinstance(value, Value):
        return call.run.call(call.run.member(value, "__abs__", call.where).load(), call.with_arguments())
    return abs(value)


def _sequence(kind: type[Items], call: Call) -> Items:
    source = call.value(0, default=Tuple())
    return kind(items_of(source, call.run), source.wheres(call.run) if isinstance(source, Items) else ())


def _bytes(call: Call) -> Bytes:
    source = call.value(0, default=0)
    if isinstance(source, int):
        call.run.allocate(source // 4)
        return Bytes(bytes(source))
    if isinstance(source, str):
        return Bytes.of_text(source)
    if type(source) in (List, Tuple):
        return Bytes(bytes(known(item) for item in source.values()))
    return Bytes(memory_of(source))


def _extreme(call: Call, *, is_largest: bool) -> Any:
    values = call.arguments if len(call.arguments) > 1 else items_of(call.value(0), call.run)
    if not values:
        return call.keywords["default"].value
    return sorted_values(values, call, is_reversed=is_largest)[0]


def _sum(call: Call) -> Any:
    total = call.value(1, "start", 0)
    for value in iterate(call.value(0), call.run):
        total = call.run.operate("+", [total, value], [], call.where)
    return total


def _truths(call: Call) -> Any:
    return (known(call.run.truth(value)) for value in iterate(call.value(0), call.run))


def _zip(call: Call) -> ValueIterator:
    return ValueIterator(map(Tuple, zip(*(iterate(each, call.run) for each in call.arguments), strict=False)))


def _enumerate(call: Call) -> ValueIterator:
    return ValueIterator(map(Tuple, enumerate(iterate(call.value(0), call.run), call.value(1, "start", 0))))


def _map(call: Call) -> List:
    rows = zip(*(iterate(each, call.run) for each in call.arguments[1:]), strict=False)
    return List([call.run.call_back(call.value(0), call.where, *row) for row in rows])


def _filter(call: Call) -> List:
    def is_kept(value: Any) -> Any:
        test = call.value(0)
        return known(call.run.truth(value if test is None else call.run.call_back(test, call.where, value)))

    return List([value for value in iterate(call.value(1), call.run) if is_kept(value)])


def _next(call: Call) -> Any:
    for value in iterate(call.value(0), call.run):
        return value
    if len(call.arguments) < 2:
        raise Raised(LibraryException("StopIteration"), call.where)
    return call.value(1)


def _has_attribute(call: Call) -> bool:
    owner, name = call.arguments[:2]
    if isinstance(owner, PythonInstance):
        return owner.find(name) is not None
    if isinstance(owner, PythonFunction):
        return name in owner.attributes
    if name in ("__len__", "__iter__"):
        return isinstance(owner, Value | str)
    return isinstance(owner, Value) and owner.member(name, call.run) is not None


def _get_attribute(call: Call) -> Any:
    if len(call.arguments) > 2 and not _has_attribute(call):
        return call.value(2)
    return call.run.member(call.value(0), call.value(1), call.where).load()


def _set_attribute(call: Call) -> None:
    assign_attribute(call.value(0), known(call.value(1)), call.value(2), call.where_of(2), call.run)


def _type(call: Call) -> Any:
    value = call.value(0)
    return value.of_class if isinstance(value, PythonInstance) else BUILTINS[type_names_of(value)[0]]


def _operator(symbol: str, call: Call) -> Any:
    return call.run.operate(symbol, call.arguments, call.wheres, call.where)


def _exception(name: str) -> LibraryClass:
    return LibraryClass(name, lambda call: LibraryException(name), lambda instance, call: None)


_TYPES: dict[str, Callable[[Call], Any]] = {
    "bool": lambda call: call.run.truth(call.value(0)),
    "int": _int,
    "float": lambda call: float(_number(call.value(0, default=0.0))),
    "str": lambda call: text_of(call.value(0, default="")),
    "bytes": _bytes,
    "list": partial(_sequence, List),
    "tuple": partial(_sequence, Tuple),
    "dict": lambda call: Dict(pairs_given(call), call.run),
    "set": lambda call: Set([(item, None) for item in iterate(call.value(0, default=Tuple()), call.run)], call.run),
    "range": lambda call: Range(range(*call.arguments)),
}
_FUNCTIONS: dict[str, Callable[[Call], Any]] = {
    "len": lambda call: length_of(call.value(0), call.run),
    "abs": _abs,
    "round": _round,
    "min": partial(_extreme, is_largest=False),
    "max": partial(_extreme, is_largest=True),
    "sum": _sum,
    "any": lambda call: any(_truths(call)),
    "all": lambda call: all(_truths(call)),
    "pow": partial(_operator, "**"),
    "divmod": lambda call: Tuple([_operator("//", call), _operator("%", call)]),
    "zip": _zip,
    "enumerate": _enumerate,
    "sorted": lambda call: List(sorted_values(items_of(call.value(0), call.run), call)),
    "reversed": lambda call: List(items_of(call.value(0), call.run)[::-1]),
    "iter": lambda call: ValueIterator(iterate(call.value(0), call.run)),
    "next": _next,
    "slice": lambda call: Slice(None, call.value(0), None) if len(call.arguments) < 2 else _slice(call),
    "format": lambda call: text_of(*call.arguments),
    "repr": lambda call: Unknown("the result of repr()", call.where),
    "isinstance": lambda call: is_instance(*call.arguments),
    "callable": lambda call: isinstance(call.value(0), PythonFunction | PythonClass | Builtin | LibraryClass),
    "hasattr": _has_attribute,
    "getattr": _get_attribute,
    "type": _type,
    "super": lambda call: Super(*call.arguments),
    "open": open_file,
    "input": lambda call: Unknown("what is typed", call.where),
    "memoryview": lambda call: call.value(0),
    "bytearray": _bytes,
    "frozenset": _TYPES["set"],
    "staticmethod": lambda call: Decorated("staticmethod", call.value(0)),
    "classmethod": lambda call: Decorated("classmethod", call.value(0)),
    "property": lambda call: Decorated("property", call.value(0), call.value(1, "fset")),
}


def _slice(call: Call) -> Slice:
    return Slice(call.value(0), call.value(1), call.value(2))


BUILTINS: dict[str, Any] = {
    **{name: LibraryClass(name, converting(function).call) for name, function in _TYPES.items()},
    **{name: computing(function) for name, function in _FUNCTIONS.items()},
    **{name: _exception(name) for name in _EXCEPTIONS.split()},
    "map": Builtin(_map),
    "filter": Builtin(_filter),
    "setattr": Builtin(_set_attribute),
    "ord": pure(lambda character: ord(character.text() if isinstance(character, Bytes) else character)),
    "chr": pure(chr),
    "id": pure(id),
    "object": empty_base("object"),
    "NotImplemented": NotImplementedResult(),
    "print": Irrelevant("print"),
    "exit": Builtin(end_program),
    "quit": Builtin(end_program),
}
