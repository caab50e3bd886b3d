"""Translates Kotlin's statements, most of which are expressions too."""

from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.languages.java import nodes as java
from frustumlab.programs.source.languages.java.tree import class_name_of
from frustumlab.programs.source.languages.kotlin import nodes
from frustumlab.programs.source.languages.kotlin.expressions import ExpressionTranslator
from frustumlab.programs.source.languages.kotlin.tree import after, child, has_own_error, name_of
from frustumlab.programs.source.languages.syntax import child_of_type, part, parts, text_of
from frustumlab.programs.source.limits import FAILURES
from frustumlab.programs.source.nodes import statements as shared
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Invoke, Literal, Logical, Name, Unary, Unreadable

_SUBJECT = "<subject>"
_BINDINGS = ("variable_declaration", "multi_variable_declaration")
_NO_STATEMENTS = ("infix_expression", "navigation_expression", "identifier")  # prose, or half a line


class StatementTranslator(ExpressionTranslator):
    def __init__(self, file: SourceFile) -> None:
        super().__init__(file)
        self.translators |= {
            "block": lambda node, where: self.block(parts(node), where),
            "throw_expression": lambda node, where: shared.Throw(where),
            "assignment": self._assignment,
            "if_expression": self._if,
            "when_expression": self._when,
            "try_expression": self._try,
            "return_expression": self._return,
            "labeled_expression": self._labelled,
            "for_statement": self._for,
            "while_statement": self._while,
            "do_while_statement": self._while,
        }

    def statement(self, node: Syntax, *, gives_value: bool = False) -> Node:
        where = self.where(node)
        if has_own_error(node):
            return Unreadable(where)
        try:
            translated = self.expression(node)
        except FAILURES:
            return Unreadable(where)
        except RecursionError:
            return Unreadable(where, "it is nested too deeply")
        if gives_value or isinstance(translated, shared.Break | shared.Continue):
            return translated
        if node.type in _NO_STATEMENTS:
            return Unreadable(where)
        return shared.ExpressionStatement(where, translated) if isinstance(translated, Invoke) else translated

    def body(self, node: Syntax) -> Node:
        """The body of a function or a loop, which has no value."""
        statements = parts(node) if node.type == "block" else [node]
        return shared.Compound(self.where(node), [self.statement(each) for each in statements])

    def block(self, statements: list[Syntax], where: Where) -> nodes.Block:
        return nodes.Block(where, [self.statement(each, gives_value=each is statements[-1]) for each in statements])

    def binding(self, node: Syntax, value: Node) -> Node:
        """Declares one name, or several in brackets."""
        if node.type == "multi_variable_declaration":
            return nodes.Destructure(self.where(node), [name_of(each) for each in parts(node)], value)
        return shared.Declare(self.where(node), name_of(node), value)

    def lambda_literal(self, node: Syntax, label: str) -> nodes.LambdaLiteral:
        where = self.where(node)
        bindings = [
            self.binding(each, Name(self.where(each), nodes.LambdaLiteral.argument_name(index)))
            for index, each in enumerate(parts(child_of_type(node, "lambda_parameters")))
        ]
        body = self.block([each for each in parts(node) if each.type != "lambda_parameters"], where)
        return nodes.LambdaLiteral(where, bindings, body, label)

    def _assignment(self, node: Syntax, where: Where) -> Node:
        target, value = self.expression(part(node, "left")), self.expression(part(node, "right"))
        return java.JavaAssign(where, target, value, part(node, "operator").type.removesuffix("="))

    def _branch(self, node: Syntax) -> Node:
        return self.block(parts(node) if node.type == "block" else [node], self.where(node))

    def _if(self, node: Syntax, where: Where) -> Node:
        then, otherwise = after(node, ")"), after(node, "else")
        return nodes.Choice(
            where,
            self.expression(part(node, "condition")),
            self._branch(then) if then and then != otherwise else nodes.Block(where, []),
            self._branch(otherwise) if otherwise else None,
        )

    def _when(self, node: Syntax, where: Where) -> Node:
        subject = child_of_type(node, "when_subject")
        choice: Node | None = None
        for entry in reversed([each for each in parts(node) if each.type == "when_entry"]):
            tests = [self._test(each, subject is not None) for each in entry.children_by_field_name("condition")]
            branch = self._branch(parts(entry)[-1])
            for test in tests[1:]:
                tests[0] = Logical(test.where, False, tests[0], test)
            choice = nodes.Choice(self.where(entry), tests[0], branch, choice) if tests else branch
        statements = [choice or Literal(where, None)]
        if subject:
            statements.insert(0, shared.Declare(where, _SUBJECT, self.expression(parts(subject)[-1])))
            if named := child_of_type(subject, "variable_declaration"):
                statements.insert(1, self.binding(named, Name(where, _SUBJECT)))
        return nodes.Block(where, statements)

    def _test(self, node: Syntax, has_subject: bool) -> Node:
        where = self.where(node)
        subject = Name(where, _SUBJECT)
        if node.type == "range_test":
            return self.operation(node.children[0].type, subject, self.expression(parts(node)[0]), where)
        if node.type == "type_test":
            test = java.InstanceOf(where, subject, class_name_of(parts(node)[0]).rpartition(".")[2], "")
            return test if node.children[0].type == "is" else Unary(where, "!", test)
        return self.operation("==", subject, self.expression(node), where) if has_subject else self.expression(node)

    def _try(self, node: Syntax, where: Where) -> Node:
        body, last = self._branch(child(node, "block")), child_of_type(node, "finally_block")
        if last is None:
            return body
        value = Name(where, _SUBJECT)
        attempt = java.Finally(where, java.JavaAssign(where, value, body), self.body(child(last, "block")))
        return nodes.Block(where, [shared.Declare(where, _SUBJECT, None), attempt, value])

    def _return(self, node: Syntax, where: Where) -> Node:
        label = node.child_by_field_name("label")
        value = next((self.expression(each) for each in parts(node) if each != label), None)
        return java.Leave(where, f"return {text_of(label)}", value) if label else shared.Return(where, value)

    def _labelled(self, node: Syntax, where: Where) -> Node:
        """The grammar takes `break@outer` for the label `break` before the name `outer`."""
        label, labelled = text_of(node.children[0]).removesuffix("@"), parts(node)[-1]
        if label in ("break", "continue"):
            return java.Leave(where, f"{label} {text_of(labelled)}")
        return self.lambda_literal(labelled, label) if labelled.type == "lambda_literal" else self.expression(labelled)

    def _loop_body(self, loop: Syntax) -> Node:
        syntax = after(loop, "do" if loop.type == "do_while_statement" else ")")
        body = self.body(syntax) if syntax else shared.Compound(self.where(loop), [])
        return _with_label("continue", loop, body)

    def _for(self, node: Syntax, where: Where) -> Node:
        binding = self.binding(child(node, *_BINDINGS), Name(where, shared.ForEach.ELEMENT))
        collection = self.expression(after(node, "in") or node.children[-1])
        return _with_label("break", node, shared.ForEach(where, binding, collection, self._loop_body(node)))

    def _while(self, node: Syntax, where: Where) -> Node:
        condition, body = self.expression(part(node, "condition")), self._loop_body(node)
        return _with_label("break", node, shared.Loop(where, condition, body, None, node.type == "while_statement"))


def _with_label(jump: str, loop: Syntax, node: Node) -> Node:
    label = text_of(child_of_type(loop, "label")).removesuffix("@")
    return java.Labelled(node.where, f"{jump} {label}", node) if label else node
