"""The program's own functions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.limits import MOST_CALL_DEPTH, LimitError, NotUnderstoodError
from frustumlab.programs.source.matrix_tracking import MatrixWatch
from frustumlab.programs.source.memory import ANY, CONVERTIBLE, FLOAT32, NO_MATCH, Place, Type
from frustumlab.programs.source.nodes.base import Breaking, Continuing, Node, Returning
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Call, Constant, Location, Value


@dataclass(eq=False)
class Parameter(Node):
    name: str
    type: Node | None = None  # evaluates to a Type
    default: Node | None = None
    is_reference: bool = False
    is_rest: bool = False  # takes all the remaining arguments, as an array


@dataclass(eq=False)
class FunctionDefinition(Node):
    """Evaluates to a Function that sees the scope it was made in."""

    name: str
    parameters: list[Parameter]
    body: Node
    result_type: Node | None = None
    returns_reference: bool = False

    def evaluate(self, run: Interpreter, scope: Scope) -> "Function":
        return Function(self, scope)


def type_of(node: Node | None, run: Interpreter, scope: Scope) -> Type:
    """The type that a node names; ANY if there is none, or it is not known."""
    value = node.evaluate(run, scope) if node else None
    run.note_type(value)
    return value if isinstance(value, Type) else ANY


@dataclass(eq=False)
class Function(Value):
    """A language whose missing or spare arguments are no error overrides `missing_argument`."""

    definition: FunctionDefinition
    scope: Scope
    this: Any = None

    def bound_to(self, this: Any) -> "Function":
        return replace(self, this=this)

    def with_template_arguments(self, arguments: list[Any]) -> "Function":
        return self

    def match(self, call: Call) -> int:
        """How well the arguments suit it; NO_MATCH if it cannot take them."""
        parameters = self.definition.parameters
        given = len(call.arguments)
        if given > len(parameters) and not (parameters and parameters[-1].is_rest):
            return NO_MATCH
        missing = [parameter for parameter in parameters[given:] if parameter.name not in call.keywords]
        if any(parameter.default is None and not parameter.is_rest for parameter in missing):
            return NO_MATCH
        pairs = zip(parameters, call.arguments, strict=False)
        scores = [type_of(parameter.type, call.run, self.scope).match(value) for parameter, value in pairs]
        return NO_MATCH if NO_MATCH in scores else CONVERTIBLE + sum(scores)

    def call(self, call: Call) -> Any:
        result = self.call_for_location(call)
        return result if self.definition.returns_reference and isinstance(result, Place) else result.load()

    def call_for_location(self, call: Call) -> Location:
        """The result; for a function that returns a reference, the variable that it refers to."""
        run, definition = call.run, self.definition
        if run.depth >= MOST_CALL_DEPTH:
            raise LimitError(f"calls are nested more than {MOST_CALL_DEPTH} deep")
        run.entered_functions.add(definition.where)
        scope = Scope(self.scope)
        if self.this is not None:
            scope.variables["this"] = Constant(self.this)
            scope.implicit = self.this if run.language.has_implicit_this else None
        watch = MatrixWatch(call, self.this, [parameter.name for parameter in definition.parameters])
        run.depth += 1
        try:
            for index, parameter in enumerate(definition.parameters):
                scope.variables[parameter.name] = self._bind(parameter, index, call, scope)
            result = self._run_body(call, scope)
        finally:
            run.depth -= 1
        watch.log_results(result.load())
        return result

    def missing_argument(self, parameter: Parameter) -> Any:
        raise NotUnderstoodError(f"a call without the argument {parameter.name}")

    def rest_arguments(self, values: list[Any]) -> Value:
        return Array(values)

    def sample_array(self, numbers: Sequence[float]) -> Value:
        """An array to pass to a lone matrix function."""
        return Array(numbers, element_type=FLOAT32)

    def _bind(self, parameter: Parameter, index: int, call: Call, scope: Scope) -> Location:
        run = call.run
        if parameter.is_rest:
            return Place.of(ANY, [self.rest_arguments(call.arguments[index:])])
        if index < len(call.arguments) or parameter.name in call.keywords:
            argument = call.argument(index, parameter.name)
        elif parameter.default:
            argument = Argument(parameter.default.evaluate(run, scope), parameter.default.where)
        else:
            argument = Argument(self.missing_argument(parameter), call.where)
        parameter_type = type_of(parameter.type, run, scope)
        if parameter.is_reference and index < len(call.locations):
            place = argument.value if isinstance(argument.value, Place) else call.locations[index]
            if isinstance(place, Place) and parameter_type.can_refer_to(place):
                return place
        return parameter_type.new_variable(argument.value, argument.where, run)

    def _run_body(self, call: Call, scope: Scope) -> Location:
        definition = self.definition
        try:
            definition.body.execute(call.run, scope)
        except Returning as returning:
            if definition.returns_reference:
                return returning.location
            result_type = type_of(definition.result_type, call.run, scope)
            return result_type.new_variable(returning.location.load(), returning.where, call.run)
        except (Breaking, Continuing):
            raise NotUnderstoodError("a break or continue outside a loop") from None
        return Constant(None)


@dataclass(eq=False)
class Overloads(Value):
    """Functions of one name, which the arguments choose among."""

    functions: list[Function] = field(default_factory=list)

    def bound_to(self, this: Any) -> "Overloads":
        return Overloads([function.bound_to(this) for function in self.functions])

    def best_for(self, call: Call) -> Function | None:
        """The first of those that suit the arguments best."""
        scores = [function.match(call) for function in self.functions]
        if not any(scores):
            return None
        return self.functions[scores.index(max(scores))]

    def call(self, call: Call) -> Any:
        function = self.functions[0] if len(self.functions) == 1 else self.best_for(call)
        if function is None:
            raise NotUnderstoodError("which of the functions of that name is meant")
        return function.call(call)
