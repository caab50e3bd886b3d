"""What a name means when no scope has it: a class in another file of the program, or something of a library's."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from pathlib import PurePosixPath
from typing import Any

from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.java.declarations import Unit
from frustumlab.programs.source.values import Namespace, Value

# A fragment often leaves out its imports. These classes' members cannot be taken for anything else.
_IMPLIED_STATIC_IMPORTS = ("org.lwjgl.glfw.GLFW.*", "android.opengl.GLES20.*", "android.opengl.Matrix.*")
_ROOT_PACKAGES = ("java", "javax", "android", "androidx", "org", "com")


class Imports:
    """The imports of all the program's files, taken together."""

    def __init__(
        self,
        run: Interpreter,
        classes: Mapping[str, Value],
        load: Callable[[SourceFile], object],
        suffixes: Sequence[str],
    ) -> None:
        self._run = run
        self._classes = classes
        self._load = load
        self._suffixes = suffixes
        self._by_simple_name = {name.rpartition(".")[2]: value for name, value in reversed([*classes.items()])}
        self._imported: dict[str, str] = {}  # full names, by simple name
        self._static_imports: list[str] = []
        self._packages: dict[str, None] = {}  # that are imported whole, or that a file is in: an ordered set
        self._found: dict[str, Any] = {}

    def add(self, unit: Unit) -> None:
        self._static_imports += unit.static_imports
        self._packages[unit.package] = None
        for name in unit.imports:
            package, _, simple_name = name.rpartition(".")
            if simple_name == "*":
                self._packages[package] = None
            else:
                self._imported[simple_name] = name
        self._found = {name: value for name, value in self._found.items() if value is not None}

    def value_of(self, name: str) -> Any:
        """What the name stands for; None if that is not known."""
        if name not in self._found:
            self._found[name] = None  # files may refer to each other
            self._found[name] = self._find(name)
        return self._found[name]

    def _find(self, name: str) -> Any:
        if name in self._imported:
            return self._class_named(self._imported[name])
        if name[:1].isupper() and name.isidentifier() and not name.startswith(("GL_", "GLFW_")):
            for package in list(self._packages):
                if value := self._own_class(f"{package}.{name}".lstrip(".")):
                    return value
        for imported in (*self._static_imports, *_IMPLIED_STATIC_IMPORTS):
            class_name, _, member_name = imported.rpartition(".")
            owner = self._class_named(class_name) if member_name in ("*", name.removesuffix("()")) else None
            if isinstance(owner, Value) and (location := owner.member(name, self._run)):
                return location.load()
        if name in _ROOT_PACKAGES:
            return self._package(name)
        return self._by_simple_name.get(name)

    def _package(self, name: str) -> Namespace:
        def find(member: str) -> Any:
            return self._package(f"{name}.{member}") if member.islower() else self._class_named(f"{name}.{member}")

        return Namespace({}, find)

    def _class_named(self, full_name: str) -> Any:
        outer_name, _, simple_name = full_name.rpartition(".")
        if full_name in self._classes:
            return self._classes[full_name]
        if outer_name.rpartition(".")[2][:1].isupper():
            outer = self._class_named(outer_name)
            location = outer.member(simple_name, self._run) if isinstance(outer, Value) else None
            return location.load() if location else None
        return self._own_class(full_name)

    def _own_class(self, full_name: str) -> Any:
        """Its file is looked for under each tail of its package's path, since the folder may be at any level."""
        folders = full_name.split(".")
        simple_name = folders.pop()
        for start, suffix in product(range(len(folders) + 1), self._suffixes):
            if simple_name in self._run.globals.variables:
                break
            if file := self._run.read_file(str(PurePosixPath(*folders[start:], simple_name + suffix))):
                self._load(file)
        location = self._run.globals.variables.get(simple_name)
        return location.load() if location else None
