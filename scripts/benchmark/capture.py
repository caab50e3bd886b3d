"""Captures a program as a user would, and fails unless its frame is clean: capture.py COMMAND..."""

import contextlib
import io
import sys

from frustumlab.cli import program

if __name__ == "__main__":
    sys.argv[1:1] = ["capture", "--"]
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()) as errors:
        status = program()
    sys.exit(f"Status {status}. {errors.getvalue()}" if status else 0)
