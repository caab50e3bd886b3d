"""The arithmetic in a call's arguments, read by a small parser with the language's own division."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.common.numbers import parse_number

Value = Any  # an int, a float, or a vector as an array

_TOKEN = re.compile(
    r"\d+\.\d*(?![a-zA-Z]{2})(?:[eE][-+]?\d+)?[fFdDL]?|\.?\d+(?:[eE][-+]?\d+)?[fFdDuUL]?"
    r"|[A-Za-z_$][\w$]*(?:(?:::|\.|->)(?!to(?:Float|Double|Int)\()[A-Za-z_$][\w$]*)*|[*+/=!<>-]=|\S"
)
_COMMENT = re.compile(r"/\*.{0,2000}?\*/|//[^\n]*|#(?!define)[^\n]*", re.DOTALL)
_FLOATS = {"float", "double", "GLfloat", "GLdouble", "FLOAT", "Float", "Double", "f32", "toFloat", "toDouble"}
_INTEGERS = {"int", "unsigned", "GLint", "GLsizei", "UINT", "uint32_t", "Int", "toInt"}
_CONSTANTS = {
    **dict.fromkeys(("PI", "M_PI", "pi", "XM_PI"), math.pi),
    **dict.fromkeys(("M_PI_2", "XM_PIDIV2", "half_pi"), math.pi / 2),
    **dict.fromkeys(("M_PI_4", "XM_PIDIV4", "quarter_pi"), math.pi / 4),
    **dict.fromkeys(("Infinity", "INFINITY", "POSITIVE_INFINITY", "inf", "null", "undefined"), math.inf),
    "XM_2PI": math.tau,
    "DEG2RAD": math.pi / 180,
    "RAD2DEG": 180 / math.pi,
}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    **dict.fromkeys(("radians", "toRadians", "toRadian", "degToRad", "deg2rad", "XMConvertToRadians"), math.radians),
    **dict.fromkeys(("degrees", "toDegrees", "radToDeg", "XMConvertToDegrees"), math.degrees),
    **{name + suffix: getattr(math, name) for name in ("sin", "cos", "tan", "atan", "sqrt") for suffix in ("", "f")},
}
_VECTORS = {"vec3", "dvec3", "fromValues", "Vector3", "XMVectorSet", "XMFLOAT3"}
_CONSTRUCTED = re.compile(r"\b(d?vec3|Vector3|XMFLOAT3)[ \t]+(\w+)[ \t]*(?=[({])")  # vec3 eye(0, 2, 5);
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class UnknownNames(InputError):
    def __init__(self, names: list[str]) -> None:
        super().__init__(f"the text does not say what {' and '.join(names)} {'is' if len(names) == 1 else 'are'}.")
        self.names = names


def likely_value(name: str) -> float | None:
    """A value to assume for a name that means the window's size or aspect. Sizes are integers, as in most code."""
    word = name.lower().rpartition(".")[2]
    if "aspect" in word or "ratio" in word:
        return 1280 / 720
    if "width" in word or word == "w":
        return 1280
    if "height" in word or word == "h":
        return 720
    return None


def typed_value(text: str) -> Value:
    """A number, or three for a vector. 800 is a whole number and 800.0 is not, which matters to C."""
    parts = re.split(r"[\s,;]+", re.sub(r"^.*[([{]|[])}].*$", "", text).strip())
    if len(parts) == 3:
        return np.array([parse_number(part.removesuffix("f")) for part in parts])
    value = parse_number(text.strip().removesuffix("f") if text.strip() != "inf" else text)
    return int(value) if re.fullmatch(r"[-+]?\d{1,18}", text.strip()) else value


def _last_part(name: str) -> str:
    return re.split(r"::|\.|->", name)[-1]


