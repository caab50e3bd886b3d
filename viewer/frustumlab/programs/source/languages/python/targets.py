"""What can be assigned to in Python."""

from dataclasses import dataclass
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.builtins import assign_attribute
from frustumlab.programs.source.libraries.python.containers import Items, List
from frustumlab.programs.source.libraries.python.moderngl_programs import presumed_program
from frustumlab.programs.source.libraries.python.objects import PythonObject, items_of, or_unknown
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Assign, Index, Member, Name, value_and_definition
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Accessor, Call, Irrelevant, Location, Value


@dataclass(eq=False)
class Variable(Name):
    """A name that is assigned to, which makes it the function's own unless it is declared global."""

    is_global: bool = False

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        while self.is_global and scope.parent:
            scope = scope.parent
        if self.name not in scope.variables:
            scope.variables[self.name] = variable(None)
        return scope.variables[self.name]


@dataclass(eq=False)
class Attribute(Member):
    def locate(self, run: Interpreter, scope: Scope) -> Location:
        owner = self.owner.evaluate(run, scope)
        return Accessor(
            lambda: run.member(owner, self.name, self.where).load(),
            lambda value, where: assign_attribute(owner, self.name, value, where, run),
        )


@dataclass(eq=False)
class Subscript(Index):
    def locate(self, run: Interpreter, scope: Scope) -> Location:
        return run.element(*self.operands(run, scope), self.where)

    def operands(self, run: Interpreter, scope: Scope) -> tuple[Any, Any]:
        owner, index = self.array.evaluate(run, scope), self.index.evaluate(run, scope)
        if isinstance(owner, Unknown) and isinstance(index, str):
            return presumed_program(owner, Call(run, owner.name, self.where)) or owner, index
        return owner, index


@dataclass(eq=False)
class Item(Subscript):
    def locate(self, run: Interpreter, scope: Scope) -> Location:
        owner, index = self.operands(run, scope)

        def store(value: Any, where: Where) -> None:
            if isinstance(index, Unknown) and isinstance(owner, Value):
                owner.forget(index)
            elif isinstance(owner, PythonObject):
                owner.store_item(index, value, where, run)
            else:
                run.element(owner, index, self.where).store(value, where)

        return Accessor(lambda: run.element(owner, index, self.where).load(), store)


@dataclass(eq=False)
class Unpacking(Node):
    targets: list[Node]
    starred: int | None  # which target takes what the others leave


@dataclass(eq=False)
class Binding(Assign):
    """An assignment with =. Its value is the one that was assigned."""

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        value = value_and_definition(self.value, run, scope)
        source = self.value
        while isinstance(source, Binding):
            source = source.value
        bind(self.target, value, source.where, run, scope)
        return value


def bind(target: Node, value: Any, where: Where, run: Interpreter, scope: Scope) -> None:
    if not isinstance(target, Unpacking):
        target.locate(run, scope).store(value, where)
        return
    count = len(target.targets)
    values = value if isinstance(value, Irrelevant) else or_unknown(items_of, value, run)
    if not isinstance(values, list):
        part = Unknown(values.what, values.where) if isinstance(values, Unknown) else values
        values = [part] * count
    elif target.starred is not None and len(values) >= count - 1:
        rest = slice(target.starred, len(values) - count + target.starred + 1)
        values[rest] = [List(values[rest])]
    if len(values) != count:
        raise NotUnderstoodError(f"unpacking {len(values)} values into {count} names")
    wheres = [Where(where.file, where.line)] * count
    if isinstance(value, Items) and value.length == count and target.starred is None:
        wheres = value.wheres(run)
    for each, item, item_where in zip(target.targets, values, wheres, strict=True):
        bind(each, item, item_where, run, scope)
