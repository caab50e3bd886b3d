import pytest

from frustumlab.programs.capture.reader import TraceCall
from frustumlab.programs.capture.window_system import WindowSystem

DEPTH, STENCIL, NONE = 0x3025, 0x3026, 0x3038  # EGL's


@pytest.mark.parametrize(
    ("request_", "answer", "bits"),
    [([], None, 0), ([DEPTH, 16], None, 16), ([DEPTH, 8, STENCIL, 1], None, 24), ([DEPTH, 16], 32, 32)],
)
def test_the_depth_bits_are_the_drivers_answer_or_else_what_the_request_gets(request_, answer, bits):
    windows, display, config, surface, context = WindowSystem(), 1, 2, 3, 4
    windows.follow(TraceCall(0, "eglChooseConfig", 0, [display, [*request_, NONE], [config], 1, [1]]))
    if answer:
        windows.follow(TraceCall(1, "eglGetConfigAttrib", 0, [display, config, DEPTH, [answer]]))
    windows.follow(TraceCall(2, "eglCreateContext", 0, [display, config, None, None], context))
    windows.follow(TraceCall(3, "eglMakeCurrent", 0, [display, surface, surface, context]))
    assert windows.context_of(0).depth_bits == bits
