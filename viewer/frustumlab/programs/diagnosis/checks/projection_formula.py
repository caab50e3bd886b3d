"""`projection-malformed` and `angle-unit`: a hand-written projection is not what its own arguments ask for."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

import numpy as np

from frustumlab.camera.clip_rules import ClipRules
from frustumlab.camera.lens import SIDES, Lens
from frustumlab.camera.projections.base import Cell
from frustumlab.camera.repairs import Repair, with_cells
from frustumlab.common.numbers import number_text
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.linalg import is_finite
from frustumlab.programs.diagnosis.blame.arguments import angle_edits, fov_key, numbers_given
from frustumlab.programs.diagnosis.checks.matrix_transposed import looks_transposed
from frustumlab.programs.diagnosis.editing import spelling
from frustumlab.programs.diagnosis.editing.cells import differing_cells, own_writes, place_of_cells, set_cells
from frustumlab.programs.diagnosis.editing.edits import Edit, replaced
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.matrix_log import MatrixRecord

_MOST_WRONG_CELLS = 4  # with more, the function is meant to make something else
_TAN_CALL = r"(?:\w+(?:\.|::))*\btanf?\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
_SCALES = {(0, 0), (1, 1)}


def check(reading: Reading) -> Iterator[Fault]:
    for draw, link in reading.links:
        if not looks_transposed(link.record):
            for fault in _compare(reading, link.record):
                yield replace(fault, draws=[draw])
    for record in reading.run.lone_matrices:
        # Nothing says whether it is stored by rows or by columns.
        yield from _compare(reading, min(record, record.transposed(), key=lambda each: len(_nearest(each)[1])))


def _nearest(record: MatrixRecord) -> tuple[Matrix4, list[Cell]]:
    """The meant matrix that it differs least from, and the cells that differ; none if it has no such arguments."""
    options = [(matrix, differing_cells(record.matrix, matrix)) for matrix in _meant_matrices(record)]
    return min(options, key=lambda option: len(option[1]), default=(record.matrix, []))


def _compare(reading: Reading, record: MatrixRecord) -> Iterator[Fault]:
    if record.role != "other" or not is_finite(record.matrix):
        return
    wanted, cells = _nearest(record)
    if not cells or len(cells) > _MOST_WRONG_CELLS:
        return
    text, key = reading.text, fov_key(record)
    if key and set(cells) == _SCALES:
        yield _wrong_angle(text, record, key, wanted)
        return
    repair = Repair(record.matrix, with_cells(record.matrix, {cell: wanted[cell] for cell in cells}))
    message = f"{record.maker} does not make the projection that its arguments describe. {repair.text}"
    edit = Edit("Write the projection's own terms", set_cells(text, record, wanted, _formulas(text, record, wanted)))
    yield Fault("projection-malformed", message, place_of_cells(record, cells), [edit])


def _meant_matrices(record: MatrixRecord) -> Iterator[Matrix4]:
    """What the arguments give under each convention that is in use, OpenGL's first."""
    given = numbers_given(record)
    if not {"near", "far"} <= given.keys():
        return
    for is_perspective, sides in _meant_sides(record, given):
        for zero_to_one, left_handed, y_down, reversed_z in product((False, True), repeat=4):
            rules = ClipRules(zero_to_one=zero_to_one, y_down=y_down)
            for far in (given["far"], math.inf):
                matrix = Lens(is_perspective, *sides, given["near"], far, rules, reversed_z, left_handed).matrix()
                # A function may ignore its far plane, but no slip is measured against that.
                if is_finite(matrix) and (far == given["far"] or not differing_cells(record.matrix, matrix)):
                    yield matrix


def _meant_sides(
    record: MatrixRecord, given: Mapping[str, float]
) -> Iterator[tuple[bool, tuple[float, float, float, float]]]:
    """Whether it has perspective, and the sides as a lens has them."""
    key = fov_key(record)
    if key:
        is_half = "half" in record.arguments[key].parameter.lower()
        angles = [math.radians(given[key]), given[key]] if abs(given[key]) < math.pi else [math.radians(given[key])]
        aspects = [given["aspect"]] if "aspect" in given else [abs(record.matrix[1, 1] / record.matrix[0, 0])]
        for angle, aspect in product(angles[::-1], aspects):
            tangent = math.tan(angle if is_half else angle / 2)
            for top in (tangent, tangent / np.float64(aspect)):  # the angle may be the horizontal one
                yield True, (-top * aspect, top * aspect, -top, top)
    elif set(SIDES) <= given.keys():
        left, right, bottom, top = (given[side] for side in SIDES)
        if given["near"] > 0 and "ortho" not in record.maker.lower():
            near = given["near"]
            yield True, (left / near, right / near, bottom / near, top / near)
        if "frustum" not in record.maker.lower():
            yield False, (left, right, bottom, top)


