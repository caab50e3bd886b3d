"""Translates Java's expressions."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.languages.java import nodes
from frustumlab.programs.source.languages.java.classes import AnonymousObject, ClassDefinition, OwnMember
from frustumlab.programs.source.languages.java.tree import class_name_of, number_of, string_of, type_named
from frustumlab.programs.source.languages.java.types import ArrayType, array_of
from frustumlab.programs.source.languages.syntax import child_of_type, part, parts, text_of
from frustumlab.programs.source.libraries.joml.matrices import REPLACING_METHODS
from frustumlab.programs.source.libraries.jvm.files import CLASS_OBJECT
from frustumlab.programs.source.libraries.jvm.objects import Character
from frustumlab.programs.source.memory import ANY, Type
from frustumlab.programs.source.nodes import expressions as shared
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.functions import FunctionDefinition, Parameter
from frustumlab.programs.source.nodes.statements import Return

_CONSTANTS = {"true": True, "false": False, "null_literal": None, "class_literal": CLASS_OBJECT}
_MATRIX_METHODS = {f"{name}()" for name in REPLACING_METHODS if name.startswith(("identity", "set"))}
_MOST_NESTED_TERMS = 16


class ExpressionTranslator(ABC):
    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self.constructed_names: set[str] = set()  # of the classes that follow a `new`
        self._translators: dict[str, Callable[[Syntax, Where], Node]] = {
            "identifier": lambda node, where: shared.Name(where, text_of(node)),
            "this": lambda node, where: shared.Name(where, "this"),
            "string_literal": lambda node, where: shared.Literal(where, string_of(node, file)),
            "character_literal": lambda node, where: shared.Literal(where, Character(ord(string_of(node, file)))),
            "parenthesized_expression": lambda node, where: self.expression(parts(node)[0]),
            "array_initializer": lambda node, where: self.value_for(ArrayType(ANY), node),
            "switch_expression": self.switch_value,
            "field_access": self._field,
            "array_access": self._element,
            "unary_expression": self._unary,
            "update_expression": self._update,
            "binary_expression": self._binary,
            "ternary_expression": self._conditional,
            "assignment_expression": self._assignment,
            "cast_expression": self._cast,
            "instanceof_expression": self._instance_of,
            "method_invocation": self._invocation,
            "object_creation_expression": self._new_object,
            "array_creation_expression": self._new_array,
            "lambda_expression": self._lambda,
            "method_reference": self._method_reference,
        }

    @abstractmethod
    def statement(self, node: Syntax) -> Node: ...

    @abstractmethod
    def switch_value(self, node: Syntax, where: Where) -> Node: ...

    @abstractmethod
    def anonymous_class(self, body: Syntax, base_name: str) -> ClassDefinition: ...

    def where(self, node: Syntax) -> Where:
        return self.file.where(node.start_byte, node.end_byte)

    def expression(self, node: Syntax) -> Node:
        where = self.where(node)
        if node.type in _CONSTANTS:
            return shared.Literal(where, _CONSTANTS[node.type])
        if node.type.endswith(("integer_literal", "floating_point_literal")):
            return shared.Literal(where, number_of(node))
        if translate := self._translators.get(node.type):
            return translate(node, where)
        return shared.Unreadable(where, "this kind of expression is not followed")

    def expressions(self, node: Syntax | None) -> list[Node]:
        return [self.expression(child) for child in parts(node)]

    def value_for(self, value_type: Type, node: Syntax) -> Node:
        """An expression, or a list in braces for an array of this type."""
        if node.type != "array_initializer":
            return self.expression(node)
        element_type = value_type.element_type if isinstance(value_type, ArrayType) else ANY
        elements = [self.value_for(element_type, child) for child in parts(node)]
        return nodes.ArrayLiteral(self.where(node), element_type, elements)

    def class_named(self, name: str, where: Where) -> Node:
        first, *others = name.split(".")
        node: Node = shared.Name(where, first)
        for other in others:
            node = shared.Member(where, node, other)
        return node

    def parameters(self, node: Syntax) -> list[Parameter]:
        children = [node] if node.type == "identifier" else parts(node)
        return [self._parameter(child) for child in children if child.type != "receiver_parameter"]

    def construction(self, name: str, arguments: Syntax | None, body: Syntax | None, where: Where) -> Node:
        self.constructed_names.add(name.rpartition(".")[2])
        if body:
            return AnonymousObject(where, self.anonymous_class(body, name), self.expressions(arguments))
        return shared.Invoke(where, self.class_named(name, where), name, self.expressions(arguments), is_new=True)

    def _parameter(self, node: Syntax) -> Parameter:
        where = self.where(node)
        if node.type == "identifier":
            return Parameter(where, text_of(node))
        if node.type == "spread_parameter":
            return Parameter(where, text_of(part(parts(node)[-1], "name")), is_rest=True)
        parameter_type = type_named(part(node, "type"), node.child_by_field_name("dimensions"))
        return Parameter(where, text_of(part(node, "name")), shared.Literal(where, parameter_type))

    def _member(self, node: Syntax, owner: Syntax, name: str) -> Node:
        where = self.where(node)
        if owner.type in ("this", "super") or child_of_type(node, "super"):
            return OwnMember(where, name, is_of_superclass=owner.type != "this")
        if name in _MATRIX_METHODS and text_of(owner)[:1].islower():
            return nodes.MatrixMethod(where, self.expression(owner), name)
        return shared.Member(where, self.expression(owner), name)

    def _field(self, node: Syntax, where: Where) -> Node:
        owner, name = part(node, "object"), text_of(part(node, "field"))
        return shared.Name(where, f"{text_of(owner)}.this") if name == "this" else self._member(node, owner, name)

    def _element(self, node: Syntax, where: Where) -> Node:
        return shared.Index(where, self.expression(part(node, "array")), self.expression(part(node, "index")))

    def _unary(self, node: Syntax, where: Where) -> Node:
        operator, operand = part(node, "operator").type, self.expression(part(node, "operand"))
        if operator == "-" and isinstance(operand, shared.Literal) and isinstance(operand.value, int | float):
            return shared.Literal(where, -operand.value)
        return shared.Unary(where, operator, operand)

    def _update(self, node: Syntax, where: Where) -> Node:
        step = 1 if child_of_type(node, "++") else -1
        return shared.Increment(where, self.expression(parts(node)[0]), step, not node.children[0].is_named)

    def _binary(self, node: Syntax, where: Where) -> Node:
        first, later_terms = node, []
        while first.type == "binary_expression" and part(first, "operator").type == "+":
            later_terms.append(part(first, "right"))
            first = part(first, "left")
        if len(later_terms) > _MOST_NESTED_TERMS:
            return nodes.LongSum(where, [self.expression(term) for term in (first, *reversed(later_terms))])
        operator = part(node, "operator").type
        left, right = self.expression(part(node, "left")), self.expression(part(node, "right"))
        if operator in ("&&", "||"):
            return shared.Logical(where, operator == "&&", left, right)
        return shared.Binary(where, operator, left, right)

    def _conditional(self, node: Syntax, where: Where) -> Node:
        sides = [self.expression(part(node, name)) for name in ("consequence", "alternative")]
        choice = shared.Conditional(where, self.expression(part(node, "condition")), *sides)
        if any(isinstance(side, shared.Literal) and isinstance(side.value, float) for side in sides):
            return nodes.Promotion(where, choice)
        return choice

    def _assignment(self, node: Syntax, where: Where) -> Node:
        target, value = self.expression(part(node, "left")), self.expression(part(node, "right"))
        return nodes.JavaAssign(where, target, value, part(node, "operator").type.removesuffix("="))

    def _cast(self, node: Syntax, where: Where) -> Node:
        return nodes.Cast(where, type_named(part(node, "type")), self.expression(part(node, "value")))

    def _instance_of(self, node: Syntax, where: Where) -> Node:
        value, type_name = self.expression(part(node, "left")), type_named(part(node, "right")).name
        return nodes.InstanceOf(where, value, type_name, text_of(node.child_by_field_name("name")))

    def _invocation(self, node: Syntax, where: Where) -> Node:
        owner, name = node.child_by_field_name("object"), text_of(part(node, "name"))
        arguments = self.expressions(part(node, "arguments"))
        if owner is None:
            return shared.Invoke(where, shared.Name(self.where(part(node, "name")), f"{name}()"), name, arguments)
        function = self._member(node, owner, f"{name}()")
        if owner.type in ("identifier", "field_access", "super"):
            return shared.Invoke(where, function, f"{text_of(owner)}.{name}", arguments)
        if owner.type == "method_invocation":  # in a chain, each call is its own text, on its own line
            where = self.file.where(part(node, "name").start_byte, node.end_byte)
        return shared.Invoke(where, function, name, arguments)

    def _new_object(self, node: Syntax, where: Where) -> Node:
        name, arguments = class_name_of(part(node, "type")), part(node, "arguments")
        if node.children[0].type != "new":
            inner_class = shared.Member(where, self.expression(node.children[0]), name)
            return shared.Invoke(where, inner_class, name, self.expressions(arguments), is_new=True)
        return self.construction(name, arguments, child_of_type(node, "class_body"), where)

    def _new_array(self, node: Syntax, where: Where) -> Node:
        lengths = [self.expression(parts(child)[-1]) for child in node.children if child.type == "dimensions_expr"]
        array_type = array_of(type_named(part(node, "type"), child_of_type(node, "dimensions")), len(lengths))
        return (
            nodes.NewArray(where, array_type, lengths) if lengths else self.value_for(array_type, part(node, "value"))
        )

    def _lambda(self, node: Syntax, where: Where) -> Node:
        syntax = part(node, "body")
        body = self.statement(syntax) if syntax.type == "block" else Return(where, self.expression(syntax))
        return nodes.Lambda(where, FunctionDefinition(where, "", self.parameters(part(node, "parameters")), body))

    def _method_reference(self, node: Syntax, where: Where) -> Node:
        owner = node.children[0]
        is_type = "type" in owner.type
        owner_node = self.class_named(class_name_of(owner), where) if is_type else self.expression(owner)
        return nodes.MethodReference(where, owner_node, text_of(node.children[-1]))
