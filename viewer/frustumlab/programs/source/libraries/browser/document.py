"""`document`: finding the page's elements."""

from typing import Any

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.libraries.browser.elements import Canvas, Element, EventTarget, new_element
from frustumlab.programs.source.libraries.browser.page import Tag, rules
from frustumlab.programs.source.libraries.browser.screen import Screen
from frustumlab.programs.source.libraries.javascript.arrays import JsArray
from frustumlab.programs.source.libraries.javascript.primitives import NULL, to_text
from frustumlab.programs.source.values import Call


class Document(EventTarget):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._elements: list[Element] = []
        self._unseen: dict[str, Element] = {}  # by selector
        self.put("body", Element(screen, "body"))
        self.put("documentElement", Element(screen, "html"))
        self.put("readyState", "loading")
        self.put("hidden", False)
        self.put("visibilityState", "visible")
        self.put("fullscreenElement", NULL)
        self.put("pointerLockElement", NULL)

    def load(self, tags: list[Tag]) -> None:
        self._elements = [new_element(self.screen, tag.name, tag) for tag in tags]
        sheets = []
        for tag in tags:
            if tag.name == "style":
                sheets.append(tag.content)
            elif tag.name == "link" and tag.attributes.get("rel") == "stylesheet":
                file = self.screen.run.read_file(tag.attributes.get("href", "").lstrip("/"), tag.file.name)
                if file:
                    sheets.append(file.data.decode(errors="replace"))
        self.screen.style_rules = rules(sheets)

    def with_id(self, name: str) -> Element | None:
        return next((each for each in self._elements if each.get("id", each.attributes.get("id")) == name), None)

    def find(self, selector: str, where: Where) -> Element:
        """One that the page lacks may be made by code that was not followed. It can serve as a canvas."""
        if found := self._all(selector):
            return found[0]
        if selector not in self._unseen:
            self._unseen[selector] = Canvas(self.screen, assumed_at=where)
        return self._unseen[selector]

    def any_canvas(self, where: Where) -> Canvas:
        """The first that the page has, or that the program has asked for."""
        canvases = (each for each in [*self._elements, *self._unseen.values()] if isinstance(each, Canvas))
        if canvas := next(canvases, None):
            return canvas
        self._unseen["canvas"] = canvas = Canvas(self.screen, assumed_at=where)
        return canvas

    def js_getElementById(self, call: Call) -> Any:
        return call.first_unknown() or self.find(f"#{to_text(call.value(0))}", call.where)

    def js_querySelector(self, call: Call) -> Any:
        return call.first_unknown() or self.find(to_text(call.value(0)), call.where)

    def js_querySelectorAll(self, call: Call) -> Any:
        selector = to_text(call.value(0))
        if selector == "canvas" and not self._all(selector):
            return JsArray([self.find(selector, call.where)])
        return JsArray(self._all(selector)) if self._elements else Unknown("the page's elements", call.where)

    def js_getElementsByTagName(self, call: Call) -> Any:
        return self.js_querySelectorAll(call)

    def js_getElementsByClassName(self, call: Call) -> Any:
        return self.js_querySelectorAll(call.with_arguments(f".{to_text(call.value(0))}"))

    def js_createElement(self, call: Call) -> Element:
        self._elements.append(new_element(self.screen, to_text(call.arguments[-1]).lower()))
        return self._elements[-1]

    def js_createElementNS(self, call: Call) -> Element:
        return self.js_createElement(call)

    def _all(self, selector: str) -> list[Element]:
        self.screen.run.allocate(len(self._elements))
        last = selector.replace(">", " ").split()[-1]
        return [element for element in self._elements if element.matches(last)]
