"""Edits for glium, whose state is in draw parameters and not in calls."""

from frustumlab.programs.diagnosis.editing.edits import Changes, Edit, replaced
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.machine.recording import RecordedDraw

_DEPTH = "depth: glium::Depth { test: glium::DepthTest::IfLess, write: true, ..Default::default() }"


def glium_edits(text: ProgramText, code: str, draw: RecordedDraw) -> list[Edit]:
    """For a fault of this code in this draw. The patterns match nothing in a program that does not use glium."""
    if code == "depth-not-cleared":
        return [Edit("Clear depth too", _depth_cleared(text))]
    if code == "no-depth-test" and (changes := _depth_tested(text, draw)):
        return [Edit("Test and write depth", changes + _depth_cleared(text))]
    if code == "depth-compare":
        nearer = text.substituted(draw.settings["depth_func"].where, "IfMore", "IfLess")
        return [Edit("Keep the nearer fragment", nearer)]
    if code in ("inside-out", "blank-picture"):
        mode = text.search(r"Cull(Counter)?Clockwise", draw.settings["cull_face"].where)
        other = "CullClockwise" if "Counter" in text[mode] else "CullCounterClockwise"
        return [Edit("Cull the other faces", replaced(mode, other))]
    return []


def _depth_cleared(text: ProgramText) -> Changes:
    if text.find(r"\.clear_(\w*depth|all)"):
        return ()
    clear = text.find(r"\.clear_color(_srgb)?\([^()]*\)")
    return text.substituted(clear, r"(?s)(\w+)(\(.*\))", r"\1_and_depth(\2, 1.0)")


def _depth_tested(text: ProgramText, draw: RecordedDraw) -> Changes:
    test, write = draw.settings["depth_test"].where, draw.settings["depth_write"].where
    if default := text.search(r"^&?[\w:]*::default\(\)$", test):
        return replaced(default, f"&glium::DrawParameters {{ {_DEPTH}, ..Default::default() }}")
    if depth := text.search(r"Depth\s*\{", write) or text.search(r"Depth\s*\{", test):
        is_tested = draw.settings["depth_test"].value
        return replaced(depth, f"{text[depth]} {'write: true' if is_tested else 'test: glium::DepthTest::IfLess'},")
    if text[write] == "false":
        return replaced(write, "true")
    parameters = None if text.find(r"\bDepth\s*\{") else text.find(r"(?<!-> )\b(?:\w+::)*DrawParameters\s*\{")
    return text.substituted(test, "Overwrite", "IfLess") or replaced(parameters, f"{text[parameters]} {_DEPTH},")
