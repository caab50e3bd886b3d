"""The matrices that a draw's vertices go through, taken apart, and what each of them evidently is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from frustumlab.camera.view_repair import has_translation_in_last_row
from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.machine.recording import MatrixUse, RecordedDraw
from frustumlab.programs.machine.records import UNKNOWN_MAKER, role_by_name, starts_with_simple_perspective
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Where


@dataclass(frozen=True, eq=False)
class Link:
    """A matrix that is no product, and the use that it is a part of."""

    record: MatrixRecord
    use: MatrixUse

    @property
    def where(self) -> Where:
        """Where it was made, or failing that, where it was handed to GL."""
        if self.record.where.is_known:
            return self.record.where
        return self.use.upload.where if self.use.upload else self.use.record.where


def uses_of(draw: RecordedDraw) -> tuple[MatrixUse, ...]:
    return draw.position.written_chain if draw.position and draw.position.written_chain else draw.chain


def links_of(draw: RecordedDraw) -> list[Link]:
    """From left to right, without identities, but with the stand-ins for matrices that are not known."""
    return [
        Link(leaf, use)
        for use in uses_of(draw)
        for leaf in use.record.leaves()
        if leaf.role in ("projection", "view") or leaf.assumptions or not leaf.is_identity
    ]


def products_in(record: MatrixRecord) -> Iterator[MatrixRecord]:
    """The products that it is made of, the outermost first."""
    pending = [record]
    while pending:
        product = pending.pop()
        if product.factors:
            yield product
            pending += product.factors


def is_stand_in(record: MatrixRecord) -> bool:
    return record.maker == UNKNOWN_MAKER


def has_perspective_shape(matrix: Matrix4) -> bool:
    """Whether w comes from z alone, and x and y are only scaled."""
    return bool(matrix[3, 2] and not matrix[3, :2].any() and not matrix[2, :2].any() and not matrix[1, 0])


def has_simple_perspective(draw: RecordedDraw) -> bool:
    return starts_with_simple_perspective([link.record for link in links_of(draw)])


def is_projection(record: MatrixRecord) -> bool:
    if record.role != "other":
        return record.role == "projection"
    is_named = {"near", "far"} <= record.arguments.keys() or {"left", "top"} <= record.arguments.keys()
    return is_named or (has_perspective_shape(record.matrix) and not has_translation_in_last_row(record.matrix))


def is_view(record: MatrixRecord) -> bool:
    return record.role == "view" or (record.role == "other" and {"eye", "target"} <= record.arguments.keys())


def is_translation(record: MatrixRecord) -> bool:
    matrix = record.matrix
    return bool(np.array_equal(matrix[:, :3], np.eye(4, 3)) and matrix[:3, 3].any())


def projection_link(draws: Iterable[RecordedDraw]) -> Link | None:
    """The first that is one by its making or its form, or else by where it was put."""
    named = None
    for link in (link for draw in draws for link in links_of(draw)):
        if is_projection(link.record):
            return link
        if named is None and link.record.role == "other" and role_by_name(link.use.name) == "projection":
            named = link
    return named


def view_link(draws: Iterable[RecordedDraw]) -> Link | None:
    """The first draw's look-at, or else the first matrix after its projection that moves anything."""
    for draw in draws:
        links = [link for link in links_of(draw) if not is_projection(link.record)]
        moving = (link for link in links if link.record.matrix[:3, 3].any())
        named = (link for link in links if link.use.name == "view")
        return next((link for link in links if is_view(link.record)), next(named, next(moving, None)))
    return None
