"""The expressions and statements that only Java has."""

from dataclasses import dataclass
from typing import Any

from frustumlab.programs.origins import Uninitialised, Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.java.classes import JavaClass, JavaObject, Method
from frustumlab.programs.source.languages.java.types import ArrayType, type_names_of
from frustumlab.programs.source.libraries.joml.matrices import Matrix
from frustumlab.programs.source.libraries.jvm.gl_bindings import GL_CLASS
from frustumlab.programs.source.libraries.jvm.objects import JavaArray, LibraryClass
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import Place, Type, variable
from frustumlab.programs.source.nodes.base import Breaking, Continuing, Node, Returning
from frustumlab.programs.source.nodes.expressions import Assign, Member, Name, value_and_definition
from frustumlab.programs.source.nodes.functions import FunctionDefinition
from frustumlab.programs.source.nodes.statements import Break, Switch
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Builtin, Call, Constant, Irrelevant, Location, Value


@dataclass(eq=False)
class DeclareTyped(Node):
    """A local variable. With no class around it, one without a value is a field, which other code sets."""

    name: str
    type: Type
    value: Node | None

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        if self.value:
            value, where = value_and_definition(self.value, run, scope), self.value.where
        elif scope is run.globals:
            value, where = run.undeclared(self.name, self.where).load(), self.where
        else:
            value, where = Uninitialised(self.name, self.where), self.where
        scope.variables[self.name] = self.type.new_variable(value, where, run)


@dataclass(eq=False)
class JavaAssign(Assign):
    """The target is worked out before the value, which matters in `a[i++] = f(i)`."""

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        location = self.target.locate(run, scope)
        before = location.load()
        value = value_and_definition(self.value, run, scope)
        if self.operator:
            wheres = [self.target.where, self.value.where]
            location.store(run.operate(self.operator, [before, value], wheres, self.where), self.where)
        else:
            location.store(value, self.value.where)
        return location.load()


@dataclass(eq=False)
class MatrixMethod(Member):
    """A method such as `identity`. It shows that a variable that a fragment gives no value is a matrix of JOML's."""

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        location = self.owner.locate(run, scope)
        value = location.load()
        if isinstance(value, Unknown) and value.name and isinstance(location, Place) and self._is_joml(run):
            location.store(Matrix(4), self.owner.where)
        return run.member(location.load(), self.name, self.where)

    def _is_joml(self, run: Interpreter) -> bool:
        return (
            isinstance(run.language.library_value("Matrix4f"), LibraryClass) and "Matrix4f" not in run.globals.variables
        )


@dataclass(eq=False)
class Cast(Node):
    type: Type
    value: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        return self.type.convert(value_and_definition(self.value, run, scope))


@dataclass(eq=False)
class Promotion(Node):
    """A choice between a whole number and a float is a float."""

    value: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        value = self.value.evaluate(run, scope)
        return float(value) if isinstance(value, int) else value


@dataclass(eq=False)
class LongSum(Node):
    """Many terms, as the lines of a shader are. Nested pairs would be too deep to evaluate."""

    terms: list[Node]

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        total = self.terms[0].evaluate(run, scope)
        for term in self.terms[1:]:
            run.step(self.where)
            total = run.operate("+", [total, term.evaluate(run, scope)], [], self.where)
        return total


@dataclass(eq=False)
class ArrayLiteral(Node):
    element_type: Type
    elements: list[Node]

    def evaluate(self, run: Interpreter, scope: Scope) -> JavaArray:
        run.allocate(len(self.elements))
        values = [value_and_definition(element, run, scope) for element in self.elements]
        return JavaArray(values, [element.where for element in self.elements], self.element_type)


