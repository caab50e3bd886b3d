"""Translates C#'s expressions."""

from collections.abc import Callable

from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.languages.csharp import nodes
from frustumlab.programs.source.languages.csharp.types import INFERRED, NUMBER_TYPES, NamedType, type_named
from frustumlab.programs.source.languages.java import nodes as java
from frustumlab.programs.source.languages.java.classes import OwnMember
from frustumlab.programs.source.languages.java.tree import class_name_of
from frustumlab.programs.source.languages.java.types import ArrayType
from frustumlab.programs.source.languages.syntax import child_of_type, part, parts, text_of
from frustumlab.programs.source.libraries.jvm.objects import INT
from frustumlab.programs.source.memory import FLOAT32, Type, as_float32
from frustumlab.programs.source.nodes import expressions as shared
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.functions import FunctionDefinition
from frustumlab.programs.source.text import text_in
from frustumlab.programs.source.values import Irrelevant

_NOT_FOLLOWED = "this kind of expression is not followed"
_LISTS = ("initializer_expression", "collection_expression")


def _number(node: Syntax) -> int | float:
    text = text_of(node).replace("_", "").lower()
    if node.type == "real_literal":
        return as_float32(float(text[:-1])) if text.endswith("f") else float(text.rstrip("dm"))
    return int(text.rstrip("ul"), 0 if text.startswith(("0x", "0b")) else 10)


