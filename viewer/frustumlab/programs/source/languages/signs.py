"""Chooses the language of a text that has no file name, by signs in it. No grammar is loaded."""

import re
from collections.abc import Mapping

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
# What only a whole program has, and not a call or a matrix that was copied out of one.
_WHOLE_PROGRAM_SIGNS = {
    "java": r"\bstatic\s+void\s+main\s*\(|\bimplements\s+(GLSurfaceView\.)?Renderer\b",
    "python": r"^(import|from)\s+(OpenGL|moderngl)\b",
    "javascript": r"\.getContext\(\s*[\"'](experimental-)?webgl|\bnew\s+(THREE\.)?WebGLRenderer\b",
    "c++": r"\bint\s+main\s*\(",
}
# A fragment draws, or has a function that fills a matrix. Its language is the first whose sign it has, or else C++.
_DRAWS = re.compile(r"\b(gl\.?|GL\.)[dD]raw(Arrays|Elements)|\bglBegin\(|\bglut(Solid|Wire)")
_STARTS_FUNCTION = re.compile(r"\)\s*[{:]")
_SETS_CELL = re.compile(r"\w\[(\w+ ?\+ ?)?1[01]\]\s*=|\w\[2\]\[2\]\s*=")
_FRAGMENT_SIGNS = {
    "c#": r"\bGL\.[A-Z]",
    "java": r"\bGLES\d\d\.|\bfloat\[\]|@Override",
    "rust": r"\bfn \w+\(",
    "python": r"\bdef \w+\(",
    "javascript": r"\bgl\.[a-z]|\bfunction\b",
}


def language_of_text(text: str) -> str:
    """A language's name in the registry. A call with no sign, such as gluPerspective's, is C++."""
    code = _COMMENT.sub("", text)
    found = (name for name, sign in _SIGNS if name in LANGUAGES and re.search(sign, code, re.MULTILINE))
    return next(found, "c++")


def language_of_program(text: str) -> str | None:
    """The language of a whole program or a fragment; None if the text is no more than a camera's calls or matrices."""
    if language := _first_with_sign(_WHOLE_PROGRAM_SIGNS, text):
        return language
    if _DRAWS.search(text) or (_STARTS_FUNCTION.search(text) and _SETS_CELL.search(text)):
        return _first_with_sign(_FRAGMENT_SIGNS, text) or "c++"
    return None


def _first_with_sign(signs: Mapping[str, str], text: str) -> str | None:
    return next((language for language, sign in signs.items() if re.search(sign, text, re.MULTILINE)), None)
