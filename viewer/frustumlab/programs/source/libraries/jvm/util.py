"""java.util: lists, stacks, maps and Arrays."""

from collections.abc import Collection, Iterator
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.jvm.objects import (
    FIRST_ARGUMENT,
    JavaArray,
    LibraryClass,
    LibraryObject,
    Methods,
    call_method,
    irrelevant,
    spend,
)
from frustumlab.programs.source.limits import NotUnderstoodError, require_size
from frustumlab.programs.source.memory import Scalar, variable
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Location, Value


class JavaList(LibraryObject):
    """A list, which also serves as a stack, a deque, a stream and an iterator."""

    methods = Methods()

    def __init__(self, items: list[Any], *, pushes_at_front: bool = False) -> None:
        self._items = items
        self.top = 0 if pushes_at_front else -1
        self.unknown: Unknown | None = None

    @property
    def items(self) -> list[Any]:
        if self.unknown:
            raise NotUnderstoodError(self.unknown.what)
        return self._items

    def type_names(self) -> tuple[str, ...]:
        return ("List", "ArrayList", "Collection", "Iterable")

    def elements(self, run: Interpreter) -> Iterator[Location]:
        return map(variable, self.items)

    def forget(self, unknown: Unknown) -> None:
        self.unknown = unknown

    def insert(self, index: int, values: list[Any], run: Interpreter) -> bool:
        require_size(len(self.items) + len(values))
        run.allocate(len(values))
        self.items[index:index] = values
        return True

    def checked(self, index: int) -> int:
        if not 0 <= index < len(self.items):
            raise NotUnderstoodError(f"element {index} of a list of {len(self.items)}")
        return index


def _counted_list(items: Collection[Any], run: Interpreter) -> JavaList:
    run.allocate(len(items))
    return JavaList(list(items))


def items_of(collection: Any) -> list[Any]:
    return list(collection.items) if isinstance(collection, JavaList) else collection.values()


_LIST = JavaList.methods


@_LIST.add("add addLast offer addElement")
def _add(this: JavaList, call: Call) -> bool:
    return this.insert(call.value(0) if len(call.arguments) == 2 else len(this.items), call.arguments[-1:], call.run)


@_LIST.add("push")
def _push(this: JavaList, call: Call) -> Any:
    this.insert(len(this.items) if this.top else 0, call.arguments, call.run)
    return call.value(0)


@_LIST.add("set")
def _set(this: JavaList, call: Call) -> Any:
    before = this.items[this.checked(call.value(0))]
    this.items[call.value(0)] = call.value(1)
    return before


@_LIST.add("remove")
def _remove(this: JavaList, call: Call) -> Any:
    (item,) = call.arguments
    if isinstance(item, int):
        return this.items.pop(this.checked(item))
    is_found = item in this.items
    if is_found:
        this.items.remove(item)
    return is_found


@_LIST.add("forEach")
def _for_each(this: JavaList, call: Call) -> None:
    for item in this.items:
        call_method(call.value(0), "accept", call.where, call.run, item)


@_LIST.add("map mapToInt mapToDouble mapToObj")
def _map(this: JavaList, call: Call) -> JavaList:
    call.run.allocate(len(this.items))
    return JavaList([call_method(call.value(0), "apply", call.where, call.run, item) for item in this.items])


_LIST.update(
    get=lambda this, call: this.items[this.checked(call.value(0))],
    size=lambda this, call: len(this.items),
    isEmpty=lambda this, call: not this.items,
    empty=lambda this, call: not this.items,
    clear=lambda this, call: this.items.clear(),
    contains=lambda this, call: call.first_unknown() or call.value(0) in this.items,
    indexOf=lambda this, call: this.items.index(call.value(0)) if call.value(0) in this.items else -1,
    addAll=lambda this, call: this.insert(len(this.items), items_of(call.value(0)), call.run),
    addFirst=lambda this, call: this.insert(0, call.arguments, call.run),
    pop=lambda this, call: this.items.pop(this.top),
    peek=lambda this, call: this.items[this.top] if this.items else None,
    poll=lambda this, call: this.items.pop(0) if this.items else None,
    getFirst=lambda this, call: this.items[0],
    getLast=lambda this, call: this.items[-1],
    removeFirst=lambda this, call: this.items.pop(0),
    removeLast=lambda this, call: this.items.pop(),
    stream=lambda this, call: this,
    toList=lambda this, call: _new_list(call.with_arguments(this)),
    iterator=lambda this, call: _new_list(call.with_arguments(this)),
    hasNext=lambda this, call: bool(this.items),
    next=lambda this, call: this.items.pop(0),
    toArray=lambda this, call: JavaArray(this.items),
)


