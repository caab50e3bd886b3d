"""Whether a dataset's poses are misread. The answer is kept, since it is asked for after every edit."""

from weakref import WeakKeyDictionary

import numpy as np

from frustumlab.analysis.conventions.ranking import Ranking, is_unbeatable, rank_readings
from frustumlab.camera.dataset import Dataset
from frustumlab.common.errors import Progress, no_progress
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Points3
from frustumlab.scene.frame import Frame

_last_answers: WeakKeyDictionary[Dataset, tuple[Points3, Ranking | None]] = WeakKeyDictionary()


def model_points(frame: Frame) -> Points3 | None:
    """Points in the world of the objects that come from files. A built-in shape is no evidence of anything."""
    draws = [draw for draw in frame.draws if draw.object.model_path]
    return np.vstack([linalg.project(draw.model, draw.mesh.sampled_vertices) for draw in draws]) if draws else None


def misreading(dataset: Dataset, points: Points3 | None, progress: Progress = no_progress) -> Ranking | None:
    """The ranking, if the poses only make sense under another reading. `points` are those of a model."""
    if dataset.poses is None:
        return None
    if dataset.points or points is None:  # its own points are the better evidence
        points = np.empty((0, 3))
    last = _last_answers.get(dataset)
    if last is None or not np.array_equal(last[0], points):
        ranking = None if is_unbeatable(dataset, points) else rank_readings(dataset, points, progress)
        last = _last_answers[dataset] = points, ranking if ranking and ranking.is_misread else None
    return last[1]


def misreading_note(dataset: Dataset | None, points: Points3 | None = None) -> str:
    if dataset is None or misreading(dataset, points) is None:
        return ""
    return "The poses make more sense under another convention. `check` says which."
