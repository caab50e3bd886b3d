"""Pasted calls, read with each library's units and each language's arithmetic."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import Lens
from frustumlab.camera.poses import LookAt, Pose
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import brief
from frustumlab.formats.paste.expressions import Source, UnknownNames, Value
from frustumlab.formats.paste.reading import Reading, look_at_camera
from frustumlab.formats.paste.signatures import Signature, signatures_of

_VECTOR_NAMES = ("eye", "target", "up", "direction")
_JAVASCRIPT = ("gl-matrix", "wgpu-matrix", "three.js")
_THREE_CAMERA = re.compile(r"([\w$.]{1,60})\s*=\s*new\s+(?:THREE\.)?(?:Perspective|Orthographic)Camera")
# What changes the picture, and is not read.
NOT_APPLIED_NOTE = "Not applied:"
_NOT_APPLIED = re.compile(
    r"(?i)translat|rotat|transpose|inverse|scale|\.zoom$|gl\.?(enable|disable|frontFace|cullFace|depth|clearDepth|uniformMatrix)"
)
_Y_FLIP = re.compile(r"\[\s*1\s*\]\s*\[\s*1\s*\]\s*\*=\s*-\s*1|\[\s*5\s*\]\s*\*=\s*-\s*1")


@dataclass(frozen=True)
class _Call:
    name: str
    signature: Signature
    values: dict[str, Value]


def read_calls(text: str, names: Mapping[str, Value]) -> list[Reading]:
    """The readings of the text's projection and view calls; none if it has no known call."""
    if camera := _THREE_CAMERA.search(text):
        text = re.sub(rf"(?<![\w$.]){re.escape(camera[1])}\.", "camera.", text)
    source = Source(text, names)
    if not (calls := _find_calls(source, in_python=False)):
        return []
    readings = [_reading(text, source, calls)]
    if source.truncated:
        # Unless it is plainly C or Java, it could as well be Python, or the names could be floats.
        could_be_python = ";" not in text and calls[0].signature.library in ("GLU", "OpenGL")
        if could_be_python or names:
            other = Source(text, names)
            reading = _reading(text, other, _find_calls(other, in_python=True))
            readings.append(
                replace(
                    reading, source=reading.source + (", in Python" if could_be_python else ", if the names are floats")
                )
            )
    return readings


def _call_at(source: Source, at: int, *, in_python: bool) -> _Call:
    name = source.tokens[at]
    starts = source.argument_starts(at + 1)
    forms = {len(form.split()): (each, form.split()) for each in signatures_of(name) for form in each.forms}
    if len(starts) not in forms:
        raise InputError(f"{name} takes {' or '.join(map(str, forms))} arguments; found {len(starts)}.")
    signature, keys = forms[len(starts)]
    if keys[:1] == ["_"] and re.match(r"[-.\d]", source.tokens[starts[0]]):
        raise InputError(f"{name}: with {len(starts)} arguments, the first is where the result goes, not a number.")
    source.integer_division = not (in_python or signature.library in _JAVASCRIPT or name.startswith("glm."))
    values = {key: source.argument(start) for key, start in zip(keys, starts, strict=True) if key != "_"}
    if name.endswith("Camera"):  # three.js lets later lines change these
        assigned = {key: f"camera.{key.replace('degrees', 'fov')}" for key in signature.forms[0].split()}
        values |= {key: source.defined_value(each) for key, each in assigned.items() if source.is_defined(each)}
    return _Call(name, signature, dict(signature.defaults) | values)


def _find_calls(source: Source, *, in_python: bool) -> list[_Call]:
    calls = []
    for at, name in enumerate(source.tokens):
        if name and source.tokens[at + 1] == "(" and signatures_of(name):
            calls.append(_call_at(source, at, in_python=in_python))
        elif source.is_defined(name) and (axis := re.fullmatch(r"(?i:.*cam.*)\.position\.([xyz])", name[-200:])):
            source.integer_division = False
            moved = {f"eye{'xyz'.index(axis[1])}": source.defined_value(name)}
            calls.append(_Call(name, signatures_of("camera.position.set")[0], moved))
    if source.unknown:
        raise UnknownNames(source.unknown)
    for call in calls:
        for key, value in call.values.items():
            if np.shape(value) != ((3,) if key in _VECTOR_NAMES else ()):
                raise InputError(
                    f"{call.name}: {key} should be"
                    f" {'a vector of three numbers' if key in _VECTOR_NAMES else 'a number'}."
                )
            if not (np.all(np.abs(value) < 3.4e38) or (key == "far" and value == math.inf)):
                raise InputError(f"{call.name}: {key} is not a finite number.")
    return calls


def _is_left_handed(call: _Call, text: str) -> bool:
    return "LH" in call.name or (
        call.signature.library == "GLM" and "RH" not in call.name and "GLM_FORCE_LEFT_HANDED" in text
    )


