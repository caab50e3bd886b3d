"""Reads a pasted matrix or call. Code is followed by our own interpreter, and never run."""

from collections.abc import Mapping

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.formats.paste.matrices import read_matrices
from frustumlab.formats.paste.names import NameValue
from frustumlab.formats.paste.poses import names_a_pose
from frustumlab.formats.paste.printed import find_matrices
from frustumlab.formats.paste.reading import Reading
from frustumlab.formats.paste.vision import read_vision_camera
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
    return _read_numbers(text, names or {})


def _read_numbers(text: str, names: Mapping[str, NameValue]) -> list[Reading]:
    """Sixteen numbers are first of all a matrix of graphics, unless their label calls them a pose."""
    try:
        of_graphics = read_matrices(find_matrices(text))
    except InputError:
        if of_vision := read_vision_camera(text, names):
            return of_vision
        raise
    if of_graphics[0].kind != "view":
        return read_vision_camera(text, names) or of_graphics
    view, poses = of_graphics[0].rows, read_vision_camera(text, names)
    if poses and names_a_pose(text.lower()):
        return poses
    if np.array_equal(view, np.eye(4)):
        return of_graphics
    views = [each for each in of_graphics if each.kind == "view"]
    return views + [each for each in poses if not each.is_opengl_view]
