"""Translates C#'s statements."""

from collections.abc import Callable

from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.languages.csharp.expressions import ExpressionTranslator
from frustumlab.programs.source.languages.csharp.nodes import DeclareLocal
from frustumlab.programs.source.languages.csharp.types import type_named
from frustumlab.programs.source.languages.java import nodes as java
from frustumlab.programs.source.languages.java.tree import has_own_error
from frustumlab.programs.source.languages.syntax import child_of_type, part, parts, text_of
from frustumlab.programs.source.limits import FAILURES
from frustumlab.programs.source.nodes import statements as shared
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Name, Series, Unreadable

WITHOUT_EFFECT = ("empty_statement", "preproc_region", "preproc_endregion", "preproc_pragma", "preproc_nullable")


class StatementTranslator(ExpressionTranslator):
    def __init__(self, file: SourceFile) -> None:
        super().__init__(file)
        self._statement_translators: dict[str, Callable[[Syntax, Where], Node]] = {
            **dict.fromkeys(WITHOUT_EFFECT, lambda node, where: shared.Compound(where, [])),
            "block": self._block,
            "unsafe_statement": self._block,
            "using_statement": self._block,
            "expression_statement": self._expression_statement,
            "return_statement": lambda node, where: shared.Return(where, *map(self.expression, parts(node))),
            "throw_statement": lambda node, where: shared.Throw(where),
            "break_statement": lambda node, where: shared.Break(where),
            "continue_statement": lambda node, where: shared.Continue(where),
            "local_declaration_statement": lambda node, where: self.statement(parts(node)[-1]),
            "variable_declaration": lambda node, where: Series(where, [*self.variables(node)]),
            "if_statement": self._if,
            "while_statement": self._while,
            "do_statement": self._while,
            "for_statement": self._for,
            "foreach_statement": self._for_each,
            "switch_statement": self._switch,
            "try_statement": self._try,
        }

    def statement(self, node: Syntax) -> Node:
        where = self.where(node)
        if has_own_error(node):
            return Unreadable(where)
        translate = self._statement_translators.get(node.type)
        try:
            return translate(node, where) if translate else Unreadable(where, "this kind of statement is not followed")
        except FAILURES:
            return Unreadable(where)

    def lambda_body(self, node: Syntax) -> Node:
        return self.statement(node) if node.type == "block" else self.expression(node)

    def variables(self, declaration: Syntax) -> list[java.DeclareTyped]:
        variable_type = type_named(part(declaration, "type"))
        variables: list[java.DeclareTyped] = []
        for node in parts(declaration)[1:]:
            value = self.value_for(variable_type, parts(node)[-1]) if child_of_type(node, "=") else None
            variables.append(DeclareLocal(self.where(node), text_of(part(node, "name")), variable_type, value))
        return variables

    def _block(self, node: Syntax, where: Where) -> Node:
        return shared.Compound(where, [self.statement(child) for child in parts(node)])

    def _expression_statement(self, node: Syntax, where: Where) -> Node:
        expression = parts(node)[0]
        if expression.type in ("identifier", "member_access_expression", "binary_expression"):  # half a line
            return Unreadable(where)
        return shared.ExpressionStatement(where, self.expression(expression))

    def _if(self, node: Syntax, where: Where) -> Node:
        alternative = node.child_by_field_name("alternative")
        condition, then = self.expression(part(node, "condition")), self.statement(part(node, "consequence"))
        return shared.If(where, condition, then, self.statement(alternative) if alternative else None)

    def _while(self, node: Syntax, where: Where) -> Node:
        condition, body = self.expression(part(node, "condition")), self.statement(part(node, "body"))
        return shared.Loop(where, condition, body, tests_first=node.type == "while_statement")

    def _for(self, node: Syntax, where: Where) -> Node:
        first = [
            self.statement(child) if child.type == "variable_declaration" else self.expression(child)
            for child in node.children_by_field_name("initializer")
            if child.is_named
        ]
        syntax = node.child_by_field_name("condition")
        condition = self.expression(syntax) if syntax else None
        updates = [self.expression(child) for child in node.children_by_field_name("update") if child.is_named]
        loop = shared.Loop(where, condition, self.statement(part(node, "body")), Series(where, updates))
        return shared.Compound(where, [*first, loop])

    def _for_each(self, node: Syntax, where: Where) -> Node:
        name = part(node, "left")
        element = Name(self.where(name), shared.ForEach.ELEMENT)
        binding = java.DeclareTyped(self.where(name), text_of(name), type_named(part(node, "type")), element)
        return shared.ForEach(where, binding, self.expression(part(node, "right")), self.statement(part(node, "body")))

    def _switch(self, node: Syntax, where: Where) -> Node:
        cases: list[tuple[Node | None, list[Node]]] = []
        for section in parts(part(node, "body")):
            body, label = parts(section), None
            if not child_of_type(section, "default"):
                pattern = body.pop(0)
                if pattern.type != "constant_pattern" or child_of_type(section, "when_clause"):
                    return Unreadable(where, "a case with a pattern is not followed")
                label = self.expression(parts(pattern)[0])
            cases.append((label, [self.statement(child) for child in body]))
        return shared.Switch(where, self.expression(part(node, "value")), cases)

    def _try(self, node: Syntax, where: Where) -> Node:
        body, last = self.statement(part(node, "body")), child_of_type(node, "finally_clause")
        return java.Finally(where, body, self.statement(parts(last)[0])) if last else body
