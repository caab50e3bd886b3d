"""The standard extensions of any value, of numbers, texts, ranges, arrays and lists. Each takes its receiver."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.arithmetic import FLOAT_FUNCTIONS, remainder
from frustumlab.programs.source.libraries.jvm.files import Reader, read_text
from frustumlab.programs.source.libraries.jvm.objects import PRIMITIVES, JavaArray, MethodBody, Methods, call_method
from frustumlab.programs.source.libraries.jvm.strings import concatenated, text_of
from frustumlab.programs.source.libraries.jvm.util import JavaList
from frustumlab.programs.source.libraries.kotlin.values import Lambda, Range, items_of
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import ANY, Scalar, Type
from frustumlab.programs.source.text import joined, part_of
from frustumlab.programs.source.values import Call

SCOPE_FUNCTIONS = Methods()  # these run their lambda even if the receiver is not known
EXTENSIONS = Methods()
PROPERTIES: dict[str, Callable[[Any], Any]] = {
    "size": lambda this: _size(this),
    "length": len,
    "indices": lambda this: Range(0, _size(this) - 1),
    "lastIndex": lambda this: _size(this) - 1,
    "first": lambda pair: pair.at(0).load(),
    "second": lambda pair: pair.at(1).load(),
    "absoluteValue": abs,
}


def _size(collection: Any) -> int:
    return collection.length if isinstance(collection, JavaArray) else len(collection.items)


def _apply(call: Call, *arguments: Any) -> Any:
    """The result of the call's last argument, which is a function."""
    return call.run.call_back(call.arguments[-1], call.where, *arguments)


@SCOPE_FUNCTIONS.add("run")
def run_on(this: Any, call: Call) -> Any:
    function = call.arguments[-1]
    return function.call_on(this, call.with_arguments()) if isinstance(function, Lambda) else _apply(call, this)


@SCOPE_FUNCTIONS.add("apply")
def _run_and_keep(this: Any, call: Call) -> Any:
    run_on(this, call)
    return this


@SCOPE_FUNCTIONS.add("let use")
def _let(this: Any, call: Call) -> Any:
    return _apply(call, this)


@SCOPE_FUNCTIONS.add("also")
def _also(this: Any, call: Call) -> Any:
    _apply(call, this)
    return this


@SCOPE_FUNCTIONS.add("takeIf")
def _take_if(this: Any, call: Call) -> Any:
    truth = _apply(call, this)
    if isinstance(truth, Unknown):
        return truth
    return this if truth else None


def _pure(function: Callable[..., Any]) -> MethodBody:
    return lambda this, call: call.first_unknown() or function(this, *call.arguments)


def _conversion(scalar: Scalar) -> MethodBody:
    return lambda this, call: scalar.convert(float(this) if isinstance(this, str) else this)


def _array_conversion(element_type: Type) -> MethodBody:
    return lambda this, call: JavaArray(items_of(this, call.run), element_type=element_type)


def trim_indent(text: str) -> str:
    indent = min((len(line) - len(line.lstrip()) for line in text.split("\n") if line.strip()), default=0)
    return _without_margin(text, rf"[ \t]{{0,{indent}}}")


def _without_margin(text: str, margin: str) -> str:
    """And without its first and last line, if they are blank."""
    lines = [part_of(text, *line.span(1)) for line in re.finditer(rf"(?m)^{margin}(.*\n?)", text)]
    if lines and not lines[0].strip():
        del lines[0]
    if lines and not lines[-1].strip():
        del lines[-1]
    whole = joined(lines)
    return part_of(whole, 0, len(whole.removesuffix("\n")))


@EXTENSIONS.add("forEach onEach")
def _for_each(this: Any, call: Call) -> Any:
    for item in items_of(this, call.run):
        _apply(call, item)
    return this


@EXTENSIONS.add("map")
def _map(this: Any, call: Call) -> JavaList:
    return JavaList([_apply(call, item) for item in items_of(this, call.run)])


@EXTENSIONS.add("mapIndexed forEachIndexed")
def _map_indexed(this: Any, call: Call) -> JavaList:
    return JavaList([_apply(call, *pair) for pair in enumerate(items_of(this, call.run))])


@EXTENSIONS.add("flatMap")
def _flat_map(this: Any, call: Call) -> JavaList:
    return JavaList([item for part in _map(this, call).items for item in items_of(part, call.run)])


@EXTENSIONS.add("copyOf copyOfRange")
def _copy(this: JavaArray, call: Call) -> JavaArray:
    if call.keywords:
        raise NotUnderstoodError("its named arguments")
    start, end = [0, *call.arguments][-2:] if call.arguments else (0, this.length)
    return this.copy(start, end, call.run)


