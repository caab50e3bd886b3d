"""Depth, culling, the viewport and the other plain settings, and clears."""

from dataclasses import replace

import numpy as np

from frustumlab.programs.machine.call import Call, NotFollowedError, RejectedError
from frustumlab.programs.machine.calls.registry import gl_call
from frustumlab.programs.machine.constants import CONSTANT_NAMES, GL, GL_CONSTANTS
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.recording import RecordedClear, Setting, Settings
from frustumlab.programs.origins import Remark, Unknown

CAPABILITIES = {
    GL.DEPTH_TEST: "depth_test",
    GL.CULL_FACE: "cull_enabled",
    GL.SCISSOR_TEST: "scissor_test",
    GL.POLYGON_OFFSET_FILL: "polygon_offset_fill",
    GL.POLYGON_OFFSET_LINE: "polygon_offset_line",
    GL.POLYGON_OFFSET_POINT: "polygon_offset_point",
    GL.BLEND: "blend",
    GL.LIGHTING: "lighting",
    GL.COLOR_MATERIAL: "color_material",
    GL.TEXTURE_2D: "texture_2d",
    GL.STENCIL_TEST: "stencil_test",
    GL.DEPTH_CLAMP: "depth_clamp",
    GL.RASTERIZER_DISCARD: "rasterizer_discard",
    GL.PRIMITIVE_RESTART: "primitive_restart",
    GL.PRIMITIVE_RESTART_FIXED_INDEX: "primitive_restart_fixed",
    **{GL.CLIP_PLANE0 + index: f"clip_plane_{index}" for index in range(6)},
}
_HARMLESS_NAMES = """
POINT_SMOOTH LINE_SMOOTH LINE_STIPPLE POLYGON_SMOOTH POLYGON_STIPPLE FOG NORMALIZE ALPHA_TEST DITHER COLOR_LOGIC_OP
TEXTURE_GEN_S TEXTURE_GEN_T AUTO_NORMAL TEXTURE_1D TEXTURE_3D LIGHT0 LIGHT1 LIGHT2 LIGHT3 LIGHT4 LIGHT5 LIGHT6 LIGHT7
RESCALE_NORMAL MULTISAMPLE SAMPLE_ALPHA_TO_COVERAGE DEBUG_OUTPUT DEBUG_OUTPUT_SYNCHRONOUS TEXTURE_CUBE_MAP POINT_SPRITE
PROGRAM_POINT_SIZE TEXTURE_CUBE_MAP_SEAMLESS FRAMEBUFFER_SRGB VERTEX_ARRAY NORMAL_ARRAY COLOR_ARRAY TEXTURE_COORD_ARRAY
"""
_HARMLESS_CAPABILITIES = {GL_CONSTANTS[f"GL_{name}"] for name in _HARMLESS_NAMES.split()}

DEPTH_FUNCS = dict(enumerate(("never", "less", "equal", "lequal", "greater", "notequal", "gequal", "always"), GL.NEVER))
FACES = {GL.FRONT: "front", GL.BACK: "back", GL.FRONT_AND_BACK: "both"}
WINDINGS = {GL.CCW: "ccw", GL.CW: "cw"}
POLYGON_MODES = {GL.FILL: "fill", GL.LINE: "line", GL.POINT: "point"}


@gl_call("glEnable glDisable", "n", "state")
def _enable(context: Context, call: Call) -> None:
    capability, is_on = call.integer(0), call.name == "glEnable"
    if capability in CAPABILITIES:
        context.set(CAPABILITIES[capability], is_on, call.where)
    elif capability in CONSTANT_NAMES and capability not in _HARMLESS_CAPABILITIES:
        raise RejectedError("INVALID_ENUM", f"{CONSTANT_NAMES[capability]} is not something that can be enabled")
    else:
        context.other_capabilities[capability] = is_on


@gl_call("glEnablei glDisablei", "nn", "state")
def _enable_indexed(context: Context, call: Call) -> None:
    if call.integer(1) == 0:  # the other colour buffers and viewports are not the picture
        _enable(context, replace(call, name=call.name.removesuffix("i")))


@gl_call("glDepthFunc", "n", "state")
def _depth_func(context: Context, call: Call) -> None:
    context.set("depth_func", call.choice(0, DEPTH_FUNCS), call.where)


@gl_call("glDepthMask", "n", "state")
def _depth_mask(context: Context, call: Call) -> None:
    context.set("depth_write", bool(call.number(0)), call.where)


@gl_call("glDepthRange glDepthRangef", "nn", "state")
def _depth_range(context: Context, call: Call) -> None:
    context.set("depth_range", (_clamped(call.number(0)), _clamped(call.number(1))), call.where)


@gl_call("glClipControl", "nn", "state")
def _clip_control(context: Context, call: Call) -> None:
    is_y_down = call.choice(0, {GL.LOWER_LEFT: False, GL.UPPER_LEFT: True})
    api = call.choice(1, {GL.NEGATIVE_ONE_TO_ONE: "opengl", GL.ZERO_TO_ONE: "direct3d"})
    if is_y_down:
        raise NotFollowedError("its origin is GL_UPPER_LEFT")
    context.set("api", api, call.where)


@gl_call("glCullFace", "n", "state")
def _cull_face(context: Context, call: Call) -> None:
    context.set("cull_face", call.choice(0, FACES), call.where)


@gl_call("glFrontFace", "n", "state")
def _front_face(context: Context, call: Call) -> None:
    context.set("front_face", call.choice(0, WINDINGS), call.where)


