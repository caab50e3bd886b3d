"""A reading in words: for people, for `--poses`, and as numpy."""

from dataclasses import replace
from typing import Any

from frustumlab.camera.stored_poses import PoseConvention, PoseLayout
from frustumlab.common.errors import InputError, suggestion

MILLIMETRES_TO_METRES = 0.001
_CHANGES: dict[str, tuple[str, Any]] = {
    "world-to-camera": ("camera_to_world", False),
    "camera-to-world": ("camera_to_world", True),
    "opencv": ("axes", "opencv"),
    "opengl": ("axes", "opengl"),
    "rows": ("column_major", False),
    "columns": ("column_major", True),
    "wxyz": ("quaternion_order", "wxyz"),
    "xyzw": ("quaternion_order", "xyzw"),
    "mm-to-m": ("scale", MILLIMETRES_TO_METRES),
    "m-to-mm": ("scale", 1 / MILLIMETRES_TO_METRES),
}
_PHRASES = {"opencv": "OpenCV axes", "opengl": "OpenGL axes", "rows": "by rows", "columns": "by columns"}
_PHRASES |= {"mm-to-m": "millimetres in a world of metres", "m-to-mm": "metres in a world of millimetres"}
_ADVICE = {
    "opencv": "with OpenCV's axes",
    "opengl": "with OpenGL's axes",
    "rows": "by rows",
    "columns": "by columns",
    "wxyz": "with w first",
    "xyzw": "with w last",
    "mm-to-m": "in millimetres",
    "m-to-mm": "in metres",
}
_FLIP = "np.diag([1, -1, -1, 1])"


def fields_of(layout: PoseLayout) -> list[str]:
    """The parts of a convention that make a difference to poses that are stored so."""
    by_layout = {"matrix": ["column_major"], "rotation matrix": ["column_major"], "quaternion": ["quaternion_order"]}
    return ["camera_to_world", "axes", *by_layout.get(layout, []), "scale"]


def convention_words(convention: PoseConvention, layout: PoseLayout) -> list[str]:
    fields = fields_of(layout)
    return [word for word, (name, value) in _CHANGES.items() if name in fields and getattr(convention, name) == value]


def convention_title(convention: PoseConvention, layout: PoseLayout) -> str:
    return ", ".join(_PHRASES.get(word, word) for word in convention_words(convention, layout))


def words_as_advice(words: list[str]) -> str:
    """What follows "Read the poses", such as "as camera-to-world, with OpenCV's axes"."""
    return ", ".join(_ADVICE.get(word, f"as {word}") for word in words)


def changed_by_words(convention: PoseConvention, text: str) -> PoseConvention:
    """The convention with what words such as "camera-to-world,opengl" say. The rest stays."""
    for word in text.lower().replace(",", " ").split():
        if word not in _CHANGES:
            raise InputError(f'--poses: "{word[:40]}" is unknown. {suggestion(word, _CHANGES)}')
        name, value = _CHANGES[word]
        convention = replace(convention, **{name: value})
    return convention


def numpy_line(stored: PoseConvention, wanted: PoseConvention, layout: PoseLayout) -> str:
    """Converts one pose. T is its 4x4 matrix as the format would build it, and q its quaternion before that."""
    steps = []
    if stored.quaternion_order != wanted.quaternion_order:
        steps.append(f"q = np.roll(q, {1 if wanted.quaternion_order == 'wxyz' else -1})")
    if stored.column_major != wanted.column_major:
        steps.append("T = T.T" if layout == "matrix" else "T[:3, :3] = T[:3, :3].T")
    if stored.scale != wanted.scale:
        steps.append(f"T[:3, 3] *= {stored.scale / wanted.scale:g}")
    matrix = "T" if stored.camera_to_world == wanted.camera_to_world else "np.linalg.inv(T)"
    if stored.axes != wanted.axes:
        matrix = f"{matrix} @ {_FLIP}" if wanted.camera_to_world else f"{_FLIP} @ {matrix}"
    if matrix != "T":
        steps.append(f"T = {matrix}")
    return "; ".join(steps)
