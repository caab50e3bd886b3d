"""The functions and constants that a Kotlin file has without an import, and kotlin.math."""

from functools import partial
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.libraries.jvm.lang import math_class
from frustumlab.programs.source.libraries.jvm.objects import PRIMITIVES, JavaArray, irrelevant
from frustumlab.programs.source.libraries.jvm.util import JavaList, JavaMap
from frustumlab.programs.source.libraries.kotlin.extensions import run_on
from frustumlab.programs.source.limits import ProgramEnded
from frustumlab.programs.source.memory import ANY, Type
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Value


def _array_of(element_type: Type, call: Call) -> JavaArray:
    call.run.allocate(len(call.arguments))
    return JavaArray(call.arguments, call.wheres, element_type)


def _new_array(element_type: Type, call: Call) -> JavaArray:
    given: dict[str, Any] = {name: argument.value for name, argument in call.keywords.items()}
    size, *makers = [given.pop("size"), *call.arguments] if "size" in given else call.arguments
    call.run.allocate(size)
    array = JavaArray.of_zeros(element_type, size)
    for maker in (*makers, *given.values()):
        for index in range(size):
            array.at(index).store(call.run.call_back(maker, call.where, index), call.where)
    return array


def _map_of(call: Call) -> JavaMap:
    result = JavaMap()
    result.entries(call).update(pair.values() for pair in call.arguments)
    return result


def _repeat(call: Call) -> None:
    count = call.value(0)
    if isinstance(count, Unknown):
        call.run.assume(f"This loop is followed once, as {count.what} is not known.", call.where, "flow")
    for index in [count] if isinstance(count, Unknown) else range(count):
        call.run.call_back(call.value(1), call.where, index)


def _throw(call: Call) -> None:
    call.run.leave_unchecked("The program throws an exception here, and was followed no further.", call.where)
    raise ProgramEnded


def _require(call: Call) -> Any:
    return _throw(call) if call.value(0) is False or call.value(0) is None else call.value(0)


def standard_names() -> dict[str, Any]:
    """A function's name ends in "()"."""
    mathematics = math_class()
    functions: dict[str, Value] = {
        **mathematics.functions,
        "minOf": mathematics.functions["min"],
        "maxOf": mathematics.functions["max"],
        "ln": mathematics.functions["log"],
        "sign": mathematics.functions["signum"],
        "round": mathematics.functions["rint"],
        "with": Builtin(lambda call: run_on(call.value(0), call)),
        "repeat": Builtin(_repeat),
        "Array": Builtin(partial(_new_array, ANY), takes_unknowns=False),
        "List": Builtin(lambda call: JavaList(_new_array(ANY, call).values()), takes_unknowns=False),
        **dict.fromkeys(("arrayOf", "Pair", "Triple"), Builtin(partial(_array_of, ANY))),
        **dict.fromkeys(("error", "TODO"), Builtin(_throw)),
        **dict.fromkeys(("require", "check", "requireNotNull", "checkNotNull"), Builtin(_require)),
        **dict.fromkeys(("mapOf", "mutableMapOf", "hashMapOf"), Builtin(_map_of)),
        **dict.fromkeys(
            ("listOf", "mutableListOf", "arrayListOf", "emptyList"), Builtin(lambda call: JavaList([*call.arguments]))
        ),
        **dict.fromkeys(
            ("run", "synchronized"), Builtin(lambda call: call.run.call_back(call.arguments[-1], call.where))
        ),
        **irrelevant("print println assert"),
    }
    del functions["log"]  # Kotlin's takes a base
    for name, scalar in PRIMITIVES.items():
        functions[f"{name}ArrayOf"] = Builtin(partial(_array_of, scalar))
        functions[f"{name.title()}Array"] = Builtin(partial(_new_array, scalar), takes_unknowns=False)
    names = {f"{name}()": function for name, function in functions.items()}
    return {**names, "PI": mathematics.constants["PI"], "Unit": Irrelevant("Unit"), "Charsets": Irrelevant("Charsets")}
