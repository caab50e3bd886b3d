"""React's hooks, for a component that is shown once. Its effects run after it returns."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from frustumlab.programs.source.libraries.browser.browser import Browser
from frustumlab.programs.source.libraries.browser.elements import Element
from frustumlab.programs.source.libraries.javascript.arrays import JsArray
from frustumlab.programs.source.libraries.javascript.objects import JsObject, LibraryObject, NativeFunction
from frustumlab.programs.source.values import Call

HOOK_NAMES = ("useEffect", "useLayoutEffect", "useRef", "useMemo", "useCallback", "useState")
_ASSIGNED_NAME = re.compile(rb"(\w+)\s*(?::[^=\n]*)?=\s*$")


def react(browser: Browser) -> LibraryObject:
    def use_effect(call: Call) -> None:
        browser.loop.call_soon(call.value(0), call.where)

    hooks: dict[str, Callable[[Call], Any]] = {
        "useEffect": use_effect,
        "useLayoutEffect": use_effect,
        "useRef": partial(_use_ref, browser),
        "useMemo": lambda call: call.run.call_back(call.value(0), call.where),
        "useCallback": lambda call: call.value(0),
        "useState": lambda call: JsArray([call.value(0), NativeFunction(_set_state)]),
    }
    return LibraryObject({name: NativeFunction(hook) for name, hook in hooks.items()})


def _set_state(call: Call) -> None:
    call.run.leave_unchecked("The component is not shown again with this state.", call.where)


def _use_ref(browser: Browser, call: Call) -> JsObject:
    """One that a tag names, as in `<canvas ref={name}>`, holds that element."""
    data, start = call.run.files_read[call.where.file or ""].data, call.where.start or 0
    name = _ASSIGNED_NAME.search(data[max(start - 200, 0) : start])
    tag = name and re.search(rb"<([a-z]+)\b[^<]{0,500}\bref=\{\s*%s\s*\}" % name[1], data)
    if not tag:
        return JsObject({"current": call.value(0)})
    if tag[1] == b"canvas":
        return JsObject({"current": browser.document.any_canvas(call.where)})
    return JsObject({"current": Element(browser.screen, tag[1].decode())})
