"""The program's classes and their objects. A method is kept under its name with "()", as a field may share the name."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.jvm.objects import JavaArray, JavaValue, LibraryClass
from frustumlab.programs.source.limits import MOST_CALL_DEPTH, LimitError, NotUnderstoodError
from frustumlab.programs.source.memory import Place, Type, variable
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import make_call
from frustumlab.programs.source.nodes.functions import Function, FunctionDefinition, Overloads
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.stand_ins import call_unknown
from frustumlab.programs.source.values import Builtin, Call, Cells, Constant, Irrelevant, Location, Value, returning

OWNER = "<class>"  # the variable that holds the class whose code is running
MEMBERS = "<members>"  # the variable that holds the scope of the members that this class gives `this`


@dataclass(eq=False)
class MethodDefinition(FunctionDefinition):
    is_static: bool = False
    is_private: bool = False


@dataclass(eq=False)
class Members:
    """The fields of a class or of each of its objects, and the statements that give them their first values."""

    types: dict[str, Type] = field(default_factory=dict)
    initialisers: list[Node] = field(default_factory=list)

    def new_fields(self) -> dict[str, Location]:
        return {name: Place.of(type_, [type_.convert(type_.zero())]) for name, type_ in self.types.items()}


@dataclass(eq=False)
class ClassDefinition(Node):
    """A class, an interface, an enum or a record. As a statement, it declares itself."""

    name: str
    bases: list[Node] = field(default_factory=list)  # what it extends and implements
    base_names: list[str] = field(default_factory=list)
    has_superclass: bool = False  # whether the first base is a class
    is_abstract: bool = False
    is_inner: bool = False  # whether its objects belong to an object of the class around it
    statics: Members = field(default_factory=Members)
    fields: Members = field(default_factory=Members)
    methods: list[MethodDefinition] = field(default_factory=list)
    constructors: list[MethodDefinition] = field(default_factory=list)
    classes: list["ClassDefinition"] = field(default_factory=list)

    def evaluate(self, run: Interpreter, scope: Scope) -> "JavaClass":
        java_class = JavaClass(self, scope, run)
        scope.variables[self.name] = Constant(java_class)
        return java_class


@dataclass(eq=False)
class Method(Function):
    owner: "JavaClass | None" = None

    @property
    def is_static(self) -> bool:
        return isinstance(self.definition, MethodDefinition) and self.definition.is_static

    def bound_to(self, this: Any) -> "Method":
        if not isinstance(this, JavaObject) or self.owner not in this.scopes:
            return self
        return replace(self, this=this, scope=this.scopes[self.owner])

    def rest_arguments(self, values: list[Any]) -> Value:
        return values[0] if len(values) == 1 and isinstance(values[0], JavaArray) else JavaArray(values)


class JavaClass(Value):
    """One of the program's classes. Its static fields are set when it is first used."""

    def __init__(self, definition: ClassDefinition, outer: Scope, run: Interpreter) -> None:
        self.definition = definition
        self.run = run
        self.scope = Scope(Scope(outer, {OWNER: Constant(self)}), definition.statics.new_fields(), self)
        self.bases: list[Any] = []
        self.enum_constants: list[JavaObject] = []
        self.methods = [Method(method, self.scope, owner=self) for method in definition.methods]
        self._outer = outer
        self._is_initialised = False
        self._methods_by_name: dict[str, list[Method]] = {}
        self.classes = [inner.evaluate(run, self.scope) for inner in definition.classes]

    @property
    def superclass(self) -> Any:
        self.initialise()
        return self.bases[0] if self.definition.has_superclass and self.bases else None

    def initialise(self) -> None:
        if self._is_initialised:
            return
        self._is_initialised = True
        bases = [base.evaluate(self.run, self._outer) for base in self.definition.bases]
        self.bases = [base for base in bases if not isinstance(base, JavaClass) or self not in base.lineage()]
        for statement in self.definition.statics.initialisers:
            statement.execute(self.run, self.scope)

    def lineage(self) -> list["JavaClass"]:
        """Itself, and then the program's classes and interfaces that it inherits from, nearest first."""
        self.initialise()
        lineage = [self]
        for java_class in lineage:
            java_class.initialise()
            lineage += [base for base in java_class.bases if isinstance(base, JavaClass) and base not in lineage]
        return lineage

    @cached_property
    def type_names(self) -> tuple[str, ...]:
        definitions = [java_class.definition for java_class in self.lineage()]
        return tuple(name for definition in definitions for name in (definition.name, *definition.base_names))

    def methods_named(self, name: str) -> list[Method]:
        if name not in self._methods_by_name:
            methods = [method for java_class in self.lineage() for method in java_class.methods]
            self._methods_by_name[name] = [method for method in methods if method.definition.name == name]
        return self._methods_by_name[name]

    def member(self, name: str, run: Interpreter) -> Location | None:
        if not name.endswith("()"):
            return next(filter(None, (ancestor.scope.variables.get(name) for ancestor in self.lineage())), None)
        if methods := self.methods_named(name.removesuffix("()")):
            return Constant(Overloads([*methods]))
        if name == "values()" and self.enum_constants:
            return Constant(returning(JavaArray(self.enum_constants)))
        return None

    def construct(self, call: Call) -> "JavaObject":
        this = JavaObject(self)
        self.run_constructor(this, call)
        return this

    def run_constructor(self, this: "JavaObject", call: Call) -> None:
        if self.definition.constructors:
            constructors = [Method(definition, self.scope, owner=self) for definition in self.definition.constructors]
            Overloads([constructor.bound_to(this) for constructor in constructors]).call(call)
            return
        if self.run.depth >= MOST_CALL_DEPTH:
            raise LimitError(f"calls are nested more than {MOST_CALL_DEPTH} deep")
        self.run.depth += 1
        try:
            self.set_up(this, call)
        finally:
            self.run.depth -= 1

    def set_up(self, this: "JavaObject", call: Call) -> None:
        """Runs the constructor of its superclass, and gives its own fields their first values."""
        superclass = self.superclass
        if isinstance(superclass, JavaClass):
            superclass.run_constructor(this, call)
        elif isinstance(superclass, LibraryClass):
            this.library_part = superclass.part_for(this, call)
        elif isinstance(superclass, Unknown) and call.arguments:
            call_unknown(replace(call, name=superclass.what))
        for statement in self.definition.fields.initialisers:
            statement.execute(self.run, this.scopes[self])


