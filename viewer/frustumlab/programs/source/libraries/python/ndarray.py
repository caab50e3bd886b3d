"""numpy's array. Its numbers are held in a real one, whose size is checked before every operation."""

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from frustumlab.programs.origins import NOWHERE, Unknown, Where
from frustumlab.programs.source.arithmetic import UNARY_OPERATORS
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.classes import LibraryClass, PythonInstance
from frustumlab.programs.source.libraries.python.containers import Items, List, Slice, Tuple, nested_lists
from frustumlab.programs.source.libraries.python.dtypes import DType, dtype_of
from frustumlab.programs.source.libraries.python.objects import PythonObject, computing, iterate, known, or_unknown
from frustumlab.programs.source.libraries.python.strings import Bytes
from frustumlab.programs.source.limits import NotUnderstoodError, require_size
from frustumlab.programs.source.matrix_tracking import log_written, matrix_cells
from frustumlab.programs.source.memory import Scalar
from frustumlab.programs.source.values import Call, Cells, Constant, Irrelevant, Location, Namespace, Value

Numbers = NDArray[Any]

ELLIPSIS = Irrelevant("...")
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_KEYWORDS = ["axis", "keepdims", "ord", "order", "decimals", "k", "axes", "min", "max", "a_min", "a_max", "atol"]
_KEYWORDS += ["rtol", "endpoint", "indexing", "shape", "newshape", "start", "stop", "num", "step", "shift", "ndmin"]
_KEYWORDS += ["fill_value", "repeats", "reps"]


REDUCTIONS: dict[str, Callable[..., Any]] = {
    name: getattr(np, name)
    for name in ("sum", "prod", "mean", "min", "max", "argmin", "argmax", "any", "all", "cumsum", "round", "squeeze")
}


class NumberType(DType):
    """A dtype, or one of ctypes' numbers. Calling it converts a number or an array."""

    def __init__(self, dtype: np.dtype[Any]) -> None:
        convert = computing(lambda call: from_numpy(to_numpy(call.value(0, default=0), call.run).astype(dtype)[()]))
        super().__init__(dtype, convert.call)


@dataclass(eq=False)
class _Contents:
    """What an array shares with its views."""

    unknown: Unknown | None = None


