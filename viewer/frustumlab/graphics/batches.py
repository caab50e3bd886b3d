"""Groups a pass's draws into batches, for gpu.py to draw. Many small draws in a row become one, in the same order."""

from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Indices, Mask, Matrix4, Point3
from frustumlab.geometry.linalg import allow_nan
from frustumlab.geometry.mesh import POINT_SIZE, Mesh, unindexed_mesh
from frustumlab.geometry.texturing import NO_IMAGE, TextureImage, checkerboard
from frustumlab.scene.blocks import Block, split_into_blocks
from frustumlab.scene.draw import Draw, RenderPass
from frustumlab.scene.draw_order import drawn_edge_line_counts, drawn_primitive_counts
from frustumlab.scene.frame import Frame
from frustumlab.scene.loaded_dataset import PlacedMesh

_FEWEST_TO_MERGE = 16
_MOST_PRIMITIVES_TO_MERGE = 500  # beyond this, moving a draw's vertices in numpy costs more than its own call
_LARGEST_MERGED_COORDINATE = 1e30
_MOST_LARGE_POINTS = 5000
_NO_SIDES = np.zeros(0, int)


@dataclass(frozen=True, eq=False)
class Batch:
    """What one call draws: a single draw as it is, or several as one mesh."""

    mesh: Mesh
    count: int  # how many of its primitives are drawn
    edge_sides: Indices  # the mesh's sides that lie on edge lines, numbered as in Topology
    edge_side_count: int  # how many of those are drawn
    model: Matrix4
    color: str | None  # None is the mesh's own
    front_sign: int
    centre: Point3  # in the mesh's space; the shader takes derivatives of the offset from here
    first: int = 0  # the first primitive that is drawn
    first_edge_side: int = 0
    is_double_sided: bool = False  # and so drawn without culling
    image: TextureImage | None = None
    point_size: float = POINT_SIZE

    @property
    def size(self) -> float:
        """The length by which that offset is divided, to keep its derivatives within float range."""
        return linalg.length(self.mesh.bounds[1] - self.mesh.bounds[0]) or 1.0

    @property
    def from_local(self) -> Matrix4:
        """The matrix from the shader's `v_local` to the mesh's space."""
        return np.asarray(linalg.translation(self.centre) @ linalg.scaling(self.size, self.size, self.size))


def batches_of(frame: Frame, render_pass: RenderPass) -> list[Batch]:
    """The pass's batches in draw order, as far as the draw-order slider lets them through."""
    draws = render_pass.draws
    counts, line_counts = drawn_primitive_counts(frame, render_pass), drawn_edge_line_counts(frame, render_pass)
    # A GPU's floats are most exact near 0, so merged vertices are given relative to the eye.
    eye = linalg.inverse(render_pass.camera.view)[:3, 3]
    origin = eye if np.abs(eye).max() < _LARGEST_MERGED_COORDINATE else np.zeros(3)
    batches = []
    start = 0
    for can_merge, run in groupby(_can_merge(draws).tolist()):
        stop = start + len(list(run))
        if can_merge and stop - start >= _FEWEST_TO_MERGE:
            for block in split_into_blocks(draws[start:stop], counts[start:stop]):
                first = start + block.first_draw
                batches.append(_merged(block, line_counts[first : first + len(block.draws)], origin))
        else:
            for index in range(start, stop):
                if counts[index]:
                    batch = _single(draws[index], counts[index], line_counts[index])
                    parts = _split_by_sidedness(batch) if _escapes_culling(draws[index]) else [batch]
                    batches += [each for part in parts for each in _with_images(part, draws[index])]
        start = stop
    return batches


def plain_batch(placed: PlacedMesh, color: str | None, count: int) -> Batch:
    """The batch for a mesh that is no object, such as a dataset's points."""
    mesh = placed.mesh
    image = mesh.texturing.images[0] if mesh.texturing else None
    size = POINT_SIZE + 1 if mesh.primitive_count <= _MOST_LARGE_POINTS else POINT_SIZE
    return Batch(mesh, count, _NO_SIDES, 0, placed.model, color, 1, np.zeros(3), image=image, point_size=size)


