"""Translates C's statements and declarations."""

from dataclasses import replace

from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Where
from frustumlab.programs.source.languages.c import declaration_nodes as c
from frustumlab.programs.source.languages.c.expressions import ExpressionTranslator, name_parts
from frustumlab.programs.source.languages.c.templates import templated
from frustumlab.programs.source.languages.c.tree import Tree, child, spelling
from frustumlab.programs.source.languages.c.type_nodes import AUTO, ParameterType
from frustumlab.programs.source.nodes import statements as shared
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Literal, Name, Series, Unreadable
from frustumlab.programs.source.nodes.functions import FunctionDefinition, Parameter
from frustumlab.programs.source.structs import CONVERSION

_WITHOUT_EFFECT = (
    "access_specifier",
    "static_assert_declaration",
    "attribute_declaration",
    "namespace_alias_definition",
)
_TYPE_SPECIFIERS = ("struct_specifier", "class_specifier", "union_specifier", "enum_specifier")
# A syntax error inside one of these is left to the statement that has it.
_BODIES = ("compound_statement", "field_declaration_list", "declaration_list", "case_statement", "else_clause")


class StatementTranslator(ExpressionTranslator):
    _is_in_function = False
    _class_name = ""

    def statements(self, syntaxes: list[Syntax]) -> list[Node]:
        return [node for syntax in syntaxes for node in self._nodes_of(syntax)]

    def statement(self, syntax: Syntax) -> Node:
        nodes = self._nodes_of(syntax)
        return nodes[0] if len(nodes) == 1 else shared.Compound(self.tree.where(syntax), nodes, has_own_scope=False)

    def _nodes_of(self, syntax: Syntax) -> list[Node]:
        where = self.tree.where(syntax)
        self.run.step(where)
        if syntax.is_error:
            whole = [part for part in syntax.named_children if part.type == "function_definition"]
            return [Unreadable(where), *self.statements(whole)]
        if _has_own_error(syntax):
            return [Unreadable(where)]
        try:
            return self._declarations(syntax, where) if _is_declaration(syntax) else [self._statement(syntax, where)]
        except (LookupError, TypeError, ValueError):
            return [Unreadable(where, "it is written in a way that is not followed")]

    def _statement(self, syntax: Syntax, where: Where) -> Node:
        match syntax.type:
            case "compound_statement":
                block = shared.Compound(where, self.statements(syntax.named_children))
                if syntax.children[-1].is_missing:
                    block.statements.insert(0, Unreadable(where, "its closing brace is missing"))
                return block
            case "expression_statement":
                expressions = self.expressions(syntax)
                return shared.ExpressionStatement(where, expressions[0]) if expressions else Series(where, [])
            case "return_statement":
                return shared.Return(where, *self.expressions(syntax))
            case "break_statement":
                return shared.Break(where)
            case "continue_statement":
                return shared.Continue(where)
            case "throw_statement":
                return shared.Throw(where)
            case "try_statement":
                return self.statement(child(syntax, "body"))
            case "labeled_statement" | "else_clause" | "attributed_statement" | "init_statement":
                return self.statement(syntax.named_children[-1])
            case "if_statement":
                before, condition = self._condition(syntax)
                alternative = syntax.child_by_field_name("alternative")
                otherwise = self.statement(alternative) if alternative else None
                choice = shared.If(where, condition, self.statement(child(syntax, "consequence")), otherwise)
                return shared.Compound(where, [*before, choice]) if before else choice
            case "switch_statement":
                before, value = self._condition(syntax)
                cases = [self._case(case) for case in child(syntax, "body").named_children]
                return shared.Compound(where, [*before, shared.Switch(where, value, cases)])
            case "while_statement" | "do_statement":
                before, condition = self._condition(syntax)
                body = self.statement(child(syntax, "body"))
                tests_first = syntax.type == "while_statement"
                return shared.Loop(where, Series(condition.where, [*before, condition]), body, None, tests_first)
            case "for_statement":
                return self._for(syntax, where)
            case "for_range_loop":
                declared = self.declared(self.field(syntax, "type"), child(syntax, "declarator"))
                element = Name(where, shared.ForEach.ELEMENT)
                name = spelling(declared.name)
                binding = c.DeclareVariable(where, name, declared.type, "", element, None, declared.is_reference)
                return shared.ForEach(
                    where, binding, self.field(syntax, "right"), self.statement(child(syntax, "body"))
                )
        return shared.ExpressionStatement(where, self.expression(syntax))

    def _condition(self, syntax: Syntax) -> tuple[list[Node], Node]:
        """What the brackets declare, and their value."""
        clause = child(syntax, "condition")
        if clause.type != "condition_clause":
            return [], self.expression(clause)
        before = self.statements(clause.children_by_field_name("initializer"))
        value = child(clause, "value")
        if value.type != "declaration":
            return before, self.expression(value)
        variable = self._variable(value, self.field(value, "type"), child(value, "declarator"))
        variable.value = self.field(value, "value")
        return [*before, variable], Name(variable.where, variable.name)

    def _case(self, syntax: Syntax) -> tuple[Node | None, list[Node]]:
        if syntax.type != "case_statement":
            raise ValueError
        label = syntax.child_by_field_name("value")
        statements = self.statements([part for part in syntax.named_children if part != label])
        return self.expression(label) if label else None, statements

    def _for(self, syntax: Syntax, where: Where) -> Node:
        condition, update = (syntax.child_by_field_name(name) for name in ("condition", "update"))
        loop = shared.Loop(
            where,
            self.expression(condition) if condition else None,
            self.statement(child(syntax, "body")),
            self.expression(update) if update else None,
        )
        return shared.Compound(where, [*self.statements(syntax.children_by_field_name("initializer")), loop])

    def _declarations(self, syntax: Syntax, where: Where) -> list[Node]:
        match syntax.type:
            case "declaration" | "field_declaration":
                return self._variables(syntax)
            case "function_definition":
                return self._function_definition(syntax)
            case "type_definition":
                base = self.field(syntax, "type")
                aliases = [self.declared(base, part) for part in syntax.children_by_field_name("declarator")]
                return [c.DefineAlias(where, spelling(alias.name), alias.type) for alias in aliases]
            case "alias_declaration":
                return [c.DefineAlias(where, spelling(child(syntax, "name")), self.field(syntax, "type"))]
            case "using_declaration":
                # The names of libraries and namespaces are found without it.
                return []
            case "namespace_definition" | "linkage_specification":
                body = child(syntax, "body")
                members = self.statements(body.named_children if body.type == "declaration_list" else [body])
                name = spelling(syntax.child_by_field_name("name"))
                return [c.DefineNamespace(where, name, members)] if name else members
            case "template_declaration":
                parameters = dict(map(self._template_parameter, child(syntax, "parameters").named_children))
                declaration = syntax.named_children[-1]
                class_name = declaration.child_by_field_name("name")
                if not parameters or (class_name and class_name.type == "template_type"):
                    return [Unreadable(where, "a template's specialisation is not followed")]
                return [templated(node, parameters, where) for node in self._nodes_of(declaration)]
            case "friend_declaration":
                functions = self.statements([part for part in syntax.children if part.type == "function_definition"])
                return [Series(where, functions)]
        return [self.defined_type(syntax)] if syntax.child_by_field_name("body") else []

    def _template_parameter(self, syntax: Syntax) -> tuple[str, Node | None]:
        """Its name and its default."""
        if "variadic" in syntax.type or syntax.type.startswith("template"):
            raise ValueError
        default = syntax.child_by_field_name("default_type") or syntax.child_by_field_name("default_value")
        name = syntax.child_by_field_name("declarator") or syntax.named_children[0]
        return spelling(name), self.expression(default) if default else None

    def _variables(self, syntax: Syntax) -> list[Node]:
        type_syntax = syntax.child_by_field_name("type")
        base = self.expression(type_syntax) if type_syntax else Literal(self.tree.where(syntax), AUTO)
        declarators = syntax.children_by_field_name("declarator")
        if not declarators:
            return [base]
        nodes: list[Node] = []
        for declarator in declarators:
            declared = self.declared(base, declarator)
            if declared.name and declared.name.type == "structured_binding_declarator":
                names = [spelling(name) for name in declared.name.named_children]
                nodes.append(c.BindParts(base.where, names, self.field(declarator, "value"), declared.is_reference))
            elif declared.parameters and not self._is_construction(declared.parameters, declarator):
                nodes.append(c.DeclareFunction(base.where, self._function(syntax, base, declarator)))
            elif "extern" not in _storage_classes(syntax) or declarator.type == "init_declarator":
                nodes.append(self._variable(syntax, base, declarator))
        return nodes

    def _variable(self, syntax: Syntax, base: Node, declarator: Syntax) -> c.DeclareVariable:
        declared = self.declared(base, declarator)
        if declared.name is None or declared.name.type == "structured_binding_declarator":
            raise ValueError
        *owners, name = name_parts(declared.name)[0]
        type_name = spelling(syntax.child_by_field_name("type"))[:80]
        is_single = len(syntax.children_by_field_name("declarator")) == 1
        variable = c.DeclareVariable(
            self.tree.where(syntax if is_single else declarator), name, declared.type, type_name
        )
        variable.owners = owners
        variable.is_reference = declared.is_reference
        is_global = not self._is_in_function and not self._class_name
        variable.is_static = is_global or "static" in _storage_classes(syntax)
        value = declarator.child_by_field_name("value") or _default_after(declarator)
        if declared.parameters:
            variable.arguments = self._parameters_as_arguments(declared.parameters)
        elif value and value.type == "argument_list":
            variable.arguments = self.expressions(value)
        elif value:
            variable.value = self.expression(value)
        return variable

    def _is_construction(self, parameters: Syntax, declarator: Syntax) -> bool:
        """Whether `T name(a, b);` makes a variable. The parser takes it for a prototype."""
        if self._class_name and not self._is_in_function:
            return False
        kinds = [child(part, "type").type for part in parameters.named_children if part.child_by_field_name("type")]
        if not kinds or any(kind not in ("type_identifier", "qualified_identifier") for kind in kinds):
            return False
        is_named = any(part.child_by_field_name("declarator") for part in parameters.named_children)
        is_void = declarator.prev_named_sibling is not None and spelling(declarator.prev_named_sibling) == "void"
        is_upper_case = all(spelling(part).isupper() for part in parameters.named_children)
        return not is_void and (self._is_in_function or (is_upper_case and not is_named))

    def _parameters_as_arguments(self, parameters: Syntax) -> list[Node]:
        tokens = self.tree.tokens_in(parameters)
        before = [replace(tokens[0], spelling=word) for word in ("_", "=", "f")]
        tree = Tree([*before, *tokens, replace(tokens[-1], spelling=";")])
        call = child(tree.root.named_children[0].named_children[0], "right")
        return StatementTranslator(tree, self.run).expressions(child(call, "arguments"))

    def _function_definition(self, syntax: Syntax) -> list[Node]:
        body = syntax.child_by_field_name("body")
        if body is None:
            return []
        where, declarator = self.tree.where(syntax), child(syntax, "declarator")
        type_syntax = syntax.child_by_field_name("type")
        base = self.expression(type_syntax) if type_syntax else Literal(where, AUTO)
        definition = self._function(syntax, base, declarator)
        definition.body = self._body(body)
        name = self.declared(base, declarator).name
        owners = name_parts(name)[0][:-1] if name else []
        if definition.name == (owners[-1] if owners else self._class_name):
            lists = [part for part in syntax.named_children if part.type == "field_initializer_list"]
            fields = [part.named_children for field_list in lists for part in field_list.named_children]
            initialisers = [(spelling(parts[0]).partition("<")[0], self.arguments(parts[-1])) for parts in fields]
            definition.body = shared.Compound(
                where, [c.InitialiseFields(where, definition.name, initialisers), definition.body]
            )
        return [c.DefineFunction(where, definition, owners)]

    def _function(self, syntax: Syntax, base: Node, declarator: Syntax) -> FunctionDefinition:
        """With an empty body."""
        where, declared = self.tree.where(syntax), self.declared(base, declarator)
        name = name_parts(declared.name)[0][-1] if declared.name else "a lambda"
        if declarator.type == "operator_cast":
            name = CONVERSION
        parameters = []
        for part in declared.parameters.named_children if declared.parameters else []:
            if spelling(part) != "void":
                parameters.append(self._parameter(part))
        if declared.parameters and spelling(declared.parameters).endswith("...)"):
            parameters.append(Parameter(where, "...", is_rest=True))
        return FunctionDefinition(where, name, parameters, Series(where, []), declared.type, declared.is_reference)

    def _parameter(self, syntax: Syntax) -> Parameter:
        where = self.tree.where(syntax)
        declared = self.declared(self.field(syntax, "type"), syntax.child_by_field_name("declarator"))
        default = syntax.child_by_field_name("default_value")
        parameter_type = declared.type if declared.is_reference else ParameterType(where, declared.type)
        default_node = self.expression(default) if default else None
        return Parameter(where, spelling(declared.name), parameter_type, default_node, declared.is_reference)

    def _body(self, syntax: Syntax) -> Node:
        was_in_function = self._is_in_function
        self._is_in_function = True
        body = self.statement(syntax)
        self._is_in_function = was_in_function
        return body

    def lambda_function(self, syntax: Syntax) -> Node:
        where, declarator = self.tree.where(syntax), syntax.child_by_field_name("declarator")
        definition = FunctionDefinition(where, "a lambda", [], Series(where, []), Literal(where, AUTO))
        if declarator:
            definition = self._function(syntax, Literal(where, AUTO), declarator)
        definition.body = self._body(child(syntax, "body"))
        return definition

    def defined_type(self, syntax: Syntax) -> Node:
        where, name = self.tree.where(syntax), spelling(syntax.child_by_field_name("name"))
        parts = child(syntax, "body").named_children
        if syntax.type == "enum_specifier":
            values = [(spelling(child(part, "name")), part.child_by_field_name("value")) for part in parts]
            enumerators = [(word, self.expression(value) if value else None) for word, value in values]
            return c.DefineEnum(where, name, syntax.children[1].type in ("class", "struct"), enumerators)
        clauses = [part for part in syntax.named_children if part.type == "base_class_clause"]
        bases = [part for clause in clauses for part in clause.named_children if part.type != "access_specifier"]
        outer = self._class_name, self._is_in_function
        self._class_name, self._is_in_function = name or "struct", False
        members = self.statements(parts)
        self._class_name, self._is_in_function = outer
        is_union = syntax.type == "union_specifier"
        return c.DefineStruct(where, name, is_union, [self.expression(base) for base in bases], members)


def _is_declaration(syntax: Syntax) -> bool:
    is_named_so = syntax.type.endswith(("declaration", "definition", "linkage_specification"))
    return is_named_so or syntax.type in _WITHOUT_EFFECT or syntax.type in _TYPE_SPECIFIERS


def _has_own_error(syntax: Syntax) -> bool:
    """Whether it has a syntax error outside the statements that are nested in it."""
    if not syntax.has_error or syntax.type in _BODIES:
        return False
    for part in syntax.children:
        is_nested = part.type.endswith("_statement") or part.type in ("for_range_loop", "function_definition")
        if part.is_error or part.is_missing or (not is_nested and _has_own_error(part)):
            return True
    return False


def _storage_classes(syntax: Syntax) -> list[str]:
    return [spelling(part) for part in syntax.children if part.type == "storage_class_specifier"]


def _default_after(declarator: Syntax) -> Syntax | None:
    """A field's default value, which the tree has beside its declarator."""
    following = declarator.next_named_sibling
    defaults = declarator.parent.children_by_field_name("default_value") if declarator.parent else []
    return following if following in defaults else None
