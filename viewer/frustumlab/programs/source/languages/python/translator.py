"""Translates Python's statements from tree-sitter's tree to nodes."""

from collections.abc import Callable

from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.languages.python.expression_translator import ExpressionTranslator, children
from frustumlab.programs.source.languages.python.imports import ImportAll, Imported, Importer
from frustumlab.programs.source.languages.python.statements import (
    Assert,
    ClassDefinition,
    Decoration,
    Delete,
    LoopBinding,
    Raise,
    Try,
    With,
)
from frustumlab.programs.source.languages.python.targets import Binding, Variable
from frustumlab.programs.source.languages.syntax import text_of
from frustumlab.programs.source.limits import FAILURES
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Binary, Literal, Logical, Member, Name, Unreadable
from frustumlab.programs.source.nodes.statements import (
    Break,
    Compound,
    Continue,
    ExpressionStatement,
    ForEach,
    If,
    Loop,
    Return,
)

_PARTS_WITH_STATEMENTS = ("block", "function_definition", "class_definition", "case_clause")
_CLAUSES = ("elif_clause", "else_clause", "except_clause", "finally_clause")
_NOTHING = ("pass_statement", "future_import_statement", "type_alias_statement")


class Translator(ExpressionTranslator):
    def __init__(self, file: SourceFile, package: str, importer: Importer) -> None:
        super().__init__(file)
        self._package = package
        self._importer = importer
        self._unbroken_name = ""  # of the variable that tells the loop in hand to run its else
        self._statements: dict[str, Callable[[Syntax, Where], Node]] = {
            "expression_statement": self._expression_statement,
            "return_statement": lambda syntax, where: Return(where, *self.expressions(syntax)),
            "print_statement": lambda syntax, where: Literal(where, None),  # of Python 2
            "break_statement": self._break,
            "continue_statement": lambda syntax, where: Continue(where),
            "raise_statement": lambda syntax, where: Raise(where, next(iter(self.expressions(syntax)), None)),
            "assert_statement": lambda syntax, where: Assert(where, self.expressions(syntax)[0]),
            "delete_statement": self._delete,
            "global_statement": self._declaration,
            "nonlocal_statement": self._declaration,
            "if_statement": self._if,
            "for_statement": self._loop,
            "while_statement": self._loop,
            "try_statement": self._try,
            "with_statement": self._with,
            "match_statement": self._match,
            "function_definition": self._defining,
            "class_definition": self._defining,
            "decorated_definition": self._defining,
            "import_statement": self._import,
            "import_from_statement": self._import_from,
        }

    def block(self, syntax: Syntax) -> Node:
        return Compound(self.where(syntax), [self._statement(child) for child in children(syntax)], has_own_scope=False)

    def _statement(self, syntax: Syntax) -> Node:
        where = self.where(syntax)
        if syntax.type in _NOTHING:
            return Literal(where, None)
        if syntax.is_error and all(child.type in self._statements for child in children(syntax)[:1]):
            statements = [self._statement(child) for child in children(syntax) if child.type in self._statements]
            return Compound(where, statements, has_own_scope=False)
        if syntax.type not in self._statements or _has_error_outside_blocks(syntax):
            return self._unread_statement(syntax)
        function, unbroken_name = self.function, self._unbroken_name
        try:
            return self._statements[syntax.type](syntax, where)
        except FAILURES:  # the grammar accepts some shapes that Python does not
            self.function, self._unbroken_name = function, unbroken_name
            return Unreadable(where)

    def _unread_statement(self, syntax: Syntax) -> Node:
        """What it would have assigned to becomes unknown."""
        assignment = next((child for child in children(syntax) if child.type == "assignment"), None)
        left = assignment.child_by_field_name("left") if assignment else None
        if left and not left.has_error:
            return Binding(self.where(syntax), self.target(left), self.unreadable(syntax))
        return self.unreadable(syntax)

    def _body(self, syntax: Syntax) -> Node:
        block = next((child for child in syntax.children if child.type == "block"), None)
        return self.block(block) if block else Unreadable(self.where(syntax))

    def _clause(self, syntax: Syntax, kind: str) -> Node | None:
        return next((self._body(child) for child in syntax.children if child.type == kind), None)

    def _expression_statement(self, syntax: Syntax, where: Where) -> Node:
        statements: list[Node] = [ExpressionStatement(where, each) for each in self.expressions(syntax)]
        return statements[0] if len(statements) == 1 else Compound(where, statements, has_own_scope=False)

    def _break(self, syntax: Syntax, where: Where) -> Node:
        if not self._unbroken_name:
            return Break(where)
        note = Binding(where, Variable(where, self._unbroken_name), Literal(where, False))
        return Compound(where, [note, Break(where)], has_own_scope=False)

    def _delete(self, syntax: Syntax, where: Where) -> Node:
        [listed] = children(syntax)
        targets = children(listed) if listed.type == "expression_list" else [listed]
        return Compound(where, [Delete(where, self.target(target)) for target in targets], has_own_scope=False)

    def _declaration(self, syntax: Syntax, where: Where) -> Node:
        for name in children(syntax):
            self.function.declarations[text_of(name)] = syntax.type.removesuffix("_statement")
        return Literal(where, None)

    def _if(self, syntax: Syntax, where: Where) -> Node:
        clauses = [syntax, *(child for child in syntax.children if child.type == "elif_clause")]
        branches = [(self.where(each), self.field(each, "condition"), self._body(each)) for each in clauses]
        result = self._clause(syntax, "else_clause")
        for branch in reversed(branches):
            result = If(*branch, result)
        assert result
        return result

    def _loop(self, syntax: Syntax, where: Where) -> Node:
        otherwise = self._clause(syntax, "else_clause")
        outer_name = self._unbroken_name
        name = self._unbroken_name = f"<loop at {syntax.start_byte}>" if otherwise else ""
        body = self._body(syntax)
        self._unbroken_name = outer_name
        if syntax.type == "while_statement":
            loop: Node = Loop(where, self.field(syntax, "condition"), body)
        else:
            binding = LoopBinding(where, self.target(syntax.child_by_field_name("left")))
            loop = ForEach(where, binding, self.field(syntax, "right"), body, has_own_scope=False)
        if otherwise is None:
            return loop
        start = Binding(where, Variable(where, name), Literal(where, True))
        return Compound(where, [start, loop, If(where, Name(where, name), otherwise)], has_own_scope=False)

    def _try(self, syntax: Syntax, where: Where) -> Node:
        body = self._body(syntax)
        handlers: list[tuple[Node | None, Node | None, Node]] = []
        for clause in syntax.children:
            if clause.type == "except_clause":
                caught = children(clause)[0]
                kind, target = (None, None) if caught.type == "block" else self._aliased(caught)
                handlers.append((kind, target, self._body(clause)))
        return Try(where, body, handlers, self._clause(syntax, "else_clause"), self._clause(syntax, "finally_clause"))

    def _aliased(self, syntax: Syntax) -> tuple[Node, Node | None]:
        if syntax.type != "as_pattern":
            return self.expression(syntax), None
        return self.expression(children(syntax)[0]), self.target(syntax.child_by_field_name("alias"))

    def _with(self, syntax: Syntax, where: Where) -> Node:
        result = self._body(syntax)
        for item in reversed(children(children(syntax)[0])):
            result = With(where, *self._aliased(children(item)[0]), result)
        return result

    def _match(self, syntax: Syntax, where: Where) -> Node:
        """Only patterns that are constants are followed."""
        subject = f"<subject at {syntax.start_byte}>"
        result: Node = Literal(where, None)
        for case in reversed(children(syntax.child_by_field_name("body"))):
            pattern, *others = children(case)
            test = self._pattern(pattern, Name(where, subject)) if len(others) == 1 else self.unreadable(case)
            result = If(self.where(case), test, self._body(case), result)
        start = Binding(where, Variable(where, subject), self.field(syntax, "subject"))
        return Compound(where, [start, result], has_own_scope=False)

    def _pattern(self, syntax: Syntax, subject: Node) -> Node:
        where, parts = self.where(syntax), children(syntax)
        if text_of(syntax) == "_":
            return Literal(where, True)
        if text_of(syntax).startswith("-"):
            return self.unreadable(syntax)
        if syntax.type in ("case_pattern", "union_pattern") and parts:
            test = self._pattern(parts[0], subject)
            for part in parts[1:]:
                test = Logical(where, False, test, self._pattern(part, subject))
            return test
        if syntax.type != "dotted_name" or len(parts) == 1:
            return Binary(where, "==", subject, self.expression(syntax))
        value = self.expression(parts[0])
        for part in parts[1:]:
            value = Member(where, value, text_of(part))
        return Binary(where, "==", subject, value)

    def _defining(self, syntax: Syntax, where: Where) -> Node:
        defined = syntax.child_by_field_name("definition") or syntax
        name = text_of(defined.child_by_field_name("name"))
        if defined.type == "class_definition":
            value = self._class(defined, name)
        else:
            value = self.definition(defined, name, lambda: self._body(defined))
        for decorator in reversed([child for child in syntax.children if child.type == "decorator"]):
            [applied] = self.expressions(decorator)
            value = Decoration(self.where(decorator), applied, text_of(decorator)[1:].strip(), value)
        return Binding(where, self.variable(name, where), value)

    def _class(self, syntax: Syntax, name: str) -> Node:
        listed = children(syntax.child_by_field_name("superclasses"))
        bases = [self.expression(base) for base in listed if base.type != "keyword_argument"]
        parts = [part for statement in children(syntax.child_by_field_name("body")) for part in children(statement)]
        typed = [part for part in parts if part.type == "assignment" and part.child_by_field_name("type")]
        annotated = [text_of(part.child_by_field_name("left")) for part in typed]
        return ClassDefinition(self.where(syntax), name, bases, self._body(syntax), annotated)

    def _imported_names(self, syntax: Syntax) -> list[tuple[str, str]]:
        """Each with its alias, if it has one."""
        return [
            (text_of(child.child_by_field_name("name") or child), text_of(child.child_by_field_name("alias")))
            for child in syntax.children_by_field_name("name")
        ]

    def _import(self, syntax: Syntax, where: Where) -> Node:
        bindings: list[Node] = []
        for name, alias in self._imported_names(syntax):
            module = Imported(where, self._importer, name, gives_package=not alias)
            bindings.append(Binding(where, self.variable(alias or name.partition(".")[0], where), module))
        return Compound(where, bindings, has_own_scope=False)

    def _import_from(self, syntax: Syntax, where: Where) -> Node:
        module = text_of(syntax.child_by_field_name("module_name"))
        if levels := len(module) - len(module.lstrip(".")):
            packages = self._package.split(".")
            module = ".".join([*packages[: len(packages) - levels + 1], module.lstrip(".")]).strip(".")
        if any(child.type == "wildcard_import" for child in syntax.children):
            return ImportAll(where, Imported(where, self._importer, module))
        bindings: list[Node] = [
            Binding(where, self.variable(alias or name, where), Imported(where, self._importer, module, name))
            for name, alias in self._imported_names(syntax)
        ]
        return Compound(where, bindings, has_own_scope=False)


def _has_error_outside_blocks(syntax: Syntax) -> bool:
    """An error between the header and the body, or after the body, costs only its own text."""
    is_in_header = True
    for child in syntax.children:
        if child.type in _CLAUSES or child.type in _PARTS_WITH_STATEMENTS[1:]:
            if _has_error_outside_blocks(child):
                return True
        elif child.has_error and child.type != "block" and is_in_header:
            return True
        is_in_header = is_in_header and child.type != ":"
    return False
