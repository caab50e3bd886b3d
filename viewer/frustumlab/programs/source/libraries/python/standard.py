"""The smaller parts of Python's standard library."""

import colorsys
import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.builtins import end_program
from frustumlab.programs.source.libraries.python.classes import (
    DataField,
    Decorated,
    LibraryClass,
    PythonClass,
    PythonInstance,
    empty_base,
    finish_class,
)
from frustumlab.programs.source.libraries.python.containers import Dict, Items, List, Tuple, keyword
from frustumlab.programs.source.libraries.python.functions import PythonFunction
from frustumlab.programs.source.libraries.python.ndarray import NdArray
from frustumlab.programs.source.libraries.python.objects import (
    ValueIterator,
    computing,
    items_of,
    iterate,
    known,
    lenient_module,
)
from frustumlab.programs.source.libraries.python.strings import concatenated, lines_of
from frustumlab.programs.source.memory import variable
from frustumlab.programs.source.scope import Scope
from frustumlab.programs.source.text import part_of
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Namespace, Value, pure, returning

_MATH = """
sin cos tan asin acos atan atan2 sinh cosh tanh sqrt cbrt exp log log2 log10 pow hypot radians degrees floor ceil trunc
fabs fmod copysign isnan isinf isfinite gcd remainder
"""


def _undecorated(call: Call) -> Any:
    """A decorator that changes nothing that matters here, with or without arguments of its own."""
    return call.value(0) if isinstance(call.value(0), PythonFunction | PythonClass | Decorated) else _UNDECORATED


_UNDECORATED = Builtin(_undecorated)


def math_module(run: Interpreter) -> Namespace:
    def is_close(call: Call) -> bool:
        return math.isclose(*call.arguments, **{name: keyword(call, name) for name in call.keywords})

    def numbers(value: Any) -> list[float]:
        return [float(known(item)) for item in iterate(value, run)]

    members: dict[str, Any] = {name: pure(getattr(math, name)) for name in _MATH.split()}
    members |= {"pi": math.pi, "tau": math.tau, "e": math.e, "inf": math.inf, "nan": math.nan}
    members["isclose"] = computing(is_close)
    members["dist"] = computing(lambda call: math.dist(*map(numbers, call.arguments)))
    members["fsum"] = computing(lambda call: math.fsum(numbers(call.value(0))))
    return Namespace(members)


def sys_module(run: Interpreter) -> Namespace:
    members = {"exit": Builtin(end_program), "argv": List(["main.py"]), "platform": "linux", "maxsize": 2**63 - 1}
    return lenient_module("sys", {**members, "version_info": Tuple([3, 11, 0])})


def time_module(run: Interpreter) -> Namespace:
    members = dict.fromkeys(("time", "perf_counter", "monotonic", "process_time"), returning(run.options.seconds))
    members |= {f"{name}_ns": returning(int(run.options.seconds * 1e9)) for name in members}
    return lenient_module("time", {**members, "default_timer": members["time"]})


def platform_module(run: Interpreter) -> Namespace:
    return lenient_module("platform", {"system": returning("Linux")})


def types_module(run: Interpreter) -> Namespace:
    def simple_namespace(call: Call) -> PythonInstance:
        fields: dict[str, Any] = {name: variable(each.value, each.where) for name, each in call.keywords.items()}
        return PythonInstance(PythonClass("SimpleNamespace", Scope(), []), run, fields)

    return Namespace({"SimpleNamespace": Builtin(simple_namespace)})


def colorsys_module(run: Interpreter) -> Namespace:
    hsv, hls = colorsys.hsv_to_rgb, colorsys.hls_to_rgb
    return Namespace(
        {
            "hsv_to_rgb": pure(lambda *parts: Tuple(hsv(*map(float, parts)))),
            "hls_to_rgb": pure(lambda *parts: Tuple(hls(*map(float, parts)))),
        }
    )


def itertools_module(run: Interpreter) -> Namespace:
    def of_rows(function: Callable[..., Iterator[Any]], call: Call) -> ValueIterator:
        arguments = [each if isinstance(each, int) else items_of(each, run) for each in call.arguments]
        keywords = {name: each.value for name, each in call.keywords.items()}
        run.allocate(sum(abs(each) for each in [*arguments, *keywords.values()] if isinstance(each, int)) * 1000)
        return ValueIterator(map(Tuple, function(*arguments, **keywords)))

    def chain(sources: list[Any]) -> ValueIterator:
        return ValueIterator(item for source in sources for item in iterate(source, run))

    functions: dict[str, Callable[[Call], Any]] = {
        "product": partial(of_rows, itertools.product),
        "combinations": partial(of_rows, itertools.combinations),
        "permutations": partial(of_rows, itertools.permutations),
        "pairwise": partial(of_rows, itertools.pairwise),
        "count": lambda call: ValueIterator(itertools.count(*call.arguments)),
        "cycle": lambda call: ValueIterator(itertools.cycle(items_of(call.value(0), run))),
        "repeat": lambda call: ValueIterator(itertools.repeat(*call.arguments)),
        "islice": lambda call: ValueIterator(itertools.islice(iterate(call.value(0), run), *call.arguments[1:])),
    }
    members: dict[str, Any] = {name: computing(function) for name, function in functions.items()}
    flatten = {"from_iterable": computing(lambda call: chain(items_of(call.value(0), run)))}
    members["chain"] = LibraryClass("chain", lambda call: chain(call.arguments), members=flatten)
    return Namespace(members)


