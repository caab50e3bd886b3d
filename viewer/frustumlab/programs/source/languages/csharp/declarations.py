"""Translates a C# file: its classes, and whatever stands outside them. Namespaces are ignored."""

import re

import tree_sitter_c_sharp
from tree_sitter import Node as Syntax

from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.languages.csharp.nodes import DeclareProperty, SetElsewhere
from frustumlab.programs.source.languages.csharp.statements import WITHOUT_EFFECT, StatementTranslator
from frustumlab.programs.source.languages.csharp.types import INFERRED, StructDefinition, type_named
from frustumlab.programs.source.languages.java.classes import (
    ClassDefinition,
    ConstructorCall,
    Members,
    MethodDefinition,
)
from frustumlab.programs.source.languages.java.declarations import Unit
from frustumlab.programs.source.languages.java.nodes import DeclareTyped
from frustumlab.programs.source.languages.java.tree import class_name_of, has_own_error, parse_without_broken_lines
from frustumlab.programs.source.languages.syntax import child_of_type, part, parts, text_of
from frustumlab.programs.source.limits import FAILURES
from frustumlab.programs.source.memory import Scalar
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Assign, Literal, Name, Unreadable
from frustumlab.programs.source.nodes.functions import FunctionDefinition, Parameter
from frustumlab.programs.source.nodes.statements import Compound, Return
from frustumlab.programs.source.parsing import without_fences

_ELLIPSIS_LINE = re.compile(rb"^[ \t]*\.{3,}[ \t]*(?=\r?$)", re.MULTILINE)  # the grammar takes it for a range
_IGNORED = (*WITHOUT_EFFECT, "using_directive", "file_scoped_namespace_declaration", "interface_declaration")
_TYPES = ("class_declaration", "struct_declaration", "enum_declaration")
_NOT_FOLLOWED = "this kind of declaration is not followed"


def translate(file: SourceFile) -> Unit:
    data = without_fences(file)
    ellipses = [match.span() for match in _ELLIPSIS_LINE.finditer(data)]
    data = _ELLIPSIS_LINE.sub(lambda match: b" " * len(match[0]), data)
    root, broken_lines = parse_without_broken_lines(data, tree_sitter_c_sharp.language())
    translator = _Translator(file, _changed_names(root))
    unit = Unit(constructed_names=translator.constructed_names)
    translator.add_to_unit([root] if root.is_error else parts(root), unit)
    unit.broken_lines = [Unreadable(file.where(*span)) for span in ellipses + broken_lines]
    return unit


def _changed_names(root: Syntax) -> set[str]:
    """Every name in something that is assigned to, counted up or down, or passed with `out`."""
    names, pending = set(), [(root, False)]
    while pending:
        node, is_target = pending.pop()
        if node.type == "identifier" and is_target:
            names.add(text_of(node))
        is_target = is_target or child_of_type(node, "++", "--", "out") is not None
        left = node.child_by_field_name("left") if node.type == "assignment_expression" else None
        pending += [(child, is_target or child == left) for child in node.named_children]
    return names


def _modifiers(node: Syntax) -> set[str]:
    return {text_of(child) for child in node.children if child.type == "modifier"}


