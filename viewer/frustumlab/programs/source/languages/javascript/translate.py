"""Statements, functions and modules, from tree-sitter's tree to the interpreter's nodes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import tree_sitter_javascript
from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.javascript import nodes
from frustumlab.programs.source.languages.javascript.functions import FunctionExpression
from frustumlab.programs.source.languages.javascript.translate_expressions import ExpressionTranslator, has_token
from frustumlab.programs.source.languages.syntax import has_error_outside, part, parts, text_of
from frustumlab.programs.source.libraries.javascript.objects import JsObject
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Assign, Increment, Invoke, Literal, Name, Series, Unreadable
from frustumlab.programs.source.nodes.functions import Parameter
from frustumlab.programs.source.nodes.statements import (
    Break,
    Compound,
    Continue,
    Declare,
    ExpressionStatement,
    ForEach,
    If,
    Loop,
    Return,
    Switch,
)
from frustumlab.programs.source.parsing import parse
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Accessor

# Variables that the program cannot name.
IMPORT = "<import>"  # a function from a module's name to a promise of it
LOAD_MODULE = "<load module>"  # the same without the promise
EXPORTS = "<exports>"

_HOLDERS_OF_STATEMENTS = ("statement_block", "class_body", "switch_body")


def translate(file: SourceFile, data: bytes) -> Compound:
    """A script or a module. `data` has the file's offsets, with spaces for whatever is not JavaScript."""
    root = parse(tree_sitter_javascript.language(), data)
    return Translator(file).body(parts(root), file.where(root.start_byte, root.end_byte))


# From a module that is missing, these are left undefined, and so get what stands in for them in any fragment.
_NAMES_WITH_STAND_INS = ("gl", "canvas", "scene", "renderer", "device", "context")


@dataclass(eq=False)
class Import(Node):
    module: Node
    names: dict[str, str | None] = field(default_factory=dict)  # what each local name is called there; None for all
    is_exported: bool = False  # as by `export ... from`

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        module = self.module.evaluate(run, scope)
        variables = scope.value(EXPORTS, run).fields if self.is_exported else scope.variables
        if self.is_exported and not self.names and isinstance(module, JsObject):
            variables |= module.fields
        for local, name in self.names.items():
            if not (isinstance(module, Unknown) and local in _NAMES_WITH_STAND_INS):
                variables[local] = Accessor(self._reader(module, name, run), lambda value, where: None)

    def _reader(self, module: Any, name: str | None, run: Interpreter) -> Callable[[], Any]:
        def read() -> Any:
            if name is None or (name == "default" and not (isinstance(module, JsObject) and module.has(name))):
                return module
            return run.member(module, name, self.where).load()

        return read


@dataclass(eq=False)
class Export(Node):
    names: dict[str, str]  # the local name of each

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        for exported, local in self.names.items():
            scope.value(EXPORTS, run).fields[exported] = Name(self.where, local).locate(run, scope)


