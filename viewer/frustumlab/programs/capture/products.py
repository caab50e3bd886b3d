"""Takes apart the matrices that a program multiplied itself, such as a lone MVP, into a projection and the rest.

In perspective, M = P A with A affine, and

        | a  0  0  0 |                       | a A₀           |
    P = | 0  b  0  0 |    so M has the rows  | b A₁           |
        | 0  0  c  d |                       | c A₂ + (0 0 0 d) |
        | 0  0 -1  0 |                       | -A₂            |

The last two give c and d, and so near and far, whatever A is. The first two give a and b only if A keeps shapes. So
all draws with the same near and far are taken to share one projection: that of the draw which suits it best.

A product that mirrors is taken to be left-handed, which negates P's third column.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from frustumlab.camera.product import split_product
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.machine.recording import MatrixUse, RecordedDraw, RecordedFrame
from frustumlab.programs.machine.records import is_affine, role_by_name
from frustumlab.programs.machine.to_scene.chains import is_bare
from frustumlab.programs.matrix_log import MatrixRecord

_FLOAT_ERROR = 1e-6  # relative, in a product of 32-bit floats
_MOST_TRIED = 50  # of the products that share a projection
_USUAL_ASPECTS = (1, 5 / 4, 4 / 3, 3 / 2, 16 / 10, 16 / 9)
_WIDEST_WINDOW = 2.5


@dataclass(frozen=True, eq=False)
class _Product:
    matrix: Matrix4
    viewport_size: tuple[int, int]

    @property
    def aspect(self) -> float:
        return self.viewport_size[0] / self.viewport_size[1]


def is_lone_product(use: MatrixUse) -> bool:
    """Whether it is a uniform that holds a projection times more, by its name or its numbers."""
    matrix, named = use.record.matrix, role_by_name(use.name)
    if use.upload is None or use.record.role != "other" or not linalg.is_finite(matrix) or linalg.is_singular(matrix):
        return False
    if named in ("mvp", "view-projection"):
        return not is_bare(matrix) or is_affine(matrix) or abs(matrix[3, 3]) not in (0, 1)
    if is_affine(matrix):
        return named is None and bool(np.linalg.det(matrix) < 0)  # an orthographic projection turns z over
    return _depth_row(matrix) is not None and not is_bare(matrix)


def with_products_split(frame: RecordedFrame) -> RecordedFrame:
    """Each lone product gets two factors, if it has the form of a projection times an affine matrix."""
    products: dict[RecordedDraw, _Product] = {}
    for draw in frame.draws:
        if draw.chain and is_lone_product(draw.chain[0]):
            width, height = (draw.settings["viewport"].value or frame.window_size)[-2:]
            products[draw] = _Product(draw.chain[0].record.matrix, (max(width, 1), max(height, 1)))
    projections = _projections(list(products.values()))
    split = {draw: _split(draw, projections[each]) for draw, each in products.items() if each in projections}
    events = (split.get(event, event) if isinstance(event, RecordedDraw) else event for event in frame.events)
    return replace(frame, events=tuple(events))


def _split(draw: RecordedDraw, projection: Matrix4) -> RecordedDraw:
    use = draw.chain[0]
    product, rest = use.record.matrix, np.eye(4)
    rows = [0, 1, 2] if is_affine(projection) else [0, 1, 3]  # so that rounding moves no pixel, only its depth
    rest[:3] = np.linalg.solve(projection[rows, :3], product[rows] - projection[rows, 3:] * rest[3])
    factors = MatrixRecord(projection, "projection", use.record.where), MatrixRecord(rest, "other", use.record.where)
    record = replace(use.record, role="product", factors=factors)
    return replace(draw, chain=(replace(use, record=record), *draw.chain[1:]))


def _projections(products: list[_Product]) -> dict[_Product, Matrix4]:
    groups: list[tuple[tuple[float, float] | None, list[_Product]]] = []
    for product in products:
        row = _depth_row(product.matrix)
        if row is None and not is_affine(product.matrix):
            continue
        group = next((each for own, each in groups if _belongs(product, row, each[0], own)), None)
        if group is None:
            groups.append((row, group := []))
        group.append(product)
    chosen = [(_perspective(group, row) if row else _orthographic(group), group) for row, group in groups]
    return {product: projection for projection, group in chosen for product in group}


def _belongs(
    product: _Product, row: tuple[float, float] | None, first: _Product, first_row: tuple[float, float] | None
) -> bool:
    if product.viewport_size != first.viewport_size or (row is None) != (first_row is None):
        return False
    if row is None or first_row is None:
        return _is_flat(product.matrix) == _is_flat(first.matrix)
    slack = 10 * _FLOAT_ERROR * (abs(product.matrix[2, 3]) + abs(first.matrix[2, 3]) + abs(row[1]))
    return abs(row[0] - first_row[0]) < 10 * _FLOAT_ERROR * max(abs(row[0]), 1) and abs(row[1] - first_row[1]) <= slack


def _depth_row(product: Matrix4) -> tuple[float, float] | None:
    """c and d; None if the last two rows are not those of a perspective projection's product."""
    z_row, w_row = product[2, :3], product[3, :3]
    if is_affine(product) or not w_row.any():
        return None
    c = -float(z_row @ w_row / (w_row @ w_row))
    if linalg.length(z_row + c * w_row) > 100 * _FLOAT_ERROR * linalg.length(z_row):
        return None
    return c, float(product[2, 3] + c * product[3, 3])


