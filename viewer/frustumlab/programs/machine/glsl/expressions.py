"""Evaluates a shader's expressions."""

import re
from collections import ChainMap
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from frustumlab.programs.machine.glsl.functions import call_builtin
from frustumlab.programs.machine.glsl.operators import binary, construct, new_matrix
from frustumlab.programs.machine.glsl.shader import ParsedShader
from frustumlab.programs.machine.glsl.syntax import Node, UnreadableError, declarators, declared_name
from frustumlab.programs.machine.glsl.types import shape_of
from frustumlab.programs.machine.glsl.values import Matrix, Vector, constant, joined
from frustumlab.programs.origins import Where

MOST_STEPS = 20_000
_COMPONENTS = {letter: index for letters in ("xyzw", "rgba", "stpq") for index, letter in enumerate(letters)}


@dataclass(frozen=True)
class UniformPath:
    """A uniform array or struct, whose parts are read when they are named."""

    name: str


Value = Vector | Matrix | UniformPath | list["Value"] | dict[str, "Value"]


class Inputs(Protocol):
    def value_of(self, name: str, where: Where) -> Value:
        """An attribute, a uniform or a built-in variable. Raises ValueError if there is none of this name."""


class Expressions:
    def __init__(self, shader: ParsedShader, inputs: Inputs) -> None:
        self.shader = shader
        self.inputs = inputs
        self.variables: ChainMap[str, Value] = ChainMap()
        self.position_where: Where | None = None  # what was last assigned to gl_Position
        self.steps = 0

    def call_function(self, name: str, arguments: list[Value], nodes: tuple[Node, ...]) -> Value:
        """Calls one of the shader's own functions."""
        raise NotImplementedError

    def evaluate(self, node: Node) -> Value:
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise UnreadableError(f"it takes more than {MOST_STEPS:,} steps", node.where)
        try:
            return self._evaluate(node)
        except ValueError as error:
            raise UnreadableError(str(error), node.where) from None
        except (TypeError, LookupError, OverflowError):  # as operands of the wrong type or size give
            raise UnreadableError(f'"{node.text[:40]}" is not understood', node.where) from None

    def uniform_number(self, node: Node) -> float:
        """The value of a scalar that is the same for all vertices."""
        numbers = self._vector(node).numbers
        if numbers.shape[1] != 1 or not (numbers == numbers[0, 0]).all():
            raise UnreadableError(f'"{node.text[:40]}" differs between vertices', node.where)
        return float(numbers[0, 0])

    def assign(self, target: Node, value: Value) -> None:
        if target.kind == "identifier":
            scope = next((each for each in self.variables.maps if target.text in each), self.variables.maps[-1])
            scope[target.text] = value
            return
        whole = self.evaluate(target["argument"])
        key = target["field"].text if target.kind == "field_expression" else int(self.uniform_number(target["index"]))
        self.assign(target["argument"], _with_part(whole, key, value, target.where))

    def _evaluate(self, node: Node) -> Value:
        match node.kind:
            case "identifier" if node.text in self.variables:
                return self.variables[node.text]
            case "identifier":
                return self.inputs.value_of(node.text, node.where)
            case "number_literal":
                return constant(_number(node.text))
            case "true" | "false":
                return constant(node.kind == "true")
            case "parenthesized_expression" | "comma_expression":
                return [self.evaluate(child) for child in node.children][-1]
            case "initializer_list":
                return [self.evaluate(child) for child in node.children]
            case "unary_expression" if node.words[0] == "!":
                return Vector(np.logical_not(self._vector(node["argument"]).numbers))
            case "unary_expression":
                sign = {"-": -1, "+": 1}[node.words[0]]
                return binary("*", self._operand(node["argument"]), constant(sign), node.where)
            case "binary_expression":
                return binary(node.words[0], self._operand(node["left"]), self._operand(node["right"]), node.where)
            case "assignment_expression":
                return self._assignment(node)
            case "update_expression":
                old = self._operand(node["argument"])
                new = binary(node.words[0][0], old, constant(1), node.where)
                self.assign(node["argument"], new)
                return new if node.text.startswith(node.words[0]) else old
            case "conditional_expression":
                return self._conditional(node)
            case "field_expression":
                return self._part(self.evaluate(node["argument"]), node["field"].text, node.where)
            case "subscript_expression":
                return self._element(node)
            case "call_expression":
                return self._call(node)
        raise TypeError(node.kind)

    def _assignment(self, node: Node) -> Value:
        symbol = node.words[0].removesuffix("=")
        if symbol:
            value: Value = binary(symbol, self._operand(node["left"]), self._operand(node["right"]), node.where)
        else:
            value = self.evaluate(node["right"])
        self.assign(node["left"], value)
        if node["left"].text == "gl_Position":
            self.position_where = node["right"].where
        return value

    def _conditional(self, node: Node) -> Value:
        is_true = self._vector(node["condition"]).numbers
        if is_true.all() or not is_true.any():
            return self.evaluate(node["consequence" if is_true.all() else "alternative"])
        yes, no = (self._vector(node[branch]).numbers for branch in ("consequence", "alternative"))
        return Vector(np.where(is_true, yes, no))

    def _element(self, node: Node) -> Value:
        whole, indices = self.evaluate(node["argument"]), self._vector(node["index"]).numbers[:, 0].astype(int)
        if (indices == indices[0]).all():
            return self._part(whole, int(indices[0]), node.where)
        used, places = np.unique(indices, return_inverse=True)
        parts = [self._part(whole, int(index), node.where) for index in used]
        rows = [part.table[0] for part in parts if isinstance(part, Vector) and part.is_constant]
        if len(rows) < len(parts):
            raise ValueError("a matrix differs between vertices, as in skinning")
        return Vector(np.array(rows)[places])

    def _part(self, whole: Value, key: str | int, where: Where) -> Value:
        if isinstance(whole, UniformPath):
            return self.inputs.value_of(
                f"{whole.name}.{key}" if isinstance(key, str) else f"{whole.name}[{key}]", where
            )
        if isinstance(whole, Vector):
            return replace(whole.components(_indices(key)), where=where)
        if isinstance(whole, Matrix):
            return Vector(whole.numbers[None, :, int(key)])
        return whole[str(key)] if isinstance(whole, dict) else whole[int(key)]

    def _call(self, node: Node) -> Value:
        function, nodes = node["function"], node["arguments"].children
        if function.text == "ftransform":
            matrix, vertex = (self.inputs.value_of(name, node.where) for name in _FIXED_TRANSFORM)
            return binary("*", _as_operand(matrix), _as_operand(vertex), node.where)
        arguments = [self.evaluate(each) for each in nodes]
        if function.kind == "subscript_expression":  # an array's constructor
            return arguments
        if function.text in self.shader.functions:
            return self.call_function(function.text, arguments, nodes)
        if members := self.shader.structs.get(function.text):
            names = [declared_name(each).text for member in members for each in declarators(member)]
            return dict(zip(names, arguments, strict=True))
        if shape := shape_of(function.text):
            made = construct(shape, list(map(_as_operand, arguments)), node.where)
            return replace(made, w_where=nodes[-1].where) if isinstance(made, Vector) else made
        if any(isinstance(each, UniformPath) for each in arguments):
            raise ValueError(f"the result of {function.text}() is not known")
        return call_builtin(function.text, list(map(_as_operand, arguments)), node.where)

    def _operand(self, node: Node) -> Vector | Matrix:
        return _as_operand(self.evaluate(node))

    def _vector(self, node: Node) -> Vector:
        value = self.evaluate(node)
        if not isinstance(value, Vector):
            raise UnreadableError(f'"{node.text[:40]}" is not a number or a vector', node.where)
        return value


