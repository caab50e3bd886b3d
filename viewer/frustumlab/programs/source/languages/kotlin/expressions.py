"""Translates Kotlin's expressions.

The grammar reads `-a.b` as `(-a).b`. So an expression is flattened to its operands and operators, and grouped anew.
"""

import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.languages.java import nodes as java
from frustumlab.programs.source.languages.java.classes import OwnMember
from frustumlab.programs.source.languages.java.tree import class_name_of
from frustumlab.programs.source.languages.kotlin import nodes
from frustumlab.programs.source.languages.kotlin.names import KotlinIndex, KotlinMember, KotlinName
from frustumlab.programs.source.languages.kotlin.tree import child, name_of, number_of
from frustumlab.programs.source.languages.syntax import child_of_type, parts, text_of
from frustumlab.programs.source.libraries.jvm.files import CLASS_OBJECT
from frustumlab.programs.source.libraries.jvm.objects import Character
from frustumlab.programs.source.libraries.kotlin.extensions import EXTENSIONS, trim_indent
from frustumlab.programs.source.nodes import expressions as shared
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.statements import Break, Continue
from frustumlab.programs.source.text import joined, text_in

Term = Node | Syntax  # an operand, or the token of an operator

_CONSTANTS = {"true": True, "false": False, "null": None}
_OPERATIONS = ("binary_expression", "infix_expression", "range_expression", "in_expression")
_SUFFIXED = ("call_expression", "navigation_expression", "index_expression", "as_expression", "is_expression")
_LEVELS = ("||", "&&", "== != === !==", "< > <= >=", "in !in", "?:", "identifier", ".. ..<", "+ -", "* / %")
_PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators.split()}
_OPERATORS = {"or": "|", "and": "&", "xor": "^", "shl": "<<", "shr": ">>", "ushr": ">>>", "===": "==", "!==": "!="}
_METHODS = {"..": "rangeTo", "..<": "until"}
_PLAIN_CALLEE = re.compile(rb"[\w.?!]{1,80}")


