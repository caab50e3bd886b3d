"""Parses the part of TeX's mathematics that lessons need: scripts, fractions, roots, symbols and matrices."""

import re
import unicodedata
from collections import deque
from dataclasses import dataclass
from typing import Literal

_MOST_NESTING = 12
_TOKEN = re.compile(
    r"\\(?:text|mathrm|operatorname|begin|end)\s*\{[^{}]*\}|\\[a-zA-Z]+|\\.|\d+(?:\.\d+)?|\S", re.DOTALL
)
_GREEK_NAMES = "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi chi psi omega"
_FUNCTIONS = ("sin", "cos", "tan", "cot", "arcsin", "arccos", "arctan", "log", "ln", "exp", "min", "max", "det")
_RELATIONS = {
    "=": "=", "<": "<", ">": ">", r"\le": "≤", r"\leq": "≤", r"\ge": "≥", r"\geq": "≥", r"\ne": "≠", r"\neq": "≠",
    r"\approx": "≈", r"\sim": "~", r"\propto": "∝", r"\in": "∈", r"\to": "→", r"\rightarrow": "→", r"\mapsto": "↦",
    r"\Rightarrow": "⇒",
}  # fmt: skip
_OPERATORS = {"+": "+", "-": "−", r"\cdot": "·", r"\times": "×", r"\pm": "±", r"\div": "÷"}
_SIGNS = {
    "'": "\N{PRIME}", r"\infty": "∞", r"\circ": "°", r"\ldots": "…", r"\dots": "…", r"\sum": "∑", r"\partial": "∂",
    r"\top": "T", r"\{": "{", r"\}": "}", r"\|": "‖", r"\%": "%", r"\_": "_",
}  # fmt: skip
_SPACES = {
    r"\,": "\N{NARROW NO-BREAK SPACE}", r"\;": "\xa0", "\\ ": "\xa0", "~": "\xa0", r"\quad": "\xa0" * 4,
    r"\qquad": "\xa0" * 8, r"\!": "",
}  # fmt: skip
_ACCENTS = {r"\hat": "\N{COMBINING CIRCUMFLEX ACCENT}", r"\vec": "\N{COMBINING RIGHT ARROW ABOVE}"}


class UnknownTex(Exception):
    """The formula is malformed, or uses more of TeX than is parsed."""


@dataclass(frozen=True)
class Symbol:
    text: str
    kind: Literal["variable", "bold", "plain", "function", "operator", "relation", "space"] = "plain"


@dataclass(frozen=True)
class Script:
    """A subscript or a superscript of the part before it."""

    parts: "list[Part]"
    is_above: bool


@dataclass(frozen=True)
class Fraction:
    top: "list[Part]"
    bottom: "list[Part]"


@dataclass(frozen=True)
class Matrix:
    rows: "list[list[list[Part]]]"


Part = Symbol | Script | Fraction | Matrix


def parse_tex(text: str) -> list[Part]:
    """Raises UnknownTex."""
    tokens = deque(_TOKEN.findall(text))
    parts = _parts(tokens, 0)
    if tokens:
        raise UnknownTex(tokens[0])
    return parts


def _parts(tokens: deque[str], depth: int) -> list[Part]:
    """All up to the end of the group, cell or row."""
    parts: list[Part] = []
    while tokens and tokens[0] not in ("}", "&", "\\\\") and not tokens[0].startswith("\\end"):
        parts += _next_item(tokens, depth)
    return parts


def _next_item(tokens: deque[str], depth: int) -> list[Part]:
    """One symbol, one group, or one command with its arguments."""
    if not tokens or depth > _MOST_NESTING:
        raise UnknownTex
    token = tokens.popleft()
    command, _, argument = token.removesuffix("}").partition("{")
    command = command.strip()
    if token == "{":
        parts = _parts(tokens, depth + 1)
        if not tokens or tokens.popleft() != "}":
            raise UnknownTex(token)
        return parts
    if token in ("^", "_"):
        parts = _next_item(tokens, depth + 1)
        return parts if parts == [Symbol("°")] else [Script(parts, is_above=token == "^")]
    if token in (r"\frac", r"\dfrac", r"\tfrac"):
        if tokens and len(tokens[0]) > 1 and tokens[0].isdigit():  # \frac12
            tokens.extendleft(reversed(tokens.popleft()))
        return [Fraction(_next_item(tokens, depth + 1), _next_item(tokens, depth + 1))]
    if token == r"\sqrt" and tokens and tokens[0] != "[":
        parts = _next_item(tokens, depth + 1)
        return [Symbol("√"), *parts] if len(parts) == 1 else [Symbol("√"), Symbol("("), *parts, Symbol(")")]
    if token == r"\mathbf":
        return [Symbol(letter, "bold") for letter in _letters(tokens, depth)]
    if token in _ACCENTS:
        return [Symbol(letter + _ACCENTS[token], "variable") for letter in _letters(tokens, depth)]
    if token in (r"\left", r"\right"):
        return []
    if command in (r"\text", r"\mathrm", r"\operatorname") and argument:
        return [Symbol(argument)]
    if command == r"\begin" and argument in ("bmatrix", "pmatrix"):
        return [_matrix(tokens, depth + 1)]
    return [_symbol(token)]


def _letters(tokens: deque[str], depth: int) -> list[str]:
    parts = _next_item(tokens, depth + 1)
    letters = [part.text for part in parts if isinstance(part, Symbol)]
    if len(letters) != len(parts):
        raise UnknownTex
    return letters


def _matrix(tokens: deque[str], depth: int) -> Matrix:
    rows: list[list[list[Part]]] = [[]]
    while True:
        rows[-1].append(_parts(tokens, depth))
        end = tokens.popleft() if tokens else "}"
        if end == "}":
            raise UnknownTex
        if end == "\\\\":
            rows.append([])
        elif end != "&":
            return Matrix([row for row in rows if row != [[]]] or rows)


def _symbol(token: str) -> Symbol:
    name = token.removeprefix("\\")
    if token in _RELATIONS:
        return Symbol(_RELATIONS[token], "relation")
    if token in _OPERATORS:
        return Symbol(_OPERATORS[token], "operator")
    if token in _SPACES:
        return Symbol(_SPACES[token], "space")
    if token in _SIGNS:
        return Symbol(_SIGNS[token])
    if name == token and token not in ("}", "&"):
        return Symbol(token, "variable" if token.isalpha() else "plain")
    if name in _FUNCTIONS:
        return Symbol(name, "function")
    if name.lower() in _GREEK_NAMES.split():
        case = "CAPITAL" if name[0].isupper() else "SMALL"
        letter = unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('LAMBDA', 'LAMDA')}")
        return Symbol(letter, "variable" if case == "SMALL" else "plain")
    raise UnknownTex(token)
