"""`frustumlab-gui [SOURCE]`: started from an icon, with no terminal to print to."""

import ctypes
import sys

from frustumlab.common.errors import GraphicsError
from frustumlab.formats.sources import open_source
from frustumlab_ui.app.launch import launch

_MB_ICONERROR = 0x10


def main() -> int:
    source = sys.argv[1] if len(sys.argv) > 1 else None
    try:
        # A bad file is reported in the window.
        launch(read=(lambda progress: open_source(source, progress=progress)) if source else None, source=source)
    except GraphicsError as error:
        if sys.platform == "win32":
            ctypes.windll.user32.MessageBoxW(None, str(error), "Frustum Lab", _MB_ICONERROR)
        print(f"frustumlab: {error}", file=sys.stderr)
        return 3
    return 0
