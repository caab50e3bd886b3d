"""What to tell of a picture or a depth map that is drawn through a dataset's camera."""

from frustumlab.analysis.conventions.misreading import misreading_note, model_points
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
