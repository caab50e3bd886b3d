"""Translates C's expressions, and the types that are written inside them."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Where
from frustumlab.programs.source import memory
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.c import expression_nodes as c
from frustumlab.programs.source.languages.c.tree import Tree, child, spelling
from frustumlab.programs.source.languages.c.type_nodes import (
    AUTO,
    ArrayOf,
    PointerTo,
    QualifiedName,
    TemplateUse,
    VariableName,
)
from frustumlab.programs.source.nodes import expressions as shared
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Literal, Name, Unreadable
from frustumlab.programs.source.pointers import VOID
from frustumlab.programs.source.text import joined

PRIMITIVE_TYPES = {
    "void": VOID,
    "bool": memory.BOOL,
    "float": memory.FLOAT32,
    "double": memory.FLOAT64,
    **dict.fromkeys(("char", "int8_t"), memory.INT8),
    **dict.fromkeys(("int", "int32_t"), memory.INT32),
    **dict.fromkeys(("int64_t", "ssize_t", "ptrdiff_t", "intptr_t"), memory.INT64),
    **dict.fromkeys(("uint64_t", "size_t", "uintptr_t"), memory.UINT64),
    "uint8_t": memory.UINT8,
    "int16_t": memory.INT16,
    "uint16_t": memory.UINT16,
    "uint32_t": memory.UINT32,
}
_CASTS = ("static_cast", "reinterpret_cast", "const_cast", "dynamic_cast")
_OPERATOR_WORDS = {"and": "&&", "or": "||", "not": "!"}
_ESCAPED_CHARACTERS = {"n": 10, "t": 9, "r": 13, "b": 8, "e": 27}


@dataclass
class Declared:
    """What a declarator says."""

    type: Node
    name: Syntax | None = None
    is_reference: bool = False
    parameters: Syntax | None = None  # for a function, whose result has the type


class ExpressionTranslator(ABC):
    def __init__(self, tree: Tree, run: Interpreter) -> None:
        self.tree = tree
        self.run = run

    @abstractmethod
    def defined_type(self, syntax: Syntax) -> Node:
        """A struct, class, union or enum with a body."""

    @abstractmethod
    def lambda_function(self, syntax: Syntax) -> Node: ...

    def expressions(self, parent: Syntax) -> list[Node]:
        return [self.expression(syntax) for syntax in parent.named_children]

    def field(self, syntax: Syntax, name: str) -> Node:
        return self.expression(child(syntax, name))

    def expression(self, syntax: Syntax) -> Node:
        node = self._expression(syntax, self.tree.where(syntax))
        if isinstance(node, Literal | shared.Unary | shared.Binary):
            tokens = self.tree.tokens_in(syntax)
            definition = tokens[0].definition
            if definition and definition.file and tokens[-1].definition == definition:
                self.run.definitions[node.where] = definition
        return node

    def _expression(self, syntax: Syntax, where: Where) -> Node:
        match syntax.type:
            case "number_literal":
                return Literal(where, _number(spelling(syntax)))
            case "char_literal":
                return Literal(where, _character(self.tree.tokens_in(syntax)[0].spelling))
            case "string_literal" | "concatenated_string" | "user_defined_literal":
                strings = [token.string for token in self.tree.tokens_in(syntax)]
                if None in strings:
                    return Unreadable(where, "a name in it is not a known string")
                return Literal(where, joined([string for string in strings if string is not None]))
            case "true" | "false":
                return Literal(where, syntax.type == "true")
            case "null" | "nullptr":
                return Literal(where, None)
            case "this":
                return c.This(where)
            case "parenthesized_expression":
                return self.expression(syntax.named_children[0])
            case "comma_expression":
                return shared.Series(where, self.expressions(syntax))
            case "field_expression":
                owner = self.field(syntax, "argument")
                if spelling(child(syntax, "operator")) == "->":
                    owner = c.Dereference(owner.where, owner)
                member = child(syntax, "field")
                kind = c.OwnMember if child(syntax, "argument").type == "this" else shared.Member
                node = kind(where, owner, spelling(member).partition("<")[0])
                arguments = member.child_by_field_name("arguments")
                return TemplateUse(where, node, self.expressions(arguments)) if arguments else node
            case "subscript_expression":
                return shared.Index(where, self.field(syntax, "argument"), *self.expressions(child(syntax, "indices")))
            case "call_expression":
                return self._call(syntax, where)
            case "conditional_expression":
                parts = [self.field(syntax, name) for name in ("condition", "consequence", "alternative")]
                return shared.Conditional(where, *parts)
            case "cast_expression" | "compound_literal_expression":
                return c.Cast(where, self.field(syntax, "type"), self.field(syntax, "value"))
            case "sizeof_expression":
                return c.SizeOf(where, self.expression(syntax.named_children[0]))
            case "offsetof_expression":
                return c.OffsetOf(where, self.field(syntax, "type"), spelling(child(syntax, "member")))
            case "initializer_list":
                return self._braces(syntax, where)
            case "new_expression":
                return self._new(syntax, where)
            case "delete_expression":
                return Literal(where, None)
            case "lambda_expression":
                return self.lambda_function(syntax)
        if syntax.child_by_field_name("operator"):
            return self._operation(syntax, where)
        return self._name_or_type(syntax, where)

    def _operation(self, syntax: Syntax, where: Where) -> Node:
        operator = spelling(child(syntax, "operator"))
        operator = _OPERATOR_WORDS.get(operator, operator)
        if syntax.child_by_field_name("argument"):
            operand = self.field(syntax, "argument")
            if operator in ("++", "--"):
                return shared.Increment(where, operand, int(f"{operator[0]}1"), syntax.children[0].type == operator)
            if operator == "&":
                return c.AddressOf(where, operand)
            return c.Dereference(where, operand) if operator == "*" else shared.Unary(where, operator, operand)
        left, right = self.field(syntax, "left"), self.field(syntax, "right")
        if syntax.type == "assignment_expression":
            return shared.Assign(where, left, right, operator[:-1])
        if operator in ("&&", "||"):
            return shared.Logical(where, operator == "&&", left, right)
        return shared.Binary(where, operator, left, right)

    def _call(self, syntax: Syntax, where: Where) -> Node:
        function, arguments = child(syntax, "function"), self.expressions(child(syntax, "arguments"))
        if function.type == "template_function" and spelling(child(function, "name")) in _CASTS:
            return c.Cast(where, self.expressions(child(function, "arguments"))[0], arguments[0])
        callee = self.expression(function)
        if isinstance(callee, VariableName):
            callee = Name(callee.where, callee.name)
        return c.InvokeForReference(where, callee, spelling(function)[-80:], arguments)

    def _braces(self, syntax: Syntax, where: Where) -> Node:
        braces = c.BraceList(where, [], [])
        for item in syntax.named_children:
            designator: Node | None = None
            if item.type == "initializer_pair":
                (written,) = item.children_by_field_name("designator")
                is_field = written.type != "subscript_designator"
                designator = Literal(where, spelling(written).lstrip(".")) if is_field else self.expressions(written)[0]
            braces.values.append(self.field(item, "value") if designator else self.expression(item))
            braces.designators.append(designator)
        return braces

    def _new(self, syntax: Syntax, where: Where) -> Node:
        new_type = self.field(syntax, "type")
        if declarator := syntax.child_by_field_name("declarator"):
            (length,) = self.expressions(declarator)
            new_type = ArrayOf(where, new_type, length)
        arguments = syntax.child_by_field_name("arguments")
        return c.New(where, new_type, spelling(child(syntax, "type")), self.arguments(arguments) if arguments else None)

    def arguments(self, syntax: Syntax) -> list[Node]:
        """Those in brackets; or one list in braces."""
        return [self.expression(syntax)] if syntax.type == "initializer_list" else self.expressions(syntax)

    def _name_or_type(self, syntax: Syntax, where: Where) -> Node:
        match syntax.type:
            case "identifier":
                return VariableName(where, spelling(syntax))
            case "type_identifier" | "field_identifier" | "namespace_identifier":
                return Name(where, spelling(syntax))
            case "primitive_type":
                return Literal(where, PRIMITIVE_TYPES.get(spelling(syntax), memory.INT32))
            case "sized_type_specifier":
                return Literal(where, _sized_type(spelling(syntax)))
            case "placeholder_type_specifier" | "auto" | "decltype":
                return Literal(where, AUTO)
            case "type_descriptor":
                return self.declared(self.field(syntax, "type"), syntax.child_by_field_name("declarator")).type
            case "struct_specifier" | "class_specifier" | "union_specifier" | "enum_specifier":
                return self.defined_type(syntax) if syntax.child_by_field_name("body") else self.field(syntax, "name")
            case "qualified_identifier" | "template_type" | "template_function":
                parts, template_arguments = name_parts(syntax)
                first = syntax.child_by_field_name("scope")
                outermost = self.expression(first) if first and first.type == "template_type" else None
                name = QualifiedName(where, parts, outermost) if len(parts) > 1 else Name(where, parts[0])
                return TemplateUse(where, name, self.expressions(template_arguments)) if template_arguments else name
        return Unreadable(where, f"a {syntax.type.replace('_', ' ')} is not followed")

    def declared(self, base_type: Node, declarator: Syntax | None) -> Declared:
        """A declarator is read from the outside in: each layer makes a type of the one before."""
        declared = Declared(base_type)
        while declarator is not None:
            kind = declarator.type.removeprefix("abstract_").removesuffix("_declarator")
            inner = declarator.child_by_field_name("declarator")
            if kind == "pointer" and declared.parameters:
                declared = Declared(Literal(base_type.where, memory.ANY))
            elif kind == "pointer":
                declared.type = PointerTo(base_type.where, declared.type)
            elif kind == "array":
                size = declarator.child_by_field_name("size")
                declared.type = ArrayOf(base_type.where, declared.type, self.expression(size) if size else None)
            elif kind == "function":
                declared.parameters = child(declarator, "parameters")
            elif kind in ("reference", "parenthesized"):
                declared.is_reference = declared.is_reference or kind == "reference"
                inner = declarator.named_children[-1] if declarator.named_children else None
            elif kind != "init":
                return replace(declared, name=declarator)
            declarator = inner
        return declared


def name_parts(syntax: Syntax) -> tuple[list[str], Syntax | None]:
    """The names between the `::`, and the last one's template arguments."""
    parts = []
    while syntax.type == "qualified_identifier":
        if scope := syntax.child_by_field_name("scope"):
            parts.append(spelling(scope).partition("<")[0])
        syntax = child(syntax, "name")
    if syntax.type in ("template_type", "template_function"):
        return [*parts, spelling(child(syntax, "name"))], child(syntax, "arguments")
    return [*parts, spelling(syntax)], None


