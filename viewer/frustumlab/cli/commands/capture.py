"""`frustumlab capture -- COMMAND`."""

import shutil
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from frustumlab.cli.flag_values import parse_seconds
from frustumlab.cli.output import print_note
from frustumlab.cli.signals import signals_as_usual
from frustumlab.common.errors import InputError
from frustumlab.formats.files import Outputs, check_not_inputs, check_writable
from frustumlab.formats.programs import is_trace
from frustumlab.formats.scene_file import write_scene
from frustumlab.programs.recorder.request import USUAL_TIMEOUT, CaptureRequest

if TYPE_CHECKING:
    from frustumlab.formats.captures import Capture

SUMMARY = "run a program, take a frame, and say what is wrong with it"


def add_flags(parser: ArgumentParser) -> None:
    parser.usage = "frustumlab capture [options] -- COMMAND..."
    add = parser.add_argument
    add("command", nargs="*", metavar="COMMAND", help="the program and its arguments")
    add("-o", "--output", type=Path, metavar="FILE", help="keep the frame as a .toml scene, or the .trace")
    add("--json", action="store_true", help="print JSON")
    add("--open", action="store_true", help="then show the frame in the window")
    add("--at-frame", type=int, metavar="N", help="which frame, from 1 (default: the third that draws anything)")
    add(
        "--timeout",
        type=parse_seconds,
        default=USUAL_TIMEOUT,
        metavar="SECONDS",
        help=f"how long to wait for a frame (default {USUAL_TIMEOUT:g})",
    )


def run(arguments: Namespace) -> int:
    from frustumlab.formats.captures import capture_program

    request = _request(arguments)
    if arguments.output:
        _check_output(arguments.output, request)
    with closing(capture_program(request)) as capture:
        if capture.output:
            print(capture.output, file=sys.stderr)
        if arguments.output:
            _write(capture, arguments.output)
            if arguments.at_frame and is_trace(arguments.output):
                print_note(f"the trace holds all frames. Open it with --at-frame {arguments.at_frame}.")
        status = _report(capture, arguments)
        if arguments.open:
            _show(capture)
    return status


def _request(arguments: Namespace) -> CaptureRequest:
    if not arguments.command or not arguments.command[0]:
        raise InputError("capture needs a command, as in: frustumlab capture -- ./game")
    if arguments.at_frame is not None and arguments.at_frame < 1:
        raise InputError(f"--at-frame: frames are counted from 1, found {arguments.at_frame}.")
    if arguments.timeout <= 0:
        raise InputError(f"--timeout: expected more than 0 seconds, found {arguments.timeout:g}.")
    return CaptureRequest(tuple(arguments.command), None, arguments.at_frame, arguments.timeout)


def _check_output(output: Path, request: CaptureRequest) -> None:
    if output.suffix.lower() != ".toml" and not is_trace(output):
        raise InputError(f"--output: {output} should end in .toml for the scene, or in .trace.")
    check_not_inputs([output], map(Path, request.command))
    check_writable(output)


def _write(capture: "Capture", output: Path) -> None:
    if not is_trace(output):
        write_scene(capture.opened.scene, output)
        return
    with Outputs() as outputs, outputs.open(output) as file, capture.trace.open("rb") as trace:
        shutil.copyfileobj(trace, file)


def _report(capture: "Capture", arguments: Namespace) -> int:
    from frustumlab.cli import check_program

    assert capture.opened.program is not None
    flags = Namespace(json=arguments.json, fix=None, diff=False)
    return check_program.run(capture.opened.program, (), flags)


def _show(capture: "Capture") -> None:
    from frustumlab_ui.app.launch import launch

    sys.stdout.flush()
    with signals_as_usual():
        launch(read=lambda progress: capture.opened, source=capture.name)
