"""Builds the C programs that are captured, and looks for what is left of them."""

import atexit
import shutil
import subprocess
import tempfile
import time
from functools import cache
from pathlib import Path

from helpers import SAMPLES
from tools import require_linux

TRIANGLE = SAMPLES / "captured" / "triangle.c"


@cache
def built(source=TRIANGLE, libraries="glut GLU GL"):
    require_linux("the program is built and recorded with Linux's gcc and apitrace")
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    links = [f"-l{name}" for name in libraries.split()]
    subprocess.run(["gcc", "-g", source, "-o", folder / source.stem, *links, "-lm"], check=True)
    return folder / source.stem


def is_alive(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def written_ids(name="pid"):
    """The process ids that a program has written to this file."""
    return [int(word) for word in Path(name).read_text().split()] if Path(name).exists() else []


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
