"""numpy's functions. Each is the real one, chosen from a fixed list and given nothing but numbers."""

import math
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np

from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.classes import LibraryClass
from frustumlab.programs.source.libraries.python.containers import List, Tuple, keyword
from frustumlab.programs.source.libraries.python.dtypes import NUMBER_TYPE_NAMES, dtype_of
from frustumlab.programs.source.libraries.python.ndarray import (
    REDUCTIONS,
    NdArray,
    NumberType,
    from_numpy,
    inverse,
    multiply_matrices,
    new_array,
    plain_argument,
    plain_keywords,
    to_numpy,
    to_plain,
)
from frustumlab.programs.source.libraries.python.objects import PythonObject, computing, converting, items_of
from frustumlab.programs.source.libraries.python.random import note_random
from frustumlab.programs.source.libraries.python.strings import memory_of
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Namespace

_ELEMENTWISE = """
sin cos tan arcsin arccos arctan arctan2 asin acos atan atan2 sinh cosh tanh sqrt cbrt square exp log log2 log10 hypot
radians degrees deg2rad rad2deg abs absolute fabs sign floor ceil rint trunc add subtract multiply divide power mod
fmod negative reciprocal minimum maximum clip where isnan isfinite isclose allclose logical_and logical_or logical_not
cross copysign exp2 sinc
"""
_NO_LARGER = """
concatenate stack vstack hstack dstack column_stack append delete flip fliplr flipud roll swapaxes moveaxis expand_dims
sort argsort unique nonzero trace amin amax around average array_equal shape size ndim zeros_like ones_like
full_like std ptp vdot isscalar flatnonzero atleast_2d interp block
"""


class _Joiner(PythonObject):
    """np.r_ or np.c_, for arrays and numbers."""

    def __init__(self, joiner: Any) -> None:
        self._joiner = joiner

    def item(self, index: Any, run: Interpreter) -> Any:
        return from_numpy(self._joiner[to_plain(index if isinstance(index, Tuple) else Tuple([index]), run)])


class _Grid(PythonObject):
    """np.mgrid, for real steps."""

    def item(self, index: Any, run: Interpreter) -> Any:
        slices = [part.plain() for part in index.values()]
        sides = [math.ceil(_range_size(part.start or 0, part.stop, part.step or 1)) + 1 for part in slices]
        run.allocate(math.prod(sides) * len(sides))
        return from_numpy(np.mgrid[tuple(slices)])


def _broadcast_size(*arguments: Any, **keywords: Any) -> int:
    return math.prod(np.broadcast_shapes(*map(np.shape, [*arguments, *keywords.values()])))


def _product_of_sizes(*arguments: Any, **keywords: Any) -> int:
    return math.prod(map(np.size, arguments)) * len(arguments)


def _shape_size(shape: Any, *others: Any, **keywords: Any) -> int:
    return math.prod(int(side) for side in np.ravel(shape))


def _range_size(start: Any = 0, stop: Any = None, step: Any = 1, *others: Any, **keywords: Any) -> Any:
    return abs((start if stop is None else stop - start) / step)


def _spaced_size(start: Any, stop: Any, num: int = 50, *others: Any, **keywords: Any) -> int:
    return num * _broadcast_size(start, stop)


def _square_size(rows: int, columns: Any = None, *others: Any, **keywords: Any) -> int:
    return rows * max(rows, columns if isinstance(columns, int) else 0)


_SIZES: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(_ELEMENTWISE.split(), _broadcast_size),
    **dict.fromkeys(("zeros", "ones", "full"), _shape_size),
    **dict.fromkeys(("outer", "inner", "meshgrid", "kron"), _product_of_sizes),
    **dict.fromkeys(("eye", "identity"), _square_size),
    "arange": _range_size,
    "indices": lambda shape, *others, **keywords: _shape_size(shape) * len(shape),
    "diag_indices": lambda count: count,
    "split": lambda array, sections, axis=0: np.size(array) * np.size(sections) + 64 * int(np.max(sections)),
    "linspace": _spaced_size,
    "tile": lambda array, reps: np.size(array) * _shape_size(reps),
    "repeat": lambda array, repeats, axis=None: np.size(array) * int(np.max(repeats)),
    "diag": lambda array, k=0: (len(array) + abs(k)) ** 2,
    "insert": lambda array, index, values, axis=None: (
        np.size(array) * np.size(index) + np.size(array) * np.size(values)
    ),
}


