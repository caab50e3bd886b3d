"""std::chrono. A time point or a duration is a number of seconds, with the unit in which it is counted."""

from dataclasses import dataclass
from typing import Any

from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.cpp_containers import Template
from frustumlab.programs.source.memory import FLOAT64, INT64, Scalar, Type
from frustumlab.programs.source.values import Builtin, Call, Constant, Location, Value, returning

_UNIT_SECONDS = {"seconds": 1.0, "milliseconds": 1e-3, "microseconds": 1e-6, "nanoseconds": 1e-9}


class _DurationType(Type):
    def __init__(self, number_type: Scalar = FLOAT64, unit_seconds: float = 1.0) -> None:
        super().__init__("duration")
        self.number_type = number_type
        self.unit_seconds = unit_seconds

    def zero(self) -> "_Duration":
        return _Duration(0.0, self)

    def convert(self, value: Any) -> Any:
        if isinstance(value, int | float):
            return _Duration(value * self.unit_seconds, self)
        return _Duration(value.seconds, self) if isinstance(value, _Duration) else value


@dataclass(frozen=True)
class _Duration(Value):
    seconds: float
    type: _DurationType

    def member(self, name: str, run: Interpreter) -> Location | None:
        count = self.type.number_type.convert(round(self.seconds / self.type.unit_seconds, 6))
        methods = {"count": returning(count), "time_since_epoch": returning(self)}
        return Constant(methods[name]) if name in methods else None

    def operate(self, operator: str, call: Call) -> Any:
        are_durations = all(isinstance(operand, _Duration) for operand in call.arguments)
        if not are_durations or operator not in ("+", "-", "<", ">", "<=", ">="):
            return NotImplemented
        result = call.run.operate(operator, [operand.seconds for operand in call.arguments], [], call.where)
        return _Duration(result, self.type) if isinstance(result, float) else result


def names(run: Interpreter) -> dict[str, Any]:
    """The library's values, by their names without `std::`."""
    ticks = _DurationType(INT64, _UNIT_SECONDS["nanoseconds"])
    table: dict[str, Any] = {
        "duration": Template(_DurationType),
        "duration_cast": Template(lambda target: Builtin(target.call)),
    }
    for unit, seconds in _UNIT_SECONDS.items():
        table |= {unit: _DurationType(INT64, seconds), f"{unit}::period": seconds}
    for clock in ("steady_clock", "high_resolution_clock", "system_clock"):
        table |= {f"{clock}::now": returning(_Duration(run.options.seconds, ticks)), f"{clock}::time_point": ticks}
    return {"milli": 1e-3, "micro": 1e-6, **table, **{f"chrono::{name}": value for name, value in table.items()}}