class Translator(ExpressionTranslator):
    def __init__(self, file: SourceFile) -> None:
        super().__init__(file)
        self._var_names: list[str] = []
        self._labels: list[str] = []
        self._statement_translators: dict[str, Callable[[Syntax, Where], Node]] = {
            **dict.fromkeys(("empty_statement", "debugger_statement", "hash_bang_line"), lambda _, at: Series(at, [])),
            **dict.fromkeys(("lexical_declaration", "variable_declaration"), self._variables),
            **dict.fromkeys(("function_declaration", "class_declaration"), self._declaration),
            **dict.fromkeys(("while_statement", "do_statement"), self._while),
            **dict.fromkeys(("break_statement", "continue_statement"), self._jump),
            "expression_statement": lambda syntax, where: ExpressionStatement(where, self._all(syntax)[0]),
            "statement_block": lambda syntax, where: Compound(where, self._statements(parts(syntax))),
            "return_statement": lambda syntax, where: Return(where, *self._all(syntax)),
            "throw_statement": lambda syntax, where: nodes.ThrowValue(where, self._all(syntax)[0]),
            "if_statement": self._if,
            "for_statement": self._for,
            "for_in_statement": self._for_each,
            "switch_statement": self._switch,
            "try_statement": self._try,
            "labeled_statement": self._labelled,
            "import_statement": self._import,
            "export_statement": self._export,
        }

    def body(self, statements: list[Syntax], where: Where) -> Compound:
        """The body of a function or a script."""
        outer = self._var_names, self._labels
        self._var_names, self._labels = [], []
        try:
            translated = self._statements(statements)
            if self._var_names:
                translated.insert(0, nodes.Hoisted(where, self._var_names))
        finally:
            self._var_names, self._labels = outer
        return Compound(where, translated, has_own_scope=False)

    def statement(self, syntax: Syntax) -> Node:
        where = self.where(syntax)
        if _has_own_error(syntax):
            return Unreadable(where)
        if syntax.type not in self._statement_translators:
            return Unreadable(where, f"a {syntax.type.replace('_', ' ')} is not understood")
        try:
            return self._statement_translators[syntax.type](syntax, where)
        except (NotUnderstoodError, IndexError, TypeError):
            return Unreadable(where)

    def function(self, syntax: Syntax, where: Where) -> Node:
        if has_token(syntax, "*"):
            return Unreadable(where, "a generator is not understood")
        parameters: list[Parameter] = []
        patterns: list[Node] = []
        for each in self.parameter_list(syntax):
            parameters.append(self._parameter(each, f"<argument {len(parameters)}>", patterns))
        block = part(syntax, "body")
        if block.type == "statement_block":
            body = self.body(parts(block), self.where(block))
        else:
            body = Compound(where, [Return(self.where(block), self.expression(block))], has_own_scope=False)
        body.statements[:0] = patterns
        return FunctionExpression(
            where,
            _function_name(syntax),
            parameters,
            body,
            is_arrow=syntax.type == "arrow_function",
            is_async=has_token(syntax, "async"),
            names_itself=syntax.type == "function_expression" and syntax.child_by_field_name("name") is not None,
        )

    def parameter_list(self, function: Syntax) -> list[Syntax]:
        lone = function.child_by_field_name("parameter")
        return [lone] if lone else parts(part(function, "parameters"))

    def _parameter(
        self, syntax: Syntax, spare_name: str, patterns: list[Node], default: Node | None = None
    ) -> Parameter:
        parameter = Parameter(self.where(syntax), spare_name, default=default, is_rest=syntax.type == "rest_pattern")
        if parameter.is_rest:
            syntax = parts(syntax)[0]
        elif syntax.type == "assignment_pattern":
            parameter.default, syntax = self.field(syntax, "right"), part(syntax, "left")
        if syntax.type == "identifier":
            parameter.name = text_of(syntax)
        where = parameter.where
        if parameter.default:
            patterns.append(nodes.DefaultValue(where, parameter.name, parameter.default))
        if syntax.type not in ("identifier", "undefined"):  # old code has a last parameter of that name
            patterns.append(Assign(where, self.target(syntax, declares=True), Name(where, spare_name)))
        return parameter

    def _statements(self, statements: list[Syntax]) -> list[Node]:
        """Imports and functions come first, wherever they were written."""
        return [self.statement(each) for each in sorted(statements, key=lambda each: not _is_hoisted(each))]

    def _declaration(self, syntax: Syntax, where: Where) -> Node:
        return Declare(where, text_of(part(syntax, "name")), self.expression(syntax))

    def _variables(self, syntax: Syntax, where: Where) -> Node:
        declarations: list[Node] = []
        for declarator in parts(syntax):
            name, at = part(declarator, "name"), self.where(declarator)
            value = self.field(declarator, "value") if declarator.child_by_field_name("value") else None
            if syntax.type == "lexical_declaration" and name.type == "identifier":
                declarations.append(Declare(at, text_of(name), value))
                continue
            target = self._declared(name, "var" if syntax.type == "variable_declaration" else "let")
            if value:
                declarations.append(Assign(at, target, value))
        return Series(where, declarations)

    def _declared(self, syntax: Syntax, keyword: str) -> Node:
        target = self.target(syntax, declares=keyword in ("let", "const"))
        if keyword == "var":
            self._var_names += _names_in(target)
        return target

    def _if(self, syntax: Syntax, where: Where) -> Node:
        alternative = syntax.child_by_field_name("alternative")
        otherwise = self.statement(parts(alternative)[0]) if alternative else None
        return If(where, self.field(syntax, "condition"), self.statement(part(syntax, "consequence")), otherwise)

    def _loop_body(self, loop: Syntax) -> Node:
        body = self.statement(part(loop, "body"))
        if loop.parent and loop.parent.type == "labeled_statement":
            return nodes.Labelled(body.where, f"continue {text_of(part(loop.parent, 'label'))}", body)
        return body

    def _while(self, syntax: Syntax, where: Where) -> Node:
        condition = self.field(syntax, "condition")
        return Loop(where, condition, self._loop_body(syntax), tests_first=syntax.type == "while_statement")

    def _for(self, syntax: Syntax, where: Where) -> Node:
        first, test = part(syntax, "initializer"), part(syntax, "condition")
        start = self.statement(first) if first.type in self._statement_translators else self.expression(first)
        condition = None if test.type == "empty_statement" else self.expression(test)
        update = self.field(syntax, "increment") if syntax.child_by_field_name("increment") else None
        body = self._loop_body(syntax)
        inner = list(body.walk())
        if isinstance(start, Series) and any(isinstance(node, FunctionExpression) for node in inner):
            # A function that is made in the loop keeps the value that a `let` had in that round.
            targets = [node.target for node in inner if isinstance(node, Assign | Increment)]
            changed = {target.name for target in targets if isinstance(target, Name)}
            names = [each.name for each in start.parts if isinstance(each, Declare) and each.name not in changed]
            body = Compound(body.where, [*(Declare(where, name, Name(where, name)) for name in names), body])
        return Compound(where, [start, Loop(where, condition, body, update)])

    def _for_each(self, syntax: Syntax, where: Where) -> Node:
        keyword = syntax.child_by_field_name("kind")
        target = self._declared(part(syntax, "left"), text_of(keyword) if keyword else "")
        array = self.field(syntax, "right")
        if has_token(syntax, "in"):
            array = nodes.Computation(array.where, nodes.keys_of, [array])
        binding = Assign(where, target, Name(target.where, ForEach.ELEMENT))
        return ForEach(where, binding, array, self._loop_body(syntax))

    def _switch(self, syntax: Syntax, where: Where) -> Node:
        switch = Switch(where, self.field(syntax, "value"))
        for case in parts(part(syntax, "body")):
            if case.is_error:
                raise NotUnderstoodError("it has a syntax error")
            label = self.field(case, "value") if case.type == "switch_case" else None
            switch.cases.append((label, self._statements(parts(case)[1:] if label else parts(case))))
        return switch

    def _try(self, syntax: Syntax, where: Where) -> Node:
        node = nodes.Try(where, self.statement(part(syntax, "body")), None, None, None)
        if handler := syntax.child_by_field_name("handler"):
            node.handler = self.statement(part(handler, "body"))
            if caught := handler.child_by_field_name("parameter"):
                node.caught = self.target(caught, declares=True)
        if finalizer := syntax.child_by_field_name("finalizer"):
            node.finalizer = self.statement(part(finalizer, "body"))
        return node

    def _labelled(self, syntax: Syntax, where: Where) -> Node:
        label, body = text_of(part(syntax, "label")), part(syntax, "body")
        outer = self._labels
        self._labels = [*outer, f"break {label}"]
        if body.type in ("for_statement", "for_in_statement", "while_statement", "do_statement"):
            self._labels.append(f"continue {label}")
        node = nodes.Labelled(where, f"break {label}", self.statement(body))
        self._labels = outer
        return node

    def _jump(self, syntax: Syntax, where: Where) -> Node:
        keyword, label = syntax.type.removesuffix("_statement"), syntax.child_by_field_name("label")
        if label is None:
            return Break(where) if keyword == "break" else Continue(where)
        destination = f"{keyword} {text_of(label)}"
        return nodes.Jump(where, destination) if destination in self._labels else Unreadable(where)

    def _import(self, syntax: Syntax, where: Where) -> Import:
        node = Import(where, Invoke(where, Name(where, LOAD_MODULE), "import", [self.field(syntax, "source")]))
        clauses = [each for child in syntax.children if child.type == "import_clause" for each in parts(child)]
        for clause in clauses:
            if clause.type == "identifier":
                node.names[text_of(clause)] = "default"
            elif clause.type == "namespace_import":
                node.names[text_of(parts(clause)[0])] = None
            else:
                node.names |= _aliases(clause)
        return node

    def _export(self, syntax: Syntax, where: Where) -> Node:
        names = next((_aliases(child) for child in syntax.children if child.type == "export_clause"), {})
        if syntax.child_by_field_name("source"):
            node = self._import(syntax, where)
            node.names |= names
            node.names |= {text_of(parts(each)[0]): None for each in syntax.children if each.type == "namespace_export"}
            node.is_exported = True
            return node
        declaration: Node = Literal(where, None)
        if syntax.child_by_field_name("value"):
            declaration, names = Declare(where, "default", self.field(syntax, "value")), {"default": "default"}
        elif declared := syntax.child_by_field_name("declaration"):
            declaration = self.statement(declared)
            for each in declaration.parts if isinstance(declaration, Series) else [declaration]:
                for name in _names_in(each.target if isinstance(each, Assign) else each):
                    names["default" if has_token(syntax, "default") else name] = name
        return Series(where, [declaration, Export(where, names)])


