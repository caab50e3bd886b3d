"""`matrix-order`: matrices are multiplied in the wrong order, or sent to each other's uniforms.

For column vectors the order is projection, view, model. What comes after the projection may only shift, scale or turn
the picture, as a pick matrix or a change of depth range does.
"""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from frustumlab.programs.diagnosis.chains import (
    Link,
    is_projection,
    is_stand_in,
    is_translation,
    is_view,
    links_of,
    products_in,
    uses_of,
)
from frustumlab.programs.diagnosis.checks.matrix_transposed import looks_transposed
from frustumlab.programs.diagnosis.editing.edits import Changes, Edit, replaced, together
from frustumlab.programs.diagnosis.editing.products import (
    factors_of,
    reversed_product,
    sorted_product,
    with_later_factors,
)
from frustumlab.programs.diagnosis.editing.program_text import ProgramText
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.machine.recording import MatrixUse, RecordedDraw
from frustumlab.programs.machine.records import role_by_name
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Where

_CODE = "matrix-order"
_PROJECTION, _VIEW, _MODEL, _VECTOR = range(4)
_RANKS = {"projection": _PROJECTION, "view-projection": _PROJECTION, "view": _VIEW, "modelview": _VIEW, "model": _MODEL}
_RULE = "The matrix next to the vertex acts first, so the order is projection * view * model * position."
_ROW_RULE = "With row vectors the first matrix acts first, so the order is model * view * projection."
_MOST_DRAWS = 30


def check(reading: Reading) -> Iterator[Fault]:
    for draw in reading.distinct_draws[:_MOST_DRAWS]:
        # A product with a matrix of zeros is zeros too, so its factors cannot be told apart.
        if any(looks_transposed(link.record) or not link.record.matrix.any() for link in links_of(draw)):
            continue
        if fault := _swapped_uniforms(reading, draw) or _in_shader(reading, draw) or _in_numbers(reading, draw):
            yield fault
            return
        for use in uses_of(draw):
            yield from _on_stack(reading, draw, use) if use.operation else _in_product(reading, draw, use)


def _rank(record: MatrixRecord, name: str = "") -> int | None:
    """By how it was made, or else by what the program calls it."""
    leaves = record.leaves()
    if any(map(is_projection, leaves)):
        return _PROJECTION
    if any(map(is_view, leaves)):
        return _VIEW
    named = _rank_of_name(name) if re.fullmatch(r"[\w.&*>-]+", name) else None
    if named is None and all(leaf.role == "model" for leaf in leaves):
        return _MODEL
    return None if named == _PROJECTION else named


def _rank_of_name(name: str) -> int | None:
    return _RANKS.get(role_by_name(name) or "")


def _only_adjusts_picture(record: MatrixRecord) -> bool:
    matrix = record.matrix
    is_flat = not matrix[:2, 2].any() and not matrix[2, :2].any() and abs(matrix[2, 3]) <= 1
    return is_flat and not any(map(is_view, record.leaves()))


def _is_certain(left: MatrixRecord, right: MatrixRecord, names: tuple[str, str]) -> bool:
    """Whether no healthy program would multiply these two in this order."""
    ranks = [_rank_of_name(name) for name in names]
    if ranks[0] is not None and ranks[1] is not None and ranks[0] > ranks[1]:
        return ranks[1] == _PROJECTION or bool(re.search("model|world", names[0], re.IGNORECASE))
    return _rank(right) == _PROJECTION and not _only_adjusts_picture(left)


def _is_misordered(left: MatrixRecord, right: MatrixRecord, names: tuple[str, str]) -> bool:
    left_rank, right_rank = _rank(left, names[0]), _rank(right, names[1])
    if right_rank == _PROJECTION:
        return left_rank != _PROJECTION
    return right_rank == _VIEW and left_rank == _MODEL


