"""Reading a text, such as a shader, from a file, a resource or an asset in the program's own folder."""

from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.libraries.jvm.objects import (
    FIRST_ARGUMENT,
    LibraryClass,
    LibraryObject,
    Methods,
    PartlyRelevant,
    irrelevant,
)
from frustumlab.programs.source.libraries.jvm.strings import concatenated
from frustumlab.programs.source.libraries.jvm.util import JavaList
from frustumlab.programs.source.text import part_of, whole_text
from frustumlab.programs.source.values import Builtin, Call, Value, returning

_FOLDERS = ("", "resources/", "res/", "assets/", "src/main/resources/", "src/main/assets/")


def read_text(path: Any, call: Call) -> str | Unknown:
    if not isinstance(path, str):
        return path if isinstance(path, Unknown) else Unknown("the file that is read here", call.where)
    for folder in _FOLDERS:
        if file := call.run.read_file(folder + path.lstrip("/"), call.where.file):
            call.run.allocate(len(file.data))
            return whole_text(file)
    return Unknown(f"the file {path}", call.where)


class Reader(LibraryObject):
    """Any stream, reader or scanner. A text stands for its bytes."""

    methods = Methods()

    def __init__(self, text: str | Unknown) -> None:
        self.content = text
        self.position = 0

    def rest(self, call: Call) -> str | Unknown:
        if isinstance(self.content, Unknown):
            return self.content
        start, self.position = self.position, len(self.content)
        return part_of(self.content, start)

    def line(self, call: Call) -> str | Unknown | None:
        if isinstance(self.content, Unknown):
            return self.content
        if self.position >= len(self.content):
            return None
        start, end = self.position, self.content.find("\n", self.position)
        self.position = len(self.content) if end < 0 else end + 1
        return part_of(self.content, start, None if end < 0 else end)

    def lines(self, call: Call) -> JavaList | Unknown:
        if isinstance(self.content, Unknown):
            return self.content
        return JavaList(list(iter(lambda: self.line(call), None)))

    def has_more(self, call: Call) -> bool | Unknown:
        return self.content if isinstance(self.content, Unknown) else self.position < len(self.content)

    def with_delimiter(self, call: Call) -> Any:
        """Only the idiom for reading a whole stream is followed."""
        if call.value(0) not in (r"\A", r"\Z"):
            return Unknown("a scanner with this delimiter", call.where)
        return PartlyRelevant("a scanner", {"next()": Builtin(self.rest), "hasNext()": Builtin(self.has_more)})

    methods.update(readAllBytes=rest, readLine=line, nextLine=line, lines=lines, useDelimiter=with_delimiter)
    methods.update(ready=has_more, hasNextLine=has_more, close=lambda reader, call: None)


def open_file(call: Call) -> Reader:
    return Reader(read_text(call.value(0), call))


def _wrap(call: Call) -> Any:
    source = call.value(0)
    return open_file(call) if isinstance(source, str) else source


def _path(call: Call) -> str | Unknown:
    """A text stands for a path."""
    return concatenated([piece for name in call.arguments for piece in ("/", name)][1:])


@JavaList.methods.add("collect")
def _collect(this: JavaList, call: Call) -> Any:
    return call.run.call_back(call.value(0), call.where, this)


def _joining(call: Call) -> Builtin:
    separator = call.value(0, default="")
    return Builtin(lambda end: concatenated([piece for item in end.value(0).items for piece in (separator, item)][1:]))


_RESOURCES = {"getResourceAsStream()": Builtin(open_file)}
_CLASS_LOADER = PartlyRelevant("a class loader", _RESOURCES)
CLASS_OBJECT = PartlyRelevant("a class", _RESOURCES | {"getClassLoader()": returning(_CLASS_LOADER)})
_WHOLE_FILE = Builtin(lambda call: read_text(call.value(0), call))
_LINES = Builtin(lambda call: open_file(call).lines(call))
_FILES = {"readString": _WHOLE_FILE, "readAllBytes": _WHOLE_FILE, "readAllLines": _LINES, "lines": _LINES}
_WRAPPERS = "FileReader FileInputStream InputStreamReader BufferedReader BufferedInputStream"
FILE_CLASSES: dict[str, Value] = {
    **{f"java.io.{name}": LibraryClass(constructor=_wrap) for name in _WRAPPERS.split()},
    "java.io.File": LibraryClass(constructor=_path),
    "java.util.Scanner": LibraryClass(constructor=_wrap),
    "java.util.stream.Collectors": LibraryClass({"joining": Builtin(_joining), "toList": returning(FIRST_ARGUMENT)}),
    "java.nio.file.Files": LibraryClass(_FILES | {"newBufferedReader": Builtin(open_file)}),
    "java.nio.file.Path": LibraryClass({"of": Builtin(_path)}),
    "java.nio.file.Paths": LibraryClass({"get": Builtin(_path)}),
    **irrelevant("java.nio.charset.Charset java.nio.charset.StandardCharsets"),
}
