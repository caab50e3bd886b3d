"""`frustumlab decode`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from frustumlab.cli.flag_values import split_assignment
from frustumlab.cli.output import print_json
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import number_text
from frustumlab.formats.scene_file import write_scene
from frustumlab.scene.scene import Scene

if TYPE_CHECKING:
    from frustumlab.formats.paste.reading import Reading

SUMMARY = "read a pasted matrix or call"
_LENS_KEYS = ("fov_y", "aspect", "near", "far", "depth_range", "handedness", "reversed_z", "y_direction", "shift")


def add_flags(parser: ArgumentParser) -> None:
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


def run(arguments: Namespace) -> int:
    readings, assumed = _decode(_pasted_text(arguments.text), arguments.let)
    if arguments.output:
        if not 1 <= arguments.reading <= len(readings):
            raise InputError(f"--reading: expected 1 to {len(readings)}, found {arguments.reading}.")
        if arguments.text == ["-"] and _is_standard_input(arguments.output):
            raise InputError(f"{arguments.output}: it is the input, and would be lost. Write to another file.")
        write_scene(readings[arguments.reading - 1].applied_to(Scene()), arguments.output)
    if arguments.json:
        print_json({"readings": [_as_json(reading) for reading in readings], "assumed": assumed})
    else:
        _print_readings(readings, assumed)
    return 0


def _is_standard_input(path: Path) -> bool:
    with suppress(OSError):
        return os.path.samestat(os.fstat(sys.stdin.fileno()), path.stat())
    return False


def _pasted_text(words: list[str]) -> str:
    from frustumlab.formats.paste import MOST_CHARACTERS

    if words != ["-"]:
        return " ".join(words)
    most_bytes = 4 * (MOST_CHARACTERS + 1)  # enough UTF-8 to see that the text is too long
    return sys.stdin.buffer.read(most_bytes).decode("utf-8-sig", "replace")


def _decode(text: str, assignments: list[str]) -> tuple[list["Reading"], dict[str, float]]:
    """The text's readings, and the values that were assumed for names that `--let` did not give."""
    from frustumlab.formats.paste import decode
    from frustumlab.formats.paste.names import UnknownNames, typed_value

    names = {}
    for assignment in assignments:
        name, value_text = split_assignment(assignment, "--let", "NAME=VALUE")
        names[name] = typed_value(value_text)
    try:
        return decode(text, names), {}
    except UnknownNames as error:
        assumed = {name: value for name in error.names if (value := error.likely_value(name)) is not None}
        if missing := [name for name in error.names if name not in assumed]:
            flags = " ".join(f"--let {name}=VALUE" for name in missing)
            raise InputError(f"{UnknownNames(missing)} Add {flags}.") from None
        return [reading.with_size_assumed() for reading in decode(text, names | assumed)], assumed


def _print_readings(readings: list["Reading"], assumed: dict[str, float]) -> None:
    if assumed:
        values = ", ".join(f"{name} = {number_text(value)}" for name, value in assumed.items())
        print(f"Assumed {values}. Change that with --let NAME=VALUE.")
    for number, reading in enumerate(readings, 1):
        print(f"{number}. {reading.title()}")
        for line in reading.details():
            print(f"   {line}")
        for note in reading.notes:
            print(f"   Note: {note}")


def _as_json(reading: "Reading") -> dict[str, Any]:
    result = {
        "kind": reading.kind,
        "title": reading.title(),
        "rows": reading.rows,
        "notes": reading.notes,
        "view": reading.camera.matrix() if reading.camera else None,
    }
    lens = reading.lens
    if lens is None:
        return result | {"projection": None} | dict.fromkeys(_LENS_KEYS)
    return result | {
        "projection": lens.matrix() if reading.kind == "product" else reading.rows,
        "fov_y": abs(lens.fov_y) if lens.perspective else None,
        "aspect": lens.aspect,
        "near": lens.near,
        "far": lens.far,
        "depth_range": lens.rules.depth_range,
        "handedness": "left" if lens.left_handed else "right",
        "reversed_z": lens.reversed_z,
        "y_direction": "down" if lens.rules.y_down else "up",
        "shift": lens.shift,
    }
