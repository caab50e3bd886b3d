"""Runs `check` or `capture` as a user would, and fails unless the verdict is clean: clean_report.py WORDS..."""

import contextlib
import io
import sys

from frustumlab.cli import program

if __name__ == "__main__":
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()) as errors:
        status = program()
    sys.exit(f"Status {status}. {errors.getvalue()}" if status else 0)
