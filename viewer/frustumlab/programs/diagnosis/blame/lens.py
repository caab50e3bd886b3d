"""The lines behind findings about the projection."""

import math
from dataclasses import replace

import numpy as np

from frustumlab.common.numbers import number_text, round_up, significant
from frustumlab.programs.diagnosis.blame.arguments import (
    angle_edits,
    fov_key,
    number_edits,
    numbers_given,
    place_of,
    ratio_edits,
    swap_edit,
    vector_edits,
    vectors_given,
)
from frustumlab.programs.diagnosis.blame.case import Case
from frustumlab.programs.diagnosis.blame.handlers import at_unused_handler
from frustumlab.programs.diagnosis.chains import links_of
from frustumlab.programs.diagnosis.editing import resizing, spelling
from frustumlab.programs.diagnosis.editing.cells import differing_cells, place_of_cells, set_cells
from frustumlab.programs.diagnosis.editing.edits import Edit, replaced, together
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.matrix_log import MatrixRecord

_SIDES = ("left", "right", "bottom", "top")
_Y_FLIP = r"\w+\[1\]\[1\]\s*\*=\s*-1"


def planes(case: Case) -> Fault:
    """Moves near or far to where the fix to the scene has it."""
    record, lens, mended = case.projection, case.camera.lens, case.mended_camera.lens
    key = "far" if case.finding.code == "clipped-far" else "near"
    where = place_of(case.text, record, key)
    if record is None or mended is None or lens is None:
        return case.fault(where)
    moved = {each: significant(getattr(mended, each), 3) for each in ("near", "far")}
    moved = {each: value for each, value in moved.items() if value != significant(getattr(lens, each), 3)}
    options = [number_edits(case.text, record, each, value) for each, value in moved.items() if math.isfinite(value)]
    label = "Set " + " and ".join(f"{each} to {number_text(value)}" for each, value in moved.items())
    edits = [Edit(label, together(edit.changes for edit in group)) for group in zip(*options, strict=False)]
    if "near" in moved and lens.perspective and not fov_key(record) and lens.near > 0:
        # The sides lie on the near plane, so they move with it.
        given, scale = numbers_given(record), moved["near"] / lens.near
        factor = spelling.number(case.text, scale)
        sides = [record.arguments[side].where for side in _SIDES if side in given]
        scaled = together(replaced(side, f"{spelling.bracketed(case.text[side])} * {factor}") for side in sides)
        edits = [Edit(f"{label}, and the sides with it", together([edit.changes, scaled])) for edit in edits]
    return case.fault(where, edits)


def swapped_planes(case: Case) -> Fault:
    fault = planes(case)
    swap = swap_edit(case.text, case.projection, "near", "far") if case.projection else []
    return replace(fault, edits=[*swap, *fault.edits])


def precision(case: Case) -> Fault:
    fault = planes(case)
    if case.mended_frame.scene.state.depth_bits != case.reading.frame.scene.state.depth_bits:
        bits = case.text.find(r"(?i:depth)_?(?i:size|bits)\w*\s*[,(:=]\s*(16)\b", 1)
        return replace(fault, edits=[Edit("Ask for 24 bits of depth", replaced(bits, "24"))])
    return fault


def field_of_view(case: Case) -> Fault:
    record = case.projection
    if record is None:
        return case.at_draw()
    text, given, key = case.text, numbers_given(record), fov_key(record)
    if key:
        edits = number_edits(text, record, key, 45 if key == "fov_degrees" else 0.785)
        inner = text.search(rf"\(\s*({spelling.NUMBER})\s*\)$", text.definition(record.arguments[key].where), 1)
        if inner:
            edits.insert(0, Edit("Set the fov to 45°", spelling.set_number(text, inner, 45)))
        return case.fault(place_of(text, record, key), edits)
    if not {*_SIDES, "near"} <= given.keys():
        return case.fault(record.where)
    near = spelling.bracketed(text[record.arguments["near"].where])
    sides = [record.arguments[side].where for side in _SIDES]
    scaled = together(replaced(side, f"{spelling.bracketed(text[side])} * {near}") for side in sides)
    edits = [Edit("Scale the sides by near", scaled)]
    edits += number_edits(text, record, "near", significant(given["top"] - given["bottom"], 1))
    return case.fault(record.where, edits)


def angle_unit(case: Case) -> Fault:
    record, mended = case.projection, case.mended_camera.lens
    key = fov_key(record) if record else None
    if record is None or key is None or mended is None:
        return case.fault(case.text.find(r"\btanf?\s*\(") or place_of(case.text, record))
    value, where = numbers_given(record)[key], record.arguments[key].where
    edits = angle_edits(case.text, where, to_radians=abs(value) > math.pi)
    if abs(value) <= math.pi:
        in_degrees = number_edits(case.text, record, key, significant(mended.fov_y, 3))
        edits += in_degrees
    return case.fault(place_of(case.text, record, key), edits)


