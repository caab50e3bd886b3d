"""Uploads to uniforms, and the ways in which GL drops them."""

import re
from typing import NoReturn

import numpy as np

from frustumlab.programs.machine.call import Call, RejectedError
from frustumlab.programs.machine.calls.programs import named_program, unseen_program
from frustumlab.programs.machine.calls.registry import gl_call
from frustumlab.programs.machine.context import Context
from frustumlab.programs.machine.glsl.shader import ParsedShader
from frustumlab.programs.machine.glsl.types import shape_of
from frustumlab.programs.machine.objects import Program
from frustumlab.programs.machine.recording import DroppedUpload, DropReason, Upload
from frustumlab.programs.machine.records import role_by_name
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Remark, Unknown

_NAME = re.compile(r"gl(?:Program)?Uniform(Matrix)?(\d)(?:x(\d))?(f|d|i|ui)v?")


def _upload(context: Context, call: Call) -> None:
    program = context.program
    if call.name.startswith("glProgram"):
        program = named_program(context, call)
        call = call.without_first()
    location = call.raw(0)
    if isinstance(location, Unknown):
        _upload_to_unknown_location(context, call, program, location)
        return
    first, number = _read_upload(context, call, 0), -1 if location is None else call.integer(0)
    if program is None or number not in program.uniform_names:
        # A program that was not seen may have been put in use somewhere that was not seen either.
        owner = next((each for each in context.programs.values() if number in each.uniform_names), None)
        if owner and owner.is_opaque and (program is None or program.is_opaque) and not owner.shaders:
            program = context.program = owner
        elif number == -1 and (program or context.is_webgl):
            _drop(context, first, "no-location")
            return
        else:
            name = owner.uniform_names[number] if owner else ""
            if program is None:
                _reject(context, first, "no-program", name, "no program is in use")
            _reject(context, first, "wrong-program", name, "the program in use has no such location")
    name = program.uniform_names[number]
    if first.transpose and context.window.profile == "webgl1":
        _drop(context, first, "transpose", name)
        raise RejectedError("INVALID_VALUE", "WebGL 1 cannot transpose")
    if name in program.uniform_types and not _fits(call, program.uniform_types[name]):
        _reject(context, first, "wrong-type", name, f"{name} is a {program.uniform_types[name]}")
    count = call.count(1) if call.name.endswith("v") else 1
    if count > 1 and not name.endswith("]") and not program.is_opaque:
        _reject(context, first, "wrong-type", name, f"its count is {count}, and {name} is not an array")
    uploads = {name: first} if count else {}
    for index in range(1, count):
        following = program.uniform_names.get(number + index, "")
        if following.rpartition("[")[0] != name.rpartition("[")[0] or not following.endswith("]"):
            break
        uploads[following] = _read_upload(context, call, index)
    program.uniforms = program.uniforms | uploads


def _upload_to_unknown_location(context: Context, call: Call, program: Program | None, location: Unknown) -> None:
    """Goes by the name of the variable that holds the location."""
    name = location.name or location.what
    if program is None:
        program = context.program = unseen_program(context, Unknown("the shaders", call.where))
    if isinstance(program.vertex, ParsedShader):
        fitting = [each for each, glsl_type in program.uniform_types.items() if _fits(call, glsl_type)]
        if len(fitting) > 1:
            fitting = [each for each in fitting if role_by_name(each) == role_by_name(name)]
        if len(fitting) != 1:
            program.has_stray_uploads = True
            return
        if fitting[0] in program.vertex.position_names:
            context.remark(
                Remark("assumed", f"{name} is taken to be the location of {fitting[0]}.", call.where, "flow")
            )
        name = fitting[0]
    program.uniforms = program.uniforms | {name: _read_upload(context, call, 0)}


def _read_upload(context: Context, call: Call, index: int) -> Upload:
    """The value for one element of the uniform."""
    rows, columns, _ = _form(call)
    is_matrix, size = columns > 1, rows * columns
    start = 1
    if call.name.endswith("v"):
        start = 3 if is_matrix else 2
    numbers = call.vector(start, size * (index + 1))
    transpose = is_matrix and bool(call.number(2))
    value: MatrixRecord | tuple[float, ...] | Unknown
    if isinstance(numbers, Unknown):
        value = numbers
    else:
        matrix = np.reshape(numbers[-size:], (rows, columns), order="C" if transpose else "F")
        if size == 16:
            value = context.log.record_of(matrix, call.where_of(start))
        else:
            value = tuple(matrix.ravel(order="F").tolist())
    return Upload(
        value,
        call.where,
        context.frame,
        value_where=call.where_of(start),
        location_where=call.where_of(0),
        transpose=transpose,
        transpose_where=call.where_of(2),
        is_4x4=size == 16,
    )


def _form(call: Call) -> tuple[int, int, str]:
    """From the call's name: the rows and columns of what it sends, and the letter of their numbers' type."""
    match = _NAME.fullmatch(call.name)
    assert match
    return int(match[3] or match[2]), int(match[2]) if match[1] else 1, match[4]


def _fits(call: Call, glsl_type: str) -> bool:
    rows, columns, letter = _form(call)
    shape = shape_of(glsl_type)
    if shape is None:  # a sampler or an image
        return (rows, columns, letter) == (1, 1, "i")
    scalars = {"f": "float", "d": "float", "i": "int", "ui": "uint"}
    return (shape.rows, shape.columns) == (rows, columns) and shape.scalar in (scalars[letter], "bool")


def _drop(context: Context, upload: Upload, reason: DropReason, name: str = "") -> None:
    lookups = [each for each in context.failed_lookups.values() if each.call == "glGetUniformLocation"]
    lookup = lookups[-1] if lookups and reason == "no-location" else None
    context.dropped_uploads.setdefault((name, upload.where), DroppedUpload(upload, reason, name, lookup))


def _reject(context: Context, upload: Upload, reason: DropReason, name: str, text: str) -> NoReturn:
    _drop(context, upload, reason, name)
    raise RejectedError("INVALID_OPERATION", text)


def _register() -> None:
    for stem, first in (("glUniform", "n"), ("glProgramUniform", "nn")):
        for side in (1, 2, 3, 4):
            names = [f"{stem}{side}{letter}" for letter in ("f", "d", "i", "ui")]
            gl_call(names, first + "n" * side, "flow")(_upload)
            gl_call([f"{name}v" for name in names], first + "nv", "flow")(_upload)
        shapes = ("2", "3", "4", "2x3", "2x4", "3x2", "3x4", "4x2", "4x3")
        names = [f"{stem}Matrix{shape}{letter}v" for shape in shapes for letter in "fd"]
        gl_call(names, first + "nnv", "flow")(_upload)


_register()
