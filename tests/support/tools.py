"""What a test needs beside Python: Linux, symbolic links, or a compiler and its headers."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest


def require_linux(why):
    """Skips the test elsewhere. Called while a test file is imported, it skips all of the file."""
    if sys.platform != "linux":
        pytest.skip(why, allow_module_level=True)


def symlink(target, name):
    """Makes a symbolic link, or skips the test where the system makes none."""
    with suppress(OSError):
        os.symlink(Path(target), name)
    if sys.platform == "win32" and not os.path.islink(name):
        pytest.skip("Windows makes symbolic links only in Developer Mode, and Wine 8 makes none")
    assert os.path.islink(name)


def require(is_present, what):
    """Where the set-up script installs everything, a missing tool is a failure, so that CI cannot skip these tests."""
    if is_present:
        return
    if shutil.which("apt-get"):
        pytest.fail(f"This needs {what}. `python3 scripts/start.py test` installs it.", pytrace=False)
    pytest.skip(f"This needs {what}, which is not installed. See docs/cameras.md.")


def require_programs(*names):
    for name in names:
        require(shutil.which(name), f"the program {name}")


def require_headers(*names):
    require_programs("g++")
    for name in names:
        command = ["g++", "-E", "-x", "c++", "-"]
        probe = subprocess.run(command, input=f"#include <{name}>\n", capture_output=True, text=True)
        require(probe.returncode == 0, f"the header {name}")