class JavaMap(LibraryObject):
    """A map, whose keys are in the order in which they were added."""

    methods = Methods()

    def __init__(self) -> None:
        self._entries: dict[Any, Any] = {}
        self.unknown: Unknown | None = None

    def entries(self, call: Call) -> dict[Any, Any]:
        if unknown := self.unknown or (call.value(0) if isinstance(call.value(0), Unknown) else None):
            raise NotUnderstoodError(unknown.what)
        return self._entries

    def elements(self, run: Interpreter) -> Iterator[Location]:
        """Pairs of a key and its value, as Kotlin loops over them."""
        if self.unknown:
            raise NotUnderstoodError(self.unknown.what)
        return (variable(JavaArray(pair)) for pair in list(self._entries.items()))

    def forget(self, unknown: Unknown) -> None:
        self.unknown = unknown


@JavaMap.methods.add("computeIfAbsent")
def _compute_if_absent(this: JavaMap, call: Call) -> Any:
    key, function = call.arguments
    if key not in this.entries(call):
        this.entries(call)[key] = call_method(function, "apply", call.where, call.run, key)
    return this.entries(call)[key]


JavaMap.methods.update(
    put=lambda this, call: this.entries(call).update({call.value(0): call.value(1)}),
    get=lambda this, call: this.entries(call).get(call.value(0)),
    getOrDefault=lambda this, call: this.entries(call).get(*call.arguments),
    containsKey=lambda this, call: call.value(0) in this.entries(call),
    remove=lambda this, call: this.entries(call).pop(call.value(0), None),
    size=lambda this, call: len(this.entries(call)),
    isEmpty=lambda this, call: not this.entries(call),
    clear=lambda this, call: this.entries(call).clear(),
    keySet=lambda this, call: _counted_list(this.entries(call), call.run),
    values=lambda this, call: _counted_list(this.entries(call).values(), call.run),
)


def _new_list(call: Call, *, pushes_at_front: bool = False) -> JavaList:
    is_empty = isinstance(call.value(0, default=0), int)
    items = [] if is_empty else items_of(call.value(0))
    call.run.allocate(len(items))
    return JavaList(items, pushes_at_front=pushes_at_front)


def _list_of(call: Call) -> JavaList:
    first = call.value(0)
    is_spread = len(call.arguments) == 1 and isinstance(first, JavaArray) and not isinstance(first.element_type, Scalar)
    return _new_list(call) if is_spread else JavaList(list(call.arguments))


def _add_all(call: Call) -> Any:
    return call_method(call.value(0), "addAll", call.where, call.run, _list_of(call.without_first()))


def _fill(call: Call) -> None:
    array, value = call.value(0), call.arguments[-1]
    start, end = call.arguments[1:3] if len(call.arguments) == 4 else (0, array.length)
    spend(require_size(end - start), call.run)
    array.write(start, [value] * (end - start))


def _copy(call: Call) -> Any:
    start, end = [0, *call.arguments[1:]][-2:]
    return call.value(0).copy(start, end, call.run)


_ARRAYS: dict[str, Value] = {
    "asList": Builtin(_list_of),
    "stream": Builtin(_new_list, takes_unknowns=False),
    "fill": Builtin(_fill),
    "copyOf": Builtin(_copy, takes_unknowns=False),
    "copyOfRange": Builtin(_copy, takes_unknowns=False),
    "toString": Irrelevant("an array as a text"),
}
_COLLECTIONS: dict[str, Value] = {
    "addAll": Builtin(_add_all),
    **dict.fromkeys(("unmodifiableList", "synchronizedList"), FIRST_ARGUMENT),
}
_NEW_LIST = LibraryClass(constructor=_new_list)
_NEW_DEQUE = LibraryClass(constructor=lambda call: _new_list(call, pushes_at_front=True))
_CLASSES: dict[str, Value] = {
    **dict.fromkeys(("ArrayList", "Vector", "Stack", "concurrent.CopyOnWriteArrayList"), _NEW_LIST),
    **dict.fromkeys(("ArrayDeque", "LinkedList"), _NEW_DEQUE),
    **dict.fromkeys(("HashMap", "LinkedHashMap"), LibraryClass(constructor=lambda call: JavaMap())),
    "List": LibraryClass({"of": Builtin(_list_of), "copyOf": Builtin(_new_list)}),
    "Arrays": LibraryClass(_ARRAYS),
    "Objects": LibraryClass({"requireNonNull": FIRST_ARGUMENT}),
    "Collections": LibraryClass(_COLLECTIONS),
    **irrelevant("Locale logging.Logger logging.Level"),
}
UTIL_CLASSES = {f"java.util.{name}": value for name, value in _CLASSES.items()}
