"""The global names of the language itself: Math, Object, Array, Map and the like."""

import json
import math
import random
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.arithmetic import FLOAT_FUNCTIONS
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.javascript.arrays import (
    ELEMENT_TYPES,
    ArrayBuffer,
    JsArray,
    array_of,
    items_of,
    zeros,
)
from frustumlab.programs.source.libraries.javascript.event_loop import EventLoop
from frustumlab.programs.source.libraries.javascript.objects import (
    JsObject,
    LibraryObject,
    NativeFunction,
    Property,
    computing,
    is_true,
    option,
    values_of,
)
from frustumlab.programs.source.libraries.javascript.primitives import (
    DECIMAL,
    NULL,
    exact,
    is_nullish,
    known,
    power,
    to_int32,
    to_integer,
    to_number,
    to_text,
)
from frustumlab.programs.source.memory import ANY, Type, as_float32, variable
from frustumlab.programs.source.values import Call, Constant, Irrelevant, Location

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def standard_globals(loop: EventLoop) -> dict[str, Any]:
    milliseconds = loop.run.options.seconds * 1000
    parsers = {"parseFloat": computing(_parse_float), "parseInt": computing(_parse_int)}
    tests = {"isNaN": of_numbers(math.isnan), "isFinite": of_numbers(math.isfinite)}
    number_statics = {"EPSILON": 2.0**-52, "MAX_VALUE": 1.7976931348623157e308, "MIN_VALUE": 5e-324}
    number_statics |= {"MAX_SAFE_INTEGER": 2**53 - 1, "POSITIVE_INFINITY": math.inf, "NEGATIVE_INFINITY": -math.inf}
    is_integer = computing(lambda call: type(known(call.value(0))) in (int, float) and call.value(0) % 1 == 0)
    now = NativeFunction(lambda call: milliseconds)
    error = NativeFunction(lambda call: JsObject({"message": call.value(0, default="")}))
    return {
        **parsers,
        **tests,
        **{name: _array_class(element_type) for name, element_type in {"Array": ANY, **ELEMENT_TYPES}.items()},
        **dict.fromkeys(("Error", "TypeError", "RangeError"), error),
        "NaN": math.nan,
        "Infinity": math.inf,
        "Math": _math(),
        "Object": _object_class(),
        "Number": computing(
            lambda call: to_number(call.value(0, default=0)),
            {**parsers, **tests, **number_statics, "isInteger": is_integer},
        ),
        "String": computing(lambda call: to_text(call.value(0, default=""))),
        "Boolean": computing(lambda call: is_true(call.value(0), call.run)),
        "ArrayBuffer": NativeFunction(lambda call: ArrayBuffer(to_integer(call.value(0))), makes=ArrayBuffer),
        "Map": NativeFunction(JsMap, makes=JsMap),
        "WeakMap": NativeFunction(JsMap, makes=JsMap),
        "Set": NativeFunction(JsSet, makes=JsSet),
        "Promise": loop.promise_class(),
        "Date": NativeFunction(lambda call: Date(milliseconds), {"now": now}, Date),
        "performance": LibraryObject({"now": now, "mark": Irrelevant("mark"), "measure": Irrelevant("measure")}),
        "JSON": LibraryObject(
            {
                "parse": computing(lambda call: parse_json(to_text(call.value(0)), call)),
                "stringify": NativeFunction(lambda call: Unknown("the result of JSON.stringify()", call.where)),
            }
        ),
        "console": Irrelevant("console"),
    }


def of_numbers(function: Callable[..., Any]) -> NativeFunction:
    return computing(lambda call: function(*map(to_number, call.arguments)))


def parse_json(text: str, call: Call) -> Any:
    def convert(value: Any) -> Any:
        if isinstance(value, dict):
            return JsObject({key: convert(each) for key, each in value.items()})
        if isinstance(value, list):
            return JsArray([convert(each) for each in value])
        return NULL if value is None else value

    call.run.allocate(len(text))
    return convert(json.loads(text, parse_int=float))


