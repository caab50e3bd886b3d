"""New text, spelt as the program around it spells such things. An empty string means that there is no way to."""

import re
from collections.abc import Sequence

from frustumlab.programs.diagnosis.editing.edits import Changes, replaced, together
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.origins import Where

NUMBER = r"(?<![\w.])[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?[fF]?(?![\w.])"
_HAS_FLOAT_SUFFIX = ("c", "c++", "java", "kotlin", "c#")
WEBGL_CALL = r"([\w.]+\.)(?:viewport|clearColor|drawArrays|drawElements|useProgram)\("
_OPENTK_ENUMS = {
    "ClearBufferMask": r"\w+_BUFFER_BIT",
    "EnableCap": r"\w+_TEST|CULL_FACE|POLYGON_OFFSET_FILL",
    "MatrixMode": r"PROJECTION|MODELVIEW",
    "DepthFunction": r"LESS|GREATER|[LG]EQUAL",
    "FrontFaceDirection": r"C?CW",
    "CullFaceMode": r"FRONT|BACK",
}
# How each library sets a matrix to the identity, by a pattern for its calls that change one in place.
_RESETS = {
    r"([\w.]*Matrix)\.\w+M\(\s*([\w.]+)": r"\1.setIdentityM(\2, 0)",
    r"([\w.]*mat4)\.\w+\(\s*([\w.]+)": r"\1.identity(\2)",
    r"([\w.>-]+)\s*=\s*(glm::|glm\.|)(?:translate|rotate|scale)\(\s*\1\b": r"\1 = \2mat4(1.0)",
}


def number(text: ProgramText, value: float, like: str = "") -> str:
    """A number that is not whole to the language. `like` is the number that it replaces, if any."""
    digits = f"{value + 0.0:.6g}"
    if digits.lstrip("-").isdigit() and not re.fullmatch(r"[-+]?\d+", like) and text.language != "javascript":
        digits += ".0"
    if digits.lstrip("-").isdigit() or text.language not in _HAS_FLOAT_SUFFIX:
        return digits
    is_double = bool(re.fullmatch(NUMBER, like)) and "." in like and not like.lower().endswith("f")
    return digits if is_double else f"{digits}f"


def is_number(text: str) -> bool:
    return re.fullmatch(NUMBER, text) is not None


def bracketed(expression: str) -> str:
    """The expression as a factor of a product."""
    is_simple = re.fullmatch(r"-?(?:[\w.]|::|->|\[[^\[\]]*\]|\([^()]*\))+", expression)
    return expression if is_simple else f"({expression})"


def negated(expression: str) -> str:
    is_product = re.fullmatch(r"-?[\w.]+(\s*[*/]\s*[\w.]+)*", expression)
    factor = expression if is_product else bracketed(expression)
    return factor[1:] if factor.startswith("-") else f"-{factor}"


def set_number(text: ProgramText, where: Where, value: float) -> Changes:
    return replaced(where, number(text, value, text[where]))


def set_vector(text: ProgramText, where: Where, values: Sequence[float]) -> Changes:
    """Changes the components of a vector that is written as a list, a constructor or three arguments."""
    inner = text.search(r"(?s)^[\w:.<>\s]*(?:[(\[{]\s*)+([^()\[\]{}]*)[)\]}]", where, 1)
    parts = text.split(where, ",")
    if len(parts) != len(values):
        parts = text.split(inner, ",")[:3] if inner else text.arguments(where)
    if len(parts) != len(values):
        return ()
    return together(
        set_number(text, part, value)
        for part, value in zip(parts, values, strict=True)
        if not (is_number(text[part]) and float(text[part].rstrip("fF")) == value)
    )


def set_axis(text: ProgramText, where: Where, values: Sequence[float]) -> Changes:
    """Changes a library's constant for an axis, such as Vector3.UnitY or Vec3::Y, to that along these values."""
    name = text.search(r"^&?[\w:]*Vec\w*(?:::|\.)(Unit[XYZ]|Up|[XYZ]|(?:unit_)?[xyz])(?:\(\))?$", where, 1)
    if name is None or sum(map(bool, values)) != 1:
        return ()
    letter = "xyz"[[bool(value) for value in values].index(True)]
    old = text[name].replace("Up", "UnitY")
    changes = replaced(name, old[:-1] + (letter.upper() if old[-1].isupper() else letter))
    start = int(text[where].startswith("&"))
    return replaced(text.part(where, start, start), "-") + changes if min(values) < 0 else changes


