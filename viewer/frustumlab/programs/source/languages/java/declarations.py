"""Translates a Java file: its imports, its classes, and whatever stands outside them."""

from dataclasses import dataclass, field

import tree_sitter_java
from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.languages.java.classes import (
    ClassDefinition,
    ConstructorCall,
    EnumConstant,
    Members,
    MethodDefinition,
    OwnMember,
)
from frustumlab.programs.source.languages.java.statements import StatementTranslator
from frustumlab.programs.source.languages.java.tree import (
    class_name_of,
    has_own_error,
    modifiers_of,
    parse_without_broken_lines,
    type_named,
)
from frustumlab.programs.source.languages.syntax import child_of_type, part, parts, text_of
from frustumlab.programs.source.limits import FAILURES
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Assign, Literal, Name, Unreadable
from frustumlab.programs.source.nodes.statements import Compound, Return
from frustumlab.programs.source.parsing import without_fences

_CLASSES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")


@dataclass
class Unit:
    """What one file declares."""

    package: str = ""
    imports: list[str] = field(default_factory=list)  # as "a.b.C" or "a.b.*"
    static_imports: list[str] = field(default_factory=list)
    classes: list[ClassDefinition] = field(default_factory=list)
    methods: list[MethodDefinition] = field(default_factory=list)
    statements: list[Node] = field(default_factory=list)
    broken_lines: list[Node] = field(default_factory=list)
    constructed_names: set[str] = field(default_factory=set)


def translate(file: SourceFile) -> Unit:
    root, broken_lines = parse_without_broken_lines(without_fences(file), tree_sitter_java.language())
    unit = _Translator(file).unit(root)
    unit.broken_lines = [Unreadable(file.where(*span)) for span in broken_lines]
    return unit