def _swapped_uniforms(reading: Reading, draw: RecordedDraw) -> Fault | None:
    text = reading.text
    for left, right in combinations([use for use in uses_of(draw) if use.upload], 2):
        assert left.upload
        assert right.upload
        meant = _rank_of_name(left.name), _rank_of_name(right.name)
        held = [_rank(use.record, text[use.upload.value_where]) for use in (left, right) if use.upload]
        if meant[0] is None or meant[1] is None or meant[0] >= meant[1] or held[1] != meant[0] or held[0] == meant[0]:
            continue
        edits = [
            Edit("Swap the two matrices", text.swapped(left.upload.value_where, right.upload.value_where)),
            Edit("Swap the two names", text.swapped(*(_name_in_lookup(text, use.name) for use in (left, right)))),
        ]
        if _rank_of_name(text[left.upload.value_where]) == meant[0]:
            edits.reverse()
        kind = "projection" if meant[0] == _PROJECTION else "view matrix"
        message = f'The {kind} is sent to the uniform "{right.name}", and "{left.name}" gets another matrix.'
        is_suspicion = meant[0] != _PROJECTION and held[0] != _MODEL
        return Fault(_CODE, message, right.upload.where, edits, reading.draws, is_suspicion=is_suspicion)
    return None


def _name_in_lookup(text: ProgramText, name: str) -> Where:
    return text.find(f"[\"']({re.escape(name)})[\"']", 1) or Where()


def _in_shader(reading: Reading, draw: RecordedDraw) -> Fault | None:
    text, uses = reading.text, [use for use in uses_of(draw) if use.source != "shader"]
    if draw.position is None:
        return None
    pairs = [
        (left, right)
        for left, right in combinations(uses, 2)
        if _is_misordered(left.record, right.record, (left.name, right.name))
    ]
    if not pairs:
        return None
    ranks = {text[use.where]: _rank(use.record, use.name) for use in uses}

    def rank(factor: str) -> int:
        known = ranks.get(factor, _VECTOR)
        return _MODEL if known is None else known

    left, right = pairs[0]
    where = draw.position.where if right.where.line == draw.position.where.line else right.where
    direction = -1 if draw.position.vector_on_left else 1
    edits = [
        Edit(
            "Multiply in the right order",
            sorted_product(text, draw.position.where, lambda each: direction * rank(each)),
        ),
        Edit("Multiply in the right order", text.swapped(left.where, right.where)),
    ]
    message = f'The vertex shader applies "{right.name}" before "{left.name}". {_RULE}'
    is_certain = any(_is_certain(one.record, other.record, (one.name, other.name)) for one, other in pairs)
    return Fault(_CODE, message, where, edits, reading.draws, is_suspicion=not is_certain)


def _in_numbers(reading: Reading, draw: RecordedDraw) -> Fault | None:
    """For a product whose making was not seen. Whatever is multiplied in from the left keeps a projection's w row."""
    for use in uses_of(draw):
        matrix = use.record.matrix
        has_own_w_row = np.array_equal(np.abs(matrix[3]), (0, 0, 1, 0))
        if use.upload and not use.record.factors and has_own_w_row and matrix[2, :2].any() and matrix[:2, 3].any():
            message = (
                f'In "{use.name}", the projection acts first, and the result is then turned and moved: its last row is'
                f" still the projection's own. {_RULE}"
            )
            return Fault(_CODE, message, use.upload.where, (), reading.draws)
    return None


def _operands(product: MatrixRecord) -> tuple[Where, Where]:
    """The texts of the left and the right factor."""
    left, right = (
        product.arguments[side].where if side in product.arguments else Where() for side in ("left", "right")
    )
    return (right, left) if product.is_transposed else (left, right)


def _in_product(reading: Reading, draw: RecordedDraw, use: MatrixUse) -> Iterator[Fault]:
    text, wrong, swaps, is_certain = reading.text, [], [], False
    products = [each for each in products_in(use.record) if len(each.factors) == 2][:_MOST_DRAWS]
    for product in products:
        left, right = product.factors
        left_where, right_where = _operands(product)
        if len(left.factors) == 2 and _rank(left.factors[0]) == _PROJECTION:  # as in projection * model * view
            left, left_where = left.factors[1], _operands(left)[1]
        names = text[left_where], text[right_where]
        if _is_misordered(left, right, names):
            wrong.append(product)
            swaps.append(text.swapped(left_where, right_where))
            is_certain = is_certain or _is_certain(left, right, names)
    if not wrong:
        yield from _turn_after_move(reading, draw, products)
        return
    ranks = {
        text[where]: _rank(factor, text[where])
        for product in products
        for factor, where in zip(product.factors, _operands(product), strict=True)
    }
    whole = with_later_factors(text, next(each.where for each in products if _holds(each.where, wrong[0].where)))
    candidates: list[Changes] = [together(swaps), swaps[0]]
    if len(factors_of(text, whole)) > 2:
        in_order = sorted_product(text, whole, lambda factor: _known_or_model(ranks.get(factor)))
        candidates[:0] = [reversed_product(text, whole), in_order]
        if _rank_of_name(text[factors_of(text, whole)[-1]]) != _PROJECTION:
            candidates[:2] = candidates[1::-1]
    candidates.append(_names_in_order(text, wrong[0].where))
    if wrong[0].where == wrong[0].factors[1].where:  # a method that multiplies its matrix in place
        candidates.append(text.moved_before(wrong[0].where, wrong[0].leaves()[0].where))
    has_rows = text.language == "c#" or draw.settings["api"].value == "direct3d"
    acts_first = "projection" if _rank(wrong[0].factors[1]) == _PROJECTION else "view matrix"
    message = f"{text.shown(whole)} applies the {acts_first} too early. {_ROW_RULE if has_rows else _RULE}"
    edits = [Edit("Multiply in the right order", changes) for changes in candidates]
    yield Fault(_CODE, message, wrong[0].where, edits, reading.draws, is_suspicion=not is_certain)


