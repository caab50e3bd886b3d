"""The figures of one step of a handout: the camera's picture, and beside it what the step speaks of."""

from dataclasses import replace
from html import escape

import numpy as np

from frustumlab.analysis.vertex_trace import trace_vertex
from frustumlab.common.numbers import number_text
from frustumlab.export.pictures import figure, open_image_exporter
from frustumlab.export.request import CHARTS, Request
from frustumlab.figures.palette import LIGHT
from frustumlab.figures.side_view.settings import SideViewSettings
from frustumlab.formats.lesson_steps import step_marks
from frustumlab.formats.sources import Opened
from frustumlab.formats.tex_html import display_formula
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.image_size import Size, letterboxed
from frustumlab.qt.pages import FIGURE_GAP, TEXT_WIDTH, Figure
from frustumlab.scene.diagram import DIAGRAMS
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.scene import image_size
from frustumlab.scene.steps import Step

_HALF: Size = ((TEXT_WIDTH - FIGURE_GAP) // 2, 192)
_CHART: Size = (430, 250)  # its axes and their labels need more room
_DIAGRAM: Size = (TEXT_WIDTH, 376)  # it shows the picture in its own way, and stands alone
_UNITS_PER_PIXEL = 1.45  # of a drawing, so that its labels print at 7 points
_DOTS_PER_PIXEL = 3  # 288 to the inch
_LINES_BEFORE_EDIT, _LINES_AFTER_EDIT = 6, 4
_FIGURE_OF_PANEL = {"section": "section", "precision": "precision", "matrices": "p", "vertex": "vertex"}
_CAPTIONS = {
    "camera": "The camera's picture",
    "world": "The world",
    "side": "Eye space",
    "section": "The frustum from the side",
    "precision": "Depth precision",
    "p": "The projection matrix",
    "v": "The view matrix",
    "m": "The first object's model matrix",
    "vertex": "The vertex in each space",
    "source": "The source",
    **dict.fromkeys(DIAGRAMS, ""),  # each has a title of its own
}


def step_figures(lesson: Opened, assets: Assets, remarks: list[str]) -> list[Figure]:
    """The figures of the step that the lesson is at. What the driver could not draw is added to `remarks`."""
    scene = lesson.scene
    step = scene.steps[lesson.step - 1] if lesson.step else Step()
    frame = Frame(scene, image_size(scene), lesson.time, assets)
    request = Request(theme="light", side_view=SideViewSettings(marks=step_marks(lesson)))
    name = _figure_name(lesson, step)
    if name in DIAGRAMS:
        return [_view(frame, replace(request, view=name), _DIAGRAM, remarks)]
    size = _CHART if name in CHARTS else _HALF
    room = (TEXT_WIDTH if name == "none" else TEXT_WIDTH - FIGURE_GAP - size[0], size[1])
    figures = [_view(frame, request, letterboxed(frame.size, room)[2:], remarks)]
    if name in ("world", "side", *CHARTS):
        figures.append(_view(frame, replace(request, view=name), size, remarks))
    elif html := _numbers_html(name, lesson, step, frame):
        caption = _CAPTIONS[name]
        if name in ("p", "vertex"):  # their numbers depend on the size
            caption += f", for {frame.size[0]} by {frame.size[1]} pixels"
        figures.append(Figure(html, _HALF, caption))
    return figures


def _figure_name(lesson: Opened, step: Step) -> str:
    if step.figure:
        return step.figure
    if lesson.scene.diagram.show != "none":
        return lesson.scene.diagram.show
    if step.panel in _FIGURE_OF_PANEL:
        return _FIGURE_OF_PANEL[step.panel]
    if lesson.program:
        return "source"
    return "side" if lesson.scene.display.morph else "world"


def _view(frame: Frame, request: Request, size: Size, remarks: list[str]) -> Figure:
    dots = (size[0] * _DOTS_PER_PIXEL, size[1] * _DOTS_PER_PIXEL)
    request = replace(request, size=dots, line_scale=_DOTS_PER_PIXEL / _UNITS_PER_PIXEL)
    caption = _CAPTIONS[request.view]
    if request.view == "side" and frame.display.morph:
        caption = "After the divide by w" if frame.display.morph == 1 else "Between eye space and NDC"
    if request.view in CHARTS:
        return Figure(figure(frame, request), size, caption)
    if request.view == "camera":
        frame = replace(frame, size=dots)
    with open_image_exporter(request) as exporter:
        remarks.append(exporter.shortfall(frame))
        pixels = exporter.draw(frame)
    if request.view == "camera" and (pixels == pixels[0, 0]).all():
        caption += " is blank"  # or it would pass for a misprint
    return Figure(pixels, size, caption)


def _numbers_html(name: str, lesson: Opened, step: Step, frame: Frame) -> str:
    """A matrix, a vertex's coordinates or some source; empty if the lesson has no such thing."""
    camera, objects = frame.shown_camera, frame.scene.objects
    model = objects[0].model_matrix(frame.time) if objects else np.eye(4)
    matrices = {"p": camera.projection, "v": camera.view, "m": model}
    if name in matrices:
        return _matrix_html(name.upper(), matrices[name])
    if name == "vertex":
        stages = trace_vertex(camera, step.vertex or (0.5, 0.5, 0.5), model).stages()
        rows = [
            f"<tr><td>{'NDC' if space == 'ndc' else space.title()}</td>"
            + "".join(f'<td align="right">{_number(value).replace("-", "−")}</td>' for value in values)
            + "</tr>"
            for space, values in stages
        ]
        heading = "<tr><td></td>" + "".join(f'<td align="right"><i>{axis}</i></td>' for axis in "xyzw") + "</tr>"
        return f'<table align="center" cellpadding="4">{heading}{"".join(rows)}</table>'
    if name == "source" and lesson.program:
        return _source_html(lesson.program.request.files.main.data.decode(), lesson, step)
    return ""


def _number(value: float) -> str:
    return number_text(round(float(value), 4))


def _matrix_html(letter: str, matrix: Matrix4) -> str:
    rows = (" & ".join(rf"\text{{{_number(value).replace('-', '−')}}}" for value in row) for row in matrix)
    return display_formula(letter + r" = \begin{bmatrix}" + r"\\".join(rows) + r"\end{bmatrix}", LIGHT.ink)


def _source_html(text: str, lesson: Opened, step: Step) -> str:
    """The lines around the step's edit, or else around the next step's."""
    later = (each.old_text for each in lesson.scene.steps[lesson.step :] if each.old_text)
    place = max(text.find(step.new_text or next(later, "")), 0)
    first = text.count("\n", 0, place)
    edited = range(first, first + len(step.new_text.splitlines()))
    lines = [
        f"<b>{escape(line)}</b>" if index in edited else escape(line)
        for index, line in enumerate(text.splitlines())
        if -_LINES_BEFORE_EDIT <= index - first <= _LINES_AFTER_EDIT
    ]
    return '<pre style="font-size: 10px;">' + "\n".join(lines) + "</pre>"
