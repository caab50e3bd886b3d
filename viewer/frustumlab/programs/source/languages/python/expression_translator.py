"""Translates Python's expressions from tree-sitter's tree to nodes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.languages.python.expressions import (
    Comparison,
    Comprehension,
    DictDisplay,
    Display,
    FormattedText,
    InvokeWithMappings,
    SliceDisplay,
    Starred,
    Yield,
)
from frustumlab.programs.source.languages.python.targets import Attribute, Binding, Item, Subscript, Unpacking, Variable
from frustumlab.programs.source.languages.syntax import text_of
from frustumlab.programs.source.libraries.python.containers import COMPARISONS
from frustumlab.programs.source.libraries.python.functions import PythonDefinition, PythonParameter
from frustumlab.programs.source.libraries.python.ndarray import ELLIPSIS, NdArray
from frustumlab.programs.source.libraries.python.strings import Bytes
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import Type
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import (
    Assign,
    Binary,
    Conditional,
    Invoke,
    Literal,
    Logical,
    Member,
    Name,
    Unary,
    Unreadable,
)
from frustumlab.programs.source.nodes.functions import Parameter
from frustumlab.programs.source.nodes.statements import Return
from frustumlab.programs.source.text import joined, text_in
from frustumlab.programs.source.values import Value

_CONSTANTS = {"true": True, "false": False, "none": None, "ellipsis": ELLIPSIS}
_DISPLAYS = {"list": "list", "set": "set", "tuple": "tuple", "expression_list": "tuple", "pattern_list": "tuple"}
_UNPACKINGS = ("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list")
_LONGEST_NAME = 60
_LONGEST_NUMBER = 100


class _Untyped(Type):
    """The type of every parameter. Its sample vectors are numpy's, which serve wherever a list would too."""

    def holding(self, array: Value) -> Value | None:
        cells = array.cells(16)
        return NdArray(np.array(cells.values)) if cells and len(cells.values) < 16 else None


_UNTYPED = _Untyped("any")


@dataclass
class FunctionContext:
    """What is known of the function whose body is being translated."""

    first_parameter: str = ""
    declarations: dict[str, str] = field(default_factory=dict)  # "global" or "nonlocal", by name
    has_yield: bool = False


def children(syntax: Syntax | None) -> list[Syntax]:
    """The children that are neither punctuation nor comments."""
    named = syntax.named_children if syntax else []
    return [child for child in named if child.type not in ("comment", "line_continuation")]


