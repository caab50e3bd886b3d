"""A fragment has no main: its set-up, resize and draw functions are entered in the natural order."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from frustumlab.geometry.image_size import Size
from frustumlab.programs.origins import Unknown
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.matrix_tracking import as_matrix, matrix_cells, meaning_of
from frustumlab.programs.source.memory import Place
from frustumlab.programs.source.nodes.base import Node
from frustumlab.programs.source.nodes.expressions import Invoke, Literal
from frustumlab.programs.source.nodes.functions import Function, Parameter, type_of
from frustumlab.programs.source.text import Text
from frustumlab.programs.source.values import Call

_RESIZES = re.compile(r"resize|reshape|size_?(changed|callback)|surfacechanged|changesize", re.IGNORECASE)
_DRAWS = re.compile(r"draw|render|paint|display|frame|update|tick|loop|animate", re.IGNORECASE)
_MAKES_MATRIX = re.compile(r"persp|frustum|ortho|proj|look_?at|view_?mat", re.IGNORECASE)
_HANDLES_INPUT = re.compile(r"key|mouse|motion|scroll|cursor|touch|click|wheel|destroy|dispose|clean", re.IGNORECASE)
_WIDTHS = re.compile(r"w|.*width", re.IGNORECASE)
_HEIGHTS = re.compile(r"h|.*height", re.IGNORECASE)

# Unequal and unround, so that a wrong formula does not give the right number by chance.
_SAMPLES = {"fov_degrees": 50.0, "fov_radians": 0.9, "near": 0.7, "far": 30.0}
_SAMPLES |= {"left": -0.4, "right": 0.6, "bottom": -0.3, "top": 0.2625}
_SAMPLE_VECTORS = {"eye": (2.0, 3.0, 6.0), "target": (0.5, 0.25, -0.5), "up": (0.0, 1.0, 0.0)}


def follow_fragment(
    functions: Sequence[Function],
    run: Interpreter,
    finish_frame: Callable[[], None] | None = None,
    fields: Sequence[Node] = (),
    start_frame: Callable[[], None] | None = None,
) -> None:
    """Enters those of the functions that no other calls. The fragment's own statements have been run.

    `finish_frame` lets a library draw what the fragment has only set up. `fields` declare those of its classes.
    `start_frame` does what a toolkit does before each frame.
    """
    run.is_fragment = True
    entries = _entries(functions, run)
    makers = [function for function in entries if _is_matrix_maker(function)]
    others = [function for function in entries if function not in makers]
    resizes = [function for function in others if _RESIZES.search(function.definition.name)]
    draws = [function for function in others if function not in resizes and _DRAWS.search(function.definition.name)]
    set_ups = [function for function in others if function not in resizes and function not in draws]
    order = ", ".join(function.definition.name for function in [*makers, *set_ups, *resizes, *draws])
    where = entries[0].definition.where if entries else run.files.main.where(0, 0)
    text = f"This is part of a program. Its functions were entered in this order: {order}."
    run.assume(text if order else "This is part of a program. The rest may change the picture.", where, "flow")
    if not run.window.is_created:
        run.window.create(None, where, is_resizable=bool(resizes))
    _presume_lone_shader([*fields, *(function.definition for function in functions)], run)
    for function in makers:
        _call_with_samples(function, run)
    for function in set_ups:
        _enter(function, run)

    def resize(size: Size) -> None:
        for function in resizes:
            _enter(function, run)

    def draw_frame() -> None:
        drawn_before = run.machine.frames_with_draws - run.machine.has_drawn  # a function may end the frame itself
        if start_frame:
            start_frame()
        for function in draws:
            _enter(function, run)
        if finish_frame:
            finish_frame()
        if run.machine.frames_with_draws == drawn_before and not run.lone_matrices:
            run.machine.draw_mesh(Unknown("what the rest of the program draws", where), where)

    run.window.resize_handlers["fragment"] = resize
    run.window.report_size()
    if draws:
        run.window.loop(draw_frame, where)
    elif not run.window.frames_ended:
        draw_frame()


def _presume_lone_shader(declarations: Sequence[Node], run: Interpreter) -> None:
    values = [location.load() for location in run.globals.variables.values()]
    values += [node.value for declaration in declarations for node in declaration.walk() if isinstance(node, Literal)]
    texts = [value.text() if isinstance(value, Place) else value for value in values]
    shaders = {text for text in texts if isinstance(text, Text) and "gl_Position" in text and "main" in text}
    if len(shaders) == 1:
        (shader,) = shaders
        run.machine.presume_vertex_shader(shader, shader.where(0, len(shader)))


def _entries(functions: Sequence[Function], run: Interpreter) -> list[Function]:
    called = set()
    for function in functions:
        names = {node.name for node in function.definition.walk() if isinstance(node, Invoke)}
        called |= {re.split(r"\W", name)[-1] for name in names if "super" not in name} - {function.definition.name}
    return [
        function
        for function in functions
        if function.definition.name not in called
        and function.definition.where not in run.entered_functions
        and not function.definition.name.startswith(("operator", "~"))
        and not _HANDLES_INPUT.search(function.definition.name)
    ]


def _is_matrix_maker(function: Function) -> bool:
    meanings = {meaning_of(parameter.name) for parameter in function.definition.parameters}
    has_camera_parameters = {"near", "far"} <= meanings or {"eye", "up"} <= meanings
    return has_camera_parameters or (bool(_MAKES_MATRIX.search(function.definition.name)) and len(meanings) > 2)


def _enter(function: Function, run: Interpreter) -> None:
    definition = function.definition
    arguments = [_given(parameter, run) for parameter in definition.parameters if not parameter.default]
    run.call(function, Call(run, definition.name, definition.where, arguments))


def _given(parameter: Parameter, run: Interpreter) -> Any:
    if parameter.name not in run.options.lets:
        if _WIDTHS.fullmatch(parameter.name):
            return run.window.size[0]
        if _HEIGHTS.fullmatch(parameter.name):
            return run.window.size[1]
    return run.undeclared(parameter.name, parameter.where).load()


def _call_with_samples(function: Function, run: Interpreter) -> None:
    definition = function.definition
    arguments = [_sample(parameter, function, run) for parameter in definition.parameters]
    wheres = [parameter.where for parameter in definition.parameters]
    run.assume(f"{definition.name}() was called with sample arguments.", definition.where, "flow")
    result = run.call(function, Call(run, definition.name, definition.where, arguments, wheres))
    for cells in map(matrix_cells, [result, *arguments]):
        if cells and any(cells.values):
            run.lone_matrices.append(run.log.record_of(as_matrix(cells), definition.where))
            return


def _sample(parameter: Parameter, function: Function, run: Interpreter) -> Any:
    if run.asks_for_values:
        return _given(parameter, run)
    meaning = meaning_of(parameter.name)
    if meaning == "fov_degrees" and "deg" not in parameter.name.lower() and not _converts_degrees(function, run):
        meaning = "fov_radians"
    if parameter.name in run.options.lets or _WIDTHS.fullmatch(parameter.name) or _HEIGHTS.fullmatch(parameter.name):
        return _given(parameter, run)
    if meaning == "aspect":
        return run.window.size[0] / run.window.size[1]
    if meaning in _SAMPLES:
        return _SAMPLES[meaning]
    if "offset" in parameter.name.lower():
        return 0
    parameter_type = type_of(parameter.type, run, function.scope)
    numbers = _SAMPLE_VECTORS.get(meaning, [0.0] * 16)
    return parameter_type.holding(function.sample_array(numbers)) or _given(parameter, run)


def _converts_degrees(function: Function, run: Interpreter) -> bool:
    where = function.definition.where
    text = run.files_read[where.file or run.files.main.name].data[where.start : where.end]
    return re.search(rb"180|360|(?i:radians|deg2rad|torad)|0\.01745", text) is not None
