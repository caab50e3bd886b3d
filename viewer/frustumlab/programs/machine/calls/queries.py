"""glGet and glIsEnabled, for the state that the machine keeps."""

from collections.abc import Sequence

from frustumlab.programs.machine.call import Call
from frustumlab.programs.machine.calls.matrices import MATRIX_MODES
from frustumlab.programs.machine.calls.registry import gl_call
from frustumlab.programs.machine.calls.state import CAPABILITIES, DEPTH_FUNCS, FACES, POLYGON_MODES, WINDINGS
from frustumlab.programs.machine.constants import GL, constant_name
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.records import UNKNOWN_MAKER
from frustumlab.programs.origins import Unknown

_MATRICES = {GL.MODELVIEW_MATRIX: "modelview", GL.PROJECTION_MATRIX: "projection", GL.TEXTURE_MATRIX: "texture"}
_DEPTHS = {GL.MODELVIEW_STACK_DEPTH: "modelview", GL.PROJECTION_STACK_DEPTH: "projection"}
_PLAIN = {
    **CAPABILITIES,
    GL.DEPTH_WRITEMASK: "depth_write",
    GL.DEPTH_CLEAR_VALUE: "clear_depth",
    GL.DEPTH_RANGE: "depth_range",
    GL.COLOR_CLEAR_VALUE: "clear_color",
    GL.COLOR_WRITEMASK: "color_mask",
    GL.VIEWPORT: "viewport",
    GL.SCISSOR_BOX: "scissor_box",
    GL.FRAMEBUFFER_BINDING: "framebuffer",
}
_ENUMS = {
    GL.DEPTH_FUNC: (DEPTH_FUNCS, ["depth_func"]),
    GL.CULL_FACE_MODE: (FACES, ["cull_face"]),
    GL.FRONT_FACE: (WINDINGS, ["front_face"]),
    GL.MATRIX_MODE: (MATRIX_MODES, ["matrix_mode"]),
    GL.POLYGON_MODE: (POLYGON_MODES, ["front_polygon_mode", "back_polygon_mode"]),
}


@gl_call("glGetFloatv glGetDoublev glGetIntegerv glGetBooleanv", "no", None, is_listed=False)
def _get(context: Context, call: Call) -> list[float | Unknown]:
    question = call.integer(0)
    values = _answer(context, question)
    if values is None:
        count = 16 if question in _MATRICES else 1
        return [Unknown(f"the value of {constant_name(question)}", call.where)] * count
    if call.name == "glGetIntegerv" and question not in _MATRICES:
        return [int(value) if abs(value) < 2**63 else 0 for value in values]
    if call.name == "glGetBooleanv":
        return [int(value != 0) for value in values]
    return [float(value) for value in values]


@gl_call("glIsEnabled", "n", None, is_listed=False)
def _is_enabled(context: Context, call: Call) -> int:
    capability = call.integer(0)
    if capability in CAPABILITIES:
        return int(context.get(CAPABILITIES[capability]))
    return int(context.other_capabilities.get(capability, capability in (GL.DITHER, GL.MULTISAMPLE)))


def _answer(context: Context, question: int) -> Sequence[float] | None:
    if question in _MATRICES:
        top = context.stacks[_MATRICES[question]][-1]
        top.mark_used()
        if any(leaf.maker == UNKNOWN_MAKER for leaf in top.result.leaves()):
            return None
        return list(context.log.add(top.result).matrix.ravel(order="F"))
    if question in _PLAIN:
        value = context.get(_PLAIN[question])
        if value is None:
            return 0, 0, *context.window_size
        if isinstance(value, str):
            return None
        return value if isinstance(value, tuple) else [value]
    if question in _ENUMS:
        meanings, keys = _ENUMS[question]
        enums = {meaning: enum for enum, meaning in meanings.items()}
        return [enums[context.get(key)] for key in keys]
    if question in _DEPTHS:
        return [len(context.stacks[_DEPTHS[question]])]
    if question == GL.DEPTH_BITS:
        return [context.window.depth_bits]
    if question == GL.CURRENT_PROGRAM and (context.program is None or not context.program.is_opaque):
        return [next((int(name) for name, each in context.programs.items() if each is context.program), 0)]
    return None
