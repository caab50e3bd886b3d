"""JSON, YAML and XML as plain lists, dictionaries, text and numbers. Nothing else is ever built from them."""

import json
import re
from typing import Any, Literal
from xml.etree import ElementTree

import yaml

from frustumlab.common.errors import InputError
from frustumlab.formats.files import MEGABYTE

Syntax = Literal["json", "yaml", "xml"]

_MOST_YAML_CHARACTERS = 8 * MEGABYTE  # its parser is slow
_JSON_TEXT_OR_COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)')


def syntax_of(first_lines: list[str]) -> Syntax | None:
    start = " ".join(first_lines[:3])
    if start.startswith("<"):
        return "xml"
    if re.match(r"\{|\[\s*\{|/\*", start):
        return "json"
    if re.match(r"---|(- +)?[^\s:][^:]{0,200}:", start):
        return "yaml"
    return None


def parse_document(text: str, syntax: Syntax) -> Any:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    return {"json": _parse_json, "yaml": _parse_yaml, "xml": _parse_xml}[syntax](text)


def _parse_json(text: str) -> Any:
    if "//" in text or "/*" in text:  # OpenCV and instant-ngp allow comments
        text = _JSON_TEXT_OR_COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
    try:
        return json.loads(text, parse_int=float, strict=False)
    except json.JSONDecodeError as error:
        cause = "the file ends too soon" if error.pos >= len(text.rstrip()) else error.msg.removesuffix(" at").lower()
        raise InputError(f"line {error.lineno}, column {error.colno} is not valid JSON: {cause}.") from None


def _parse_yaml(text: str) -> Any:
    """The first document. The base loader ignores tags, and leaves every value as text."""
    if len(text) > _MOST_YAML_CHARACTERS:
        raise InputError(f"the limit for YAML is {_MOST_YAML_CHARACTERS // MEGABYTE} MB.")
    # OpenCV's old header, "%YAML:1.0", is not YAML. Nor is "key:value" with no space, which OpenCV reads.
    text = re.sub(r"(?m)^[ \t]*%YAML.*$", "", text)
    text = re.sub(r"(?m)^([ \t]*[A-Za-z_][\w.]*):(?=[-\d.\[\"!])", r"\1: ", text)
    try:
        return next(filter(None, yaml.load_all(text.expandtabs(4), yaml.BaseLoader)), None)
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # the last two come from escapes such as \UFFFFFFFF
        mark = getattr(error, "problem_mark", None)
        where = f"line {mark.line + 1}" if mark else "it"
        problem = getattr(error, "problem", "a character is not allowed")
        message = f"{where} is not valid YAML: {problem}."
        if "\n\t" in text:
            message += " Some lines are indented with tabs: use spaces throughout."
        raise InputError(message) from None


def _parse_xml(text: str) -> Any:
    if "<!DOCTYPE" in text:  # the only place where entities can be declared
        raise InputError("it has a DOCTYPE, which may declare XML entities, and those are not read. Remove it.")
    start = text.index("<")  # the parser allows nothing before the declaration
    try:
        return _xml_value(ElementTree.fromstring(text[start:]))
    except ElementTree.ParseError as error:
        line = error.position[0] + text.count("\n", 0, start)
        raise InputError(f"line {line} is not valid XML: {str(error).partition(':')[0]}.") from None


def _xml_value(element: ElementTree.Element) -> Any:
    """As OpenCV stores values: text, a list of `<_>` elements, or named elements."""
    if len(element) == 0:
        return (element.text or "").strip().strip('"')
    if element[0].tag == "_":
        return [_xml_value(child) for child in element]
    return {child.tag: _xml_value(child) for child in element}
