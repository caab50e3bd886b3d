"""`pose-convention`: a dataset only makes sense if its poses are read in another way."""

import numpy as np

from frustumlab.analysis.conventions.ranking import evidence_text, rank_readings
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.camera.pose_words import convention_words
from frustumlab.common.errors import Progress
from frustumlab.editing.datasets import with_reading
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Points3
from frustumlab.scene.frame import Frame

CODE = "pose-convention"


def model_points(frame: Frame) -> Points3 | None:
    """Points in the world of the objects that come from files. A built-in shape is no evidence of anything."""
    draws = [draw for draw in frame.draws if draw.object.model_path]
    return np.vstack([linalg.project(draw.model, draw.mesh.sampled_vertices) for draw in draws]) if draws else None


def convention_finding(frame: Frame, progress: Progress) -> Finding | None:
    layout = frame.dataset_layout
    if layout is None or layout.dataset.poses is None:
        return None
    ranking = rank_readings(layout.dataset, model_points(frame), progress)
    if not ranking.is_misread:
        return None
    own, best = ranking.in_use, ranking.best
    message = (
        f"The poses are read as {own.title} ({evidence_text(own.evidence)}). They make sense as {best.title}"
        f" ({evidence_text(best.evidence)})."
    )
    if not ranking.is_decided:
        message += f" {len(ranking.contenders) - 1} more fit about as well."
    is_certain = best.evidence.points_in_view is not None or not own.evidence.is_possible
    if not is_certain:
        message += " That is no fault if the cameras were meant to look outwards."
    if best.evidence.points_in_view is None:
        message += " The units were not tested: add a model of what the photos show."
    of_format = convention_words(layout.dataset.poses.format_convention, layout.dataset.poses.layout)
    words = ",".join(word for word in best.words.split(",") if word not in of_format)
    fix = Fix(f"Read the poses as {words or 'their format does'}", with_reading(frame, best.words), best.numpy_line)
    return Finding(CODE, "error" if is_certain else "warning", message, fix, places=("eye",))