class _Translator(StatementTranslator):
    def __init__(self, file: SourceFile) -> None:
        super().__init__(file)
        self.statement_translators.update(dict.fromkeys(_CLASSES, self._class))

    def unit(self, root: Syntax) -> Unit:
        unit = Unit(constructed_names=self.constructed_names)
        for node in [root] if root.is_error else parts(root):
            try:
                self._add_to_unit(node, unit)
            except FAILURES:
                unit.statements.append(Unreadable(self.where(node)))
        return unit

    def anonymous_class(self, body: Syntax, base_name: str) -> ClassDefinition:
        where = self.where(body)
        bases = [self.class_named(base_name, where)]
        definition = ClassDefinition(where, "", bases, [base_name.rpartition(".")[2]], has_superclass=True)
        self._add_members(body, definition)
        return definition

    def _add_to_unit(self, node: Syntax, unit: Unit) -> None:
        if node.type == "package_declaration":
            unit.package = text_of(parts(node)[-1])
        elif node.type == "import_declaration" and not node.has_error:
            imports = unit.static_imports if child_of_type(node, "static") else unit.imports
            imports.append(".".join(text_of(child) for child in parts(node)))
        elif node.type == "method_declaration" and not has_own_error(part(node, "parameters")):
            unit.methods.append(self._method(node))
        elif node.type in _CLASSES:
            unit.classes.append(self._class(node, self.where(node)))
        elif node.type != "annotation_type_declaration":
            unit.statements.append(self.statement(node))

    def _class(self, node: Syntax, where: Where) -> ClassDefinition:
        definition = ClassDefinition(where, text_of(part(node, "name")))
        superclass = parts(node.child_by_field_name("superclass"))
        interfaces = parts(child_of_type(node, "super_interfaces", "extends_interfaces"))
        for base in superclass + (parts(interfaces[0]) if interfaces else []):
            definition.bases.append(self.class_named(class_name_of(base), self.where(base)))
            definition.base_names.append(class_name_of(base).rpartition(".")[2])
        definition.has_superclass = bool(superclass)
        definition.is_abstract = "abstract" in modifiers_of(node) or node.type == "interface_declaration"
        definition.is_inner = node.type == "class_declaration" and "static" not in modifiers_of(node)
        if has_own_error(node):
            definition.statics.initialisers.append(Unreadable(self.where(part(node, "name"))))
        self._add_members(part(node, "body"), definition)
        if node.type == "record_declaration":
            self._add_components(node, definition)
        return definition

    def _add_members(self, body: Syntax, definition: ClassDefinition) -> None:
        for node in parts(body):
            try:
                self._add_member(node, definition)
            except FAILURES:
                definition.statics.initialisers.append(Unreadable(self.where(node)))

    def _add_member(self, node: Syntax, definition: ClassDefinition) -> None:
        where = self.where(node)
        if node.type in _CLASSES:
            definition.classes.append(self._class(node, where))
        elif node.type == "enum_body_declarations":
            self._add_members(node, definition)
        elif has_own_error(node):
            definition.statics.initialisers.append(Unreadable(where))
        elif node.type in ("field_declaration", "constant_declaration"):
            is_static = "static" in modifiers_of(node) or node.type == "constant_declaration"
            self._add_fields(node, definition.statics if is_static else definition.fields)
        elif node.type == "method_declaration" and node.child_by_field_name("body"):
            definition.methods.append(self._method(node))
        elif node.type == "constructor_declaration":
            definition.constructors.append(self._constructor(node))
        elif node.type == "static_initializer":
            definition.statics.initialisers.append(self.statement(parts(node)[0]))
        elif node.type == "block":
            definition.fields.initialisers.append(self.statement(node))
        elif node.type == "enum_constant":
            arguments, body = node.child_by_field_name("arguments"), node.child_by_field_name("body")
            construction = self.construction(definition.name, arguments, body, where)
            definition.statics.initialisers.append(EnumConstant(where, text_of(part(node, "name")), construction))

    def _add_fields(self, node: Syntax, members: Members) -> None:
        for declarator in node.children_by_field_name("declarator"):
            name, where = text_of(part(declarator, "name")), self.where(declarator)
            members.types[name] = type_named(part(node, "type"), declarator.child_by_field_name("dimensions"))
            if value := declarator.child_by_field_name("value"):
                target = Name(self.where(part(declarator, "name")), name)
                members.initialisers.append(Assign(where, target, self.value_for(members.types[name], value)))

    def _method(self, node: Syntax) -> MethodDefinition:
        where, modifiers = self.where(node), modifiers_of(node)
        name = text_of(part(node, "name")) or text_of(part(node, "type"))  # a constructor without its class
        parameters, body = self.parameters(part(node, "parameters")), self.statement(part(node, "body"))
        result_type = Literal(where, type_named(part(node, "type"), node.child_by_field_name("dimensions")))
        return MethodDefinition(
            where,
            name,
            parameters,
            body,
            result_type,
            is_static="static" in modifiers,
            is_private="private" in modifiers,
        )

    def _constructor(self, node: Syntax) -> MethodDefinition:
        where, children = self.where(node), parts(part(node, "body"))
        first = ConstructorCall(where, False, [])
        if children and children[0].type == "explicit_constructor_invocation":
            call = children.pop(0)
            arguments = self.expressions(part(call, "arguments"))
            first = ConstructorCall(self.where(call), part(call, "constructor").type == "this", arguments)
        body = Compound(where, [first, *self.statements(children)])
        return MethodDefinition(where, text_of(part(node, "name")), self.parameters(part(node, "parameters")), body)

    def _add_components(self, record: Syntax, definition: ClassDefinition) -> None:
        """A record's fields, their methods, and the constructor that sets them."""
        where, components = self.where(record), part(record, "parameters")
        compact = child_of_type(part(record, "body"), "compact_constructor_declaration")
        statements = [self.statement(part(compact, "body"))] if compact else []
        for component in parts(components):
            name, place = text_of(part(component, "name")), self.where(component)
            definition.fields.types[name] = type_named(part(component, "type"))
            definition.methods.append(MethodDefinition(place, name, [], Return(place, Name(place, name))))
            statements.append(Assign(place, OwnMember(place, name), Name(place, name)))
        body = Compound(where, statements)
        definition.constructors.append(MethodDefinition(where, definition.name, self.parameters(components), body))
