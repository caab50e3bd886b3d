"""A scene's advice is a line of C. This respells it for Rust, C# and three.js."""

import re

from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.editing.spelling import NUMBER, gl_boolean, gl_call, number

_GL_CALL = re.compile(r"\bgl(Enable|Disable|Clear\w*|Viewport|Depth\w+|\w+Face|Polygon\w+|Scissor)\(([^()]*)\);")
_PLANE = re.compile(rf"z(Near|Far) = ({NUMBER});")
_LOOK_AT = re.compile(r"view = lookAt\(\(([^()]*)\), \(([^()]*)\), \(([^()]*)\)\);")


def advice_for(text: ProgramText, line: str) -> str:
    """Empty where the program's libraries have no such line. The fix's label then says it all."""
    if text.language == "javascript" and text.find(r"\bWebGLRenderer\b"):
        return _for_three(line)
    if text.language not in ("rust", "c#"):
        return line
    if calls := _GL_CALL.findall(line):
        spelt = [gl_call(text, name, *_arguments(text, arguments)) for name, arguments in calls]
        return "\n".join(f"{call};" for call in spelt) if all(spelt) else ""
    if view := _LOOK_AT.fullmatch(line):
        vectors = (_vector(text, numbers) for numbers in view.groups())
        return "\n".join(f"{name} = {each};" for name, each in zip(("eye", "target", "up"), vectors, strict=True))
    planes = _PLANE.findall(line)
    if line.startswith("aspect = (float)"):
        return "aspect = width as f32 / height as f32;" if text.language == "rust" else line
    return "\n".join(f"{name.lower()} = {number(text, float(value))};" for name, value in planes)


def _for_three(line: str) -> str:
    if view := _LOOK_AT.fullmatch(line):
        return f"camera.position.set({view[1]}); camera.lookAt({view[2]});"
    if planes := _PLANE.findall(line):
        settings = (f"camera.{name.lower()} = {value};" for name, value in planes)
        return f"{' '.join(settings)} camera.updateProjectionMatrix();"
    if line.startswith(("glFrontFace", "glCullFace", "glDisable(GL_CULL_FACE")):
        return "material.side = THREE.DoubleSide;  // or turn the object round"
    return "" if re.search(r"\b(glu?[A-Z]|glm::|XM)", line) else line


def _arguments(text: ProgramText, arguments: str) -> list[str]:
    booleans = {"GL_TRUE": gl_boolean(text, True), "GL_FALSE": gl_boolean(text, False)}
    return [booleans.get(each, each.removeprefix("GL_")) for each in arguments.split(", ")]


def _vector(text: ProgramText, numbers: str) -> str:
    spelt = ", ".join(number(text, float(each)) for each in re.findall(NUMBER, numbers))
    return f"[{spelt}].into()" if text.language == "rust" else f"new Vector3({spelt})"
