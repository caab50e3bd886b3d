"""What a check is given: one group of draws, and what the rasteriser finds for it as the objects spin."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from frustumlab.analysis.depth_test import Fate
from frustumlab.analysis.findings.raw_matrices import projection_repair, with_products_split
from frustumlab.analysis.findings.sample import RasterSample, depth_clearing_pass
from frustumlab.camera.repairs import Repair
from frustumlab.common.errors import Progress
from frustumlab.geometry.arrays import Floats, Indices, Mask
from frustumlab.scene.draw import RenderPass
from frustumlab.scene.draw_group import DrawGroup
from frustumlab.scene.frame import Frame
from frustumlab.scene.settings import Display

_MOMENTS = 7  # odd, so that a symmetric object does not look the same at each
_MOMENTS_OF_LARGE_SCENES = 3
_LARGE_TRIANGLES, _LARGE_DRAWS = 300_000, 1000

DrawIndices = Indices | Sequence[int]  # into the group's draws


class RasterEvidence:
    """One group's samples, spread over a whole turn so that findings do not come and go as an object spins.

    Its masks have one entry for each of the group's draws.
    """

    def __init__(self, frame: Frame, group: DrawGroup, samples: list[RasterSample], is_product: bool) -> None:
        self.frame = frame
        self.group = group
        self.camera = group.camera
        self.samples = samples
        self.is_product = is_product  # the user gave one matrix, from which the camera's two were split

    @cached_property
    def projection_repair(self) -> Repair | None:
        return projection_repair(self.group)

    @cached_property
    def has_model_matrices(self) -> bool:
        """Whether any object is placed by a matrix of its own. If none is, the view may be a model-view."""
        return not np.allclose(self.group.models, np.eye(4))

    @cached_property
    def is_flat_on(self) -> Mask:
        """Whether the draw is flat and squarely faces an orthographic camera, as the parts of a 2D picture do."""
        if self.camera.projection[3, :3].any():
            return np.zeros(len(self.group.draws), bool)
        depths = [np.ptp(sample.group.corner_distances, axis=1) for sample in self.samples]
        return np.asarray(np.max(depths, axis=0) <= 1e-6 * self.group.spheres_eye.radii)

    @cached_property
    def gives_up_depth(self) -> bool:
        """Whether all gets one depth on purpose: a 2D picture's matrix with no z, or a sky that is drawn with z = w."""
        z_row, w_row = self.camera.projection[2:]
        if self.is_blank or not self.camera.given_projection.is_raw_matrix:
            return False
        if w_row[:3].any():
            return len(self.frame.groups) > 1 and np.array_equal(z_row, w_row) and bool(self.is_around_eye.all())
        is_untested = not any(each.state.is_testing_depth for each in self.group.passes)
        return not z_row[:3].any() and (is_untested or bool(self.is_flat_on.all()))

    @cached_property
    def clearing_pass(self) -> RenderPass:
        """The pass whose clear value is in the depth buffer when the group begins."""
        return depth_clearing_pass(self.frame, self.group)

    @cached_property
    def is_blank(self) -> bool:
        """Whether the group never writes a pixel."""
        return not any((sample.winner >= 0).any() for sample in self.samples)

    @cached_property
    def is_between_sides(self) -> Mask:
        """Whether any of the draw ever lies between the picture's sides, even if it misses every sample."""
        return np.asarray(np.any([sample.is_between_sides for sample in self.samples], axis=0))

    @cached_property
    def distances_between_sides(self) -> Floats:
        """The distances of all that lies between the picture's sides."""
        return np.concatenate([sample.points_between_sides[1] for sample in self.samples])

    @cached_property
    def is_behind(self) -> Mask:
        """Whether the draw is always wholly behind the eye, and clipped."""
        is_behind = np.ones(len(self.group.draws), bool)
        for sample in self.samples:
            is_behind &= sample.group.corner_distances.max(axis=1) < 0
            is_behind &= sample.count_by_draw(sample.fate != Fate.clipped) == 0
        return is_behind

    @cached_property
    def is_around_eye(self) -> Mask:
        """Whether the draw is a closed surface with the eye inside: every ray crosses it an odd number of times."""
        sample, group = self.samples[0], self.group
        is_around = np.zeros(len(group.draws), bool)
        if not self.camera.is_perspective:
            return is_around
        fills_picture = np.bincount(sample.fragments.draw, minlength=len(group.draws)) >= 0.98 * sample.grid.count
        for draw_index in np.flatnonzero(fills_picture & (group.corner_distances.min(axis=1) < 0)):
            crossings = np.bincount(
                sample.fragments.sample[sample.fragments.draw == draw_index], minlength=sample.grid.count
            )
            if group.draws[draw_index].is_triangles and (crossings % 2).mean() > 0.98:
                # Not every edge: a sphere made with sines and cosines has a seam that rounding keeps open.
                is_around[draw_index] = (group.draws[draw_index].mesh.topology.neighbour >= 0).mean() > 0.9
        return is_around

    def objects(self, draw_indices: DrawIndices) -> tuple[int, ...]:
        """The indices of these draws' objects, each once, for `Finding.objects`."""
        return tuple(dict.fromkeys(self.group.object_indices[np.asarray(draw_indices, int)].tolist()))

    def names(self, draw_indices: DrawIndices) -> str:
        """These draws' objects for a sentence: the first two by name, and a count of the rest."""
        names = [f'"{self.group.draws[draw_index].object.name[:40]}"' for draw_index in draw_indices[:2]]
        if len(draw_indices) > 2:
            return f"{', '.join(names)} and {len(draw_indices) - 2:,} more"
        return " and ".join(names)


def gather_evidence(frame: Frame, progress: Progress) -> list[RasterEvidence]:
    """The evidence for each of the frame's groups. Its frame draws the same picture, but may hold other matrices."""
    given, frame = frame, with_products_split(frame)
    turn, count = frame.turn_seconds, 1
    if turn:
        is_large = frame.triangle_count > _LARGE_TRIANGLES or len(frame.draws) > _LARGE_DRAWS
        count = _MOMENTS_OF_LARGE_SCENES if is_large else _MOMENTS
    # The draw-order slider's half-drawn picture is not a mistake.
    whole = frame.with_scene(frame.scene.replace(display=Display()))
    moments = [replace(whole, time=frame.time + step / count * turn) for step in range(count)]
    all_evidence = []
    for index, group in enumerate(frame.groups):
        samples = [RasterSample(moment, moment.groups[index], progress) for moment in moments]
        is_product = group.camera != given.passes[group.passes[0].index].camera
        all_evidence.append(RasterEvidence(frame, group, samples, is_product))
    return all_evidence
