"""Splits each draw's chain of matrices into projection, view and model. Their product stays as it was."""

from dataclasses import dataclass, replace
from itertools import groupby, takewhile

import numpy as np

from frustumlab.camera.product import split_product
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4
from frustumlab.programs.machine.recording import RecordedDraw
from frustumlab.programs.machine.records import (
    UNKNOWN_MAKER,
    is_affine,
    is_identity,
    is_rigid,
    product_of,
    role_by_name,
    starts_with_simple_perspective,
)
from frustumlab.programs.machine.to_scene.scene_origins import Factor

_FLOAT_ERROR = 1e-6  # relative, in a product of 32-bit floats
_ZERO_IN_A_PROJECTION = np.array([[0, 1, 0, 0], [1, 0, 0, 0], [1, 1, 0, 0], [1, 1, 0, 0]], bool)

Factors = tuple[Factor, ...]


@dataclass(frozen=True, eq=False)
class SplitChain:
    draw: RecordedDraw
    projection: Factors
    view: Factors
    model: Factors


def matrix_of(factors: Factors) -> Matrix4:
    return product_of(factor.record.matrix for factor in factors)


def is_unknown(factors: Factors) -> bool:
    return any(factor.record.maker == UNKNOWN_MAKER for factor in factors)


def split_chains(draws: list[RecordedDraw]) -> list[SplitChain]:
    chains = []
    found: list[Matrix4] = []  # the projections that were split off lone products
    for draw in draws:
        factors = tuple(Factor(leaf, use) for use in draw.chain for leaf in use.record.leaves())
        if starts_with_simple_perspective([factor.record for factor in factors]):
            factors = _split_simple_perspective(factors[0]) + factors[1:]
        count = _projection_length(factors)
        projection, rest = factors[:count], factors[count:]
        if len(projection) == 1 and (parts := _split_lone_product(projection[0], found)):
            projection, rest = parts[:1], parts[1:] + rest
        chains.append(SplitChain(draw, projection, (), tuple(filter(_matters, rest))))
    runs = groupby(chains, lambda each: (matrix_of(each.projection).tobytes(), each.draw.settings["viewport"].value))
    return [chain for _, run in runs for chain in _with_views(list(run))]


def _matters(factor: Factor) -> bool:
    record = factor.record
    return record.role == "view" or bool(record.assumptions) or not record.is_identity


def _projection_length(factors: Factors) -> int:
    """How many factors from the left make the projection: up to the last that is one, by its role or its looks."""
    by_role = [index for index, factor in enumerate(factors) if factor.record.role == "projection"]
    if by_role:
        return by_role[-1] + 1
    by_looks = [index for index, factor in enumerate(factors) if _looks_like_projection(factor, index)]
    # A later one is a model or a view that was transposed, unless it has a projection's very form.
    by_form = [
        index
        for index in by_looks
        if not is_affine(factors[index].record.matrix) and is_bare(factors[index].record.matrix)
    ]
    if by_looks:
        return max([by_looks[0], *by_form]) + 1
    return int(bool(factors) and _named_role(factors[0]) == "projection" and factors[0].record.role == "other")


def _looks_like_projection(factor: Factor, index: int) -> bool:
    matrix, named = factor.record.matrix, _named_role(factor)
    if factor.record.role != "other" or is_identity(matrix):
        return False
    if named == "projection" and not is_rigid(matrix):
        return True
    if not is_affine(matrix):
        return named not in ("model", "view") or (matrix[3, 3] == 0 and is_bare(factor.record.matrix))
    if index > 0 or is_rigid(matrix):
        return False
    turns_z_over = bool(np.linalg.det(matrix) < 0)  # as an orthographic projection does
    return named in ("mvp", "view-projection") or (turns_z_over and factor.use.source != "stack")


def _named_role(factor: Factor) -> str | None:
    return None if factor.use.source in ("shader", "position") else role_by_name(factor.use.name)


def is_bare(matrix: Matrix4) -> bool:
    """Whether it has zeros where every projection has them, transposed or not."""
    return not matrix[_ZERO_IN_A_PROJECTION].any() or not matrix.T[_ZERO_IN_A_PROJECTION].any()


