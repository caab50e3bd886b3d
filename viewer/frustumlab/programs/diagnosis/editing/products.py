"""Edits that put the factors of a written product in another order."""

import re
from collections.abc import Callable

from frustumlab.programs.diagnosis.editing.edits import Changes, replaced, together
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.origins import Where


def factors_of(text: ProgramText, product: Where) -> list[Where]:
    """Brackets around a product within it make no difference to a product of matrices."""
    factors = []
    for factor in text.split(product, "*@"):
        inner = text.search(r"^\(([^()+/-]*[*@][^()+/-]*)\)$", factor, 1)
        factors += text.split(inner, "*@") if inner else [factor]
    return factors


def with_later_factors(text: ProgramText, product: Where) -> Where:
    """A last factor that is the identity, such as a turn by no angle, leaves no trace in the run."""
    length = len(text[product])
    rest = text[text.part(product, length, length + len(text[text.statement(product)]))]
    later = re.match(r"(?: *[*@] *(?:[\w.:]|->)+(?:\((?:[^()]|\([^()]*\))*\))?)+(?= *[;),\r\n])", rest)
    return text.part(product, 0, length + later.end()) if later else product


def reversed_product(text: ProgramText, product: Where) -> Changes:
    factors = factors_of(text, product)
    return _reordered(text, factors, factors[::-1])


def sorted_product(text: ProgramText, product: Where, rank: Callable[[str], int]) -> Changes:
    """The factors by the rank of their text, the lowest on the left."""
    factors = factors_of(text, product)
    return _reordered(text, factors, sorted(factors, key=lambda factor: rank(text[factor])))


def _reordered(text: ProgramText, old: list[Where], new: list[Where]) -> Changes:
    return together(replaced(place, text[factor]) for place, factor in zip(old, new, strict=True) if place != factor)