class JavaObject(JavaValue):
    def __init__(self, of_class: JavaClass) -> None:
        self.of_class = of_class
        self.fields: dict[str, Location] = {}  # where two classes have a field of one name, the subclass's
        self.scopes: dict[JavaClass | None, Scope] = {}  # what the code of each class sees
        self.library_part: Value | None = None  # what a library's superclass gave it
        self.enum_name = ""
        for java_class in reversed(of_class.lineage()):
            self._add_members_of(java_class)
        of_class.run.allocate(len(self.fields) + 64 * len(self.scopes))

    def _add_members_of(self, java_class: JavaClass) -> None:
        definition = java_class.definition
        fields = definition.fields.new_fields()
        scope = self.scopes[java_class] = Scope(java_class.scope, {**java_class.scope.variables}, self)
        for inner in definition.classes:
            if inner.is_inner:
                fields[inner.name] = Constant(JavaClass(inner, scope, java_class.run))
        self.fields |= fields
        scope.variables |= {**fields, MEMBERS: Constant(scope), f"{definition.name}.this": Constant(self)}
        scope.variables["this"] = Constant(self)
        if java_class is not self.of_class:  # a subclass does not override a private method
            for name in {method.name for method in definition.methods if method.is_private or method.is_static}:
                scope.variables[f"{name}()"] = Constant(Overloads([*java_class.methods_named(name)]).bound_to(self))

    def type_names(self) -> tuple[str, ...]:
        return self.of_class.type_names

    def member(self, name: str, run: Interpreter) -> Location | None:
        return self.fields.get(name) or self.member_from(self.of_class, name, run)

    def member_from(self, java_class: Any, name: str, run: Interpreter) -> Location | None:
        """A member of this one of its classes, or else of the library's class that they extend."""
        if isinstance(java_class, JavaClass) and (location := java_class.member(name, run)):
            value = location.load()
            return Constant(value.bound_to(self)) if isinstance(value, Overloads) else location
        if self.library_part and (location := self.library_part.member(name, run)):
            return location
        if self.enum_name and name in ("name()", "toString()"):
            return Constant(returning(self.enum_name))
        if name == "ordinal()" and (enum := next((c for c in self.scopes if c and self in c.enum_constants), None)):
            return Constant(returning(enum.enum_constants.index(self)))
        if name == "equals()":
            return Constant(Builtin(lambda call: call.value(0) is self, takes_unknowns=False))
        return None

    def call(self, call: Call) -> Any:
        """As a callback of LWJGL's."""
        return Overloads([*self.of_class.methods_named("invoke")]).bound_to(self).call(call)

    def text(self) -> str | Unknown:
        return self.enum_name if self.enum_name and not self.of_class.methods_named("toString") else super().text()

    def cells(self, most: int) -> Cells | None:
        """A class of one array, or of nothing but numbers, is taken for a matrix or a vector."""
        places = [place for place in self.fields.values() if isinstance(place, Place)]
        values = [place.load() for place in places]
        if len(values) == 1 and isinstance(values[0], JavaArray):
            return values[0].cells(most)
        if len(values) in (3, 4, 16) and all(isinstance(value, float) for value in values):
            return Cells(values[:most], [place.block.wheres.get(0) for place in places[:most]])
        return None

    def forget(self, unknown: Unknown) -> None:
        if self.cells(1):
            for location in self.fields.values():
                value = location.load()
                if isinstance(value, JavaArray):
                    value.forget(unknown)
                elif isinstance(value, float):
                    location.store(unknown, unknown.where)


