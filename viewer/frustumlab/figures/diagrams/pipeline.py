"""The whole pipeline on one track, with the acting matrix lit and one vertex's numbers following."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from frustumlab.analysis.vertex_trace import VertexTrace, trace_vertex
from frustumlab.figures.diagrams.card import Card, number, numbers, vector
from frustumlab.figures.diagrams.followed import NO_OBJECT, followed_draw, followed_vertex
from frustumlab.figures.diagrams.page import Area, DrawnDiagram, Page, PageHandle
from frustumlab.figures.diagrams.pipeline_figure import PipelineFigure
from frustumlab.figures.diagrams.pipeline_motion import CLIP, EYE, NDC, OBJECT, WINDOW, WORLD, viewport_matrix
from frustumlab.figures.diagrams.symbols import line, marker, rounded_box
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Dot, Formula, Fraction, Part, Shape, Term
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Point2
from frustumlab.scene.draw import Draw
from frustumlab.scene.frame import Frame

SPACES = ("object", "world", "eye", "clip", "NDC", "window")
_TITLES = (
    "Object space",
    "World space",
    "Eye space",
    "Clip space, drawn without w",
    "Normalised device coordinates",
    "Window coordinates",
)
# What leads from each space to the next: its sign on the track, its card's heading, and what it does.
_OPERATIONS = (
    ("M", "M, the model matrix", "It scales, turns and places one object."),
    ("V", "V, the view matrix", "It moves the world until the eye is at the origin, looking along the z axis."),
    ("P", "P, the projection matrix", "Its last row makes w. Then all that is outside the frustum is clipped."),
    ("÷ w", "The divide by w", "No matrix can do this. With perspective, it is what makes far things small."),
    ("viewport", "The viewport transform", "To pixels from the top left, and to depth from 0 to 1."),
)
_TRACK_HEIGHT = 68
_SNAP = 0.07  # a dragged stage this near to a space is in it


def pipeline(frame: Frame, page: Page, fitted: Sequence[Frame]) -> DrawnDiagram:
    """The diagram. It fits each frame by itself, since the spaces have nothing like one size."""
    draw, stage, palette = followed_draw(frame), frame.diagram.stage, page.palette
    if draw is None:
        return page.with_message("The pipeline", NO_OBJECT.format(index=frame.diagram.object))
    if not linalg.is_finite([draw.to_clip, linalg.inverse(draw.camera.view)]):
        return page.with_message("The pipeline", "A matrix holds NaN or infinity, or the view matrix has no inverse.")
    vertex = followed_vertex(frame, draw)
    trace = trace_vertex(draw.camera, vertex, draw.model)
    coordinates = [values for _, values in trace.stages()]
    area = page.figure
    shapes, handle = _track(Area(area.left, area.top, area.right, area.top + _TRACK_HEIGHT), stage, palette)
    figure = PipelineFigure(frame, draw, area.inset(0, _TRACK_HEIGHT, 0, 0), palette)
    shapes += figure.shapes(np.array(vertex), vector(coordinates[round(stage)]), is_vertex_inside=trace.inside)
    shapes += _operation_card(page.cards[0], draw, coordinates, stage, palette)
    shapes += _vertex_card(page.cards[1], trace, stage, palette)
    handles = [handle, figure.vertex_handle(np.array(vertex))] if trace.inside or stage <= CLIP else [handle]
    before, after = math.floor(stage), math.ceil(stage)
    title = _TITLES[before] if before == after else f"From {SPACES[before]} to {SPACES[after]} coordinates"
    return page.finished(title, shapes, handles, [figure.subject_outline])


def _acting(stage: float) -> int:
    """The operation that is under way, or that led to this space; -1 in object space."""
    return math.ceil(stage) - 1


def _track(area: Area, stage: float, palette: Palette) -> tuple[list[Shape], PageHandle]:
    """The spaces along a line, with the operations between them, and a knob at the stage."""
    left, y = area.left + 30, area.top + 33
    spacing = (area.right - 34 - left) / WINDOW

    def at(place: float, down: float = 0) -> Point2:
        return np.array([left + place * spacing, y + down])

    def changes_at(pixel: Point2) -> dict[str, Any]:
        place = min(max((pixel[0] - left) / spacing, 0), WINDOW)
        return {"diagram.stage": float(round(place) if abs(place - round(place)) < _SNAP else round(place, 2))}

    shapes: list[Shape] = [line(at(0), at(WINDOW), palette.grid, 4), line(at(0), at(stage), palette.selected, 4)]
    for index, (sign, _, _) in enumerate(_OPERATIONS):
        middle, is_acting = at(index + 0.5, -21), index == _acting(stage)
        if is_acting:
            half = (12 + 4 * len(sign), 11)
            shapes.append(rounded_box(Area(*(middle - half), *(middle + half)), palette.selected, 1, 6))
        shapes.append(
            Formula(middle, [sign], palette.background if is_acting else palette.faint, 14, 0.5, bold=is_acting)
        )
    for index, name in enumerate(SPACES):
        is_nearest = index == round(stage)
        shapes.append(Dot(at(index), palette.selected if index <= stage else palette.faint, 4.5))
        shapes.append(
            Formula(at(index, 22), [name], palette.ink if is_nearest else palette.faint, 14, 0.5, bold=is_nearest)
        )
    shapes += marker(at(stage), palette.selected, palette, can_be_dragged=True)
    return shapes, PageHandle("stage", at(stage), changes_at, area)


def _operation_card(area: Area, draw: Draw, coordinates: list[Floats], stage: float, palette: Palette) -> list[Shape]:
    """The acting operation, with the vertex going in and coming out."""
    index = max(_acting(stage), 0)
    _, heading, explanation = _OPERATIONS[index]
    card = Card(area, heading if stage else f"Next: {heading}", palette, palette.selected if stage else "")
    before, after = (np.append(values, 1)[:4] for values in coordinates[index : index + 2])
    box = Area(card.inner.left, card.y + 4, card.inner.right, card.y + 112)
    if index == CLIP:
        card.shapes += _divisions(box, before, after, palette)
    else:
        camera = draw.camera
        matrices = {OBJECT: draw.model, WORLD: camera.view, EYE: camera.projection, NDC: viewport_matrix(camera)}
        matrix_box = box.inset(0, 0, 118, 0)
        if stage:
            card.light(matrix_box)
        card.matrix(matrix_box, [_cells(row, palette) for row in matrices[index]], size=12)
        for column_box, values in ((box.inset(168, 0, 64, 0), before), (box.inset(232, 0, 0, 0), after)):
            card.matrix(column_box, [[cell] for cell in _cells(values, palette)], size=12)
        card.shapes.append(Formula(np.array([box.left + 224, box.centre[1]]), ["="], palette.ink, 13, 0.5))
    card.y = box.bottom + 12
    card.text(explanation, palette.faint)
    return card.shapes


def _divisions(box: Area, clip: Floats, ndc: Floats, palette: Palette) -> list[Shape]:
    """x, y and z over w, side by side."""
    width = box.width / 3
    shapes: list[Shape] = []
    w_name, w_value = Term("w", palette.selected), Term(number(clip[3]), palette.selected)
    for axis, name in enumerate("xyz"):
        lines: dict[int, list[Part]] = {
            10: [f"{name} / ", w_name],
            50: ["= ", Fraction([numbers(clip)[axis]], [w_value])],
            92: [f"= {numbers(ndc)[axis]}"],
        }
        for down, parts in lines.items():
            at = np.array([box.left + (axis + 0.5) * width, box.top + down])
            shapes.append(Formula(at, parts, palette.ink, 15, 0.5, width - 10))
    return shapes


def _cells(values: Floats, palette: Palette) -> list[list[Part]]:
    return [[Term(text, palette.faint) if text == "0" else text] for text in numbers(values)]


def _vertex_card(area: Area, trace: VertexTrace, stage: float, palette: Palette) -> list[Shape]:
    """The vertex in each space that it has reached, or is on its way to."""
    is_lost = stage >= CLIP and not trace.inside
    planes = " and ".join(each.plane for each in trace.inequalities if not each.holds) or "w = 0"
    card = Card(area, f"Clipped by {planes}" if is_lost else "The vertex", palette, palette.wrong if is_lost else "")
    card.y -= 4
    card.row("", list("xyzw"), palette.faint, 56)
    for index, (name, (_, values)) in enumerate(zip(SPACES, trace.stages(), strict=True)):
        is_reached = index <= math.ceil(stage) and (index <= CLIP or trace.inside)
        cells = numbers(np.append(values, 1)[: 4 if index <= CLIP else 3], 4) if is_reached else []
        color = palette.ink if is_reached else palette.faint
        card.row(name, [*cells, "", "", "", ""][:4], color, 56, is_lit=index == round(stage))
    return card.shapes
