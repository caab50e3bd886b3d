"""Each case is a program of its own, since Qt and the driver start once in a process."""

import sys

import pytest

from helpers import headless, python

if sys.platform != "linux":
    pytest.skip("Elsewhere Qt makes every context, and processes are spawned", allow_module_level=True)

PROGRAM = """
import faulthandler, multiprocessing, threading, warnings, zlib
from concurrent.futures import ThreadPoolExecutor
import frustumlab as fl

faulthandler.dump_traceback_later(120, exit=True)
warnings.filterwarnings("ignore", ".*fork", DeprecationWarning)  # Python's own, from 3.12
VIEWS = ["camera", "depth", "side", "both", "section", "precision"]

def checksum(view):
    return zlib.crc32(fl.render(fl.Scene(), (160, 120), view=view))

def show(view=None):
    from frustumlab_ui.shell.window import Window
    from PySide6.QtCore import QTimer

    def close_soon(self):
        print("visible", self.windowHandle().isExposed())
        QTimer.singleShot(0, self.close)

    Window._after_first_frame = close_soon
    fl.show()

def outcomes(function, views, method="fork"):
    with multiprocessing.get_context(method).Pool(1) as pool:
        for view in views:
            try:
                yield pool.apply_async(function, [view]).get(60)
            except fl.GraphicsError as error:
                yield "use spawn" if '"spawn"' in str(error) else str(error)
"""


def printed(code, run=headless):
    result = run("-c", PROGRAM + code)
    assert (result.returncode, result.stderr) == (0, ""), result.stderr
    return result.stdout.splitlines()


@pytest.mark.parametrize("before", ["", "checksum('section')"])
def test_a_fork_before_opengl_starts_draws_every_view(before):
    assert printed(f"{before}\nprint(list(outcomes(checksum, VIEWS)) == list(map(checksum, VIEWS)))") == ["True"]


@pytest.mark.parametrize("before", ["checksum('camera')", "show()"])
def test_a_fork_after_opengl_starts_draws_charts_and_otherwise_says_to_spawn(before):
    code = f"""
{before}
forked = list(outcomes(checksum, VIEWS))
print(forked[:4] + list(outcomes(show, [None])), forked[4:] == list(map(checksum, VIEWS[4:])))
"""
    assert printed(code, python)[-1] == f"{['use spawn'] * 5} True"


def test_a_fork_does_not_wait_for_a_thread_that_was_drawing():
    code = """
from frustumlab.export.offscreen import open_offscreen_renderer
drawing, forked = threading.Event(), threading.Event()

def draw():
    checksum("section")
    with open_offscreen_renderer():
        drawing.set()
        forked.wait()

threading.Thread(target=draw).start()
drawing.wait()
print(list(outcomes(checksum, ["camera", "section"])) == ["use spawn", checksum("section")])
forked.set()
"""
    assert printed(code) == ["True"]


def test_spawn_works_after_a_render():
    code = """
pixels = fl.render(fl.Scene())
print((next(outcomes(fl.render, [fl.Scene()], "spawn")) == pixels).all())
"""
    assert printed(code) == ["True"]


@pytest.mark.parametrize("before", ["", "show()"])
def test_threads_draw_every_view_at_once_as_the_main_thread_does(before):
    code = f"""
{before}
with ThreadPoolExecutor(4) as threads:
    theirs = threads.map(checksum, VIEWS * 3)
    ours = list(map(checksum, VIEWS))
print(list(theirs) == ours * 3)
"""
    assert printed(code, python)[-1] == "True"


def test_the_window_shows_after_another_thread_drew_text():
    code = """
with ThreadPoolExecutor(1) as thread:
    thread.submit(checksum, "side").result()
    show()
"""
    assert printed(code, python) == ["visible True"]


def test_show_on_another_thread_is_refused_and_spoils_nothing():
    code = """
with ThreadPoolExecutor(1) as thread:
    error = thread.submit(fl.show).exception()
print(type(error).__name__, "main thread" in str(error))
show()
"""
    assert printed(code, python) == ["GraphicsError True", "visible True"]


@pytest.mark.parametrize(
    "made", ["QtCore.QCoreApplication([])", "QtWidgets.QApplication(['', '-platform', 'offscreen'])"]
)
def test_beside_an_application_without_a_display_text_is_drawn_and_show_is_refused(made):
    code = f"""
expected = checksum("side")
from PySide6 import QtCore, QtWidgets
application = {made}
print(checksum("side") == expected)
try:
    fl.show()
except fl.GraphicsError as error:
    print("cannot show the window" in str(error))
"""
    assert printed(code, python) == ["True", "True"]


def test_a_painter_process_that_dies_is_an_error_and_is_replaced():
    code = """
import os
from frustumlab.qt.painter_process import _painter_of

with ThreadPoolExecutor(1) as thread:
    expected = thread.submit(checksum, "section").result()
    _painter_of(os.getpid())._child.kill()
    print(type(thread.submit(checksum, "section").exception()).__name__)
    print(thread.submit(checksum, "section").result() == expected)
"""
    assert printed(code) == ["GraphicsError", "True"]
