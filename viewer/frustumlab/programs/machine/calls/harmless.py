"""The calls that do not decide the picture's geometry: lighting, textures, hints, debugging and the like."""

import re

from frustumlab.programs.machine.call import Call, NotFollowedError
from frustumlab.programs.machine.calls.registry import gl_call
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.context import Context
from frustumlab.programs.origins import Unknown

_MOST_NAMES = 100_000

# How their names begin, after "gl".
_BEGINNINGS = """
Light Material ColorMaterial ShadeModel Fog Normal SecondaryColor EdgeFlag Index Tex MultiTex CompressedTex CopyTex
BindTexture BindImageTexture ActiveTexture ClientActiveTexture Generate Sampler BindSampler Pixel ReadPixels ReadBuffer
DrawBuffer Hint Debug ObjectLabel PushDebugGroup PopDebugGroup Delete Detach Release Validate Flush Finish Blend
AlphaFunc LogicOp Stencil ClearStencil ClearAccum ClearIndex Accum LineWidth LineStipple PolygonStipple Point Sample
MinSample ProvokingVertex RasterPos WindowPos Bitmap BindFragData BeginQuery EndQuery QueryCounter FenceSync WaitSync
ClientWaitSync MemoryBarrier Invalidate InitNames LoadName PushName PopName LockArrays UnlockArrays ClipPlane
PatchParameter ProgramParameter ShaderCompiler BlitFramebuffer BlitNamedFramebuffer Get Is uErrorString uBuild
uGetString uQuadricNormals uQuadricTexture uDeleteQuadric ClampColor ClearBufferiv ClearBufferuiv
ClearNamedFramebufferiv ClearNamedFramebufferuiv ClearTex CopyImage ColorTable Convolution EGLImage AreTextures
PrioritizeTextures FramebufferParameter NamedFramebufferParameter NamedFramebufferDrawBuffer NamedFramebufferReadBuffer
ObjectPtrLabel ReadnPixels PushGroupMarker PopGroupMarker InsertEventMarker StringMarker FrameTerminator Discard
MaxShaderCompiler ShaderStorageBlockBinding EndTransformFeedback TransformFeedbackVaryings
"""
HARMLESS = re.compile(f"gl(?:{'|'.join(_BEGINNINGS.split())})")


def harmless_result(call: Call) -> object:
    """What a harmless call without a handler returns."""
    if call.name.startswith(("glGet", "glIs", "gluGet", "gluError")):
        return Unknown(f"the result of {call.name}()", call.where)
    return None


def new_names(context: Context, call: Call, index: int = 0) -> list[int]:
    """As many new names as this argument asks for."""
    count = call.count(index)
    if count > _MOST_NAMES:
        raise NotFollowedError(f"it asks for more than {_MOST_NAMES:,} names")
    return context.new_names(count)


@gl_call("glGenTextures glGenSamplers glCreateSamplers glGenQueries", "no", None, is_listed=False)
@gl_call("glGenRenderbuffers glCreateRenderbuffers glGenFramebuffers glCreateFramebuffers", "no", None, is_listed=False)
def _generate(context: Context, call: Call) -> list[int]:
    return new_names(context, call)


@gl_call("glCreateTextures glCreateQueries", "-no", None, is_listed=False)
def _create_for_target(context: Context, call: Call) -> list[int]:
    return new_names(context, call, 1)


@gl_call("glGetShaderiv glGetProgramiv", "nno", None, is_listed=False)
def _status(context: Context, call: Call) -> list[int | Unknown]:
    """Compiling and linking are taken to succeed. A shader that cannot be read is reported where it draws."""
    question = call.integer(1)
    if question in (GL.COMPILE_STATUS, GL.LINK_STATUS, GL.VALIDATE_STATUS):
        return [1]
    if question in (GL.INFO_LOG_LENGTH, GL.DELETE_STATUS):
        return [0]
    return [Unknown(f"the result of {call.name}()", call.where)]


@gl_call("glGetShaderInfoLog glGetProgramInfoLog", "----", None, is_listed=False)
def _info_log(context: Context, call: Call) -> str:
    return ""


@gl_call("glCheckFramebufferStatus", "-", None, is_listed=False)
@gl_call("glCheckNamedFramebufferStatus", "--", None, is_listed=False)
def _framebuffer_status(context: Context, call: Call) -> object:
    return GL.FRAMEBUFFER_COMPLETE


@gl_call("glDrawBuffer", "n", None)
def _draw_buffer(context: Context, call: Call) -> None:
    """What is drawn into the front buffer shows without a swap."""
    if call.integer(0) in (GL.FRONT, GL.FRONT_LEFT, GL.FRONT_AND_BACK):
        context.uses_front_buffer = True


@gl_call("glGetError", "", None, is_listed=False)
def _get_error(context: Context, call: Call) -> int:
    error = context.pending_error
    context.pending_error = 0
    return error
