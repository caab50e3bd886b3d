"""Puts Frustum Lab into the desktop's menu of applications, for this user."""

import os
import re
import shutil
import sys
import sysconfig
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QFile, QStandardPaths
from PySide6.QtWidgets import QMenu

from frustumlab.common.errors import InputError
from frustumlab.formats.files import Outputs, errors_naming
from frustumlab_ui.actions.action import Action, ActionContext

_PROGRAM = "frustumlab-gui"


def add_to(menu: QMenu, context: ActionContext) -> None:
    def install() -> None:
        try:
            path = _install()
        except InputError as error:
            context.notices.error(str(error))
        else:
            context.notices.post("desktop entry", f"Frustum Lab is now in the menu. To take it out, delete {path}.")

    if sys.platform != "darwin":
        context.actions.add(menu, Action("desktop_entry", "Add to the applications m&enu", install))


def _install() -> Path:
    """Writes a Start menu link on Windows, and a desktop entry elsewhere. Returns its path."""
    folders = [sysconfig.get_path("scripts"), os.path.dirname(sys.argv[0]), *os.get_exec_path()]
    if not (found := shutil.which(_PROGRAM, path=os.pathsep.join(folders))):
        raise InputError(f"the program {_PROGRAM} is not installed. Install Frustum Lab with pip.")
    program = os.path.abspath(found)
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.ApplicationsLocation))
    path = folder / ("Frustum Lab.lnk" if sys.platform == "win32" else "frustumlab.desktop")
    with errors_naming(path):
        folder.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".lnk" and not QFile.link(program, str(path)):
            raise InputError("the link could not be made.")
    if path.suffix == ".desktop":
        with Outputs() as outputs, outputs.open(path) as file:
            file.write(os.fsencode(_entry_text(program)))
    return path


def _entry_text(program: str) -> str:
    resources = files("frustumlab.resources")
    # The specification escapes twice: once inside the quotes, and once for any string.
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", program).replace("\\", "\\\\").replace("%", "%%")
    entry = (resources / "frustumlab.desktop").read_text().replace(f"Exec={_PROGRAM}", f'Exec="{quoted}"')
    return entry.replace("Icon=frustumlab", f"Icon={resources / 'icons' / 'frustumlab.svg'}")
