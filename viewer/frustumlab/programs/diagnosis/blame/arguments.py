"""The arguments of the calls that make cameras: their values, edits to them, and values that can never be right."""

import math
import re

import numpy as np

from frustumlab.camera.poses import LookAt
from frustumlab.common.numbers import number_text, vector_text
from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Vector3
from frustumlab.programs.diagnosis.chains import is_projection
from frustumlab.programs.diagnosis.editing import spelling
from frustumlab.programs.diagnosis.editing.edits import Edit, replaced, together
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Where

_TO_RADIANS = (
    r"(?:\(float\)\s*)?[\w:.]*(?i:radians?|deg_?(?:2|to_?)rad|torad)\(((?:[^()]|\([^()]*\))*)\)",
    r"^(.*?)\s*\*\s*\(?(?:\(float\)\s*)?(?:[\w.]*(?i:pi)|3\.14\w*)\s*/\s*180[\w.]*\)?$",
)


def numbers_given(record: MatrixRecord) -> dict[str, float]:
    return {key: float(each.value) for key, each in record.arguments.items() if isinstance(each.value, int | float)}


def vectors_given(record: MatrixRecord) -> dict[str, Vector3]:
    values = {key: each.value for key, each in record.arguments.items() if isinstance(each.value, tuple)}
    return {
        key: (value[0], value[1], value[2])
        for key, value in values.items()
        if len(value) >= 3 and all(isinstance(number, int | float) for number in value)
    }


def fov_key(record: MatrixRecord) -> str | None:
    return next((key for key in ("fov_degrees", "fov_radians") if key in numbers_given(record)), None)


def place_of(text: ProgramText, record: MatrixRecord | None, *keys: str | None) -> Where | None:
    """Where the first of these arguments got its value; else where the matrix was made."""
    if record is None:
        return None
    places = (text.definition(record.arguments[key].where) for key in keys if key and key in record.arguments)
    return next((where for where in places if where.is_known), record.where)


def number_edits(text: ProgramText, record: MatrixRecord, key: str, value: float) -> list[Edit]:
    """Sets an argument where its number is written, or else in the call."""
    if key not in record.arguments:
        return []
    places = text.definitions(record.arguments[key].where)
    written = [places[-1]] if spelling.is_number(text[places[-1]]) else []
    label = f"Set {key.partition('_')[0]} to {number_text(value)}"
    return [Edit(label, spelling.set_number(text, where, value)) for where in dict.fromkeys([*written, places[0]])]


def vector_edits(text: ProgramText, record: MatrixRecord, key: str, value: Vector3) -> list[Edit]:
    if key not in record.arguments:
        return []
    where = record.arguments[key].where
    places = text.definitions(where)[::-1]
    if re.fullmatch(r"\w+", text[where]):
        places += text.find_all(rf"\b{text[where]}\b(?:\[3?\])?\s*=?\s*([\w:.<> ]*[(\[{{][^;\n]*[)\]}}])", 1)
    changes = next(filter(None, (spelling.set_vector(text, place, value) for place in places)), ())
    changes = changes or next(filter(None, (spelling.set_axis(text, place, value) for place in places)), ())
    return [Edit(f"Set {key} to {vector_text(value)}", changes)]


def swap_edit(text: ProgramText, record: MatrixRecord, one: str, other: str) -> list[Edit]:
    if one not in record.arguments or other not in record.arguments:
        return []
    return [Edit(f"Swap {one} and {other}", text.swapped(record.arguments[one].where, record.arguments[other].where))]


def angle_edits(text: ProgramText, where: Where, *, to_radians: bool) -> list[Edit]:
    if to_radians:
        return [Edit("Convert the angle to radians", replaced(where, spelling.in_radians(text, text[where])))]
    return [
        Edit("Leave the angle in degrees", text.substituted(place, pattern, r"\1"))
        for place in text.definitions(where)
        for pattern in _TO_RADIANS
    ]


def ratio_edits(text: ProgramText, record: MatrixRecord, aspect: float) -> tuple[Where | None, list[Edit]]:
    """The division that gives a projection its aspect, and edits that mend its usual slips."""
    for key in ("aspect", "right", "top"):
        if key not in record.arguments:
            continue
        places = text.definitions(record.arguments[key].where)
        for name in re.findall(r"[A-Za-z_]\w*", text[places[-1]]):
            places += text.find_all(rf"\b{name}\s*=\s*([^;,\n]*/[^;,\n]*?)\s*(?:[;,\r\n]|//|#)", 1)
        for place in places:
            inner = (
                text.search(r"^(?:\(\w+\)\s*|[\w<>:]*float>?)?\(([^()]*)\)(?:\.toFloat\(\)| as f32)?$", place, 1)
                or place
            )
            if len(parts := text.split(inner, "/")) == 2:
                return place, _division_edits(text, inner, parts, numbers_given(record).get("aspect"), aspect)
    return None, []


