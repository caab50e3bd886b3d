"""Runs pasted code under a CameraWatcher."""

import re
from collections.abc import Mapping
from typing import Any

from frustumlab.geometry.image_size import Size
from frustumlab.programs.source.camera_calls.call_names import find_camera_code
from frustumlab.programs.source.camera_calls.given_values import GivenVector
from frustumlab.programs.source.camera_calls.watcher import CameraWatcher
from frustumlab.programs.source.files import ProgramFiles, SourceFile
from frustumlab.programs.source.follow import follow_to_end, front_end_of
from frustumlab.programs.source.runs import RunOptions

_MOST_CALLS_CUT_OUT = 20


def watch_camera_calls(text: str, language: str, names: Mapping[str, Any], size: Size) -> CameraWatcher:
    """`names` are numbers, or tuples of three. Calls that the code never reaches are cut out, and run alone."""
    run = _watch(text, language, names, size)
    if not run.camera_calls and (calls := _calls_alone(text)).strip():
        return _watch(calls, language, names, size)
    return run


def _watch(text: str, language: str, names: Mapping[str, Any], size: Size) -> CameraWatcher:
    lets = {name: GivenVector(value) if isinstance(value, tuple) else value for name, value in names.items()}
    files = ProgramFiles((SourceFile("", text.encode(errors="replace")),))
    watcher_class = CameraWatcher
    if language in ("javascript", "typescript"):
        from frustumlab.programs.source.camera_calls.three_cameras import ThreeCameraWatcher

        watcher_class = ThreeCameraWatcher
    run = watcher_class(files, RunOptions(language, size, lets=lets, frame_count=1), front_end_of(language))
    follow_to_end(run)
    run.finish()
    return run


def _calls_alone(text: str) -> str:
    """Each camera call as a statement of its own, on the line where it was."""
    result, position = "", 0
    for match in find_camera_code(text)[:_MOST_CALLS_CUT_OUT]:
        line_start = text.rfind("\n", 0, match.start()) + 1
        before = text[max(line_start, match.start() - 100) : match.start()]
        owner = re.search(r"(new +)?[\w.:$]*$", before)
        start, end = match.start() - len(owner[0] if owner else ""), _closing_bracket(text, match.end() - 1)
        if start >= position and end and not re.search(r"//|#|/\*|^\s*\*", before):
            result += "\n" * text.count("\n", position, start) + text[start:end] + ";"
            position = end
    return result


def _closing_bracket(text: str, opening: int) -> int | None:
    """The position after it."""
    depth = 0
    for bracket in re.compile("[()]").finditer(text, opening):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            return bracket.end()
    return None
