"""Finds out whether the window's memory grows while a random user works it."""

import ctypes
import gc
import importlib
import pkgutil
import platform
import sys
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtWidgets import QApplication

import frustumlab as fl
import frustumlab_ui
from frustumlab.geometry.texturing import checkerboard
from frustumlab.scene.diagram import DIAGRAMS
from frustumlab_ui.state.workspaces import EXPLORE
from user import wait

LEAST_ROUNDS = 4
LONGEST_ROUND = 500  # actions
PYTHON_LIMIT_MB = 7  # the thumbnails of the last dataset are kept, and take 4 MB
HEAP_LIMIT_MB = 35  # on llvmpipe the heap wanders by up to 26 MB from one round to the next
WIDGET_LIMIT = 30  # a few notices may be showing


@dataclass(frozen=True)
class Usage:
    python_mb: float  # Python's objects and numpy's arrays
    heap_mb: float  # all that malloc has handed out, Qt's and the GL driver's too; 0 without glibc
    widgets: int
    python_bytes_by_type: Counter = field(repr=False)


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


def _python_bytes_by_type():
    """The size of every object that the collector knows, and of all that those hold.

    tracemalloc would make each action several times slower.
    """
    seen, pending = {}, gc.get_objects()
    while fresh := {id(each): each for each in pending if id(each) not in seen}:
        seen |= fresh
        pending = gc.get_referents(*fresh.values())
        pending += [each.base for each in fresh.values() if type(each) is np.ndarray]
    sizes = Counter()
    for each in seen.values():
        sizes[type(each).__name__] += sys.getsizeof(each)
    return sizes


def usage_at_rest(user):
    """Measured with the same scene, size and layout every time, so that only what was left behind differs."""
    user.settle()
    user.start_afresh()
    user.context.workspaces.choose(EXPLORE)
    for name in user.panels:  # a hidden panel keeps what it last showed
        user.panel(name)
    for name in (*DIAGRAMS, "none"):  # a diagram's pane is made when it is first shown, and then stays
        user.store.reset(fl.Scene(diagram={"show": name}))
    user.window.reset_layout()
    user.settle()
    wait(50)
    gc.collect()
    heap_mb = round(_heap_bytes() / 1e6, 1)
    sizes = _python_bytes_by_type()
    return Usage(round(sizes.total() / 1e6, 1), heap_mb, len(QApplication.allWidgets()), sizes)


def warm_up(user, actions):
    """Loads all that loads on first use, which would otherwise look like growth whenever chance first reached it."""
    for package in (fl, frustumlab_ui):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                importlib.import_module(module.name)
    checkerboard()
    user.do_each_action()
    for _ in range(actions):
        user.act()


def usage_by_round(user, actions):
    """Does this many random actions. Returns the usage before them, and after each round of them."""
    usages = [usage_at_rest(user)]
    print(f"At first: {usages[0]}", flush=True)
    rounds = max(LEAST_ROUNDS, actions // LONGEST_ROUND)
    for number in range(rounds):
        for _ in range(number, actions, rounds):
            user.act()
        usages.append(usage_at_rest(user))
        grown = usages[-1].python_bytes_by_type - usages[0].python_bytes_by_type
        print(f"Round {number + 1} of {rounds}: {usages[-1]}. Bytes grown: {dict(grown.most_common(4))}", flush=True)
    return usages


def leaks(usages):
    """The measures that have grown past their limits since the warm-up: "python", "heap" or "widgets"."""
    warm = usages[0]
    last_two = usages[-2:]  # a leak shows in both, whereas what is kept of the last dataset or export comes and goes
    found = []
    if min(usage.python_mb for usage in last_two) > warm.python_mb + PYTHON_LIMIT_MB:
        found.append("python")
    if min(usage.heap_mb for usage in last_two) > warm.heap_mb + HEAP_LIMIT_MB:
        found.append("heap")
    if min(usage.widgets for usage in last_two) > warm.widgets + WIDGET_LIMIT:
        found.append("widgets")
    return found
