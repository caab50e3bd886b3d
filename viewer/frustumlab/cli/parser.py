"""Turns the command line into a command and its arguments."""

import argparse
import re
from collections.abc import Sequence
from typing import NoReturn

from frustumlab.cli.commands import COMMANDS, Command, window
from frustumlab.common import VERSION
from frustumlab.common.errors import InputError


class _Parser(argparse.ArgumentParser):
    """Raises InputError where argparse would print its usage and exit."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}\nSee `{self.prog} --help`.")


def parse(argv: Sequence[str]) -> tuple[Command, argparse.Namespace]:
    """The command that the first word names, or else the one that opens the window, and its arguments."""
    if argv and argv[0] == "capture" and "--" in argv:  # what follows is the program's, and stays as it is
        end = argv.index("--")
        command, arguments = parse(argv[:end])
        if arguments.command:
            raise InputError(f'"{arguments.command[0]}" is no flag of capture. The whole command goes after --.')
        arguments.command = list(argv[end + 1 :])
        return command, arguments
    # argparse takes -1,2,3 for a flag, but not with a space in front.
    words = [f" {word}" if re.match(r"-\.?\d", word) else word for word in argv]
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        command = COMMANDS[name]
        description = f"{command.SUMMARY[0].upper()}{command.SUMMARY[1:]}."
        parser = _Parser(prog=f"frustumlab {name}", description=description, allow_abbrev=False)
    else:
        command = window
        parser = _top_level_parser()
    command.add_flags(parser)
    return command, parser.parse_intermixed_args(words)


def _top_level_parser() -> _Parser:
    commands = "\n".join(f"  {name:<9}{command.SUMMARY}" for name, command in COMMANDS.items())
    parser = _Parser(
        prog="frustumlab",
        usage="frustumlab [SOURCE] [options]\n       frustumlab COMMAND [options]",
        description=f"{window.SUMMARY}\n\ncommands:\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"frustumlab {VERSION}")
    return parser
