"""A camera that comes from outside the scene: from a glTF file or a calibration."""

from dataclasses import dataclass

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

    def applied_to(self, scene: Scene) -> Scene:
        """The scene with this as its own projection and camera, and an image of the shape that those were made for."""
        image = scene.image
        if self.projection.image_size:
            image = image.replace(width=None, height=None)  # the projection gives the size
        elif not self.projection.follows_image and (lens := self.projection.lens(1, clip_rules(scene))):
            image = image.replace(**image_for(lens.aspect))
        return scene.replace(projection=self.projection, camera=self.camera or scene.camera, image=image)


def image_for(aspect: float) -> dict[str, int]:
    """An image's width and height of this shape; nothing for a shape that no screen has."""
    if not 0.05 < aspect < 20:
        return {}
    height = DEFAULT_SIZE[1]
    return {"width": round(height * aspect), "height": height}


def choose_viewpoint(viewpoints: tuple[Viewpoint, ...], wanted: str | int) -> Viewpoint:
    """The viewpoint of this name, or else of this number from 0."""
    names = [viewpoint.name for viewpoint in viewpoints]
    if wanted in names:
        return viewpoints[names.index(str(wanted))]
    if str(wanted).isdecimal() and int(wanted) < len(names):
        return viewpoints[int(wanted)]
    others = suggestion(str(wanted), names[:20]) if names else "It has none."
    raise InputError(f'there is no camera "{wanted}". {others}')
