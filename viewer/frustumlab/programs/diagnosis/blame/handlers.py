"""A resize handler that was written, and never handed to the toolkit."""

import re
from dataclasses import replace

from frustumlab.programs.diagnosis.editing.edits import Edit
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.origins import Where

_HANDLER = r"\b(?:void|def)\s+(\w*(?i:resize|reshape|size_?(?:changed|callback|cb)|changesize)\w*)\s*\([^(),]+,"


def at_unused_handler(reading: Reading, fault: Fault) -> Fault:
    """The same fault at such a handler, if there is one, and then at least as a warning."""
    handler = _unused_handler(reading.text)
    if handler is None or reading.run.is_fragment:
        return fault
    return replace(
        fault,
        message=f"{reading.text[handler]} is never called, as it is not registered. {fault.message}",
        where=handler,
        edits=[*_handler_registered(reading.text, handler), *fault.edits],
        severity="error" if fault.severity == "error" else "warning",
    )


def _unused_handler(text: ProgramText) -> Where | None:
    """The name of a function that is evidently for resizes, and is only ever declared and defined."""
    if text.language not in ("c", "c++", "python"):  # elsewhere, handlers are methods that a toolkit finds by name
        return None
    declarations = list(text.find_all(_HANDLER, 1))
    for name in reversed(declarations):
        mentions = set(text.find_all(rf"\b{text[name]}\b"))
        if mentions <= set(declarations) and not re.search(r"\bself\b|\boverride\b", text[text.lines(name)]):
            return name
    return None


def _handler_registered(text: ProgramText, handler: Where) -> list[Edit]:
    name = text[handler]
    if loop := text.find(r"([\w.]*glut)MainLoop\s*\(", 1):
        return [Edit(f"Register {name}", text.inserted_before(loop, f"{text[loop]}ReshapeFunc({name})"))]
    current = text.find(r"(?:glfwMakeContextCurrent|glfw\.make_context_current)\s*\([\w.]+\)")
    if current is None:
        return []
    setter = "glfw.set_framebuffer_size_callback" if "glfw." in text[current] else "glfwSetFramebufferSizeCallback"
    window = text[text.arguments(current)[0]]
    return [Edit(f"Register {name}", text.inserted_after(current, f"{setter}({window}, {name})"))]
