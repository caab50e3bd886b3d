"""`frustumlab lessons`."""

from argparse import ArgumentParser, Namespace

from frustumlab.formats.lessons import lesson_paths, read_lesson

SUMMARY = "list the lessons"


def add_flags(parser: ArgumentParser) -> None:
    """This command has none."""


def run(arguments: Namespace) -> int:
    for name in lesson_paths():
        print(f"{name:<20}{read_lesson(name).title}")
    return 0
