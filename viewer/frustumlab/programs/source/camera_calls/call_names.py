"""What a call's name says about it. No grammar is loaded."""

import re

_CAMERA_FUNCTION = r"(?i:persp|frustum|ortho(?!norm|gon)|look_?(at|to))\w*"
_IS_CAMERA_CALL = re.compile(rf"{_CAMERA_FUNCTION}(::new|<[\w, ]*>)?$|(?i:cam\w*)\.(position|up)\.set$")
_CAMERA_CODE = re.compile(
    rf"{_CAMERA_FUNCTION}(::new|<[\w, ]*>)?\s*\(|(?i:cam\w*)\.(position\.(set\b|[xyz] *=)|up\.set)"
)
_LIBRARIES = {
    r"glu[A-Z]\w*$": "GLU",
    r"gl(Frustum|Ortho)": "OpenGL",
    r"[a-z]M$": "Android",
    r"XMMatrix": "DirectXMath",
    r"mat4\.": "gl-matrix",
    r"Camera$|\.make[PO]": "three.js",
    r"^(glm::|glm\.)?(perspective|infinitePerspective|frustum|ortho|lookAt)(Fov)?[A-Z_]*(<.*>)?$": "GLM",
}
# Of the functions that have one form in C and C++, where a call with others would not compile.
_ARGUMENT_COUNTS = {
    r"gluPerspective|gluOrtho2D|(glm::)?perspective([LR]H)?_?(ZO|NO)?": 4,
    r"gl(Frustum|Ortho)f?|glm::frustum[A-Z_]*": 6,
    r"gluLookAt": 9,
    r"glm::(lookAt|infinitePerspective)[A-Z_]*": 3,
}


def is_camera_call(name: str) -> bool:
    return _IS_CAMERA_CALL.search(name) is not None


def find_camera_code(text: str) -> list[re.Match[str]]:
    """The places where a text seems to make a projection or a view."""
    return list(_CAMERA_CODE.finditer(text))


def library_of(name: str) -> str | None:
    return next((library for pattern, library in _LIBRARIES.items() if re.search(pattern, name)), None)


def argument_count_of(name: str) -> int | None:
    """How many arguments a call of this name takes; None if that may vary."""
    plain = name.rpartition(".")[2] if library_of(name) in ("GLU", "OpenGL") else name
    return next((count for pattern, count in _ARGUMENT_COUNTS.items() if re.fullmatch(pattern, plain)), None)
