"""Has a child process killed at an exact byte of a file that it writes, whatever code or library does the writing."""

import ctypes
import os
import signal
import sys
from pathlib import Path

WRITTEN_BYTES = 150  # more than a lock file of Qt's holds, and less than any file that is tested
_handler = ctypes.CFUNCTYPE(None, ctypes.c_int)(lambda _: os.kill(os.getpid(), signal.SIGKILL))


def die_in_the_next_write():
    """The system raises SIGXFSZ inside the write that passes the limit, and a handler in C's way runs at once."""
    import resource

    ctypes.CDLL(None).signal(signal.SIGXFSZ, _handler)
    sys.dont_write_bytecode = True
    resource.setrlimit(resource.RLIMIT_FSIZE, (WRITTEN_BYTES, WRITTEN_BYTES))


def die_in_writing(name):
    """Waits until a file with this in its name is opened to be written, so that caches and recorders are spared."""

    def watch(event, details):
        if event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR):
            opened = Path(str(details[0]))
            if name in opened.name and opened.suffix != ".probe":
                die_in_the_next_write()

    sys.addaudithook(watch)
