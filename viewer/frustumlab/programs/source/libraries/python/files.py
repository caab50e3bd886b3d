"""open(), os.path and pathlib. Only files under the program's own folder are read, and nothing is written."""

import posixpath
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.files import SourceFile
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.python.classes import LibraryClass
from frustumlab.programs.source.libraries.python.containers import List, Tuple
from frustumlab.programs.source.libraries.python.objects import PythonObject, computing, known, lenient_module
from frustumlab.programs.source.libraries.python.strings import Bytes, concatenated, lines_of, text_of
from frustumlab.programs.source.limits import NotUnderstoodError
from frustumlab.programs.source.text import whole_text
from frustumlab.programs.source.values import Call, Constant, Irrelevant, Location, Namespace, returning

PROGRAM_FOLDER = "/program"  # where the program is told that it lies, and runs
_LONGEST_PATH = 4096


class OpenFile(PythonObject):
    """One that was not found has unknown contents."""

    def __init__(self, contents: str | Unknown, data: bytes | None, run: Interpreter) -> None:
        self._unknown = contents if isinstance(contents, Unknown) else None
        self._lines = iter(() if isinstance(contents, Unknown) else lines_of(contents, run))
        self._data = data  # None if it was opened as text

    def elements(self, run: Interpreter) -> Iterator[Location]:
        known(self._unknown)
        return map(Constant, self._lines)

    def method_read(self, call: Call) -> Any:
        if call.arguments:
            return Unknown("a part of a file", call.where)
        text = concatenated(list(self._lines), call.run)
        return self._unknown or (text if self._data is None else Bytes(self._data, text))

    def method_readlines(self, call: Call) -> Any:
        return self._unknown or List(list(self._lines))

    def method_readline(self, call: Call) -> Any:
        return self._unknown or next(self._lines, "")

    def method___enter__(self, call: Call) -> "OpenFile":
        return self

    def method_close(self, call: Call) -> None:
        return None

    method___exit__ = method_close


class FilePath(PythonObject):
    type_names = ("Path",)

    def __init__(self, *parts: Any) -> None:
        self.path = PurePosixPath(concatenate_paths(*parts))

    def text(self) -> str:
        return str(self.path)

    def operate(self, operator: str, call: Call) -> Any:
        return call.first_unknown() or (FilePath(*call.arguments) if operator == "/" else NotImplemented)

    def get_parent(self, run: Interpreter) -> "FilePath":
        return FilePath(str(self.path.parent))

    def get_parents(self, run: Interpreter) -> Tuple:
        return Tuple([FilePath(str(parent)) for parent in self.path.parents])

    def get_name(self, run: Interpreter) -> str:
        return self.path.name

    def get_stem(self, run: Interpreter) -> str:
        return self.path.stem

    def get_suffix(self, run: Interpreter) -> str:
        return self.path.suffix

    def method_resolve(self, call: Call) -> "FilePath":
        return FilePath(_absolute(self))

    method_absolute = method_resolve

    def method_joinpath(self, call: Call) -> "FilePath":
        return FilePath(self, *call.arguments)

    def method_with_name(self, call: Call) -> "FilePath":
        return FilePath(str(self.path.with_name(text_of(call.value(0)))))

    def method_with_suffix(self, call: Call) -> "FilePath":
        return FilePath(str(self.path.with_suffix(call.value(0))))

    def method_open(self, call: Call) -> Any:
        return open_file(call.with_arguments(self, call.value(0, "mode", "r")))

    def method_read_text(self, call: Call) -> Any:
        return open_file(call.with_arguments(self)).method_read(call.with_arguments())

    def method_read_bytes(self, call: Call) -> Any:
        return open_file(call.with_arguments(self, "rb")).method_read(call.with_arguments())

    def method_exists(self, call: Call) -> Any:
        return _exists(call.with_arguments(self))

    method_is_file = method_exists


def concatenate_paths(*parts: Any) -> str:
    texts = [text_of(part) for part in parts]
    if sum(map(len, texts)) > _LONGEST_PATH:
        raise NotUnderstoodError("a path as long as this")
    return posixpath.join("", *texts)


def find_file(path: Any, run: Interpreter) -> SourceFile | None:
    """A path that is made from `__file__` may lead to the folder above the program's."""
    text = text_of(path).removeprefix(f"{PROGRAM_FOLDER}/")
    return run.read_file(text) or (run.read_file(f"..{text}") if text.startswith("/") else None)


def open_file(call: Call) -> Any:
    path, mode = call.value(0, "file"), known(call.value(1, "mode", "r"))
    if "r" not in mode:
        return Irrelevant("a file that is written")
    file = find_file(path, call.run)
    if file is None:
        name = text_of(path).removeprefix(f"{PROGRAM_FOLDER}/")
        return OpenFile(Unknown(f"the content of {name}", call.where), None, call.run)
    call.run.allocate(len(file.data))
    return OpenFile(whole_text(file), file.data if "b" in mode else None, call.run)


def _absolute(path: Any) -> str:
    return posixpath.normpath(concatenate_paths(PROGRAM_FOLDER, path))


def _exists(call: Call) -> Any:
    return bool(find_file(call.value(0), call.run)) or Unknown(f"whether {text_of(call.value(0))} exists", call.where)


def os_module(run: Interpreter) -> Namespace:
    functions: dict[str, Callable[[Call], Any]] = {
        "join": lambda call: concatenate_paths(*call.arguments),
        "dirname": lambda call: posixpath.dirname(text_of(call.value(0))),
        "basename": lambda call: posixpath.basename(text_of(call.value(0))),
        "normpath": lambda call: posixpath.normpath(text_of(call.value(0))),
        "split": lambda call: Tuple(posixpath.split(text_of(call.value(0)))),
        "splitext": lambda call: Tuple(posixpath.splitext(text_of(call.value(0)))),
        "abspath": lambda call: _absolute(call.value(0)),
        "realpath": lambda call: _absolute(call.value(0)),
        "exists": _exists,
        "isfile": _exists,
    }
    path = Namespace({name: computing(function) for name, function in functions.items()} | {"sep": "/"})
    get = computing(lambda call: call.value(1, "default"))
    members = {"path": path, "sep": "/", "name": "posix", "getcwd": returning(PROGRAM_FOLDER), "getenv": get}
    environment = _Environment({"get": get, "setdefault": get})
    return Namespace({**members, "environ": environment, "makedirs": Irrelevant("os"), "chdir": Irrelevant("os")})


class _Environment(Namespace):
    """No variable is set, and setting one changes nothing."""

    def element(self, index: Any, run: Interpreter) -> Location:
        return lenient_module("os.environ", {}).member(index, run) or Constant(None)


def pathlib_module(run: Interpreter) -> Namespace:
    construct = computing(lambda call: FilePath(*call.arguments)).call
    path = LibraryClass("Path", construct, members={"cwd": returning(FilePath(PROGRAM_FOLDER))})
    return Namespace({"Path": path, "PurePath": path})