@allow_nan
def _can_merge(draws: list[Draw]) -> Mask:
    """For each draw: whether it is small and plain, its matrix needs no divide, and its vertices fit a float."""
    if len(draws) < _FEWEST_TO_MERGE:
        return np.zeros(len(draws), bool)
    models, bounds = np.array([draw.model for draw in draws]), np.array([draw.mesh.bounds for draw in draws])
    is_small = np.array([draw.mesh.primitive_count <= _MOST_PRIMITIVES_TO_MERGE for draw in draws])
    is_plain = np.array([draw.object.texture == "none" and not _escapes_culling(draw) for draw in draws])
    largest = np.abs(models).max(axis=(1, 2)) * (1 + np.abs(bounds).max(axis=(1, 2)))
    is_affine = (models[:, 3] == (0, 0, 0, 1)).all(axis=1)
    return np.asarray(is_small & is_plain & is_affine & (largest < _LARGEST_MERGED_COORDINATE))


def _single(draw: Draw, count: int, line_count: int) -> Batch:
    mesh, sides, side_count = draw.mesh, _NO_SIDES, 0
    if line_count:
        sides, side_count = mesh.topology.line_sides, int(mesh.topology.line_starts[line_count])
    return Batch(
        mesh, count, sides, side_count, draw.model, draw.object.color, draw.front_sign, mesh.bounds.mean(axis=0)
    )


def _escapes_culling(draw: Draw) -> bool:
    return draw.mesh.double_sided is not None and draw.state.cull != "none"


def _split_by_sidedness(batch: Batch) -> list[Batch]:
    """A batch for each run of triangles, and of edge sides, that are all double-sided or all not."""
    is_double_sided = batch.mesh.is_double_sided
    faces = [
        replace(batch, first=first, count=count, edge_side_count=0, is_double_sided=value)
        for first, count, value in _runs(is_double_sided[: batch.count])
    ]
    edges = [
        replace(batch, count=0, first_edge_side=first, edge_side_count=count, is_double_sided=value)
        for first, count, value in _runs(is_double_sided[batch.edge_sides[: batch.edge_side_count] // 3])
    ]
    return faces + edges


def _with_images(batch: Batch, draw: Draw) -> list[Batch]:
    """A batch for each run of its triangles that have one image, and then one for its edge lines."""
    texture, texturing = draw.object.texture, draw.mesh.texturing
    if texture == "checker" and draw.is_triangles:
        return [replace(batch, image=checkerboard())]
    if texture != "model" or texturing is None:
        return [batch]
    faces = []
    for first, count, place in _runs(texturing.face_images[batch.first : batch.first + batch.count]):
        image = None if place == NO_IMAGE else texturing.images[place]
        faces.append(replace(batch, first=batch.first + first, count=count, edge_side_count=0, image=image))
    return [*faces, replace(batch, count=0)]


def _runs(values: Mask | Indices) -> list[tuple[int, int, Any]]:
    """The start, length and value of each run of equal values."""
    bounds = [0, *(np.flatnonzero(values[1:] != values[:-1]) + 1).tolist(), len(values)]
    return [(start, stop - start, values[start].item()) for start, stop in pairwise(bounds) if stop > start]


def _merged(block: Block, line_counts: list[int], origin: Point3) -> Batch:
    corners = block.corners_world(slice(None))[..., :3] - origin
    colors = block.corner_colors
    sides = _merged_edge_sides(block, line_counts)
    if block.primitive == "triangles":
        # One call has one front face, so clockwise draws have their corners turned round, and with them their sides.
        is_turned = block.front_signs[block.owners] < 0
        for by_corner in (corners, colors):
            by_corner[is_turned] = by_corner[is_turned][:, (0, 2, 1)]
        triangle, side = np.divmod(sides, 3)
        sides = 3 * triangle + np.where(is_turned[triangle], 2 - side, side)
    mesh = unindexed_mesh(corners.reshape(-1, 3), colors.reshape(-1, 3), block.primitive)
    return Batch(mesh, mesh.primitive_count, sides, len(sides), linalg.translation(origin), None, 1, np.zeros(3))


def _merged_edge_sides(block: Block, line_counts: list[int]) -> Indices:
    parts = [
        draw.mesh.topology.line_sides[: draw.mesh.topology.line_starts[count]] if count else _NO_SIDES
        for draw, count in zip(block.draws, line_counts, strict=True)
    ]
    first_triangles = np.cumsum(block.counts) - block.counts
    return np.asarray(np.concatenate(parts) + 3 * np.repeat(first_triangles, [len(part) for part in parts]))
