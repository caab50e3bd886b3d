"""`frustumlab lessons`."""

from argparse import ArgumentParser, Namespace

from frustumlab.formats.lessons import SECOND_NAMES, chapters, read_lesson

SUMMARY = "list the lessons and their chapters"


def add_flags(parser: ArgumentParser) -> None:
    """This command has none."""


def run(arguments: Namespace) -> int:
    for number, (chapter, names) in enumerate(chapters().items(), 1):
        for name in names:
            second_name = f" (open it as {SECOND_NAMES[name]})" if name in SECOND_NAMES else ""
            print(f"{name:<22}{read_lesson(name).title:<37}  {number}. {chapter}{second_name}")
    return 0