def _number(written: str) -> int | float:
    text = written.replace("'", "").lower()
    if match := re.fullmatch(r"([+-]?)(0x[0-9a-f]+|0b[01]+|\d{1,20})[ulz]*", text):
        is_octal = re.fullmatch(r"0\d+", match[2])
        return int(match[1] + match[2], 8 if is_octal else 0)
    return memory.as_float32(float(text[:-1])) if text.endswith("f") else float(text.removesuffix("l"))


def _character(written: str) -> int:
    inside = written[1:-1]
    if inside.startswith("\\x"):
        return int(inside[2:], 16)
    if re.fullmatch(r"\\[0-7]+", inside):
        return int(inside[1:], 8)
    return _ESCAPED_CHARACTERS.get(inside[1], ord(inside[1])) if inside.startswith("\\") else ord(inside[0])


def _sized_type(written: str) -> memory.Scalar:
    sizes = {"double": (memory.FLOAT64, memory.FLOAT64), "char": (memory.INT8, memory.UINT8)}
    sizes |= {"short": (memory.INT16, memory.UINT16), "long": (memory.INT64, memory.UINT64)}
    signed, unsigned = next((pair for word, pair in sizes.items() if word in written), (memory.INT32, memory.UINT32))
    return unsigned if "unsigned" in written else signed
