"""From tree-sitter's tree for Rust to nodes."""

import re

from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.rust import nodes
from frustumlab.programs.source.languages.syntax import has_error_outside, part, text_of
from frustumlab.programs.source.libraries.rust.standard import NUMBER_TYPES, size_of
from frustumlab.programs.source.limits import FAILURES, NotUnderstoodError
from frustumlab.programs.source.nodes import expressions, statements
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Literal, Name, Unreadable
from frustumlab.programs.source.nodes.functions import FunctionDefinition, Parameter
from frustumlab.programs.source.text import text_in, whole_text

_DECLARATIONS = {"use_declaration", "struct_item", "enum_item", "type_item", "extern_crate_declaration"}
_DECLARATIONS |= {"empty_statement", "macro_definition", "trait_item", "mod_item"}
_ITEMS = {"let_declaration", "const_item", "static_item", "function_item", "impl_item", "expression_statement"}
_TRANSPARENT = ("parenthesized_expression", "try_expression", "await_expression", "else_clause", "unsafe_block")
_REPORTING_MACROS = re.compile(r"e?print(ln)?|(debug_)?assert\w*|info|warn|error|debug|trace|format|include_wgsl")
_FRAME_EVENT = re.compile(r"Event::(RedrawRequested|(Main|Redraw)EventsCleared|AboutToWait)")
_NUMBER = re.compile(r"(0x[0-9a-fA-F]+|.+?)([iuf](?:\d+|size))?")
_TYPE_ARGUMENTS = re.compile(r"(::)?<.*>|\s", re.DOTALL)


def _parts(node: Syntax) -> list[Syntax]:
    return [child for child in node.named_children if not child.type.endswith(("comment", "attribute_item"))]


def _has_own_error(node: Syntax) -> bool:
    """Whether it has a syntax error outside the blocks in it. A missing semicolon or last brace is let pass."""
    return has_error_outside(node, ("block", "declaration_list"), (";", "}"))


