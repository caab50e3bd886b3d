"""The nodes that are particular to Rust."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, cast

from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.classes import Class
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.glm.types import is_glm
from frustumlab.programs.source.libraries.rust import standard
from frustumlab.programs.source.libraries.rust.algebra import algebra_field
from frustumlab.programs.source.libraries.rust.graphics import BytemuckCamera
from frustumlab.programs.source.libraries.rust.standard import Struct, copied
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.matrix_tracking import log_written, matrix_cells, meaning_of
from frustumlab.programs.source.memory import ANY, Place, Scalar, Type, definition_of, variable
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Binary, Index, Invoke, Member, make_call, value_and_definition
from frustumlab.programs.source.pointers import Pointer
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Call, Location, Value


class _FrontEnd(Protocol):
    """What the nodes need of the language."""

    camera: BytemuckCamera
    newest_structs: dict[str, Struct]

    def call_method(self, name: str, call: Call) -> Any: ...

    def call_unknown(self, call: Call) -> Unknown: ...


def _rust(run: Interpreter) -> _FrontEnd:
    return cast(_FrontEnd, run.language)


@dataclass(eq=False)
class Copy(Node):
    """A variable, field or element that is used by value."""

    place: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        value = value_and_definition(self.place, run, scope)
        return copied(value, run)


@dataclass(eq=False)
class BorrowMutably(Node):
    place: Node

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        return self.place.locate(run, scope)


@dataclass(eq=False)
class Dereference(Node):
    reference: Node

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        location = self.reference.locate(run, scope)
        value: Place = location.load()
        return value if is_glm(value) else location


@dataclass(eq=False)
class Let(Node):
    """Several names take a tuple or an array apart."""

    names: list[str]
    value: Node
    is_tuple: bool = False

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        if isinstance(self.value, BorrowMutably):
            scope.variables[self.names[0]] = self.value.locate(run, scope)
            return
        value = self.value.evaluate(run, scope)
        if not self.is_tuple:
            scope.variables[self.names[0]] = variable(value, self.value.where)
            return
        wheres = value.block.wheres if isinstance(value, Array) else {}
        for index, name in enumerate(self.names):
            scope.variables[name] = variable(run.element(value, index, self.where).load(), wheres.get(index))


@dataclass(eq=False)
class Block(Node):
    """A block whose value is that of its last expression."""

    statements: list[Node]
    result: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        inner = Scope(scope)
        for statement in self.statements:
            statement.execute(run, inner)
        result = self.result.evaluate(run, inner)
        cells = matrix_cells(result)
        if cells and cells.values[15] == 0:  # a projection that is written out, from the block's variables
            log_written(cells, self.result.where, run, "This block", _lens_arguments(inner))
        return result


def _lens_arguments(scope: Scope) -> dict[str, Argument]:
    """Not the aspect, which such a block may well hold as height / width."""
    arguments = {}
    for name, location in scope.variables.items():
        value, where = location.load(), definition_of(location)
        meaning = meaning_of(name, value)
        if len(name) > 1 and isinstance(value, float) and where and meaning.startswith(("near", "far", "fov")):
            arguments[meaning] = Argument(value, where, name)
    return arguments


@dataclass(eq=False)
class Field(Member):
    def locate(self, run: Interpreter, scope: Scope) -> Location:
        owner = self.owner.evaluate(run, scope)
        if isinstance(owner, Array) and self.name.isdecimal():
            return run.element(owner, int(self.name), self.where)
        location = algebra_field(owner, self.name, run) if is_glm(owner) else None
        return location or run.member(owner, self.name, self.where)


@dataclass(eq=False)
class Element(Index):
    """nalgebra's index is a row and a column."""

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        array, index = self.array.evaluate(run, scope), self.index.evaluate(run, scope)
        if isinstance(index, Array):
            row, column = index.values()
            return run.element(run.element(array, column, self.where).load(), row, self.where)
        return run.element(array, index, self.where)


