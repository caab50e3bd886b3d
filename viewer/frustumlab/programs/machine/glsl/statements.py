"""Follows a shader's statements. A branch or a loop must go the same way for all vertices."""

from collections import ChainMap
from collections.abc import Sequence
from typing import Literal

import numpy as np

from frustumlab.programs.machine.glsl.expressions import Expressions, Value
from frustumlab.programs.machine.glsl.operators import DTYPES, converted, new_matrix
from frustumlab.programs.machine.glsl.syntax import Node, UnreadableError, declarators, declared_name
from frustumlab.programs.machine.glsl.types import shape_of
from frustumlab.programs.machine.glsl.values import Matrix, Vector

_MOST_ELEMENTS = 1024
_RESULT = "return"  # the variable that holds a function's result; no shader can use this name

Jump = Literal["break", "continue", "return"] | None
_JUMPS: dict[str, Jump] = {"break_statement": "break", "continue_statement": "continue"}


class Evaluator(Expressions):
    def output(self, name: str, statements: Sequence[Node]) -> Value | None:
        """The value that these statements leave in an output."""
        self.variables[name] = unset = Vector(np.zeros((1, 4)))
        for output, type_name in self.shader.outputs.items():
            if output != name:
                self.variables[output] = self._zero(type_name)
        try:
            self._run_all(statements)
        except RecursionError:
            raise UnreadableError("its functions call each other without end", self.shader.where) from None
        value = self.variables.maps[-1][name]
        return None if value is unset else value

    def call_function(self, name: str, arguments: list[Value], nodes: tuple[Node, ...]) -> Value:
        definition = next((each for each in self.shader.functions[name] if _takes(each, arguments)), None)
        if definition is None:
            raise ValueError(f"no {name}() takes these arguments")
        parameters = _parameters(definition)
        names = [declared_name(each).text for each in parameters]
        own: dict[str, Value] = {_RESULT: [], **dict(zip(names, arguments, strict=True))}
        outer = self.variables
        self.variables = ChainMap(own, outer.maps[-1])
        self._run(definition["body"])
        self.variables = outer
        for parameter, parameter_name, node in zip(parameters, names, nodes, strict=True):
            if {"out", "inout"} & set(parameter.words):
                self.assign(node, own[parameter_name])
        return own[_RESULT]

    def _run_all(self, statements: Sequence[Node]) -> Jump:
        for statement in statements:
            if jump := self._run(statement):
                return jump
        return None

    def _run(self, node: Node) -> Jump:
        match node.kind:
            case "compound_statement" | "else_clause" | "for_statement" | "while_statement":
                self.variables = self.variables.new_child()
                jump = self._loop(node) if node.get("body") else self._run_all(node.children)
                self.variables = self.variables.parents
                return jump
            case "if_statement":
                branch = node.get("consequence" if self.uniform_number(node["condition"]) else "alternative")
                return self._run(branch) if branch else None
            case "return_statement":
                if node.children and len(self.variables.maps) > 1:
                    self.variables.maps[-2][_RESULT] = self.evaluate(node.children[0])
                return "return"
            case "declaration":
                for declarator in declarators(node):
                    self.variables[declared_name(declarator).text] = self._first_value(node["type"].text, declarator)
            case "expression_statement":
                for child in node.children:
                    self.evaluate(child)
            case kind if kind in _JUMPS:
                return _JUMPS[kind]
            case _:
                self.evaluate(node)
        return None

    def _loop(self, node: Node) -> Jump:
        if start := node.get("initializer"):
            self._run(start)
        while self.uniform_number(node["condition"]):
            jump = self._run(node["body"])
            if jump in ("break", "return"):
                return jump if jump == "return" else None
            if update := node.get("update"):
                self.evaluate(update)
        return None

    def _first_value(self, type_name: str, declarator: Node) -> Value:
        if given := declarator.get("value"):
            value, shape = self.evaluate(given), shape_of(type_name)
            if shape and isinstance(value, Vector | Matrix) and not _has_type(value, type_name):
                raise UnreadableError(f'"{given.text[:40]}" is not a {type_name}', given.where)
            return converted(value, shape.scalar) if shape and isinstance(value, Vector) else value
        if size := declarator.get("size"):
            count = self.uniform_number(size)
            if not 0 < count <= _MOST_ELEMENTS:
                raise UnreadableError(f"an array has {count:g} elements", size.where)
            return [self._zero(type_name)] * int(count)
        return self._zero(type_name)

    def _zero(self, type_name: str) -> Value:
        shape = shape_of(type_name)
        if shape is None:
            members = self.shader.structs.get(type_name, [])
            return {
                declared_name(each).text: self._first_value(member["type"].text, each)
                for member in members
                for each in declarators(member)
            }
        if shape.columns > 1:
            return new_matrix(np.zeros((shape.rows, shape.columns)), self.shader.where)
        return Vector(np.zeros((1, shape.rows), DTYPES[shape.scalar]))


def _parameters(definition: Node) -> list[Node]:
    return [each for each in definition["declarator"]["parameters"].children if each.get("declarator")]


def _takes(definition: Node, arguments: list[Value]) -> bool:
    types = [each["type"].text for each in _parameters(definition)]
    return len(types) == len(arguments) and all(map(_has_type, arguments, types))


def _has_type(value: Value, type_name: str) -> bool:
    """Going by size alone. Arrays and structs fit anything."""
    shape = shape_of(type_name)
    if isinstance(value, Vector):
        return shape is not None and (shape.rows, shape.columns) == (value.size, 1)
    if isinstance(value, Matrix):
        return shape is not None and (shape.rows, shape.columns) == value.numbers.shape
    return True