def _wrong_angle(text: ProgramText, record: MatrixRecord, key: str, wanted: Matrix4) -> Fault:
    argument, angle = record.arguments[key], numbers_given(record)[key]
    tangent = 1 / record.matrix[1, 1]
    written = place_of_cells(record, [(1, 1)])
    calls = [each for each in text.find_all(_TAN_CALL) if each.file == written.file]
    tan_call = min(calls, key=lambda each: abs((each.line or 0) - (written.line or 0)), default=None)
    where = tan_call or written
    inside = next(iter(text.arguments(where)), None) if tan_call else None
    if math.isclose(tangent, math.tan(angle / 2), rel_tol=2e-3):
        message = (
            f"{record.maker} gives {number_text(angle)} to tan, which takes radians. As degrees,"
            " it would need converting."
        )
        edits = angle_edits(text, argument.where, to_radians=True)
        if "deg" in argument.parameter.lower():
            name = text.search(rf"\b{re.escape(argument.parameter)}\b", inside) or inside
            edits.insert(0, Edit("Convert it to radians", replaced(name, spelling.in_radians(text, text[name]))))
            return Fault("angle-unit", message, where, edits)
        return Fault("angle-unit", message, text.definition(argument.where), edits)
    seen, meant = (number_text(2 * math.degrees(math.atan(1 / each[1, 1]))) for each in (record.matrix, wanted))
    message = (
        f"{record.maker} is asked for a field of view of {meant}°, and makes one of {seen}°. Its row 1, column 1 (m[5])"
        f" holds {number_text(record.matrix[1, 1])} and should hold 1 / tan(fov / 2),"
        f" which is {number_text(wanted[1, 1])}."
    )
    edits = [Edit("Take the tangent of half the angle", replaced(inside, f"{spelling.bracketed(text[inside])} / 2"))]
    if np.isclose(tangent, wanted[1, 1], rtol=2e-3):
        edits = [Edit("Take the cotangent", replaced(tan_call, f"1 / {text[tan_call]}"))]
    return Fault("projection-malformed", message, where, edits, severity="warning")


def _formulas(text: ProgramText, record: MatrixRecord, wanted: Matrix4) -> dict[Cell, str]:
    """For each cell, the first of the usual terms that gives the wanted number, in the function's own names."""
    given = numbers_given(record)
    names = {key: argument.parameter for key, argument in record.arguments.items()}
    two = "2.0" if text.language == "rust" else "2"
    near, far = np.array([given["near"], given["far"]])
    terms: dict[Cell, list[tuple[str, float]]] = {
        (2, 2): [
            ("({far} + {near}) / ({near} - {far})", (far + near) / (near - far)),
            ("{far} / ({near} - {far})", far / (near - far)),
            (two + " / ({near} - {far})", 2 / (near - far)),
        ],
        (2, 3): [
            (two + " * {far} * {near} / ({near} - {far})", 2 * far * near / (near - far)),
            ("{far} * {near} / ({near} - {far})", far * near / (near - far)),
            ("({far} + {near}) / ({near} - {far})", (far + near) / (near - far)),
        ],
    }
    for axis, (low, high) in enumerate((("left", "right"), ("bottom", "top"))):
        if low in given and high in given:
            span, total = np.float64(given[high] - given[low]), given[high] + given[low]
            divisor = f" / ({{{high}}} - {{{low}}})"
            terms[axis, axis] = [(two + " * {near}" + divisor, 2 * near / span), (two + divisor, 2 / span)]
            terms[axis, 2 if wanted[3, 2] else 3] = [(f"({{{high}}} + {{{low}}}){divisor}", total / span)]
    formulas: dict[Cell, str] = {}
    for cell, options in terms.items():
        for (term, value), sign in product(options, (1, -1)):
            if np.isclose(sign * value, wanted[cell], rtol=1e-6):
                formulas.setdefault(cell, (term if sign > 0 else f"-{term}").format_map(names))
    if "aspect" in given and (focal := text[own_writes(record).get((1, 1))]):
        formulas[0, 0] = f"{spelling.bracketed(focal)} / {names['aspect']}"
    return formulas
