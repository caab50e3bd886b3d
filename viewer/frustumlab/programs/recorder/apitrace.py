"""Finds apitrace's recording libraries, and makes the environment in which a program's GL calls go through one."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Literal

from frustumlab.common.errors import GraphicsError

Api = Literal["gl", "egl"]  # as apitrace names them; the first is GLX

# What the recorder adds to a line of the program's output: its own messages, and a backtrace at each signal.
RECORDER_OUTPUT = re.compile(r"apitrace: .*|^\?$|^\S+(: \S+)?\+0x[\da-f]+(: .*)?$|.*User defined signal 1.*")

_HOW_TO_INSTALL = (
    "On Debian or Ubuntu, run: sudo apt install apitrace. Most other distributions have a package of that name;"
    " see also https://apitrace.github.io"
)
# A backtrace costs more than its call, so only the calls that a finding can point at get one.
_CALLS_WITH_LINES = """glClear* glDraw* glMultiDraw* glBegin glCallList* glRect* glViewport* glScissor* glEnable
glDepth* glCullFace glFrontFace glColorMask glPolygonMode glClipControl glMatrixMode glLoad* glMultMatrix* glMultTrans*
glPushMatrix glPopMatrix glFrustum* glOrtho* glTranslate* glRotate* glScale* glUniformMatrix* glProgramUniformMatrix*
glGetUniformLocation glUseProgram glShaderSource glBufferData glBufferSubData glVertexPointer glVertexAttribPointer
glDisable glBindFramebuffer* glRenderbufferStorage* glXCreate* eglCreateContext"""
# Python leaves SIGINT to a handler that it finds at its start, as the recorder's is, and gives None for that handler.
# A program that saves and restores it, as Panda3D does, then fails. Any other sitecustomize runs after this one.
_SITECUSTOMIZE = """\
import importlib.machinery, importlib.util, os, signal, sys

if signal.getsignal(signal.SIGINT) is None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
sys.path.remove(os.path.dirname(__file__))
spec = importlib.machinery.PathFinder.find_spec(__name__)
if spec:
    sys.modules[__name__] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
"""
_GLX_NAME, _OTHER_GLX_NAME = b"libGLX.so.0\0", b"libGLY.so.0\0"


def check_installed() -> None:
    """Raises GraphicsError, with the remedy, if programs cannot be recorded here."""
    if sys.platform != "linux":
        raise GraphicsError(
            "capture runs only on Linux. Here, get apitrace from https://apitrace.github.io, record with"
            " `apitrace trace PROGRAM`, and open the .trace that it writes."
        )
    if shutil.which("apitrace") is None:
        raise GraphicsError(f"capture needs apitrace, which was not found. {_HOW_TO_INSTALL}")


def recording_environment(api: Api, trace: Path, folder: Path) -> dict[str, str]:
    """The variables that make a program record itself to `trace`. They name files that this puts in the folder."""
    tracer = _tracer(api)
    names = ["libOpenGL.so", "libOpenGL.so.0"]
    if api == "gl" and _set_glx_aside(folder):
        names += ["libGLX.so", "libGLX.so.0"]
    # apitrace notices a dlopen of libGL, but not of these, which PyOpenGL and GLFW 3.4 prefer.
    for name in names:
        (folder / name).symlink_to(tracer)
    (folder / "sitecustomize.py").write_text(_SITECUSTOMIZE)
    return {
        "LD_PRELOAD": _prepended("LD_PRELOAD", tracer),
        "LD_LIBRARY_PATH": _prepended("LD_LIBRARY_PATH", folder),
        "PYTHONPATH": _prepended("PYTHONPATH", folder),
        "ASAN_OPTIONS": _prepended("ASAN_OPTIONS", "verify_asan_link_order=0"),  # or it refuses any preloading
        "TRACE_FILE": str(trace),
        "APITRACE_BACKTRACE": _CALLS_WITH_LINES,
    }


def _prepended(variable: str, item: Path | str) -> str:
    return ":".join(filter(None, [str(item), os.environ.get(variable)]))


def _tracer(api: Api) -> Path:
    """Each distribution has its own place for the libraries, so apitrace is asked to load one into `cat`."""
    name = "glxtrace.so" if api == "gl" else "egltrace.so"
    tracer = _loaded_libraries(["apitrace", "trace", "--api", api, "--"]).get(name)
    if tracer is None:
        raise GraphicsError(f"apitrace is installed, but its {name} is not. {_HOW_TO_INSTALL}")
    return tracer


def _set_glx_aside(folder: Path) -> bool:
    """Frees the name libGLX.so.0 for the recorder. Returns False if there is none, or no copy could be loaded.

    The recorder passes calls on to libGL, which needs the real libGLX. So the folder gets copies of both, in which that
    name is another of the same length.
    """
    found = _loaded_libraries(["env", "LD_PRELOAD=libGL.so.1"])
    if "libGL.so" not in found or "libGLX.so" not in found or os.statvfs(folder).f_flag & os.ST_NOEXEC:
        return False
    for name, copy in (("libGL.so", "libGL.so.1"), ("libGLX.so", _OTHER_GLX_NAME[:-1].decode())):
        (folder / copy).write_bytes(found[name].read_bytes().replace(_GLX_NAME, _OTHER_GLX_NAME))
    (folder / "libGL.so").symlink_to("libGL.so.1")
    return True


def _loaded_libraries(starter: list[str]) -> dict[str, Path]:
    """Those in a process that this command starts, by their names without a version."""
    command = [*starter, "cat", "/proc/self/maps"]
    maps = os.fsdecode(subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).stdout)
    return {name: Path(path) for path, name in re.findall(r" (/.*/([^/]+\.so)[.\d]*)$", maps, re.MULTILINE)}
