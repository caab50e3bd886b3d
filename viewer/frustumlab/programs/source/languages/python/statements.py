"""The statements that are particular to Python."""

from dataclasses import dataclass
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.python.targets import Item, bind
from frustumlab.programs.source.libraries.python.builtins import LibraryException, is_instance
from frustumlab.programs.source.libraries.python.classes import LibraryClass, PythonClass, finish_class
from frustumlab.programs.source.libraries.python.containers import Dict, List
from frustumlab.programs.source.libraries.python.functions import Generator
from frustumlab.programs.source.libraries.python.objects import Raised, call_method
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.nodes.base import Breaking, Continuing, Node, Returning
from frustumlab.programs.source.nodes.expressions import Name
from frustumlab.programs.source.nodes.statements import ForEach, Throw
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Call, Constant, Irrelevant

_HANDLED = "<exception>"  # the variable for the exception that a handler was entered with
_LEAVING = (Returning, Breaking, Continuing, Raised)


@dataclass(eq=False)
class LoopBinding(Node):
    target: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        line = Where(self.where.file, self.where.line)
        bind(self.target, scope.value(ForEach.ELEMENT, run), line, run, scope)


@dataclass(eq=False)
class ClassDefinition(Node):
    name: str
    bases: list[Node]
    body: Node
    annotated: list[str]

    def evaluate(self, run: Interpreter, scope: Scope) -> PythonClass:
        enclosing = Scope(scope)
        own = Scope(enclosing, {"__qualname__": Constant(self.name)})
        made = PythonClass(self.name, own, [base.evaluate(run, scope) for base in self.bases], self.annotated)
        enclosing.variables["__class__"] = Constant(made)
        self.body.execute(run, own)
        finish_class(made, run)
        return made


@dataclass(eq=False)
class Decoration(Node):
    decorator: Node
    name: str
    defined: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        decorator, defined = self.decorator.evaluate(run, scope), self.defined.evaluate(run, scope)
        if isinstance(decorator, Unknown):
            run.leave_unchecked(f"What @{self.name} does is not known. It is taken to change nothing.", self.where)
        if isinstance(decorator, Unknown | Irrelevant):
            return defined
        return run.call(decorator, Call(run, self.name, self.where, [defined]))


@dataclass(eq=False)
class Raise(Throw):
    exception: Node | None

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        exception = self.exception.evaluate(run, scope) if self.exception else scope.value(_HANDLED, run)
        if isinstance(exception, LibraryClass | PythonClass):
            exception = run.call_back(exception, self.where)
        raise Raised(exception, self.where)


@dataclass(eq=False)
class Assert(Node):
    condition: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        if run.truth(self.condition.evaluate(run, scope)) is False:
            raise Raised(LibraryException("AssertionError"), self.where)


@dataclass(eq=False)
class Try(Node):
    """Only the program's own `raise` reaches a handler: a library's function is taken to succeed."""

    body: Node
    handlers: list[tuple[Node | None, Node | None, Node]]  # the type, the variable and the body
    otherwise: Node | None
    finally_body: Node | None

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        try:
            self._attempt(run, scope)
        except _LEAVING:
            self._finish(run, scope)
            raise
        self._finish(run, scope)

    def _attempt(self, run: Interpreter, scope: Scope) -> None:
        try:
            self.body.execute(run, scope)
        except Raised as raised:
            for kind, target, body in self.handlers:
                if kind is None or is_instance(raised.exception, kind.evaluate(run, scope)):
                    scope.variables[_HANDLED] = Constant(raised.exception)
                    if target:
                        bind(target, raised.exception, raised.where, run, scope)
                    body.execute(run, scope)
                    return
            raise
        if self.otherwise:
            self.otherwise.execute(run, scope)

    def _finish(self, run: Interpreter, scope: Scope) -> None:
        if self.finally_body:
            self.finally_body.execute(run, scope)


@dataclass(eq=False)
class With(Node):
    manager: Node
    target: Node | None
    body: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        manager = self.manager.evaluate(run, scope)
        left_by: list[Exception] = []

        def run_body(value: Any) -> None:
            if self.target:
                bind(self.target, value, self.manager.where, run, scope)
            try:
                self.body.execute(run, scope)
            except _LEAVING as leaving:
                left_by.append(leaving)

        call = Call(run, "with", self.manager.where)
        if isinstance(manager, Generator):  # made by contextlib.contextmanager
            manager.run_with(run_body)
        elif isinstance(manager, Unknown | Irrelevant):
            run_body(manager)
        else:
            run_body(call_method(manager, "__enter__", call))
            call_method(manager, "__exit__", call, None, None, None)
        if left_by:
            raise left_by[0]


@dataclass(eq=False)
class Delete(Node):
    target: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        if isinstance(self.target, Item):
            owner = self.target.array.evaluate(run, scope)
            if not isinstance(owner, List | Dict):
                raise NotUnderstoodError("deleting an element of this value")
            owner.delete_item(self.target.index.evaluate(run, scope), run)
        elif isinstance(self.target, Name):
            scope.variables[self.target.name] = variable(Unknown(f"{self.target.name} after del", self.where))
        else:
            raise NotUnderstoodError("deleting this")