class NdArray(PythonObject):
    """`wheres` has the text that gave each cell, for an array that may be a matrix, and for its views."""

    type_names: tuple[str, ...] = ("ndarray",)

    def __init__(self, data: Numbers, wheres: Numbers | None = None, contents: _Contents | None = None) -> None:
        if not data.size:  # the sum of an empty array along one side has the size of the others
            require_size(math.prod(max(side, 1) for side in data.shape))
        self._data = data
        self._contents = contents or _Contents()
        self.wheres = np.full(data.shape, None) if wheres is None and data.size == 16 else wheres

    @property
    def data(self) -> Numbers:
        known(self._contents.unknown)
        return self._data

    def like(self, data: Numbers) -> "type[NdArray]":
        """The class of an array that is derived from this one."""
        return NdArray

    def viewed_as(self, kind: "type[NdArray]") -> "NdArray":
        return kind(self._data, self.wheres, self._contents)

    def rearranged(self, arrange: Callable[[Numbers], Any], run: Interpreter) -> Any:
        """The result of moving its cells, which keep their texts."""
        data = arrange(self._data)
        if not isinstance(data, np.ndarray):
            return self._contents.unknown or from_numpy(data)
        is_view = np.may_share_memory(data, self._data)
        run.allocate(1 if is_view else data.size)
        wheres = None if self.wheres is None or self._data.dtype.names else arrange(self.wheres)
        return self.like(data)(data, wheres, self._contents if is_view else _Contents(self._contents.unknown))

    def converted(self, dtype: np.dtype[Any] | None, run: Interpreter) -> "NdArray":
        run.allocate(self._data.size * max((dtype or self._data.dtype).itemsize // 8, 1))
        data = self._data.astype(dtype or self._data.dtype)
        wheres = None if self.wheres is None else self.wheres.copy(order="K")
        return self.like(data)(data, wheres, _Contents(self._contents.unknown))

    def item(self, index: Any, run: Interpreter) -> Any:
        plain = self._plain_index(index, run)
        return self.rearranged(lambda cells: cells[plain], run)

    def store_item(self, index: Any, value: Any, where: Where, run: Interpreter) -> None:
        plain = or_unknown(self._plain_index, index, run)
        numbers = plain if isinstance(plain, Unknown) else or_unknown(to_plain, value, run)
        if isinstance(numbers, Unknown):
            self.forget(numbers)
            return
        if self._data.shape == (4, 4) and self._data.dtype.kind in "iu" and _has_fractions(numbers):
            cells = () if self.wheres is None else self.wheres.flat
            run.note_slip("truncated", where, next(filter(None, cells), NOWHERE))
        self._data[plain] = numbers
        if self.wheres is not None and not self._data.dtype.names:
            self.wheres[plain] = where if isinstance(value, int | float) else cell_wheres(value)

    def elements(self, run: Interpreter) -> Iterator[Location]:
        return (Constant(self.item(index, run)) for index in range(len(self._data)))

    def count(self, run: Interpreter) -> int:
        return len(self._data)

    def is_true(self) -> bool | Unknown:
        return self._contents.unknown or bool(self._data)

    def cells(self, most: int) -> Cells | None:
        if self._data.dtype.names:
            return None
        if self._contents.unknown:
            return Cells([self._contents.unknown] * min(most, self._data.size))
        wheres = () if self.wheres is None else self.wheres.flat[:most].tolist()
        return Cells(np.asarray(self._data).flat[:most].tolist(), wheres)

    def memory(self) -> bytes | Unknown:
        return self._contents.unknown or self._data.tobytes()

    def stored_type(self) -> str:
        return "" if self._data.dtype.names else self._data.dtype.name

    def forget(self, unknown: Unknown) -> None:
        self._contents.unknown = unknown

    def operate(self, operator: str, call: Call) -> Any:
        if len(call.arguments) == 1:
            return or_unknown(self._mapped, UNARY_OPERATORS[operator], call.run)
        if operator in _OPERATORS or operator == "@":
            is_number = all(isinstance(each, NdArray | Items | int | float | Unknown) for each in call.arguments)
            return or_unknown(self.compute, operator, call) if is_number else NotImplemented
        result = call.run.operate(operator[:-1], call.arguments, call.wheres, call.where)
        self.store_item(ELLIPSIS, result, call.where, call.run)
        return self

    def compute(self, symbol: str, call: Call) -> Any:
        if symbol == "@" or (symbol == "*" and _is_product_of_matrices(call)):
            return multiply_matrices(call)
        left, right = (to_plain(operand, call.run) for operand in call.arguments)
        call.run.allocate(math.prod(np.broadcast_shapes(np.shape(left), np.shape(right))))
        result = _OPERATORS[symbol](left, right)
        if symbol == "*" and _is_transform(left) and _is_transform(right) and np.any(result != np.dot(left, right)):
            call.run.note_slip("product-by-cells", call.where)
        return self.like(result)(result) if isinstance(result, np.ndarray) else from_numpy(result)

    def get_shape(self, run: Interpreter) -> Tuple:
        return Tuple(self._data.shape)

    def set_shape(self, value: Any, call: Call) -> None:
        reshaped = self.method_reshape(call)
        self._data, self.wheres = reshaped._data, reshaped.wheres

    def get_strides(self, run: Interpreter) -> Tuple:
        return Tuple(self._data.strides)

    def get_size(self, run: Interpreter) -> int:
        return self._data.size

    def get_ndim(self, run: Interpreter) -> int:
        return self._data.ndim

    def get_nbytes(self, run: Interpreter) -> int:
        return self._data.nbytes

    def get_itemsize(self, run: Interpreter) -> int:
        return self._data.itemsize

    def get_dtype(self, run: Interpreter) -> NumberType:
        return NumberType(self._data.dtype)

    def get_T(self, run: Interpreter) -> Any:
        return self.rearranged(np.transpose, run)

    def get_A(self, run: Interpreter) -> Any:
        return self.rearranged(np.asarray, run)

    def get_A1(self, run: Interpreter) -> Any:
        return self.rearranged(lambda cells: np.asarray(cells).ravel(), run)

    def method_getT(self, call: Call) -> Any:
        return self.get_T(call.run)

    def get_I(self, run: Interpreter) -> Any:
        return inverse(self, Call(run, "I", run.where))

    def get_data(self, run: Interpreter) -> "NdArray":
        return self

    def get_flat(self, run: Interpreter) -> Any:
        return self.rearranged(np.ravel, run)

    def get_ctypes(self, run: Interpreter) -> Namespace:
        in_memory_order = self.rearranged(lambda cells: cells.ravel(order="K"), run)
        return Namespace({"data": in_memory_order, "data_as": computing(lambda call: in_memory_order)})

    def method_astype(self, call: Call) -> "NdArray":
        return self.converted(dtype_of(call.value(0, "dtype")), call.run)

    def method_copy(self, call: Call) -> Any:
        return self.rearranged(lambda cells: cells.copy(call.value(0, "order", "C")), call.run)

    def method_reshape(self, call: Call) -> Any:
        shape = [plain_argument(argument, call.run) for argument in call.arguments]
        return self.rearranged(lambda cells: cells.reshape(*shape, **plain_keywords(call)), call.run)

    def method_transpose(self, call: Call) -> Any:
        axes = [plain_argument(argument, call.run) for argument in call.arguments]
        return self.rearranged(lambda cells: cells.transpose(*axes), call.run)

    def method_flatten(self, call: Call) -> Any:
        return self.rearranged(lambda cells: cells.flatten(call.value(0, "order", "C")), call.run)

    def method_ravel(self, call: Call) -> Any:
        return self.rearranged(lambda cells: cells.ravel(call.value(0, "order", "C")), call.run)

    def method_view(self, call: Call) -> "NdArray":
        return NdArray(self._data.view(dtype_of(call.value(0, "dtype")) or self._data.dtype), None, self._contents)

    def method_tobytes(self, call: Call) -> Any:
        call.run.allocate(self._data.size)
        if cells := matrix_cells(self):
            log_written(cells, call.where, call.run)
        data = self._data.tobytes(call.value(0, "order", "C"))
        return self._contents.unknown or Bytes(data, stored_type=self.stored_type())

    method_tostring = method_tobytes

    def method_tolist(self, call: Call) -> Any:
        call.run.allocate(self._data.size * 4)
        return self._contents.unknown or nested_lists(self._data.tolist())

    def method_item(self, call: Call) -> Any:
        return self._contents.unknown or self._data.item(*call.arguments)

    def method_fill(self, call: Call) -> None:
        self.store_item(ELLIPSIS, call.value(0), call.where_of(0), call.run)

    def method_dot(self, call: Call) -> Any:
        wheres = [Where(call.where.file, call.where.line), call.where_of(0)]
        return or_unknown(multiply_matrices, Call(call.run, call.name, call.where, [self, call.value(0)], wheres))

    def method___abs__(self, call: Call) -> Any:
        return or_unknown(self._mapped, np.abs, call.run)

    def member(self, name: str, run: Interpreter) -> Location | None:
        if name not in (*REDUCTIONS, "clip", "repeat", "swapaxes"):
            return super().member(name, run)
        function = run.member(run.language.library_value("numpy"), name, run.where).load()

        def call_function(call: Call) -> Any:
            return function.call(Call(run, call.name, call.where, [self, *call.arguments], keywords=call.keywords))

        return Constant(computing(call_function))

    def _mapped(self, function: Callable[[Numbers], Numbers], run: Interpreter) -> "NdArray":
        run.allocate(self.data.size)
        return self.like(self.data)(function(self.data))

    def _plain_index(self, index: Any, run: Interpreter) -> Any:
        if isinstance(index, int | str):
            return index
        parts = index.values() if isinstance(index, Tuple) else [index]
        plain = tuple(_index_part(part, run) for part in parts)
        if shapes := [part.shape for part in plain if isinstance(part, np.ndarray) and part.dtype != bool]:
            run.allocate(math.prod(np.broadcast_shapes(*shapes)))
            run.allocate(np.empty(self._data.shape, dtype=[])[plain].size)  # cells of no bytes
        return plain


def to_plain(value: Any, run: Interpreter) -> Any:
    """A number, a real array, or nested lists and tuples of those."""
    if isinstance(known(value), int | float):
        run.allocate(1)
        return value
    if isinstance(value, NdArray):
        run.allocate(value.data.size)
        return value.data
    if not isinstance(value, Value):
        raise NotUnderstoodError("an array of something other than numbers")
    if not isinstance(value, Items | PythonInstance | Irrelevant):
        array = value.member("__array__", run)
        if array:
            return to_plain(array.load(), run)
    if isinstance(value, Items):
        run.step(run.where)
        items = [to_plain(item, run) for item in value.values()]
    else:
        items = [to_plain(item, run) for item in iterate(value, run)]
    if isinstance(value, Array) and isinstance(value.element_type, Scalar):
        return np.array(items, value.element_type.code)
    return tuple(items) if isinstance(value, Tuple) else items


def to_numpy(value: Any, run: Interpreter) -> Numbers:
    numbers: Numbers = np.asanyarray(to_plain(value, run))
    return numbers


def from_numpy(result: Any) -> Any:
    if isinstance(result, list | tuple):
        return Tuple([from_numpy(each) for each in result])
    if isinstance(result, np.ndarray | np.generic):
        if result.dtype.kind not in "biuf" and not result.dtype.names:
            raise NotUnderstoodError("an array of something other than real numbers")
        return NdArray(result) if isinstance(result, np.ndarray) else from_numpy(result.item())
    return result


def new_array(value: Any, dtype: np.dtype[Any] | None, run: Interpreter) -> NdArray:
    if isinstance(value, NdArray):
        return value.converted(dtype, run).viewed_as(NdArray)
    plain = to_plain(value, run)
    if dtype and dtype.names:
        run.allocate(len(plain) * dtype.itemsize // 4)
    array: NdArray = from_numpy(np.array(plain, dtype))
    if array.wheres is not None and not array.data.dtype.names:
        array.wheres[...] = cell_wheres(value)
    return array


def cell_wheres(value: Any) -> Any:
    """The texts of a small array's numbers, in an array of the same shape; None if they are not known."""
    if isinstance(value, NdArray):
        return value.wheres
    cells = value.cells(16) if isinstance(value, Items) else None
    if not cells or not cells.values or not all(isinstance(cell, int | float) for cell in cells.values):
        return None
    wheres = np.array(cells.wheres, dtype=object)
    return wheres.reshape(value.length, -1) if isinstance(value.at(0).load(), Items) else wheres


def plain_argument(value: Any, run: Interpreter) -> Any:
    first = value.block.slots[0] if isinstance(value, List) and value.length else None
    is_field = isinstance(first, Tuple) and any(isinstance(part, str) for part in first.values()[:1])
    if isinstance(value, LibraryClass) or is_field:
        return dtype_of(value)
    if isinstance(value, str):
        return value if value in ("C", "F", "A", "K", "ij", "xy") else dtype_of(value)
    return None if value is None else to_plain(value, run)


def plain_keywords(call: Call) -> dict[str, Any]:
    keywords = {}
    for name, argument in call.keywords.items():
        if name not in (*_KEYWORDS, "dtype"):
            raise NotUnderstoodError(f"the argument {name}")
        keywords[name] = dtype_of(argument.value) if name == "dtype" else plain_argument(argument.value, call.run)
    return keywords


def multiply_matrices(call: Call) -> Any:
    """The matrix product of the call's two arguments."""
    left, right = (to_numpy(operand, call.run) for operand in call.arguments)
    if not left.ndim or not right.ndim:
        return from_numpy(left * right)
    count = math.prod(np.broadcast_shapes(left.shape[:-2], right.shape[:-2]))
    count *= math.prod(left.shape[-2:-1]) * (right.shape[-1] if right.ndim > 1 else 1)
    call.run.allocate(count * (1 + left.shape[-1] // 8))
    result = left @ right
    if left.shape == right.shape == (4, 4):
        for index, operand in enumerate(call.arguments):
            if cells := matrix_cells(operand):
                log_written(cells, call.where_of(index), call.run)
        # As GL reads them, the arrays are transposed, and so is their product.
        product, first, second = (np.array(matrix, float).T for matrix in (result, right, left))
        call.run.log.add_product(product, first, second, call.where, call.name, (call.where_of(1), call.where_of(0)))
    owner = next((operand for operand in call.arguments if isinstance(operand, NdArray)), None)
    made = owner.like(result)(result) if owner and isinstance(result, np.ndarray) else from_numpy(result)
    call.run.returned_new_matrix = made
    return made


def inverse(value: Any, call: Call) -> Any:
    matrix = to_numpy(value, call.run)
    call.run.allocate(matrix.size * len(matrix))
    result = NdArray(np.linalg.inv(matrix))
    if cells := matrix_cells(result):
        log_written(cells, call.where, call.run, call.name)
    return result


def _is_product_of_matrices(call: Call) -> bool:
    has_matrix = any(isinstance(each, NdArray) and isinstance(each.data, np.matrix) for each in call.arguments)
    return has_matrix and all(isinstance(each, Value) for each in call.arguments)


def _has_fractions(numbers: Any) -> bool:
    array = np.asarray(numbers)
    return array.dtype.kind == "f" and bool(np.any(array % 1))


def _is_transform(numbers: Any) -> bool:
    """Whether it is 4x4, with the last row or column of an affine or a perspective matrix."""
    if np.shape(numbers) != (4, 4):
        return False
    edges = np.abs(numbers)[3].tolist(), np.abs(numbers)[:, 3].tolist()
    return [0, 0, 0, 1] in edges or [0, 0, 1, 0] in edges


def _index_part(part: Any, run: Interpreter) -> Any:
    if isinstance(part, Slice):
        return part.plain()
    if part is ELLIPSIS:
        return ...
    return to_numpy(part, run) if isinstance(part, Value) else known(part)