def aspect(case: Case) -> Fault:
    record, text = case.projection, case.text
    if record is None:
        return case.at_draw()
    where, edits = ratio_edits(text, record, case.camera.aspect)
    width, height = case.camera.size
    seen = case.camera.lens.aspect if case.camera.lens else 0.0
    is_slip = where is not None and any(
        math.isclose(seen, each, rel_tol=0.01) for each in (width // height, height / width)
    )
    ratio = f"{spelling.number(text, width)} / {spelling.number(text, height)}"
    if "aspect" in record.arguments:
        edits += resizing.aspect_follows(text, record, case.draws[0])[:1]
        places = text.definitions(record.arguments["aspect"].where)
        edits += [Edit("Use the viewport's aspect", replaced(place, ratio)) for place in (places[-1], places[0])]
    elif seen and {"left", "right"} <= record.arguments.keys():
        factor = spelling.number(text, significant(case.camera.aspect / seen, 4))
        sides = [record.arguments[side].where for side in ("left", "right")]
        widened = together(replaced(side, f"{spelling.bracketed(text[side])} * {factor}") for side in sides)
        edits.append(Edit("Give the sides the viewport's aspect", widened))
    fault = case.fault(where or place_of(text, record, "aspect"), edits)
    # A slip in dividing the window's own sides is wrong whatever size the window is taken to have.
    return replace(fault, rests_on=("projection",)) if is_slip else fault


def flipped(case: Case) -> Fault:
    text, record, view = case.text, case.projection, case.view
    if "eye" in case.finding.places:
        up = vectors_given(view).get("up") if view else None
        edits = vector_edits(text, view, "up", (-up[0], -up[1], -up[2])) if view and up else []
        return case.fault(place_of(text, view, "up"), edits)
    if flip := text.find(_Y_FLIP):
        return case.fault(flip, [Edit("Do not flip y", text.removed(flip))])
    if record is None:
        return case.at_draw()
    given = numbers_given(record)
    for low, high in (("bottom", "top"), ("left", "right")):
        if given.get(low, 0) > given.get(high, 1):
            return case.fault(record.arguments[low].where, swap_edit(text, record, low, high))
    for key in ("aspect", fov_key(record) or ""):
        if given.get(key, 0) < 0:
            where = text.definition(record.arguments[key].where)
            return case.fault(where, [Edit("Make it positive", replaced(where, spelling.negated(text[where])))])
    return cells(case)


def cells(case: Case) -> Fault:
    record = case.projection or _leftmost(case)
    if record is None:
        return case.at_draw()
    wanted = case.mended_camera.projection
    if differing_cells(record.matrix, case.camera.projection):  # the scene's projection is more than this matrix
        return case.fault(record.where)
    edit = Edit("Write the projection's own terms", set_cells(case.text, record, wanted, {}))
    return case.fault(place_of_cells(record, differing_cells(record.matrix, wanted)), [edit])


def _leftmost(case: Case) -> MatrixRecord | None:
    """A projection that is too malformed to be told by its numbers is still the last matrix to act."""
    links = links_of(case.draws[0]) if case.draws else []
    return links[0].record if links else None


def missing(case: Case) -> Fault:
    return at_unused_handler(case.reading, _with_frustum(case))


def _with_frustum(case: Case) -> Fault:
    """Gives fixed-function code a 45° projection that holds its objects. glFrustum needs no further library."""
    text = case.text
    tops = [use.operation for use in case.draws[0].chain if use.operation]
    if len(tops) != 2:
        return case.at_draw()
    far = round_up(2 * float(np.abs(case.reading.frame.group_of(case.finding.pass_index or 0).corners_eye).max()))
    near = far / 200
    top = significant(near * math.tan(math.radians(45 / 2)), 4)
    right = significant(top * case.camera.aspect, 4)
    numbers = -right, right, -top, top, near, far
    frustum = spelling.gl_call(text, "Frustum", *(f"{number:g}" for number in numbers))
    projection_load, view_load = (list(top.history())[-1] for top in tops)
    if projection_load.name:
        edit = Edit("Set a perspective projection", text.inserted_after(projection_load.where, frustum))
        return case.fault(projection_load.where, [edit])
    modes = [spelling.gl_call(text, "MatrixMode", mode) for mode in ("PROJECTION", "MODELVIEW")]
    calls = modes[0], spelling.gl_call(text, "LoadIdentity"), frustum, modes[1]
    where = view_load.where if view_load.name else case.draws[0].where
    return case.fault(where, [Edit("Set a perspective projection", text.inserted_before(where, *calls))])


def api(case: Case) -> Fault:
    text = case.text
    if flip := text.find(_Y_FLIP):
        return case.fault(flip, [Edit("Do not flip y", text.removed(flip))])
    return cells(case)
