"""What is done about a call that cannot be followed."""

import re

import numpy as np

from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.text import Text
from frustumlab.programs.source.values import Call, Value

_DRAWS = re.compile(r"(?i:draw|render)(?!er|able|buffer|target)[^.:>]*$")
_IDENTITY = MatrixRecord(np.eye(4), "other")
_SETS_UNIFORM = re.compile(r"(?i:set|send|load|upload)_?(?i:uniform|mat)[^.:>]*$")


def call_unknown(call: Call, reason: str = "") -> Unknown:
    """Says that the call is unchecked, and returns its unknown result. One that evidently draws gets a stand-in."""
    result = Unknown(f"the result of {call.name}()", call.where)
    if reason:
        call.run.leave_unchecked(f"{call.name}() was not followed, because of {reason}.", call.where)
    elif _sets_matrix_uniform(call):
        _upload_matrix(call)
        return result
    elif _DRAWS.search(call.name):
        _draw_stand_in(call)
        call.run.leave_unchecked(f"{call.name}() is not in the text that was read.", call.where, "geometry")
        return result
    else:
        call.run.leave_unchecked(f"{call.name}() is not in the text that was read.", call.where)
        _presume_given_shader(call)
    for argument in call.arguments:
        if isinstance(argument, Value):
            argument.forget(Unknown(f"what {call.name}() may have written", call.where))
    return result


def _draw_stand_in(call: Call) -> None:
    """If it is given a projection, as in `cube.draw(mvp)`, it draws with the matrices that it is given."""
    run, mesh = call.run, Unknown(f"what {call.name}() draws", call.where)
    records = _given_matrices(call)
    projections = [record for record in records if _projects(record)]
    if len(projections) != 1 or len(records) > 3:
        run.machine.draw_mesh(mesh, call.where, call.name)
        return
    others = [record for record in records if record not in projections]
    others.sort(key=lambda record: all(leaf.role != "view" for leaf in record.leaves()))
    view, model = [*others, _IDENTITY, _IDENTITY][:2]
    run.assume(f"{call.name}() is taken to draw with the matrices that it is given.", call.where, "geometry")
    run.machine.submit_draw(mesh, call.where, projection=projections[0], view=view, model=model, name=call.name)


def _given_matrices(call: Call) -> list[MatrixRecord]:
    records = []
    for index, argument in enumerate(call.arguments):
        cells = argument.cells(17) if isinstance(argument, Value) else None
        if cells and len(cells.values) == 16 and all(isinstance(cell, int | float) for cell in cells.values):
            records.append(call.run.log.record_of(np.array(cells.values, float).reshape(4, 4).T, call.where_of(index)))
    return records


def _projects(record: MatrixRecord) -> bool:
    return any(leaf.role == "projection" or leaf.matrix[3, 3] != 1 for leaf in record.leaves())


def _presume_given_shader(call: Call) -> None:
    """A function that is given a vertex shader evidently makes a program of it."""
    for argument in call.arguments:
        if isinstance(argument, Text) and "gl_Position" in argument:
            call.run.machine.presume_vertex_shader(argument, argument.where(0, len(argument)))


def _sets_matrix_uniform(call: Call) -> bool:
    """Whether the call looks like a shader class's `setMat4("view", view)`."""
    if len(call.arguments) != 2 or not isinstance(call.arguments[0], str) or not _SETS_UNIFORM.search(call.name):
        return False
    matrix = call.arguments[1]
    cells = matrix.cells(17) if isinstance(matrix, Value) else None
    return len(cells.values) == 16 if cells else isinstance(matrix, Unknown) and "4" in call.name


def _upload_matrix(call: Call) -> None:
    name, matrix = call.arguments
    call.run.assume(f"{call.name}() is taken to set the uniform {name}.", call.where, "flow")
    numbers = matrix if isinstance(matrix, Unknown) else matrix.cells(16).values
    location = Unknown(f"the location of {name}", call.where_of(0), str(name))
    wheres = [call.where_of(0), call.where, call.where, call.where_of(1)]
    call.run.machine.call("glUniformMatrix4fv", [location, 1, 0, numbers], call.where, wheres)
