"""The same clocks for our window and the bare widget."""

import os
import statistics
import time

from PySide6.QtCore import QEventLoop, QTimer


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def report_launch(*_):
    print(time.time() - float(os.environ["STARTED"]), flush=True)
    os._exit(0)


def time_edits(set_fov, swapped):
    """The 95th percentile, from the edit to the window's new frame."""
    wait(1500)
    loop, seconds = QEventLoop(), []
    swapped.connect(loop.quit)
    for step in range(220):
        start = time.perf_counter()
        set_fov(30 + abs(step % 120 - 60))
        loop.exec()
        seconds.append(time.perf_counter() - start)
        wait(16)  # as a mouse would; with less, Qt holds frames back to the screen's rate
    return statistics.quantiles(seconds[20:], n=20)[-1]
