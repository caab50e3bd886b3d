"""What to tell someone whose machine lacks a driver or a library."""

import re
import sys

NO_DRIVER = (
    "On Debian or Ubuntu, run: sudo apt install libgl1 libegl1 libgl1-mesa-dri"
    if sys.platform == "linux"
    else "Install or update the graphics driver."
)

# Debian names most packages after the library and its major version. These are the rest.
_PACKAGES = {"libglib-2.0": "libglib2.0-0", "libgthread-2.0": "libglib2.0-0", "libgobject-2.0": "libglib2.0-0"}


def missing_library(error: Exception) -> str:
    """A message that names the library that failed to load, and its Debian package."""
    found = re.search(r"(lib[\w.+-]+?)\.so\.(\d+): cannot open", str(error))
    if not found:
        return f"A library failed to load: {error}"
    name, major = found.groups()
    separator = "-" if name[-1].isdigit() else ""
    package = _PACKAGES.get(name, f"{name.lower()}{separator}{major}")
    return f"The system library {name}.so.{major} is missing. On Debian or Ubuntu, run: sudo apt install {package}"
