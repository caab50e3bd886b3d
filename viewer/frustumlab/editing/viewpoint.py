"""A camera that comes from outside the scene: from a glTF file or a calibration."""

from dataclasses import dataclass

from frustumlab.camera.poses import Camera
from frustumlab.camera.projections import Intrinsics, Perspective, Projection
from frustumlab.common.errors import InputError, suggestion
from frustumlab.scene.scene import DEFAULT_SIZE, Scene, clip_rules


@dataclass(frozen=True)
class Viewpoint:
    name: str
    projection: Projection
    camera: Camera | None = None
    assumption: str = ""  # what the file left out, and what stands in for it

    def applied_to(self, scene: Scene) -> Scene:
        projection, image = self.projection, scene.image
        if isinstance(projection, Intrinsics):
            image = image.replace(width=None, height=None)  # the calibration gives the size
        elif not isinstance(projection, Perspective) or projection.aspect is not None:
            lens = projection.lens(1, clip_rules(scene))
            image = image.replace(**image_for(lens.aspect)) if lens else image
        return scene.replace(projection=projection, camera=self.camera or scene.camera, image=image)


def image_for(aspect: float) -> dict[str, int]:
    """A width and a height of this shape; nothing for a shape that no screen has."""
    if not 0.05 < aspect < 20:
        return {}
    height = DEFAULT_SIZE[1]
    return {"width": round(height * aspect), "height": height}


def choose_viewpoint(viewpoints: tuple[Viewpoint, ...], wanted: str | int) -> Viewpoint:
    """By name, or else by number from 0."""
    names = [viewpoint.name for viewpoint in viewpoints]
    if wanted in names:
        return viewpoints[names.index(str(wanted))]
    if str(wanted).isdecimal() and int(wanted) < len(names):
        return viewpoints[int(wanted)]
    others = suggestion(str(wanted), names[:20]) if names else "It has none."
    raise InputError(f'there is no camera "{wanted}". {others}')
