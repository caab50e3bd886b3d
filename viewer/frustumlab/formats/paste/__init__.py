"""Reads a pasted matrix or call. The text is parsed, never evaluated."""

from collections.abc import Mapping

from frustumlab.common.errors import InputError
from frustumlab.formats.paste.calls import read_calls
from frustumlab.formats.paste.expressions import Value
from frustumlab.formats.paste.matrices import read_matrices
from frustumlab.formats.paste.printed import find_matrices
from frustumlab.formats.paste.reading import Reading
from frustumlab.geometry.linalg import allow_nan

MOST_CHARACTERS = 100_000


@allow_nan
def decode(text: str, names: Mapping[str, Value] | None = None) -> list[Reading]:
    """The readings of the text, the likeliest first. Raises UnknownNames if a call uses names that `names` lacks."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"the text has more than {MOST_CHARACTERS:,} characters. Paste just the matrix or the call.")
    text = text.replace("\ufeff", "").replace("−", "-").replace("–", "-").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InputError("there is no text to read.")
    return read_calls(text, names or {}) or read_matrices(find_matrices(text))