def functools_module(run: Interpreter) -> Namespace:
    def bind_arguments(first: Call) -> Builtin:
        def call_with_all(call: Call) -> Any:
            arguments, keywords = first.arguments[1:] + call.arguments, first.keywords | call.keywords
            return run.call(first.value(0), Call(run, call.name, call.where, arguments, keywords=keywords))

        return Builtin(call_with_all)

    def reduce(call: Call) -> Any:
        total, *values = call.arguments[2:] + items_of(call.value(1), run)
        for value in values:
            total = run.call_back(call.value(0), call.where, total, value)
        return total

    return Namespace(
        {
            "partial": Builtin(bind_arguments),
            "reduce": Builtin(reduce),
            "wraps": returning(_UNDECORATED),
            "cache": _UNDECORATED,
            "lru_cache": _UNDECORATED,
            "cached_property": Builtin(lambda call: Decorated("property", call.value(0))),
        }
    )


def operator_module(run: Interpreter) -> Namespace:
    def operate(symbol: str, call: Call) -> Any:
        return run.operate(symbol, call.arguments, call.wheres, call.where)

    symbols = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "matmul": "@", "neg": "-"}
    return Namespace({name: Builtin(partial(operate, symbol)) for name, symbol in symbols.items()})


def dataclasses_module(run: Interpreter) -> Namespace:
    def dataclass(call: Call) -> Any:
        if not call.arguments:
            return Builtin(dataclass)
        call.value(0).is_dataclass = True
        return call.value(0)

    def field(call: Call) -> DataField:
        return DataField(keyword(call, "default"), keyword(call, "default_factory"), keyword(call, "init", True))

    return Namespace({"dataclass": Builtin(dataclass), "field": Builtin(field)})


def enum_module(run: Interpreter) -> Namespace:
    automatic = returning(DataField(None, None, False))
    return Namespace({"Enum": empty_base("Enum"), "IntEnum": empty_base("IntEnum"), "auto": automatic})


def typing_module(run: Interpreter) -> Namespace:
    members = {"NamedTuple": empty_base("NamedTuple"), "TYPE_CHECKING": False, "cast": pure(lambda kind, value: value)}
    return lenient_module("typing", {**members, "final": _UNDECORATED, "override": _UNDECORATED})


def abc_module(run: Interpreter) -> Namespace:
    return Namespace({"ABC": empty_base("ABC"), "abstractmethod": _UNDECORATED, "ABCMeta": Irrelevant("ABCMeta")})


def contextlib_module(run: Interpreter) -> Namespace:
    return Namespace({"contextmanager": _UNDECORATED, "suppress": Irrelevant("suppress")})


def collections_module(run: Interpreter) -> Namespace:
    def named_tuple(call: Call) -> PythonClass:
        names = call.value(1)
        fields = names.replace(",", " ").split() if isinstance(names, str) else items_of(names, run)
        made = PythonClass(call.value(0), Scope(), [empty_base("NamedTuple")], fields)
        finish_class(made, run)
        return made

    return Namespace(
        {
            "namedtuple": computing(named_tuple),
            "defaultdict": computing(lambda call: Dict([], run, call.value(0))),
            "OrderedDict": run.language.library_value("dict"),
            "abc": Irrelevant("collections.abc"),
        }
    )


def copy_module(run: Interpreter) -> Namespace:
    def copied(value: Any, is_deep: bool) -> Any:
        def part(item: Any) -> Any:
            return copied(item, is_deep) if is_deep else item

        run.step(run.where)
        if isinstance(value, NdArray):
            return value.converted(None, run)
        if isinstance(value, Items):
            return value.like([part(item) for item in value.values()], [], run)
        if isinstance(value, Dict):
            return type(value)([(key, part(item)) for key, item in value.pairs()], run)
        if isinstance(value, PythonInstance):
            fields: dict[str, Any] = {name: variable(part(each.load())) for name, each in value.fields.items()}
            return PythonInstance(value.of_class, run, fields, value.library_part)
        if isinstance(value, Value):
            return run.call_back(run.member(value, "__copy__", run.where).load(), run.where)
        return value

    return Namespace(
        {
            "copy": computing(lambda call: copied(call.value(0), False)),
            "deepcopy": computing(lambda call: copied(call.value(0), True)),
        }
    )


def textwrap_module(run: Interpreter) -> Namespace:
    def dedent(text: str) -> str:
        lines = lines_of(text, run)
        margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
        return concatenated([part_of(line, margin if line.strip() else len(line) - 1) for line in lines], run)

    return Namespace({"dedent": pure(dedent)})


def argparse_module(run: Interpreter) -> Namespace:
    def parser(call: Call) -> Namespace:
        values: dict[str, Any] = {}

        def add_argument(call: Call) -> None:
            name = max(call.arguments, key=len)
            default = {"store_true": False, "store_false": True}.get(keyword(call, "action"))
            if not name.startswith("-") and "default" not in call.keywords:
                default = run.undeclared(name, call.where).load()
            values[keyword(call, "dest", name.lstrip("-").replace("-", "_"))] = keyword(call, "default", default)

        return lenient_module(
            "parser", {"add_argument": Builtin(add_argument), "parse_args": returning(Namespace(values))}
        )

    return lenient_module("argparse", {"ArgumentParser": Builtin(parser)})
