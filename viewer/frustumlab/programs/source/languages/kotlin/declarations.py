"""Translates a Kotlin file into Java's kinds of declaration. An object's members, and a companion's, are static."""

import re

from tree_sitter import Node as Syntax

from frustumlab.programs.origins import Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.languages.java.classes import (
    AnonymousObject,
    ClassDefinition,
    ConstructorCall,
    EnumConstant,
    MethodDefinition,
    OwnMember,
)
from frustumlab.programs.source.languages.java.declarations import Unit
from frustumlab.programs.source.languages.java.nodes import DeclareTyped
from frustumlab.programs.source.languages.java.tree import class_name_of
from frustumlab.programs.source.languages.kotlin import nodes
from frustumlab.programs.source.languages.kotlin.statements import StatementTranslator
from frustumlab.programs.source.languages.kotlin.tree import (
    TYPES,
    after,
    child,
    has_own_error,
    modifiers_of,
    name_of,
    parse_without_broken_lines,
    type_named,
)
from frustumlab.programs.source.languages.syntax import child_of_type, parts, text_of
from frustumlab.programs.source.libraries.jvm.objects import INT
from frustumlab.programs.source.limits import FAILURES
from frustumlab.programs.source.memory import FLOAT32
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Assign, Invoke, Literal, Name, Series, Unreadable
from frustumlab.programs.source.nodes.functions import FunctionDefinition, Parameter
from frustumlab.programs.source.nodes.statements import Compound, Declare, Return
from frustumlab.programs.source.parsing import without_fences

_CLASSES = ("class_declaration", "object_declaration")
_CLASS_BODIES = ("class_body", "enum_class_body")
_IMPORT = re.compile(r"import\s+([\w.*`]+)(?:\s+as\s+(\w+))?")
_UNSET_SIZE = re.compile(r".*\bvar \w*(width|height|aspect|ratio)\b[^=]*=\s*0(\.0)?f?", re.IGNORECASE | re.DOTALL)


def translate(file: SourceFile) -> Unit:
    root, broken_lines = parse_without_broken_lines(without_fences(file))
    unit = _Translator(file).unit(root)
    unit.broken_lines = [Unreadable(file.where(*span)) for span in broken_lines]
    return unit


