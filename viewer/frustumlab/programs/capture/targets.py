"""What a trace says of its framebuffer objects beyond the machine's state: their colour buffers, and copies of them."""

from collections.abc import Callable

from frustumlab.geometry.image_size import Size
from frustumlab.programs.capture.reader import TraceCall
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.context import Context

# Which argument holds the width. The height is the next.
_WIDTH_INDICES = {
    "glTexImage2D": 3,
    "glTexImage2DMultisample": 3,
    "glTexStorage2D": 3,
    "glTextureStorage2D": 3,
    "glRenderbufferStorage": 2,
    "glNamedRenderbufferStorage": 2,
    "glRenderbufferStorageMultisample": 3,
    "glNamedRenderbufferStorageMultisample": 3,
}
# Which argument holds the texture or the renderbuffer.
_IMAGE_INDICES = {
    "glFramebufferTexture": 2,
    "glNamedFramebufferTexture": 2,
    "glFramebufferTextureLayer": 2,
    "glNamedFramebufferTextureLayer": 2,
    "glFramebufferTexture2D": 3,
    "glFramebufferTexture2DMultisample": 3,
    "glFramebufferRenderbuffer": 3,
    "glNamedFramebufferRenderbuffer": 3,
}
_Image = tuple[bool, object]  # whether it is a renderbuffer, and its name


class Targets:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._texture: object = 0  # the last that was bound
        self._sizes: dict[_Image, Size] = {}
        self._color_images: dict[object, _Image] = {}  # by framebuffer
        self.is_window_blitted_to = False
        self.copied_events = 0  # how many of the open frame's events came before its last copy to a texture
        self.followers: dict[str, Callable[[TraceCall], None]] = {
            "glBindTexture": self._bind_texture,
            **dict.fromkeys(_WIDTH_INDICES, self._allocate),
            **dict.fromkeys(_IMAGE_INDICES, self._attach),
            **dict.fromkeys(("glBlitFramebuffer", "glBlitNamedFramebuffer"), self._blit),
            **dict.fromkeys(("glCopyTexImage2D", "glCopyTexSubImage2D"), self._copy_to_texture),
        }

    @property
    def has_any_color(self) -> bool:
        return bool(self._color_images)

    def has_color(self, framebuffer: object) -> bool:
        return framebuffer in self._color_images

    def size_of(self, framebuffer: object) -> Size | None:
        return self._sizes.get(self._color_images[framebuffer]) if self.has_color(framebuffer) else None

    def _bind_texture(self, call: TraceCall) -> None:
        self._texture = call.arguments[1]

    def _allocate(self, call: TraceCall) -> None:
        is_renderbuffer, index = "Renderbuffer" in call.name, _WIDTH_INDICES[call.name]
        name = self._context.renderbuffer if is_renderbuffer else self._texture
        if call.name.startswith(("glNamed", "glTexture")):
            name = call.arguments[0]
        is_mipmap = call.name == "glTexImage2D" and call.arguments[1] != 0
        if not is_mipmap:
            self._sizes[is_renderbuffer, name] = int(call.arguments[index]), int(call.arguments[index + 1])

    def _attach(self, call: TraceCall) -> None:
        framebuffer = call.arguments[0] if "Named" in call.name else self._context.get("framebuffer")
        if call.arguments[1] == GL.COLOR_ATTACHMENT0 and (name := call.arguments[_IMAGE_INDICES[call.name]]):
            self._color_images[framebuffer] = "Renderbuffer" in call.name, name

    def _blit(self, call: TraceCall) -> None:
        destination = call.arguments[1] if "Named" in call.name else self._context.get("framebuffer")
        if destination == 0 and call.arguments[-2] & GL.COLOR_BUFFER_BIT:
            self.is_window_blitted_to = True

    def _copy_to_texture(self, call: TraceCall) -> None:
        if self._context.get("framebuffer") == 0:
            self.copied_events = len(self._context.events)
