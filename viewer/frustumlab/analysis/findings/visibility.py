"""Whether a GPU is sure to show something of a frame, at the frame's own moment.

A fragment that wins the depth test may still leave no mark: it has the background's colour, it lies inside a wireframe
triangle, or the GPU's 32-bit floats put it elsewhere.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from frustumlab.analysis.depth_test import Outcome, run_depth_test
from frustumlab.analysis.findings.sample import RasterSample, is_on_edge_line, rasterise_within_limit
from frustumlab.analysis.rasteriser import Fragments, Grid
from frustumlab.common.errors import Progress
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Indices, Mask
from frustumlab.geometry.colors import rgb_bytes
from frustumlab.geometry.shading import brightness
from frustumlab.scene.draw_group import DrawGroup
from frustumlab.scene.draw_order import reached_passes
from frustumlab.scene.frame import Frame

FEWEST_PIXELS = 3  # a GPU's snapping of vertices can take away one or two
_PLENTY_OF_SAMPLES = 30
_COARSE_SAMPLES, _FINE_SAMPLES = 20_000, 2_100_000
_LEAST_CONTRAST = 3  # of 255
_FLOAT_ROUNDING = 2.0**-24
_SAFE_RANGE = (1e-18, 1e18)  # a GPU multiplies clip coordinates in pairs as it clips


@dataclass(frozen=True, eq=False)
class WinningFragments:
    """The fragments that win their samples, and whether each leaves a mark. A mask has an entry for each of them."""

    frame: Frame
    groups: Sequence[DrawGroup]  # those whose draws the fragments count through
    grid: Grid
    fragments: Fragments
    fragment_indices: Indices

    @cached_property
    def is_sure(self) -> Mask:
        return self.is_painted & self.has_contrast & self.survives_rounding

    @cached_property
    def is_painted(self) -> Mask:
        """Whether it is given a colour at all. Inside a wireframe's triangles it is not."""
        is_wireframe = self._by_pass([each.style.wireframe for each in self.frame.passes])
        if not is_wireframe.any():
            return ~is_wireframe
        # An outline is tested against the depth of its own face, and a line or point against its own.
        fails_own_face = [
            each.state.is_writing_depth and each.state.depth_func == "notequal" and not each.style.see_through
            for each in self.frame.passes
        ]
        return ~is_wireframe | ((self._is_on_rim | ~self.is_triangle) & ~self._by_pass(fails_own_face))

    @cached_property
    def has_contrast(self) -> Mask:
        """Whether its colour, or that of an edge line on it, differs from the background's."""
        frame, fragments, fragment_indices = self.frame, self.fragments, self.fragment_indices
        if frame.photo is not None:
            return np.ones(len(fragment_indices), bool)
        background = np.tile(rgb_bytes(frame.background), (len(fragment_indices), 1))
        for render_pass in frame.passes:
            if render_pass.clear and render_pass.clear.color:
                is_cleared = self.grid.is_in(render_pass.clear.box(frame.size))[fragments.sample[fragment_indices]]
                background[is_cleared] = rgb_bytes(render_pass.clear.background or frame.background)
        is_lit = self._by_pass([each.style.lit for each in frame.passes]) & self.is_triangle
        shade = np.where(is_lit, brightness(fragments.normal_eye[fragment_indices]), 1)
        differs = np.abs(fragments.color[fragment_indices] * shade[:, None] - background).max(axis=1) >= _LEAST_CONTRAST
        has_lines = [
            each.style.edges and not each.style.wireframe and each.state.depth_func != "notequal"
            for each in frame.passes
        ]
        outlined = np.flatnonzero(~differs & self.is_triangle & self._by_pass(has_lines))
        if len(outlined):
            outlined = outlined[self._is_on_rim[outlined]]
            draws = [draw for group in self.groups for draw in group.draws]
            differs[outlined] = is_on_edge_line(draws, fragments, fragment_indices[outlined])
        return np.asarray(differs)

    @cached_property
    def survives_rounding(self) -> Mask:
        """Whether 32-bit floats are sure to keep it in the picture, between the planes, and off the clear value."""
        survives, first_draw = np.zeros(len(self.fragment_indices), bool), 0
        for group in self.groups:
            draws = self.fragments.draw[self.fragment_indices] - first_draw
            is_own = (draws >= 0) & (draws < len(group.draws))
            survives[is_own] = _survives_rounding(
                group, self.fragments.select(self.fragment_indices[is_own]), draws[is_own]
            )
            first_draw += len(group.draws)
        return survives

    @cached_property
    def is_triangle(self) -> Mask:
        by_draw = np.array([draw.is_triangles for group in self.groups for draw in group.draws], bool)
        return np.asarray(by_draw[self.fragments.draw[self.fragment_indices]])

    def _by_pass(self, flags: list[bool]) -> Mask:
        return np.asarray(np.array(flags)[self.fragments.pass_index[self.fragment_indices]])

    @cached_property
    def _is_on_rim(self) -> Mask:
        """Whether its triangle ends before a neighbouring sample of the viewport."""
        fragments, grid, fragment_indices = self.fragments, self.grid, self.fragment_indices
        triangles = np.unique(fragments.draw * 2**32 + fragments.primitive, return_inverse=True)[1]
        covered = triangles * grid.count + fragments.sample
        limits = np.array([grid.limits_in(each.camera.viewport) for each in self.frame.passes])
        first, last = limits[fragments.pass_index[fragment_indices]].transpose(1, 0, 2)
        place = np.column_stack(np.divmod(fragments.sample[fragment_indices], grid.columns)[::-1])
        is_on_rim = np.zeros(len(fragment_indices), bool)
        for step in np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]):
            has_neighbour = ((first <= place + step) & (place + step <= last)).all(axis=1)
            is_on_rim |= has_neighbour & ~np.isin(covered[fragment_indices] + step[0] + step[1] * grid.columns, covered)
        return is_on_rim


