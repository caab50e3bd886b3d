"""What the rasteriser finds for one group of draws, at one moment."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from frustumlab.analysis.depth_test import Fate, run_depth_test
from frustumlab.analysis.rasteriser import Fragments, Grid, TooManyFragments, rasterise
from frustumlab.common.errors import Progress
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Indices, Mask
from frustumlab.geometry.image_size import Box, overlap
from frustumlab.geometry.mesh import POINT_SIZE, QUICK_TRIANGLES
from frustumlab.scene.draw import Draw, RenderPass
from frustumlab.scene.draw_group import DrawGroup
from frustumlab.scene.frame import Frame

_SAMPLES = 12_000
_MOST_FRAGMENTS = 600_000
_MOST_DRAWS_BY_VERTEX = 200  # beyond this, a draw that met no sample is judged by its box


class RasterSample:
    """The group's fragments on a grid over its objects, with their fates.

    Fragment indices point into `fragments`, and draw indices into `group.draws`. A mask has an entry for each fragment.
    """

    def __init__(self, frame: Frame, group: DrawGroup, progress: Progress) -> None:
        self.frame = frame
        self.group = group
        earlier = _passes_left_in_depth_buffer(frame, group)
        passes = earlier + group.passes
        self.grid, fragments = rasterise_within_limit(frame, passes, _grid_over_objects(frame, group), progress)
        outcome = run_depth_test(frame, passes, self.grid, fragments)

        earlier_draws = sum(len(render_pass.draws) for render_pass in earlier)
        is_own = fragments.draw >= earlier_draws
        own = fragments.select(is_own) if earlier_draws else fragments
        self.fragments = replace(own, draw=own.draw - earlier_draws)  # indices into group.draws
        self.fate = outcome.fate[is_own]
        # Samples at which an earlier group is still what shows, though this one has drawn there.
        shows_earlier = np.zeros(self.grid.count, bool)
        shows_earlier[fragments.sample[~is_own & (outcome.fate >= Fate.overwritten)]] = True
        shows_earlier[own.sample[self.fate >= Fate.overwritten]] = False
        self.is_hidden_by_earlier_group = (self.fate == Fate.failed) & shows_earlier[own.sample]
        self.distance = group.camera.distance(own.point_eye)
        self.is_drawn = self.fate >= Fate.failed  # it got as far as the depth test
        # By sample: the fragment that shows when the group is done, or -1.
        self.winner = np.full(self.grid.count, -1)
        visible = np.flatnonzero(self.fate == Fate.visible)
        self.winner[own.sample[visible]] = visible
        self._by_distance = np.lexsort((self.distance, own.sample))

    @cached_property
    def is_kept(self) -> Mask:
        """By sample: whether the group shows there, and no later pass clears it away."""
        is_kept = self.winner >= 0
        for later in self.frame.passes[self.group.passes[-1].index + 1 :]:
            if later.clear and later.clear.color:
                is_kept &= ~self.grid.is_in(later.clear.box(self.frame.size))
        return is_kept

    def nearest(self, among: Mask) -> Indices:
        """For each sample that has any of these fragments, the nearest one."""
        fragment_indices = self._by_distance[among[self._by_distance]]
        return np.asarray(fragment_indices[np.diff(self.fragments.sample[fragment_indices], prepend=-1) != 0])

    def nearest_pairs(self, among: Mask) -> tuple[Indices, Indices]:
        """For each sample that has two or more of these fragments: the nearest, and the one just behind it."""
        fragment_indices = self._by_distance[among[self._by_distance]]
        is_first = np.diff(self.fragments.sample[fragment_indices], prepend=-1) != 0
        places = np.flatnonzero(is_first[:-1] & ~is_first[1:])
        return fragment_indices[places], fragment_indices[places + 1]

    def look_different(self, one: Indices, other: Indices) -> Mask:
        """For pairs of fragments, whether it can be seen which of the two is drawn: by colour or by shading."""
        is_lit = np.array([render_pass.style.lit for render_pass in self.frame.passes])
        one_is_lit, other_is_lit = (
            is_lit[self.fragments.pass_index[fragment_indices]] for fragment_indices in (one, other)
        )
        shades_differ = (one_is_lit != other_is_lit) | (one_is_lit & (self.cosine(one, other) < 0.995))
        return np.asarray((self.fragments.color[one] != self.fragments.color[other]).any(axis=1) | shades_differ)

    def cosine(self, one: Indices, other: Indices) -> Floats:
        """For pairs of fragments, the cosine of the angle between their surfaces."""
        return np.asarray(np.abs((self.fragments.normal_eye[one] * self.fragments.normal_eye[other]).sum(axis=1)))

    def is_in_patch(self, fragment_indices: Indices) -> Mask:
        """Which of these fragments form an area with their neighbours, not just the line where two surfaces meet."""
        is_marked = np.zeros((self.grid.rows + 1, self.grid.columns + 1), bool)
        row, column = np.divmod(self.fragments.sample[fragment_indices], self.grid.columns)
        is_marked[row, column] = True
        return np.asarray(is_marked[row + 1, column] & is_marked[row, column + 1] & is_marked[row + 1, column + 1])

    def region(self, fragment_indices: Indices) -> tuple[float, float, float, float]:
        """The box around these fragments, as `Finding.region`."""
        points = self.grid.window(self.fragments.sample[fragment_indices])
        corners = np.array([points.min(axis=0) - self.grid.step, points.max(axis=0) + self.grid.step])
        left, top, right, bottom = (corners / self.frame.size).clip(0.003, 0.997).ravel().tolist()
        return left, top, right, bottom

    def fraction(self, fragment_indices: Indices, among: Mask) -> float:
        """These fragments, one a sample, as a fraction of the samples that have any of `among`."""
        return len(fragment_indices) / max(len(self.nearest(among)), 1)

    def draws_of(self, fragment_indices: Indices) -> Indices:
        """The draws that these fragments belong to, the one with the most first."""
        draws, counts = np.unique(self.fragments.draw[fragment_indices], return_counts=True)
        return draws[np.argsort(-counts, kind="stable")]

    def count_by_draw(self, fragment_indices: Indices | Mask) -> Indices:
        """For each draw, how many of these fragments are its own."""
        return np.bincount(self.fragments.draw[fragment_indices], minlength=len(self.group.draws))

    @cached_property
    @linalg.allow_nan
    def points_between_sides(self) -> tuple[Indices, Floats]:
        """The draw and distance of points between the picture's sides: fragments, or vertices if a draw has none."""
        group, camera = self.group, self.group.camera
        draws, distances = [self.fragments.draw], [self.distance]
        missed = np.flatnonzero(np.bincount(self.fragments.draw, minlength=len(group.draws)) == 0)
        if len(missed) > _MOST_DRAWS_BY_VERTEX:
            clip = group.corners_clip[missed]
            is_between = np.abs(clip[..., :2]).max(axis=2) < clip[..., 3]
            draws.append(missed[np.nonzero(is_between)[0]])
            distances.append(group.corner_distances[missed][is_between])
        else:
            for draw_index in missed:
                draw = group.draws[draw_index]
                clip = linalg.transform(draw.to_clip, draw.mesh.sampled_vertices)
                between = linalg.project(
                    draw.model, draw.mesh.sampled_vertices[np.abs(clip[:, :2]).max(axis=1) < clip[:, 3]]
                )
                draws.append(np.full(len(between), draw_index))
                distances.append(camera.distance(linalg.transform(camera.view[:3], between)))
        return np.concatenate(draws), np.concatenate(distances)

    @cached_property
    def is_between_sides(self) -> Mask:
        """For each draw, whether any of it lies between the picture's sides."""
        return np.bincount(self.points_between_sides[0], minlength=len(self.group.draws)) > 0


