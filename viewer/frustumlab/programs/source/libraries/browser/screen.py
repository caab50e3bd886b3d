"""The browser's window, and the one canvas in it whose picture is followed."""

from collections.abc import Callable

from frustumlab.geometry.image_size import Size
from frustumlab.programs.machine.recording import Profile
from frustumlab.programs.origins import Where
from frustumlab.programs.source.libraries.javascript.event_loop import EventLoop


class Screen:
    def __init__(self, loop: EventLoop) -> None:
        self.loop = loop
        self.run = loop.run
        self.size = loop.run.options.size  # of the window's inside
        self.style_rules: list[tuple[str, dict[str, str]]] = []
        self.resize_listeners: list[Callable[[], object]] = []
        self._canvas: object = None
        self._canvas_size = self.size

    def show(self, canvas: object, size: Size, where: Where, profile: Profile, depth_bits: int, clears: bool) -> None:
        """Makes this the canvas that GL draws to, unless there is one."""
        is_first = self._canvas is None
        if is_first:
            self.run.window.is_created = False  # a fragment's stand-in window gives way to its first canvas
        self.run.window.create(size, where, depth_bits=depth_bits, profile=profile, clears_each_frame=clears)
        if is_first:
            self._canvas = canvas
            self._canvas_size = size
            self.run.window.resize_handlers["browser"] = self._resize

    def resize_canvas(self, canvas: object, size: Size) -> None:
        if canvas is self._canvas:
            self._canvas_size = size
            self.run.machine.resize_window(size)

    def _resize(self, size: Size) -> None:
        """The user resizes the window, not the canvas, which only follows if the program makes it."""
        self.run.machine.resize_window(self._canvas_size)
        if not self.run.window.frames_ended:
            return
        width, height = self.run.options.size
        self.size = (width + width // 4, height) if self.size == (width, height) else (width, height)
        for listener in list(self.resize_listeners):
            self.loop.perform(listener)
