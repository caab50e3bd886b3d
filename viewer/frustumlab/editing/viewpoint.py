"""A camera that comes from outside the scene: from a glTF file or a calibration."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from frustumlab.camera.dataset import Dataset
from frustumlab.camera.poses import Pose
from frustumlab.camera.projections import Projection
from frustumlab.common.errors import InputError, suggestion
from frustumlab.scene.scene import DEFAULT_SIZE, Scene, clip_rules


@dataclass(frozen=True)
class Viewpoint:
    name: str
    projection: Projection
    camera: Pose | None = None
    assumption: str = ""  # what the file left out, and what stands in for it
    photo: str | None = None  # the path of the photo that it took
    photo_as_stored: bool = False  # whether that, or any photo for it, is used without its EXIF orientation

    def applied_to(self, scene: Scene) -> Scene:
        """The scene with this as its own projection and camera, and an image of the shape that those were made for."""
        image = scene.image
        if self.projection.image_size:
            image = image.replace(width=None, height=None)  # the projection gives the size
        elif not self.projection.follows_image and (lens := self.projection.lens(1, clip_rules(scene))):
            image = image.replace(**image_for(lens.aspect))
        scene = self.with_photo(scene)
        return scene.replace(projection=self.projection, camera=self.camera or scene.camera, image=image)

    def with_photo(self, scene: Scene) -> Scene:
        """The scene with this camera's photo behind it. If it has none, the scene's stays."""
        if not self.photo and not self.photo_as_stored:
            return scene
        photo = scene.photo.replace(path=self.photo or scene.photo.path, as_stored=self.photo_as_stored)
        return scene.replace(photo=photo)


def image_for(aspect: float) -> dict[str, int]:
    """An image's width and height of this shape; nothing for a shape that no screen has."""
    if not 0.05 < aspect < 20:
        return {}
    height = DEFAULT_SIZE[1]
    return {"width": round(height * aspect), "height": height}


@dataclass(frozen=True)
class Viewpoints:
    """A file's cameras. Each is made when it is asked for, since a dataset has thousands."""

    names: Sequence[str]
    at: Callable[[int], Viewpoint]

    @classmethod
    def of(cls, viewpoints: Sequence[Viewpoint]) -> Self:
        return cls([viewpoint.name for viewpoint in viewpoints], viewpoints.__getitem__)

    @classmethod
    def in_dataset(cls, dataset: Dataset) -> Self:
        return cls([camera.name for camera in dataset.cameras], partial(dataset_viewpoint, dataset))

    def __len__(self) -> int:
        return len(self.names)

    def index(self, wanted: str | int) -> int:
        """The index of the camera of this name, or else of this number from 0."""
        if wanted in self.names:
            return self.names.index(str(wanted))
        if str(wanted).isdecimal() and int(wanted) < len(self):
            return int(wanted)
        others = suggestion(str(wanted), self.names[:20]) if self.names else "It has none."
        raise InputError(f'there is no camera "{wanted}". {others}')


NO_VIEWPOINTS = Viewpoints.of(())


def dataset_viewpoint(dataset: Dataset, index: int) -> Viewpoint:
    camera = dataset.cameras[index]
    pose = dataset.poses.scene_pose(index) if dataset.poses else None
    assumption = " ".join(dataset.assumptions(index))
    return Viewpoint(
        camera.name, camera.calibration.intrinsics(), pose, assumption, camera.photo, dataset.photos_as_stored
    )
