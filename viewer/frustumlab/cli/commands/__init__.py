"""One module for each command. All are loaded at start-up, so each imports what is slow to load only when it runs."""

from argparse import ArgumentParser, Namespace
from typing import Protocol

from frustumlab.cli.commands import cameras, capture, check, decode, handout, info, lessons, matrix, render, trace


class Command(Protocol):
    """What a command's module defines."""

    SUMMARY: str  # its line in `frustumlab --help`

    def add_flags(self, parser: ArgumentParser) -> None: ...

    def run(self, arguments: Namespace) -> int:
        """Returns the exit status."""


COMMANDS: dict[str, Command] = {
    "render": render,
    "matrix": matrix,
    "check": check,
    "capture": capture,
    "trace": trace,
    "decode": decode,
    "cameras": cameras,
    "lessons": lessons,
    "handout": handout,
    "info": info,
}
