"""java.lang: Math, the classes of numbers, System and Thread; and random numbers."""

import math
import random
import sys
from collections.abc import Callable
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.arithmetic import float_function
from frustumlab.programs.source.libraries.jvm.objects import (
    INT,
    LONG,
    NOTHING,
    PRIMITIVES,
    JavaArray,
    LibraryClass,
    LibraryObject,
    Methods,
    call_method,
    irrelevant,
    spend,
)
from frustumlab.programs.source.libraries.jvm.strings import string_method, text_of
from frustumlab.programs.source.limits import NotUnderstoodError, ProgramEnded
from frustumlab.programs.source.memory import FLOAT32, FLOAT64, Scalar
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Value, pure, returning

_AS_IN_C = "sin cos tan asin acos atan atan2 sinh cosh tanh sqrt cbrt hypot exp log log10 pow floor ceil"


def _promoted(choose: Callable[..., Any]) -> Builtin:
    """A function whose result is a float if any argument is."""

    def function(*numbers: Any) -> Any:
        if not any(isinstance(number, float) for number in numbers):
            return choose(*numbers)
        return math.nan if any(map(math.isnan, numbers)) else float(choose(*numbers))

    return pure(function)


def clock(ticks_per_second: int) -> Builtin:
    return Builtin(lambda call: int(call.run.window.read_clock() * ticks_per_second))


class Random(LibraryObject):
    methods = Methods()

    def __init__(self, seed: int = 0) -> None:
        self._generator = random.Random(seed)

    def fraction(self, call: Call) -> float:
        call.run.assume("Random numbers are not the ones that the program would get.", call.where, "model")
        return self._generator.random()

    def between(self, call: Call, highest: float = 1.0) -> Any:
        low, high = [0, *call.arguments][-2:] if call.arguments else (0, highest)
        return call.first_unknown() or low + self.fraction(call) * (high - low)

    def whole_number(self, call: Call) -> Any:
        return call.first_unknown() or math.floor(self.between(call, 2**31))

    methods["nextDouble"] = methods["nextFloat"] = between
    methods["nextInt"] = methods["nextLong"] = whole_number
    methods["nextBoolean"] = lambda generator, call: generator.fraction(call) < 0.5
    methods["nextGaussian"] = lambda generator, call: sum(generator.fraction(call) for _ in range(12)) - 6