_FIXED_TRANSFORM = ("gl_ModelViewProjectionMatrix", "gl_Vertex")


def _as_operand(value: Value) -> Vector | Matrix:
    if not isinstance(value, Vector | Matrix):
        raise TypeError(value)
    return value


def _indices(key: str | int) -> list[int]:
    return [_COMPONENTS[letter] for letter in key] if isinstance(key, str) else [key]


def _with_part(whole: Value, key: str | int, part: Value, where: Where) -> Value:
    """A copy of the whole with one member, element, column or swizzle replaced."""
    if isinstance(whole, dict):
        return whole | {str(key): part}
    if isinstance(whole, list):
        return [part if index == key else each for index, each in enumerate(whole)]
    if isinstance(whole, Vector) and isinstance(part, Vector):
        places = {component: whole.size + place for place, component in enumerate(_indices(key))}
        changed = joined([whole, part]).components([places.get(index, index) for index in range(whole.size)])
        return replace(changed, where=where, w_where=where if 3 in places else whole.w_where)
    if isinstance(whole, Matrix) and isinstance(part, Vector) and part.is_constant:
        numbers = whole.numbers.copy()
        numbers[:, int(key)] = part.table[0]
        return new_matrix(numbers, where)
    raise TypeError(whole)


def _number(text: str) -> float:
    if whole := re.fullmatch(r"([-+]?(?:0[xX][0-9a-fA-F]{1,8}|\d{1,10}))[uU]?", text):
        return int(whole[1], 16 if "x" in text.lower() else 10)
    return float(text.rstrip("fFlL"))
