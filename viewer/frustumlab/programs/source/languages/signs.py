"""Chooses the language of a text that has no file name, by signs in it. No grammar is loaded."""

import re

from frustumlab.programs.source.languages.registry import LANGUAGES

_COMMENT = re.compile(r"(?<!:)//.*|/\*[^*]{0,2000}\*/")
# The first sign that the text has decides. Syntax comes before libraries, since several languages share those.
_SIGNS = [
    ("javascript", r"(?i:<script\b|<!doctype html)"),
    ("c++", r"^[ \t]*#[ \t]*(include|define|pragma)\b|\bint\s+main\s*\("),
    ("python", r"^[ \t]*(def \w+\(|from [\w.]+ import |import (OpenGL|moderngl|numpy|pygame|glm|glfw|pyrr|math)\b)"),
    ("rust", r"\bfn \w+[(<]|\blet mut \w|\b(cgmath|glam|nalgebra|na|gl|Mat4|Matrix4|Perspective3)::"),
    ("kotlin", r"\bfun \w+\(|\bval \w+ ?[=:]|\.to(Float|Double|Int)\(\)|\bFloatArray\("),
    ("c#", r"^using [\w.]+;|\bGL\.[A-Z][a-z]|\bMatrix4?(x4)?\.[A-Z]|\bMathHelper\."),
    (
        "java",
        r"\bstatic\s+void\s+main\b|\bGLES\d\d\.|\bGL\d\d\.|\bfloat\[\]|@Override|\bMatrix4f\b|\bGLU\.glu\w+\(gl\b",
    ),
    ("java", r"\b(perspective|frustum|ortho|setLookAt|setIdentity|translate|rotate|multiplyM)M\(|\bgl\.gl[A-Z].*;"),
    ("java", r"\bMath\.toRadians\b|\b(glu|GLU)\.glu[A-Z].*;|\bfinal \w"),
    ("c++", r"\w::\w|\bXM[A-Z_]"),
    ("typescript", r"\b(const|let) \w+: \w|\w: (number|WebGL\w+|Float32Array)\b"),
    ("javascript", r"\bgl\.(?!gl)[a-z]|\bfunction\b|\b(const|let|var) [\w$]+ ?=|\bTHREE\.|\bmat4\.\w+\(|\bMath\."),
    ("javascript", r"(Perspective|Orthographic)Camera\(|\.make(Perspective|Orthographic)\("),
    ("javascript", r"(?i:cam\w*)\.(position\.(set\(|[xyz] ?=)|up\.set\(|lookAt\()"),
    ("python", r"\b(glm|pyrr|np|math|self|GLU?|glu?|matrix44|Matrix44)\.\w"),
    ("c++", r";|\d\.\d*f\b|\(float\)"),
    ("python", r"^[ \t]*(#|[\w, ]+ = )"),
]


def language_of_text(text: str) -> str:
    """A language's name in the registry. A call with no sign, such as gluPerspective's, is C++."""
    code = _COMMENT.sub("", text)
    found = (name for name, sign in _SIGNS if name in LANGUAGES and re.search(sign, code, re.MULTILINE))
    return next(found, "c++")
