"""The commands and their flags."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from frustumlab.cli import explaining, pasting, picturing
from frustumlab.common import VERSION
from frustumlab.common.errors import InputError
from frustumlab.geometry.image_size import Size, check_size


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}\nSee `{self.prog} --help`.")


def _numbers(form: str, convert: Callable[[str], float], separator: str = ",") -> Callable[[str], tuple[Any, ...]]:
    def read(text: str) -> tuple[Any, ...]:
        try:
            values = tuple(map(convert, re.split(separator, text.strip(" ()[]"))))
            if len(values) == len(re.split(separator, form)) and all(abs(value) < 1e30 for value in values):
                return values
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f'expected {form}, found "{text.strip()}".')

    return read


def _size(text: str) -> Size:
    width, height = _numbers("WxH", int, "[xX×]")(text)
    try:
        check_size((width, height))
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error).removeprefix("size: ")) from None
    return width, height


def _add_source(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        nargs="?",
        metavar="SOURCE",
        help="a scene, model, calibration, exported PNG or lesson's name; without it, the spinning cube",
    )
    add(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change the scene, as in projection.near=0.1; may be repeated",
    )
    add("--size", type=_size, metavar="WxH", help="the image's size in pixels")
    add(
        "--time",
        type=lambda text: _numbers("SECONDS", float)(text)[0],
        metavar="SECONDS",
        help="the moment of the spin (default 0)",
    )
    add("--z-up", action="store_true", help="frame a model with z up")
    add("--camera", metavar="NAME", help="take one of a glTF file's or calibration's cameras, by name or number")


def _add_render(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE", help=".png, .jpg, .webp, .gif, .svg or .pdf")
    add("--view", default="camera", help="camera (default), side, both, depth, section or precision")
    add("--samples", type=int, default=4, metavar="N", help="antialiasing: 1 is off, 4 the default, 16 the most")
    add("--transparent", action="store_true", help="leave the background out")
    add("--theme", default="dark", help="dark (default) or light, for the side view and the plots")
    add(
        "--from",
        dest="viewpoint",
        choices=("side", "top", "front"),
        default="side",
        help="where the side view or the section looks from",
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


def _add_matrix(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--json", action="store_true", help="print JSON")
    targets = (
        "android-kotlin, android-java, glm, webgl, threejs, vulkan, direct3d, metal, webgpu, numpy, opencv, latex, c,"
        " java or python"
    )
    group.add_argument("--as", dest="target", metavar="TARGET", help=f"print code: {targets}")


def _add_check(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--fix", type=Path, metavar="FILE", help="write the mended scene")


def _add_trace(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group(required=True)
    group.add_argument("--point", type=_numbers("X,Y,Z", float), metavar="X,Y,Z", help="a point in the world")
    group.add_argument("--pixel", type=_numbers("X,Y", int), metavar="X,Y", help="a pixel, from the top left")
    parser.add_argument("--json", action="store_true", help="print JSON")


def _add_decode(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", nargs="+", metavar="TEXT", help="numbers or code; - reads standard input")
    add(
        "--let",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="the value of a name in a call, as in width=800",
    )
    add("--json", action="store_true", help="print JSON")
    add("-o", "--output", type=Path, metavar="FILE", help="write a scene with this camera")
    add("--reading", type=int, default=1, metavar="N", help="which reading to write (default 1)")


_COMMANDS: dict[
    str, tuple[str, Callable[[argparse.Namespace], int | None], list[Callable[[argparse.ArgumentParser], None]]]
] = {
    "render": ("draw a picture, figure or animation, with no display", picturing.render, [_add_source, _add_render]),
    "matrix": ("print the matrices, or code for them", explaining.matrix, [_add_source, _add_matrix]),
    "check": ("say what is wrong with the picture", explaining.check, [_add_source, _add_check]),
    "trace": ("follow a point or a pixel through the pipeline", explaining.trace, [_add_source, _add_trace]),
    "decode": ("read a pasted matrix or call", pasting.decode, [_add_decode]),
    "lessons": ("list the lessons", picturing.lessons, []),
    "info": ("print versions and the OpenGL context, for bug reports", picturing.info, []),
}


def parse(argv: Sequence[str]) -> argparse.Namespace:
    # argparse takes -1,2,3 for a flag, but not with a space in front.
    words = [f" {word}" if re.match(r"-\.?\d", word) else word for word in argv]
    if words and words[0] in _COMMANDS:
        summary, run, adders = _COMMANDS[words[0]]
        parser = _Parser(
            prog=f"frustumlab {words.pop(0)}", description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False
        )
    else:
        run, adders = picturing.window, [_add_source]
        commands = "\n".join(f"  {name:<9}{summary}" for name, (summary, _, _) in _COMMANDS.items())
        parser = _Parser(
            prog="frustumlab",
            usage="frustumlab [SOURCE] [options]\n       frustumlab COMMAND [options]",
            description=f"Opens the window, or runs a command.\n\ncommands:\n{commands}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        parser.add_argument("--version", action="version", version=f"frustumlab {VERSION}")
    for add in adders:
        add(parser)
    parser.set_defaults(run=run)
    return parser.parse_args(words)
