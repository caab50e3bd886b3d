"""`pose-convention`: a pose only makes sense if its numbers are read in another way."""

import math

import numpy as np

from frustumlab.analysis.conventions.misreading import misreading, model_points
from frustumlab.analysis.conventions.ranking import Ranking, evidence_phrases
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.camera.pose_words import convention_words, words_as_advice
from frustumlab.camera.poses import OpenCvPose
from frustumlab.common.errors import Progress
from frustumlab.common.numbers import counted, vector_text
from frustumlab.editing.datasets import with_reading
from frustumlab.geometry import linalg
from frustumlab.scene.frame import Frame

CODE = "pose-convention"


def convention_finding(frame: Frame, progress: Progress) -> Finding | None:
    return _rvec_in_degrees(frame) or _misread_dataset(frame, progress)


def _rvec_in_degrees(frame: Frame) -> Finding | None:
    pose = frame.scene.camera
    if frame.scene.passes or not isinstance(pose, OpenCvPose) or not 2 * math.pi < linalg.length(pose.rvec) <= 360:
        return None
    message = (
        f"rvec is {vector_text(pose.rvec)}, which is more than a full turn in OpenCV's radians. It may be in degrees."
    )
    mended = frame.scene.replace(camera=pose.replace(rvec=np.radians(pose.rvec)))
    fix = Fix("Read rvec as degrees", mended, "rvec = np.radians(rvec)")
    return Finding(CODE, "warning", message, fix, places=("eye",))


def _misread_dataset(frame: Frame, progress: Progress) -> Finding | None:
    dataset = frame.dataset_layout.dataset if frame.dataset_layout else None
    if dataset is None or dataset.poses is None:
        return None
    ranking = misreading(dataset, model_points(frame), progress)
    if ranking is None:
        return None
    own, best = ranking.in_use, ranking.best
    message = _comparison(ranking)
    if not ranking.is_decided and (others := len(ranking.contenders) - 1):
        message += f" It is hard to tell from {counted(others, 'other reading')}."
    is_certain = best.evidence.points_in_view is not None or not own.evidence.is_possible
    if not is_certain:
        message += " There is no fault if the cameras were meant to look outwards."
    if best.evidence.points_in_view is None:
        message += " The units were not tested: add a model of what the photos show."
    of_format = convention_words(dataset.poses.format_convention, dataset.poses.layout)
    words = [word for word in best.words.split(",") if word not in of_format]
    label = f"Read the poses {words_as_advice(words) or 'as their format does'}"
    fix = Fix(label, with_reading(frame, best.words), best.numpy_line)
    return Finding(CODE, "error" if is_certain else "warning", message, fix, places=("eye",))


def _comparison(ranking: Ranking) -> str:
    """The reading in use and the best, each with the evidence that tells it from the other."""
    own, best = evidence_phrases(ranking.in_use.evidence), evidence_phrases(ranking.best.evidence)
    against = ", ".join(phrase for phrase in own if phrase not in best) or "a worse fit"
    in_favour = ", ".join(phrase for phrase in best if phrase not in own) or "a better fit"
    return (
        f"The poses are read as {ranking.in_use.title}: {against}."
        f" They make sense as {ranking.best.title}: {in_favour}."
    )
