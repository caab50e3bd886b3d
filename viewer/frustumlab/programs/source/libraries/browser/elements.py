"""The elements of a page. Only their text, values and sizes matter."""

import math
import re
from collections.abc import Mapping
from typing import Any

from frustumlab.geometry.image_size import Size
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.browser.page import Tag, declarations
from frustumlab.programs.source.libraries.browser.screen import Screen
from frustumlab.programs.source.libraries.javascript.objects import JsObject, LibraryObject, call_with, option
from frustumlab.programs.source.libraries.javascript.primitives import NULL, is_nullish, number_or_unknown, to_text
from frustumlab.programs.source.libraries.webgl import WebGl
from frustumlab.programs.source.text import text_in
from frustumlab.programs.source.values import Accessor, Call, Constant, Irrelevant, Location

_LENGTH = re.compile(r"(\d{1,6}(?:\.\d+)?)(px|%|d?vw|d?vh|vmin)")
_SIDES = ("width", "height")
_SHOWN_SIDES = {"clientWidth": 0, "offsetWidth": 0, "clientHeight": 1, "offsetHeight": 1}
_TEXT_MEMBERS = ("text", "textContent", "innerHTML", "innerText")
_SIMPLE_SELECTOR = re.compile(r"""[#.]?[\w-]+|\[[\w-]+(?:=[^\]]*)?\]""")
_CONTEXTS = {"webgl": 1, "experimental-webgl": 1, "webgl2": 2}


class EventTarget(LibraryObject):
    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self.screen = screen
        self._listeners: dict[str, list[tuple[Any, Where]]] = {}

    def listen(self, kind: str, function: Any, where: Where) -> None:
        listeners = self._listeners.setdefault(kind, [])
        if not any(function is each for each, _ in listeners):
            listeners.append((function, where))

    def fire(self, kind: str) -> None:
        run = self.screen.run
        listeners = [*self._listeners.get(kind, []), (self.get(f"on{kind}"), run.where)]
        for function, where in listeners:
            if not is_nullish(function):
                event = LibraryObject({"type": kind, "target": self, "currentTarget": self})
                name = function.name if isinstance(function, Unknown) and function.name else f"on{kind}"
                call_with(function, self, Call(run, name, where, [event]))

    def fire_soon(self, kind: str) -> None:
        self.screen.loop.jobs.append(lambda: self.fire(kind))

    def absent(self, name: str, run: Interpreter) -> Any:
        return NULL if name.startswith("on") else Irrelevant(name)

    def js_addEventListener(self, call: Call) -> None:
        if isinstance(call.value(0), str):
            self.listen(call.value(0), call.value(1), call.where)

    def js_removeEventListener(self, call: Call) -> None:
        if isinstance(kind := call.value(0), str):
            self._listeners[kind] = [each for each in self._listeners.get(kind, []) if each[0] is not call.value(1)]

    def js_dispatchEvent(self, call: Call) -> None:
        self.fire(to_text(option(call.value(0), "type")))


class Element(EventTarget):
    """It has no tag if the program made it, or if it was asked for and the page does not have it."""

    def __init__(self, screen: Screen, name: str, tag: Tag | None = None) -> None:
        super().__init__(screen)
        self.name = name
        self.tag = tag
        self.attributes: Mapping[str, str] = tag.attributes if tag else {}
        self.style = JsObject({"setProperty": Irrelevant("setProperty")})
        self.put("style", self.style)

    def matches(self, selector: str) -> bool:
        """Whether a CSS selector picks it. Only the last part of the selector is looked at."""
        attributes = {**self.attributes, "id": self.get("id", self.attributes.get("id"))}
        parts = _SIMPLE_SELECTOR.findall(selector)
        facts = {self.name, f"#{attributes['id']}", *(f".{each}" for each in self.attributes.get("class", "").split())}
        facts |= {fact for name, value in self.attributes.items() for fact in (f"[{name}]", f"[{name}={value}]")}
        return bool(parts) and all(part.replace('"', "").replace("'", "") in facts for part in parts)

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        if name in _SHOWN_SIDES:
            return Constant(self.shown_size()[_SHOWN_SIDES[name]])
        if name == "src":
            return Accessor(lambda: self.attributes.get(name, ""), lambda value, where: self._load(where))
        return super().library_member(name, run)

    def absent(self, name: str, run: Interpreter) -> Any:
        if name in _TEXT_MEMBERS:
            return self._content()
        if name == "firstChild":
            content = dict.fromkeys(("textContent", "nodeValue", "data"), self._content())
            return LibraryObject({**content, "nodeType": 3, "TEXT_NODE": 3, "nextSibling": NULL})
        if name == "value" and self.name == "textarea":
            return self._content()
        if name in ("value", "valueAsNumber", "type", "id", "min", "max"):
            value = self.attributes.get(name.removesuffix("AsNumber"), Unknown(f"the {name} of an element", run.where))
            return number_or_unknown(value) if name == "valueAsNumber" else value
        if name == "checked":
            return "checked" in self.attributes if self.tag else Unknown("whether a box is checked", run.where)
        if name in ("parentElement", "parentNode"):
            return Element(self.screen, "body")
        return super().absent(name, run)

    def shown_size(self) -> Size:
        """Its size in CSS pixels. A side that no style gives is taken to be the window's."""
        width, height = self.styled_side(0), self.styled_side(1)
        return width or self.screen.size[0], height or self.screen.size[1]

    def styled_side(self, axis: int) -> int | None:
        side = _SIDES[axis]
        styles = [style for selector, style in self.screen.style_rules if self.matches(selector)]
        styles.append(declarations(self.attributes.get("style", "")))
        length = next((style[side] for style in reversed(styles) if side in style), "")
        length = self.style.get(side, length)
        match = _LENGTH.fullmatch(length) if isinstance(length, str) else None
        if match is None:
            return None
        width, height = self.screen.size
        wholes = {"px": 100, "%": self.screen.size[axis], "vw": width, "vh": height, "vmin": min(width, height)}
        return round(float(match[1]) * wholes[match[2].removeprefix("d")] / 100)

    def js_getBoundingClientRect(self, call: Call) -> JsObject:
        width, height = self.shown_size()
        corner = dict.fromkeys(("x", "y", "left", "top"), 0)
        return JsObject({**corner, "width": width, "height": height, "right": width, "bottom": height})

    def js_getAttribute(self, call: Call) -> Any:
        return self.attributes.get(to_text(call.value(0)), NULL) if self.tag else Unknown("an attribute", call.where)

    def js_setAttribute(self, call: Call) -> None:
        name = to_text(call.value(0))
        if name == "style":
            self.attributes = {**self.attributes, name: to_text(call.value(1))}
        else:
            self.member(name, call.run).store(call.value(1), call.where_of(1))

    def js_decode(self, call: Call) -> Any:
        return self.screen.loop.resolved(None)

    def js_appendChild(self, call: Call) -> Any:
        return call.value(0)

    def _content(self) -> str | Unknown:
        if self.tag is None:
            return Unknown("the text of an element that is not in the page", self.screen.run.where)
        return text_in(self.tag.file, *self.tag.content_span)

    def _load(self, where: Where) -> None:
        if self.name == "script":
            self.screen.run.leave_unchecked("A script that the program adds to the page is not read.", where)
        self.fire_soon("load")


