"""`frustumlab info`."""

from argparse import ArgumentParser, Namespace

SUMMARY = "print versions and the OpenGL context, for bug reports"


def add_flags(parser: ArgumentParser) -> None:
    """This command has none."""


def run(arguments: Namespace) -> int:
    from frustumlab.export.about import driver_lines, version_lines
    from frustumlab.export.offscreen import open_offscreen_renderer

    print(*version_lines(), sep="\n", flush=True)  # first, in case there is no OpenGL
    with open_offscreen_renderer() as offscreen:
        print(*driver_lines(offscreen.driver), sep="\n")
    return 0