def own_class(scope: Scope, run: Interpreter) -> JavaClass:
    java_class = scope.value(OWNER, run)
    if not isinstance(java_class, JavaClass):
        raise NotUnderstoodError("this or super outside a class")
    return java_class


@dataclass(eq=False)
class ConstructorCall(Node):
    """`this(...)` or `super(...)`, with which every constructor begins."""

    is_this: bool
    arguments: list[Node]

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        java_class, this = own_class(scope, run), scope.value("this", run)
        call = make_call(java_class.definition.name, self.where, self.arguments, run, scope)
        if self.is_this:
            java_class.run_constructor(this, call)
        else:
            java_class.set_up(this, call)


@dataclass(eq=False)
class OwnMember(Node):
    """`this.name` or `super.name`. Without a class around it, it is a plain name."""

    name: str
    is_of_superclass: bool = False

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        members = scope.value(MEMBERS, run)
        if members is None and self.is_of_superclass and self.name.startswith("on"):
            return Constant(Irrelevant(self.name))
        if members is None:
            return run.globals.find(self.name, run) or run.undeclared(self.name, self.where)
        this: JavaObject = members.implicit
        if not self.is_of_superclass:
            return members.variables.get(self.name) or run.member(this, self.name, self.where)
        superclass = own_class(scope, run).superclass
        location = this.member_from(superclass, self.name, run)
        if location is None and isinstance(superclass, JavaClass):
            location = this.scopes[superclass].variables.get(self.name) or this.fields.get(self.name)
        return location or variable(Unknown(f"super.{self.name}", self.where))


@dataclass(eq=False)
class AnonymousObject(Node):
    definition: ClassDefinition
    arguments: list[Node]

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        call = make_call(self.definition.base_names[0], self.where, self.arguments, run, scope)
        return run.call(JavaClass(self.definition, scope, run), call, is_new=True)


@dataclass(eq=False)
class EnumConstant(Node):
    name: str
    construction: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        constant = self.construction.evaluate(run, scope)
        if isinstance(constant, JavaObject):
            constant.enum_name = self.name
            own_class(scope, run).enum_constants.append(constant)
        scope.variables[self.name] = Constant(constant)


def declare_methods(definitions: list[MethodDefinition], scope: Scope) -> list[Function]:
    """Declares methods that have no class around them."""
    methods: list[Function] = [Method(definition, scope) for definition in definitions]
    by_name: dict[str, Overloads] = {}
    for method in methods:
        by_name.setdefault(f"{method.definition.name}()", Overloads()).functions.append(method)
    scope.variables.update({name: Constant(overloads) for name, overloads in by_name.items()})
    return methods


def where_of(java_class: JavaClass) -> Where:
    return Where(java_class.definition.where.file, java_class.definition.where.line)
