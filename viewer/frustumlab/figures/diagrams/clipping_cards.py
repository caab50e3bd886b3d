"""The numbers beside the clipping diagram."""

import numpy as np

from frustumlab.analysis.near_clipping import ClippedTriangle, near_test
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.common.numbers import counted
from frustumlab.figures.diagrams.card import Card, factor, number, numbers, vector
from frustumlab.figures.diagrams.page import Area
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Fraction, Shape, Term

_NAME_WIDTH = 20


def vertex_card(area: Area, camera: DrawCamera, triangle: ClippedTriangle, palette: Palette) -> list[Shape]:
    """Each vertex in clip space, with its side of the plane."""
    card = Card(area, f"Clip space: keep s = {near_test(camera)[0]} ≥ 0", palette)
    card.row("", list("xyzws"), palette.faint, _NAME_WIDTH)
    rows = [(corner, palette.wrong if corner.side < 0 else palette.ink) for corner in triangle.corners]
    for vertex, color in rows + [(cut.vertex, palette.near) for cut in triangle.cuts]:
        card.row(vertex.name, numbers(np.append(vertex.clip, vertex.side)), color, _NAME_WIDTH)
    card.y += 6
    if triangle.cuts:
        corners = len(triangle.kept)
        card.text(f"{corners} corners are left: {counted(corners - 2, 'triangle')}.", palette.faint)
    return card.shapes


def cut_card(area: Area, triangle: ClippedTriangle, palette: Palette) -> list[Shape]:
    """How the new vertices are found."""
    if not triangle.cuts:
        card = Card(area, "Nothing to cut", palette)
        if triangle.kept:
            card.text("No corner has a negative s, so the near plane keeps the triangle whole.")
        else:
            card.text("No corner has a positive s, so the triangle is dropped whole.")
        card.y += 8
        card.text("Move the near plane, or the triangle, until one crosses the other.", palette.faint)
        return card.shapes
    card = Card(area, "Cut each edge where s is 0", palette)
    for cut in triangle.cuts:
        dropped, kept = Term(cut.dropped.name, palette.wrong), cut.kept.name
        s_dropped = Term(number(cut.dropped.side), palette.wrong)
        card.formula(Term(cut.vertex.name, palette.near), " = ", dropped, f" + t · ({kept} − ", dropped, ")")
        card.formula(
            "t = ",
            Fraction(["s(", dropped, ")"], ["s(", dropped, f") − s({kept})"]),
            " = ",
            Fraction([s_dropped], [s_dropped, f" − {factor(cut.kept.side)}"]),
            f" = {number(cut.fraction)}",
            size=14,
        )
        card.y += 14
    return card.shapes


def divide_first_card(area: Area, triangle: ClippedTriangle, palette: Palette) -> list[Shape]:
    """What the divide does to the corner with the smallest w."""
    corner = min(triangle.corners, key=lambda each: each.clip[3])
    x, y, _, w = corner.clip
    color = palette.wrong if corner.side < 0 else palette.ink
    card = Card(area, "If you divide first", palette)
    w_term = Term(number(w), color)
    name = Term(f"{corner.name}′", color)
    card.formula(name, " = ", Fraction([f"({number(x)}, {number(y)})"], [w_term]), f" = {vector(corner.clip[:2] / w)}")
    card.y += 4
    if w < 0:
        card.text(
            f"{corner.name} is behind the eye, so w is negative and flips both signs. It lands on the opposite side "
            "of the picture, as if it were in front."
        )
    elif w == 0:
        card.text(f"{corner.name} is level with the eye, so w is 0, and it has no place in the picture at all.")
    elif triangle.dropped:
        card.text("Every w is positive, so nothing flips: the part that is too near could still be cut off afterwards.")
    else:
        card.text("The whole triangle is beyond the near plane, so the order makes no difference.")
    return card.shapes