class ExpressionTranslator:
    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self.function = FunctionContext()
        self._translators: dict[str, Callable[[Syntax, Where], Node]] = {
            "identifier": lambda syntax, where: Name(where, text_of(syntax)),
            "integer": self._number,
            "float": self._number,
            "string": self._string,
            "concatenated_string": self._string,
            "parenthesized_expression": self._parenthesized,
            "attribute": self._attribute,
            "subscript": self._subscript,
            "slice": self._slice,
            "call": self._call,
            "list_splat": lambda syntax, where: Starred(where, self.expression(children(syntax)[0])),
            "dictionary": self._dictionary,
            "unary_operator": self._unary,
            "not_operator": lambda syntax, where: Unary(where, "!", self.field(syntax, "argument")),
            "binary_operator": self._binary,
            "boolean_operator": self._logical,
            "comparison_operator": self._comparison,
            "conditional_expression": self._conditional,
            "list_comprehension": self._comprehension,
            "set_comprehension": self._comprehension,
            "dictionary_comprehension": self._comprehension,
            "generator_expression": self._comprehension,
            "pair": lambda syntax, where: Display(where, "tuple", self.expressions(syntax)),
            "lambda": self._lambda,
            "assignment": self._assignment,
            "augmented_assignment": self._augmented_assignment,
            "named_expression": self._named_expression,
            "yield": self._yield,
        }

    def where(self, syntax: Syntax) -> Where:
        return self.file.where(syntax.start_byte, syntax.end_byte)

    def expression(self, syntax: Syntax) -> Node:
        where = self.where(syntax)
        if syntax.type in _CONSTANTS:
            return Literal(where, _CONSTANTS[syntax.type])
        if syntax.type in _DISPLAYS:
            return Display(where, _DISPLAYS[syntax.type], self.expressions(syntax))
        if syntax.type in self._translators and not syntax.has_error:
            return self._translators[syntax.type](syntax, where)
        return self.unreadable(syntax)

    def unreadable(self, syntax: Syntax) -> Node:
        if syntax.has_error:
            return Unreadable(self.where(syntax))
        return Unreadable(self.where(syntax), f"Python's {syntax.type.replace('_', ' ')} is not understood")

    def expressions(self, syntax: Syntax | None) -> list[Node]:
        return [self.expression(child) for child in children(syntax)]

    def field(self, syntax: Syntax, name: str) -> Node:
        child = syntax.child_by_field_name(name)
        return self.expression(child) if child else Unreadable(self.where(syntax))

    def variable(self, name: str, where: Where) -> Node:
        declaration = self.function.declarations.get(name)
        return Name(where, name) if declaration == "nonlocal" else Variable(where, name, declaration == "global")

    def target(self, syntax: Syntax | None) -> Node:
        if syntax is None:
            raise NotUnderstoodError("an assignment to nothing")
        where = self.where(syntax)
        if syntax.type == "identifier":
            return self.variable(text_of(syntax), where)
        if syntax.type == "attribute":
            return Attribute(where, self.field(syntax, "object"), text_of(syntax.child_by_field_name("attribute")))
        if syntax.type == "subscript":
            return Item(where, self.field(syntax, "value"), self._index(syntax))
        parts = children(syntax)
        if syntax.type in _UNPACKINGS:
            starred = next((index for index, part in enumerate(parts) if part.type.startswith("list_splat")), None)
            return Unpacking(where, [self.target(part) for part in parts], starred)
        return self.target(parts[0]) if len(parts) == 1 else self.unreadable(syntax)

    def definition(self, syntax: Syntax, name: str, translate_body: Callable[[], Node]) -> Node:
        parameters = self._parameters(syntax.child_by_field_name("parameters"))
        outer = self.function
        self.function = FunctionContext(parameters[0].name if parameters else "")
        body = translate_body()
        is_generator = self.function.has_yield
        self.function = outer
        return PythonDefinition(self.where(syntax), name, parameters, body, is_generator=is_generator)

    def _parameters(self, syntax: Syntax | None) -> list[Parameter]:
        parameters: list[Parameter] = []
        is_keyword_only = False
        for child in children(syntax):
            declared = text_of(children(child)[0] if "parameter" in child.type else child)
            name, stars = declared.lstrip("* "), declared.count("*")
            where = self.where(child)
            default = self.field(child, "value") if child.child_by_field_name("value") else None
            if name not in ("", "/"):
                default = Literal(where, None) if stars else default
                parameters.append(
                    PythonParameter(
                        where, name, Literal(where, _UNTYPED), default, False, False, stars, is_keyword_only
                    )
                )
            is_keyword_only = is_keyword_only or stars > 0
        return parameters

    def _number(self, syntax: Syntax, where: Where) -> Node:
        text = text_of(syntax)
        try:
            if len(text) <= _LONGEST_NUMBER:
                return Literal(where, int(text, 0) if syntax.type == "integer" else float(text))
        except ValueError:
            pass
        return Unreadable(where, "this kind of number is not understood")

    def _string(self, syntax: Syntax, where: Where) -> Node:
        parts: list[tuple[Node, Node | None]] = []
        prefix = ""
        for string in children(syntax) if syntax.type == "concatenated_string" else [syntax]:
            prefix = text_of(string.children[0]).lower()
            for child in children(string):
                if child.type == "string_content":
                    parts.append((Literal(where, self._characters(child, is_raw="r" in prefix)), None))
                elif child.type == "interpolation":
                    parts.append((self.field(child, "expression"), self._format(child)))
        texts = [part.value for part, form in parts if isinstance(part, Literal) and part.where is where]
        if len(texts) < len(parts):
            return FormattedText(where, parts)
        return Literal(where, Bytes.of_text(joined(texts)) if "b" in prefix else joined(texts))

    def _characters(self, content: Syntax, *, is_raw: bool) -> str:
        pieces, start = [], content.start_byte
        for child in content.children:
            if child.type == "escape_interpolation":  # a doubled brace
                pieces.append(text_in(self.file, start, child.start_byte + 1, has_escapes=not is_raw))
                start = child.end_byte
        return joined([*pieces, text_in(self.file, start, content.end_byte, has_escapes=not is_raw)])

    def _format(self, interpolation: Syntax) -> Node | None:
        specifier = interpolation.child_by_field_name("format_specifier")
        return Literal(self.where(specifier), text_of(specifier)[1:]) if specifier else None

    def _parenthesized(self, syntax: Syntax, where: Where) -> Node:
        node = self.expression(children(syntax)[0])
        node.where = where
        return node

    def _attribute(self, syntax: Syntax, where: Where) -> Node:
        owner, name = self.field(syntax, "object"), text_of(syntax.child_by_field_name("attribute"))
        return self._keeping_star(owner, where, lambda inner: Member(where, inner, name))

    def _subscript(self, syntax: Syntax, where: Where) -> Node:
        index = self._index(syntax)
        return self._keeping_star(self.field(syntax, "value"), where, lambda array: Subscript(where, array, index))

    def _keeping_star(self, first: Node, where: Where, make: Callable[[Node], Node]) -> Node:
        """The grammar reads `*a.b` as `(*a).b` in some places."""
        return Starred(where, make(first.array)) if isinstance(first, Starred) else make(first)

    def _index(self, syntax: Syntax) -> Node:
        parts = syntax.children_by_field_name("subscript")
        if len(parts) == 1 and all(child.type != "," for child in syntax.children):
            return self.expression(parts[0])
        where = self.file.where(parts[0].start_byte, parts[-1].end_byte)
        return Display(where, "tuple", [self.expression(part) for part in parts])

    def _slice(self, syntax: Syntax, where: Where) -> Node:
        parts: list[Node | None] = [None, None, None]
        position = 0
        for child in syntax.children:
            if child.type == ":":
                position += 1
            elif child in children(syntax):
                parts[position] = self.expression(child)
        return SliceDisplay(where, parts)

    def _call(self, syntax: Syntax, where: Where) -> Node:
        name = " ".join(text_of(syntax.child_by_field_name("function")).lstrip("*").split())[-_LONGEST_NAME:]
        listed = syntax.child_by_field_name("arguments")
        arguments: list[Node] = []
        keywords, mappings = {}, []
        for child in [listed] if listed and listed.type == "generator_expression" else children(listed):
            if child.type == "keyword_argument":
                keywords[text_of(child.child_by_field_name("name"))] = self.field(child, "value")
            elif child.type == "dictionary_splat":
                mappings += self.expressions(child)
            else:
                arguments.append(self.expression(child))
        if name == "super" and not arguments:
            arguments = [Name(where, "__class__"), Name(where, self.function.first_parameter)]

        def invoke(function: Node) -> Node:
            if mappings:
                return InvokeWithMappings(where, function, name, arguments, keywords, mappings=mappings)
            return Invoke(where, function, name, arguments, keywords)

        return self._keeping_star(self.field(syntax, "function"), where, invoke)

    def _dictionary(self, syntax: Syntax, where: Where) -> Node:
        entries: list[tuple[Node | None, Node]] = []
        for child in children(syntax):
            parts = self.expressions(child)
            entries.append((parts[0] if child.type == "pair" else None, parts[-1]))
        return DictDisplay(where, entries)

    def _unary(self, syntax: Syntax, where: Where) -> Node:
        operator, operand = self._operator(syntax), self.field(syntax, "argument")
        if operator == "-" and isinstance(operand, Literal) and isinstance(operand.value, int | float):
            return Literal(where, -operand.value)
        return Unary(where, operator, operand)

    def _binary(self, syntax: Syntax, where: Where) -> Node:
        operator, right = self._operator(syntax), self.field(syntax, "right")
        return self._keeping_star(self.field(syntax, "left"), where, lambda left: Binary(where, operator, left, right))

    def _logical(self, syntax: Syntax, where: Where) -> Node:
        return Logical(where, self._operator(syntax) == "and", self.field(syntax, "left"), self.field(syntax, "right"))

    def _operator(self, syntax: Syntax) -> str:
        return text_of(syntax.child_by_field_name("operator"))

    def _comparison(self, syntax: Syntax, where: Where) -> Node:
        operators = [child.type for child in syntax.children_by_field_name("operators")]
        operands = self.expressions(syntax)
        if len(operators) == 1 and operators[0] in COMPARISONS:
            return Binary(where, operators[0], *operands)
        return Comparison(where, operands, operators)

    def _conditional(self, syntax: Syntax, where: Where) -> Node:
        then, condition, otherwise = self.expressions(syntax)
        if isinstance(then, Binding):  # the grammar ends `a := b if c else d` after b
            return Binding(where, then.target, Conditional(where, condition, then.value, otherwise))
        return Conditional(where, condition, then, otherwise)

    def _comprehension(self, syntax: Syntax, where: Where) -> Node:
        item, *parts = children(syntax)
        clauses: list[tuple[Node | None, Node]] = []
        for part in parts:
            if part.type == "for_in_clause":
                clauses.append((self.target(part.child_by_field_name("left")), self.field(part, "right")))
            else:
                clauses.append((None, self.expressions(part)[0]))
        return Comprehension(where, syntax.type.partition("_")[0], self.expression(item), clauses)

    def _lambda(self, syntax: Syntax, where: Where) -> Node:
        return self.definition(syntax, "lambda", lambda: Return(where, self.field(syntax, "body")))

    def _assignment(self, syntax: Syntax, where: Where) -> Node:
        if syntax.child_by_field_name("right") is None:  # only a type is declared
            return Literal(where, None)
        return Binding(where, self.target(syntax.child_by_field_name("left")), self.field(syntax, "right"))

    def _augmented_assignment(self, syntax: Syntax, where: Where) -> Node:
        target: Any = self.target(syntax.child_by_field_name("left"))
        if isinstance(target, Variable):
            target = Name(target.where, target.name)
        return Assign(where, target, self.field(syntax, "right"), self._operator(syntax)[:-1])

    def _named_expression(self, syntax: Syntax, where: Where) -> Node:
        return Binding(where, self.target(syntax.child_by_field_name("name")), self.field(syntax, "value"))

    def _yield(self, syntax: Syntax, where: Where) -> Node:
        self.function.has_yield = True
        values = self.expressions(syntax) or [Literal(where, None)]
        return Yield(where, values[0], any(child.type == "from" for child in syntax.children))
