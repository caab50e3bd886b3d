"""`decode`."""

import sys
from argparse import Namespace
from typing import TYPE_CHECKING, Any

from frustumlab.cli.common import print_json, split_assignment
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import brief
from frustumlab.formats.scene_file import write_scene
from frustumlab.scene.scene import Scene

if TYPE_CHECKING:
    from frustumlab.formats.paste.reading import Reading


def _as_json(reading: "Reading") -> dict[str, Any]:
    lens = reading.lens
    result: dict[str, Any] = {
        "kind": reading.kind,
        "title": reading.title(),
        "rows": reading.rows,
        "notes": reading.notes,
    }
    result["view"] = reading.camera.matrix() if reading.camera else None
    result["projection"] = None if lens is None else lens.matrix() if reading.kind == "product" else reading.rows
    values = lens and {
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
    keys = ("fov_y", "aspect", "near", "far", "depth_range", "handedness", "reversed_z", "y_direction", "shift")
    return result | (values or dict.fromkeys(keys))


def decode(arguments: Namespace) -> None:
    from frustumlab.formats import paste
    from frustumlab.formats.paste.expressions import UnknownNames, likely_value, typed_value

    text = " ".join(arguments.text)
    if text == "-":
        text = sys.stdin.buffer.read(4 * paste.MOST_CHARACTERS + 4).decode("utf-8-sig", "replace")
    names = {
        name: typed_value(value)
        for name, value in (split_assignment(each, "--let", "NAME=VALUE") for each in arguments.let)
    }
    assumed: dict[str, float] = {}
    try:
        readings = paste.decode(text, names)
    except UnknownNames as error:
        assumed = {name: value for name in error.names if (value := likely_value(name)) is not None}
        if missing := [name for name in error.names if name not in assumed]:
            raise InputError(
                f"{UnknownNames(missing)} Add {' '.join(f'--let {name}=VALUE' for name in missing)}."
            ) from None
        readings = paste.decode(text, names | assumed)
    if arguments.output:
        if not 1 <= arguments.reading <= len(readings):
            raise InputError(f"--reading: expected 1 to {len(readings)}, found {arguments.reading}.")
        write_scene(readings[arguments.reading - 1].applied_to(Scene()), arguments.output)
    if arguments.json:
        print_json({"readings": [_as_json(reading) for reading in readings], "assumed": assumed})
        return
    if assumed:
        print(
            f"Assumed {', '.join(f'{name} = {brief(value)}' for name, value in assumed.items())}. Change that with"
            " --let NAME=VALUE."
        )
    for number, reading in enumerate(readings, 1):
        print(
            f"{number}. {reading.title()}",
            *reading.details(),
            *(f"Note: {note}" for note in reading.notes),
            sep="\n   ",
        )