def _math() -> JsObject:
    generator = random.Random(0)

    def draw(call: Call) -> float:
        call.run.assume("Random numbers are taken from a fixed sequence.", call.where, "model")
        return generator.random()

    def as_in_c(name: str, *numbers: float) -> float:
        return float(FLOAT_FUNCTIONS[name](*map(float, numbers)))

    def whole(function: Callable[[float], int], number: float) -> float:
        return exact(function(number)) if math.isfinite(number) else number

    def extreme(choose: Callable[..., float], otherwise: float, *numbers: float) -> float:
        return math.nan if any(map(math.isnan, numbers)) else choose(numbers, default=otherwise)

    names = "sin cos tan asin acos atan atan2 sinh cosh tanh sqrt cbrt exp log log2 log10"
    functions: dict[str, Callable[..., Any]] = {
        **{name: partial(as_in_c, name) for name in names.split()},
        "floor": partial(whole, math.floor),
        "ceil": partial(whole, math.ceil),
        "trunc": partial(whole, math.trunc),
        "round": partial(whole, lambda number: math.floor(number + 0.5)),
        "min": partial(extreme, min, math.inf),
        "max": partial(extreme, max, -math.inf),
        "sign": lambda number: math.copysign(1, number) if abs(number) > 0 else number,
        "imul": lambda left, right: to_int32(to_int32(left) * to_int32(right) % 2**32),
        "abs": abs,
        "pow": power,
        "hypot": math.hypot,
        "fround": as_float32,
    }
    constants = {"PI": math.pi, "E": math.e, "SQRT2": 2**0.5, "SQRT1_2": 0.5**0.5}
    constants |= {"LN2": math.log(2), "LN10": math.log(10)}
    members = {name: of_numbers(function) for name, function in functions.items()}
    return LibraryObject({**constants, **members, "random": NativeFunction(draw)})


def _parse_float(call: Call) -> float:
    match = DECIMAL.match(to_text(call.value(0)).strip())
    return float(match[0]) if match else math.nan


def _parse_int(call: Call) -> float:
    text = to_text(call.value(0)).strip().lower()[:100]
    sign = -1 if text.startswith("-") else 1
    text = text.lstrip("+-")
    radix = to_integer(call.value(1)) or (16 if text.startswith("0x") else 10)
    if radix == 16:
        text = text.removeprefix("0x")
    digits = text[: len(text) - len(text.lstrip(_DIGITS[:radix]))]
    return exact(sign * int(digits, radix)) if digits else math.nan


def _array_class(element_type: Type) -> NativeFunction:
    def of_arguments(call: Call) -> JsArray:
        return JsArray(call.arguments, call.wheres, element_type)

    def construct(call: Call) -> Any:
        first = known(call.value(0)) if len(call.arguments) == 1 else call.value(0)
        if isinstance(first, int | float) and len(call.arguments) == 1:
            return zeros(to_integer(first), call, element_type)
        if element_type is ANY or first is None:
            return of_arguments(call) if element_type is ANY else zeros(0, call, element_type)
        if isinstance(first, ArrayBuffer):
            return first.view(element_type, call)
        return array_of(items_of(first, call), call, element_type)

    def copy(call: Call) -> Any:
        array = array_of(items_of(call.value(0), call), call)
        if call.value(1):
            array = array.js_map(call.without_first())
        return array_of(array.items(), call, element_type)

    def is_array(call: Call) -> bool:
        return isinstance(known(call.value(0)), JsArray) and call.value(0).element_type is ANY

    statics = {"from": computing(copy), "of": NativeFunction(of_arguments), "isArray": computing(is_array)}
    array_class = computing(construct, {**statics, "BYTES_PER_ELEMENT": element_type.byte_size})
    array_class.put("prototype", JsArray(element_type=element_type))
    return array_class


def own_entries(owner: Any, run: Interpreter) -> list[tuple[str, Any]]:
    if not isinstance(known(owner), JsObject):
        return []
    return [(key, owner.element(key, run).load()) for key in owner.keys()]  # noqa: SIM118


