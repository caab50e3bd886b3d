"""Follows a page or a script as a browser would: its scripts, then its events and frames."""

import re
from pathlib import PurePosixPath
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.fragments import follow_fragment
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.language import Language
from frustumlab.programs.source.languages.javascript.functions import EVENT_LOOP, THIS, JsClass, JsFunction
from frustumlab.programs.source.languages.javascript.packages import Packages
from frustumlab.programs.source.languages.javascript.translate import EXPORTS, IMPORT, LOAD_MODULE, translate
from frustumlab.programs.source.languages.javascript.typescript import translate_typescript
from frustumlab.programs.source.languages.registry import LANGUAGES
from frustumlab.programs.source.libraries.browser.browser import Browser
from frustumlab.programs.source.libraries.browser.page import Tag, read_page
from frustumlab.programs.source.libraries.javascript.event_loop import EventLoop
from frustumlab.programs.source.libraries.javascript.objects import JsObject, NativeFunction
from frustumlab.programs.source.libraries.javascript.primitives import (
    NUMBER_OPERATORS,
    NotKnownError,
    is_strictly_equal,
    to_number,
    to_text,
)
from frustumlab.programs.source.libraries.javascript.standard import standard_globals
from frustumlab.programs.source.libraries.javascript.strings import primitive_member
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.nodes.functions import Function
from frustumlab.programs.source.parsing import without_fences
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.text import joined
from frustumlab.programs.source.values import Call, Constant, Location, Value

_PAGE_SUFFIXES = (".html", ".htm")
_TYPESCRIPT_SUFFIXES = LANGUAGES["typescript"].suffixes
_STARTS_WITH_TAG = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[!a-zA-Z]")
_SCRIPT_TYPES = ("", "module", "text/javascript", "application/javascript")