@gl_call("glPolygonMode", "nn", "state")
def _polygon_mode(context: Context, call: Call) -> None:
    face, mode = call.choice(0, FACES), call.choice(1, POLYGON_MODES)
    if face != "both" and context.window.profile == "core":
        raise RejectedError("INVALID_ENUM", "a core context takes only GL_FRONT_AND_BACK")
    for side in ("front", "back"):
        if face in (side, "both"):
            context.set(f"{side}_polygon_mode", mode, call.where)


@gl_call("glPolygonOffset", "nn", "state")
def _polygon_offset(context: Context, call: Call) -> None:
    context.set("polygon_offset", (call.number(0), call.number(1)), call.where)


@gl_call("glColorMask", "nnnn", "state")
def _color_mask(context: Context, call: Call) -> None:
    context.set("color_mask", tuple(bool(call.number(index)) for index in range(4)), call.where)


@gl_call("glColorMaski", "nnnnn", "state")
def _color_mask_indexed(context: Context, call: Call) -> None:
    if call.integer(0) == 0:
        _color_mask(context, call.without_first())


@gl_call("glPrimitiveRestartIndex", "n", "geometry")
def _restart_index(context: Context, call: Call) -> None:
    context.set("restart_index", call.integer(0) % 2**32, call.where)


@gl_call("glViewport glScissor", "nnnn", "state")
def _box(context: Context, call: Call) -> None:
    key = "viewport" if call.name == "glViewport" else "scissor_box"
    if isinstance(unknown := call.vector(0, 4), Unknown):
        text = f"{call.name} is taken to cover the window: {unknown.what} is not known."
        context.remark(Remark("assumed", text, call.where, "aspect"))
        context.set(key, None, call.where)
    else:
        context.set(key, (call.integer(0), call.integer(1), call.count(2), call.count(3)), call.where)


@gl_call("glViewportIndexedf glScissorIndexed", "nnnnn", "state")
@gl_call("glViewportIndexedfv glScissorIndexedv", "nv", "state")
@gl_call("glViewportArrayv glScissorArrayv", "nnv", "state")
def _box_indexed(context: Context, call: Call) -> None:
    """Only the first box counts: it takes a shader to send a primitive to another."""
    is_array = call.name.endswith("Arrayv")
    if call.count(0) > 0 or (is_array and call.count(1) == 0):
        return
    box = call.vector(2 if is_array else 1, 4)
    sides = [box] * 4 if isinstance(box, Unknown) else np.round(box).tolist()
    _box(context, Call("glViewport" if "Viewport" in call.name else "glScissor", sides, call.where))


@gl_call("glClearColor", "nnnn", None)
def _clear_color(context: Context, call: Call) -> None:
    context.set("clear_color", tuple(call.number(index) for index in range(4)), call.where)


@gl_call("glClearDepth glClearDepthf", "n", "state")
def _clear_depth(context: Context, call: Call) -> None:
    context.set("clear_depth", _clamped(call.number(0)), call.where)


@gl_call("glClear", "n", "state")
def _clear(context: Context, call: Call) -> None:
    mask = call.number_or_unknown(0)
    if isinstance(mask, Unknown):
        text = f"glClear is taken to clear colour and depth: {mask.what} is not known."
        context.remark(Remark("assumed", text, call.where, "state"))
        _record_clear(context, call, context.settings, color=True, depth=True)
        return
    bits = call.integer(0)
    if bits & ~(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT | GL.ACCUM_BUFFER_BIT):
        raise RejectedError("INVALID_VALUE", "its mask has bits that name no buffer")
    color, depth = bool(bits & GL.COLOR_BUFFER_BIT), bool(bits & GL.DEPTH_BUFFER_BIT)
    _record_clear(context, call, context.settings, color=color, depth=depth)


@gl_call("glClearBufferfv", "nnv", "state")
@gl_call("glClearBufferfi", "nnnn", "state")
@gl_call("glClearNamedFramebufferfv", "nnnv", "state")
@gl_call("glClearNamedFramebufferfi", "nnnnn", "state")
def _clear_buffer(context: Context, call: Call) -> None:
    settings = dict(context.settings)
    if "Named" in call.name:
        settings["framebuffer"] = Setting(call.object_name(0), call.where, context.frame)
        call = call.without_first()
    is_color = call.choice(0, {GL.COLOR: True, GL.DEPTH: False, GL.DEPTH_STENCIL: False})
    values = call.vector(2, 4 if is_color else 1)
    if isinstance(values, Unknown):
        if not is_color:
            raise NotFollowedError(f"{values.what} is not known")
    elif is_color:
        settings["clear_color"] = Setting(tuple(values), call.where, context.frame)
    else:
        settings["clear_depth"] = Setting(_clamped(values[0]), call.where, context.frame)
    if call.integer(1) == 0:  # the other colour buffers are not the picture
        _record_clear(context, call, settings, color=is_color, depth=not is_color)


def _record_clear(context: Context, call: Call, settings: Settings, *, color: bool, depth: bool) -> None:
    clears_color = color and any(context.get("color_mask")[:3])
    clears_depth = depth and context.get("depth_write")
    if not context.get("rasterizer_discard"):
        clear = RecordedClear(call.where, context.frame, settings, clears_color, clears_depth, depth, call.where_of(0))
        context.record(clear)


def _clamped(value: float) -> float:
    return min(1.0, max(0.0, value))