class ExpressionTranslator(ABC):
    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self.called_names: set[str] = set()
        self.aliases: dict[str, str] = {}  # the full name that each `import ... as` stands for
        self.translators: dict[str, Callable[[Syntax, Where], Node]] = {
            "identifier": lambda node, where: self._identifier(text_of(node), where),
            "this_expression": lambda node, where: shared.Name(where, self._this(node)),
            "super_expression": lambda node, where: shared.Name(where, "super"),
            "number_literal": lambda node, where: shared.Literal(where, number_of(node)),
            "float_literal": lambda node, where: shared.Literal(where, number_of(node)),
            "character_literal": self._character,
            "string_literal": self._string,
            "multiline_string_literal": self._string,
            "parenthesized_expression": lambda node, where: self.expression(parts(node)[0]),
            "annotated_expression": lambda node, where: self.expression(parts(node)[-1]),
            "spread_expression": lambda node, where: shared.Spread(where, self.expression(parts(node)[0])),
            "lambda_literal": lambda node, where: self.lambda_literal(node, ""),
            "callable_reference": self._reference,
        }

    @abstractmethod
    def lambda_literal(self, node: Syntax, label: str) -> nodes.LambdaLiteral: ...

    def where(self, node: Syntax) -> Where:
        return self.file.where(node.start_byte, node.end_byte)

    def expression(self, node: Syntax) -> Node:
        return self._grouped(deque(self._terms(node)), 0)[0]

    def arguments(self, node: Syntax | None) -> tuple[list[Node], dict[str, Node]]:
        """Those by position, and those by name."""
        positional, named = [], {}
        for argument in parts(node):
            value = self.expression(parts(argument)[-1])
            if child_of_type(argument, "="):
                named[name_of(argument)] = value
            else:
                positional.append(value)
        return positional, named

    def class_named(self, name: str, where: Where) -> Node:
        first, *others = self.aliases.get(name, name).split(".")
        node: Node = shared.Name(where, first)
        for other in others:
            node = shared.Member(where, node, other)
        return node

    def operation(self, operator: str, left: Node, right: Node, where: Where) -> Node:
        operator = _OPERATORS.get(operator, operator)
        if operator in ("&&", "||"):
            return shared.Logical(where, operator == "&&", left, right)
        if operator == "?:":
            return nodes.Elvis(where, left, right)
        if operator == "!in":
            return shared.Unary(where, "!", self.operation("in", left, right, where))
        if operator == "in":
            operator, left, right = "contains", right, left
        if (name := _METHODS.get(operator, operator)).isidentifier():
            return nodes.KotlinCall(where, KotlinMember(where, left, f"{name}()"), name, [right])
        if operator == "+" and (texts := _literal_texts(left, right)):
            return shared.Literal(where, joined(texts))
        return shared.Binary(where, operator, left, right)

    def _terms(self, node: Syntax) -> list[tuple[Term, int, int]]:
        """Each with its first and last byte."""
        later: list[tuple[Term, int, int]] = []
        while node.type in _OPERATIONS:  # a shader's lines make a sum that is deep on its left
            left, operator, right = (each for each in node.children if not each.type.endswith("comment"))
            later[:0] = [(operator, operator.start_byte, operator.end_byte), *self._terms(right)]
            node = left
        first = node.children[0] if node.children else node
        if node.type == "unary_expression" and not first.is_named:
            return [(first, first.start_byte, first.end_byte), *self._terms(parts(node)[0]), *later]
        if node.type in (*_SUFFIXED, "unary_expression"):
            *before, (operand, start, _) = self._terms(first)
            assert isinstance(operand, Node)
            return [*before, (self._suffixed(operand, node, start), start, node.end_byte), *later]
        where, translate = self.where(node), self.translators.get(node.type)
        value = translate(node, where) if translate else shared.Unreadable(where, "this kind of code is not followed")
        return [(value, node.start_byte, node.end_byte), *later]

    def _grouped(self, terms: deque[tuple[Term, int, int]], lowest: int) -> tuple[Node, int]:
        """The first terms, up to an operator that binds less than `lowest`; and their last byte."""
        left, start, end = terms.popleft()
        if not isinstance(left, Node):
            operand, end = self._grouped(terms, len(_LEVELS))
            left = _prefixed(left.type, operand, self.file.where(start, end))
        while terms and isinstance(operator := terms[0][0], Syntax) and _PRECEDENCE[operator.type] >= lowest:
            terms.popleft()
            right, end = self._grouped(terms, _PRECEDENCE[operator.type] + 1)
            left = self.operation(text_of(operator), left, right, self.file.where(start, end))
        return left, end

    def _suffixed(self, operand: Node, node: Syntax, start: int) -> Node:
        where, last = self.file.where(start, node.end_byte), node.children[-1]
        if node.type == "call_expression":
            return self._call(operand, node, where)
        if node.type == "index_expression":
            first, *later = (self.expression(each) for each in parts(node)[1:])
            return KotlinIndex(where, operand, first, later)
        if node.type == "as_expression":
            return operand
        if node.type == "is_expression":
            test = java.InstanceOf(where, operand, class_name_of(last).rpartition(".")[2], "")
            return shared.Unary(where, "!", test) if child_of_type(node, "!is") else test
        if node.type == "unary_expression":
            step = {"++": 1, "--": -1}.get(last.type)
            return shared.Increment(where, operand, step, False) if step else nodes.NotNull(where, operand)
        return self._member(operand, node, where)

    def _member(self, owner: Node, node: Syntax, where: Where) -> Node:
        name = text_of(node.children[-1]).strip("`")
        if name in ("class", "javaClass") or (name == "java" and isinstance(owner, shared.Literal)):
            return shared.Literal(where, CLASS_OBJECT)
        if child_of_type(node, "::"):
            return nodes.Reference(where, KotlinMember(where, owner, f"{name}()"))
        if name == "isInitialized" and isinstance(owner, nodes.Reference):
            assert isinstance(owner.function, shared.Name | shared.Member)
            variable = replace(owner.function, name=owner.function.name.removesuffix("()"))
            return shared.Binary(where, "!=", variable, shared.Literal(where, None))
        if isinstance(owner, shared.Name) and owner.name == "super":
            return OwnMember(where, name, is_of_superclass=True)
        return KotlinMember(where, owner, name, is_safe=child_of_type(node, "?.") is not None)

    def _call(self, callee: Node, node: Syntax, where: Where) -> Node:
        arguments, keywords = self.arguments(child_of_type(node, "value_arguments"))
        trailing = child_of_type(node, "annotated_lambda")
        if isinstance(callee, nodes.KotlinCall) and trailing and not child_of_type(node, "value_arguments"):
            call = callee  # the grammar makes a second call of the lambda after the brackets
        elif isinstance(callee, shared.Name | shared.Member | OwnMember):
            call = self._named_call(callee, node, where)
            call.arguments, call.keywords = arguments, keywords
        else:
            call = nodes.KotlinCall(where, callee, "a function", arguments, keywords)
        if trailing:
            label = text_of(child_of_type(trailing, "label")).removesuffix("@") or call.name.rpartition(".")[2]
            call.arguments.append(self.lambda_literal(child(trailing, "lambda_literal"), label))
        if isinstance(callee, KotlinMember) and callee.name == "trimIndent" and (texts := _literal_texts(callee.owner)):
            return shared.Literal(where, trim_indent(texts[0]))  # so that a fragment's shader is seen to be one
        return call

    def _named_call(
        self, callee: shared.Name | shared.Member | OwnMember, node: Syntax, where: Where
    ) -> nodes.KotlinCall:
        self.called_names.add(callee.name)
        function, end = replace(callee, name=f"{callee.name}()"), node.children[0].end_byte
        if _PLAIN_CALLEE.fullmatch(written := self.file.data[where.start : end]):
            return nodes.KotlinCall(where, function, re.sub(r"[?!]", "", written.decode()), [])
        is_chained = isinstance(callee, shared.Member) and isinstance(callee.owner, nodes.KotlinCall)
        if is_chained and callee.name not in EXTENSIONS:  # each call is its own text, on its own line
            where = self.file.where(end - len(callee.name.encode()), node.end_byte)
        return nodes.KotlinCall(where, function, callee.name, [])

    def _identifier(self, name: str, where: Where) -> Node:
        if name in _CONSTANTS:
            return shared.Literal(where, _CONSTANTS[name])
        if name in ("break", "continue"):
            return Break(where) if name == "break" else Continue(where)
        return self.class_named(name, where) if name in self.aliases else KotlinName(where, name.strip("`"))

    def _this(self, node: Syntax) -> str:
        label = text_of(child_of_type(node, "identifier"))
        return f"{label}.this" if label else "this"

    def _reference(self, node: Syntax, where: Where) -> Node:
        if len(parts(node)) > 1:
            return shared.Unreadable(where, "this kind of reference is not followed")
        return nodes.Reference(where, KotlinName(where, f"{name_of(node)}()"))

    def _character(self, node: Syntax, where: Where) -> Node:
        text = text_in(self.file, node.start_byte + 1, node.end_byte - 1, has_escapes=True)
        return shared.Literal(where, Character(ord(text)))

    def _string(self, node: Syntax, where: Where) -> Node:
        has_escapes = node.type == "string_literal"
        start, end = node.children[0].end_byte, node.children[-1].start_byte
        inserts = {
            (each.start_byte, each.end_byte): self.expression(parts(each)[0])
            for each in node.children
            if each.type == "interpolation"
        }
        for name in re.compile(rb"\\.|\$([A-Za-z_]\w*)").finditer(self.file.data, start, end) if has_escapes else ():
            if name[1] and not any(first <= name.start() < last for first, last in inserts):
                inserts[name.span()] = self._identifier(name[1].decode(), self.file.where(*name.span(1)))
        pieces: list[Node] = []
        for first, last in [*sorted(inserts), (end, end)]:
            pieces.append(shared.Literal(where, text_in(self.file, start, first, has_escapes=has_escapes)))
            if first < end:
                pieces.append(inserts[first, last])
            start = last
        return java.LongSum(where, pieces) if inserts else pieces[0]


def _literal_texts(*operands: Node) -> list[str]:
    """Empty unless all are texts that are written out."""
    texts = [each.value for each in operands if isinstance(each, shared.Literal) and isinstance(each.value, str)]
    return texts if len(texts) == len(operands) else []


def _prefixed(operator: str, operand: Node, where: Where) -> Node:
    if operator in ("++", "--"):
        return shared.Increment(where, operand, 1 if operator == "++" else -1, True)
    if operator == "-" and isinstance(operand, shared.Literal) and isinstance(operand.value, int | float):
        return shared.Literal(where, -operand.value)
    return shared.Unary(where, operator, operand)