class Canvas(Element):
    def __init__(self, screen: Screen, tag: Tag | None = None, assumed_at: Where | None = None) -> None:
        """`assumed_at` is where it was asked for, if the page that has it was not seen."""
        super().__init__(screen, "canvas", tag)
        self.context: WebGl | None = None
        self._assumed_at = assumed_at
        self._sides: list[int | None] = [None, None]
        for axis, side in enumerate(_SIDES):
            if digits := re.match(r"\d{1,6}", self.attributes.get(side, "").strip(), re.ASCII):
                self._sides[axis] = int(digits[0])

    @property
    def size(self) -> Size:
        """The size of its drawing buffer."""
        default_width, default_height = self.screen.run.options.size if self._assumed_at else (300, 150)
        width, height = self._sides
        return default_width if width is None else width, default_height if height is None else height

    def set_side(self, axis: int, value: Any, where: Where) -> None:
        number = number_or_unknown(value)
        if isinstance(number, Unknown):
            text = f"The canvas's {_SIDES[axis]} is taken to be the window's, as {number.what} is not known."
            self.screen.run.assume(text, where, "aspect")
            number = self.screen.size[axis]
        self._sides[axis] = int(number) if 0 <= number < math.inf else 0
        self.screen.resize_canvas(self, self.size)

    def shown_size(self) -> Size:
        width, height = self.styled_side(0), self.styled_side(1)
        ratio = max(self.size[0], 1) / max(self.size[1], 1)
        if width and height:
            return width, height
        if width:
            return width, round(width / ratio)
        return (round(height * ratio), height) if height else self.size

    def library_member(self, name: str, run: Interpreter) -> Location | None:
        if name in _SIDES:
            axis = _SIDES.index(name)
            return Accessor(lambda: self._side(axis), lambda value, where: self.set_side(axis, value, where))
        if name in _SHOWN_SIDES:
            self._note_assumed_size(_SHOWN_SIDES[name])
        return super().library_member(name, run)

    def open_context(self, version: int, options: Any, where: Where) -> WebGl:
        if self.context is None:
            depth_bits = 0 if option(options, "depth") is False else 24
            clears = option(options, "preserveDrawingBuffer") is not True
            self.screen.show(self, self.size, where, "webgl2" if version == 2 else "webgl1", depth_bits, clears)
            self.context = WebGl(self, version, self.note_stretching)
        return self.context

    def note_stretching(self, where: Where) -> None:
        """The picture that is checked is the drawing buffer's, which a style may show in another shape."""
        (width, height), (shown_width, shown_height) = self.size, self.shown_size()
        if not math.isclose(width * shown_height, height * shown_width, rel_tol=0.02):
            text = f"The page stretches the canvas of {width}x{height} to another shape. That is left out."
            self.screen.run.assume(text, self.tag.where if self.tag else where, "aspect")

    def js_getContext(self, call: Call) -> Any:
        kind = to_text(call.value(0))
        if kind in _CONTEXTS:
            return self.open_context(_CONTEXTS[kind], call.value(1), call.where)
        if kind == "2d":
            return Irrelevant("a 2D context")
        if kind == "webgpu":
            return call.run.language.library_value("navigator").get("gpu")
        call.run.leave_unchecked(f'A "{kind}" context is not understood.', call.where)
        return Unknown(f'a "{kind}" context', call.where)

    def _side(self, axis: int) -> int:
        self._note_assumed_size(axis)
        return self.size[axis]

    def _note_assumed_size(self, axis: int) -> None:
        if self._assumed_at and self._sides[axis] is None:
            text = "The canvas is taken to be {}x{}, as its page was not read.".format(*self.screen.run.options.size)
            self.screen.run.assume(text, self._assumed_at, "aspect")


def new_element(screen: Screen, name: str, tag: Tag | None = None) -> Element:
    return Canvas(screen, tag) if name == "canvas" else Element(screen, name, tag)
