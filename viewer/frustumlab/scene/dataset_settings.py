"""The scene's `dataset` table: the camera file or dataset that stands in its world."""

from typing import Annotated

from frustumlab.camera.pose_words import changed_by_words
from frustumlab.camera.stored_poses import PoseConvention
from frustumlab.common.errors import InputError
from frustumlab.records.declarations import FieldSpec
from frustumlab.records.fields import FieldError, Record


class DatasetSettings(Record, frozen=True, kw_only=True):
    path: Annotated[
        str | None,
        FieldSpec(
            "Dataset",
            "A camera file or a dataset's folder, relative to the scene file. Its cameras and points are shown, and "
            "are no objects.",
            unset="none",
            value_type="path",
        ),
    ] = None
    camera: Annotated[
        int,
        FieldSpec(
            "Camera",
            "Which of its cameras, counted from 0, the scene's own was taken from. `--set` and `Scene.set` look "
            "through it.",
            limits=(0, 1e9),
        ),
    ] = 0
    poses: Annotated[
        str,
        FieldSpec(
            "Poses",
            "How its poses are read, in the words of `--poses`, if not in its format's way. `--set` and `Scene.set` "
            "move the camera to match.",
        ),
    ] = ""
    show_cameras: Annotated[
        bool, FieldSpec("Show cameras", "As small frusta in the world view, with the path of a trajectory.")
    ] = True
    show_photos: Annotated[bool, FieldSpec("Show photos", "In the small frusta, for up to 64 of them.")] = True
    show_points: Annotated[
        bool, FieldSpec("Show points", "The sparse points, in both views. Over a photo they are green.")
    ] = True
    frustum_scale: Annotated[
        float,
        FieldSpec(
            "Frustum size",
            "Of the small frusta, where 1 suits the cameras' spacing.",
            slider=(0.1, 10),
            logarithmic=True,
            limits=(1e-3, 1e3),
        ),
    ] = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        try:
            changed_by_words(PoseConvention(), self.poses)
        except InputError as error:
            raise FieldError("poses", str(error).removeprefix("--poses: ")) from None
