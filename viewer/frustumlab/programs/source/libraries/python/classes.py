"""The program's own classes and their objects."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.containers import Tuple
from frustumlab.programs.source.libraries.python.functions import PythonFunction
from frustumlab.programs.source.libraries.python.objects import PythonObject, iterate, known
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Accessor, Builtin, Call, Cells, Constant, Location, Value, returning

_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "/": "truediv", "//": "floordiv", "%": "mod", "**": "pow"}
_ARITHMETIC |= {"@": "matmul", "&": "and", "|": "or", "^": "xor", "<<": "lshift", ">>": "rshift"}
_COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_REFLECTED_COMPARISONS = {"==": "eq", "!=": "ne", "<": "gt", "<=": "ge", ">": "lt", ">=": "le"}
_UNARY = {"-": "neg", "+": "pos", "~": "invert"}


@dataclass(frozen=True)
class NotImplementedResult(Value):
    """The program's NotImplemented."""


@dataclass(eq=False)
class LibraryClass(Value):
    """A built-in type or a library's class. `make_part` gives an object of a subclass its inherited members."""

    name: str
    construct_object: Callable[[Call], Any] | None = None
    make_part: Callable[["PythonInstance", Call], Value | None] | None = None
    members: dict[str, Any] = field(default_factory=dict)

    def call(self, call: Call) -> Any:
        if self.construct_object is None:
            raise NotUnderstoodError(f"making a {self.name}")
        return self.construct_object(call)

    def member(self, name: str, run: Interpreter) -> Location | None:
        if name == "__init__":
            return Constant(returning(None))
        return Constant(self.members[name]) if name in self.members else None


def empty_base(name: str) -> LibraryClass:
    """A base class that adds nothing that matters here."""
    return LibraryClass(name, make_part=lambda instance, call: None)


@dataclass(frozen=True)
class Decorated(PythonObject):
    """A static method, a class method or a property."""

    kind: str
    function: Any
    setter: Any = None

    def method_setter(self, call: Call) -> "Decorated":
        return replace(self, setter=call.value(0))


@dataclass(frozen=True)
class DataField(Value):
    """What dataclasses.field() returns."""

    default: Any
    make_default: Any
    is_parameter: bool


@dataclass(eq=False)
class PythonClass(PythonObject):
    name: str
    scope: Scope
    bases: list[Any]
    annotated: list[str] = field(default_factory=list)  # the names that its body declares with a type
    is_dataclass: bool = False
    has_instances: bool = False
    enum_members: list[Any] | None = None

    def __post_init__(self) -> None:
        ancestors = [each for base in self.bases for each in (base.order if isinstance(base, PythonClass) else [base])]
        last_of_each = {id(ancestor): ancestor for ancestor in reversed(ancestors)}
        self.order: list[Any] = [self, *reversed(last_of_each.values())]  # in which names are looked for

    def inherits(self, library_name: str) -> bool:
        return any(isinstance(base, LibraryClass) and base.name == library_name for base in self.order)

    def find(self, name: str, start: int = 0) -> Location | None:
        for ancestor in self.order[start:]:
            if isinstance(ancestor, PythonClass) and name in ancestor.scope.variables:
                return ancestor.scope.variables[name]
        return None

    def member(self, name: str, run: Interpreter) -> Location | None:
        if name == "__name__":
            return Constant(self.name)
        location = self.find(name)
        value = location.load() if location else None
        if isinstance(value, Decorated) and value.kind != "property":
            return Constant(value.function if value.kind == "staticmethod" else _bound(value.function, self))
        for base in self.order:
            if not location and isinstance(base, LibraryClass) and name in base.members:
                return Constant(_bound(base.members[name], self))
        return location

    def elements(self, run: Interpreter) -> Iterable[Location]:
        return super().elements(run) if self.enum_members is None else map(Constant, self.enum_members)

    def new_instance(self, call: Call) -> "PythonInstance":
        """An object whose __init__ has not been run."""
        instance = PythonInstance(self, call.run)
        for base in self.order:
            if isinstance(base, PythonClass):
                base.has_instances = True
            elif isinstance(base, LibraryClass):
                if base.make_part is None:
                    raise NotUnderstoodError(f"a subclass of {base.name}")
                instance.library_part = instance.library_part or base.make_part(instance, call)
        return instance

    def call(self, call: Call) -> Any:
        if self.enum_members is not None:
            return [each for each in self.enum_members if each.fields["value"].load() == call.value(0)].pop()
        if self.find("__new__") or self.find("__setattr__"):
            raise NotUnderstoodError("a class with __new__ or __setattr__")
        instance = self.new_instance(call)
        if self.is_dataclass and "__init__" not in self.scope.variables:
            self._set_fields(instance, call)
            instance.call_special("__post_init__", call.with_arguments())
        else:
            instance.call_special("__init__", call)
        return instance

    def field_names(self) -> list[str]:
        classes = [each for each in reversed(self.order) if isinstance(each, PythonClass)]
        return list(dict.fromkeys(name for each in classes for name in each.annotated))

    def _set_fields(self, instance: "PythonInstance", call: Call) -> None:
        index = 0
        for name in self.field_names():
            location = self.find(name)
            default = location.load() if location else Unknown(f"the field {name}", call.where)
            is_parameter = True
            if isinstance(default, DataField):
                is_parameter = default.is_parameter
                make = default.make_default
                default = default.default if make is None else call.run.call_back(make, call.where)
            if is_parameter and (index < len(call.arguments) or name in call.keywords):
                argument = call.argument(index, name)
                instance.fields[name] = variable(argument.value, argument.where)
                index += 1
            else:
                instance.fields[name] = variable(default)


