"""Reads the values of flags: numbers, sizes and assignments."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import TypeVar

from frustumlab.common.errors import InputError
from frustumlab.geometry.image_size import Size, checked_image_size

Number = TypeVar("Number", int, float)


def parse_numbers(text: str, form: str, convert: Callable[[str], Number], separator: str = ",") -> tuple[Number, ...]:
    """As many finite numbers as `form`, such as "X,Y,Z", has parts. `separator` is a regular expression."""
    error = ArgumentTypeError(f'expected {form}, found "{text.strip()}".')
    try:
        values = tuple(convert(part) for part in re.split(separator, text.strip(" ()[]")))
    except ValueError:
        raise error from None
    if len(values) != len(re.split(separator, form)) or not all(abs(value) < 1e30 for value in values):
        raise error
    return values


def parse_seconds(text: str) -> float:
    return parse_numbers(text, "SECONDS", float)[0]


def parse_size(text: str) -> Size:
    width, height = parse_numbers(text, "WxH", int, "[xX×]")
    try:
        checked_image_size((width, height))
    except InputError as error:
        raise ArgumentTypeError(str(error).removeprefix("size: ")) from None
    return width, height


def split_assignment(text: str, flag: str, form: str) -> tuple[str, str]:
    """What comes before and after the first equals sign. `flag` and `form` are for the error message."""
    key, equals, value = text.partition("=")
    if not equals:
        raise InputError(f'{flag}: expected {form}, found "{text}".')
    return key.strip(), value
