"""`frustumlab render`."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from frustumlab.cli.flag_values import split_assignment
from frustumlab.cli.output import print_note
from frustumlab.cli.source import add_source_flags, load_assets, open_and_print_notes, size_asked_for
from frustumlab.common.errors import InputError, no_progress
from frustumlab.formats.lesson_steps import step_marks
from frustumlab.formats.toml_text import parse_value
from frustumlab.geometry.image_size import Size, has_same_shape
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import image_size, turn_seconds

if TYPE_CHECKING:
    from frustumlab.export.animation import Animation
    from frustumlab.export.request import Request
    from frustumlab.figures.side_view.viewpoint import Preset

SUMMARY = "draw a picture, figure or animation, with no display"


def add_flags(parser: ArgumentParser) -> None:
    add_source_flags(parser)
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE", help=".png, .jpg, .webp, .gif, .svg, .pdf or .npy")
    add(
        "--view",
        default="camera",
        help="camera (default), world, side, both, depth, section, precision, rays, pipeline, depth-curve or clipping",
    )
    add("--samples", type=int, default=4, metavar="N", help="antialiasing: 1 is off, 4 the default, 16 the most")
    add("--transparent", action="store_true", help="leave the background out")
    add(
        "--theme",
        default="dark",
        help="dark (default) or light, for the side view, the plots and a background that was left out",
    )
    add(
        "--from",
        dest="viewpoint",
        choices=("side", "top", "front"),
        help="where the world view, the side view or the section looks from",
    )
    add("--sweep", metavar="KEY=FROM:TO", help="animate a number, as in projection.fov_y=20:90")
    add(
        "--frames",
        type=int,
        metavar="N",
        help="an animation of this many frames (default 60); without --sweep, one turn of the spin",
    )
    add("--fps", type=float, default=25.0, metavar="N", help="frames a second (default 25)")
    add("--no-scene", action="store_true", help="do not put the scene into a PNG")


def run(arguments: Namespace) -> int:
    from frustumlab.export.offscreen import starting_renderer_meanwhile
    from frustumlab.export.request import CHARTS, SUFFIXES_WITHOUT_OPENGL

    if arguments.view in CHARTS or arguments.output.suffix.lower() in SUFFIXES_WITHOUT_OPENGL:
        return _render(arguments)
    with starting_renderer_meanwhile():
        return _render(arguments)


def _render(arguments: Namespace) -> int:
    from frustumlab.export.animation import Animation
    from frustumlab.export.job import export

    animation = _animation(arguments)
    request = _request(arguments)
    opened = open_and_print_notes(arguments)
    request = replace(request, side_view=replace(request.side_view, marks=step_marks(opened)))
    if request.view in ("camera", "depth"):
        request = replace(request, size=size_asked_for(opened, arguments))
    if arguments.output.suffix.lower() == ".gif" and animation is None and turn_seconds(opened.scene):
        animation = Animation(fps=arguments.fps)
    assets = load_assets(opened)
    remarks = export(
        opened.scene,
        assets,
        replace(request, time=opened.time),
        arguments.output,
        animation,
        embed_scene=not arguments.no_scene,
        inputs=opened.files,
        progress=_print_progress if animation and sys.stderr.isatty() else no_progress,
    )
    if assets.datasets:
        from frustumlab.analysis.dataset_notes import dataset_notes

        frame = Frame(opened.scene, request.image_size(opened.scene), opened.time, assets)
        remarks += dataset_notes(frame, request.view)
    if opened.dataset and arguments.size and request.view in ("camera", "depth"):
        remarks.append(_stretch_remark(image_size(opened.scene), arguments.size))
    for remark in remarks:
        print_note(remark)
    return 0


def _stretch_remark(calibrated: Size, asked: Size) -> str:
    if has_same_shape(calibrated, asked):
        return ""
    return f"The camera's image is {calibrated[0]}x{calibrated[1]}, and is stretched to {asked[0]}x{asked[1]}."


def _animation(arguments: Namespace) -> "Animation | None":
    """The animation that `--sweep` or `--frames` asks for."""
    from frustumlab.export.animation import DEFAULT_FRAMES, Animation, Sweep

    if arguments.sweep is None and arguments.frames is None:
        return None
    sweep = None
    if arguments.sweep is not None:
        key, ends = split_assignment(arguments.sweep, "--sweep", "KEY=FROM:TO")
        if ends.count(":") != 1:
            raise InputError(f'--sweep: expected KEY=FROM:TO, found "{arguments.sweep}".')
        start, stop = ends.split(":")
        sweep = Sweep(key, parse_value(start), parse_value(stop))
    frames = DEFAULT_FRAMES if arguments.frames is None else arguments.frames
    return Animation(frames, sweep, arguments.fps)


def _request(arguments: Namespace) -> "Request":
    from frustumlab.export.request import Request
    from frustumlab.figures.side_view.settings import SideViewSettings

    preset: Preset = arguments.viewpoint or "overview"
    if preset == "side" and arguments.view != "world":
        preset = "overview"  # turned a little, or the picture on the near plane would be seen edge on
    return Request(
        view=arguments.view,
        size=arguments.size,
        samples=arguments.samples,
        transparent=arguments.transparent,
        theme=arguments.theme,
        plane=(arguments.viewpoint or "side") if arguments.view == "section" else "side",
        side_view=SideViewSettings(viewpoint=preset),
    )


def _print_progress(fraction: float) -> None:
    """Keeps a percentage on one line of the terminal, and erases it at the end."""
    print(f"\r{fraction:4.0%}", end="", file=sys.stderr, flush=True)
    if fraction == 1:
        print("\r    \r", end="", file=sys.stderr, flush=True)
