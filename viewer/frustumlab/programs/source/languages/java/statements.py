"""Translates Java's statements."""

from collections.abc import Callable

from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.languages.java import nodes
from frustumlab.programs.source.languages.java.expressions import ExpressionTranslator
from frustumlab.programs.source.languages.java.tree import has_own_error, type_named
from frustumlab.programs.source.languages.syntax import child_of_type, part, parts, text_of
from frustumlab.programs.source.limits import FAILURES
from frustumlab.programs.source.nodes import statements as shared
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Name, Series, Unreadable

_YIELD = "<yield>"


class StatementTranslator(ExpressionTranslator):
    def __init__(self, file: SourceFile) -> None:
        super().__init__(file)
        self.statement_translators: dict[str, Callable[[Syntax, Where], Node]] = {
            ";": lambda node, where: shared.Compound(where, []),
            "assert_statement": lambda node, where: shared.Compound(where, []),
            "block": lambda node, where: shared.Compound(where, self.statements(parts(node))),
            "expression_statement": self._expression_statement,
            "return_statement": lambda node, where: shared.Return(where, *self.expressions(node)),
            "throw_statement": lambda node, where: shared.Throw(where),
            "synchronized_statement": lambda node, where: self.statement(part(node, "body")),
            "local_variable_declaration": self._declaration,
            "if_statement": self._if,
            "while_statement": self._while,
            "do_statement": self._while,
            "for_statement": self._for,
            "enhanced_for_statement": self._for_each,
            "switch_expression": self._switch,
            "try_statement": self._try,
            "try_with_resources_statement": self._try,
            "labeled_statement": self._labelled,
            "break_statement": self._jump,
            "continue_statement": self._jump,
            "yield_statement": self._yield,
        }

    def statement(self, node: Syntax) -> Node:
        where = self.where(node)
        if has_own_error(node):
            return Unreadable(where)
        translate = self.statement_translators.get(node.type)
        try:
            return translate(node, where) if translate else Unreadable(where, "this kind of statement is not followed")
        except FAILURES:
            return Unreadable(where)
        except RecursionError:
            return Unreadable(where, "it is nested too deeply")

    def statements(self, children: list[Syntax]) -> list[Node]:
        return [self.statement(child) for child in children]

    def switch_value(self, node: Syntax, where: Where) -> Node:
        return nodes.Labelled(where, _YIELD, self._switch(node, where, has_value=True))

    def _expression_statement(self, node: Syntax, where: Where) -> Node:
        expression = parts(node)[0]
        if expression.type == "switch_expression":
            return self._switch(expression, where)
        if expression.type in ("identifier", "field_access", "binary_expression"):  # prose, or half a line
            return Unreadable(where)
        return shared.ExpressionStatement(where, self.expression(expression))

    def _declaration(self, node: Syntax, where: Where) -> Node:
        return Series(where, [self._variable(node, child) for child in node.children_by_field_name("declarator")])

    def _variable(self, declaration: Syntax, declarator: Syntax) -> nodes.DeclareTyped:
        variable_type = type_named(part(declaration, "type"), declarator.child_by_field_name("dimensions"))
        syntax = declarator.child_by_field_name("value")
        value = self.value_for(variable_type, syntax) if syntax else None
        return nodes.DeclareTyped(self.where(declarator), text_of(part(declarator, "name")), variable_type, value)

    def _if(self, node: Syntax, where: Where) -> Node:
        alternative = node.child_by_field_name("alternative")
        condition, then = self.expression(part(node, "condition")), self.statement(part(node, "consequence"))
        return shared.If(where, condition, then, self.statement(alternative) if alternative else None)

    def _loop_body(self, loop: Syntax) -> Node:
        body = self.statement(part(loop, "body"))
        if loop.parent and loop.parent.type == "labeled_statement":
            return nodes.Labelled(body.where, f"continue {text_of(loop.parent.children[0])}", body)
        return body

    def _while(self, node: Syntax, where: Where) -> Node:
        condition = self.expression(part(node, "condition"))
        return shared.Loop(where, condition, self._loop_body(node), tests_first=node.type == "while_statement")

    def _for(self, node: Syntax, where: Where) -> Node:
        first = [
            self.statement(child) if child.type == "local_variable_declaration" else self.expression(child)
            for child in node.children_by_field_name("init")
        ]
        syntax = node.child_by_field_name("condition")
        condition = self.expression(syntax) if syntax else None
        update = Series(where, [self.expression(child) for child in node.children_by_field_name("update")])
        return shared.Compound(where, [*first, shared.Loop(where, condition, self._loop_body(node), update)])

    def _for_each(self, node: Syntax, where: Where) -> Node:
        name = part(node, "name")
        element_type = type_named(part(node, "type"), node.child_by_field_name("dimensions"))
        element = Name(self.where(name), shared.ForEach.ELEMENT)
        binding = nodes.DeclareTyped(self.where(name), text_of(name), element_type, element)
        return shared.ForEach(where, binding, self.expression(part(node, "value")), self._loop_body(node))

    def _switch(self, node: Syntax, where: Where, has_value: bool = False) -> Node:
        cases: list[tuple[Node | None, list[Node]]] = []
        for group in parts(part(node, "body")):
            if group.is_error:
                return Unreadable(where)
            for label in (child for child in parts(group) if child.type == "switch_label"):
                values = self.expressions(label)
                cases += [(value, []) for value in values] if values else [(None, [])]
            body = [child for child in parts(group) if child.type != "switch_label"]
            if group.type != "switch_rule":
                cases[-1][1].extend(self.statements(body))
            elif has_value and body[0].type == "expression_statement":
                cases[-1][1].append(nodes.Leave(where, _YIELD, self.expression(parts(body[0])[0])))
            else:
                cases[-1][1].extend([*self.statements(body), shared.Break(where)])
        return nodes.JavaSwitch(where, self.expression(part(node, "condition")), cases)

    def _try(self, node: Syntax, where: Where) -> Node:
        resources = [child for child in parts(node.child_by_field_name("resources")) if child_of_type(child, "=")]
        declarations = [self._variable(resource, resource) for resource in resources]
        body = shared.Compound(where, [*declarations, self.statement(part(node, "body"))])
        last = child_of_type(node, "finally_clause")
        return nodes.Finally(where, body, self.statement(parts(last)[0])) if last else body

    def _labelled(self, node: Syntax, where: Where) -> Node:
        return nodes.Labelled(where, f"break {text_of(node.children[0])}", self.statement(node.children[-1]))

    def _jump(self, node: Syntax, where: Where) -> Node:
        word, label = node.children[0].type, text_of(child_of_type(node, "identifier"))
        if not label:
            return shared.Break(where) if word == "break" else shared.Continue(where)
        return nodes.Leave(where, f"{word} {label}")

    def _yield(self, node: Syntax, where: Where) -> Node:
        return nodes.Leave(where, _YIELD, self.expression(parts(node)[0]))
