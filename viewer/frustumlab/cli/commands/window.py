"""`frustumlab [SOURCE]`, with no command."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from functools import partial

from frustumlab.cli.source import add_source_flags, open_from_flags
from frustumlab.common.errors import Progress
from frustumlab.formats.sources import Opened, is_quick_to_open

SUMMARY = "Opens the window, or runs a command."


def add_flags(parser: ArgumentParser) -> None:
    add_source_flags(parser)


def run(arguments: Namespace) -> int:
    from frustumlab_ui.app.launch import launch, remove_pyside_import_hook

    if arguments.source is None or is_quick_to_open(arguments.source):
        open_from_flags(arguments)  # so that a mistake is reported here, with its exit status
    remove_pyside_import_hook()
    is_edited = bool(arguments.set or arguments.size)
    if arguments.source is None and not is_edited and not arguments.time:
        launch()
    else:
        launch(read=partial(_open_at_size, arguments), source=arguments.source, is_edited=is_edited)
    return 0


def _open_at_size(arguments: Namespace, progress: Progress) -> Opened:
    """What the flags describe, with `--size` written into the scene."""
    opened = open_from_flags(arguments, progress)
    if arguments.size is None or opened.program:
        return opened
    width, height = arguments.size
    image = opened.scene.image.replace(width=width, height=height)
    return replace(opened, scene=opened.scene.replace(image=image))
