"""What to tell of a dataset that is checked, or through whose camera a picture or a depth map is drawn."""

from frustumlab.analysis.conventions.evidence import DatasetSample
from frustumlab.analysis.conventions.misreading import misreading_note, model_points
from frustumlab.analysis.conventions.ranking import reprojection_text
from frustumlab.editing.datasets import has_stand_in
from frustumlab.scene.frame import Frame


def dataset_notes(frame: Frame, view: str) -> list[str]:
    layout, scene = frame.dataset_layout, frame.scene
    if layout is None or view not in ("camera", "depth"):
        return []
    # A reading that the user has chosen is not questioned.
    notes = [] if scene.dataset.poses else [misreading_note(layout.dataset, model_points(frame))]
    if view == "depth" and not scene.objects:
        notes.append("The depth map is empty: a dataset's points have no surface. Add a model.")
    elif view == "depth" and has_stand_in(scene):
        notes.append("The depths are those of the cube that stands in for a model.")
    return [note for note in notes if note]


def reprojection_note(frame: Frame) -> str:
    """How well the file's cameras fit its observations, since no finding judges that."""
    dataset = frame.dataset_layout.dataset if frame.dataset_layout else None
    if dataset is None or dataset.poses is None or dataset.observations is None:
        return ""
    sample = DatasetSample(dataset, None)
    error = sample.evidence(sample.poses).reprojection_error_pixels
    return "" if error is None else f"At the median of the dataset's observations: {reprojection_text(error)}."