class ExpressionTranslator:
    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self.constructed_names: set[str] = set()  # of the classes that follow a `new`
        self.is_in_class = False
        self._translators: dict[str, Callable[[Syntax, Where], Node]] = {
            "identifier": lambda node, where: shared.Name(where, text_of(node)),
            "this": lambda node, where: shared.Name(where, "this"),
            "predefined_type": lambda node, where: shared.Name(where, text_of(node)),
            "null_literal": lambda node, where: shared.Literal(where, None),
            "boolean_literal": lambda node, where: shared.Literal(where, text_of(node) == "true"),
            "integer_literal": lambda node, where: shared.Literal(where, _number(node)),
            "real_literal": lambda node, where: shared.Literal(where, _number(node)),
            "string_literal": self._string,
            "verbatim_string_literal": self._string,
            "raw_string_literal": self._string,
            "interpolated_string_expression": lambda node, where: shared.Literal(where, Irrelevant("this text")),
            "parenthesized_expression": lambda node, where: self.expression(parts(node)[0]),
            "sizeof_expression": self._size,
            "member_access_expression": self._member,
            "element_access_expression": self._element,
            "prefix_unary_expression": self._unary,
            "postfix_unary_expression": self._unary,
            "binary_expression": self._binary,
            "conditional_expression": self._conditional,
            "assignment_expression": self._assignment,
            "cast_expression": self._cast,
            "declaration_expression": self._new_variable,
            "invocation_expression": self._invocation,
            "object_creation_expression": self._new_object,
            "array_creation_expression": self._new_array,
            "implicit_array_creation_expression": self._new_inferred_array,
        }

    def where(self, node: Syntax) -> Where:
        return self.file.where(node.start_byte, node.end_byte)

    def expression(self, node: Syntax) -> Node:
        translate = self._translators.get(node.type)
        return translate(node, self.where(node)) if translate else shared.Unreadable(self.where(node), _NOT_FOLLOWED)

    def lambda_body(self, node: Syntax) -> Node:
        return self.expression(node)

    def value_for(self, value_type: Type, node: Syntax) -> Node:
        """An expression, which may leave out this type: a list of elements, or `new(...)`."""
        where = self.where(node)
        if node.type == "implicit_object_creation_expression" and value_type is not INFERRED:
            return self._construction(value_type.name, node, where)
        if node.type in ("collection_element", "expression_element"):
            return self.value_for(value_type, parts(node)[0])
        if node.type in _LISTS and isinstance(value_type, ArrayType):
            elements = [self.value_for(value_type.element_type, child) for child in parts(node)]
            return java.ArrayLiteral(where, value_type.element_type, elements)
        return self.expression(node)

    def arguments(self, node: Syntax | None) -> list[Node]:
        """Named arguments are not followed, as a library's function would take them in the wrong order."""
        return [
            shared.Unreadable(self.where(child), "a named argument is not followed")
            if child.child_by_field_name("name")
            else self.expression(child.children[-1])
            for child in parts(node)
        ]

    def _string(self, node: Syntax, where: Where) -> Node:
        if node.type == "string_literal":
            return shared.Literal(where, text_in(self.file, node.start_byte + 1, node.end_byte - 1, has_escapes=True))
        if node.type == "verbatim_string_literal":
            return shared.Literal(where, text_in(self.file, node.start_byte + 2, node.end_byte - 1))
        return shared.Literal(where, text_in(self.file, node.children[0].end_byte, node.children[-1].start_byte))

    def _size(self, node: Syntax, where: Where) -> Node:
        return shared.Literal(where, NUMBER_TYPES[text_of(part(node, "type"))].byte_size)

    def _member(self, node: Syntax, where: Where, suffix: str = "") -> Node:
        owner, name = node.children[0], class_name_of(part(node, "name")) + suffix
        if owner.type == "base" and not self.is_in_class:
            return shared.Literal(where, Irrelevant(name))
        if owner.type in ("this", "base"):
            return OwnMember(where, name, owner.type == "base") if self.is_in_class else shared.Name(where, name)
        if name == "Length":
            return nodes.Length(where, self.expression(owner), name)
        return shared.Member(where, self.expression(owner), name)

    def _element(self, node: Syntax, where: Where) -> Node:
        element = self.expression(node.children[0])
        for index in self.arguments(part(node, "subscript")):
            element = shared.Index(where, element, index)
        return element

    def _unary(self, node: Syntax, where: Where) -> Node:
        is_prefix = node.type == "prefix_unary_expression"
        operator, operand = node.children[0 if is_prefix else -1].type, self.expression(parts(node)[0])
        if operator in ("++", "--"):
            return shared.Increment(where, operand, 1 if operator == "++" else -1, is_prefix)
        if not is_prefix or operator == "&":  # `!` only says that it is not null, and a struct stands for its address
            return operand
        if operator == "-" and isinstance(operand, shared.Literal) and isinstance(operand.value, int | float):
            return shared.Literal(where, -operand.value)
        return shared.Unary(where, operator, operand)

    def _binary(self, node: Syntax, where: Where) -> Node:
        operator = part(node, "operator").type
        left, right = self.expression(part(node, "left")), self.expression(part(node, "right"))
        if operator in ("&&", "||"):
            return shared.Logical(where, operator == "&&", left, right)
        if operator in ("??", ">>>"):
            return shared.Unreadable(where, _NOT_FOLLOWED)
        return shared.Binary(where, operator, left, right)

    def _conditional(self, node: Syntax, where: Where) -> Node:
        sides = [self.expression(part(node, name)) for name in ("consequence", "alternative")]
        choice = shared.Conditional(where, self.expression(part(node, "condition")), *sides)
        if any(isinstance(side, shared.Literal) and isinstance(side.value, float) for side in sides):
            return java.Promotion(where, choice)
        return choice

    def _assignment(self, node: Syntax, where: Where) -> Node:
        target, value = self.expression(part(node, "left")), self.expression(part(node, "right"))
        copied = java.Cast(value.where, INFERRED, value)  # a variable that is not declared has no type to copy it
        return java.JavaAssign(where, target, copied, part(node, "operator").type.removesuffix("="))

    def _cast(self, node: Syntax, where: Where) -> Node:
        if part(node, "type").type == "pointer_type":
            return self.expression(part(node, "value"))
        return java.Cast(where, type_named(part(node, "type")), self.expression(part(node, "value")))

    def _new_variable(self, node: Syntax, where: Where) -> Node:
        return nodes.NewVariable(where, text_of(part(node, "name")), type_named(part(node, "type")))

    def _invocation(self, node: Syntax, where: Where) -> Node:
        syntax, arguments = node.children[0], part(node, "arguments")
        name = class_name_of(syntax)
        if syntax.type == "member_access_expression":
            function = self._member(syntax, self.where(syntax), "()")
        elif syntax.type in ("identifier", "generic_name"):
            function = shared.Name(self.where(syntax), f"{name}()")
        else:
            return shared.Unreadable(where, _NOT_FOLLOWED)
        if name.endswith("RenderLoop.Run") and (body := parts(arguments)[-1].children[-1].child_by_field_name("body")):
            callback = FunctionDefinition(where, "a lambda", [], self.lambda_body(body))
            return shared.Invoke(where, function, name, [callback])
        if parts(arguments) and child_of_type(parts(arguments)[-1], "out"):
            return nodes.InvokeWithOutput(where, function, name, self.arguments(arguments))
        return shared.Invoke(where, function, name, self.arguments(arguments))

    def _new_object(self, node: Syntax, where: Where) -> Node:
        return self._construction(class_name_of(part(node, "type")).rpartition(".")[2], node, where)

    def _construction(self, name: str, node: Syntax, where: Where) -> Node:
        self.constructed_names.add(name)
        arguments = self.arguments(child_of_type(node, "argument_list"))
        construction = nodes.NewObject(where, shared.Name(where, name), name, arguments, is_new=True)
        settings = parts(child_of_type(node, "initializer_expression"))
        if any(setting.type != "assignment_expression" for setting in settings):
            return shared.Unreadable(where, "a collection is not followed")
        members = {text_of(part(each, "left")): self.expression(part(each, "right")) for each in settings}
        return nodes.Initialised(where, construction, members) if members else construction

    def _new_array(self, node: Syntax, where: Where) -> Node:
        array_type, rank = type_named(part(node, "type")), part(part(node, "type"), "rank")
        if child_of_type(rank, ",") or not isinstance(array_type, ArrayType):
            return shared.Unreadable(where, "an array of several dimensions is not followed")
        if elements := child_of_type(node, "initializer_expression"):
            return self.value_for(array_type, elements)
        lengths = [self.expression(parts(rank)[0])]
        if isinstance(array_type.element_type, NamedType):
            return nodes.NewStructArray(where, array_type, lengths)
        return java.NewArray(where, array_type, lengths)

    def _new_inferred_array(self, node: Syntax, where: Where) -> Node:
        elements = [self.expression(child) for child in parts(parts(node)[-1])]
        numbers = [each.value for each in elements if isinstance(each, shared.Literal)]
        element_type: Type = INFERRED
        if any(isinstance(number, float) for number in numbers):
            element_type = FLOAT32
        elif len(numbers) == len(elements) and all(type(number) is int for number in numbers):
            element_type = INT
        return java.ArrayLiteral(where, element_type, elements)