class Source:
    """Pasted code as tokens, with the names that it defines."""

    def __init__(self, text: str, given: Mapping[str, Value]) -> None:
        lines = re.sub(r"(?m)^[ \t]*#define[ \t]+(\w+)[ \t]+(\S.*)$", r"\1 = \2;", _COMMENT.sub(" ", text))
        self.tokens = [*_TOKEN.findall(_CONSTRUCTED.sub(r"\1 \2 = \1", lines)), "", "", "", ""]
        self._given = given
        self._at = 0
        self._defined: dict[str, tuple[int, str]] = {}  # where the value begins, and the declared type
        self._values: dict[str, Value] = {}
        self.integer_division = True
        self.truncated: list[tuple[int, int]] = []  # the divisions that lost a remainder
        self.unknown: list[str] = []
        for at, token in enumerate(self.tokens):
            if token == "=" and at:
                typed_after = at > 2 and self.tokens[at - 2] == ":"  # val aspect: Float = ...
                name, kind = (
                    (self.tokens[at - 3], self.tokens[at - 1])
                    if typed_after
                    else (self.tokens[at - 1], self.tokens[at - 2])
                )
                self._defined.setdefault(name, (at + 1, kind))

    def argument_starts(self, opening: int) -> list[int]:
        """The first token of each argument of the call whose opening bracket is at this token."""
        starts, depth = [opening + 1], 0
        for at in range(opening, len(self.tokens)):
            token = self.tokens[at]
            if token in _CLOSERS:
                depth += 1
            elif token in _CLOSERS.values():
                depth -= 1
            if depth == 0:
                return [start for start in starts if start < at]
            if token == "," and depth == 1:
                starts.append(at + 1)
        raise InputError(f"the call of {self.tokens[opening - 1]} has no closing bracket.")

    def is_defined(self, name: str) -> bool:
        return name in self._defined or name in self._values

    def argument(self, start: int) -> Value:
        is_named = self.tokens[start + 1] == "="
        self._at = start + 2 if is_named else start
        value = self._guarded(self._sum)
        if self.tokens[self._at] not in (",", ")"):
            raise self._syntax_error()
        return value

    def defined_value(self, name: str) -> Value:
        return self._guarded(lambda: self._named(name))

    def _guarded(self, read: Callable[[], Value]) -> Value:
        """What `read` returns. Its failures, such as a vector where a number belongs, become InputError."""
        try:
            return read()
        except (RecursionError, IndexError, OverflowError, TypeError, ValueError) as error:
            raise (error if isinstance(error, InputError) else self._syntax_error()) from None

    def _syntax_error(self) -> InputError:
        return InputError(
            "cannot read the arithmetic near"
            f" `{' '.join(self.tokens[max(self._at - 3, 0) : self._at + 3])[:80].strip()}`."
        )

    def _take(self, *wanted: str) -> str:
        token = self.tokens[self._at]
        if not token or (wanted and token not in wanted):
            raise self._syntax_error()
        self._at += 1
        return token

    def _sum(self) -> Value:
        value = self._product()
        while self.tokens[self._at] in ("+", "-"):
            value = value + self._product() if self._take() == "+" else value - self._product()
        return value

    def _product(self) -> Value:
        value = self._signed()
        while self.tokens[self._at] in ("*", "/"):
            value = value * self._signed() if self._take() == "*" else self._divided(value, self._signed())
            value = float(value) if isinstance(value, int) and abs(value) > 2**63 else value
        return value

    def _divided(self, dividend: Value, divisor: Value) -> Value:
        if not np.all(divisor):
            if self.unknown:
                return 1.0
            raise InputError("the arithmetic divides by zero.")
        if self.integer_division and isinstance(dividend, int) and isinstance(divisor, int):
            if dividend % divisor:
                self.truncated.append((dividend, divisor))
            return math.trunc(dividend / divisor)
        return dividend / divisor

    def _signed(self) -> Value:
        first, second, third = self.tokens[self._at : self._at + 3]
        if first in ("+", "-", "new"):
            return -self._signed() if self._take() == "-" else self._signed()
        if first == "(" and second in _FLOATS | _INTEGERS and third == ")":
            self._at += 3
            return _converted(self._signed(), second)
        value = self._atom()
        while self.tokens[self._at] == "." and self.tokens[self._at + 1] in _FLOATS | _INTEGERS:
            value = _converted(value, self.tokens[self._at + 1])
            self._at += 2
            self._list("(")
        return value

    def _list(self, *openers: str) -> list[Value]:
        closer = _CLOSERS[self._take(*openers)]
        values = []
        while self.tokens[self._at] != closer:
            values.append(self._sum())
            if self.tokens[self._at] != closer:
                self._take(",")
        self._take()
        return values

    def _atom(self) -> Value:
        if (opener := self.tokens[self._at]) in _CLOSERS:
            values = self._list(opener)
            return values[0] if opener == "(" and len(values) == 1 else np.array(values[:3], float)
        token = self._take()
        if re.match(r"\.?\d", token):
            return int(token.rstrip("uUL")) if token.rstrip("uUL").isdecimal() else float(token.rstrip("fFdDL"))
        if not re.match(r"[A-Za-z_$]", token):
            raise self._syntax_error()
        name = _last_part(token)
        if self.tokens[self._at] == "<" and self.tokens[self._at + 2] == ">":  # static_cast<float>(x), glm::pi<float>()
            name = self.tokens[self._at + 1] if name.endswith("cast") else name
            self._at += 3
        if self.tokens[self._at] == "(" or (self.tokens[self._at] == "{" and name in _VECTORS):
            return self._call(token, name, self._list("(", "{"))
        opener, index, closer = self.tokens[self._at : self._at + 3]
        if opener == "[" and index.isdecimal() and closer == "]":
            self._at += 3
            return self._named(token)[int(index)] if self.is_defined(token) else self._named(f"{token}[{index}]")
        if name in ("x", "y", "z") and self.is_defined(token[:-2]) and not self.is_defined(token):
            return self._named(token[:-2])["xyz".index(name)]
        return self._named(token)

    def _call(self, token: str, name: str, values: list[Value]) -> Value:
        if name in _VECTORS:
            return np.broadcast_to(np.array(values[:3] or [0], float), 3)
        if not values:
            return self._named(token)  # a constant, or a getter such as getWidth()
        if len(values) == 1 and name in _FLOATS | _INTEGERS:
            return _converted(values[0], name)
        if len(values) == 1 and name in _FUNCTIONS:
            return _FUNCTIONS[name](values[0])
        raise InputError(f"the function {token[:40]} is unknown. Put its value in its place.")

    def _named(self, name: str) -> Value:
        if name in self._given:
            return self._given[name]
        if name in self._defined:
            start, kind = self._defined.pop(name)  # popped, so that a = a + 1 ends
            resume = self._at
            self._at = start
            self._values[name] = _converted(self._sum(), kind)
            self._at = resume
        if name in self._values:
            return self._values[name]
        if _last_part(name) in _CONSTANTS:
            return _CONSTANTS[_last_part(name)]
        if name not in self.unknown:
            self.unknown.append(name)
        return 1.0  # so that the other unknown names are found in the same pass


def _converted(value: Value, kind: str) -> Value:
    if isinstance(value, np.ndarray):
        return value
    if kind in _FLOATS:
        return float(value)
    if kind in _INTEGERS:
        return math.trunc(value)
    return value