def math_class() -> LibraryClass:
    functions: dict[str, Value] = {name: float_function(name) for name in _AS_IN_C.split()}
    functions |= {
        "abs": pure(abs),
        "min": _promoted(min),
        "max": _promoted(max),
        "clamp": _promoted(lambda *numbers: sorted(numbers)[1]),  # JOML's takes the same three in another order
        "toRadians": pure(math.radians),
        "toDegrees": pure(math.degrees),
        "round": pure(lambda number: LONG.convert(math.floor(number + 0.5) if math.isfinite(number) else number)),
        "rint": pure(lambda number: float(round(number))),
        "signum": pure(lambda number: math.copysign(1, number) if number else 0.0),
        "fma": _promoted(lambda left, right, addend: left * right + addend),
        "copySign": float_function("copysign"),
        "floorMod": pure(lambda left, right: left % right),
        "floorDiv": pure(lambda left, right: left // right),
        "random": Builtin(Random().fraction),
    }
    return LibraryClass(functions, {"PI": math.pi, "E": math.e, "TAU": math.tau})


def _number_class(scalar: Scalar, constants: dict[str, Any]) -> LibraryClass:
    def parse(value: Any) -> Any:
        if not isinstance(value, str):
            return scalar.convert(value)
        return scalar.convert(float(value.strip().rstrip("fFdD")) if scalar.is_float else int(value))

    functions: dict[str, Value] = {
        "valueOf": pure(parse),
        f"parse{scalar.name.title()}": pure(parse),
        "toString": pure(text_of),
        "toHexString": Irrelevant("a number as a text"),
        "isNaN": pure(math.isnan),
        "isInfinite": pure(math.isinf),
        "isFinite": pure(math.isfinite),
        "compare": pure(lambda left, right: (left > right) - (left < right)),
        "min": _promoted(min),
        "max": _promoted(max),
    }
    bits = 8 * scalar.byte_size
    limits = {"MAX_VALUE": 2 ** (bits - 1) - 1, "MIN_VALUE": -(2 ** (bits - 1))}
    sizes = {"BYTES": scalar.byte_size, "SIZE": bits, "SIZE_BYTES": scalar.byte_size}
    return LibraryClass(functions, limits | sizes | constants, lambda call: parse(call.value(0)))


def plain_method(value: Any, name: str) -> Value | None:
    """A method of a text or of a boxed number."""
    if isinstance(value, str):
        return string_method(value, name)
    if value is not None and (scalar := PRIMITIVES.get(name.removesuffix("Value"))):
        return returning(scalar.convert(value))
    if name == "equals":
        return pure(lambda other: value == other)
    return returning(text_of(value)) if name == "toString" else None


def _copy_array(call: Call) -> None:
    source, start, target, target_start, count = call.arguments
    if not isinstance(target, JavaArray):
        return
    if unknown := call.first_unknown():
        target.forget(unknown)
        return
    if start < 0 or not 0 <= count <= source.length - start:
        raise NotUnderstoodError("a copy from past the end of an array")
    spend(count, call.run)
    cells = source.block.cells(start, count)
    target.write(target_start, cells.values, cells.wheres)


def _exit(call: Call) -> None:
    raise ProgramEnded


class Thread(LibraryObject):
    """It runs to its end when it is started."""

    methods = Methods()

    def __init__(self, runnable: Any) -> None:
        self.runnable = runnable

    methods["start"] = methods["run"] = lambda thread, call: call_method(thread.runnable, "run", call.where, call.run)
    methods.update(dict.fromkeys(("join", "setName", "setDaemon", "setPriority"), lambda thread, call: None))


def lang_classes() -> dict[str, Value]:
    special = {"POSITIVE_INFINITY": math.inf, "NEGATIVE_INFINITY": -math.inf, "NaN": math.nan}
    system = {
        "arraycopy": Builtin(_copy_array),
        "exit": Builtin(_exit),
        "nanoTime": clock(10**9),
        "currentTimeMillis": clock(1000),
        "lineSeparator": returning("\n"),
        "getProperty": Builtin(lambda call: "\n" if call.value(0) == "line.separator" else _property(call)),
        **irrelevant("gc setProperty loadLibrary"),
    }
    classes: dict[str, Value] = {
        "Math": math_class(),
        "StrictMath": math_class(),
        "Float": _number_class(FLOAT32, special | {"MAX_VALUE": 3.4028234663852886e38, "MIN_VALUE": 2.0**-149}),
        "Double": _number_class(FLOAT64, special | {"MAX_VALUE": sys.float_info.max, "MIN_VALUE": 2.0**-1074}),
        "Integer": _number_class(INT, {}),
        **{name.title(): _number_class(PRIMITIVES[name], {}) for name in ("long", "short", "byte")},
        "System": LibraryClass(system, irrelevant("out err in")),
        "Object": LibraryClass(constructor=lambda call: JavaArray()),
        "Runnable": LibraryClass(),
        "Thread": LibraryClass(
            {"sleep": Irrelevant("sleep"), "yield": NOTHING, "currentThread": Irrelevant("the thread")},
            constructor=lambda call: Thread(call.value(0)),
            superclass_part=lambda this, call: Thread(this),
        ),
        **irrelevant("Exception RuntimeException IllegalStateException IllegalArgumentException Runtime"),
    }
    generator = LibraryClass(constructor=lambda call: Random(call.where.line or 0))
    return {f"java.lang.{name}": value for name, value in classes.items()} | {"java.util.Random": generator}


def _property(call: Call) -> Unknown:
    return Unknown("a property of the system", call.where)