def _call_numpy(function: Callable[..., Any], call: Call, size: Callable[..., Any] | None = None) -> Any:
    """The real function's result. `size` predicts its size from the same arguments, if it can be larger than they."""
    arguments = [plain_argument(argument, call.run) for argument in call.arguments]
    keywords = plain_keywords(call)
    widths = [each.itemsize // 8 for each in (*arguments, *keywords.values()) if isinstance(each, np.dtype)]
    if size:
        call.run.allocate(math.ceil(size(*arguments, **keywords)) * max([1, *widths]))
    elif widths:
        call.run.allocate(np.size(arguments[0]) * max(widths))
    result = function(*arguments, **keywords)
    return from_numpy(result.copy() if isinstance(result, np.ndarray) else result)


def _no_larger(function: Callable[..., Any], call: Call) -> Any:
    if "shape" in call.keywords or ("_like" in function.__name__ and len(call.arguments) > 3):
        raise NotUnderstoodError("the argument shape")
    return _call_numpy(function, call)


def _array(call: Call) -> Any:
    array = new_array(call.value(0, "object"), dtype_of(call.value(1, "dtype")), call.run)
    order = keyword(call, "order", "K")
    return array.rearranged(lambda cells: np.array(cells, order=order, ndmin=keyword(call, "ndmin", 0)), call.run)


def _as_array(call: Call) -> Any:
    value, dtype = call.value(0, "a"), dtype_of(call.value(1, "dtype"))
    if isinstance(value, NdArray) and (dtype is None or dtype == value.data.dtype):
        return value.rearranged(np.asarray, call.run).viewed_as(NdArray)
    return new_array(value, dtype, call.run)


def _in_order(order: Any, call: Call) -> Any:
    return _as_array(call).rearranged(lambda cells: np.asarray(cells, order=order), call.run)


def _matrix(call: Call) -> Any:
    return _array(call).rearranged(lambda cells: np.atleast_2d(cells).view(np.matrix), call.run)


def _as_method(name: str, call: Call) -> Any:
    method = call.run.member(_as_array(call.with_arguments(call.value(0))), name, call.where)
    return method.load().call(call.without_first())


def _dot(call: Call) -> Any:
    if to_numpy(call.value(1), call.run).ndim > 2:
        raise NotUnderstoodError("dot() of an array of more than two dimensions")
    return multiply_matrices(call)


def _multi_dot(call: Call) -> Any:
    factors = items_of(call.value(0), call.run)
    return reduce(lambda left, right: multiply_matrices(call.with_arguments(left, right)), factors)


def _fill_diagonal(call: Call) -> None:
    diagonal = List(range(min(call.value(0).get_shape(call.run).values())))
    call.value(0).store_item(Tuple([diagonal, diagonal]), call.value(1), call.where_of(1), call.run)


def _from_buffer(call: Call) -> Any:
    return from_numpy(np.frombuffer(memory_of(call.value(0)), dtype_of(call.value(1, "dtype", "f8"))))


def _random_module(run: Interpreter) -> Namespace:
    generator = np.random.default_rng(0)

    def draw(sample: Callable[..., Any], size_index: int, call: Call) -> Any:
        note_random(call)
        size = call.value(size_index, "size")
        shape = None if size is None else to_plain(size, run)
        parameters = [to_plain(value, run) for value in call.arguments[:size_index]]
        run.allocate(_broadcast_size(*parameters) * _shape_size(1 if shape is None else shape))
        keywords = {name: to_plain(each.value, run) for name, each in call.keywords.items() if name != "size"}
        run.allocate(_broadcast_size(*parameters, **keywords))
        return from_numpy(sample(*parameters, size=shape, **keywords))

    def with_sides(sample: Callable[..., Any], call: Call) -> Any:
        note_random(call)
        run.allocate(_shape_size([1, *call.arguments]))
        return from_numpy(sample(call.arguments or None))

    samplers: dict[str, Callable[[Call], Any]] = {
        "random": partial(draw, generator.random, 0),
        "uniform": partial(draw, generator.uniform, 2),
        "normal": partial(draw, generator.normal, 2),
        "integers": partial(draw, generator.integers, 2),
        "randint": partial(draw, generator.integers, 2),
        "rand": partial(with_sides, generator.random),
        "randn": partial(with_sides, generator.standard_normal),
    }
    module = Namespace({name: computing(sample) for name, sample in samplers.items()} | {"seed": Irrelevant("seed")})
    module.members["default_rng"] = module.members["RandomState"] = Builtin(lambda call: module)
    return module


def numpy_module(run: Interpreter) -> Namespace:
    functions: dict[str, Callable[[Call], Any]] = {
        **{name: partial(_no_larger, getattr(np, name)) for name in _NO_LARGER.split()},
        **{name: partial(_call_numpy, function) for name, function in REDUCTIONS.items()},
        **{name: partial(_call_numpy, getattr(np, name), size=size) for name, size in _SIZES.items()},
        **{name: partial(_as_method, name) for name in ("reshape", "transpose", "ravel", "copy")},
        "empty": partial(_call_numpy, np.zeros, size=_shape_size),
        "empty_like": partial(_no_larger, np.zeros_like),
        "array": _array,
        "asarray": _as_array,
        "ascontiguousarray": partial(_in_order, "C"),
        "asfortranarray": partial(_in_order, "F"),
        "matrix": _matrix,
        "asmatrix": _matrix,
        "mat": _matrix,
        "fromiter": _array,
        "dot": _dot,
        "matmul": multiply_matrices,
        "frombuffer": _from_buffer,
        "dtype": lambda call: NumberType(dtype_of(call.value(0)) or np.dtype(float)),
    }
    linear_algebra: dict[str, Callable[[Call], Any]] = {
        "norm": partial(_call_numpy, np.linalg.norm),
        "det": partial(_call_numpy, np.linalg.det, size=lambda matrix: np.size(matrix) * len(matrix)),
        "inv": lambda call: inverse(call.value(0), call),
        "solve": partial(_call_numpy, np.linalg.solve, size=lambda matrix, other: np.size(matrix) * np.size(other)),
        "multi_dot": _multi_dot,
    }
    return Namespace(
        {
            **{name: converting(function) for name, function in functions.items()},
            **{name: NumberType(np.dtype(name)) for name in NUMBER_TYPE_NAMES},
            "pi": math.pi,
            "e": math.e,
            "inf": math.inf,
            "nan": math.nan,
            "newaxis": None,
            "fill_diagonal": Builtin(_fill_diagonal),
            "mgrid": _Grid(),
            "r_": _Joiner(np.r_),
            "c_": _Joiner(np.c_),
            "ndarray": LibraryClass("ndarray"),
            "linalg": Namespace({name: computing(function) for name, function in linear_algebra.items()}),
            "random": _random_module(run),
            "typing": Irrelevant("numpy.typing"),
            "set_printoptions": Irrelevant("set_printoptions"),
        }
    )
