"""The lines behind findings about where the camera and the objects are."""

import re
from dataclasses import replace

import numpy as np

from frustumlab.common.numbers import number_text, significant, vector_text
from frustumlab.editing.navigation import as_look_at
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point3
from frustumlab.geometry.linalg import Vector3
from frustumlab.programs.diagnosis.blame.arguments import (
    numbers_given,
    place_of,
    swap_edit,
    vector_edits,
    vectors_given,
)
from frustumlab.programs.diagnosis.blame.case import Case
from frustumlab.programs.diagnosis.chains import is_projection, is_translation, is_view, links_of
from frustumlab.programs.diagnosis.editing import spelling
from frustumlab.programs.diagnosis.editing.cells import differing_cells, place_of_cells, view_edits
from frustumlab.programs.diagnosis.editing.edits import Edit, replaced, together
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.machine.recording import RecordedDraw
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Where

_TINY_SCALE = 0.05
_NEW_THREE_CAMERA = r"([\w.]+)\s*=\s*new\s+[\w.]*Camera\s*\((?:[^()]|\([^()]*\))*\)"


def camera(case: Case) -> Fault:
    """For a camera that is in the wrong place, or looks the wrong way."""
    text, view = case.text, case.view
    if view is None:
        return _no_camera(case)
    case = replace(case, rests_on=tuple(part for part in case.rests_on if part != "flow"))  # the camera was seen
    if not is_view(view):
        return _stepping_back(case, view)
    given, edits = vectors_given(view), []
    pose = as_look_at(case.mended_frame.group_of(case.finding.pass_index or 0))
    if "eye" in given and "target" in given:
        edits += _direction_edits(text, view)
        if not any(given["eye"]):
            edits += swap_edit(text, view, "eye", "target")
        moves = [
            vector_edits(text, view, key, linalg.as_vector(value, 3))[0]
            for key, value in (("eye", pose.eye), ("target", pose.target))
            if not np.allclose(value, given[key])
        ]
        if case.finding.code != "camera-inside" and any(given["eye"]) and any(given["target"]):
            edits += vector_edits(text, view, "target", (0, 0, 0))
        if moves:
            edits.append(Edit("; ".join(each.label for each in moves), together(each.changes for each in moves)))
        if spelling.is_number(text[view.arguments["eye"].where]):  # one coordinate was assigned
            coordinate = view.arguments["eye"].where
            edits.append(
                Edit("Put the eye on the other side", replaced(coordinate, spelling.negated(text[coordinate])))
            )
    edits += _three_camera_edits(text, view, linalg.as_vector(pose.eye, 3), linalg.as_vector(pose.target, 3))
    # A target at the origin is seldom the mistake, and one that was never set has no line of its own.
    is_set = "target" in given and any(given["target"]) and "Camera" not in text[view.arguments["target"].where]
    is_aim = is_set and case.finding.code in ("behind-camera", "outside-view")
    if not is_set and (own := _misplacing_transform(case)):
        return case.fault(own.where, [*_undoing_edits(text, own), *edits])
    where = place_of(text, view, "target" if is_aim else "eye")
    if _is_controls_update(text, where):
        where = text.find(_NEW_THREE_CAMERA) or where
    return case.fault(where, edits)


def _direction_edits(text: ProgramText, view: MatrixRecord) -> list[Edit]:
    """For a target that is the eye minus the direction of view, or that direction alone."""
    eye, target = text[view.arguments["eye"].where], view.arguments["target"].where
    label = "Look from the eye along the direction"
    terms = [text[each] for each in text.split(target, "-")]
    if len(terms) == 2 and terms[0] == eye:
        return [Edit(label, replaced(target, f"{eye} + {terms[1]}"))]
    is_direction = re.fullmatch(r"[\w.>-]*(?i:front|forward|dir)\w*", text[target])
    if is_direction and text.language in ("c++", "python", "c#", "rust"):  # which can add vectors
        return [Edit(label, replaced(target, f"{eye} + {text[target]}"))]
    return []


