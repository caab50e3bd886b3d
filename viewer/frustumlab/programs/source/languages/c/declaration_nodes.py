"""Declarations of variables, functions, types and namespaces."""

from dataclasses import dataclass, field
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.c.expression_nodes import BraceList, allocate, sized_for
from frustumlab.programs.source.languages.c.type_nodes import AUTO, UserNamespace
from frustumlab.programs.source.memory import ANY, INT32, Place, Scalar, Type, variable
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Invoke, make_call, value_and_definition
from frustumlab.programs.source.nodes.functions import FunctionDefinition, Overloads, type_of
from frustumlab.programs.source.pointers import PointerType
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.stand_ins import call_unknown
from frustumlab.programs.source.structs import StructType, set_up_from
from frustumlab.programs.source.values import Call, Constant, Irrelevant, Location

_DELETES_WHAT_DRAWS = ("glDeleteVertexArrays", "glDeleteBuffers", "glDeleteProgram", "glDeleteLists")


@dataclass(eq=False)
class DeclareVariable(Node):
    name: str
    type: Node
    type_name: str
    value: Node | None = None  # after "=", or in braces
    arguments: list[Node] | None = None  # in brackets
    is_reference: bool = False
    is_static: bool = False  # so it is made once, and starts as zeros; as every global is
    owners: list[str] = field(default_factory=list)  # the class of a static member that is defined outside it
    _static: Location | None = field(default=None, init=False)

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        if self.owners and isinstance(owner := scope.value(self.owners[-1], run), StructType | UserNamespace):
            scope = owner.scope
        elif scope is run.globals and self.name in scope.variables:
            run.leave_unchecked(f"{self.name} is defined twice, and only one of the two was followed.", self.where)
        if self._static:
            scope.variables[self.name] = self._static
            return
        scope.variables[self.name] = variable(Unknown(self.name, self.where, self.name))  # stays if making it fails
        scope.variables[self.name] = self._make(run, scope)
        if self.is_static:
            self._static = scope.variables[self.name]

    def _make(self, run: Interpreter, scope: Scope) -> Location:
        declared = self.type.evaluate(run, scope)
        run.note_type(declared)
        if run.asks_for_values and isinstance(declared, Scalar) and not (self.value or self.arguments):
            return declared.new_variable(run.undeclared(self.name, self.where).load(), self.where, run)
        if isinstance(declared, PointerType):
            scope.variables[self.name] = declared.new_variable(None, self.where, run)  # for `malloc(sizeof *name)`
        if self.value and self.is_reference:
            location = self.value.locate(run, scope)
            value = location.load()
            place = value if isinstance(value, Place) else location
            if isinstance(place, Place):
                return place
        elif self.value:
            value = value_and_definition(self.value, run, scope)
        if isinstance(declared, Irrelevant):
            return variable(declared)
        if self.value and isinstance(declared, Type):
            if not declared.is_aggregate:
                return declared.new_variable(value, self.value.where, run)
            call = Call(run, self.type_name, self.value.where, [value], [self.value.where])
            place = allocate(sized_for(declared, value), self.name, call, is_zeroed=True)
            place.type.initialise(place, value, call)
            return place
        if self.value and not isinstance(self.value, BraceList):
            return AUTO.new_variable(value, self.value.where, run)
        call = make_call(self.type_name, self.where, self.arguments or [], run, scope)
        if not isinstance(declared, Type):
            if self.value or self.arguments:
                call_unknown(call)
            return variable(Unknown(f"{self.name}, a {self.type_name},", self.where, self.name))
        place = allocate(declared, self.name, call, is_zeroed=self.is_static)
        declared.set_up(place, call)
        return place


@dataclass(eq=False)
class BindParts(Node):
    """`auto [x, y] = point;`"""

    names: list[str]
    value: Node
    is_reference: bool

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        whole = self.value.evaluate(run, scope)
        if isinstance(whole, Unknown):
            scope.variables.update({name: variable(whole) for name in self.names})
            return
        if not self.is_reference:
            whole = whole.type.new_variable(whole, self.where, run)
        scope.variables.update(zip(self.names, whole.type.parts_of(whole), strict=True))