class Translator:
    """Collects the functions and constants of one file, by names such as `main` and `Camera::new`."""

    def __init__(self, file: SourceFile, run: Interpreter, follows_event_loop: bool) -> None:
        self.functions: dict[str, FunctionDefinition] = {}
        self.methods: set[str] = set()  # those that take `self`
        self.constants: dict[str, Node] = {}
        self._file = file
        self._run = run
        self._follows_event_loop = follows_event_loop
        self._owner = ""  # the type whose impl is being read

    def statements(self, parent: Syntax, returns: bool = False) -> list[Node]:
        """With `returns`, the last expression is the function's result."""
        parts = [child for child in _parts(parent) if child.type not in _DECLARATIONS or child.has_error]
        return [self._statement(child, returns and child is parts[-1]) for child in parts]

    def _where(self, node: Syntax) -> Where:
        return self._file.where(node.start_byte, node.end_byte)

    def _statement(self, node: Syntax, returns: bool = False) -> Node:
        if node.type != "block" and _has_own_error(node):
            return Unreadable(self._where(node))
        try:
            return self._readable_statement(node, returns)
        except FAILURES as error:
            reason = str(error) if isinstance(error, NotUnderstoodError) else "it is not understood"
            return Unreadable(self._where(node), reason)

    def _readable_statement(self, node: Syntax, returns: bool) -> Node:
        where = self._where(node)
        match node.type:
            case "expression_statement":
                return self._statement(_parts(node)[0], returns and not text_of(node).endswith(";"))
            case "unsafe_block" | "else_clause":
                return self._statement(_parts(node)[0], returns)
            case "block":
                return statements.Compound(where, self.statements(node, returns))
            case "let_declaration":
                return self._let(part(node, "pattern"), self._initial_value(node), where)
            case "const_item" | "static_item":
                name = self._qualified(text_of(part(node, "name")))
                self.constants[name] = nodes.Let(where, [name], self._initial_value(node))
                return statements.Compound(where, [])
            case "function_item":
                self._function(node)
                return statements.Compound(where, [])
            case "impl_item":
                outer, self._owner = self._owner, self._path(part(node, "type")).rpartition("::")[2]
                body = self.statements(part(node, "body"))
                self._owner = outer
                return statements.Compound(where, body)
            case "if_expression":
                alternative = node.child_by_field_name("alternative")
                otherwise = self._statement(alternative, returns) if alternative else None
                then = self._statement(part(node, "consequence"), returns)
                return statements.If(where, self._expression(part(node, "condition")), then, otherwise)
            case "while_expression" | "loop_expression":
                condition = node.child_by_field_name("condition")
                test = self._expression(condition) if condition else None
                return statements.Loop(where, test, self._statement(part(node, "body")))
            case "for_expression":
                element = nodes.BorrowMutably(where, Name(where, statements.ForEach.ELEMENT))
                binding = self._let(part(node, "pattern"), element, where)
                array = self._expression(part(node, "value"))
                return statements.ForEach(where, binding, array, self._statement(part(node, "body")))
            case "match_expression" if self._follows_event_loop and "Event::" in text_of(node):
                return statements.Compound(where, self._arms_for_a_frame(node))
            case "return_expression":
                return statements.Return(where, self._value(_parts(node)[0]) if _parts(node) else None)
            case "break_expression" | "continue_expression" if not _parts(node):
                return statements.Break(where) if node.type == "break_expression" else statements.Continue(where)
        if returns:
            return statements.Return(where, self._value(node))
        return statements.ExpressionStatement(where, self._expression(node))

    def _arms_for_a_frame(self, match: Syntax) -> list[Node]:
        """Of a match on an event: those that run in each frame. No key is pressed, and the window is not closed."""
        arms = [(part(arm, "pattern"), part(arm, "value")) for arm in _parts(part(match, "body"))]
        if not any("Event::" in text_of(pattern) for pattern, _ in arms):
            raise NotUnderstoodError("Rust's match expression is not followed")
        return [
            self._statement(body)
            for pattern, body in arms
            if _FRAME_EVENT.search(text_of(pattern)) or _FRAME_EVENT.search(text_of(body))
        ]

    def _closure(self, node: Syntax) -> Node:
        where = self._where(node)
        parameters = [Parameter(where, text_of(each).partition(":")[0]) for each in _parts(part(node, "parameters"))]
        body = statements.Compound(where, [self._statement(part(node, "body"), returns=True)])
        return FunctionDefinition(where, "a closure", parameters, body)

    def _qualified(self, name: str) -> str:
        return f"{self._owner}::{name}" if self._owner else name

    def _initial_value(self, node: Syntax) -> Node:
        value, declared = node.child_by_field_name("value"), node.child_by_field_name("type")
        if value is None:
            return Literal(self._where(node), Unknown("a variable with no value yet", self._where(node)))
        result = self._value(value)
        element = re.fullmatch(r"&?(?:\[|Vec<)(\w+)[;\]>].*", text_of(declared)) if declared else None
        if isinstance(result, nodes.ArrayLiteral) and element and element[1] in NUMBER_TYPES:
            result.element_type = NUMBER_TYPES[element[1]]
        return result

    def _let(self, pattern: Syntax, value: Node, where: Where) -> Node:
        is_tuple = pattern.type in ("tuple_pattern", "slice_pattern")
        texts = text_of(pattern)[1:-1].rstrip(", \r\n").split(",") if is_tuple else [text_of(pattern)]
        names = [text.strip().removeprefix("&").removeprefix("mut ") for text in texts]
        if not all(name.isidentifier() for name in names):
            raise NotUnderstoodError("this kind of pattern is not followed")
        if is_tuple and isinstance(value, nodes.BorrowMutably):
            value = value.place
        return nodes.Let(where, names, value, is_tuple)

    def _function(self, node: Syntax) -> None:
        name = text_of(part(node, "name"))
        parameters = []
        copies: list[Node] = []
        for child in _parts(part(node, "parameters")):
            if child.type == "self_parameter":
                self.methods.add(self._qualified(name))
                continue
            where, declared = self._where(child), text_of(part(child, "type"))
            parameter = Parameter(where, text_of(part(child, "pattern")), is_reference=declared.startswith("&mut"))
            parameters.append(parameter)
            if text_of(child).startswith("mut ") and not declared.startswith("&"):
                copies.append(nodes.Let(where, [parameter.name], nodes.Copy(where, Name(where, parameter.name))))
        body = self.statements(part(node, "body"), returns=node.child_by_field_name("return_type") is not None)
        where = self._where(node)
        definition = FunctionDefinition(where, name, parameters, statements.Compound(where, [*copies, *body]))
        self.functions[self._qualified(name)] = definition

    def _path(self, node: Syntax) -> str:
        """Its last two parts, without type arguments."""
        parts = _TYPE_ARGUMENTS.sub("", text_of(node)).split("::")
        meanings = {"Self": self._owner, "nalgebra_glm": "glm"}
        return "::".join(meanings.get(name, name) for name in parts[-2:])

    def _value(self, node: Syntax) -> Node:
        """An expression that is used by value."""
        expression = self._expression(node)
        is_place = isinstance(expression, Name | nodes.Field | nodes.Element | nodes.Dereference)
        is_borrowed = node.type == "reference_expression"
        return nodes.Copy(expression.where, expression) if is_place and not is_borrowed else expression

    def _expression(self, node: Syntax) -> Node:
        where, parts = self._where(node), _parts(node)
        match node.type:
            case kind if kind in _TRANSPARENT:
                return self._expression(parts[0])
            case "integer_literal" | "float_literal":
                return Literal(where, _number(text_of(node)))
            case "boolean_literal":
                return Literal(where, text_of(node) == "true")
            case "unit_expression":
                return Literal(where, None)
            case "string_literal" | "raw_string_literal":
                start = node.start_byte + (node.text or b"").index(b'"') + 1
                end = node.start_byte + (node.text or b"").rindex(b'"')
                text = text_in(self._file, start, end, has_escapes=node.type == "string_literal")
                return Literal(where, text[:-1] if text.endswith("\0") and len(text) < 100 else text)
            case "self":
                return Name(where, "this")
            case "identifier" | "scoped_identifier":
                return Name(where, self._path(node))
            case "generic_function":
                return self._expression(part(node, "function"))
            case "field_expression":
                return nodes.Field(where, self._expression(parts[0]), text_of(part(node, "field")))
            case "index_expression":
                return nodes.Element(where, self._expression(parts[0]), self._expression(parts[1]))
            case "reference_expression":
                place = self._expression(part(node, "value"))
                return nodes.BorrowMutably(where, place) if parts[0].type == "mutable_specifier" else place
            case "unary_expression":
                operator, operand = node.children[0].type, self._expression(parts[0])
                return (
                    nodes.Dereference(where, operand)
                    if operator == "*"
                    else expressions.Unary(where, operator, operand)
                )
            case "binary_expression":
                return self._binary(node)
            case "assignment_expression":
                return expressions.Assign(where, self._expression(parts[0]), self._value(parts[1]))
            case "compound_assignment_expr":
                operator = part(node, "operator").type[:-1]
                return expressions.Assign(where, self._expression(parts[0]), self._value(parts[1]), operator)
            case "type_cast_expression":
                return self._cast(node)
            case "array_expression" | "tuple_expression":
                return self._array(node)
            case "range_expression" if len(parts) == 2:
                is_inclusive = any(child.type == "..=" for child in node.children)
                return nodes.Range(where, self._expression(parts[0]), self._expression(parts[1]), is_inclusive)
            case "struct_expression":
                return self._struct(node)
            case "call_expression":
                return self._call(node)
            case "macro_invocation":
                return self._macro(node)
            case "if_expression" if node.child_by_field_name("alternative"):
                return expressions.Conditional(where, *(self._expression(child) for child in parts))
            case "closure_expression" if self._follows_event_loop:
                return self._closure(node)
            case "block" if parts:
                return self._block(node)
        return Unreadable(where, f"Rust's {node.type.replace('_', ' ')} is not followed")

    def _block(self, node: Syntax) -> Node:
        *first, last = _parts(node)
        if last.type == "expression_statement" and not text_of(last).endswith(";"):
            last = _parts(last)[0]
        if last.type in _ITEMS or _has_own_error(last):
            return self._statement(node)
        return nodes.Block(self._where(node), [self._statement(child) for child in first], self._value(last))

    def _binary(self, node: Syntax) -> Node:
        where, operator = self._where(node), part(node, "operator").type
        left, right = self._expression(part(node, "left")), self._expression(part(node, "right"))
        if operator in ("&&", "||"):
            return expressions.Logical(where, operator == "&&", left, right)
        if operator == "*":
            return nodes.Product(where, operator, left, right)
        return expressions.Binary(where, operator, left, right)

    def _cast(self, node: Syntax) -> Node:
        value, target = self._expression(part(node, "value")), part(node, "type")
        if number_type := NUMBER_TYPES.get(self._path(target).rpartition("::")[2]):
            return nodes.Cast(self._where(node), value, number_type)
        if target.type == "pointer_type" and isinstance(value, nodes.Element):
            if isinstance(value.index, Literal) and value.index.value == 0:
                return value.array
            return Unreadable(self._where(node), "a pointer into an array is not followed")
        if target.type == "pointer_type" or text_of(target) == "_":
            return value
        return Unreadable(self._where(node), f"a cast to {text_of(target)} is not followed")

    def _array(self, node: Syntax) -> Node:
        parts, length = _parts(node), node.child_by_field_name("length")
        items = [self._value(child) for child in (parts[:1] if length else parts)]
        array = nodes.ArrayLiteral(self._where(node), items, self._expression(length) if length else None)
        if node.type == "array_expression" and parts and parts[0].type == "integer_literal":
            number = _NUMBER.fullmatch(text_of(parts[0]))
            if number and number[2] in NUMBER_TYPES:
                array.element_type = NUMBER_TYPES[number[2]]
        return array

    def _struct(self, node: Syntax) -> Node:
        struct = nodes.StructLiteral(self._where(node), self._path(part(node, "name")).rpartition("::")[2], {})
        for field in _parts(part(node, "body")):
            value = self._value(_parts(field)[-1])
            if field.type == "base_field_initializer":
                struct.base = value
            else:
                struct.values[text_of(_parts(field)[0])] = value
                struct.name_wheres[text_of(_parts(field)[0])] = self._where(_parts(field)[0])
        return struct

    def _call(self, node: Syntax) -> Node:
        where, callee = self._where(node), part(node, "function")
        if callee.type == "generic_function" and self._path(callee).endswith("size_of"):
            return Literal(where, size_of(text_of(part(callee, "type_arguments"))[1:-1], where))
        function = self._expression(callee)
        name = function.name if isinstance(function, Name | nodes.Field) else "a function"
        if isinstance(function, nodes.Field):
            name = f".{name}"
        return nodes.RustCall(
            where, function, name, [self._expression(child) for child in _parts(part(node, "arguments"))]
        )

    def _macro(self, node: Syntax) -> Node:
        where, name = self._where(node), self._path(part(node, "macro")).rpartition("::")[2]
        tokens = _parts(_parts(node)[-1])
        if _REPORTING_MACROS.fullmatch(name):
            return Literal(where, Unknown(f"the result of {name}!", where))
        if name == "implement_vertex":
            return Literal(where, None)
        if name in ("panic", "unreachable"):
            return statements.Throw(where)
        if name in ("c_str", "cstr", "include_str") and len(tokens) == 1:
            text = self._expression(tokens[0])
            if name != "include_str" or not isinstance(text, Literal):
                return text
            file = self._run.read_file(str(text.value), self._file.name)
            return Literal(where, whole_text(file) if file else Unknown(f"the file {text.value}", where))
        return Unreadable(where, f"the macro {name}! is not followed")


def _number(text: str) -> int | float:
    number = _NUMBER.fullmatch(text.replace("_", ""))
    if number is None:
        raise NotUnderstoodError("it has a syntax error")
    digits, suffix = number[1], number[2] or ""
    if digits.startswith(("0x", "0o", "0b")):
        return int(digits, 0)
    return int(digits) if digits.isdecimal() and not suffix.startswith("f") else float(digits)