def _division_edits(
    text: ProgramText, whole: Where, parts: list[Where], seen: float | None, aspect: float
) -> list[Edit]:
    to_float = Edit("Divide as floats", replaced(parts[0], spelling.as_float(text, text[parts[0]])))
    if text.language == "rust" and " as " not in text[whole]:  # which divides no float by a whole number
        to_float = Edit("Divide as floats", replaced(whole, spelling.ratio(text, text[parts[0]], text[parts[1]])))
    if "//" in text[whole]:
        to_float = Edit("Divide as floats", text.substituted(whole, "//", "/"))
    names = [text.search(r"[\w.>-]+(?:\(\))?(?=\)*$)", part) or part for part in parts]
    swapped = Edit("Divide width by height", text.swapped(*names))
    return [swapped] if seen is not None and math.isclose(seen * aspect, 1, rel_tol=0.01) else [to_float, swapped]


def impossible_arguments(reading: Reading, record: MatrixRecord) -> Fault | None:
    """A fault for arguments from which no camera can be made, whatever the scene."""
    text, given = reading.text, numbers_given(record)
    if not is_projection(record):
        return _degenerate_look_at(text, record)
    key = fov_key(record)
    is_perspective = bool(key or record.matrix[3, 2])
    near, far = given.get("near", 0.1), given.get("far", math.inf)
    if near == far:
        message = f"Near and far are both {number_text(near)}, and the matrix divides by far - near."
        edits = number_edits(text, record, "far", max(100, 100 * near)) + number_edits(text, record, "near", 0.1)
        return Fault("near-far-order", message, place_of(text, record, "far") or record.where, edits)
    if is_perspective and min(near, far) <= 0 and not (key and near == 0):
        return _plane_behind_eye(text, record, near, far)
    if key and given[key] == 0:
        edits = number_edits(text, record, key, 45 if key == "fov_degrees" else 0.785)
        message = "The field of view is 0, and the matrix divides by the tangent of its half."
        return Fault("fov-out-of-range", message, place_of(text, record, key) or record.where, edits)
    if (
        given.get("aspect") == 0
        or given.get("left", 0) == given.get("right", 1)
        or given.get("bottom", 0) == given.get("top", 1)
    ):
        width, height = reading.frame.size
        where, edits = ratio_edits(text, record, width / height)
        cause = "The aspect is 0" if "aspect" in given else "Two opposite sides are the same"
        message = f"{cause}, so the projection divides by zero."
        if where:
            message += f" {text.shown(where)} may be a division of whole numbers."
        code = "aspect-mismatch" if where else "matrix-singular"
        return Fault(code, message, where or place_of(text, record, "aspect") or record.where, edits)
    return None


def _plane_behind_eye(text: ProgramText, record: MatrixRecord, near: float, far: float) -> Fault:
    key = "near" if near <= 0 else "far"
    message = (
        f"Near is {number_text(near)} and far {number_text(far)}. Both are distances ahead of the eye,"
        " and must be positive."
    )
    height = abs(numbers_given(record).get("top", 0.05))
    edits = (
        number_edits(text, record, key, abs(near) or 2 * height)
        if near <= 0
        else number_edits(text, record, key, abs(far) or 100)
    )
    if near < 0 and far < 0:
        both = [number_edits(text, record, each, -value)[0].changes for each, value in (("near", near), ("far", far))]
        edits = [Edit("Make near and far positive", together(both))]
    code = "near-not-positive" if near <= 0 else "near-far-order"
    return Fault(code, message, place_of(text, record, key) or record.where, edits)


def _degenerate_look_at(text: ProgramText, record: MatrixRecord) -> Fault | None:
    given = vectors_given(record)
    if not {"eye", "target", "up"} <= given.keys() or not linalg.is_finite(list(given.values())):
        return None
    eye, target, up = given["eye"], given["target"], given["up"]
    if linalg.is_finite(linalg.look_at(eye, target, up)):
        return None
    mended = LookAt(eye=eye, target=target, up=up).made_valid()
    if np.array_equal(eye, target):
        message = f"The eye and the target are both {vector_text(eye)}, so there is no direction to look in."
        key, edits = "eye", vector_edits(text, record, "eye", mended.eye)
        if any(eye):
            edits[:0] = vector_edits(text, record, "target", (0, 0, 0))
    else:
        problem = "is parallel to the direction of view" if any(up) else "has no length"
        message = f'Up {vector_text(up)} {problem}, so their cross product, "right", is zero and nothing is drawn.'
        key, edits = "up", vector_edits(text, record, "up", mended.up)
    return Fault("camera-degenerate", message, place_of(text, record, key) or record.where, edits)