class _Translator(StatementTranslator):
    def __init__(self, file: SourceFile) -> None:
        super().__init__(file)
        self.translators |= {
            **dict.fromkeys(_CLASSES, lambda node, where: self._class(node)),
            "function_declaration": lambda node, where: Declare(where, f"{name_of(node)}()", self._function(node)),
            "anonymous_function": lambda node, where: nodes.Reference(where, self._function(node)),
            "property_declaration": self._variable,
            "object_literal": self._anonymous_object,
            "type_alias": lambda node, where: Literal(where, None),
        }

    def unit(self, root: Syntax) -> Unit:
        unit = Unit(constructed_names=self.called_names)
        for node in [root] if root.is_error else parts(root):
            try:
                self._add_to_unit(node, unit)
            except FAILURES:
                unit.statements.append(Unreadable(self.where(node)))
        return unit

    def _add_to_unit(self, node: Syntax, unit: Unit) -> None:
        if node.type == "package_header":
            unit.package = text_of(parts(node)[-1])
        elif node.type == "import" and (match := _IMPORT.match(text_of(node))):
            name = match[1].replace("`", "")
            if match[2]:
                self.aliases[match[2]] = name
            elif not name.startswith("kotlin."):
                unit.imports.append(name)
                if re.search(r"\.[A-Z]\w*\.", name):
                    unit.static_imports.append(name)
        elif node.type == "function_declaration" and not has_own_error(node):
            if child_of_type(node, "function_body"):
                unit.methods.append(self._function(node))
        elif node.type in _CLASSES:
            unit.classes.append(self._class(node))
        elif node.type == "call_expression" and re.match(r"(init|companion object)\s*\{", text_of(node)):
            unit.statements.append(self.block(parts(child(node.children[-1], "lambda_literal")), self.where(node)))
        elif node.type not in ("file_annotation", "shebang"):
            unit.statements.append(self.statement(node))

    def _parameters(self, node: Syntax | None) -> list[Parameter]:
        """The grammar has a function's `vararg` and default value beside its parameter, and a class's inside it."""
        parameters: list[Parameter] = []
        is_rest = False
        for each in parts(node):
            where = self.where(each)
            if each.type == "parameter_modifiers":
                is_rest = "vararg" in text_of(each)
            elif each.type in ("parameter", "class_parameter"):
                default = after(each, "=")
                parameter_type = Literal(where, type_named(child_of_type(each, *TYPES)))
                parameter = Parameter(
                    where, name_of(each), parameter_type, self.expression(default) if default else None
                )
                parameter.is_rest, is_rest = is_rest or "vararg" in modifiers_of(each), False
                parameters.append(parameter)
            else:
                parameters[-1].default = self.expression(each)
        return parameters

    def _function_body(self, owner: Syntax) -> Node:
        body = child(owner, "function_body")
        value = after(body, "=")
        return Return(self.where(value), self.expression(value)) if value else self.body(child(body, "block"))

    def _function(self, node: Syntax, is_static: bool = False) -> MethodDefinition:
        where, body = self.where(node), self._function_body(node)
        parameters = self._parameters(child(node, "function_value_parameters"))
        name, is_private = text_of(node.child_by_field_name("name")), "private" in modifiers_of(node)
        if child_of_type(node, "."):
            parameters.insert(0, Parameter(where, "this", Literal(where, type_named(child(node, *TYPES)))))
            body = nodes.ExtensionBody(where, name, body)
        return MethodDefinition(where, name, parameters, body, is_static=is_static, is_private=is_private)

    def _variable(self, node: Syntax, where: Where) -> Node:
        declared, value = child(node, "variable_declaration", "multi_variable_declaration"), after(node, "=")
        if declared.type == "multi_variable_declaration":
            return self.binding(declared, self.expression(value or declared))
        variable_type = type_named(child_of_type(declared, *TYPES))
        plain = DeclareTyped(where, name_of(declared), variable_type, self.expression(value) if value else None)
        computed = self._computed(node, is_member=False)
        return Series(where, [plain, computed] if value else [computed]) if computed else plain

    def _computed(self, node: Syntax, *, is_member: bool) -> Node | None:
        """None for a plain property."""
        where, name = self.where(node), name_of(child(node, "variable_declaration"))
        if child_of_type(node, "."):
            return Unreadable(where, "an extension property is not followed")
        if delegate := child_of_type(node, "property_delegate"):
            call = self.expression(parts(delegate)[0])
            if not isinstance(call, Invoke) or call.name != "lazy":
                return Unreadable(where, "this delegate is not followed")
            value = Invoke(where, call.arguments[-1], name, [])
            lazy = FunctionDefinition(where, name, [], Return(where, value))
            return nodes.ComputedProperty(where, name, lazy, None, True, is_member)
        getter, setter = (self._accessor(child_of_type(node, kind), name) for kind in ("getter", "setter"))
        return nodes.ComputedProperty(where, name, getter, setter, False, is_member) if getter or setter else None

    def _accessor(self, node: Syntax | None, name: str) -> FunctionDefinition | None:
        if node is None or not child_of_type(node, "function_body"):
            return None
        parameters = [Parameter(self.where(node), name_of(node))] if node.type == "setter" else []
        return FunctionDefinition(self.where(node), name, parameters, self._function_body(node))

    def _anonymous_object(self, node: Syntax, where: Where) -> Node:
        definition = ClassDefinition(where, "")
        arguments = self._add_bases(node, definition)
        definition.base_names = definition.base_names or ["object"]
        self._add_members(node, definition, is_static=False)
        return AnonymousObject(where, definition, arguments)

    def _class(self, node: Syntax) -> ClassDefinition:
        where, modifiers = self.where(node), modifiers_of(node)
        definition = ClassDefinition(where, name_of(node), is_inner="inner" in modifiers)
        definition.is_abstract = "abstract" in modifiers or child_of_type(node, "interface") is not None
        if has_own_error(node):
            definition.statics.initialisers.append(Unreadable(self.where(child(node, "identifier"))))
        base_call = ConstructorCall(where, False, self._add_bases(node, definition))
        primary = child_of_type(node, "primary_constructor")
        written = child(primary, "class_parameters") if primary else None
        kept = [each for each in parts(written) if child_of_type(each, "val", "var")]
        definition.fields.types |= {name_of(each): type_named(child_of_type(each, *TYPES)) for each in kept}
        if node.type == "object_declaration":
            definition.statics.initialisers.append(Declare(where, "this", Name(where, definition.name)))
        self._add_members(node, definition, is_static=node.type == "object_declaration")
        if primary or not definition.constructors:  # the initialisers see its parameters, so they are its body
            properties = [nodes.ParameterProperty(self.where(each), name_of(each)) for each in kept]
            body = Compound(where, [base_call, *properties, *definition.fields.initialisers], has_own_scope=False)
            definition.constructors.append(MethodDefinition(where, definition.name, self._parameters(written), body))
            definition.fields.initialisers = []
        return definition

    def _add_bases(self, node: Syntax, definition: ClassDefinition) -> list[Node]:
        """Returns the arguments for its superclass."""
        arguments: list[Node] = []
        for specifier in parts(child_of_type(node, "delegation_specifiers")):
            call = child_of_type(specifier, "constructor_invocation")
            name, place = class_name_of(child(call or specifier, *TYPES)), 0 if call else len(definition.bases)
            definition.bases.insert(place, self.class_named(name, self.where(specifier)))
            definition.base_names.insert(place, name.rpartition(".")[2])
            if call:
                arguments, named = self.arguments(child(call, "value_arguments"))
                if named:
                    arguments.append(Unreadable(self.where(call), "a superclass's named argument"))
                definition.has_superclass = True
        return arguments

    def _add_members(self, owner: Syntax, definition: ClassDefinition, *, is_static: bool) -> None:
        for node in parts(child_of_type(owner, *_CLASS_BODIES)):
            try:
                self._add_member(node, definition, is_static)
            except FAILURES:
                definition.statics.initialisers.append(Unreadable(self.where(node)))

    def _add_member(self, node: Syntax, definition: ClassDefinition, is_static: bool) -> None:
        where, members = self.where(node), definition.statics if is_static else definition.fields
        if node.type in _CLASSES:
            definition.classes.append(self._class(node))
        elif node.type == "companion_object":
            self._add_members(node, definition, is_static=True)
        elif has_own_error(node):
            definition.statics.initialisers.append(Unreadable(where))
        elif node.type == "property_declaration":
            declared, value = child(node, "variable_declaration"), after(node, "=")
            name = name_of(declared)
            members.types[name] = type_named(child_of_type(declared, *TYPES))
            if value and _UNSET_SIZE.fullmatch(text_of(node)):  # as in Java, a fragment may leave it to other code
                members.types[name] = FLOAT32 if value.type == "float_literal" else INT
            elif value and text_of(value) != "null":
                target = Name(self.where(declared), name) if is_static else OwnMember(self.where(declared), name)
                members.initialisers.append(Assign(where, target, self.expression(value)))
            if computed := self._computed(node, is_member=not is_static):
                members.initialisers.insert(len(members.initialisers) if value else 0, computed)
        elif node.type == "function_declaration" and child_of_type(node, "function_body"):
            definition.methods.append(self._function(node, is_static))
        elif node.type == "anonymous_initializer":
            members.initialisers.append(self.body(child(node, "block")))
        elif node.type == "secondary_constructor":
            self._add_constructor(node, definition)
        elif node.type == "enum_entry" and not child_of_type(node, "class_body"):
            arguments, named = self.arguments(child_of_type(node, "value_arguments"))
            construction = nodes.KotlinCall(where, Name(where, definition.name), definition.name, arguments, named)
            definition.statics.initialisers.append(EnumConstant(where, name_of(node), construction))
            self.called_names.add(definition.name)
        elif node.type != "function_declaration":
            definition.statics.initialisers.append(Unreadable(where, "this kind of member is not followed"))

    def _add_constructor(self, node: Syntax, definition: ClassDefinition) -> None:
        where, call, block = self.where(node), child_of_type(node, "constructor_delegation_call"), parts(node)[-1]
        is_this = call is not None and child_of_type(call, "this") is not None
        arguments, named = self.arguments(child(call, "value_arguments") if call else None)
        if named:
            arguments.append(Unreadable(where, "a constructor's named argument"))
        definition.has_superclass |= call is not None and not is_this
        statements = [
            ConstructorCall(where, is_this, arguments),
            *([self.body(block)] if block.type == "block" else []),
        ]
        parameters = self._parameters(child(node, "function_value_parameters"))
        definition.constructors.append(
            MethodDefinition(where, definition.name, parameters, Compound(where, statements))
        )