def _names_in_order(text: ProgramText, where: Where) -> Changes:
    """For a product that is written as calls, such as `model.mul(view).mul(projection)`."""
    statement = text.statement(where)
    start = text[statement].find("=") + 1
    words = re.compile(r"(?<![\w.])(?:(?:this|self)\.)?\w+(?=\s*[,)]|\.(?i:mul))").finditer(text[statement], start)
    places = [text.part(statement, *word.span()) for word in words if _rank_of_name(word[0]) is not None]
    names = sorted((text[place] for place in places), key=lambda name: _known_or_model(_rank_of_name(name)))
    return together(replaced(place, name) for place, name in zip(places, names, strict=True))


def _known_or_model(rank: int | None) -> int:
    return _MODEL if rank is None else rank


def _holds(outer: Where, inner: Where) -> bool:
    starts_before = (outer.start or 0) <= (inner.start or 0)
    return outer.file == inner.file and starts_before and (outer.end or 0) >= (inner.end or 0)


def _swings(left: MatrixRecord, right: MatrixRecord) -> bool:
    """Whether a turn or a scale acts on a translation along z, which is how a camera steps back."""
    is_linear = not left.factors and not left.matrix[:3, 3].any() and not is_projection(left) and not is_view(left)
    return is_linear and not is_stand_in(left) and is_translation(right) and right.matrix[2, 3] < 0


def _swing_fault(draw: RecordedDraw, where: Where, changes: Changes) -> Fault:
    message = (
        "The turn or scale acts after the translation, so it moves the object about the eye and not in its place. The"
        " matrix that is multiplied in last acts first."
    )
    return Fault(_CODE, message, where, [Edit("Translate first", changes)], [draw], is_suspicion=True)


def _turn_after_move(reading: Reading, draw: RecordedDraw, products: list[MatrixRecord]) -> Iterator[Fault]:
    text = reading.text
    if any(is_view(link.record) for link in links_of(draw)):
        return
    for product in products:
        left, right = product.factors
        if _swings(left, right):
            in_place = text.swapped(*_operands(product)) if product.where != right.where else ()
            yield _swing_fault(draw, product.where, in_place or text.moved_before(right.where, left.where))


def _on_stack(reading: Reading, draw: RecordedDraw, use: MatrixUse) -> Iterator[Fault]:
    text = reading.text
    links = [link for link in links_of(draw) if link.use is use and link.record.where.is_known]
    for index, link in enumerate(links):
        earlier = [each for each in links[:index] if _is_misordered(each.record, link.record, ("", ""))]
        if earlier:
            yield _called_too_late(reading, link, earlier)
            return
    if not any(is_view(link.record) for link in links):
        for left, right in pairwise(links[:4]):
            if _swings(left.record, right.record):
                yield _swing_fault(draw, right.where, text.moved_before(right.where, links[0].where))


def _called_too_late(reading: Reading, link: Link, earlier: list[Link]) -> Fault:
    message = (
        f"{link.record.maker or 'This'} comes after the {earlier[0].record.maker} of {earlier[0].where.label}. The"
        " last call acts on a vertex first, so call the projection, then the camera, then the model's transforms."
    )
    edit = Edit("Make this call first", reading.text.moved_before(link.where, earlier[0].where))
    is_certain = any(_is_certain(each.record, link.record, ("", "")) for each in earlier)
    return Fault(_CODE, message, link.where, [edit], reading.draws, is_suspicion=not is_certain)