@dataclass(eq=False)
class Product(Binary):
    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        result = super().evaluate(run, scope)
        _rust(run).camera.note_made(result, self.where)
        return result


@dataclass(eq=False)
class Cast(Node):
    value: Node
    number_type: Scalar

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        return standard.cast(self.value.evaluate(run, scope), self.number_type)


@dataclass(eq=False)
class ArrayLiteral(Node):
    """An array or a tuple. With a count, its one item is repeated."""

    items: list[Node]
    count: Node | None = None
    element_type: Type = ANY

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        values = [item.evaluate(run, scope) for item in self.items]
        wheres = [item.where for item in self.items]
        count = self.count.evaluate(run, scope) if self.count else 1
        if isinstance(count, Unknown):
            return count
        run.allocate(len(values) * count)
        if self.count:
            return Array([copied(values[0], run) for _ in range(count)], element_type=self.element_type)
        return Array(values, wheres, self.element_type)


@dataclass(eq=False)
class StructLiteral(Node):
    name: str
    values: dict[str, Node]
    base: Node | None = None
    name_wheres: dict[str, Where] = field(default_factory=dict)

    def evaluate(self, run: Interpreter, scope: Scope) -> Struct:
        struct = Struct(Class(self.name, run.globals), name_wheres=self.name_wheres)
        base = self.base.evaluate(run, scope) if self.base else None
        if isinstance(base, Struct):
            struct.fields.update(base.fields)
        elif self.base and self.name in ("DrawParameters", "Depth"):
            run.leave_unchecked("The other draw parameters are not known.", self.base.where, "state")
        for name, node in self.values.items():
            struct.fields[name] = variable(node.evaluate(run, scope), node.where)
        _rust(run).newest_structs[self.name] = struct
        return struct


@dataclass(frozen=True)
class _Numbers(Value):
    numbers: range

    def elements(self, run: Interpreter) -> Iterator[Location]:
        return (variable(number) for number in self.numbers)


@dataclass(eq=False)
class Range(Node):
    start: Node
    end: Node
    is_inclusive: bool

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        start, end = self.start.evaluate(run, scope), self.end.evaluate(run, scope)
        unknown = next((bound for bound in (start, end) if isinstance(bound, Unknown)), None)
        return unknown or _Numbers(range(start, end + int(self.is_inclusive)))


@dataclass(eq=False)
class RustCall(Invoke):
    """A call of a function, or of a method if `function` is a Field."""

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        rust = _rust(run)
        nodes = [self.function.owner, *self.arguments] if isinstance(self.function, Field) else self.arguments
        call = make_call(self.name, self.where, nodes, run, scope)
        borrowed = [index for index, node in enumerate(nodes) if isinstance(node, BorrowMutably)]
        if isinstance(self.function, Field):
            result = rust.call_method(self.function.name, call)
        elif isinstance(function := self.function.evaluate(run, scope), Value):
            if self.name.startswith("gl::"):
                call.arguments = [
                    _pointer_to(call.locations[index]) if index in borrowed else value
                    for index, value in enumerate(call.arguments)
                ]
            result = run.call(function, call)
        else:
            result = NotImplemented
        if result is not NotImplemented:
            rust.camera.note_made(result, self.where)
            return result
        # What is not followed can change only what it borrows mutably.
        for index in borrowed:
            if isinstance(call.arguments[index], int | float) and isinstance(call.locations[index], Place):
                call.locations[index].store(Unknown(f"what {self.name}() wrote", self.where), self.where)
        arguments = [value if index in borrowed else copied(value, run) for index, value in enumerate(call.arguments)]
        call = replace(call, arguments=arguments)
        return rust.call_unknown(call.without_first() if isinstance(self.function, Field) else call)


def _pointer_to(location: Location) -> Any:
    if isinstance(location.load(), Value):
        return location.load()
    if not isinstance(location, Place):
        raise NotUnderstoodError("a pointer to something that is not a variable")
    return Pointer(location.block, location.offset, location.type)
