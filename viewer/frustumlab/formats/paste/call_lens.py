"""The lens and the pose that a library's call asks for, and the mistakes that its arguments show."""

import math
from typing import Any

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import Lens
from frustumlab.camera.poses import Pose, ViewMatrix
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import number_text, significant
from frustumlab.formats.paste.reading import look_at_camera
from frustumlab.programs.matrix_log import MatrixRecord

_FLOAT_DIGITS = 6  # that survive a 32-bit float


def numbers_of(record: MatrixRecord) -> dict[str, Any]:
    """The call's arguments by their meaning, as they were written. Raises InputError if one is not finite."""
    values = {}
    for key, argument in record.arguments.items():
        numbers = np.array(argument.value, float)
        if not (np.all(np.abs(numbers) < 3.4e38) or (key == "far" and numbers == math.inf)):
            raise InputError(f"{record.maker}: {key.partition('_')[0]} is not a finite number.")
        values[key] = np.vectorize(_as_written)(numbers)[()]
    if "fov_radians" in values:
        radians = np.float32(values["fov_radians"])
        round_radians = math.radians(significant(math.degrees(radians), _FLOAT_DIGITS - 1))
        if abs(round_radians - radians) <= abs(np.spacing(radians)):
            values["fov_radians"] = np.float64(round_radians)
    return values


def _as_written(number: float) -> float:
    """0.1 for what `0.1f` holds."""
    return float(str(np.float32(number))) if float(np.float32(number)) == number else float(number)


def lens_of(record: MatrixRecord, *, y_down: bool) -> tuple[Lens, list[str]]:
    """With notes on what looks like a mistake."""
    values, notes = numbers_of(record), []
    near, far = float(values["near"]), float(values["far"])
    is_perspective = bool(record.matrix[3, 2])
    if "aspect" in values:
        top = np.tan((values["fov_radians"] if "fov_radians" in values else np.radians(values["fov_degrees"])) / 2)
        sides = np.array([-values["aspect"], values["aspect"], -1, 1]) * top
        notes += _angle_notes(record.maker, values, float(top))
    else:
        sides = np.array([values[side] for side in ("left", "right", "bottom", "top")]) / (
            near if is_perspective else 1
        )
    if not np.isfinite(sides).all():
        raise InputError(f"{record.maker}: near is 0, and the matrix divides by it.")
    if reversed_z := near > far > 0:
        near, far = far, near
        notes.append(
            "Near and far are swapped, which reverses z. The depth test must then be greater, and the clear value 0."
        )
    if is_perspective and near <= 0:
        notes.append(f"Near is {number_text(near)}, and must be more than 0.")
    left, right, bottom, top = sides.tolist()
    rules = ClipRules(record.is_zero_to_one, y_down=y_down)
    return Lens(is_perspective, left, right, bottom, top, near, far, rules, reversed_z, record.is_left_handed), notes


def _angle_notes(name: str, values: dict[str, Any], top: float) -> list[str]:
    if (angle := values.get("fov_radians", 0)) >= math.pi:
        effect = f"{number_text(abs(2 * math.degrees(math.atan(top))))}°"
        if top < 0:
            effect += ", upside down"
        return [
            f"{name} takes radians, and {number_text(angle)} radians comes to {effect}. If you meant degrees, convert"
            " them first."
        ]
    if 0 < (angle := values.get("fov_degrees", 0)) < math.pi:
        return [
            f"{name} takes degrees, and {number_text(angle)}° is a pinhole. If that is radians, write"
            f" {number_text(math.degrees(angle), 3)}."
        ]
    return []


def pose_of(record: MatrixRecord) -> Pose:
    values = numbers_of(record)
    if not {"eye", "target", "up"} <= values.keys():
        return ViewMatrix.of(record.matrix)
    return look_at_camera(values["eye"], values["target"], values["up"], left_handed=record.is_left_handed)
