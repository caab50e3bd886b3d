"""Reads a pasted matrix or call. Code is followed by our own interpreter, and never run."""

from collections.abc import Mapping

from frustumlab.common.errors import InputError
from frustumlab.formats.paste.matrices import read_matrices
from frustumlab.formats.paste.names import NameValue
from frustumlab.formats.paste.printed import find_matrices
from frustumlab.formats.paste.reading import Reading
from frustumlab.geometry.linalg import allow_nan
from frustumlab.programs.source.camera_calls.call_names import find_camera_code

MOST_CHARACTERS = 100_000


@allow_nan
def decode(text: str, names: Mapping[str, NameValue] | None = None) -> list[Reading]:
    """The readings of the text, the likeliest first. Raises UnknownNames if a call uses names that `names` lacks."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"the text has more than {MOST_CHARACTERS:,} characters. Paste just the matrix or the call.")
    text = text.replace("\ufeff", "").replace("−", "-").replace("–", "-").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InputError("there is no text to read.")
    if find_camera_code(text):
        from frustumlab.formats.paste.calls import read_calls  # printed numbers need no interpreter

        if readings := read_calls(text, names or {}):
            return readings
    return read_matrices(find_matrices(text))
