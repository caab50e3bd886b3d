"""The program's own functions and generators."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.containers import Dict, Tuple
from frustumlab.programs.source.libraries.python.objects import PythonObject
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.nodes.functions import Function, FunctionDefinition, Parameter
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Accessor, Builtin, Call, Constant, Location

YIELD = "<yield>"  # the variable that holds what a generator gives its values to


@dataclass(eq=False)
class PythonParameter(Parameter):
    stars: int = 0  # 1 for *args, 2 for **kwargs
    is_keyword_only: bool = False


@dataclass(eq=False)
class PythonDefinition(FunctionDefinition):
    is_generator: bool = False

    @cached_property
    def as_method(self) -> "PythonDefinition":
        return replace(self, parameters=self.parameters[1:])

    def evaluate(self, run: Interpreter, scope: Scope) -> "PythonFunction":
        defaults = {
            parameter.name: Argument(parameter.default.evaluate(run, scope), parameter.default.where)
            for parameter in self.parameters
            if parameter.default
        }
        return PythonFunction(self, scope.parent if is_class_body(scope) and scope.parent else scope, None, defaults)


def is_class_body(scope: Scope) -> bool:
    """A class's names cannot be seen from its methods."""
    return "__qualname__" in scope.variables


@dataclass(eq=False)
class PythonFunction(Function):
    definition: PythonDefinition
    defaults: dict[str, Argument] = field(default_factory=dict)
    leading: tuple[Any, ...] = ()  # the object of a method that has only *args
    attributes: dict[str, Any] = field(default_factory=dict)

    def bound_to(self, this: Any) -> "PythonFunction":
        parameters = self.definition.parameters
        if not parameters or (isinstance(parameters[0], PythonParameter) and parameters[0].stars):
            return replace(self, leading=(this,))
        scope = Scope(self.scope, {parameters[0].name: variable(this)})
        # A matrix is then logged by the function that worked out its numbers, not by the constructor that kept them.
        watched = None if self.definition.name == "__init__" else this
        return PythonFunction(self.definition.as_method, scope, watched, self.defaults)

    def member(self, name: str, run: Interpreter) -> Location | None:
        def store(value: Any, where: Where) -> None:
            self.attributes[name] = value

        self.attributes.setdefault("__name__", self.definition.name)
        return Accessor(lambda: self.attributes[name], store)

    def call(self, call: Call) -> Any:
        arguments = self._one_for_each_parameter(call)
        call = Call(call.run, call.name, call.where, [a.value for a in arguments], [a.where for a in arguments])
        return Generator(self, call) if self.definition.is_generator else super().call(call)

    def _one_for_each_parameter(self, call: Call) -> list[Argument]:
        given = [Argument(value, call.where) for value in self.leading]
        given += [call.argument(index) for index in range(len(call.arguments))]
        keywords = dict(call.keywords)
        arguments = []
        for parameter in self.definition.parameters:
            assert isinstance(parameter, PythonParameter)
            if parameter.stars == 1:
                argument = Argument(Tuple([each.value for each in given], [each.where for each in given]), call.where)
                given = []
            elif parameter.stars == 2:
                argument = Argument(Dict([(name, each.value) for name, each in keywords.items()], call.run), call.where)
                keywords = {}
            elif given and not parameter.is_keyword_only:
                argument = given.pop(0)
            elif parameter.name in keywords:
                argument = keywords.pop(parameter.name)
            else:
                argument = self.defaults.get(parameter.name) or self.missing_argument(parameter)
            arguments.append(argument)
        if given or keywords:
            raise NotUnderstoodError("a call with more arguments than the function takes")
        return arguments


class Generator(PythonObject):
    """A call of a function that yields. The function runs to its end when its first value is needed."""

    def __init__(self, function: PythonFunction, call: Call) -> None:
        self._function = function
        self._call = call
        self._values: Iterator[Any] | None = None

    def run_with(self, take: Callable[[Any], object]) -> None:
        """Runs the function, which calls `take` wherever it yields."""
        scope = Scope(self._function.scope, {YIELD: Constant(Builtin(lambda call: take(call.value(0))))})
        replace(self._function, scope=scope).call_for_location(self._call)

    def elements(self, run: Interpreter) -> Iterator[Location]:
        if self._values is None:
            values: list[Any] = []
            self.run_with(values.append)
            self._values = iter(values)
        return map(Constant, self._values)
