"""Objects with prototypes, and the objects and functions of libraries."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.javascript.primitives import NotKnownError, is_nullish, known, to_text
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.values import Accessor, Call, Cells, Constant, Irrelevant, Location, Value

_LONGEST_PROTOTYPE_CHAIN = 64


@dataclass
class Property:
    """A getter and a setter of the program's."""

    getter: Any = None
    setter: Any = None

    def of(self, this: Any, name: str, run: Interpreter) -> Location:
        def load() -> Any:
            return call_with(self.getter, this, Call(run, name, run.where)) if self.getter else None

        def store(value: Any, where: Where) -> None:
            if self.setter:
                call_with(self.setter, this, Call(run, name, where, [value], [where]))

        return Accessor(load, store)


class JsObject(Value):
    """An object. A subclass's method `js_name` is the object's method `name`."""

    methods: ClassVar[dict[str, Callable[[Any, Call], Any]]] = {}
    is_of_library: ClassVar[bool] = False  # if so, a member that is not found may exist all the same
    irrelevant_members: ClassVar[frozenset[str]] = frozenset()

    def __init_subclass__(cls) -> None:
        cls.methods = {
            name.removeprefix("js_"): method
            for ancestor in reversed(cls.__mro__)
            for name, method in vars(ancestor).items()
            if name.startswith("js_")
        }

    def __init__(self, values: Mapping[str, Any] | None = None, prototype: "JsObject | None" = None) -> None:
        self.fields: dict[str, Location] = {name: variable(value) for name, value in (values or {}).items()}
        self.properties: dict[str, Property] = {}
        self.prototype = prototype
        self.unknown: Unknown | None = None  # set if it may have members that are not known

    def lineage(self) -> Iterator["JsObject"]:
        """Itself and its prototypes."""
        holder: JsObject | None = self
        for _ in range(_LONGEST_PROTOTYPE_CHAIN):
            if holder is None:
                return
            yield holder
            holder = holder.prototype

    def has(self, name: str) -> bool:
        return name in self.methods or any(name in each.fields or name in each.properties for each in self.lineage())

    def get(self, name: str, default: Any = None) -> Any:
        """The value of one of its own fields; the default in place of undefined."""
        value = self.fields[name].load() if name in self.fields else None
        return default if value is None else value

    def put(self, name: str, value: Any, where: Where | None = None) -> None:
        self.fields[name] = variable(value, where)

    def member(self, name: str, run: Interpreter) -> Location:
        return self.fields.get(name) or self.inherited(name, self, run)

    def inherited(self, name: str, first: "JsObject | None", run: Interpreter) -> Location:
        """A member as it is found from one of its prototypes on. Assigning to it makes a field of its own."""
        for holder in first.lineage() if first else ():
            if name in holder.properties:
                return holder.properties[name].of(self, name, run)
            if name in holder.fields:
                return self._shadowing(name, holder.get(name))
        return self.library_member(name, run) or self._shadowing(name, self.absent(name, run))

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        if name in self.methods:
            return self._shadowing(name, Method(self, name))
        if name in self.irrelevant_members:
            return self._shadowing(name, Irrelevant(name))
        if name == "hasOwnProperty":
            return Constant(NativeFunction(lambda call: to_text(call.value(0)) in self.fields))
        return None

    def absent(self, name: str, run: Interpreter) -> Any:
        """What a member that is not found reads as."""
        return Unknown(f"the member {name}", run.where) if self.is_of_library else self.unknown

    def invoke(self, name: str, call: Call) -> Any:
        return self.methods[name](self, call)

    def element(self, index: Any, run: Interpreter) -> Location:
        return self.member(to_text(index), run)

    def keys(self) -> list[str]:
        known(self.unknown)
        indices = sorted((name for name in self.fields if name.isdecimal() and len(name) < 10), key=int)
        return list(dict.fromkeys([*indices, *self.fields]))

    def cells(self, most: int) -> Cells | None:
        """A program's own matrix class usually keeps its numbers in such a field."""
        for name in ("elements", "m", "data", "values"):
            if name in self.fields and isinstance(array := self.get(name), Array):
                return array.cells(most)
        return None

    def forget(self, unknown: Unknown) -> None:
        if self.is_of_library:
            return
        for name in list(self.fields):
            value = self.get(name)
            if isinstance(value, int | float):
                self.put(name, unknown)
            elif name == "elements" and isinstance(value, Array):
                value.forget(unknown)

    def _shadowing(self, name: str, value: Any) -> Location:
        def load() -> Any:
            return self.get(name) if name in self.fields else value

        return Accessor(load, lambda new_value, where: self.put(name, new_value, where))


