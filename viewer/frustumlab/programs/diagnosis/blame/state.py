"""The lines behind findings about depth, culling, clears and the viewport."""

import re
from dataclasses import replace

import numpy as np

from frustumlab.geometry.mesh import Mesh
from frustumlab.programs.diagnosis.blame.arguments import numbers_given, place_of, swap_edit
from frustumlab.programs.diagnosis.blame.case import Case
from frustumlab.programs.diagnosis.chains import is_projection, links_of
from frustumlab.programs.diagnosis.editing.edits import Changes, Edit, replaced, together
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.editing.spelling import (
    either_bit,
    flipped_boolean,
    gl_boolean,
    gl_call,
    gl_constant,
    negated,
    set_number,
)
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.machine.recording import RecordedClear, RecordedDraw
from frustumlab.programs.origins import Where

_FUNCTIONS = r"(?:NEVER|LESS|[LG]?EQUAL|NOTEQUAL|GREATER|ALWAYS)\b"
_SYMBOLS = {"less": "<", "lequal": "<=", "greater": ">", "gequal": ">="}
_OPPOSITES = {"CW": "CCW", "CCW": "CW", "cw": "ccw", "ccw": "cw", "FRONT": "BACK", "front": "back", "Back": "Front"}


def _last_clear(case: Case) -> RecordedClear | None:
    """The last that the program makes before the finding's first draw."""
    events = case.reading.recorded_frame.events
    before = events[: events.index(case.draws[0])] if case.draws else events
    return next((each for each in reversed(before) if isinstance(each, RecordedClear) and not each.is_automatic), None)


def _before_drawing(case: Case, label: str, call: str) -> list[Edit]:
    clear = _last_clear(case)
    places = [clear.where] if clear else []
    places += [draw.where for draw in case.draws[:1]]
    return [Edit(label, case.text.inserted_before(place, call)) for place in places]


def _flag_flipped(text: ProgramText, where: Where | None) -> Changes:
    flag = text.search(r"(?i:(?:\w+\.)?(?:gl_)?false|\b0)(?=\s*[),;]|\s*$)", where)
    return replaced(flag, flipped_boolean(text[flag]))


def no_depth_test(case: Case) -> Fault:
    if case.text.language == "rust" and case.text.find(r"\bglium\b|\buniform!"):  # each draw has all of its own state
        case = replace(case, rests_on=("geometry", "view", "state"))
    text, window = case.text, case.reading.run.recording.window
    test, write = case.setting("depth_test"), case.setting("depth_write")
    label, enable = "Turn on the depth test", gl_call(text, "Enable", "DEPTH_TEST")
    clear = _last_clear(case)
    clear_too: Changes = ()
    if clear and not any(each.asks_for_depth for each in case.reading.recorded_frame.clears):
        mask = either_bit(text, text[clear.mask_where], gl_constant(text, "DEPTH_BUFFER_BIT"))
        clear_too = replaced(clear.mask_where, mask)
    where, buffer = _depth_buffer(case) if not window.depth_bits else (None, ())
    if not test.value:
        edits = _before_drawing(case, label, enable)
        rejected = [each.where for each in case.reading.run.recording.errors if each.call == "glEnable"]
        for place in rejected:
            edits.insert(0, Edit(label, text.substituted(place, r"DEPTH\w*", "DEPTH_TEST")))
        if test.where and test.frame == case.draws[0].frame:
            renamed = text.substituted(test.where, "Disable", "Enable") or text.substituted(
                test.where, "disable", "enable"
            )
            edits.insert(0, Edit(label, renamed or _flag_flipped(text, test.where)))
        stale_enable = text.find(r"[\w.]*nable\(\s*[\w.]*DEPTH_TEST") if test.where else None
        if test.where and test.frame < case.draws[0].frame and stale_enable:
            off_at = test.where.label.capitalize()
            message = f"{case.finding.message} {off_at} turns it off, and the next frame begins that way."
            return replace(case.fault(stale_enable, edits), message=message, rests_on=("geometry", "view", "state"))
        edits = [Edit(edit.label, edit.changes + clear_too + buffer) for edit in edits if edit.changes]
        return case.fault(test.where or next(iter(rejected), None) or (clear.where if clear else None), edits)
    if not window.depth_bits:
        return case.fault(where, [Edit("Ask for a depth buffer", buffer + clear_too)])
    edits = [Edit("Turn on depth writes", _flag_flipped(text, write.where))]
    edits += _before_drawing(case, "Turn on depth writes", gl_call(text, "DepthMask", gl_boolean(text, True)))
    return case.fault(write.where, edits)


def _depth_buffer(case: Case) -> tuple[Where | None, Changes]:
    """Where the program asks for its buffers, and the change that asks for depth too."""
    text = case.text
    if mode := text.find(r"(?:glutInitDisplayMode\s*\(\s*)([^()]*?)\s*\)", 1):
        prefix = text[text.search(r"[\w.]*GLUT_", mode)]
        return mode, replaced(mode, f"{text[mode]} | {prefix}DEPTH")
    if bits := text.find(r"(?i:depth)_?(?i:size|bits|buffersize)\w*\s*[,(:=]\s*(0)\b", 1):
        return bits, replaced(bits, "24")
    if bits := text.find(r"setEGLConfigChooser\((?:\s*\d+\s*,){4}\s*(0)\b", 1):
        return bits, replaced(bits, "16")
    if flag := text.find(r"(?:\bdepth\s*:|setEGLConfigChooser\()\s*(false)", 1):
        return flag, replaced(flag, "true")
    return case.reading.run.recording.window.where, ()


