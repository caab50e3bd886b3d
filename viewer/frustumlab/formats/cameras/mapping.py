"""Looks up a document's values under the many spellings of a key, with errors that name the place."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import counted
from frustumlab.geometry.arrays import Floats, Matrix4

_MOST_VALUES = 100_000  # under one key; YAML's aliases can make a small file hold a great many
_MOST_COUNTED = 100


@lru_cache(1024)
def plain_key(key: str) -> str:
    """The key in lower case and without punctuation, so that Camera_Matrix and cameraMatrix are one."""
    return re.sub(r"[\W_]", "", key.lower())


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Puts the place, such as "frames[3]", before the message of an InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place[:80]}: {error}") from None


class Keys:
    """One dictionary of a document. Each method takes several spellings, and uses the first that is present."""

    def __init__(self, values: Any) -> None:
        if not isinstance(values, dict):
            raise InputError("expected keys and their values.")
        self.values: dict[str, Any] = values
        self._spellings = {plain_key(key): key for key, value in self.values.items() if value is not None}

    def spelling(self, *keys: str) -> str | None:
        """How the file spells the first of these keys that it has."""
        for key in keys:
            if spelling := self._spellings.get(plain_key(key)):
                return spelling
        return None

    def has(self, *keys: str) -> bool:
        return self.spelling(*keys) is not None

    def get(self, *keys: str) -> Any:
        key = self.spelling(*keys)
        return None if key is None else self.values[key]

    def text(self, *keys: str) -> str:
        """The key's value as text; empty if there is no such key."""
        value = self.get(*keys)
        if isinstance(value, list | dict):
            raise InputError(f"{self.spelling(*keys)}: expected one word or number.")
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return "" if value is None else str(value).encode(errors="replace").decode().strip()

    def numbers(self, *keys: str, counts: tuple[int, ...] = (), finite: bool = True) -> Floats | None:
        """All the numbers under the key, in the file's order: one, a list, rows, or a matrix with `data`."""
        key = self.spelling(*keys)
        if key is None:
            return None
        with errors_at(key):
            numbers = _flattened(self.values[key], _MOST_VALUES)
            if finite and not all(map(math.isfinite, numbers)):
                raise InputError("expected finite numbers.")
            if counts and len(numbers) not in counts:
                expected = "one number" if counts == (1,) else f"{' or '.join(map(str, counts))} numbers"
                raise InputError(f"expected {expected}; found {counted(len(numbers), 'number')}.")
        return np.array(numbers, float)

    def required(self, *keys: str, counts: tuple[int, ...] = (), finite: bool = True) -> Floats:
        numbers = self.numbers(*keys, counts=counts, finite=finite)
        if numbers is None:
            raise InputError(f"{keys[0]} is missing.")
        return numbers

    def number(self, *keys: str) -> float | None:
        numbers = self.numbers(*keys, counts=(1,))
        return None if numbers is None else float(numbers[0])

    def count(self, *keys: str) -> int:
        """How many numbers there are under the key; 0 if it holds anything else, or hundreds."""
        try:
            return len(_flattened(self.get(*keys), _MOST_COUNTED)) if self.has(*keys) else 0
        except InputError:
            return 0

    def transform(self, *keys: str) -> Matrix4:
        """A 4x4 matrix by rows, whose last row may be left out."""
        cells = self.required(*keys, counts=(16, 12), finite=False)
        return (cells if len(cells) == 16 else np.append(cells, (0, 0, 0, 1))).reshape(4, 4)

    def labelled(self, label: str) -> "Keys":
        """The keys that begin or end with the label, without it: for "left", K_left becomes k."""
        pattern = re.compile(f"(?:cam|camera)?{label}(.+)|(.+?)(?:cam|camera)?{label}")
        matches = ((pattern.fullmatch(plain_key(key)), value) for key, value in self.values.items())
        return Keys({match[1] or match[2]: value for match, value in matches if match})

    def entries(self, key: str) -> list[Any]:
        value = self.get(key)
        if not isinstance(value, list):
            raise InputError(f"{key}: expected a list.")
        return value


def _flattened(value: Any, most: int) -> list[float]:
    numbers: list[float] = []
    waiting = [value]
    visited = 0
    while waiting:
        value = waiting.pop()
        visited += len(value) // 16 + 1 if isinstance(value, list | str) else 1
        if visited > 3 * most:
            raise InputError(f"the limit is {most:,} numbers.")
        if isinstance(value, float):
            numbers.append(value)
        elif isinstance(value, list):
            waiting.extend(reversed(value))
        elif isinstance(value, dict) and "data" in value:
            if isinstance(value["data"], str) and re.match(r"\$base64\$|[A-Za-z][\w+/]{30}", value["data"]):
                raise InputError("its numbers are in Base64. Write the file without FileStorage's BASE64 flag.")
            waiting.append(value["data"])
        else:
            numbers.extend(_numbers_in_text(value))
    return numbers


def _numbers_in_text(value: Any) -> list[float]:
    """YAML's values are text, and XML has many numbers in one."""
    try:
        return [float(re.sub(r"(?i)\.(?=nan|inf)", "", word)) for word in value.split()]
    except (ValueError, AttributeError):
        raise InputError("expected finite numbers, with a point for decimals.") from None
