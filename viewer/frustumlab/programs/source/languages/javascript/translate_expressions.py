"""Expressions and patterns, from tree-sitter's tree to the interpreter's nodes."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable

from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.languages.javascript import nodes
from frustumlab.programs.source.languages.javascript.functions import (
    ClassExpression,
    Entry,
    ObjectLiteral,
    SuperCall,
    SuperMember,
    This,
)
from frustumlab.programs.source.languages.syntax import part, parts, text_of
from frustumlab.programs.source.libraries.javascript.objects import LibraryObject
from frustumlab.programs.source.libraries.javascript.primitives import NULL, to_int32, to_number
from frustumlab.programs.source.libraries.javascript.strings import regular_expression
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import (
    Assign,
    Binary,
    Conditional,
    Increment,
    Index,
    Invoke,
    Literal,
    Logical,
    Member,
    Name,
    Series,
    Spread,
    Unary,
    Unreadable,
)
from frustumlab.programs.source.text import text_in

FUNCTION_TYPES = ("function_expression", "arrow_function", "function_declaration", "method_definition")
_CHAIN_LINKS = {"member_expression": "object", "subscript_expression": "object", "call_expression": "function"}
_CONSTANTS = {"true": True, "false": False, "null": NULL, "undefined": None}
_LONGEST_NAME = 60  # of a call, in messages


def has_token(syntax: Syntax, token: str) -> bool:
    return any(child.type == token for child in syntax.children)


class ExpressionTranslator(ABC):
    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self._translators: dict[str, Callable[[Syntax, Where], Node]] = {
            **dict.fromkeys(FUNCTION_TYPES, self.function),
            **dict.fromkeys(_CHAIN_LINKS, self._chain),
            **dict.fromkeys(_CONSTANTS, lambda syntax, where: Literal(where, _CONSTANTS[syntax.type])),
            **dict.fromkeys(
                ("identifier", "shorthand_property_identifier"), lambda syntax, where: Name(where, text_of(syntax))
            ),
            **dict.fromkeys(("class", "class_declaration"), self._class),
            "this": lambda syntax, where: This(where),
            "number": lambda syntax, where: Literal(
                where, to_number(text_of(syntax).replace("_", "").removesuffix("n"))
            ),
            "string": lambda syntax, where: self._text(syntax.start_byte + 1, syntax.end_byte - 1, where),
            "regex": lambda syntax, where: Literal(where, regular_expression(text_of(syntax), where)),
            "meta_property": lambda syntax, where: Literal(where, LibraryObject({"url": ""})),
            "template_string": self._template,
            "parenthesized_expression": lambda syntax, where: self.expression(parts(syntax)[0]),
            "sequence_expression": lambda syntax, where: Series(where, self._all(syntax)),
            "spread_element": lambda syntax, where: Spread(where, self._all(syntax)[0]),
            "array": lambda syntax, where: nodes.ArrayLiteral(where, self._all(syntax)),
            "object": lambda syntax, where: ObjectLiteral(where, [self._entry(each) for each in parts(syntax)]),
            "await_expression": lambda syntax, where: nodes.Computation(where, nodes.awaited, self._all(syntax)),
            "ternary_expression": lambda syntax, where: Conditional(where, *self._all(syntax)),
            "new_expression": self._new,
            "unary_expression": self._unary,
            "binary_expression": self._binary,
            "update_expression": self._update,
            "assignment_expression": self._assignment,
            "augmented_assignment_expression": self._augmented_assignment,
        }

    @abstractmethod
    def function(self, syntax: Syntax, where: Where) -> Node: ...

    @abstractmethod
    def statement(self, syntax: Syntax) -> Node: ...

    def where(self, syntax: Syntax) -> Where:
        return self.file.where(syntax.start_byte, syntax.end_byte)

    def expression(self, syntax: Syntax) -> Node:
        if translate := self._translators.get(syntax.type):
            return translate(syntax, self.where(syntax))
        return Unreadable(self.where(syntax), f"a {syntax.type.replace('_', ' ')} is not understood")

    def field(self, syntax: Syntax, name: str) -> Node:
        return self.expression(part(syntax, name))

    def target(self, syntax: Syntax, *, declares: bool = False) -> Node:
        """What is assigned to, or declared."""
        where = self.where(syntax)
        if syntax.type in ("identifier", "shorthand_property_identifier_pattern"):
            return (
                nodes.DeclaredName(where, text_of(syntax)) if declares else nodes.AssignedName(where, text_of(syntax))
            )
        if syntax.type not in ("array_pattern", "object_pattern"):
            return self.expression(syntax)
        pattern, index = nodes.Pattern(where, [], None, syntax.type == "array_pattern"), 0
        for child in syntax.children:
            if child.type == ",":
                index += 1
            elif child.type == "rest_pattern":
                pattern.rest = self.target(parts(child)[0], declares=declares)
            elif child.is_named and child.type != "comment":
                pattern.parts.append(self._pattern_part(child, index if pattern.is_array else None, declares))
        return pattern

    def _pattern_part(self, syntax: Syntax, index: int | None, declares: bool) -> nodes.PatternPart:
        where, key, default = self.where(syntax), None, None
        if syntax.type == "pair_pattern":
            key, syntax = self._key(part(syntax, "key")), part(syntax, "value")
        if syntax.type in ("assignment_pattern", "object_assignment_pattern"):
            default, syntax = self.field(syntax, "right"), part(syntax, "left")
        key = key or Literal(where, text_of(syntax) if index is None else index)
        return nodes.PatternPart(where, key, self.target(syntax, declares=declares), default)

    def _all(self, syntax: Syntax) -> list[Node]:
        return [self.expression(child) for child in parts(syntax)]

    def _text(self, start: int, end: int, where: Where) -> Literal:
        return Literal(where, text_in(self.file, start, end, has_escapes=True))

    def _template(self, syntax: Syntax, where: Where) -> Node:
        pieces: list[Node] = []
        start = syntax.start_byte + 1
        for child in syntax.named_children:
            if child.type == "template_substitution":
                pieces += [self._text(start, child.start_byte, where), self._all(child)[0]]
                start = child.end_byte
        last = self._text(start, syntax.end_byte - 1, where)
        return nodes.Computation(where, nodes.template, [*pieces, last]) if pieces else last

    def _chain(self, syntax: Syntax, where: Where) -> Node:
        node, link, is_optional = self._link(syntax), syntax, False
        while link.type in _CHAIN_LINKS:
            is_optional |= _is_optional(link)
            link = part(link, _CHAIN_LINKS[link.type])
        if is_optional:
            node = nodes.OptionalChain(where, node)
        return nodes.Computation(where, nodes.awaited, [node]) if _is_await(link) else node

    def _link(self, syntax: Syntax) -> Node:
        if syntax.type not in _CHAIN_LINKS:
            return self.expression(syntax)
        where, first = self.where(syntax), part(syntax, _CHAIN_LINKS[syntax.type])
        if syntax.type == "call_expression":
            return self._call(syntax, first, where)
        if first.type == "super" and syntax.type == "member_expression":
            return SuperMember(where, This(where), text_of(part(syntax, "property")))
        owner = self._link(first)
        if _is_optional(syntax):
            owner = nodes.OptionalLink(owner.where, owner)
        if syntax.type == "member_expression":
            return Member(where, owner, text_of(part(syntax, "property")))
        return Index(where, owner, self.field(syntax, "index"))

    def _call(self, syntax: Syntax, function: Syntax, where: Where) -> Node:
        arguments = part(syntax, "arguments")
        if arguments.type == "template_string":
            if text_of(function) in ("glsl", "vert", "frag", "String.raw"):  # these only ask an editor for colours
                return self.expression(arguments)
            return Unreadable(where, "a tagged template is not understood")
        if _is_await(function):
            return Series(where, self._all(arguments))
        if function.type == "super":
            return SuperCall(where, This(where), "super", self._all(arguments))
        callee = Name(where, "<import>") if function.type == "import" else self._link(function)
        is_optional = _is_optional(syntax)
        return nodes.MethodCall(where, callee, _call_name(function), self._all(arguments), is_optional=is_optional)

    def _new(self, syntax: Syntax, where: Where) -> Node:
        constructor, arguments = part(syntax, "constructor"), syntax.child_by_field_name("arguments")
        values = self._all(arguments) if arguments else []
        return Invoke(where, self.expression(constructor), _call_name(constructor), values, is_new=True)

    def _unary(self, syntax: Syntax, where: Where) -> Node:
        operator, operand = text_of(part(syntax, "operator")), self.field(syntax, "argument")
        if operator == "typeof":
            return nodes.TypeOf(where, operand)
        if operator == "void":
            return Series(where, [operand, Literal(where, None)])
        if operator == "~":
            return nodes.Computation(where, lambda run, value: ~to_int32(to_number(value)), [operand])
        if operator == "delete" and isinstance(operand, Member):
            return nodes.Computation(where, nodes.delete_member, [operand.owner, Literal(where, operand.name)])
        if operator == "delete" and isinstance(operand, Index):
            return nodes.Computation(where, nodes.delete_member, [operand.array, operand.index])
        if operator == "-" and isinstance(operand, Literal) and type(operand.value) in (int, float):
            return Literal(where, -operand.value)
        return Unary(where, operator, operand)

    def _binary(self, syntax: Syntax, where: Where) -> Node:
        """A long sum, as of a shader's lines, is deep on its left, so that side is not translated by recursion."""
        sums = []
        while syntax.type == "binary_expression":
            sums.append(syntax)
            syntax = part(syntax, "left")
        node = self.expression(syntax)
        for each in reversed(sums):
            node = _operation(text_of(part(each, "operator")), node, self.field(each, "right"), self.where(each))
        return node

    def _update(self, syntax: Syntax, where: Where) -> Node:
        operator, argument = part(syntax, "operator"), part(syntax, "argument")
        step = 1 if text_of(operator) == "++" else -1
        return Increment(where, self.expression(argument), step, operator.start_byte < argument.start_byte)

    def _assignment(self, syntax: Syntax, where: Where) -> Node:
        return Assign(where, self.target(part(syntax, "left")), self.field(syntax, "right"))

    def _augmented_assignment(self, syntax: Syntax, where: Where) -> Node:
        operator = text_of(part(syntax, "operator")).removesuffix("=")
        if operator in ("&&", "||", "??"):
            return _operation(operator, self.field(syntax, "left"), self._assignment(syntax, where), where)
        return Assign(where, self.field(syntax, "left"), self.field(syntax, "right"), operator)

    def _key(self, syntax: Syntax) -> Node:
        if syntax.type == "computed_property_name":
            return self._all(syntax)[0]
        if syntax.type in ("string", "number"):
            return self.expression(syntax)
        return Literal(self.where(syntax), text_of(syntax))

    def _entry(self, syntax: Syntax) -> Entry:
        where, is_static = self.where(syntax), has_token(syntax, "static")
        if syntax.type == "pair":
            return Entry(where, self._key(part(syntax, "key")), self.field(syntax, "value"))
        if syntax.type == "shorthand_property_identifier":
            return Entry(where, self._key(syntax), self.expression(syntax))
        if syntax.type == "method_definition":
            kind = next((token for token in ("get", "set") if has_token(syntax, token)), "method")
            return Entry(where, self._key(part(syntax, "name")), self.expression(syntax), kind, is_static)
        if syntax.type == "field_definition":
            value = self.field(syntax, "value") if syntax.child_by_field_name("value") else Literal(where, None)
            return Entry(where, self._key(part(syntax, "property")), value, "field", is_static)
        if syntax.type == "class_static_block":
            return Entry(where, None, self.statement(part(syntax, "body")), "field", is_static)
        if syntax.type == "spread_element":
            return Entry(where, None, self._all(syntax)[0])
        return Entry(where, None, Unreadable(where), is_static=True)

    def _class(self, syntax: Syntax, where: Where) -> Node:
        name = syntax.child_by_field_name("name")
        base = next((self._all(child)[0] for child in syntax.children if child.type == "class_heritage"), None)
        entries = [self._entry(child) for child in parts(part(syntax, "body"))]
        return ClassExpression(where, text_of(name) if name else "the class", base, entries)