def _perspective(group: list[_Product], depth_row: tuple[float, float]) -> Matrix4:
    projection = np.zeros((4, 4))
    projection[2:, 2:] = depth_row, (-1, 0)
    if (fitting := _best_projection(group)) is None:
        matrix = group[0].matrix
        focal = linalg.length(np.cross(matrix[1, :3], matrix[3, :3])) / linalg.length(matrix[3, :3]) ** 2
        fitting = np.diag([focal / group[0].aspect, focal, 0, 0])
    projection[0, 0], projection[1, 1] = abs(fitting[0, 0]), abs(fitting[1, 1])
    projection = _with_corner_left_at_one(projection)
    if sum(np.linalg.det(each.matrix[[0, 1, 3], :3]) > 0 for each in group) > len(group) / 2:
        projection[:, 2] *= -1
    return projection


def _orthographic(group: list[_Product]) -> Matrix4:
    """A flat object's size cannot be told from the box's, so its box is the viewport in pixels."""
    matrix, (width, height) = group[0].matrix, group[0].viewport_size
    fitting = None if _is_flat(matrix) else _best_projection(group)
    if fitting is not None:
        return fitting
    up = math.copysign(1, np.linalg.det(matrix[:2, :2])) if _is_flat(matrix) else 1
    projection = np.diag([2 / width, 2 * up / height, -1, 1])
    projection[:2, 3] = -1, -up
    return projection


def _best_projection(group: list[_Product]) -> Matrix4 | None:
    """That of a draw whose object keeps its shape. A wrong aspect is believed only if a stretch is less likely."""
    believed = None
    for product in group[:_MOST_TRIED]:
        split = next(split_product(product.matrix, _FLOAT_ERROR * np.abs(product.matrix)), None)
        if split is None or np.abs(split.projection[[0, 0, 1], [1, 2, 2]]).max() > 1e-3:
            continue
        aspect, (width, height) = abs(split.projection[1, 1] / split.projection[0, 0]), product.viewport_size
        if math.isclose(aspect, product.aspect, rel_tol=0.015):
            return split.projection
        # A stretch along an axis of the object that is not also the picture's would have skewed it.
        is_turned = np.abs(split.view[:2, :3]).max(axis=1) < 0.999
        slips = (*_USUAL_ASPECTS, height / width) if is_turned.any() else (height / width,)
        is_slip = any(math.isclose(aspect, each, rel_tol=1e-3) for each in slips)
        is_of_some_window = is_turned.all() and 1 / _WIDEST_WINDOW < aspect < _WIDEST_WINDOW
        if believed is None and (is_slip or is_of_some_window):
            believed = split.projection
    return believed


def _is_flat(product: Matrix4) -> bool:
    """Whether it looks straight along z."""
    return not product[:2, 2].any() and not product[2, :2].any()


def _with_corner_left_at_one(projection: Matrix4) -> Matrix4:
    """A projection that starts from the identity often keeps its last cell at 1, so that w = 1 - z.

    In a product, that is the same as an eye one step back, with other planes. It shows only in that near and far are
    round numbers with that cell at 1, and are not with it at 0.
    """
    slipped = projection.copy()
    slipped[2, 3] -= projection[2, 2]
    slipped[3, 3] = 1
    return slipped if _has_round_planes(slipped) and not _has_round_planes(projection) else projection


def _has_round_planes(projection: Matrix4) -> bool:
    c, d = projection[2, 2:]
    near, far = d / (c - 1), d / (c + 1)
    if not 0 < near < far < 1e4 * near:
        return False
    slacks = {near: 1e-4, far: 1e-4 + _FLOAT_ERROR * far / near}
    return all(math.isclose(plane, float(f"{plane:.2g}"), rel_tol=slack) for plane, slack in slacks.items())
