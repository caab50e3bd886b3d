"""The projection and view calls that are understood, with each library's argument order and conventions."""

import re
from dataclasses import dataclass

_SIDES = "left right bottom top near far"
_THREE_SIDES = "left right top bottom near far"
_LOOK_AT = "eye0 eye1 eye2 target0 target1 target2 up0 up1 up2"


@dataclass(frozen=True)
class Signature:
    pattern: str
    library: str
    shape: str  # perspective, frustum, ortho or view
    forms: tuple[str, ...]  # the arguments' names, for each overload; _ is an argument that is ignored
    defaults: tuple[tuple[str, float], ...] = ()


_DEFAULT_2D_PLANES = (("near", -1.0), ("far", 1.0))
_GLM = r"glm(::|\.)"
_MAT4 = r"(.*\.)?mat4\."
_XM = r"(DirectX::)?XMMatrix"
_HAND = r"(RH|LH)?_?(ZO|NO)?"
_THREE_CAMERA = (("degrees", 50.0), ("aspect", 1.0), ("near", 0.1), ("far", 2000.0))

SIGNATURES = [
    Signature(r"(.*\.)?gluPerspective", "GLU", "perspective", ("degrees aspect near far", "_ degrees aspect near far")),
    Signature(r"(.*\.)?glFrustumf?", "OpenGL", "frustum", (_SIDES,)),
    Signature(r"(.*\.)?glOrthof?", "OpenGL", "ortho", (_SIDES,)),
    Signature(r"(.*\.)?gluOrtho2D", "GLU", "ortho", ("left right bottom top",), _DEFAULT_2D_PLANES),
    Signature(r"(.*\.)?gluLookAt", "GLU", "view", (_LOOK_AT, f"_ {_LOOK_AT}")),
    Signature(
        r"(.*\.)?perspectiveM", "Android", "perspective", ("_ _ degrees aspect near far", "_ degrees aspect near far")
    ),
    Signature(r"(.*\.)?frustumM", "Android", "frustum", (f"_ _ {_SIDES}",)),
    Signature(r"(.*\.)?orthoM", "Android", "ortho", (f"_ _ {_SIDES}",)),
    Signature(r"(.*\.)?setLookAtM", "Android", "view", (f"_ _ {_LOOK_AT}",)),
    Signature(rf"({_GLM})?perspective{_HAND}", "GLM", "perspective", ("radians aspect near far",)),
    Signature(rf"{_GLM}perspectiveFov{_HAND}", "GLM", "perspective", ("radians width height near far",)),
    Signature(
        rf"{_GLM}infinitePerspective{_HAND}", "GLM", "perspective", ("radians aspect near",), (("far", float("inf")),)
    ),
    Signature(rf"({_GLM})?frustum{_HAND}", "GLM", "frustum", (_SIDES,)),
    Signature(rf"({_GLM})?ortho{_HAND}", "GLM", "ortho", (_SIDES, "left right bottom top"), _DEFAULT_2D_PLANES),
    Signature(rf"({_GLM})?lookAt(RH|LH)?", "GLM", "view", ("eye target up",)),
    Signature(rf"{_MAT4}perspective(ZO|NO)?", "gl-matrix", "perspective", ("_ radians aspect near far",)),
    Signature(rf"{_MAT4}frustum", "gl-matrix", "frustum", (f"_ {_SIDES}",)),
    Signature(rf"{_MAT4}ortho(ZO|NO)?", "gl-matrix", "ortho", (f"_ {_SIDES}",)),
    Signature(rf"{_MAT4}lookAt", "gl-matrix", "view", ("_ eye target up",)),
    # The same names, with no matrix to fill in front.
    Signature(rf"{_MAT4}perspective", "wgpu-matrix", "perspective", ("radians aspect near far",)),
    Signature(rf"{_MAT4}ortho", "wgpu-matrix", "ortho", (_SIDES,)),
    Signature(rf"{_MAT4}lookAt", "wgpu-matrix", "view", ("eye target up",)),
    Signature(
        r"(.*\.)?PerspectiveCamera",
        "three.js",
        "perspective",
        ("degrees aspect near far", "degrees aspect near", "degrees aspect", "degrees", ""),
        _THREE_CAMERA,
    ),
    Signature(
        r"(.*\.)?OrthographicCamera", "three.js", "ortho", (_THREE_SIDES, "left right top bottom"), _THREE_CAMERA[2:]
    ),
    Signature(r"(.*\.)?makePerspective", "three.js", "frustum", (_THREE_SIDES,)),
    Signature(r"(.*\.)?makeOrthographic", "three.js", "ortho", (_THREE_SIDES,)),
    Signature(r"(?i:.*cam.*)\.position\.set", "three.js", "view", ("eye0 eye1 eye2",)),
    Signature(r"(?i:.*cam.*)\.up\.set", "three.js", "view", ("up0 up1 up2",)),
    Signature(r"(?i:.*cam.*)\.lookAt", "three.js", "view", ("target0 target1 target2", "target")),
    Signature(rf"{_XM}PerspectiveFov[LR]H", "DirectXMath", "perspective", ("radians aspect near far",)),
    Signature(rf"{_XM}Perspective[LR]H", "DirectXMath", "frustum", ("width height near far",)),
    Signature(rf"{_XM}PerspectiveOffCenter[LR]H", "DirectXMath", "frustum", (_SIDES,)),
    Signature(rf"{_XM}Orthographic[LR]H", "DirectXMath", "ortho", ("width height near far",)),
    Signature(rf"{_XM}OrthographicOffCenter[LR]H", "DirectXMath", "ortho", (_SIDES,)),
    Signature(rf"{_XM}LookAt[LR]H", "DirectXMath", "view", ("eye target up",)),
    Signature(rf"{_XM}LookTo[LR]H", "DirectXMath", "view", ("eye direction up",)),
]


def signatures_of(name: str) -> list[Signature]:
    return [each for each in SIGNATURES if len(name) < 200 and re.fullmatch(each.pattern, name)]