def _operation(operator: str, left: Node, right: Node, where: Where) -> Node:
    if operator in ("&&", "||"):
        return Logical(where, operator == "&&", left, right)
    if operator == "??":
        return nodes.Coalesce(where, left, right)
    if operator in ("==", "!=", "===", "!=="):
        return nodes.Computation(where, nodes.equality(operator), [left, right])
    if operator in ("in", "instanceof"):
        return nodes.Computation(where, nodes.has_member if operator == "in" else nodes.is_instance, [left, right])
    if operator == "+" and isinstance(left, nodes.Computation) and left.function is nodes.template:
        return nodes.Computation(where, nodes.template, [*left.operands, right])
    if operator == "+" and isinstance(left, Literal) and isinstance(left.value, str):
        return nodes.Computation(where, nodes.template, [left, right])
    return Binary(where, operator, left, right)


def _is_optional(link: Syntax) -> bool:
    return has_token(link, "optional_chain") or has_token(link, "?.")


def _is_await(syntax: Syntax) -> bool:
    """The grammar reads `await (a).b()` as a chain that starts with a call of a function named await."""
    return syntax.type == "identifier" and syntax.text == b"await"


def _call_name(function: Syntax) -> str:
    if function.end_byte - function.start_byte <= _LONGEST_NAME:
        return re.sub(r"\s+", "", text_of(function))
    return text_of(part(function, "property")) if function.type == "member_expression" else "a function"