class _Translator(StatementTranslator):
    def __init__(self, file: SourceFile, changed_names: set[str]) -> None:
        super().__init__(file)
        self._changed_names = changed_names

    def add_to_unit(self, children: list[Syntax], unit: Unit) -> None:
        for node in children:
            self.is_in_class = False
            try:
                if node.type in ("global_statement", "declaration_list"):
                    self.add_to_unit(parts(node), unit)
                elif node.type == "namespace_declaration":
                    self.add_to_unit(parts(node)[1:], unit)
                elif node.type in _TYPES:
                    unit.classes.append(self._class(node))
                elif node.type in ("local_function_statement", "method_declaration") and not has_own_error(node):
                    unit.methods.append(self._method(node))
                elif node.type not in _IGNORED:
                    unit.statements.append(self.statement(node))
            except FAILURES:
                unit.statements.append(Unreadable(self.where(node)))

    def _class(self, node: Syntax) -> ClassDefinition:
        self.is_in_class = True
        kind = StructDefinition if node.type == "struct_declaration" else ClassDefinition
        definition = kind(self.where(node), text_of(part(node, "name")))
        if node.type == "enum_declaration":
            self._add_constants(part(node, "body"), definition.statics)
            return definition
        for base in parts(child_of_type(node, "base_list")):
            definition.base_names.append(class_name_of(base).rpartition(".")[2])
            definition.bases.append(Name(self.where(base), definition.base_names[-1]))
        definition.has_superclass = bool(definition.bases)
        definition.is_abstract = "abstract" in _modifiers(node)
        unread = [child for child in parts(node) if child.is_error or child.type == "parameter_list"]
        for member in unread + parts(part(node, "body")):
            try:
                self._add_member(member, definition)
            except FAILURES:
                definition.statics.initialisers.append(Unreadable(self.where(member)))
        return definition

    def _add_constants(self, body: Syntax, members: Members) -> None:
        number = 0
        for node in parts(body):
            if value := node.child_by_field_name("value"):
                number = int(text_of(value), 0)
            where, name = self.where(node), text_of(part(node, "name"))
            members.initialisers.append(DeclareTyped(where, name, INFERRED, Literal(where, number)))
            number += 1

    def _add_member(self, node: Syntax, definition: ClassDefinition) -> None:
        where = self.where(node)
        members = definition.statics if _modifiers(node) & {"static", "const"} else definition.fields
        if node.type in _TYPES:
            definition.classes.append(self._class(node))
        elif has_own_error(node):
            definition.statics.initialisers.append(Unreadable(where))
        elif node.type == "field_declaration":
            for variable in self.variables(parts(node)[-1]):
                self._add_field(variable, members)
        elif node.type == "property_declaration":
            self._add_property(node, members)
        elif node.type == "method_declaration":
            if node.child_by_field_name("body"):
                definition.methods.append(self._method(node))
        elif node.type == "constructor_declaration" and members is definition.fields:
            definition.constructors.append(self._constructor(node))
        elif node.type not in (*_IGNORED, "destructor_declaration"):
            definition.statics.initialisers.append(Unreadable(where, _NOT_FOLLOWED))

    def _add_field(self, variable: DeclareTyped, members: Members) -> None:
        where, name, value = variable.where, variable.name, variable.value
        members.types[name] = variable.type
        if value is None and name not in self._changed_names:
            value = SetElsewhere(where, name)
        if value:
            members.initialisers.append(Assign(where, Name(where, name), value))

    def _add_property(self, node: Syntax, members: Members) -> None:
        where, name, value_type = self.where(node), text_of(part(node, "name")), type_named(part(node, "type"))
        value = node.child_by_field_name("value")
        bodies = {
            text_of(child_of_type(accessor, "get")) or "set": body
            for accessor in parts(node.child_by_field_name("accessors"))
            if (body := accessor.child_by_field_name("body"))
        }
        if value and value.type == "arrow_expression_clause":
            bodies["get"] = value
        if not bodies:
            first_value = self.value_for(value_type, value) if value else None
            self._add_field(DeclareTyped(where, name, value_type, first_value), members)
            return
        type_node = Literal(where, value_type)
        parameters = {"get": [], "set": [Parameter(where, "value", type_node)]}
        accessors = {
            kind: FunctionDefinition(where, name, parameters[kind], self._body(body), type_node)
            for kind, body in bodies.items()
        }
        members.initialisers.insert(0, DeclareProperty(where, name, accessors))

    def _body(self, node: Syntax) -> Node:
        if node.type == "arrow_expression_clause":
            return Return(self.where(node), self.expression(parts(node)[0]))
        return self.statement(node)

    def _parameters(self, node: Syntax) -> list[Parameter]:
        parameters = []
        for child in parts(part(node, "parameters")):
            where, parameter_type = self.where(child), type_named(part(child, "type"))
            default = self.value_for(parameter_type, parts(child)[-1]) if child_of_type(child, "=") else None
            is_reference = bool(_modifiers(child) & {"ref", "out"})
            if is_reference and isinstance(parameter_type, Scalar):  # so that it also takes `out var`
                parameter_type = INFERRED
            name = text_of(part(child, "name"))
            parameters.append(Parameter(where, name, Literal(where, parameter_type), default, is_reference))
        return parameters

    def _method(self, node: Syntax) -> MethodDefinition:
        where, name, body = self.where(node), text_of(part(node, "name")), self._body(part(node, "body"))
        result_type = Literal(where, type_named(node.child_by_field_name("returns") or part(node, "type")))
        is_static = "static" in _modifiers(node)
        return MethodDefinition(where, name, self._parameters(node), body, result_type, is_static=is_static)

    def _constructor(self, node: Syntax) -> MethodDefinition:
        where = self.where(node)
        first = ConstructorCall(where, False, [])
        if call := child_of_type(node, "constructor_initializer"):
            arguments = self.arguments(child_of_type(call, "argument_list"))
            first = ConstructorCall(self.where(call), child_of_type(call, "this") is not None, arguments)
        body = Compound(where, [first, self._body(part(node, "body"))])
        return MethodDefinition(where, text_of(part(node, "name")), self._parameters(node), body)
