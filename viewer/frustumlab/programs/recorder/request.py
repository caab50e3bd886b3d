"""What is to be captured."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from frustumlab.common.errors import InputError

USUAL_TIMEOUT = 15.0
_SOURCE_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".rs", ".java", ".cs")


@dataclass(frozen=True)
class CaptureRequest:
    command: tuple[str, ...]  # the program and its arguments
    folder: Path | None = None  # to start it in; None for the current one
    at_frame: int | None = None  # from 1; None for the third that draws anything, or else the last
    timeout: float = USUAL_TIMEOUT  # seconds to wait for a frame

    @property
    def name(self) -> str:
        """What the user would call the program: for a Python script, the script's name and not the interpreter's."""
        script = next((word for word in self.command[:3] if word.endswith(".py")), None)
        return os.path.basename(script or self.command[0])

    def check(self) -> None:
        """Raises InputError if the program cannot be started."""
        if self.folder and not os.path.isdir(self.folder):
            raise InputError(f"{self.folder}: no such folder.")
        program = self.command[0]
        path = os.path.join(self.folder or "", program)
        if os.sep not in program:
            if shutil.which(program):
                return
            if not os.path.isfile(path):
                raise InputError(f"{program}: no such program on the PATH.{self._advice_on_words()}")
        if not os.path.exists(path):
            raise InputError(f"{program}: no such program.{self._advice_on_words()}")
        if os.path.isdir(path):
            raise InputError(f"{program}: it is a folder, not a program.")
        if not os.access(path, os.X_OK):
            raise InputError(f"{program}: it is not executable. {_how_to_run(program)}")
        if os.sep not in program:
            raise InputError(f"{program}: no such program on the PATH. For the one in this folder, write ./{program}")

    def _advice_on_words(self) -> str:
        return " Give its arguments apart from it, not in the same quotes." if " -" in self.command[0] else ""


def _how_to_run(file: str) -> str:
    if file.lower().endswith(".py"):
        return f"Start it with Python: python3 {file}"
    if file.lower().endswith(_SOURCE_SUFFIXES):
        return "Build it first, or have its source read with `frustumlab check`."
    return "If it is a program, allow it with chmod +x."