@dataclass(eq=False)
class PythonInstance(PythonObject):
    of_class: PythonClass
    run: Interpreter
    fields: dict[str, Location] = field(default_factory=dict)
    library_part: Value | None = None

    def member(self, name: str, run: Interpreter) -> Location:
        if location := self.find(name):
            return location
        if self.of_class.find("__getattr__"):
            return Constant(self._special("__getattr__", name))
        return run.undeclared(f"self.{name}", run.where)

    def find(self, name: str) -> Location | None:
        if name == "__class__":
            return Constant(self.of_class)
        return self.fields.get(name) or self.inherited(name)

    def inherited(self, name: str, start: int = 0) -> Location | None:
        """A member of its class, from this place in the order of the bases on."""
        location = self.of_class.find(name, start)
        if location is None:
            return self.library_part.member(name, self.run) if self.library_part else None
        value = location.load()
        if isinstance(value, PythonFunction):
            return Constant(value.bound_to(self))
        if not isinstance(value, Decorated):
            return location
        if value.kind == "staticmethod":
            return Constant(value.function)
        if value.kind == "classmethod":
            return Constant(_bound(value.function, self.of_class))
        return Accessor(
            lambda: self.run.call_back(value.function, self.run.where, self),
            lambda new, where: self.run.call_back(value.setter, where, self, new),
        )

    def assign(self, name: str, value: Any, where: Where) -> None:
        location = self.of_class.find(name)
        declared = location.load() if location else None
        if isinstance(declared, Decorated) and declared.setter is not None:
            self.run.call_back(declared.setter, where, self, value)
        else:
            self.fields[name] = variable(value, where)

    def call_special(self, name: str, call: Call) -> Any:
        """NotImplemented if its class has no such method."""
        method = self.inherited(name) if self.of_class.find(name) else None
        result = call.run.call(method.load(), call) if method else NotImplemented
        return NotImplemented if isinstance(result, NotImplementedResult) else result

    def call(self, call: Call) -> Any:
        result = self.call_special("__call__", call)
        return super().call(call) if result is NotImplemented else result

    def item(self, index: Any, run: Interpreter) -> Any:
        if self.of_class.inherits("NamedTuple"):
            return self._field_values().element(index, run).load()
        return self._special("__getitem__", index)

    def store_item(self, index: Any, value: Any, where: Where, run: Interpreter) -> None:
        self._special("__setitem__", index, value)

    def count(self, run: Interpreter) -> Any:
        return len(self.fields) if self.of_class.inherits("NamedTuple") else self._special("__len__")

    def elements(self, run: Interpreter) -> Iterable[Location]:
        if self.of_class.inherits("NamedTuple"):
            return self._field_values().elements(run)
        if self.of_class.find("__iter__"):
            return map(Constant, iterate(self._special("__iter__"), run))
        return (Constant(self.item(index, run)) for index in range(known(self.count(run))))

    def cells(self, most: int) -> Cells | None:
        if self.of_class.inherits("NamedTuple"):
            return self._field_values().cells(most)
        # A class of matrices usually keeps its numbers in one field.
        held = [location.load() for location in self.fields.values()] if len(self.fields) == 1 else []
        is_array = held and isinstance(held[0], PythonObject) and not isinstance(held[0], PythonInstance)
        return held[0].cells(most) if is_array else None

    def is_true(self) -> bool | Unknown:
        name = next((name for name in ("__bool__", "__len__") if self.of_class.find(name)), None)
        return self.run.truth(self._special(name)) if name else True

    def operate(self, operator: str, call: Call) -> Any:
        if len(call.arguments) == 1:
            return self.call_special(f"__{_UNARY[operator]}__", call.with_arguments())
        left, right = call.arguments
        if operator not in _ARITHMETIC and operator not in _COMPARISONS:
            return self.call_special(f"__i{_ARITHMETIC[operator[:-1]]}__", call.without_first())
        if left is not self:
            name = _REFLECTED_COMPARISONS.get(operator) or f"r{_ARITHMETIC[operator]}"
            return self.call_special(f"__{name}__", call.with_arguments(left))
        result = self.call_special(f"__{(_ARITHMETIC | _COMPARISONS)[operator]}__", call.without_first())
        if result is NotImplemented and operator == "!=":
            is_equal = call.run.truth(call.run.operate("==", call.arguments, call.wheres, call.where))
            return is_equal if isinstance(is_equal, Unknown) else not is_equal
        is_record = self.of_class.is_dataclass and isinstance(right, PythonInstance) and right.of_class is self.of_class
        if result is NotImplemented and operator == "==" and is_record:
            return call.run.operate("==", [self._field_values(), right._field_values()], [], call.where)
        return result

    def forget(self, unknown: Unknown) -> None:
        for name, location in self.fields.items():
            if isinstance(location.load(), int | float):
                self.fields[name] = variable(unknown)

    def _field_values(self) -> Tuple:
        return Tuple([self.fields[name].load() for name in self.of_class.field_names()])

    def _special(self, name: str, *arguments: Any) -> Any:
        result = self.call_special(name, Call(self.run, name, self.run.where, list(arguments)))
        if result is NotImplemented:
            raise NotUnderstoodError(f"this use of a {self.of_class.name}, which has no {name}")
        return result


