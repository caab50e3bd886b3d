"""A rasteriser for a grid of samples. It keeps what a GPU throws away: clipped and culled fragments.

coverage.py derives which samples a primitive covers. Here each of those becomes a fragment, with its depth.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

import numpy as np

from frustumlab.analysis.coverage import COVER_BY_PRIMITIVE, Coverage
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.common.errors import Progress, no_progress
from frustumlab.geometry.arrays import Bounds2, Colors, Floats, Indices, Mask, MatrixRows, Points2, Points3, Table
from frustumlab.geometry.image_size import Box
from frustumlab.geometry.linalg import allow_nan
from frustumlab.scene.blocks import Block, split_into_blocks
from frustumlab.scene.draw import RenderPass
from frustumlab.scene.draw_order import drawn_primitive_counts
from frustumlab.scene.frame import Frame

_NUDGE_PIXELS = (1.3e-5, 0.7e-5)  # a sample exactly on a shared edge would land in both triangles, or neither


class TooManyFragments(Exception):
    pass


@dataclass(frozen=True)
class Grid:
    """Evenly spaced samples of the image, numbered row by row."""

    first: tuple[float, float]  # in window coordinates
    step: float = 1.0  # in pixels
    columns: int = 1
    rows: int = 1

    @property
    def count(self) -> int:
        return self.columns * self.rows

    def window(self, samples: Indices) -> Points2:
        """The window coordinates of these samples."""
        return np.asarray(np.column_stack([samples % self.columns, samples // self.columns]) * self.step + self.first)

    def is_in(self, box: Box) -> Mask:
        """For each sample, whether it lies in this box."""
        offsets = self.window(np.arange(self.count)) - box[:2]
        return np.asarray(((offsets >= 0) & (offsets < box[2:])).all(axis=1))

    def limits_in(self, box: Box) -> Bounds2:
        """The first and the last column and row that lie in this box."""
        first = np.ceil((np.array(box[:2]) - self.first) / self.step)
        last = np.ceil((np.add(box[:2], box[2:]) - self.first) / self.step) - 1
        return np.array([np.maximum(first, 0), np.minimum(last, (self.columns - 1, self.rows - 1))])


@dataclass(frozen=True, eq=False)
class Fragments:
    """One entry for each place where a primitive covers a sample: sample by sample, and then in draw order."""

    sample: Indices
    pass_index: Indices
    draw: Indices  # counted through the passes that were rasterised
    primitive: Indices  # within its mesh
    weights: Table  # of the three corners; a line has two and a point one, and the rest are 0
    point_eye: Points3
    normal_eye: Points3  # NaN for lines and points
    color: Colors
    depth: Floats  # window depth; outside 0..1 where near or far clips it
    is_front: Mask
    is_culled: Mask

    def __len__(self) -> int:
        return len(self.sample)

    def select(self, fragment_indices: Indices | Mask) -> "Fragments":
        return Fragments(*(getattr(self, field.name)[fragment_indices] for field in fields(self)))


@allow_nan
def rasterise(
    frame: Frame, passes: Sequence[RenderPass], grid: Grid, most: float = math.inf, progress: Progress = no_progress
) -> Fragments:
    """The fragments of these of the frame's passes. Raises TooManyFragments once there are more than `most`."""
    parts = [_no_fragments()]
    first_draw = count = 0
    for render_pass in passes:
        for part in _rasterise_pass(frame, render_pass, first_draw, grid, progress):
            parts.append(part)
            count += len(part)
            if count > most:
                raise TooManyFragments
        first_draw += len(render_pass.draws)
    order = np.argsort(np.concatenate([part.sample for part in parts]), kind="stable")
    columns = (np.concatenate([getattr(part, field.name) for part in parts])[order] for field in fields(Fragments))
    return Fragments(*columns)


def _no_fragments() -> Fragments:
    indices, triples, flags = np.zeros(0, int), np.zeros((0, 3)), np.zeros(0, bool)
    colors = np.zeros((0, 3), np.uint8)
    return Fragments(indices, indices, indices, indices, triples, triples, triples, colors, np.zeros(0), flags, flags)


def _rasterise_pass(
    frame: Frame, render_pass: RenderPass, first_draw: int, grid: Grid, progress: Progress
) -> Iterator[Fragments]:
    camera = render_pass.camera
    limits = grid.limits_in(camera.viewport)
    if not camera.is_finite or (limits[1] < limits[0]).any():
        return
    world_to_grid = _clip_to_grid(camera, grid) @ camera.world_to_clip
    counts = drawn_primitive_counts(frame, render_pass)
    done = 0
    for block in split_into_blocks(render_pass.draws, counts):
        progress(done / sum(counts))
        done += sum(block.counts)
        for coverage in COVER_BY_PRIMITIVE[block.primitive](block.transformed(world_to_grid), limits, grid.step):
            if len(coverage.primitive):
                yield _fragments(render_pass, block, coverage, first_draw, grid)


def _clip_to_grid(camera: DrawCamera, grid: Grid) -> MatrixRows:
    """The viewport transform, and then the shift and scale to columns and rows, all before the divide by w."""
    left, top, width, height = camera.viewport
    first_x, first_y = np.add(grid.first, _NUDGE_PIXELS)
    return np.array(
        [
            [width / 2, 0, 0, left + width / 2 - first_x],
            [0, -height / 2, 0, top + height / 2 - first_y],
            [0, 0, 0, grid.step],
        ]
    )


def _fragments(render_pass: RenderPass, block: Block, coverage: Coverage, first_draw: int, grid: Grid) -> Fragments:
    camera, which = render_pass.camera, coverage.primitive
    corners_world = block.corners_world(which)
    point_world = np.einsum("fk,fki->fi", coverage.weights, corners_world)
    point_eye = point_world @ camera.view.T
    # In the API's own range: going through -1..1 would round away a reversed depth near 0.
    z, w = (point_eye @ camera.projection[2:].T).T
    depth = z / w if camera.rules.zero_to_one else (z / w + 1) / 2

    normal = np.full((len(which), 3), np.nan)
    is_front, is_culled = coverage.is_counterclockwise, np.zeros(len(which), bool)
    if block.primitive == "triangles":
        a, b, c = (corners_world[..., :3] / corners_world[..., 3:]).transpose(1, 0, 2)
        normal = np.cross((b - a) @ camera.view[:3, :3].T, (c - a) @ camera.view[:3, :3].T)
        normal /= np.sqrt(np.einsum("fi,fi->f", normal, normal))[:, None]
        is_front = coverage.is_counterclockwise == (block.front_signs[block.owners[which]] > 0)
        is_culled = render_pass.state.is_culled(is_front) & ~block.is_double_sided[which]
    return Fragments(
        sample=coverage.row * grid.columns + coverage.column,
        pass_index=np.full(len(which), render_pass.index),
        draw=first_draw + block.first_draw + block.owners[which],
        primitive=block.primitive_indices[which],
        weights=np.pad(coverage.weights, ((0, 0), (0, 3 - coverage.weights.shape[1]))),
        point_eye=point_eye[:, :3] / point_world[:, 3:],
        normal_eye=normal,
        color=np.einsum("fk,fki->fi", coverage.weights, block.corner_colors[which]).round().astype(np.uint8),
        depth=depth,
        is_front=is_front,
        is_culled=is_culled,
    )