def depth_compare(case: Case) -> Fault:
    text, record = case.text, case.projection
    given = numbers_given(record) if record else {}
    function, clear = case.setting("depth_func"), case.setting("clear_depth")
    # A scene that has near and far by name has found this for itself.
    is_swapped = case.camera.given_projection.is_raw_matrix and given.get("near", 0) > given.get("far", np.inf)
    if record and is_swapped and function.value in ("less", "lequal"):
        message = (
            f"Near is {given['near']:g} and far {given['far']:g}, which reverses the depths. {case.finding.message}"
        )
        fault = case.fault(place_of(text, record, "near"), swap_edit(text, record, "near", "far"))
        return replace(fault, code="near-far-order", message=message)
    camera, changes, places = case.camera, [], []
    if function.value not in camera.fitting_depth_funcs:
        wanted = camera.fitting_depth_funcs[0]
        places.append(function.where)
        statement = text.statement(function.where) if function.where else None
        change = text.substituted(statement, _FUNCTIONS, wanted.upper())
        changes.append(change or text.substituted(statement, r"(?<=[\"'])[<>=!01]+(?=[\"'])", _SYMBOLS[wanted]))
    if clear.value != camera.far_depth:
        places.append(clear.where)
        value = (text.arguments(clear.where)[-1:] or [clear.where]) if clear.where else []
        changes.append(set_number(text, value[0], camera.far_depth) if value else ())
    label = case.finding.fix.label if case.finding.fix else "Make the depth test fit the projection"
    return case.fault(next(filter(None, places), place_of(text, record, "near")), [Edit(label, together(changes))])


def depth_not_cleared(case: Case) -> Fault:
    clear = gl_call(case.text, "Clear", "DEPTH_BUFFER_BIT")
    first = case.draws[0].where
    places = [*([case.projection.where] if case.projection else []), first]
    edits = [Edit("Clear depth before this pass", case.text.inserted_before(place, clear)) for place in places]
    return case.fault(first, edits)


def _turned_round(text: ProgramText, where: Where | None) -> Changes:
    statement = text.statement(where) if where else None
    word = text.search(r"(?<=[_.\"'])(?:C?CW|c?cw|FRONT|front|Back(?=Side))(?![a-z_])", statement)
    return replaced(word, _OPPOSITES[text[word]]) if word else ()


def inside_out(case: Case) -> Fault:
    text, face, cull = case.text, case.setting("front_face"), case.setting("cull_face")
    other_face = gl_call(text, "FrontFace", "CW" if face.value == "ccw" else "CCW")
    if cull.value != "back":
        return case.fault(cull.where, [Edit("Cull back faces", _turned_round(text, cull.where))])
    if face.value == "cw" and face.where:
        return case.fault(face.where, [Edit("Take counterclockwise as the front", _turned_round(text, face.where))])
    draw, enabled = case.draws[0], case.setting("cull_enabled").where
    if turn := _turn_of_flat_mesh(text, draw):
        return case.fault(turn, [Edit("Turn it the other way", replaced(turn, negated(text[turn])))])
    this_face = gl_call(text, "FrontFace", str(face.value).upper())
    around = together([text.inserted_before(draw.where, other_face), text.inserted_after(draw.where, this_face)])
    edits = [Edit("Reverse the front face for this draw", around)]
    for link in links_of(draw):
        if not is_projection(link.record) and np.linalg.det(link.record.matrix[:3, :3]) < 0:
            unsigned = text.substituted(link.where, r"-\s*(?=[\d.])", "")
            return case.fault(link.where, [*edits, Edit("Do not mirror it", unsigned)])
    everywhere = _turned_round(text, face.where) or text.inserted_after(enabled, other_face)
    edits.insert(0, Edit("Take clockwise as the front", everywhere))
    return case.fault(face.where or enabled, edits)


def _turn_of_flat_mesh(text: ProgramText, draw: RecordedDraw) -> Where | None:
    """The angle by which a flat mesh of three.js is turned, as a floor is."""
    name = text[text.search(r"([\w.]+)\s*=\s*new\b", text.statement(draw.where), 1)]
    if not name or not isinstance(draw.mesh, Mesh) or np.ptp(draw.mesh.vertices, axis=0).all():
        return None
    return text.find(rf"\b{re.escape(name)}\.(?:rotation\.[xy]\s*=|rotate[XY]\()\s*([^;\n()]*[^;\s()])\s*[;)\r\n]", 1)


def viewport(case: Case) -> Fault:
    return case.fault(case.setting("viewport").where)


def blank(case: Case) -> Fault:
    events = case.reading.recorded_frame.events
    later = events[events.index(case.draws[-1]) :] if case.draws else ()
    if wiping := next((each for each in later if isinstance(each, RecordedClear) and each.color), None):
        edits = [Edit("Clear before drawing", case.text.moved_before(wiping.where, case.reading.draws[0].where))]
        if _last_clear(case):
            depth_only = replaced(wiping.mask_where, gl_constant(case.text, "DEPTH_BUFFER_BIT"))
            edits = [Edit("Do not clear the colour here", depth_only)]
        return case.fault(wiping.where, edits)
    if re.search("cull", case.finding.message, re.IGNORECASE):
        return inside_out(case)
    return case.at_draw()
