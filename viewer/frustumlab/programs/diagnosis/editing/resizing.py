"""Edits that make the viewport or the projection follow the window's size.

They borrow names from another place in the program. If one is not in scope, the edit fails when it is verified.
"""

import re

from frustumlab.programs.diagnosis.editing import spelling
from frustumlab.programs.diagnosis.editing.edits import Changes, Edit, replaced, together
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.machine.recording import RecordedDraw
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Where

_CAST = r"\((?:GL\w+|int|float|double)\)\s*|\s+as\s+\w+"
_CONVERSION = r"(?:static_cast<\w+>|float|int)?\(([^()]*)\)"
_NEW_CAMERA = r"([\w.]+)\s*=\s*new\s+[\w.]*PerspectiveCamera\b"


def sides_given(text: ProgramText, viewport_call: Where | None) -> list[str]:
    """The width and the height in a call that sets the viewport; empty if it is no such call of the program's own."""
    if viewport_call is None:
        return []
    call = text[text.statement(viewport_call)]
    arguments = [_without_cast(text[each]) for each in text.arguments(viewport_call)]
    if ".setSize(" in call:
        return arguments[:2]
    return arguments[2:] if "iewport" in call and len(arguments) == 4 else []


def swapped_sides(text: ProgramText, viewport_call: Where | None) -> list[Edit]:
    arguments = text.arguments(viewport_call) if viewport_call else []
    return [Edit("Swap width and height", text.swapped(*arguments[2:]))] if len(arguments) == 4 else []


def aspect_follows(text: ProgramText, projection: MatrixRecord, draw: RecordedDraw) -> list[Edit]:
    """Takes the aspect from the sides that the viewport is given."""
    viewport_call = draw.settings["viewport"].where
    sides = sides_given(text, viewport_call)
    if len(sides) != 2 or any(map(spelling.is_number, sides)):
        return []
    assert viewport_call
    label, ratio = "Take the aspect from the viewport", spelling.ratio(text, *sides)
    if "aspect" not in projection.arguments:
        return [Edit(label, _sides_in_ratio(text, projection, ratio))]
    aspect = projection.arguments["aspect"].where
    if camera := text[text.find(_NEW_CAMERA, 1)]:
        calls = f"{camera}.aspect = {ratio}", f"{camera}.updateProjectionMatrix()"
        return [Edit(label, text.inserted_after(viewport_call, *calls))]
    in_place = replaced(text.definition(aspect), ratio)
    remade = text.inserted_after(viewport_call, *_making_again(text, projection, draw, ratio))
    return [Edit(label, changes) for changes in (in_place, _asking_gl(text, aspect), remade)]


def viewport_follows(text: ProgramText, projection: MatrixRecord, draw: RecordedDraw) -> list[Edit]:
    """Gives the viewport the sides that the aspect is worked out from."""
    label, edits = "Set the viewport to the new size", []
    division = text.definition(projection.arguments["aspect"].where) if "aspect" in projection.arguments else None
    sides = [_without_cast(text[each]) for each in text.split(division, "/")] if division else []
    if renderer := text[text.find(r"([\w.]+)\s*=\s*new\s+[\w.]*WebGLRenderer\b", 1)]:
        calls = [f"{renderer}.setSize({', '.join(sides)})"] if len(sides) == 2 else []
        return [Edit("Resize the canvas too", text.inserted_after(division, call)) for call in calls]
    if len(sides) == 2:
        edits.append(Edit(label, text.inserted_before(division, spelling.gl_call(text, "Viewport", "0", "0", *sides))))
    if context := text[text.find(spelling.WEBGL_CALL, 1)]:
        call = f"{context}viewport(0, 0, {context}drawingBufferWidth, {context}drawingBufferHeight)"
        edits.append(Edit(label, text.inserted_before(draw.where, call)))
    return edits


def _without_cast(expression: str) -> str:
    plain = re.sub(_CAST, "", expression)
    converted = re.fullmatch(_CONVERSION, plain)
    return converted[1] if converted else plain


def _sides_in_ratio(text: ProgramText, projection: MatrixRecord, ratio: str) -> Changes:
    """Makes left and right from bottom and top."""
    places = {key: argument.where for key, argument in projection.arguments.items()}
    if not {"left", "right", "bottom", "top"} <= places.keys():
        return ()
    return together(
        replaced(places[side], f"{spelling.bracketed(text[places[other]])} * {ratio}")
        for side, other in (("left", "bottom"), ("right", "top"))
    )


def _asking_gl(text: ProgramText, aspect: Where) -> Changes:
    """For a projection that is made in each frame, where the window's sides are out of scope."""
    if text.language in ("c", "c++") and not text.find(r"\bviewport\b\s*[\[=;,)]"):
        query = text.inserted_before(aspect, "GLint viewport[4]", "glGetIntegerv(GL_VIEWPORT, viewport)")
        return together([query, replaced(aspect, spelling.ratio(text, "viewport[2]", "viewport[3]"))])
    if text.language == "python" and (query_call := spelling.gl_call(text, "GetIntegerv", "VIEWPORT")):
        return replaced(aspect, f"{query_call}[2] / {query_call}[3]")
    return ()


def _making_again(text: ProgramText, projection: MatrixRecord, draw: RecordedDraw, ratio: str) -> list[str]:
    """The statements that make the projection with this aspect, and hand it to GL."""
    aspect = projection.arguments["aspect"].where
    made = text[text.statement(aspect)].replace(text[aspect], ratio, 1)
    use = next(use for use in draw.chain if projection in use.record.leaves() or use is draw.chain[-1])
    if use.operation:
        modes = [spelling.gl_call(text, "MatrixMode", mode) for mode in ("PROJECTION", "MODELVIEW")]
        return [modes[0], spelling.gl_call(text, "LoadIdentity"), made, modes[1]]
    is_sent_once = use.upload is not None and use.upload.frame < draw.frame
    return [made, text[text.statement(use.upload.where)]] if use.upload and is_sent_once else [made]