def in_radians(text: ProgramText, degrees: str) -> str:
    if text.language == "c++" and text.find(r"glm::"):
        return f"glm::radians({number(text, float(degrees)) if degrees.isdigit() else degrees})"
    if prefix := text.find(r"((?:DirectX::)?XM)Matrix", 1):
        return f"{text[prefix]}ConvertToRadians({number(text, float(degrees)) if degrees.isdigit() else degrees})"
    if text.language == "c#" and not text.find(r"\bMatrix(4x4)?\."):
        return f"MathHelper.DegreesToRadians({number(text, float(degrees)) if degrees.isdigit() else degrees})"
    if text.language == "c#" and text.find(r"\bSharpDX\b|\bMathUtil\."):
        return f"MathUtil.DegreesToRadians({degrees})"
    if text.language == "c#":
        return f"{bracketed(degrees)} * (float) Math.PI / 180"
    if text.language == "rust":
        return f"{degrees}_f32.to_radians()" if re.fullmatch(r"\d+\.\d+", degrees) else f"f32::to_radians({degrees})"
    if text.language == "java":
        return f"(float) Math.toRadians({degrees})"
    if text.language == "kotlin":
        return f"Math.toRadians({bracketed(degrees)}.toDouble()).toFloat()"
    if text.language == "python" and (module := text.find(r"\b(glm|math|np|numpy)\.\w", 1)):
        return f"{text[module]}.radians({degrees})"
    if text.language in ("javascript", "html"):
        return f"{bracketed(degrees)} * Math.PI / 180"
    return f"{bracketed(degrees)} * {number(text, 3.14159)} / {number(text, 180)}"


def as_float(text: ProgramText, whole: str) -> str:
    forms = {"rust": "{} as f32", "kotlin": "{}.toFloat()", "python": "float({})"}
    return forms.get(text.language, "(float) {}").format(bracketed(whole))


def ratio(text: ProgramText, width: str, height: str) -> str:
    """A division of two whole numbers that keeps the fraction."""
    if text.language in ("python", "javascript", "html", "typescript"):
        return f"{bracketed(width)} / {bracketed(height)}"
    return f"{as_float(text, width)} / {as_float(text, height)}"


def either_bit(text: ProgramText, *masks: str) -> str:
    if text.language == "c#" and masks[0].startswith("(uint)"):  # an enum cannot be joined to a number
        return " | (uint) ".join(masks)
    return (" or " if text.language == "kotlin" else " | ").join(masks)


def gl_constant(text: ProgramText, name: str) -> str:
    """`name` has no GL_ before it."""
    if text.language == "c#":
        enum = next((enum for enum, pattern in _OPENTK_ENUMS.items() if re.fullmatch(pattern, name)), "All")
        return f"{enum}.{name.title().replace('_', '')}"
    if text.language == "rust":
        return f"gl::{name}"
    if prefix := text.find(r"([\w.:]*GL_)(?:[A-Z]+_BUFFER_BIT|TRIANGLE|DEPTH|FLOAT|PROJECTION|MODELVIEW|QUAD)", 1):
        return text[prefix] + name
    if prefix := text.find(r"\b((?:moderngl|mgl)\.)", 1) or text.find(WEBGL_CALL, 1):
        return text[prefix] + name
    return f"GL_{name}"


def gl_call(text: ProgramText, name: str, *arguments: str) -> str:
    """`name` has no gl before it. An argument in capitals is a constant, without its GL_."""
    spelt = ", ".join(gl_constant(text, each) if each.isupper() else each for each in arguments)
    if text.language == "c#":
        owner = text.find(r"\b(?i:_?gl)\.(?=[A-Z])")
        return f"{text[owner]}{name.removesuffix('f')}({spelt})" if owner else ""
    if text.language == "rust":
        return f"gl::{name}({spelt})" if text.find(r"\bgl::[A-Z]") else ""
    if prefix := text.find(r"((?:\w+(?:\.|->|::))*gl)(?:Clear|Viewport|Draw|Begin|Enable|MatrixMode|Use)\w*\s*\(", 1):
        return f"{text[prefix]}{name}({spelt})"
    prefix = text.find(WEBGL_CALL, 1)
    if prefix is None and name == "Enable":
        prefix = text.find(r"([\w.]*(?:ctx|context)\.)(?:clear|program|enable|buffer)\(", 1)
    return f"{text[prefix]}{name[0].lower()}{name[1:]}({spelt})" if prefix else ""


def gl_boolean(text: ProgramText, value: bool) -> str:
    """For `gl_call`."""
    if text.language in ("c", "c++", "python", "rust"):
        return "TRUE" if value else "FALSE"
    return "true" if value else "false"


def flipped_boolean(flag: str) -> str:
    for pair in (("FALSE", "TRUE"), ("false", "true"), ("False", "True"), ("0", "1")):
        for old, new in (pair, pair[::-1]):
            if flag.endswith(old):
                return flag.removesuffix(old) + new
    return ""


def reset_to_identity(text: ProgramText, statement: Where) -> str:
    """A call that sets to the identity the matrix that this statement changes in place."""
    for pattern, reset in _RESETS.items():
        if match := re.match(pattern, text[statement]):
            return match.expand(reset)
    if match := re.match(
        r"([\w.]+)\.(?:translate|rotate\w*|scale|perspective|lookAt|frustum|ortho)\(", text[statement]
    ):
        return f"{match[1]}.identity()" if text.language in ("java", "kotlin") else f"{match[1]}.setToIdentity()"
    return ""
