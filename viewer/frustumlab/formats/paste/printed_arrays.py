"""Splits what numpy, torch, Eigen, OpenCV or MATLAB printed into its arrays, each with its label."""

import re
from dataclasses import dataclass

import numpy as np

from frustumlab.formats.paste.printed import NUMBER
from frustumlab.geometry.arrays import Floats

_NOISE = re.compile(
    r"(?:#|%|//).*|\b(?:dtype|device|grad_fn|requires_grad)=(?:<[^>\n]*>|[^,)\n]*)|shape=\([\d, ]*\)|\b\d ?[x×] ?\d\b"
    r"|\[\d{1,2}\](?=\s*[=:])|Columns? \d+(?: through \d+)?"
)
_LABEL = re.compile(r"([A-Za-z_][^\n=:()\[\]{},;]{0,60})[=:]")
_MATLAB_FACTOR = re.compile(r"(?m)^\s*(1\.0e[-+]\d\d) \*\s*$")


@dataclass(frozen=True, eq=False)
class PrintedArray:
    label: str  # in lower case; empty if it has none
    values: Floats  # in the order printed
    row_length: int  # how many numbers its first line or innermost bracket has
    is_from_matlab: bool


def find_arrays(text: str) -> list[PrintedArray]:
    """Arrays are told apart by their labels, their brackets, or a blank line between them."""
    before, *parts = _LABEL.split(_NOISE.sub(" ", text))
    arrays = []
    for label, part in zip(["", *parts[::2]], [before, *parts[1::2]], strict=True):
        factor = _MATLAB_FACTOR.search(part)
        is_from_matlab = bool(factor or (label and re.match(r"[ \t]*\n[ \t]*\n", part) and "[" not in part))
        for piece in _pieces(_MATLAB_FACTOR.sub("", part)):
            lines = re.split(r"[;\]]" if "[" in piece else r"[;\n]", piece)
            rows = [row for line in lines if (row := NUMBER.findall(line))]
            if rows:
                values = np.array([float(word) for row in rows for word in row]) * float(factor[1] if factor else 1)
                arrays.append(PrintedArray(label.strip(" \t\"'").lower(), values, len(rows[0]), is_from_matlab))
    return arrays


def _pieces(text: str) -> list[str]:
    """The outermost square brackets, or without any, the paragraphs."""
    pieces, depth, start = [], 0, 0
    for bracket in re.finditer(r"[\[\]]", text):
        start = start if depth else bracket.start()
        depth = max(0, depth + (1 if bracket[0] == "[" else -1))
        if not depth:
            pieces.append(text[start : bracket.end()])
    return pieces or re.split(r"\n[ \t]*\n", text)
