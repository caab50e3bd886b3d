"""fetch and XMLHttpRequest. They read the program's own files, and nothing else."""

from typing import Any

from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.libraries.browser.elements import EventTarget
from frustumlab.programs.source.libraries.javascript.event_loop import EventLoop
from frustumlab.programs.source.libraries.javascript.objects import LibraryObject, NativeFunction
from frustumlab.programs.source.libraries.javascript.standard import parse_json
from frustumlab.programs.source.text import whole_text
from frustumlab.programs.source.values import Call, Irrelevant


def text_at(address: Any, call: Call) -> str | Unknown:
    file = (
        call.run.read_file(address.partition("?")[0].lstrip("/"), call.where.file) if isinstance(address, str) else None
    )
    if file is None:
        return Unknown(f"the content of {address if isinstance(address, str) else 'a file'}", call.where)
    call.run.allocate(len(file.data))
    return whole_text(file)


def fetch(loop: EventLoop, call: Call) -> Any:
    def text(inner: Call) -> Any:
        return loop.resolved(text_at(call.value(0), call))

    def json(inner: Call) -> Any:
        content = text_at(call.value(0), call)
        return loop.resolved(content if isinstance(content, Unknown) else parse_json(content, inner))

    readers = {
        "text": NativeFunction(text),
        "json": NativeFunction(json),
        "blob": NativeFunction(lambda inner: loop.resolved(Irrelevant("a blob"))),
        "arrayBuffer": NativeFunction(lambda inner: loop.resolved(Unknown("the bytes of a file", call.where))),
    }
    return loop.resolved(LibraryObject({"ok": True, "status": 200, **readers}))


class Request(EventTarget):
    _opening: Call

    def js_open(self, call: Call) -> None:
        self._opening = call

    def js_send(self, call: Call) -> None:
        content = text_at(self._opening.value(1), self._opening)
        response = content
        if self.get("responseType") == "json" and isinstance(content, str):
            response = parse_json(content, call)
        elif self.get("responseType", "") not in ("", "text"):
            response = Unknown("the bytes of a file", call.where)
        for name, value in {"responseText": content, "response": response, "status": 200, "readyState": 4}.items():
            self.put(name, value)
        self.fire_soon("readystatechange")
        self.fire_soon("load")