def _split_simple_perspective(factor: Factor) -> Factors:
    """A projection and a view, for a matrix that makes w = 1 + k z. Its eye is where w is 0, at z = -1 / k."""
    matrix = factor.record.matrix
    k, (x_sign, y_sign) = matrix[3, 2], np.sign(matrix.diagonal()[:2])
    half_turn = np.diag([x_sign, y_sign, x_sign * y_sign, 1])  # which keeps the projection from mirroring
    view = half_turn.copy()
    view[2, 3] = half_turn[2, 2] / k
    projection = matrix @ linalg.inverse(view) / abs(k)
    projection[3] = 0, 0, np.sign(projection[3, 2]), 0
    return (
        replace(factor, record=replace(factor.record, matrix=projection, role="projection", cell_writes={})),
        replace(factor, record=replace(factor.record, matrix=view, role="view", cell_writes={})),
    )


def _split_lone_product(factor: Factor, found: list[Matrix4]) -> Factors:
    """A projection and the rest, for a matrix of which only the numbers are known; nothing if it is no product."""
    matrix = factor.record.matrix
    if factor.record.role != "other" or not linalg.is_finite(matrix) or linalg.is_singular(matrix):
        return ()
    projection = next((each for each in found if _is_factor(each, matrix)), None)
    if projection is None:
        # One that has a bare projection's form may be a wrong projection, and must not be explained away.
        is_named_product = _named_role(factor) in ("mvp", "view-projection") and abs(matrix[3, 3]) not in (0, 1)
        if is_bare(factor.record.matrix) and not is_named_product:
            return ()
        split = next(split_product(matrix, _FLOAT_ERROR * np.abs(matrix)), None)
        if split is None or not _is_factor(split.projection, matrix):
            return ()
        projection = split.projection
        found.append(projection)
    rest = linalg.inverse(projection) @ matrix
    rest /= rest[3, 3]
    rest[3, :3] = 0
    return tuple(
        replace(factor, record=replace(factor.record, matrix=part, role="other", cell_writes={}))
        for part in (projection, rest)
    )


def _is_factor(projection: Matrix4, product: Matrix4) -> bool:
    """Whether the product is this projection times a positive multiple of an affine matrix."""
    rest = linalg.inverse(projection) @ product
    if is_affine(projection) and np.linalg.det(rest[:3, :3]) < 0:
        return False
    return bool(rest[3, 3] > 0 and np.abs(rest[3, :3]).max() < 1e-4 * rest[3, 3])


def _with_views(chains: list[SplitChain]) -> list[SplitChain]:
    """For a run of draws with one projection, whose views are still part of their models."""
    shared = len(chains[0].model)
    for chain in chains[1:]:
        pairs = zip(chains[0].model[:shared], chain.model, strict=False)
        shared = len(list(takewhile(lambda pair: np.array_equal(pair[0].record.matrix, pair[1].record.matrix), pairs)))
    is_one_object = all(len(chain.model) == shared for chain in chains)
    lengths = [_view_length(chain.model, shared, is_one_object) for chain in chains]
    return [
        replace(chain, view=chain.model[:length], model=chain.model[length:])
        for chain, length in zip(chains, lengths, strict=True)
    ]


def _view_length(factors: Factors, shared: int, is_one_object: bool) -> int:
    """How many factors from the left make the view. `shared` of them are the same in all draws of the run."""
    if leading := len(list(takewhile(_is_view, factors))):
        return leading
    if views := [index for index, factor in enumerate(factors[:shared]) if _is_view(factor)]:
        return views[-1] + 1
    rigid = list(takewhile(_could_be_view, factors[:shared]))
    if is_one_object:  # whose own turn cannot be told from the camera's: only a step back is the view
        return int(bool(rigid) and bool(rigid[0].record.matrix[:3, 3].any()))
    return len(rigid)


def _is_view(factor: Factor) -> bool:
    return factor.record.role == "view" or _named_role(factor) == "view"


def _could_be_view(factor: Factor) -> bool:
    return is_rigid(factor.record.matrix) and _named_role(factor) != "model" and factor.record.maker != UNKNOWN_MAKER
