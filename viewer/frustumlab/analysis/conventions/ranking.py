"""All readings of a dataset's poses, the best supported first, and what can be concluded."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from frustumlab.analysis.conventions.evidence import DatasetSample, Evidence
from frustumlab.camera.dataset import Dataset
from frustumlab.camera.pose_words import (
    MILLIMETRES_TO_METRES,
    convention_title,
    convention_words,
    fields_of,
    numpy_line,
)
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.common.errors import Progress, no_progress
from frustumlab.common.numbers import counted, number_text
from frustumlab.geometry.arrays import Points3
from frustumlab.geometry.linalg import allow_nan

_CONVINCING_SCORE = 0.5
_CLEAR_LEAD = 0.25


@dataclass(frozen=True)
class PoseReading:
    convention: PoseConvention
    title: str
    words: str  # for `--poses`
    evidence: Evidence
    numpy_line: str  # from this convention to the format's own, so that it mends the file; empty for that one
    is_in_use: bool


@dataclass(frozen=True)
class Ranking:
    readings: list[PoseReading]

    @property
    def best(self) -> PoseReading:
        return self.readings[0]

    @property
    def in_use(self) -> PoseReading:
        return next(reading for reading in self.readings if reading.is_in_use)

    @property
    def contenders(self) -> list[PoseReading]:
        """The best, and those that it does not clearly beat."""
        least = self.best.evidence.score - _CLEAR_LEAD
        return [each for each in self.readings if each.evidence.is_possible and each.evidence.score > least]

    @property
    def has_good_fit(self) -> bool:
        return self.best.evidence.score >= _CONVINCING_SCORE

    @property
    def is_decided(self) -> bool:
        return self.has_good_fit and len(self.contenders) == 1

    @property
    def is_misread(self) -> bool:
        """Whether the poses make sense under another reading, and not under the one in use."""
        own, best = self.in_use.evidence, self.best.evidence
        if not own.is_possible:
            return best.is_possible
        if self.is_decided:
            return not self.best.is_in_use
        return best.score >= _CONVINCING_SCORE > own.score and best.score > 2 * own.score

    @property
    def conclusion(self) -> str:
        return self.conclusion_if(is_best_in_use=self.best.is_in_use)

    def conclusion_if(self, *, is_best_in_use: bool) -> str:
        best = self.best
        if not best.evidence.is_possible:
            return "The numbers are no poses under any reading."
        if self.is_decided:
            text = f"The evidence is for {best.title}, {'as' if is_best_in_use else 'and not for how'} they are read."
        elif 0 < best.evidence.score < _CONVINCING_SCORE:
            text = "No reading fits well, so the evidence cannot decide."
        else:
            text = f"The evidence cannot decide between {counted(len(self.contenders), 'reading')}."
        if best.evidence.points_in_view is None:
            text += " With no points or model to go by, the cameras are taken to look inwards, and units are unknown."
        return text


@allow_nan
def rank_readings(dataset: Dataset, model_points: Points3 | None = None, progress: Progress = no_progress) -> Ranking:
    """For a dataset with poses. Its own points are used if it has any, and otherwise those of a model in its world."""
    assert dataset.poses is not None
    sample = DatasetSample(dataset, model_points)
    in_use, layout = sample.poses.convention, sample.poses.layout
    distinct: list[StoredPoses] = []
    readings = []
    conventions = _conventions(sample)
    for done, convention in enumerate(conventions):
        progress(done / len(conventions))
        poses = sample.poses.read_as(convention)
        evidence = sample.evidence(poses)
        if evidence.is_possible and any(_are_same(poses, other) for other in distinct):
            continue
        if evidence.is_possible:
            distinct.append(poses)
        words = ",".join(convention_words(convention, layout))
        line = numpy_line(convention, dataset.poses.format_convention, layout)
        title = convention_title(convention, layout)
        readings.append(PoseReading(convention, title, words, evidence, line, is_in_use=convention == in_use))
    return Ranking(sorted(readings, key=lambda each: (not each.evidence.is_possible, -round(each.evidence.score, 2))))


def is_unbeatable(dataset: Dataset, model_points: Points3 | None) -> bool:
    """Whether the reading in use scores so well that no other can have a clear lead, so that none need be tried."""
    sample = DatasetSample(dataset, model_points)
    return sample.evidence(sample.poses).score > 1 - _CLEAR_LEAD


def evidence_text(evidence: Evidence) -> str:
    return ", ".join(evidence_phrases(evidence)) or "nothing to go by"


def evidence_phrases(evidence: Evidence) -> list[str]:
    if not evidence.is_possible:
        return ["the numbers are no poses"]
    parts = []
    if (error := evidence.reprojection_error_pixels) is not None:
        parts.append(reprojection_text(error))
    if evidence.points_in_view is not None:
        parts.append(f"{evidence.points_in_view:.0%} of the points in view")
    if (miss := evidence.miss_degrees) is not None:
        parts.append(f"aimed at one place to {max(miss, 1):.0f}°" if miss < 45 else "no common aim")
    if evidence.roll_degrees is not None:
        parts.append(f"level to {max(evidence.roll_degrees, 1):.0f}°")
    return parts


def reprojection_text(error_pixels: float) -> str:
    if not np.isfinite(error_pixels):
        return "seen points lie behind"
    return f"reprojection error {'under 0.01' if error_pixels < 0.01 else number_text(error_pixels, 3)} px"


def _conventions(sample: DatasetSample) -> list[PoseConvention]:
    """The one in use first, and then the others by how little they differ from it."""
    in_use = sample.poses.convention
    choices: dict[str, tuple[Any, ...]] = {
        "camera_to_world": (False, True),
        "axes": ("opencv", "opengl"),
        "column_major": (False, True),
        "quaternion_order": ("wxyz", "xyzw"),
        "scale": (1.0, MILLIMETRES_TO_METRES, 1 / MILLIMETRES_TO_METRES) if sample.has_points else (in_use.scale,),
    }
    names = fields_of(sample.poses.layout)
    changes = (dict(zip(names, values, strict=True)) for values in product(*(choices[name] for name in names)))
    conventions = [replace(in_use, **change) for change in changes]
    return sorted(conventions, key=lambda each: sum(getattr(each, name) != getattr(in_use, name) for name in names))


def _are_same(one: StoredPoses, other: StoredPoses) -> bool:
    """As a pose at the origin is in any unit."""
    return np.allclose(one.camera_to_world, other.camera_to_world, rtol=1e-6, atol=1e-9, equal_nan=True)