@dataclass(eq=False)
class DefineFunction(Node):
    definition: FunctionDefinition
    owners: list[str]  # the class or namespace before its name

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        owner = scope.value(self.owners[-1], run) if self.owners else None
        if isinstance(owner, StructType):
            add_method(owner, self.definition, run)
        elif isinstance(owner, UserNamespace):
            add_function(self.definition, owner.scope, owner.scope, run)
        else:
            # An operator is looked for among the globals, wherever its operands are used.
            add_function(self.definition, scope, run.globals if _is_operator(self.definition) else scope, run)


@dataclass(eq=False)
class DeclareFunction(Node):
    """A prototype, which matters for its default arguments."""

    definition: FunctionDefinition

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        if any(parameter.default for parameter in self.definition.parameters):
            key = _prototype_key(self.definition)
            scope.variables[key] = Constant(self.definition)


@dataclass(eq=False)
class InitialiseFields(Node):
    """What a constructor does before its body."""

    class_name: str
    initialisers: list[tuple[str, list[Node]]]

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        this, struct = scope.value("this", run), scope.value(self.class_name, run)
        calls = {name: make_call(name, self.where, nodes, run, scope) for name, nodes in self.initialisers}
        if not isinstance(this, Place) or not isinstance(struct, StructType):
            for name, call in calls.items():
                if len(call.arguments) == 1:
                    run.undeclared(name, self.where).store(call.arguments[0], call.wheres[0])
            return
        this = Place(this.block, this.offset, struct)
        if self.class_name in calls:
            set_up_from(this, calls[self.class_name])
            return
        fields = [(struct.fields[name], call) for name, call in calls.items() if name in struct.fields]
        given = {each.slot: call for each, call in fields if each in struct.parts}
        given |= {slot: calls[base.name] for base, slot in struct.bases.items() if base.name in calls}
        struct.set_up_fields(this, Call(run, self.class_name, self.where), given)
        for each, call in fields:
            if each not in struct.parts:  # it is in a struct or a union without a name
                set_up_from(struct.place_of(each, this), call)


@dataclass(eq=False)
class DefineStruct(Node):
    """Evaluates to the type, which is made the first time."""

    name: str
    is_union: bool
    bases: list[Node]
    members: list[Node]
    _struct: StructType | None = field(default=None, init=False)

    def evaluate(self, run: Interpreter, scope: Scope) -> StructType:
        if self._struct is None:
            self._struct = StructType(self.name or "struct", scope, is_union=self.is_union)
            if self.name:  # its members may name it
                scope.variables[self.name] = Constant(self._struct)
            self._add_members(self._struct, run, scope)
        if self.name:
            scope.variables[self.name] = Constant(self._struct)
        return self._struct

    def _add_members(self, struct: StructType, run: Interpreter, scope: Scope) -> None:
        struct.scope.variables[self.name] = Constant(struct)
        for base in [node.evaluate(run, scope) for node in self.bases]:
            if isinstance(base, StructType):
                struct.add_base(base)
        for member in self.members:
            if isinstance(member, DeclareVariable) and not member.is_static:
                field_type = ANY if member.is_reference else type_of(member.type, run, struct.scope)
                struct.add_field(member.name, _or_unknown(field_type, member), member.value)
            elif isinstance(member, DefineStruct) and not member.name:
                struct.add_field("", member.evaluate(run, struct.scope))
            elif isinstance(member, DefineFunction) and not member.owners:
                add_method(struct, member.definition, run)
            else:
                member.execute(run, struct.scope)