class LibraryObject(JsObject):
    is_of_library = True


class JsCallable(JsObject):
    """Any function."""

    def call_on(self, this: Any, call: Call) -> Any:
        return self.call(call)

    def js_call(self, call: Call) -> Any:
        return self.call_on(call.value(0), call.without_first())

    def js_apply(self, call: Call) -> Any:
        arguments = [] if is_nullish(call.value(1)) else values_of(call.value(1), call.run)
        return self.call_on(call.value(0), call.with_arguments(*arguments))

    def js_bind(self, call: Call) -> Any:
        def bound(later: Call) -> Any:
            arguments, wheres = call.arguments[1:] + later.arguments, call.wheres[1:] + later.wheres
            return self.call_on(call.value(0), replace(later, arguments=arguments, wheres=wheres))

        return NativeFunction(bound)


class NativeFunction(JsCallable):
    """A library's function or class. `makes` is the type of the objects that are instances of it."""

    is_of_library = True

    def __init__(
        self, function: Callable[[Call], Any], statics: Mapping[str, Any] | None = None, makes: type | None = None
    ) -> None:
        super().__init__(statics)
        self.function = function
        self.makes = makes

    def call(self, call: Call) -> Any:
        return self.function(call)


class Method(JsCallable):
    """A method of a library's object."""

    def __init__(self, owner: JsObject, name: str) -> None:
        super().__init__()
        self.owner = owner
        self.name = name

    def call(self, call: Call) -> Any:
        return self.owner.invoke(self.name, call)

    def call_on(self, this: Any, call: Call) -> Any:
        owner = this if isinstance(this, JsObject) and self.name in this.methods else self.owner
        return owner.invoke(self.name, call)


def computing(function: Callable[[Call], Any], statics: Mapping[str, Any] | None = None) -> NativeFunction:
    """A function that changes nothing, so that an unknown argument only makes its result unknown."""

    def compute(call: Call) -> Any:
        try:
            return function(call)
        except NotKnownError as error:
            return error.unknown

    return NativeFunction(compute, statics)


def call_with(function: Any, this: Any, call: Call) -> Any:
    """Calls any value as a method of `this`."""
    if not isinstance(function, JsCallable):
        return call.run.call(function, call)
    return call.run.call(_WithThis(function, this), call)


@dataclass(frozen=True, slots=True)
class _WithThis(Value):
    function: JsCallable
    this: Any

    def call(self, call: Call) -> Any:
        return self.function.call_on(self.this, call)


def values_of(iterable: Any, run: Interpreter) -> list[Any]:
    if isinstance(iterable, str):
        return list(iterable)
    if not isinstance(known(iterable), Value):
        raise NotUnderstoodError("taking the elements of something that is no array")
    return [location.load() for location in iterable.elements(run)]


def option(options: Any, name: str, default: Any = None) -> Any:
    """One entry of an argument such as `{ depth: false }`, which may have been left out."""
    if isinstance(options, Unknown):
        return options
    return options.get(name, options.unknown or default) if isinstance(options, JsObject) else default


def is_true(value: Any, run: Interpreter) -> bool:
    return bool(known(run.truth(value)))