def _misplacing_transform(case: Case) -> MatrixRecord | None:
    """For a camera that looks at the origin: the object's own transform that takes it out of sight."""
    eye = vectors_given(case.view).get("eye", (0, 0, 0)) if case.view else (0, 0, 0)
    records = [
        link.record for link in links_of(case.draws[0]) if link.record.role == "model" and link.record.where.is_known
    ]
    if case.finding.code == "too-small":
        return next((each for each in records if np.abs(each.matrix[:3, :3]).max() < _TINY_SCALE), None)
    if case.finding.code not in ("behind-camera", "outside-view") or not any(eye):
        return None
    moves = (each for each in records if is_translation(each))
    return next((each for each in moves if linalg.length(each.matrix[:3, 3]) > linalg.length(eye) / 2), None)


def _undoing_edits(text: ProgramText, record: MatrixRecord) -> list[Edit]:
    places = _offset_places(text, record)
    if not is_translation(record):
        return [Edit("Scale by 1", together(spelling.set_number(text, place, 1) for place in places))]
    edits = [Edit("Put it at the origin", together(spelling.set_number(text, place, 0) for place in places))]
    if len(places) == 3 and record.matrix[2, 3] > 0:
        edits.insert(0, Edit("Move it to negative z", replaced(places[2], spelling.negated(text[places[2]]))))
    return edits


def _three_camera_edits(text: ProgramText, view: MatrixRecord, eye: Vector3, target: Vector3) -> list[Edit]:
    """A camera of three.js is placed by statements after its constructor, and not by arguments."""
    made = text.find(_NEW_THREE_CAMERA)
    name = text[text.search(r"^[\w.]+", made)]
    if made is None:
        return []
    placings = [each.where for each in view.arguments.values() if not _is_controls_update(text, each.where)]
    last = max([made, *placings], key=lambda where: where.end or 0)
    # From the height of a floor, it is seen edge on.
    raised = linalg.as_vector(np.add(eye, (0, linalg.length(np.subtract(eye, target)) / 2, 0)), 3)
    aim = f"{name}.lookAt{vector_text(target)}"
    return [
        Edit(f"Move the camera to {place}", text.inserted_after(last, f"{name}.position.set{place}", aim))
        for place in map(vector_text, (eye, raised))
    ]


def _is_controls_update(text: ProgramText, where: Where | None) -> bool:
    """three.js's controls place the camera again in each frame, from where the program had put it."""
    return text.language == "javascript" and text[where].endswith(".update()")


def _distance_that_frames(case: Case) -> float:
    group = case.reading.frame.group_of(case.finding.pass_index or 0)
    return significant(3 * float(np.max(group.spheres.radii, initial=1e-3)), 1)


def _no_camera(case: Case) -> Fault:
    """Nothing moves the objects away from the eye."""
    text, distance = case.text, _distance_that_frames(case)
    top = case.draws[0].chain[-1].operation if case.draws and case.draws[0].chain else None
    load = list(top.history())[-1] if top else None
    if load is None or not load.name:
        return case.fault(place_of(text, case.projection))
    step_back = spelling.gl_call(text, "Translatef", "0", "0", number_text(-distance))
    return case.fault(load.where, [Edit("Step back from the objects", text.inserted_after(load.where, step_back))])


def _offset_places(text: ProgramText, record: MatrixRecord) -> list[Where]:
    """The texts of a translation's x, y and z; empty unless they are written one by one."""
    numbers = [record.arguments[key].where for key in numbers_given(record)]
    if len(numbers) >= 3:
        return numbers[-3:]
    vector = next((text.definition(record.arguments[key].where) for key in vectors_given(record)), None)
    if vector is None:
        return [record.cell_writes[row, 3] for row in range(3) if (row, 3) in record.cell_writes]
    inner = text.search(r"[(\[{]([^()\[\]{}]*)[)\]}]+$", vector, 1) or vector
    parts = text.split(inner, ",")
    return parts if len(parts) == 3 else []


def _stepping_back(case: Case, view: MatrixRecord) -> Fault:
    """The camera is a translation, which moves the world the other way."""
    text = case.text
    places = _offset_places(text, view) if is_translation(view) else []
    z_place = places[2] if len(places) == 3 else view.cell_writes.get((2, 3))
    if z_place is None or not is_translation(view):
        return case.fault(view.where)
    z = text.definition(z_place)
    edits = []
    if view.matrix[2, 3] > 0:
        edits.append(Edit("Move the scene to negative z", replaced(z_place, spelling.negated(text[z_place]))))
    distance = _distance_that_frames(case)
    edits.append(Edit(f"Move the scene to z = {number_text(-distance)}", spelling.set_number(text, z_place, -distance)))
    sideways = [axis for axis in (0, 1) if view.matrix[axis, 3] and len(places) == 3]
    centred = together(spelling.set_number(text, places[axis], 0) for axis in sideways)
    edits.insert(0 if case.finding.code == "outside-view" else 2, Edit("Put the scene in front of the eye", centred))
    return case.fault(z, edits)


