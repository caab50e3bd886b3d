"""A fragment seldom shows its fields' declarations. What each one is can be told from the methods that it is sent."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.qt.algebra import MAKERS, MATRICES
from frustumlab.programs.source.libraries.qt.opengl import Buffer, Program, VertexArray
from frustumlab.programs.source.memory import Place
from frustumlab.programs.source.values import Call, Irrelevant, Location, Value

_METHOD_CALL = re.compile(r"\b(\w+)\s*(?:\.|->)\s*(\w+)\s*\(")
_OF_PROGRAM = re.compile(r"add\w*Shader\w*|setUniformValue\w*|\w+Location|\w+Attribute(Array|Buffer)")
_OF_MATRIX = {*MAKERS, "setToIdentity"}
_MATRIX_NAME = re.compile(r"(?i)mat|mvp?|proj|view|model|world")


class UndeclaredObjects:
    def __init__(self, run: Interpreter, source: str, matrix_variable: Callable[[Place], Location]) -> None:
        self._run = run
        self._matrix_variable = matrix_variable
        self._objects: dict[str, Value | None] = {}
        self._methods: dict[str, set[str]] = defaultdict(set)  # by the name that they are called on
        for name, method in _METHOD_CALL.findall(source):
            self._methods[name].add(method)

    def member(self, owner: Unknown, name: str) -> Any:
        """None if it cannot be told what the owner is."""
        run = self._run
        if not owner.name:
            return None
        word = owner.name.rpartition(".")[2]
        if name in _OF_MATRIX and self._is_matrix(word) and owner.name in run.undeclared_names:
            run.assume(f"{owner.name} is taken to be a QMatrix4x4 that starts as the identity.", run.where, "flow")
            variable = self._matrix_variable(MATRICES[4].call(Call(run, owner.name, run.where)))
            run.declare(owner.name, variable)
            return run.member(variable.load(), name, run.where).load()
        if owner.name not in self._objects:
            self._objects[owner.name] = self._object(word, owner)
        made = self._objects[owner.name]
        location = made.member(name, run) if made else None
        return location.load() if location else None

    def _is_matrix(self, word: str) -> bool:
        """A camera or a transform of the program's own may also have translate, rotate and lookAt."""
        return bool(self._methods[word] & {"setToIdentity", "perspective", "ortho"} or _MATRIX_NAME.search(word))

    def _object(self, word: str, owner: Unknown) -> Value | None:
        methods = self._methods[word]
        unseen = None if "create" in methods else owner
        if any(map(_OF_PROGRAM.fullmatch, methods)) or ("bind" in methods and re.search("(?i)prog|shader", word)):
            return Program(None if any(method.startswith("add") for method in methods) else owner)
        if re.search("(?i)vao|vertex_?array", word) or re.fullmatch("(?i)(m_)?object", word):
            return VertexArray(unseen)
        if re.search("(?i)tex(?!_?(buf|coord))|timer", word.lower().replace("vertex", "")):
            return Irrelevant(word) if not methods & {"allocate", "elapsed"} else None
        if "allocate" in methods or re.search("(?i)[vie]bo|(?<!frame)buf", word):
            return Buffer("IndexBuffer" if re.search("(?i)ind|idx|[ie]bo|elem", word) else "VertexBuffer", unseen)
        return None