@dataclass(eq=False)
class DefineEnum(Node):
    name: str
    is_scoped: bool
    enumerators: list[tuple[str, Node | None]]

    def evaluate(self, run: Interpreter, scope: Scope) -> Type:
        inner = Scope(scope)
        number: Any = -1
        for name, value in self.enumerators:
            number = value.evaluate(run, inner) if value else run.operate("+", [number, 1], [], self.where)
            inner.variables[name] = variable(number, value.where if value else None)
        if not self.is_scoped:
            scope.variables.update(inner.variables)
        enum = EnumType(self.name, inner)
        scope.variables[self.name] = Constant(enum)
        return enum


class EnumType(Scalar):
    def __init__(self, name: str, scope: Scope) -> None:
        super().__init__(name, INT32.code)
        self._scope = scope

    def member(self, name: str, run: Interpreter) -> Location | None:
        return self._scope.variables.get(name)


@dataclass(eq=False)
class DefineAlias(Node):
    """A typedef or a using."""

    name: str
    meaning: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        scope.variables[self.name] = Constant(self.meaning.evaluate(run, scope))


@dataclass(eq=False)
class DefineNamespace(Node):
    name: str
    members: list[Node]

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        namespace = scope.value(self.name, run)
        if not isinstance(namespace, UserNamespace):
            namespace = UserNamespace(Scope(scope))
            scope.variables[self.name] = Constant(namespace)
        for member in self.members:
            member.execute(run, namespace.scope)


class _UnknownType(Type):
    """That of a field whose class is not in the text that was read."""

    def __init__(self, unknown: Unknown) -> None:
        super().__init__(unknown.what)
        self._unknown = unknown

    def zero(self) -> Unknown:
        return self._unknown


def add_function(definition: FunctionDefinition, seen_scope: Scope, scope: Scope, run: Interpreter) -> None:
    """Adds to the functions of that name in `scope`. Its body sees `seen_scope`."""
    _take_defaults(definition, seen_scope, run)
    location = scope.variables.get(definition.name)
    overloads = location.load() if location else None
    if not isinstance(overloads, Overloads):
        overloads = Overloads()
        scope.variables[definition.name] = Constant(overloads)
    for other in overloads.functions:
        is_alike = len(other.definition.parameters) == len(definition.parameters) == 0
        if is_alike and other.definition.where.file != definition.where.file:
            text = f"{definition.name}() is defined twice, and only one of the two was followed."
            run.leave_unchecked(text, definition.where)
    overloads.functions.append(definition.evaluate(run, seen_scope))


def add_method(struct: StructType, definition: FunctionDefinition, run: Interpreter) -> None:
    if definition.name == struct.name:
        _take_defaults(definition, struct.scope, run)
        struct.constructors.functions.append(definition.evaluate(run, struct.scope))
    elif not definition.name.startswith("~"):
        add_function(definition, struct.scope, struct.scope, run)
    else:
        called = [node.name for node in definition.walk() if isinstance(node, Invoke)]
        struct.deletes_gl_objects = any(name.startswith(_DELETES_WHAT_DRAWS) for name in called)
        if any(map(_changes_gl_state, called)):
            run.leave_unchecked("Destructors are not followed, and this one calls OpenGL.", definition.where, "state")


def _changes_gl_state(name: str) -> bool:
    return name.startswith("gl") and not name.startswith(("glDelete", "glDetach", "glfw", "glut", "glm"))


def _is_operator(definition: FunctionDefinition) -> bool:
    return definition.name.startswith("operator") and not definition.name.isidentifier()


def _or_unknown(field_type: Type, member: DeclareVariable) -> Type:
    return _UnknownType(Unknown(member.name, member.where, member.name)) if field_type is ANY else field_type


def _prototype_key(definition: FunctionDefinition) -> str:
    return f"{definition.name}/{len(definition.parameters)}"


def _take_defaults(definition: FunctionDefinition, scope: Scope, run: Interpreter) -> None:
    if prototype := scope.value(_prototype_key(definition), run):
        for parameter, declared in zip(definition.parameters, prototype.parameters, strict=True):
            parameter.default = parameter.default or declared.default