def _survives_rounding(group: DrawGroup, fragments: Fragments, draws: Indices) -> Mask:
    camera, corners = group.camera, group.corners_clip[draws]
    # A sum of floats is off by a rounding of its largest term.
    reach = np.array([(*np.abs(draw.mesh.bounds).max(axis=0), 1) for draw in group.draws]).reshape(-1, 4, 1)
    terms = (np.abs(camera.world_to_clip @ group.models) @ reach)[draws, :, 0]
    w = np.abs(linalg.transform(camera.gl_projection[3:], fragments.point_eye)[:, 0])
    w = np.minimum(w, np.abs(corners[..., 3]).max(axis=1))  # a model matrix may scale w
    is_in_range = (w > _SAFE_RANGE[0]) & (terms.max(axis=1) < _SAFE_RANGE[1])
    error = _FLOAT_ROUNDING * (terms[:, :3] + terms[:, 3:]) / w[:, None]
    extent = (np.ptp(group.window_bounds[draws], axis=1).max(axis=1) + 1) / max(camera.size)
    stays_in_place = error[:, :2].max(axis=1) < 0.1 * np.minimum(extent, 1)
    return np.asarray(is_in_range & stays_in_place & _keeps_its_depth(group, fragments, draws, error[:, 2]))


def _keeps_its_depth(group: DrawGroup, fragments: Fragments, draws: Indices, error: Floats) -> Mask:
    """Whether a depth that is off by this much is still unclipped, and compares with the clear value as it did."""
    z, w = (group.corners_clip[draws][..., axis] for axis in (2, 3))
    # A flat layer may lie exactly on a plane, as long as its numbers are exact too.
    is_exact = (z == z.astype(np.float32)).all(axis=1) & (w == 1).all(axis=1) & (np.ptp(z, axis=1) == 0)
    is_exact |= np.array_equal(group.camera.gl_projection[2], group.camera.gl_projection[3])
    keeps = np.minimum(fragments.depth, 1 - fragments.depth) > error
    for render_pass in group.passes:
        state, is_own = render_pass.state, fragments.pass_index == render_pass.index
        if state.depth_bits == 32 and group.camera.rules.zero_to_one:  # where a depth near 0 loses nothing
            keeps |= is_own & (fragments.depth > 1e-30) & (fragments.depth < 0.5) & (error < 1e-3)
        if state.is_testing_depth and state.depth_func == "equal":
            keeps &= ~is_own
        elif state.is_testing_depth and state.depth_func != "always" and 0 < state.cleared_depth < 1:
            keeps &= ~is_own | (np.abs(fragments.depth - state.cleared_depth) > error)
    return np.asarray(keeps | is_exact)


def shows_plenty(sample: RasterSample) -> bool:
    """Whether the sample's group covers so many pixels that their exact places do not matter."""
    fragment_indices = sample.winner[sample.is_kept]
    winners = WinningFragments(sample.frame, [sample.group], sample.grid, sample.fragments, fragment_indices)
    covers_pixel = sample.is_in_patch(fragment_indices) | ~winners.is_triangle
    return sample.grid.step >= 1 and int((winners.is_sure & covers_pixel).sum()) >= _PLENTY_OF_SAMPLES


@dataclass(frozen=True, eq=False)
class RasterisedFrame:
    """All of a frame's passes, rasterised at pixel centres."""

    fragments: Fragments
    outcome: Outcome
    winners: WinningFragments

    @property
    def is_blank(self) -> bool:
        return int(self.winners.is_sure.sum()) < min(FEWEST_PIXELS, math.prod(self.winners.frame.size))


@linalg.allow_nan
def picture_of(frame: Frame, progress: Progress) -> RasterisedFrame:
    """The frame rasterised on a coarse grid; or on a fine one, if the objects may have slipped through that."""
    picture = _picture_with(frame, _COARSE_SAMPLES, progress)
    is_sparse = len(picture.fragments) < 0.05 * picture.winners.grid.count or picture.winners.is_sure.any()
    if picture.is_blank and picture.winners.grid.step > 1 and is_sparse:
        return _picture_with(frame, _FINE_SAMPLES, progress)
    return picture


def _picture_with(frame: Frame, most_samples: int, progress: Progress) -> RasterisedFrame:
    boxes = np.concatenate([group.window_bounds for group in frame.groups]) + np.array([[-2], [2]])
    boxes = boxes.clip(0, frame.size)
    boxes = boxes[(boxes[:, 1] > boxes[:, 0]).all(axis=1)]
    points = boxes.reshape(-1, 2) if len(boxes) else np.array([(0, 0), (1, 1)])
    low = np.floor(points.min(axis=0))
    extent = np.ceil(points.max(axis=0)) - low
    step = math.ceil(math.sqrt(extent.prod() / most_samples))
    columns, rows = np.ceil(extent / step).astype(int).tolist()
    passes = reached_passes(frame)
    grid, fragments = rasterise_within_limit(frame, passes, Grid(tuple(low + 0.5), step, columns, rows), progress)
    outcome = run_depth_test(frame, passes, grid, fragments)
    return RasterisedFrame(
        fragments, outcome, WinningFragments(frame, frame.groups, grid, fragments, outcome.winner[outcome.winner >= 0])
    )
