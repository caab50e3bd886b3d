"""Imports: of the program's own files, which are followed, and of the libraries that are understood."""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.files import PROGRAM_FOLDER
from frustumlab.programs.source.libraries.python.modules import Libraries
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.values import Accessor, Irrelevant, Location, Value


@dataclass(eq=False)
class StarImports(Value):
    """The modules from which a file has imported every name."""

    modules: list[Value] = field(default_factory=list)

    def member(self, name: str, run: Interpreter) -> Location | None:
        for module in reversed(self.modules):
            if location := module.member(name, run):
                return variable(location.load())
        return None


@dataclass(eq=False)
class OwnModule(Value):
    """One of the program's files, or a folder of them."""

    name: str
    importer: "Importer"
    scope: Scope = field(default_factory=lambda: Scope(implicit=StarImports()))

    def member(self, name: str, run: Interpreter) -> Location | None:
        if location := self.scope.find(name, run):
            return location
        inner = self.importer.modules.get(f"{self.name}.{name}")
        if inner is None:
            return None
        return Accessor(lambda: inner, lambda value, where: None)


class Importer:
    def __init__(self, run: Interpreter, translate: Callable[[SourceFile, str, "Importer"], Node]) -> None:
        self._run = run
        self._translate = translate
        self.libraries = Libraries(run)
        self.modules: dict[str, OwnModule] = {}

    def follow_file(self, file: SourceFile, name: str, path: str) -> None:
        """`path` is relative to the program's folder."""
        module = self.modules[name] = OwnModule(name, self)
        module.scope.variables["__name__"] = variable(name)
        module.scope.variables["__file__"] = variable(f"{PROGRAM_FOLDER}/{path}")
        package = posixpath.dirname(path).replace("/", ".")
        self._translate(file, package, self).execute(self._run, module.scope)

    def module(self, name: str, where: Where) -> Any:
        """The program's own file wins over a library. A module that is neither is unknown."""
        parent = name.rpartition(".")[0]
        if parent:
            self._own_module(parent)
        found = self._own_module(name) or self.libraries.module(name)
        return self._run.undeclared(name, where).load() if found is None else found

    def member(self, module_name: str, name: str, where: Where) -> Any:
        module = self.module(module_name, where) if module_name else None
        location = module.member(name, self._run) if isinstance(module, Value) else None
        if location:
            return location.load()
        full_name = f"{module_name}.{name}".lstrip(".")
        found = self._own_module(full_name) or self.libraries.module(full_name)
        return self._run.undeclared(name, where).load() if found is None else found

    def _own_module(self, name: str) -> OwnModule | None:
        stem = name.replace(".", "/")
        for path in (f"{stem}.py", f"{stem}/__init__.py"):
            file = None if name in self.modules else self._run.read_file(path)
            if file and file is not self._run.files.main:
                self.follow_file(file, name, path)
        parent = name.rpartition(".")[0]
        while name in self.modules and parent:
            self.modules.setdefault(parent, OwnModule(parent, self))
            parent = parent.rpartition(".")[0]
        return self.modules.get(name)


@dataclass(eq=False)
class Imported(Node):
    """A module, or one of its members."""

    importer: Importer
    module: str
    member: str = ""
    gives_package: bool = False  # as `import a.b` gives a

    def evaluate(self, run: Interpreter, scope: Scope) -> Any:
        if self.member:
            return self.importer.member(self.module, self.member, self.where)
        module = self.importer.module(self.module, self.where)
        return self.importer.module(self.module.partition(".")[0], self.where) if self.gives_package else module


@dataclass(eq=False)
class ImportAll(Node):
    module: Imported

    def evaluate(self, run: Interpreter, scope: Scope) -> None:
        module = self.module.evaluate(run, scope)
        if not isinstance(scope.implicit, StarImports):
            raise NotUnderstoodError("an import of every name inside a function")
        if isinstance(module, OwnModule) and isinstance(module.scope.implicit, StarImports):
            public = {name: each for name, each in module.scope.variables.items() if not name.startswith("_")}
            scope.variables |= {name: variable(each.load()) for name, each in public.items()}
            scope.implicit.modules = list(dict.fromkeys(scope.implicit.modules + module.scope.implicit.modules))
        elif not isinstance(module, Unknown | Irrelevant):
            scope.implicit.modules.append(_WithoutGuesses(module))


@dataclass(frozen=True)
class _WithoutGuesses(Value):
    """A module that takes every other name to be irrelevant must not answer for the whole program's names."""

    module: Value

    def member(self, name: str, run: Interpreter) -> Location | None:
        location = self.module.member(name, run)
        if location and type(location.load()) is Irrelevant and name[0].islower() and not name.startswith("gl"):
            return None
        return location