def _names_in(target: Node) -> list[str]:
    """That a declaration or a pattern gives values to."""
    if isinstance(target, nodes.Pattern):
        inner = [*(each.target for each in target.parts), target.rest]
        return [name for each in inner if each for name in _names_in(each)]
    return [target.name] if isinstance(target, Declare | nodes.DeclaredName | nodes.AssignedName) else []


def _aliases(clause: Syntax) -> dict[str, str]:
    """From `{ a as b }`, b to a."""
    pairs = [(each.child_by_field_name("alias"), part(each, "name")) for each in parts(clause)]
    return {text_of(alias or name): text_of(name) for alias, name in pairs}


def _is_hoisted(syntax: Syntax) -> bool:
    declaration = syntax.child_by_field_name("declaration") or syntax
    return declaration.type in ("function_declaration", "import_statement")


def _function_name(syntax: Syntax) -> str:
    """Its own, or that of what it is assigned to."""
    name = syntax.child_by_field_name("name")
    if name is None and syntax.parent:
        holders = (syntax.parent.child_by_field_name(field_name) for field_name in ("name", "key", "left", "property"))
        name = next(filter(None, holders), None)
    return text_of(name).rpartition(".")[2] if name else "a function"


def _has_own_error(syntax: Syntax) -> bool:
    """Whether there is a syntax error that no inner statement can be blamed for."""
    return has_error_outside(syntax, _HOLDERS_OF_STATEMENTS, (";",))
