"""Lists, tuples, ranges, dictionaries and sets."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cmp_to_key
from typing import Any, Self

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.arrays import Array
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.objects import (
    PythonObject,
    are_equal,
    items_of,
    iterate,
    known,
    or_unknown,
)
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.memory import Place, variable
from frustumlab.programs.source.values import Call, Constant, Location, Value

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


@dataclass(frozen=True)
class Slice(Value):
    start: Any
    stop: Any
    step: Any

    def plain(self) -> slice:
        return slice(known(self.start), known(self.stop), known(self.step))


class Items(PythonObject, Array):
    """What lists and tuples share."""

    def values(self) -> list[Any]:
        known(self.unknown)
        return list(self.block.slots)

    def wheres(self, run: Interpreter) -> list[Where]:
        line = Where(run.where.file, run.where.line)
        return [self.block.wheres.get(index, line) for index in range(self.length)]

    def like(self, values: list[Any], wheres: list[Where], run: Interpreter) -> Self:
        run.allocate(len(values))
        return type(self)(values, wheres, self.element_type)

    def element(self, index: Any, run: Interpreter) -> Location:
        if self.unknown:
            return Constant(self.unknown)
        if isinstance(index, Slice):
            return Constant(or_unknown(self._part, index, run))
        return self._place(index)

    def count(self, run: Interpreter) -> Any:
        return self.unknown or self.length

    def is_true(self) -> bool | Unknown:
        return self.unknown or self.length > 0

    def operate(self, operator: str, call: Call) -> Any:
        if len(call.arguments) != 2:
            return NotImplemented
        left, right = call.arguments
        other = right if left is self else left
        if operator == "*" and isinstance(other, int):
            return self.unknown or self._repeated(other, call.run)
        if not isinstance(other, Items):
            return NotImplemented
        if unknown := self.unknown or other.unknown:
            return unknown
        if operator == "+":
            return self.like(left.values() + right.values(), left.wheres(call.run) + right.wheres(call.run), call.run)
        if operator in COMPARISONS:
            return or_unknown(_compare, operator, left, right, call.run)
        return NotImplemented

    def method_index(self, call: Call) -> int:
        return [known(are_equal(item, call.value(0), call.run)) for item in self.values()].index(True)

    def method_count(self, call: Call) -> int:
        return sum(known(are_equal(item, call.value(0), call.run)) for item in self.values())

    def _place(self, index: Any) -> Place:
        if not isinstance(index, int):
            raise NotUnderstoodError("an index that is no whole number")
        return self.at(index + self.length if index < 0 else index)

    def _part(self, index: Slice, run: Interpreter) -> Self:
        line = Where(run.where.file, run.where.line)
        wheres = [self.block.wheres.get(position, line) for position in range(self.length)[index.plain()]]
        return self.like(self.block.slots[index.plain()], wheres, run)

    def _repeated(self, times: int, run: Interpreter) -> Self:
        run.allocate(self.length * max(times, 0))
        return self.like(self.values() * times, [], run)


class Tuple(Items):
    type_names = ("tuple",)

    def forget(self, unknown: Unknown) -> None:
        """A tuple cannot be changed."""


class List(Items):
    type_names = ("list",)

    def store_item(self, index: Any, value: Any, where: Where, run: Interpreter) -> None:
        if self.unknown:
            return
        if isinstance(index, Slice):
            values = self.values()
            values[index.plain()] = items_of(value, run)
            self._replace(values, run)
        else:
            self._place(index).store(value, where)

    def delete_item(self, index: Any, run: Interpreter) -> None:
        values = self.values()
        del values[index.plain() if isinstance(index, Slice) else index]
        self._replace(values, run)

    def operate(self, operator: str, call: Call) -> Any:
        if operator == "+=":
            self.method_extend(call.without_first())
            return self
        return super().operate(operator, call)

    def method_append(self, call: Call) -> None:
        self.append(call.value(0), call.where_of(0))

    def method_extend(self, call: Call) -> None:
        values = or_unknown(items_of, call.value(0), call.run)
        if isinstance(values, Unknown):
            self.forget(values)
            return
        for value in values:
            self.append(value, Where(call.where.file, call.where.line))

    def method_insert(self, call: Call) -> None:
        values = self.values()
        values.insert(known(call.value(0)), call.value(1))
        self._replace(values, call.run)

    def method_pop(self, call: Call) -> Any:
        known(self.unknown)
        if call.arguments:
            self.block.wheres.clear()
        return self.block.slots.pop(known(call.value(0, default=-1)))

    def method_remove(self, call: Call) -> None:
        self.delete_item(self.method_index(call), call.run)

    def method_clear(self, call: Call) -> None:
        self.unknown = None
        self._replace([], call.run)

    def method_reverse(self, call: Call) -> None:
        self._replace(self.values()[::-1], call.run)

    def method_sort(self, call: Call) -> None:
        self._replace(sorted_values(self.values(), call), call.run)

    def method_copy(self, call: Call) -> Any:
        return self.unknown or self.like(self.values(), self.wheres(call.run), call.run)

    def _replace(self, values: list[Any], run: Interpreter) -> None:
        self.block = self.like(values, [], run).block


class Range(PythonObject):
    type_names = ("range",)

    def __init__(self, numbers: range) -> None:
        self.numbers = numbers

    def elements(self, run: Interpreter) -> Iterator[Location]:
        return map(Constant, self.numbers)

    def item(self, index: Any, run: Interpreter) -> Any:
        return Range(self.numbers[index.plain()]) if isinstance(index, Slice) else self.numbers[index]

    def count(self, run: Interpreter) -> int:
        return len(self.numbers)

    def is_true(self) -> bool:
        return bool(self.numbers)


class Dict(PythonObject):
    type_names = ("dict",)

    def __init__(self, pairs: Iterable[tuple[Any, Any]], run: Interpreter, make_default: Any = None) -> None:
        self.entries: dict[Hashable, tuple[Any, Location]] = {}
        self.unknown: Unknown | None = None
        self._make_default = make_default
        for key, value in pairs:
            self.store_item(key, value, Where(run.where.file, run.where.line), run)

    def pairs(self) -> list[tuple[Any, Any]]:
        known(self.unknown)
        return [(key, location.load()) for key, location in self.entries.values()]

    def element(self, index: Any, run: Interpreter) -> Location:
        if self.unknown:
            return Constant(self.unknown)
        key = key_of(index, run)
        if key not in self.entries:
            if self._make_default is None:
                raise NotUnderstoodError("a key that the dictionary does not have")
            self.store_item(index, run.call_back(self._make_default, run.where), run.where, run)
        return self.entries[key][1]

    def store_item(self, index: Any, value: Any, where: Where, run: Interpreter) -> None:
        run.step(run.where)
        key = or_unknown(key_of, index, run)
        if isinstance(key, Unknown):
            self.forget(key)
        else:
            self.entries[key] = index, variable(value, where)

    def delete_item(self, index: Any, run: Interpreter) -> None:
        del self.entries[key_of(index, run)]

    def elements(self, run: Interpreter) -> list[Location]:
        return [Constant(key) for key, _ in self.pairs()]

    def count(self, run: Interpreter) -> Any:
        return self.unknown or len(self.entries)

    def contains(self, value: Any, run: Interpreter) -> Any:
        return self.unknown or key_of(value, run) in self.entries

    def is_true(self) -> bool | Unknown:
        return self.unknown or bool(self.entries)

    def forget(self, unknown: Unknown) -> None:
        self.unknown = unknown

    def operate(self, operator: str, call: Call) -> Any:
        if operator == "|" and all(isinstance(operand, Dict) for operand in call.arguments):
            return type(self)(call.value(0).pairs() + call.value(1).pairs(), call.run)
        if operator in ("==", "!=") and all(isinstance(operand, Dict) for operand in call.arguments):
            left, right = call.arguments
            is_equal = left.entries.keys() == right.entries.keys() and all(
                known(are_equal(value, right.element(key, call.run).load(), call.run)) for key, value in left.pairs()
            )
            return is_equal == (operator == "==")
        return NotImplemented

    def method_keys(self, call: Call) -> Any:
        return self.unknown or List(items_of(self, call.run))

    def method_values(self, call: Call) -> Any:
        call.run.allocate(len(self.entries))
        return self.unknown or List([value for _, value in self.pairs()])

    def method_items(self, call: Call) -> Any:
        call.run.allocate(16 * len(self.entries))
        return self.unknown or List([Tuple(pair) for pair in self.pairs()])

    def method_get(self, call: Call) -> Any:
        is_there = or_unknown(self.contains, call.value(0), call.run)
        if isinstance(is_there, Unknown):
            return is_there
        return self.element(call.value(0), call.run).load() if is_there else call.value(1)

    def method_setdefault(self, call: Call) -> Any:
        value = self.method_get(call)
        self.store_item(call.value(0), value, call.where_of(1), call.run)
        return value

    def method_pop(self, call: Call) -> Any:
        value = self.method_get(call)
        self.entries.pop(key_of(call.value(0), call.run), None)
        return value

    def method_update(self, call: Call) -> None:
        for key, value in pairs_given(call):
            self.store_item(key, value, Where(call.where.file, call.where.line), call.run)

    def method_copy(self, call: Call) -> "Dict":
        return type(self)(self.pairs(), call.run, self._make_default)

    def method_clear(self, call: Call) -> None:
        self.entries.clear()


class Set(Dict):
    """A set. Its members are visited in the order in which they were added, which Python does not promise."""

    type_names = ("set",)

    def method_add(self, call: Call) -> None:
        self.store_item(call.value(0), None, call.where, call.run)

    def method_update(self, call: Call) -> None:
        for item in items_of(call.value(0), call.run):
            self.store_item(item, None, call.where, call.run)

    def method_discard(self, call: Call) -> None:
        self.method_pop(call)

    method_remove = method_discard


def key_of(value: Any, run: Interpreter) -> Hashable:
    if isinstance(value, Tuple):
        return tuple(key_of(item, run) for item in iterate(value, run))
    key: Hashable = known(value)
    return key


def pairs_given(call: Call) -> list[tuple[Any, Any]]:
    """The keys and values in the arguments of dict()."""
    source = call.value(0, default=Tuple())
    if isinstance(source, Dict):
        pairs = source.pairs()
    else:
        pairs = [(key, value) for key, value in (items_of(pair, call.run) for pair in iterate(source, call.run))]
    return pairs + [(name, argument.value) for name, argument in call.keywords.items()]


def sorted_values(values: list[Any], call: Call, *, is_reversed: bool = False) -> list[Any]:
    """The values, sorted by the call's `key` and `reverse`."""
    run = call.run

    def order(left: tuple[Any, Any], right: tuple[Any, Any]) -> int:
        run.step(call.where)
        return -1 if known(run.truth(run.operate("<", [left[0], right[0]], [], call.where))) else 0

    key = keyword(call, "key")
    keys = values if key is None else [run.call_back(key, call.where, value) for value in values]
    is_reversed = is_reversed or bool(known(keyword(call, "reverse")))
    return [value for _, value in sorted(zip(keys, values, strict=True), key=cmp_to_key(order), reverse=is_reversed)]


def keyword(call: Call, name: str, default: Any = None) -> Any:
    """An argument that can only be given by its name."""
    return call.keywords[name].value if name in call.keywords else default


def nested_lists(values: Any) -> Any:
    """The program's lists for those of numpy's tolist()."""
    return List([nested_lists(value) for value in values]) if isinstance(values, list | tuple) else values


def _compare(operator: str, left: Items, right: Items, run: Interpreter) -> Any:
    if left.type_names != right.type_names and operator in ("==", "!="):
        return operator == "!="
    for first, second in zip(left.values(), right.values(), strict=False):
        if not known(are_equal(first, second, run)):
            return run.operate(operator, [first, second], [], run.where)
    return run.operate(operator, [left.length, right.length], [], run.where)
