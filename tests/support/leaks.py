"""Finds out whether the window's memory grows while a random user works it."""

import ctypes
import gc
import platform
import tracemalloc
from dataclasses import dataclass

from PySide6.QtWidgets import QApplication

import frustumlab as fl
from frustumlab.scene.diagram import DIAGRAMS
from user import wait

ROUNDS = 5  # the first is the warm-up, in which modules are imported and shaders compiled
PYTHON_LIMIT_MB = 7  # modules that are first imported after the warm-up can take 4 MB
HEAP_LIMIT_MB = 25  # on llvmpipe the heap wanders by up to 17 MB between rounds
WIDGET_LIMIT = 30  # a few notices may be showing


@dataclass(frozen=True)
class Usage:
    python_mb: float  # Python's objects and numpy's arrays
    heap_mb: float  # all that malloc has handed out, Qt's and the GL driver's too; 0 without glibc
    widgets: int


class _Mallinfo2(ctypes.Structure):
    _fields_ = tuple(
        (name, ctypes.c_size_t)
        for name in (
            "arena",
            "ordblks",
            "smblks",
            "hblks",
            "hblkhd",
            "usmblks",
            "fsmblks",
            "uordblks",
            "fordblks",
            "keepcost",
        )
    )


def _heap_bytes():
    """Bytes in use. Resident memory would also count what glibc keeps after it is freed."""
    if platform.libc_ver()[0] != "glibc":
        return 0
    mallinfo2 = ctypes.CDLL(None).mallinfo2
    mallinfo2.restype = _Mallinfo2
    info = mallinfo2()
    return info.uordblks + info.hblkhd


def _usage_at_rest(user):
    """Measured with the same scene, size and layout every time, so that only what was left behind differs."""
    user.settle()
    for name in (*DIAGRAMS, "none"):  # a diagram's pane is made when it is first shown, and then stays
        user.store.commit(fl.Scene(diagram={"show": name}), "measure memory")
    user.window.context.clock.play(False)
    user.window.resize(1280, 720)
    user.window.reset_layout()
    user.settle()
    wait(50)
    gc.collect()
    python_bytes, _ = tracemalloc.get_traced_memory()
    return Usage(round(python_bytes / 1e6, 1), round(_heap_bytes() / 1e6, 1), len(QApplication.allWidgets()))


def usage_by_round(random_user, actions):
    """Does this many random actions, and returns the usage after each round of them."""
    usages = []
    tracemalloc.start()
    try:
        for _ in range(ROUNDS):
            for _ in range(actions // ROUNDS):
                random_user.act(may_open=True)
            usages.append(_usage_at_rest(random_user.user))
    finally:
        tracemalloc.stop()
    return usages


def leaks(usages):
    """The measures that have grown past their limits since the warm-up: "python", "heap" or "widgets"."""
    warm = usages[0]
    last_two = usages[-2:]
    found = []
    # The peak, not the end: the user sometimes closes the window, which frees what it had leaked.
    if max(usage.python_mb for usage in usages) > warm.python_mb + PYTHON_LIMIT_MB:
        found.append("python")
    if min(usage.heap_mb for usage in last_two) > warm.heap_mb + HEAP_LIMIT_MB:
        found.append("heap")
    if min(usage.widgets for usage in last_two) > warm.widgets + WIDGET_LIMIT:
        found.append("widgets")
    return found