def view_cells(case: Case) -> Fault:
    view, wanted = case.view, case.mended_camera.view
    if view is None or differing_cells(view.matrix, case.camera.view):
        return case.fault(view.where if view else None)
    return case.fault(place_of_cells(view, differing_cells(view.matrix, wanted)), view_edits(case.text, view, wanted))


def flattened(case: Case) -> Fault:
    text = case.text
    for link in (link for draw in case.draws[:1] for link in links_of(draw)):
        record = link.record
        if np.linalg.matrix_rank(np.nan_to_num(record.matrix)) == 4:
            continue
        places = _offset_places(text, record) if record.role == "model" else []
        scales = np.diag(record.matrix)[:3]
        zeros = [place for place, scale in zip(places, scales, strict=False) if not scale]
        edit = Edit("Scale by 1", together(spelling.set_number(text, text.definition(place), 1) for place in zeros))
        return case.fault(zeros[0] if zeros else place_of_cells(record, []), [edit])
    return case.at_draw()


def _own_translation(draw: RecordedDraw) -> MatrixRecord | None:
    records = [link.record for link in links_of(draw) if not is_projection(link.record) and not is_view(link.record)]
    moves = (each for each in reversed(records) if np.array_equal(each.matrix[:, :3], np.eye(4, 3)))
    return next(moves, None)


def _zeros_before(text: ProgramText, draw: Where) -> list[Where]:
    """The parts of the last (0, 0, 0) in the few lines before a draw."""
    zero = r"\s*0\.?0*f?\s*"
    vectors = [
        each
        for each in text.find_all(rf"[(\[]({zero},{zero},{zero})[)\]]", 1)
        if each.file == draw.file and 0 <= (draw.line or 0) - (each.line or 0) <= 3
    ]
    return text.split(vectors[-1], ",") if vectors else []


def coplanar(case: Case) -> Fault:
    """Lifts the object that the fix to the scene lifts, or else offsets its depths."""
    text, before, after = case.text, case.reading.frame.scene.objects, case.mended_frame.scene.objects
    moved = [index for index in case.finding.objects if before[index] != after[index]]
    if not moved:
        return case.fault(case.draws[-1].where if case.draws else None)
    draw = case.reading.draws_of(moved)[0]
    lift: Point3 = np.subtract(after[moved[0]].position, before[moved[0]].position)
    axis = int(np.abs(lift).argmax())
    record = _own_translation(draw)
    places = _offset_places(text, record) if record else []
    edits, where = [], draw.where
    if len(places) != 3:  # a translation by nothing leaves no trace in a product
        record, places = None, _zeros_before(text, draw.where)
    if name := text[text.search(r"([\w.]+)\s*=\s*new\b", text.statement(draw.where), 1)]:  # an object of three.js
        placed = [
            each for each in text.find_all(rf"\b{re.escape(name)}\.position\b[^;\n]*") if each.file == draw.where.file
        ]
        where = placed[-1] if placed else draw.where
        move = f"{name}.position.{'xyz'[axis]} += {number_text(lift[axis])}"
        return case.fault(
            where, [Edit(f"Move it out by {number_text(abs(lift[axis]))}", text.inserted_after(where, move))]
        )
    if len(places) == 3:
        where = text.definition(places[axis])
        value = significant(float((record.matrix[axis, 3] if record else 0) + lift[axis]), 5)
        edits.append(Edit(f"Move it out by {number_text(abs(lift[axis]))}", spelling.set_number(text, where, value)))
    enable, disable = (spelling.gl_call(text, verb, "POLYGON_OFFSET_FILL") for verb in ("Enable", "Disable"))
    offset = text.inserted_before(draw.where, enable, spelling.gl_call(text, "PolygonOffset", "-1", "-1"))
    edits.append(Edit("Offset its depths", together([offset, text.inserted_after(draw.where, disable)])))
    return case.fault(where, edits)