@dataclass(frozen=True)
class Super(Value):
    after: PythonClass
    instance: PythonInstance

    def member(self, name: str, run: Interpreter) -> Location | None:
        order = self.instance.of_class.order
        start = order.index(self.after) + 1
        if name == "__init__" and not self.instance.of_class.find(name, start):
            unknown = next((base for base in order if isinstance(base, Unknown)), None)
            return Constant(unknown or returning(None))
        return self.instance.inherited(name, start)


def finish_class(made: PythonClass, run: Interpreter) -> None:
    """Does what the base classes Enum and NamedTuple do to a class's body."""
    made.is_dataclass = made.inherits("NamedTuple")
    if not made.inherits("Enum") and not made.inherits("IntEnum"):
        return
    members: list[Any] = []
    for name, location in list(made.scope.variables.items()):
        value = location.load()
        if not name.startswith("_") and not isinstance(value, PythonFunction | Decorated):
            if isinstance(value, DataField):  # auto()
                value = len(members) + 1
            members.append(PythonInstance(made, run, {"name": variable(name), "value": variable(value)}))
            made.scope.variables[name] = variable(value if made.inherits("IntEnum") else members[-1])
    made.enum_members = members


def _bound(function: Any, first: Any) -> Any:
    if isinstance(function, PythonFunction):
        return function.bound_to(first)
    return Builtin(lambda call: call.run.call(function, call.with_arguments(first, *call.arguments)))
