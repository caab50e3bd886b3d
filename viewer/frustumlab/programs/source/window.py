"""The program's window: which frames are followed, and when it is resized."""

from collections.abc import Callable

from frustumlab.geometry.image_size import Size
from frustumlab.programs.machine.machine import Machine
from frustumlab.programs.machine.recording import Profile
from frustumlab.programs.origins import Remark, Unknown, Where
from frustumlab.programs.source.limits import ProgramEnded
from frustumlab.programs.source.runs import RunOptions

_MOST_EMPTY_FRAMES = 10
_FRAMES_AFTER_RESIZE = 2  # a program may learn of the new size one frame late
_POLLS_WITHOUT_SWAP = 3  # a program may look for events more than once in a frame
_READINGS_PER_TICK = 500
_TICK_SECONDS = 0.02


class Window:
    def __init__(self, machine: Machine, options: RunOptions, remark: Callable[[Remark], None]) -> None:
        self._machine = machine
        self._options = options
        self._remark = remark
        self._drawn_frames = 0
        self._later_size: Size | None = None  # that the user drags it to
        self._frames_after_resize = 0
        self._clock_readings = 0  # in this frame
        self._ticks = 0
        self.frames_ended = 0
        self.is_created = False
        self.needs_swap = False  # whether it is shown, and has a back buffer
        self._has_swapped = False
        self._polls_after_draws = 0
        self._is_size_open = False  # whether nothing has yet said or used its size
        self.resize_handlers: dict[str, Callable[[Size], object]] = {}  # by the kind of callback
        machine.create_window(options.size)

    @property
    def size(self) -> Size:
        return self._machine.window_size

    def read_clock(self) -> float:
        """The time in seconds. It stands still unless a program waits for it, as a loop with a fixed step does."""
        self._clock_readings += 1
        if self._clock_readings % _READINGS_PER_TICK == 0:
            self._ticks += 1
        return self._options.seconds + self._ticks * _TICK_SECONDS

    def create(
        self,
        size: tuple[object, object] | None,
        where: Where,
        *,
        depth_bits: int = 24,
        profile: Profile = "compatibility",
        is_resizable: bool = True,
        clears_each_frame: bool = False,
    ) -> None:
        """`size` is None if the program leaves it to the system."""
        if self.is_created:
            self._remark(Remark("unchecked", "A second window was not followed.", where, "flow"))
            return
        self.is_created = True
        self._is_size_open = size is None and not is_resizable
        self._machine.create_window(
            self._known_size(size, where),
            depth_bits=depth_bits,
            profile=profile,
            clears_each_frame=clears_each_frame,
            where=where,
        )
        if is_resizable:
            width, height = self.size
            self._later_size = width + width // 4, height

    def take_size_from(self, viewport: list[object], where: Where) -> None:
        """A fragment that makes no window says how large it is by its first viewport."""
        was_open = self._is_size_open
        self._is_size_open = False
        match viewport:
            case [0, 0, int(width), int(height)] if was_open and width != self.size[0] and height != self.size[1]:
                self._machine.resize_window((width, height))
                self._remark(Remark("assumed", "The window is taken to be as large as this viewport.", where, "flow"))

    def keep_shape(self) -> None:
        """The program has ruled out a resize to another shape."""
        self._later_size = None

    def resize(self, size: Size) -> None:
        if size != self.size:
            self._machine.resize_window(size)
            self.report_size()

    def report_size(self) -> None:
        for handler in list(self.resize_handlers.values()):
            handler(self.size)

    def swap_buffers(self, where: Where) -> None:
        self._has_swapped = True
        self.end_frame(where)

    def poll_events(self, where: Where) -> None:
        """In a loop that never swaps, this is what ends a frame."""
        if self.needs_swap and not self._has_swapped and self._machine.has_drawn:
            self._polls_after_draws += 1
            if self._polls_after_draws >= _POLLS_WITHOUT_SWAP:
                self.end_frame(where)

    def end_frame(self, where: Where) -> None:
        """Raises ProgramEnded after the last frame that is followed."""
        if self._machine.has_drawn:
            self._drawn_frames += 1
        self._machine.end_frame(where, lacks_swap=self.needs_swap and not self._has_swapped)
        self.frames_ended += 1
        self._clock_readings = 0
        if self.frames_ended - self._drawn_frames >= _MOST_EMPTY_FRAMES:
            raise ProgramEnded
        if self._drawn_frames >= self._options.frame_count:
            if self._later_size is None or self._frames_after_resize == _FRAMES_AFTER_RESIZE:
                raise ProgramEnded
            self._frames_after_resize += 1
            if self._frames_after_resize == 1:
                self.resize(self._later_size)

    def loop(self, draw_frame: Callable[[], object], where: Where) -> None:
        """A toolkit's main loop. It ends each frame that the program does not, and leaves by ProgramEnded."""
        while True:
            frames_before = self.frames_ended
            draw_frame()
            if self.frames_ended == frames_before:
                self.end_frame(where)

    def _known_size(self, size: tuple[object, object] | None, where: Where) -> Size:
        if size is None:
            return self._options.size
        width, height = size
        if isinstance(width, int | float) and isinstance(height, int | float):
            return int(width), int(height)
        cause = next((side.what for side in size if isinstance(side, Unknown)), "the window's size")
        text = "The window is taken to be {}x{}, as {} is not known.".format(*self._options.size, cause)
        self._remark(Remark("assumed", text, where, "aspect"))
        return self._options.size
