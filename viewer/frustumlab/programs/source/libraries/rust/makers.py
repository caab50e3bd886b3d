"""The matrices that Rust's crates make alike."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from frustumlab.programs.matrix_log import Argument
from frustumlab.programs.origins import Where
from frustumlab.programs.source import matrix_makers as makers
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.glm import GlmOptions, glm_names
from frustumlab.programs.source.libraries.glm.types import MAT4, as_numbers, as_value
from frustumlab.programs.source.values import Call, Constant, Location, Value

Function = Callable[[Call], Any]

GLM = glm_names(GlmOptions())
AXES = {"x": (1.0, 0.0, 0.0), "y": (0.0, 1.0, 0.0), "z": (0.0, 0.0, 1.0)}


@dataclass(frozen=True)
class Angle(Value):
    """cgmath's Deg or Rad."""

    number: Any
    where: Where
    is_in_degrees: bool

    @property
    def radians(self) -> Any:
        return math.radians(self.number) if self.is_in_degrees and isinstance(self.number, float) else self.number

    def member(self, name: str, run: Interpreter) -> Location | None:
        return Constant(self.number) if name == "0" else None

    def operate(self, operator: str, call: Call) -> Any:
        numbers = [operand.number if isinstance(operand, Angle) else operand for operand in call.arguments]
        if operator.endswith("=") and operator[0] in "+-*/":
            return NotImplemented
        result = call.run.operate(operator, numbers, call.wheres, call.where)
        is_ratio = operator == "/" and isinstance(call.value(1), Angle)
        return result if is_ratio or isinstance(result, bool) else Angle(result, call.where, self.is_in_degrees)


def identity(call: Call) -> Any:
    return MAT4.of(np.eye(4))


def _angle(argument: Argument) -> tuple[Argument, bool]:
    """Its number, and whether that is in degrees."""
    angle = argument.value
    return (Argument(angle.number, angle.where), angle.is_in_degrees) if isinstance(angle, Angle) else (argument, False)


def perspective(angle_index: int, rules: dict[str, bool], call: Call) -> Any:
    """nalgebra takes the aspect ratio first, and the others the angle."""
    fov_y, is_in_degrees = _angle(call.argument(angle_index))
    aspect, near, far = call.argument(1 - angle_index), call.argument(2), call.argument(3, default=math.inf)
    return as_value(makers.perspective(call, fov_y, aspect, near, far, is_in_degrees=is_in_degrees, **rules))


def from_sides(maker: Callable[..., Any], rules: dict[str, bool], call: Call) -> Any:
    return as_value(maker(call, makers.side_arguments(call), **rules))


def look_at(is_left_handed: bool, call: Call) -> Any:
    eye, target, up = (call.argument(index) for index in range(3))
    return as_value(makers.look_at(call, eye, target, up, is_left_handed=is_left_handed))


def look_to(is_left_handed: bool, call: Call) -> Any:
    target = Argument(tuple(as_numbers(call.value(0)) + as_numbers(call.value(1))), call.where)
    return as_value(makers.look_at(call, call.argument(0), target, call.argument(2), is_left_handed=is_left_handed))


def translation(call: Call) -> Any:
    return as_value(makers.translation(call, call.argument(0)))


def scaling(call: Call) -> Any:
    return as_value(makers.scaling(call, call.argument(0)))


def scaling_by(indices: tuple[int, ...], call: Call) -> Any:
    return as_value(makers.scaling(call, Argument([call.value(index) for index in indices], call.where)))


def rotation(call: Call, angle: Argument, axis: Argument) -> Any:
    number, is_in_degrees = _angle(angle)
    return as_value(makers.rotation(call, number, axis, is_in_degrees=is_in_degrees))


def rotation_about(direction: tuple[float, ...], call: Call) -> Any:
    return rotation(call, call.argument(0), Argument(direction, call.where))
