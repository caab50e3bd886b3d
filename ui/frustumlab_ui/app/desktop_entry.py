"""Puts Frustum Lab into the desktop's menu of applications, for this user."""

import os
import re
import shutil
import sys
import sysconfig
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QFile, QStandardPaths

from frustumlab.common.errors import InputError
from frustumlab.formats.files import Outputs, about

_PROGRAM = "frustumlab-gui"


def add_shortcut() -> Path:
    """A Start menu link on Windows, and a desktop entry elsewhere."""
    folders = [sysconfig.get_path("scripts"), os.path.dirname(sys.argv[0]), *os.get_exec_path()]
    if not (found := shutil.which(_PROGRAM, path=os.pathsep.join(folders))):
        raise InputError(f"the program {_PROGRAM} is not installed. Install Frustum Lab with pip.")
    program = os.path.abspath(found)
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.ApplicationsLocation))
    path = folder / ("Frustum Lab.lnk" if sys.platform == "win32" else "frustumlab.desktop")
    with about(path):
        folder.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".lnk" and not QFile.link(program, str(path)):
            raise InputError("the link could not be made.")
    if path.suffix == ".desktop":
        with Outputs() as outputs, outputs.open(path) as file:
            file.write(os.fsencode(_desktop_entry(program)))
    return path


def _desktop_entry(program: str) -> str:
    resources = files("frustumlab.resources")
    # The specification escapes twice: once inside the quotes, and once for any string.
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", program).replace("\\", "\\\\").replace("%", "%%")
    entry = (resources / "frustumlab.desktop").read_text().replace(f"Exec={_PROGRAM}", f'Exec="{quoted}"')
    return entry.replace("Icon=frustumlab", f"Icon={resources / 'icons' / 'frustumlab.svg'}")