def _reading(text: str, source: Source, calls: list[_Call]) -> Reading:
    projections = [call for call in calls if call.signature.shape != "view"]
    views = [call for call in calls if call.signature.shape == "view"]
    notes = [
        f"{dividend} / {divisor} is {math.trunc(dividend / divisor)} here: both are whole numbers, so the"
        f" remainder is dropped. Write {dividend}.0 / {divisor}."
        for dividend, divisor in dict.fromkeys(source.truncated)
    ]
    if len(projections) > 1:
        notes.append(f"There are {len(projections)} projections; this is the last.")
    acting = (name for name, after in pairwise(source.tokens) if after == "(" or (after == "=" and "." in name))
    if others := [name for name in dict.fromkeys(acting) if _NOT_APPLIED.search(name)]:
        notes.append(f"{NOT_APPLIED_NOTE} {', '.join(others[:8])}.")
    lens = _lens(projections[-1], text, notes) if projections else None
    camera = _camera(views, text) if views else None
    if lens and isinstance(camera, LookAt) and (distance := math.dist(camera.eye, camera.target)) > lens.far:
        notes.append(f"The target is {brief(distance)} away, beyond far, {brief(lens.far)}.")
    if lens:
        kind = "projection and view" if camera else "projection"
        rows = lens.matrix()
    else:
        assert camera is not None
        kind = "view"
        rows = camera.matrix()
    # A size that was divided as whole numbers is the real window's, which shows the stretch.
    image = next((size for size in source.truncated if lens and min(size) >= 100 and max(size) <= 16384), None)
    library = (projections or views)[-1].signature.library
    sets_counterclockwise = bool(re.search(r"(?m)^[^/\n]*FrontCounterClockwise\s*=\s*(TRUE|true|1)\b", text))
    return Reading(kind, f"from {library}", rows, lens, camera, tuple(notes), image, library, sets_counterclockwise)


def _lens(call: _Call, text: str, notes: list[str]) -> Lens:
    values = {key: np.float64(value) for key, value in call.values.items()}
    shape = call.signature.shape
    library = call.signature.library
    near, far = float(values["near"]), float(values["far"])
    if shape == "perspective":
        top = np.tan((values["radians"] if "radians" in values else np.radians(values["degrees"])) / 2)
        right = top * (values["aspect"] if "aspect" in values else values["width"] / values["height"])
        sides = np.array([-right, right, -top, top])
        notes += _angle_notes(call, float(top))
    else:
        if "width" in values:
            sides = np.array([-values["width"], values["width"], -values["height"], values["height"]]) / 2
        else:
            sides = np.array([values[side] for side in ("left", "right", "bottom", "top")])
        sides = sides / (near if shape == "frustum" else 1)
    if not np.isfinite(sides).all():
        raise InputError(
            f"{call.name}: {'near' if shape == 'frustum' else 'the height'} is 0, and the matrix divides by it."
        )
    is_forced = library == "GLM" and "NO" not in call.name and "GLM_FORCE_DEPTH_ZERO_TO_ONE" in text
    rules = ClipRules(
        library in ("DirectXMath", "wgpu-matrix") or "ZO" in call.name or is_forced, y_down=bool(_Y_FLIP.search(text))
    )
    if reversed_z := near > far > 0:
        near, far = far, near
        notes.append(
            "Near and far are swapped, which reverses z. The depth test must then be greater, and the clear value 0."
        )
    if shape != "ortho" and near <= 0:
        notes.append(f"Near is {brief(near)}, and must be more than 0.")
    left, right_side, bottom, top_side = sides.tolist()
    return Lens(
        shape != "ortho", left, right_side, bottom, top_side, near, far, rules, reversed_z, _is_left_handed(call, text)
    )


def _angle_notes(call: _Call, top: float) -> list[str]:
    if (angle := call.values.get("radians", 0)) >= math.pi:
        effect = f"{brief(abs(2 * math.degrees(math.atan(top))))}°"
        if top < 0:
            effect += ", upside down"
        return [
            f"{call.name} takes radians, and {brief(angle)} radians comes to {effect}. If you meant degrees, convert"
            " them first."
        ]
    if 0 < (angle := call.values.get("degrees", 0)) < math.pi:
        return [
            f"{call.name} takes degrees, and {brief(angle)}° is a pinhole. If that is radians, write"
            f" {brief(math.degrees(angle), 3)}."
        ]
    return []


def _camera(calls: list[_Call], text: str) -> Pose:
    """The camera that the view calls build together. three.js takes several, and later ones add to earlier ones."""
    vectors = {"eye": np.zeros(3), "up": np.array([0.0, 1.0, 0.0])}
    for call in calls:
        for key, value in call.values.items():
            if key in _VECTOR_NAMES:
                vectors[key] = np.array(value)
            else:
                vectors.setdefault(key[:-1], np.zeros(3))[int(key[-1])] = value
    eye = vectors["eye"]
    target = vectors.get("target", eye + vectors.get("direction", (0, 0, -max(abs(eye[2]), 1))))
    return look_at_camera(eye, target, vectors["up"], left_handed=_is_left_handed(calls[-1], text))
