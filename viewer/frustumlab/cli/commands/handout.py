"""`frustumlab handout`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from frustumlab.cli.output import print_note
from frustumlab.common.errors import InputError
from frustumlab.formats.lessons import chapters, lesson_paths
from frustumlab.formats.sources import open_source

SUMMARY = "write lessons as a PDF, with their text and figures"


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("lessons", nargs="*", metavar="LESSON", help="a lesson's name or file; with none, the whole course")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="the .pdf to write")
    add("--chapter", type=int, metavar="N", help="the lessons of this chapter, as `frustumlab lessons` numbers them")
    add("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="a4 (default) or letter")
    add("--no-answers", action="store_true", help="leave out the exercises' hints and answers")


def run(arguments: Namespace) -> int:
    from frustumlab.export.handout import write_handout

    lessons = [open_source(source) for source in _sources(arguments)]
    remarks = write_handout(lessons, arguments.output, paper=arguments.paper, with_answers=not arguments.no_answers)
    for remark in remarks:
        print_note(remark)
    return 0


def _sources(arguments: Namespace) -> list[str]:
    if arguments.chapter is None:
        return arguments.lessons or list(lesson_paths())
    if arguments.lessons:
        raise InputError("give either lessons or --chapter, not both.")
    by_chapter = list(chapters().values())
    if not 1 <= arguments.chapter <= len(by_chapter):
        raise InputError(f"--chapter: expected 1 to {len(by_chapter)}, found {arguments.chapter}.")
    names: list[str] = by_chapter[arguments.chapter - 1]
    return names
