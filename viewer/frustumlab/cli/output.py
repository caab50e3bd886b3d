"""Printing that the commands share: notes and JSON."""

import json
import math
import sys
from typing import Any

import numpy as np


def print_note(text: str) -> None:
    """Prints a note to standard error, unless the text is empty."""
    if text:
        print(f"frustumlab: note: {text}", file=sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(_json_ready(value), allow_nan=False))


def _json_ready(value: Any) -> Any:
    """The value with arrays as lists, -0.0 as 0.0, and NaN and infinity, which JSON lacks, as None."""
    if isinstance(value, np.ndarray | np.generic):
        return _json_ready(value.tolist())
    if isinstance(value, dict):
        return {key: _json_ready(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_ready(item) for item in value]
    if isinstance(value, float):
        return value + 0.0 if math.isfinite(value) else None
    return value
