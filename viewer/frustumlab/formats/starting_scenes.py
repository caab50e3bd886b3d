"""The scene that is made up around a model or a calibration, neither of which is a whole scene."""

from pathlib import Path

import numpy as np

from frustumlab.camera.projections import Intrinsics
from frustumlab.common.numbers import round_down, round_up
from frustumlab.editing.framing import framed, framed_from_above
from frustumlab.editing.viewpoint import Viewpoint
from frustumlab.geometry import linalg
from frustumlab.geometry.image_size import Size
from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.frame import Assets, Frame
from frustumlab.scene.objects import SceneObject
from frustumlab.scene.scene import Scene, image_size
from frustumlab.scene.settings import Style

_MOST_TRIANGLES_WITH_EDGES = 200_000  # beyond this, edge lines are mostly noise, and take longer than the picture


def model_object(path: Path, mesh: Mesh) -> SceneObject:
    return SceneObject(mesh=str(path), texture="model" if mesh.texturing else "none")


def model_scene(path: Path, mesh: Mesh, size: Size, *, z_up: bool) -> Scene:
    """The model where its file puts it, and a camera that frames it in an image of this size."""
    item = model_object(path, mesh)
    scene = Scene(objects=(item,), style=Style(edges=len(mesh.faces) <= _MOST_TRIANGLES_WITH_EDGES))
    return framed_from_above(Frame(scene, size, assets=Assets({str(item.mesh): mesh})), z_up=z_up)


def calibrated_scene(viewpoint: Viewpoint) -> Scene:
    """The calibrated camera and a cube that it sees: at the world's origin if that is in view, or else ahead."""
    scene = viewpoint.applied_to(Scene())
    assert isinstance(scene.projection, Intrinsics)
    frame = Frame(scene, image_size(scene))
    if viewpoint.camera is None:
        return framed(frame, frame.shown_group)
    origin_clip = linalg.transform(frame.shown_camera.world_to_clip, np.zeros(3))
    if np.abs(origin_clip[:2]).max() < origin_clip[3]:  # the origin is often a chessboard's corner
        distance = float(origin_clip[3])
        position = np.zeros(3)
    else:
        distance = 4.0
        position = linalg.project(linalg.inverse(frame.shown_camera.view), (0, 0, -distance))
    # The cube spans at most a quarter of the image's shorter side.
    focal_pixels = max(abs(scene.projection.fy), min(frame.size) / 2)
    side = round_down(0.25 * distance * min(frame.size) / focal_pixels)
    cube = SceneObject(position=linalg.as_vector(position), scale=(side, side, side))
    projection = scene.projection.replace(near=round_down(distance / 20), far=round_up(50 * distance))
    return scene.replace(objects=(cube,), projection=projection)


def with_planes_around_objects(frame: Frame) -> Scene:
    """The scene with a near and a far that suit its objects' size and distance, whichever way the camera looks."""
    spheres, eye = frame.shown_group.spheres, linalg.inverse(frame.shown_camera.view)[:3, 3]
    reach = float(np.max(np.linalg.norm(spheres.centres - eye, axis=1) + spheres.radii, initial=0))
    if not 1e-20 < reach < 1e20:
        return frame.scene
    projection = frame.scene.projection.with_planes(
        round_down(reach / 200), round_up(2 * reach), frame.shown_camera.rules
    )
    return frame.scene.replace(projection=projection)
