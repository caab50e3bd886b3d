"""The window, `render`, `lessons` and `info`."""

import sys
from argparse import Namespace
from dataclasses import replace

from frustumlab.cli.common import assets_of, opened_aloud, opened_from, remark, split_assignment
from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.lessons import lesson_paths, read_lesson
from frustumlab.formats.scene_file import parse_value
from frustumlab.formats.sources import Opened, is_quick_to_open
from frustumlab.scene.scene import turn_seconds


def window(arguments: Namespace) -> None:
    from frustumlab_ui.app.launch import launch

    def read(progress: Progress) -> Opened:
        opened = opened_from(arguments, progress)
        if arguments.size is None:
            return opened
        width, height = arguments.size
        return replace(opened, scene=opened.scene.replace(image=opened.scene.image.replace(width=width, height=height)))

    if arguments.source is None or is_quick_to_open(arguments.source):
        opened = opened_from(arguments)  # so that a mistake is reported here, with its exit status
        if arguments.source is None and not (arguments.set or arguments.size or opened.time):
            launch()
            return
    launch(read=read, source=arguments.source, is_edited=bool(arguments.set or arguments.size))


def render(arguments: Namespace) -> None:
    from frustumlab.export.animation import DEFAULT_FRAMES, Animation, Sweep
    from frustumlab.export.job import export
    from frustumlab.export.request import Request
    from frustumlab.figures.side_view import PRESETS

    sweep = animation = None
    if arguments.sweep is not None:
        key, ends = split_assignment(arguments.sweep, "--sweep", "KEY=FROM:TO")
        if ends.count(":") != 1:
            raise InputError(f'--sweep: expected KEY=FROM:TO, found "{arguments.sweep}".')
        sweep = Sweep(key, *map(parse_value, ends.split(":")))
    if sweep or arguments.frames is not None:
        animation = Animation(DEFAULT_FRAMES if arguments.frames is None else arguments.frames, sweep, arguments.fps)
    plane = arguments.viewpoint if arguments.view == "section" else "side"
    request = Request(
        arguments.view,
        arguments.size,
        0,
        arguments.samples,
        arguments.transparent,
        arguments.theme,
        plane,
        PRESETS[arguments.viewpoint],
    )
    opened = opened_aloud(arguments)
    if arguments.output.suffix.lower() == ".gif" and animation is None and turn_seconds(opened.scene):
        animation = Animation(fps=arguments.fps)

    def progress(share: float) -> None:
        if animation and sys.stderr.isatty():
            print(f"\r{share:4.0%}", end="\r    \r" * (share == 1), file=sys.stderr, flush=True)

    request, assets = replace(request, time=opened.time), assets_of(opened)
    remark(
        export(
            opened.scene,
            assets,
            request,
            arguments.output,
            animation,
            embed_scene=not arguments.no_scene,
            progress=progress,
        )
    )


def lessons(arguments: Namespace) -> None:
    for name in lesson_paths():
        print(f"{name:<20}{read_lesson(name).title}")


def info(arguments: Namespace) -> None:
    from frustumlab.export.about import driver_lines, version_lines
    from frustumlab.export.offscreen import open_offscreen_renderer

    print(*version_lines(), sep="\n", flush=True)
    with open_offscreen_renderer() as offscreen:
        print(*driver_lines(offscreen.driver), sep="\n")
