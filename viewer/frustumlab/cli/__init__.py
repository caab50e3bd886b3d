"""The `frustumlab` command."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from frustumlab.cli.commands import COMMANDS
from frustumlab.cli.parser import parse
from frustumlab.cli.signals import unwinding_on_signals
from frustumlab.common.errors import GraphicsError, InputError
from frustumlab.common.remedies import missing_library


def program() -> int:
    """The entry point of the process. Returns the exit status."""
    # Collecting garbage during the imports and at the exit would take a fifth of a render's time.
    gc.set_threshold(50_000)
    status = main()
    gc.freeze()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command line, and returns its exit status. An error becomes a message on standard error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console that lacks ° or ∞ still gets the rest
    try:
        command, arguments = parse(sys.argv[1:] if argv is None else argv)
        if command not in COMMANDS.values():  # the window: Python would not see a signal while Qt waits for events
            return command.run(arguments)
        with unwinding_on_signals():
            return command.run(arguments)
    except InputError as error:
        return _fail(str(error), 2)
    except MemoryError:
        return _fail("there is not enough memory for this.", 2)
    except GraphicsError as error:
        return _fail(str(error), 3)
    except ImportError as error:
        return _fail(missing_library(error), 3)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return 0
    except KeyboardInterrupt:
        return _fail("interrupted.", 130)


def _fail(message: str, status: int) -> int:
    print(f"frustumlab: {message}", file=sys.stderr)
    return status
