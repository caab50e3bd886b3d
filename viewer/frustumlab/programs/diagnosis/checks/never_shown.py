"""`blank-picture`: the picture is drawn, but the buffers are never swapped, or the canvas is not in the page."""

import re
from collections.abc import Iterator

from frustumlab.programs.diagnosis.editing.edits import Edit, replaced
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.origins import Where

_CODE = "blank-picture"
# What is done to a canvas that cannot put it into the page, or read its picture.
_IDLE_USE = re.compile(
    r"Controls\s*\([^()]*domElement\s*\)|domElement\.(style|classList|id|addEventListener|(client|offset)?\w+(th|ht))\b"
)


def check(reading: Reading) -> Iterator[Fault]:
    if reading.run.is_fragment or not reading.draws:
        return
    frames = reading.run.recording.frames
    if len(frames) > 1 and all(frame.lacks_swap for frame in frames if frame.draws):
        yield _never_swapped(reading)
    for slip in reading.run.slips_of("own-canvas"):
        if not _may_be_added(reading):
            yield _not_in_page(reading.text, slip.where)


def _never_swapped(reading: Reading) -> Fault:
    text, end = reading.text, reading.recorded_frame.end_where
    message = "The window has two buffers, and they are never swapped, so nothing that is drawn is shown."
    swap, label = _swap_call(text), "Swap the buffers"
    flushes = list(text.find_all(r"[\w.]*gl(?:Flush|Finish)\s*\(\s*\)"))
    edits = [Edit(label, replaced(flush, swap)) for flush in reversed(flushes) if swap]
    if "MainLoop" in text[end]:
        name = text[text.find(r"glutDisplayFunc\s*\(\s*&?(?:self\.)?(\w+)", 1)]
        head = text.find(rf"\b(?:void|def)\s+{name}\s*\([^()]*\)(?=\s*[{{:])")
        end = (text.last_line_under(head) if head else None) or reading.draws[-1].where
        edits.append(Edit(label, text.inserted_after(end, swap)))
    else:
        edits.append(Edit(label, text.inserted_before(end, swap) or text.line_inserted_before(end, swap)))
    if flushes or reading.request.trace:
        message += " glFlush is enough only for a window with one buffer."
    return Fault(_CODE, message, flushes[-1] if flushes else end, edits, rests_on=("flow",), explains_draws=False)


def _swap_call(text: ProgramText) -> str:
    """As the program's window library spells it; empty if that cannot be told."""
    if glut := text.find(r"([\w.]*glut)MainLoop\b", 1):
        return f"{text[glut]}SwapBuffers()"
    if window := text.find(r"glfwMakeContextCurrent\s*\(([\w.]+)\)", 1):
        return f"glfwSwapBuffers({text[window]})"
    if window := text.find(r"glfw\.make_context_current\s*\(([\w.]+)\)", 1):
        return f"glfw.swap_buffers({text[window]})"
    if window := text.find(r"SDL_GL_CreateContext\s*\(([\w.]+)\)", 1):
        return f"SDL_GL_SwapWindow({text[window]})"
    display = text.find(r"([\w.]*display)\.set_mode\b", 1)
    return f"{text[display]}.flip()" if display else ""


def _may_be_added(reading: Reading) -> bool:
    """This goes by the text, since a canvas may be added by a handler that never ran, or by another module."""
    text = reading.text
    if re.search(rb"\bexport\b", reading.request.files.main.data) or text.find(r"\bgetContext\(\s*\)|\w+Effect\("):
        return True
    lines = [text[text.lines(mention)] for mention in text.find_all("domElement")]
    return any("domElement" in _IDLE_USE.sub("", line) for line in lines)


def _not_in_page(text: ProgramText, where: Where) -> Fault:
    message = "This renderer makes its own canvas, and that is never added to the page, so nothing is shown."
    renderer = text[text.search(r"([\w.#]+)\s*=\s*new\b", text.statement(where), 1)]
    changes = text.inserted_after(where, f"document.body.appendChild({renderer}.domElement)") if renderer else ()
    edit = Edit("Add the canvas to the page", changes)
    return Fault(_CODE, message, where, [edit], rests_on=("flow",), explains_draws=False)