@EXTENSIONS.add("copyInto")
def _copy_into(this: JavaArray, call: Call) -> Any:
    target, start, end = call.value(0, "destination"), call.value(2, "startIndex", 0), call.value(3, "endIndex")
    cells = this.block.cells(start, (this.length if end is None else end) - start)
    target.write(call.value(1, "destinationOffset", 0), cells.values, cells.wheres)
    return target


@EXTENSIONS.add("fill")
def _fill(this: JavaArray, call: Call) -> None:
    start, end = call.value(1, "fromIndex", 0), call.value(2, "toIndex", this.length)
    if end > this.length:
        raise NotUnderstoodError("a write past the end of an array")
    call.run.allocate(end - start)
    this.write(start, [call.value(0)] * (end - start))


@EXTENSIONS.add("contains")
def _contains(this: Any, call: Call) -> Any:
    item = call.value(0)
    return call.first_unknown() or (this.has(item) if isinstance(this, Range) else item in items_of(this, call.run))


@EXTENSIONS.add("plus")
def _plus(this: Any, call: Call) -> JavaArray | JavaList:
    other = call.value(0)
    more = items_of(other, call.run) if isinstance(other, JavaArray | JavaList) else [other]
    items = items_of(this, call.run) + more
    return JavaArray(items, element_type=this.element_type) if isinstance(this, JavaArray) else JavaList(items)


@EXTENSIONS.add("reversed")
def _reversed(this: Any, call: Call) -> JavaList:
    return JavaList(items_of(this, call.run)[::-1])


@EXTENSIONS.add("joinToString")
def _join(this: Any, call: Call) -> str | Unknown:
    separator = call.value(0, "separator", ", ")
    if not isinstance(separator, str) or len(call.arguments) + len(call.keywords) > 1:
        return Unknown("a text in a format that is not followed", call.where)
    return concatenated([piece for item in items_of(this, call.run) for piece in (separator, item)][1:])


@EXTENSIONS.add("readText readBytes")
def _read_text(this: Any, call: Call) -> str | Unknown:
    return this.rest(call) if isinstance(this, Reader) else read_text(this, call)


@EXTENSIONS.add("format")
def _format(this: str, call: Call) -> Any:
    return call_method(this, "formatted", call.where, call.run, *call.arguments)


_PURE: dict[str, Callable[..., Any]] = {
    "until": lambda first, end: Range(first, end - 1),
    "rangeTo": Range,
    "downTo": lambda first, last: Range(first, last, -1),
    "step": lambda numbers, step: replace(numbers, step=step if numbers.step > 0 else -step),
    "pow": lambda base, power: float(FLOAT_FUNCTIONS["pow"](float(base), power)),
    "coerceIn": lambda number, low, high: min(max(number, low), high),
    "coerceAtLeast": max,
    "coerceAtMost": min,
    "roundToInt": lambda number: math.floor(number + 0.5),
    "rem": remainder,
    "mod": operator.mod,
    "inv": operator.invert,
    "not": operator.not_,
    "isNaN": math.isnan,
    "isEmpty": lambda collection: not _size(collection),
    "isNotEmpty": lambda this: bool(this if isinstance(this, str) else _size(this)),
    "trimIndent": trim_indent,
    "trimMargin": lambda text, prefix="|": _without_margin(text, rf"(?:[ \t]*{re.escape(prefix)})?"),
    "toString": text_of,
    **dict.fromkeys(("bufferedReader", "reader", "decodeToString"), lambda source, charset=None: source),
}
EXTENSIONS.update({name: _pure(function) for name, function in _PURE.items()})
EXTENSIONS.update({f"to{name.title()}": _conversion(scalar) for name, scalar in PRIMITIVES.items()})
EXTENSIONS.update({f"to{name.title()}Array": _array_conversion(scalar) for name, scalar in PRIMITIVES.items()})
EXTENSIONS.update(
    to=lambda this, call: JavaArray([this, call.value(0)]),
    get=lambda this, call: call.run.element(this, call.value(0), call.where).load(),
    set=lambda this, call: this.at(call.value(0)).store(call.value(1), call.where_of(1)),
    first=lambda this, call: items_of(this, call.run)[0] if not call.arguments else Unknown("a search", call.where),
    last=lambda this, call: items_of(this, call.run)[-1] if not call.arguments else Unknown("a search", call.where),
    removeAt=lambda this, call: this.items.pop(this.checked(call.value(0))),
    sum=lambda this, call: sum(items_of(this, call.run)),
    toTypedArray=_array_conversion(ANY),
    toList=lambda this, call: JavaList(items_of(this, call.run)),
    toMutableList=lambda this, call: JavaList(items_of(this, call.run)),
    withIndex=lambda this, call: JavaList([JavaArray(pair) for pair in enumerate(items_of(this, call.run))]),
    **dict.fromkeys(("contentToString", "printStackTrace"), lambda this, call: Unknown("a report", call.where)),
)