class JavaScript(Language):
    has_implicit_this = False
    logic_gives_operand = True
    number_operators = NUMBER_OPERATORS

    def __init__(self, run: Interpreter) -> None:
        super().__init__(run)
        self._loop = EventLoop(run)
        self._browser = Browser(self._loop)
        self._packages = Packages(self._browser)
        self._names = standard_globals(self._loop)
        self._modules: dict[str, JsObject] = {}  # the exports of each file that has been run
        self._scopes = [run.globals]
        run.globals.variables |= {EVENT_LOOP: Constant(self._loop), THIS: variable(self._browser.window)}

    def follow(self) -> None:
        run = self.run
        pages = [file for file in run.files.named if _is_page(file)]
        if pages:
            self._follow_page(pages[0])
        for file in run.files.named[1:] if pages == [run.files.main] else [*run.files.named[1:], run.files.main]:
            if file not in pages and PurePosixPath(file.name).suffix.lower() in (".js", ".mjs", *_TYPESCRIPT_SUFFIXES):
                self._run_file(file, run.globals)
        if not pages:
            self._run_file(run.files.main, run.globals)
        self._browser.finish_loading()
        while self._loop.run_frame():
            pass
        if not self._loop.has_drawn:
            self._follow_fragment()

    def library_value(self, name: str) -> Any:
        value = self._names.get(name, self._browser.global_value(name))
        return self._packages.global_value(name) if value is None else value

    def plain_member(self, value: Any, name: str) -> Location | None:
        if value is None:
            self.run.leave_unchecked(f"This takes {name} of undefined, which throws an exception.", self.run.where)
            return None
        member = primitive_member(value, name)
        return None if member is None and isinstance(value, str) else variable(member)

    def plain_element(self, value: Any, index: Any) -> Location:
        if value is None:
            return super().plain_element(value, index)
        is_inside = isinstance(value, str) and 0 <= to_number(index) < len(value)
        return variable(value[int(to_number(index))] if is_inside else None)

    def is_plain_true(self, value: Any) -> bool:
        return bool(value) and value == value

    def operate(self, operator: str, call: Call) -> Any:
        operands = call.arguments
        try:
            if operator == "==":
                return is_strictly_equal(*operands)
            if len(operands) == 1:
                return -to_number(operands[0]) if operator == "-" else to_number(operands[0])
            if operator == "+" and any(isinstance(operand, str | JsObject) for operand in operands):
                text = joined([to_text(operand) for operand in operands])
                self.run.allocate(len(text))
                return text
            if operator in ("<", "<=", ">", ">=") and all(isinstance(operand, str) for operand in operands):
                return NUMBER_OPERATORS[operator](*operands)
            return NUMBER_OPERATORS[operator](*map(to_number, operands))
        except NotKnownError as error:
            return error.unknown

    def _follow_page(self, file: SourceFile) -> None:
        tags = read_page(file)
        self._browser.document.load(tags)
        scripts = [tag for tag in tags if tag.name == "script"]
        scripts = [tag for tag in scripts if tag.attributes.get("type", "").lower() in _SCRIPT_TYPES]
        for tag in sorted(scripts, key=lambda tag: tag.attributes.get("type") == "module" or "defer" in tag.attributes):
            self._run_script(tag)
        for tag in tags:
            for name in ("onload", "onresize"):
                if tag.name == "body" and name in tag.attribute_spans:
                    self._browser.window.listen(name.removeprefix("on"), self._handler(tag, name), tag.where)

    def _handler(self, tag: Tag, name: str) -> NativeFunction:
        start, end = tag.attribute_spans[name]
        code = translate(tag.file, b" " * start + tag.file.data[start:end])
        return NativeFunction(lambda call: code.execute(self.run, self.run.globals))

    def _run_script(self, tag: Tag) -> None:
        scope = Scope(self.run.globals) if tag.attributes.get("type") == "module" else self.run.globals
        address = tag.attributes.get("src")
        if address is None:
            start, end = tag.content_span
            self._run_code(tag.file, b" " * start + tag.file.data[start:end], scope, JsObject())
        elif self._packages.module(address) is None and (file := self._find_file(address, tag.where)):
            self._run_file(file, scope)

    def _find_file(self, address: str, where: Where) -> SourceFile | None:
        path = address.partition("?")[0].lstrip("/")
        stem = path.removesuffix(".js")  # TypeScript names a module by the file that it will be compiled to
        for spelling in (path, f"{path}.js", f"{stem}.ts", f"{stem}.tsx", f"{path}/index.js", f"{path}/index.ts"):
            if file := self.run.read_file(spelling, where.file):
                return file
        self.run.leave_unchecked(f"{address} is not among the program's files.", where)
        return None

    def _run_file(self, file: SourceFile, scope: Scope) -> JsObject:
        if file.name not in self._modules:
            self._modules[file.name] = JsObject()
            self._run_code(file, without_fences(file), scope, self._modules[file.name])
        return self._modules[file.name]

    def _run_code(self, file: SourceFile, data: bytes, scope: Scope, exports: JsObject) -> None:
        load = NativeFunction(self._load_module)
        scope.variables |= {EXPORTS: Constant(exports), LOAD_MODULE: Constant(load)}
        scope.variables[IMPORT] = Constant(NativeFunction(lambda call: self._loop.resolved(self._load_module(call))))
        self._names["require"] = NativeFunction(self._require)
        if scope is not self.run.globals:
            self._scopes.append(scope)
            if b"exports" in data:
                scope.variables |= {"module": variable(JsObject({"exports": exports})), "exports": variable(exports)}
        code = translate_typescript(file, data) if self._has_types(file) else translate(file, data)
        self._loop.perform(lambda: code.execute(self.run, scope))
        if "module" in scope.variables and isinstance(module := scope.value("module", self.run), JsObject):
            exports.fields["<module.exports>"] = module.member("exports", self.run)

    def _has_types(self, file: SourceFile) -> bool:
        return file.name.lower().endswith(_TYPESCRIPT_SUFFIXES)

    def _require(self, call: Call) -> Any:
        module = self._load_module(call)
        return module.get("<module.exports>", module) if isinstance(module, JsObject) else module

    def _load_module(self, call: Call) -> Value | Unknown:
        address = to_text(call.value(0))
        if package := self._packages.module(address):
            return package
        file = self._find_file(address, call.where)
        if file is None:
            return Unknown(f"the module {address}", call.where)
        if data_module := self._packages.data_module(file, call):
            return data_module
        return self._run_file(file, Scope(self.run.globals))

    def _follow_fragment(self) -> None:
        self._packages.prepare_fragment()
        functions: list[Function] = []
        for scope in self._scopes:
            for location in list(scope.variables.values()):
                value = location.load()
                if isinstance(value, JsFunction):
                    functions.append(value.body_for(None))
                elif isinstance(value, JsClass):
                    functions += self._methods_of(value)
                elif type(value) is JsObject:
                    members = [value.get(name) for name in value.fields]
                    functions += [each.body_for(value) for each in members if isinstance(each, JsFunction)]
        functions = list({function.definition: function for function in functions}.values())  # exports repeat them
        self._loop.perform(lambda: follow_fragment(functions, self.run, self._packages.finish_fragment_frame))

    def _methods_of(self, of_class: JsClass) -> list[Function]:
        """Bound to a new object, if the program never made one."""
        constructor, prototype = of_class.constructor, of_class.get("prototype")
        if not isinstance(prototype, JsObject):
            return []
        if constructor and constructor.definition.where in self.run.entered_functions:
            return []
        this = JsObject(prototype=prototype)
        this.unknown = Unknown(f"a member of {of_class.definition.name}", of_class.definition.where)
        of_class.add_fields_to(this, self.run)
        methods = [constructor, *(prototype.get(name) for name in prototype.fields)]
        statics = [of_class.get(name) for name in of_class.fields]
        return [
            *(each.body_for(this) for each in methods if isinstance(each, JsFunction)),
            *(each.body_for(of_class) for each in statics if isinstance(each, JsFunction)),
        ]


class TypeScript(JavaScript):
    def _has_types(self, file: SourceFile) -> bool:
        return file is self.run.files.main or super()._has_types(file)


def _is_page(file: SourceFile) -> bool:
    return file.name.lower().endswith(_PAGE_SUFFIXES) or _STARTS_WITH_TAG.match(without_fences(file)) is not None
