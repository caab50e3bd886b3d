"""TypeScript. What only speaks of types is turned into spaces; the few constructs that do something are translated."""

from dataclasses import dataclass

import tree_sitter_typescript
from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.javascript.functions import (
    ClassExpression,
    Entry,
    FunctionExpression,
    SuperCall,
    This,
)
from frustumlab.programs.source.languages.javascript.nodes import DefaultValue
from frustumlab.programs.source.languages.javascript.translate import EXPORTS, Translator
from frustumlab.programs.source.languages.javascript.translate_expressions import has_token
from frustumlab.programs.source.languages.syntax import part, parts, text_of
from frustumlab.programs.source.libraries.javascript.objects import JsObject
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Assign, Binary, Index, Literal, Name
from frustumlab.programs.source.nodes.functions import Parameter
from frustumlab.programs.source.nodes.statements import Compound, Declare
from frustumlab.programs.source.parsing import parse
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Constant

_ANNOTATIONS = ("type_annotation", "type_arguments", "type_parameters", "implements_clause", "abstract")
_DECLARATIONS = (
    *("interface_declaration", "type_alias_declaration", "ambient_declaration", "function_signature"),
    *("method_signature", "abstract_method_signature", "index_signature"),
)
_SUFFIXED = ("as_expression", "satisfies_expression", "non_null_expression")


def translate_typescript(file: SourceFile, data: bytes) -> Compound:
    is_tsx = file.name.lower().endswith(".tsx")
    grammar = tree_sitter_typescript.language_tsx() if is_tsx else tree_sitter_typescript.language_typescript()
    # Parsed again, since the grammar groups `a + b! * c` and `await f<T>()` wrongly.
    root = parse(grammar, _without_types(parse(grammar, data), data))
    return _TypeScriptTranslator(file).body(parts(root), file.where(root.start_byte, root.end_byte))


def _without_types(root: Syntax, data: bytes) -> bytes:
    plain, pending = bytearray(data), [root]
    while pending:
        syntax = pending.pop()
        start, end = syntax.start_byte, syntax.end_byte
        if _only_declares_types(syntax):
            plain[start:end] = b";".ljust(end - start)
        elif syntax.type in _ANNOTATIONS and not syntax.has_error:
            plain[start:end] = b" " * (end - start)
        elif syntax.type in _SUFFIXED:
            start = syntax.children[0].end_byte
            plain[start:end] = b" " * (end - start)
            pending.append(syntax.children[0])
        elif syntax.type == "!" and syntax.parent and syntax.parent.type == "variable_declarator":
            plain[start:end] = b" "
        else:
            pending += syntax.children
    return bytes(plain)


def _only_declares_types(syntax: Syntax) -> bool:
    if syntax.has_error:
        return False
    if syntax.type in ("import_statement", "export_statement"):
        declaration = syntax.child_by_field_name("declaration")
        return has_token(syntax, "type") or (declaration is not None and declaration.type in _DECLARATIONS)
    is_bare_field = syntax.type == "public_field_definition" and not syntax.child_by_field_name("value")
    return is_bare_field or syntax.type in _DECLARATIONS


@dataclass(eq=False)
class Namespace(Node):
    """Evaluates to an object of what its body exports."""

    body: Node

    def evaluate(self, run: Interpreter, scope: Scope) -> JsObject:
        exports = JsObject()
        self.body.execute(run, Scope(scope, {EXPORTS: Constant(exports)}))
        return exports


@dataclass(eq=False)
class Enumeration(Node):
    """Evaluates to an object. A value may name the members before it."""

    members: dict[str, Node]

    def evaluate(self, run: Interpreter, scope: Scope) -> JsObject:
        result, inner = JsObject(), Scope(scope)
        for name, node in self.members.items():
            value = node.evaluate(run, inner)
            inner.variables[name] = variable(value, node.where)
            result.put(name, value, node.where)
            if isinstance(value, int | float):
                result.put(f"{value:g}", name)
        return result


class _TypeScriptTranslator(Translator):
    def __init__(self, file: SourceFile) -> None:
        super().__init__(file)
        self._translators["internal_module"] = self._namespace
        self._statement_translators |= {"enum_declaration": self._enum, "internal_module": self._namespace}

    def _class(self, syntax: Syntax, where: Where) -> Node:
        """A constructor's `private gl` also sets `this.gl`, before the fields get their values."""
        definition = super()._class(syntax, where)
        assert isinstance(definition, ClassExpression)
        for member, entry in zip(parts(part(syntax, "body")), list(definition.entries), strict=True):
            constructor = entry.value
            if isinstance(constructor, FunctionExpression) and (properties := self._properties(member)):
                fields = [each for each in definition.entries if each.kind == "field" and not each.is_static]
                definition.entries = [each for each in definition.entries if each not in fields]
                assert isinstance(constructor.body, Compound)
                _insert_at_start(constructor.body.statements, [*properties, *fields])
        return definition

    def parameter_list(self, function: Syntax) -> list[Syntax]:
        return [each for each in super().parameter_list(function) if text_of(each).strip() != "this"]

    def _properties(self, member: Syntax) -> list[Entry]:
        names = [
            part(each, "pattern")
            for each in (self.parameter_list(member) if member.type == "method_definition" else [])
            if has_token(each, "accessibility_modifier") or has_token(each, "readonly")
        ]
        return [Entry(self.where(name), self._key(name), self.expression(name)) for name in names]

    def _parameter(
        self, syntax: Syntax, spare_name: str, patterns: list[Node], default: Node | None = None
    ) -> Parameter:
        if syntax.child_by_field_name("value"):
            default = self.field(syntax, "value")
        return super()._parameter(syntax.child_by_field_name("pattern") or syntax, spare_name, patterns, default)

    def _entry(self, syntax: Syntax) -> Entry:
        if syntax.type != "public_field_definition":
            return super()._entry(syntax)
        key, value = self._key(part(syntax, "name")), self.field(syntax, "value")
        return Entry(self.where(syntax), key, value, "field", has_token(syntax, "static"))

    def expression(self, syntax: Syntax) -> Node:
        return super().expression(part(syntax, "value") if syntax.type == "extends_clause" else syntax)

    def _namespace(self, syntax: Syntax, where: Where) -> Node:
        body = self.body(parts(part(syntax, "body")), where)
        return Declare(where, text_of(part(syntax, "name")), Namespace(where, body))

    def _enum(self, syntax: Syntax, where: Where) -> Node:
        members: dict[str, Node] = {}
        following: Node = Literal(where, 0)
        for member in parts(part(syntax, "body")):
            name, at = text_of(member.child_by_field_name("name") or member).strip("'\""), self.where(member)
            members[name] = self.field(member, "value") if member.type == "enum_assignment" else following
            following = Binary(at, "+", Name(at, name), Literal(at, 1))
        return Declare(where, text_of(part(syntax, "name")), Enumeration(where, members))


def _insert_at_start(statements: list[Node], fields: list[Entry]) -> None:
    """Assignments to the fields: after a constructor's call of `super`, or else after its default values."""
    calls_super = [any(isinstance(node, SuperCall) for node in each.walk()) for each in statements]
    defaults = sum(isinstance(each, DefaultValue) for each in statements)
    place = calls_super.index(True) + 1 if any(calls_super) else defaults
    statements[place:place] = [
        Assign(field.where, Index(field.where, This(field.where), field.key), field.value)
        for field in fields
        if field.key
    ]
