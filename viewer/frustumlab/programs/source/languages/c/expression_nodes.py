"""The expressions that only C and C++ have."""

from dataclasses import dataclass
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import Block, Braces, Place, Scalar, Type, variable
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Index, Invoke, Member, Name, make_call
from frustumlab.programs.source.nodes.functions import type_of
from frustumlab.programs.source.pointers import VOID, ArrayType, Pointer, address_of, decayed, uninitialised
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.stand_ins import call_unknown
from frustumlab.programs.source.structs import StructType, set_up_from
from frustumlab.programs.source.text import Text
from frustumlab.programs.source.values import Call, Constant, Irrelevant, Location


@dataclass(eq=False)
class AddressOf(Node):
    operand: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        location = self.operand.locate(run, scope)
        value = location.load()
        if isinstance(value, Place):
            location = value
        if not isinstance(location, Place) or isinstance(value, Irrelevant):
            return value
        return address_of(location, is_in_array=isinstance(self.operand, Index))


@dataclass(eq=False)
class Dereference(Node):
    """A function or a library's handle stands for what it points at."""

    pointer: Node

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        pointer = decayed(self.pointer.evaluate(run, scope))
        if isinstance(pointer, Pointer):
            return pointer.target()
        if type(pointer) in (str, Text):
            return run.element(pointer, 0, self.where)
        return variable(pointer) if isinstance(pointer, Unknown) else Constant(pointer)


@dataclass(eq=False)
class InvokeForReference(Invoke):
    """A call that may return a reference, which can then be assigned to."""

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        return self.locate(run, scope).load()

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        result = super().evaluate(run, scope)
        return result if isinstance(result, Place) else Constant(result)


@dataclass(eq=False)
class This(Node):
    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        this = scope.value("this", run)
        return address_of(this) if isinstance(this, Place) else Unknown("this object", self.where, "this")


@dataclass(eq=False)
class OwnMember(Member):
    """`this->name`. In a method that was cut from its class, that is the same as `name`."""

    def locate(self, run: Interpreter, scope: Scope) -> Location:
        this = self.owner.evaluate(run, scope)
        if not isinstance(this, Unknown):
            return run.member(this, self.name, self.where)
        inherited = run.language.unknown_member(this, self.name)
        location = run.globals.find(self.name, run) or (Constant(inherited) if inherited else None)
        return location or run.undeclared(self.name, self.where)


@dataclass(eq=False)
class Cast(Node):
    type: Node
    value: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        value = self.value.evaluate(run, scope)
        target = sized_for(type_of(self.type, run, scope), value)
        if target is VOID:
            return None
        if isinstance(target, Scalar) and isinstance(value, Pointer) and value.address() is not None:
            return value.address()
        return target.new_variable(value, self.value.where, run).load()


@dataclass(eq=False)
class SizeOf(Node):
    operand: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        location = self.operand.locate(run, scope)
        value = location.load()
        if isinstance(value, Type):
            return value.byte_size
        if isinstance(value, Place):
            return value.type.byte_size
        if isinstance(location, Place) and type(location.type) is not Type:
            return location.type.byte_size
        return Unknown(f"the size of {self.operand.name if isinstance(self.operand, Name) else 'this'}", self.where)


@dataclass(eq=False)
class OffsetOf(Node):
    type: Node
    field: str

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        struct = self.type.evaluate(run, scope)
        if isinstance(struct, StructType) and self.field in struct.fields:
            return struct.fields[self.field].byte
        return Unknown(f"the offset of {self.field}", self.where)


@dataclass(eq=False)
class BraceList(Node):
    values: list[Node]
    designators: list[Node | None]

    def evaluate(self, run: Interpreter, scope: Scope) -> Braces:
        call = make_call("", self.where, self.values, run, scope)
        designators = [node.evaluate(run, scope) if node else None for node in self.designators]
        return Braces(call.arguments, call.wheres, designators)


@dataclass(eq=False)
class New(Node):
    type: Node
    name: str
    arguments: list[Node] | None

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        new_type = self.type.evaluate(run, scope)
        call = make_call(self.name, self.where, self.arguments or [], run, scope)
        if not isinstance(new_type, Type):
            return new_type if isinstance(new_type, Irrelevant) else call_unknown(call)
        place = allocate(new_type, self.name, call, is_zeroed=False)
        if self.arguments is None:
            new_type.set_up(place, call)
        else:
            set_up_from(place, call)
        return decayed(place) if isinstance(new_type, ArrayType) else address_of(place)


def allocate(value_type: Type, name: str, call: Call, *, is_zeroed: bool) -> Place:
    """The memory of a new variable, before any constructor."""
    if value_type.slot_count > 16:
        call.run.allocate(value_type.slot_count)
    slots = value_type.zeros() if is_zeroed else uninitialised(value_type, name, call.where)
    block_type = value_type.innermost() if isinstance(value_type, ArrayType) else value_type
    return Place(Block(block_type, slots), 0, value_type)


def sized_for(declared: Type, value: Any) -> Type:
    """For an array with empty brackets, the type that its first value gives it; else the type as it is."""
    if not isinstance(declared, ArrayType) or declared.length:
        return declared
    element = declared.element_type
    if isinstance(value, str):
        return ArrayType(element, len(value) + 1)
    if not isinstance(value, Braces):
        raise NotUnderstoodError("an array whose length is not known")
    numbers = sum(isinstance(item, int | float) for item in value.values)
    length = len(value.values) - numbers - (-numbers // element.slot_count)
    indices = [index + 1 for index in value.designators if isinstance(index, int)]
    return ArrayType(element, max([length, *indices]))
