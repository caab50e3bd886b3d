"""Framebuffer objects: which one is drawn into, and whether it has a depth buffer."""

from frustumlab.programs.machine.call import Call, ObjectName
from frustumlab.programs.machine.calls.registry import gl_call
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.recording import Setting

_IS_DRAWN_INTO = {GL.FRAMEBUFFER: True, GL.DRAW_FRAMEBUFFER: True, GL.READ_FRAMEBUFFER: False}
_DEPTH_BITS = {GL.DEPTH_COMPONENT16: 16, GL.DEPTH_COMPONENT32F: 32, GL.DEPTH32F_STENCIL8: 32}
_USUAL_DEPTH_BITS = 24


@gl_call("glBindFramebuffer", "nn", "state", is_listed=False)
def _bind_framebuffer(context: Context, call: Call) -> None:
    if call.choice(0, _IS_DRAWN_INTO):
        name = call.object_name(1)
        context.set("framebuffer", name, call.where)
        if name != 0:
            bits = _USUAL_DEPTH_BITS if isinstance(name, str) else 0
            context.framebuffer_depth_bits.setdefault(name, Setting(bits, call.where, context.frame))


@gl_call("glBindRenderbuffer", "-n", None, is_listed=False)
def _bind_renderbuffer(context: Context, call: Call) -> None:
    context.renderbuffer = call.object_name(1)


@gl_call("glRenderbufferStorage glNamedRenderbufferStorage", "nn--", None, is_listed=False)
@gl_call("glRenderbufferStorageMultisample glNamedRenderbufferStorageMultisample", "n-n--", None, is_listed=False)
def _storage(context: Context, call: Call) -> None:
    name = call.object_name(0) if "Named" in call.name else context.renderbuffer
    gl_format = call.integer(2 if "Multisample" in call.name else 1)
    context.renderbuffer_depth_bits[name] = _DEPTH_BITS.get(gl_format, _USUAL_DEPTH_BITS)


@gl_call("glFramebufferRenderbuffer glNamedFramebufferRenderbuffer", "nn-n", "state", is_listed=False)
@gl_call("glFramebufferTexture glNamedFramebufferTexture", "nn--", "state", is_listed=False)
@gl_call(
    "glFramebufferTexture2D glFramebufferTextureLayer glNamedFramebufferTextureLayer", "nn---", "state", is_listed=False
)
def _attach(context: Context, call: Call) -> None:
    if call.integer(1) not in (GL.DEPTH_ATTACHMENT, GL.DEPTH_STENCIL_ATTACHMENT):
        return
    name: ObjectName = call.object_name(0) if "Named" in call.name else context.get("framebuffer")
    bits = _USUAL_DEPTH_BITS
    if call.name.endswith("Renderbuffer"):
        bits = context.renderbuffer_depth_bits.get(call.object_name(3), bits)
    context.framebuffer_depth_bits[name] = Setting(bits, call.where, context.frame)
