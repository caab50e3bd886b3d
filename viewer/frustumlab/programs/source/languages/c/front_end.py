"""C and C++: the order in which a program is set up, and the libraries that it can name."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.fragments import follow_fragment
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.language import Language
from frustumlab.programs.source.languages.c.declaration_nodes import DeclareVariable, DefineFunction, DefineNamespace
from frustumlab.programs.source.languages.c.expression_nodes import New
from frustumlab.programs.source.languages.c.expressions import PRIMITIVE_TYPES
from frustumlab.programs.source.languages.c.preprocessor import Preprocessor
from frustumlab.programs.source.languages.c.statements import StatementTranslator
from frustumlab.programs.source.languages.c.tokens import Token, with_ended_statements, without_attributes
from frustumlab.programs.source.languages.c.tree import Tree, child
from frustumlab.programs.source.languages.c.type_nodes import UserNamespace
from frustumlab.programs.source.languages.registry import language_of_suffix
from frustumlab.programs.source.libraries import c_standard, cpp_chrono, cpp_standard
from frustumlab.programs.source.libraries.directx.cpp import DirectX
from frustumlab.programs.source.libraries.directx.device import Device
from frustumlab.programs.source.libraries.gl import gl_value
from frustumlab.programs.source.libraries.glfw import Glfw
from frustumlab.programs.source.libraries.glm import GlmOptions, glm_names
from frustumlab.programs.source.libraries.glut import Glut
from frustumlab.programs.source.libraries.qt import cpp as qt
from frustumlab.programs.source.libraries.qt.widgets import is_qt
from frustumlab.programs.source.libraries.sdl import Sdl
from frustumlab.programs.source.limits import FAILURES, NotUnderstoodError
from frustumlab.programs.source.memory import Place
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Invoke, Literal, Name
from frustumlab.programs.source.nodes.functions import Function, Overloads
from frustumlab.programs.source.nodes.statements import Compound, ExpressionStatement, ForEach, If, Loop
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.structs import StructType
from frustumlab.programs.source.text import Text, part_of
from frustumlab.programs.source.values import Builtin, Call, Constant, Irrelevant, Location, Value

_MAIN_NAMES = ("main", "SDL_main", "_tmain")
_WINDOWS_LOOP = re.compile(r"(w|_t)?WinMain|\w*(Wnd|Window|Msg)Proc")  # which only lead to the functions that matter
_INCLUDES_QT = re.compile(r"#\s*include\s*<Q")
_WIDGET_METHODS = ("initializeGL", "resizeGL", "paintGL")
_LIBRARY_CALL = re.compile(r"gl|(DirectX::)?(XM|D3DX)|.*(->|\.)(Draw|UpdateSubresource|Map\b)")


class C(Language):
    passes_references = True

    def __init__(self, run: Interpreter) -> None:
        super().__init__(run)
        self._sdl = Sdl(run)
        self._finders = [Glfw(run).find, Glut(run).find, self._sdl.find, gl_value]
        self._directx: DirectX | None = None
        self._qt: qt.Qt | None = None
        self._draws_with_gl = True
        self._tables: dict[str, dict[str, Any]] = {}  # by namespace
        self._found: dict[str, Any] = {}
        self._namespaces: list[Scope] = []  # the program's own, whose names are found without a `using`

    def follow(self) -> None:
        run = self.run
        macros_of_qt = qt.MACROS if _INCLUDES_QT.search(source := run.files.named_text()) or is_qt(source) else ()
        preprocessor = Preprocessor(run, self._is_true, macros_of_qt)
        others = [file for file in run.files.named[1:] if language_of_suffix(Path(file.name).suffix) in ("c", "c++")]
        tokens = with_ended_statements(without_attributes(preprocessor.tokens_of_program([run.files.main, *others])))
        tree, words = Tree(tokens), {token.spelling for token in tokens}
        self._sdl.is_version_3 = any("SDL3" in header for header in preprocessor.included)
        macros = preprocessor.macros.by_name
        options = GlmOptions(
            is_zero_to_one="GLM_FORCE_DEPTH_ZERO_TO_ONE" in macros,
            is_left_handed="GLM_FORCE_LEFT_HANDED" in macros,
            initialises="GLM_FORCE_CTOR_INIT" in macros,
        )
        standard = {**PRIMITIVE_TYPES, **c_standard.names(run), **cpp_standard.names(), **cpp_chrono.names(run)}
        # Where both have a name, GLM's also takes plain numbers.
        self._tables = {"glm": glm_names(options), "std": standard}
        root = tree.root
        nodes = StatementTranslator(tree, run).statements([root] if root.is_error else root.named_children)
        if any(word.startswith(("XM", "D3D", "ID3D", "SimpleMath")) for word in words):
            self._directx = DirectX(run, "SimpleMath" in words)
            self._finders.insert(0, self._directx.find)
            literals = [part.value for node in nodes for part in node.walk() if isinstance(part, Literal)]
            self._directx.device.literal_texts = [value for value in literals if isinstance(value, Text)]
        if is_qt(spelt := " ".join(token.spelling for token in tokens)):
            self._qt = qt.Qt(run, spelt)
            self._finders.append(self._qt.find)
        self._draws_with_gl = any(re.match(r"gl(ut)?[A-Z]", word) for word in words)
        for node in _in_set_up_order(nodes):
            node.execute(run, run.globals)
            if isinstance(node, DefineNamespace):
                self._namespaces = self._user_namespaces(run.globals)
        main = next(filter(None, (run.globals.value(name, run) for name in _MAIN_NAMES)), None)
        if isinstance(main, Overloads) and not self._device:
            function = main.functions[0]
            arguments = [1, Irrelevant("the command line"), None][: len(function.definition.parameters)]
            run.call(function, Call(run, "main", function.definition.where, arguments))
            if self._qt and self._qt.application.has_started:  # its widget is made by a form that was not read
                self._follow_widget(self._qt, nodes)
        elif self._qt:
            self._follow_widget(self._qt, nodes)
        else:
            functions = self._functions_in(run.globals)
            if self._device:
                functions = [each for each in functions if not _WINDOWS_LOOP.fullmatch(each.definition.name)]
            follow_fragment(functions, run, self._device.finish_frame if self._device else None)

    def _follow_widget(self, library: qt.Qt, nodes: list[Node]) -> None:
        methods = [node for node in nodes if isinstance(node, DefineFunction) and node.owners]
        constructors = [node.definition.name for node in methods if node.definition.name == node.owners[-1]]
        library.application.follow_fragment(self._functions_in(self.run.globals), constructors)

    @property
    def _device(self) -> Device | None:
        return self._directx.device if self._directx and not self._draws_with_gl else None

    def unknown_member(self, owner: Unknown, name: str) -> Any:
        if self._qt:
            return self._qt.unknown_member(owner, name)
        return self._device.method(owner, name) if self._device else None

    def library_value(self, name: str) -> Any:
        for namespace in self._namespaces:
            if location := namespace.variables.get(name):
                return location.load()
        if name not in self._found:
            self._found[name] = self._find(name)
        return self._found[name]

    def operate(self, operator: str, call: Call) -> Any:
        left, right = call.value(0), call.value(1)
        if operator != "+" or not any(isinstance(operand, str) for operand in call.arguments):
            return super().operate(operator, call)
        if isinstance(right, int) and not isinstance(left, cpp_standard.StdString):
            if not 0 <= right <= len(left):
                raise NotUnderstoodError("a pointer outside its text")
            return part_of(left, right)
        return cpp_standard.as_std_string([chr(part) if isinstance(part, int) else part for part in call.arguments])

    def plain_member(self, value: Any, name: str) -> Location | None:
        method = cpp_standard.string_method(value, name) if isinstance(value, str) else None
        if value is None:  # an interface's pointer, which a call that is not followed has set
            method = self.unknown_member(Unknown(name), name)
        return Constant(method) if method else None

    def plain_element(self, value: Any, index: Any) -> Location:
        if not isinstance(value, str):
            raise NotUnderstoodError("an element of a null pointer")
        return Constant(0 if index == len(value) else ord(value[index]))

    def _find(self, name: str) -> Any:
        namespace, _, plain = name.partition("::")
        if namespace in self._tables and plain in self._tables[namespace]:
            return self._tables[namespace][plain]
        for table in self._tables.values():
            if name in table:
                return table[name]
        for find in [*self._finders, c_standard.find_irrelevant]:
            if (value := find(name)) is not None:
                return value
        return self._device.draw_function(name) if self._device else None

    def _user_namespaces(self, scope: Scope) -> list[Scope]:
        values = [location.load() for location in scope.variables.values()]
        inner = [value.scope for value in values if isinstance(value, UserNamespace)]
        return inner + [nested for namespace in inner for nested in self._user_namespaces(namespace)]

    def _functions_in(self, scope: Scope) -> list[Function]:
        """Its functions, and its classes' methods, each bound to one new object of its class."""
        functions: list[Function] = []
        for name, location in list(scope.variables.items()):
            value = location.load()
            if isinstance(value, Overloads):
                functions += value.functions
            elif isinstance(value, UserNamespace):
                functions += self._functions_in(value.scope)
            elif isinstance(value, StructType) and value.name == name and value.scope is not scope:
                methods = [method for method in self._functions_in(value.scope) if _calls_a_library(method)]
                this = self._new_object(value) if methods else None
                functions += [method.bound_to(this) for method in methods]
        return functions

    def _new_object(self, struct: StructType) -> Value:
        run = self.run
        place = Place.of(struct, struct.zeros())
        for name, field in struct.fields.items():
            if not field.default:
                struct.place_of(field, place).store(run.undeclared(name, run.where).load(), run.where)
        call = Call(run, struct.name, run.where)
        if self._qt and struct.has_constructors() and not struct.constructors.best_for(call):
            parameters = struct.constructors.functions[0].definition.parameters
            call.arguments = [run.undeclared(each.name, each.where).load() for each in parameters]
        run.call(Builtin(lambda call: struct.set_up(place, call)), call)
        return place

    def _is_true(self, tokens: list[Token]) -> bool:
        """The value of an #if's expression."""
        if not tokens:
            return False
        before = [replace(tokens[0], spelling=word) for word in ("_", "=")]
        tree = Tree([*before, *tokens, replace(tokens[-1], spelling=";")])
        try:
            syntax = child(tree.root.named_children[0].named_children[0], "right")
            truth = self.run.truth(StatementTranslator(tree, self.run).expression(syntax).evaluate(self.run, Scope()))
        except FAILURES:
            truth = False
        if tree.root.has_error or not isinstance(truth, bool):
            self.run.assume("This #if is taken to be false, as it is not understood.", tokens[0].where, "flow")
            return False
        return truth


def _calls_a_library(function: Function) -> bool:
    if function.definition.name in _WIDGET_METHODS:
        return True
    return any(isinstance(node, Invoke) and _LIBRARY_CALL.match(node.name) for node in function.definition.walk())


def _in_set_up_order(nodes: list[Node]) -> list[Node]:
    """As written, but a global that may call a function or a constructor waits until all of them are defined.

    A fragment's own statements stay in order with its variables.
    """
    if any(isinstance(node, ExpressionStatement | Compound | If | Loop | ForEach) for node in nodes):
        functions = [node for node in nodes if isinstance(node, DefineFunction) and not node.owners]
        return functions + [node for node in nodes if node not in functions]
    early: list[Node] = []
    late: list[Node] = []
    late_names: set[str] = set()
    for node in nodes:
        if isinstance(node, DeclareVariable):
            parts = list(node.walk())
            is_late = any(isinstance(part, Invoke | New) for part in parts) or not isinstance(node.type, Literal)
            if is_late or any(isinstance(part, Name) and part.name in late_names for part in parts):
                late.append(node)
                late_names.add(node.name)
                continue
        early.append(node)
    return early + late