@dataclass(eq=False)
class NewArray(Node):
    type: Type
    lengths: list[Node]

    def evaluate(self, run: Interpreter, scope: Scope) -> JavaArray | Unknown:
        lengths = [length.evaluate(run, scope) for length in self.lengths]
        unknown = next((length for length in lengths if isinstance(length, Unknown)), None)
        return unknown or self._zeros(self.type, lengths, run)

    def _zeros(self, array_type: Type, lengths: list[int], run: Interpreter) -> JavaArray:
        if not isinstance(array_type, ArrayType):
            raise NotUnderstoodError("the type of this array")
        run.step(self.where)
        run.allocate(lengths[0])
        element_type = array_type.element_type
        if len(lengths) == 1:
            return JavaArray.of_zeros(element_type, lengths[0])
        rows = [self._zeros(element_type, lengths[1:], run) for _ in range(lengths[0])]
        return JavaArray(rows, element_type=element_type)


@dataclass(eq=False)
class InstanceOf(Node):
    value: Node
    type_name: str
    variable_name: str

    def evaluate(self, run: Interpreter, scope: Scope) -> bool | Unknown:
        value = self.value.evaluate(run, scope)
        if self.variable_name:
            scope.variables[self.variable_name] = variable(value)
        if isinstance(value, Unknown | Irrelevant):
            return value if isinstance(value, Unknown) else Unknown(value.name, self.where)
        if value is GL_CLASS:
            return True
        return value is not None and self.type_name in ("Object", *type_names_of(value))


@dataclass(frozen=True)
class Functional(Value):
    """A lambda or a method reference: an object whose one method may have any name."""

    function: Any

    def member(self, name: str, run: Interpreter) -> Location:
        return Constant(self)

    def call(self, call: Call) -> Any:
        return call.run.call(self.function, call)


@dataclass(eq=False)
class Lambda(Node):
    definition: FunctionDefinition

    def evaluate(self, run: Interpreter, scope: Scope) -> Functional:
        return Functional(Method(self.definition, scope))


@dataclass(eq=False)
class MethodReference(Node):
    owner: Node
    name: str

    def evaluate(self, run: Interpreter, scope: Scope) -> Functional:
        owner = self.owner.evaluate(run, scope)
        if self.name == "new":
            return Functional(Builtin(lambda call: run.call(owner, call, is_new=True)))
        if isinstance(owner, JavaClass):
            is_of_argument = not any(method.is_static for method in owner.methods_named(self.name))
        else:
            is_of_argument = isinstance(owner, LibraryClass) and not owner.member(f"{self.name}()", run)
        if is_of_argument:
            return Functional(Builtin(self._call_on_first_argument))
        return Functional(run.member(owner, f"{self.name}()", self.where).load())

    def _call_on_first_argument(self, call: Call) -> Any:
        method = call.run.member(call.value(0), f"{self.name}()", self.where).load()
        return call.run.call(method, call.without_first())


class Leaving(Exception):
    """A jump on its way to its label, or a yield on its way to its switch."""

    def __init__(self, label: str, value: Any) -> None:
        self.label = label
        self.value = value


@dataclass(eq=False)
class Leave(Break):
    label: str
    value: Node | None = None

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        raise Leaving(self.label, self.value.evaluate(run, scope) if self.value else None)


@dataclass(eq=False)
class Labelled(Node):
    label: str
    body: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        try:
            self.body.execute(run, scope)
        except Leaving as leaving:
            if leaving.label != self.label:
                raise
            return leaving.value
        return Unknown("the value of this switch", self.where)


@dataclass(eq=False)
class JavaSwitch(Switch):
    """A case names an enum's constant without the enum."""

    def _first_case(self, value: Any, run: Interpreter, scope: Scope) -> int:
        if not isinstance(value, JavaObject):
            return super()._first_case(value, run, scope)
        default = len(self.cases)
        for index, (label, _) in enumerate(self.cases):
            if label is None:
                default = index
            elif not isinstance(label, Name):
                raise NotUnderstoodError("a case with a pattern")
            elif label.name == value.enum_name:
                return index
        return default


@dataclass(eq=False)
class Finally(Node):
    """A try. Its catches are left out, since a run ends at the first exception and says so."""

    body: Node
    last: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        try:
            self.body.execute(run, scope)
        except (Returning, Breaking, Continuing, Leaving):
            self.last.execute(run, scope)
            raise
        self.last.execute(run, scope)
