"""TOML text to plain data and back, with errors and a layout that suit people who edit it by hand."""

import re
import tomllib
from functools import lru_cache
from typing import Any

import tomli_w

from frustumlab.common.errors import InputError

_KEYWORDS = {"auto": None, "true": True, "false": False}


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise InputError(_syntax_message(str(error), text)) from None


def parse_value(text: str) -> Any:
    """The right side of `--set`: a TOML value, a bare word as text, or None for `auto`."""
    text = text.strip()
    if text.lower() in _KEYWORDS:
        return _KEYWORDS[text.lower()]
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text


def format_toml(data: dict[str, Any]) -> str:
    """The data as a document. At the top level, a dict becomes a [table] and a list of dicts [[tables]]."""
    lines = []
    tables = []
    for key, value in data.items():
        if isinstance(value, dict):
            tables.append((f"[{key}]", value))
        elif isinstance(value, list) and value:
            tables += [(f"[[{key}]]", item) for item in value]
        else:
            lines.append(_format_assignment(key, value))
    for header, table in tables:
        lines += format_table(header, table)
    return "\n".join(lines) + "\n"


def format_table(header: str, table: dict[str, Any]) -> list[str]:
    """The table's lines. A table within it gets a header of its own, unless its keys are dotted ones."""
    inner = {key: value for key, value in table.items() if isinstance(value, dict) and "." not in "".join(value)}
    lines = ["", header]
    lines += [_format_assignment(key, value) for key, value in table.items() if key not in inner]
    for key, value in inner.items():
        lines += format_table(f"[{header.strip('[]')}.{key}]", value)
    return lines


def _syntax_message(cause: str, text: str) -> str:
    """tomllib's message, with the faulty line and a hint for each usual mistake in it."""
    place = re.search(r" \(at line (\d+), column \d+\)", cause)
    if not place:
        return f"not valid TOML: {cause}."
    line = text.split("\n")[int(place[1]) - 1]
    message = f"line {place[1]}, `{line.strip()[:60]}`, is not valid TOML: {cause[: place.start()].lower()}."
    if "\\" in line:
        message += " Write a Windows path with / or in 'single quotes'."
    if re.search(r"=\s*-?\d+,\d", line):
        message += " Decimals take a point."
    if "\N{NO-BREAK SPACE}" in line:
        message += " It has a no-break space, as text from a web page may."
    return message


def _format_assignment(key: str, value: Any) -> str:
    return f"{_format_key(key)} = {format_value(value)}"


@lru_cache  # every object has the same keys
def _format_key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def format_value(value: Any) -> str:
    """The value with a vector on one line and a matrix on one line a row. tomli-w gives each number a line."""
    if isinstance(value, dict):
        return "{ " + ", ".join(_format_assignment(key, item) for key, item in value.items()) + " }"
    if isinstance(value, list):
        if value and isinstance(value[0], list):
            return "[\n" + "".join(f"    {format_value(row)},\n" for row in value) + "]"
        return "[" + ", ".join(map(format_value, value)) + "]"
    if isinstance(value, float):
        return repr(value)  # as tomli-w writes it, and many times sooner
    if isinstance(value, str):  # a name that came from a file name in another encoding holds surrogates
        value = value.encode(errors="replace").decode()
    assignment = tomli_w.dumps({"value": value}, multiline_strings="\r" not in str(value))
    return assignment.removeprefix("value = ").removesuffix("\n")