def is_on_edge_line(draws: Sequence[Draw], fragments: Fragments, fragment_indices: Indices) -> Mask:
    """For fragments of triangles, whether the side that each lies closest to is drawn as an edge line."""
    sides = 3 * fragments.primitive[fragment_indices] + (fragments.weights[fragment_indices].argmin(axis=1) + 1) % 3
    is_on_line = np.zeros(len(fragment_indices), bool)
    for draw_index in np.unique(fragments.draw[fragment_indices]):
        mesh, is_own = draws[draw_index].mesh, fragments.draw[fragment_indices] == draw_index
        if 0 < len(mesh.faces) <= QUICK_TRIANGLES:
            is_on_line[is_own] = np.isin(sides[is_own], mesh.topology.line_sides)
    return is_on_line


def depth_clearing_pass(frame: Frame, group: DrawGroup) -> RenderPass:
    """The last pass up to the group that clears depth in all of the group's viewport; or else the frame's first."""
    viewport = visible_viewport(frame, group)
    for render_pass in reversed(frame.passes[: group.passes[0].index + 1]):
        clear = render_pass.clear
        if clear and clear.depth and viewport and overlap(clear.box(frame.size), viewport) == viewport:
            return render_pass
    return frame.passes[0]


def visible_viewport(frame: Frame, group: DrawGroup) -> Box | None:
    """The part of the group's viewport that is within the image."""
    return overlap(group.camera.viewport, (0, 0, *frame.size))


def _passes_left_in_depth_buffer(frame: Frame, group: DrawGroup) -> list[RenderPass]:
    """The earlier passes whose depths or clears the group's fragments may meet."""
    if not any(render_pass.state.is_testing_depth for render_pass in group.passes):
        return []
    earlier = frame.passes[depth_clearing_pass(frame, group).index : group.passes[0].index]
    return [each if each.state.is_writing_depth else replace(each, draws=[]) for each in earlier]


def _grid_over_objects(frame: Frame, group: DrawGroup) -> Grid:
    """About _SAMPLES samples, over the part of the viewport that has objects in it."""
    left, top, width, height = visible_viewport(frame, group) or (0, 0, *frame.size)
    whole = np.array([(left, top), (left + width, top + height)], float)
    # A level line or a single point has a box with no area.
    half_widths = np.array([0.0 if draw.is_triangles else POINT_SIZE / 2 for draw in group.draws])
    margins = half_widths[:, None, None] * [[-1], [1]]
    boxes = (group.window_bounds + margins).clip(*whole)
    boxes = boxes[(boxes[:, 1] > boxes[:, 0]).all(axis=1)]
    points = boxes.reshape(-1, 2) if len(boxes) else whole
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    step = max(math.sqrt(extent.prod() / _SAMPLES), extent.max() / 400, min(1.0, extent.max() / 8), 1e-9)
    columns, rows = np.maximum(extent // step, 1).astype(int).tolist()
    first_x, first_y = low + (extent - step * np.array([columns - 1, rows - 1])) / 2
    return Grid((first_x, first_y), step, columns, rows)


def rasterise_within_limit(
    frame: Frame, passes: list[RenderPass], grid: Grid, progress: Progress
) -> tuple[Grid, Fragments]:
    """The fragments on this grid, or on a coarser one if they would take too much memory."""
    while True:
        try:
            return grid, rasterise(frame, passes, grid, _MOST_FRAGMENTS if grid.count > 1 else math.inf, progress)
        except TooManyFragments:
            columns, rows = math.ceil(grid.columns / 2), math.ceil(grid.rows / 2)
            grid = replace(grid, step=2 * grid.step, columns=columns, rows=rows)