def _object_class() -> NativeFunction:
    def assign(call: Call) -> Any:
        for index, source in enumerate(call.arguments[1:], 1):
            for key, value in own_entries(source, call.run):
                call.run.element(call.value(0), key, call.where).store(value, call.where_of(index))
        return call.value(0)

    def define(call: Call) -> Any:
        owner, name, description = call.value(0), to_text(call.value(1)), call.value(2)
        if option(description, "get") or option(description, "set"):
            owner.properties[name] = Property(option(description, "get"), option(description, "set"))
        elif not isinstance(owner, Irrelevant):
            owner.put(name, option(description, "value"))
        return owner

    def listing(pick: Callable[[tuple[str, Any]], Any]) -> NativeFunction:
        return computing(lambda call: JsArray([pick(entry) for entry in own_entries(call.value(0), call.run)]))

    def from_entries(call: Call) -> JsObject:
        pairs = [values_of(pair, call.run) for pair in values_of(call.value(0), call.run)]
        return JsObject({to_text(pair[0]): pair[1] for pair in pairs})

    def create(call: Call) -> JsObject:
        return JsObject(prototype=call.value(0) if isinstance(known(call.value(0)), JsObject) else None)

    statics = {"keys": listing(lambda entry: entry[0]), "values": listing(lambda entry: entry[1])}
    statics |= {"entries": listing(JsArray), "fromEntries": computing(from_entries), "create": computing(create)}
    statics |= {"assign": NativeFunction(assign), "defineProperty": NativeFunction(define)}
    statics |= dict.fromkeys(("freeze", "seal"), NativeFunction(lambda call: call.value(0)))
    return NativeFunction(lambda call: JsObject(), statics, JsObject)


class Date(LibraryObject):
    def __init__(self, milliseconds: float) -> None:
        super().__init__()
        self._milliseconds = milliseconds

    def text(self) -> str:
        """As it takes part in arithmetic."""
        return to_text(self._milliseconds)

    def js_getTime(self, call: Call) -> float:
        return self._milliseconds


class _Collection(LibraryObject):
    def __init__(self) -> None:
        super().__init__()
        self.entries: dict[Any, Any] = {}

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        return Constant(len(self.entries)) if name == "size" else super().library_member(name, run)

    def js_has(self, call: Call) -> Any:
        return call.first_unknown() or call.value(0) in self.entries

    def js_delete(self, call: Call) -> bool:
        return self.entries.pop(known(call.value(0)), self) is not self

    def js_clear(self, call: Call) -> None:
        self.entries.clear()

    def js_keys(self, call: Call) -> JsArray:
        return JsArray(list(self.entries))

    def js_values(self, call: Call) -> JsArray:
        return JsArray(list(self.entries.values()))

    def js_entries(self, call: Call) -> JsArray:
        return JsArray([JsArray(pair) for pair in self.entries.items()])

    def js_forEach(self, call: Call) -> None:
        for key, value in list(self.entries.items()):
            call.run.call_back(call.value(0), call.where, value, key, self)


class JsMap(_Collection):
    def __init__(self, call: Call) -> None:
        super().__init__()
        if not is_nullish(call.value(0)):
            for pair in values_of(call.value(0), call.run):
                self.js_set(call.with_arguments(*values_of(pair, call.run)))

    def elements(self, run: Interpreter) -> Iterable[Location]:
        return [variable(JsArray(pair)) for pair in self.entries.items()]

    def js_get(self, call: Call) -> Any:
        return call.first_unknown() or self.entries.get(call.value(0))

    def js_set(self, call: Call) -> Any:
        self.entries[known(call.value(0))] = call.value(1)
        return self


class JsSet(_Collection):
    def __init__(self, call: Call) -> None:
        super().__init__()
        if not is_nullish(call.value(0)):
            self.entries = {known(value): value for value in values_of(call.value(0), call.run)}

    def elements(self, run: Interpreter) -> Iterable[Location]:
        return [variable(value) for value in self.entries]

    def js_add(self, call: Call) -> Any:
        self.entries[known(call.value(0))] = call.value(0)
        return self
