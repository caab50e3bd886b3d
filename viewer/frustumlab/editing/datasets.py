"""Changes to a scene that looks through a calibrated camera: another camera, another reading, a model."""

from dataclasses import replace

import numpy as np

from frustumlab.camera.dataset import Dataset
from frustumlab.camera.dataset_layout import LONE_SUBJECT_DISTANCE, DatasetLayout
from frustumlab.camera.projections import Intrinsics
from frustumlab.common.numbers import round_down, round_up
from frustumlab.editing.viewpoint import dataset_viewpoint
from frustumlab.geometry import linalg
from frustumlab.scene.frame import Frame
from frustumlab.scene.objects import SceneObject
from frustumlab.scene.scene import Scene, clip_rules, image_size

_MOST_FAR_OVER_NEAR = 1e5


def is_calibrated(scene: Scene) -> bool:
    return isinstance(scene.projection, Intrinsics) and not scene.passes


def has_stand_in(scene: Scene) -> bool:
    """Whether the scene holds only the cube that a calibration is given to look at."""
    is_plain_cube = [(item.name, item.mesh, item.color) for item in scene.objects] == [("cube", "cube", None)]
    return is_plain_cube and is_calibrated(scene)


def with_stand_in(scene: Scene, layout: DatasetLayout) -> Scene:
    """The scene with one cube that its camera sees: at the world's origin if that is in view, or else ahead."""
    assert isinstance(scene.projection, Intrinsics)
    size = image_size(scene)
    camera = Frame(scene, size).shown_camera
    has_several = len(layout.posed) > 1
    distance = layout.subject_distance if has_several else LONE_SUBJECT_DISTANCE
    origin_clip = linalg.transform(camera.world_to_clip, np.zeros(3))
    is_too_close = has_several and origin_clip[3] < distance / 10  # a trajectory often starts at the origin
    if np.abs(origin_clip[:2]).max() < origin_clip[3] and not is_too_close:  # it is often a chessboard's corner
        distance = float(origin_clip[3])
        position = np.zeros(3)
    else:
        position = linalg.project(linalg.inverse(camera.view), (0, 0, -distance))
    # The cube spans at most a quarter of the image's shorter side.
    focal_pixels = max(abs(scene.projection.fy), min(size) / 2)
    side = round_down(0.25 * distance * min(size) / focal_pixels)
    cube = SceneObject(position=linalg.as_vector(position, 12), scale=(side, side, side))
    projection = scene.projection.replace(near=round_down(distance / 20), far=round_up(50 * distance))
    return scene.replace(objects=(cube,), projection=projection)


@linalg.allow_nan
def with_fitting_planes(frame: Frame, layout: DatasetLayout | None) -> Scene:
    """The scene with a near and a far that suit the objects and the dataset's points, from any of its cameras."""
    spheres, eye = frame.shown_group.spheres, linalg.inverse(frame.shown_camera.view)[:3, 3]
    to_objects = np.linalg.norm(spheres.centres - eye, axis=1)
    nears, fars = [], []
    if layout and len(layout.posed):
        to_objects = np.vstack([to_objects, layout.distances_to(spheres.centres)])
        if len(layout.sampled_points):
            nearest, farthest = np.quantile(layout.distances_to(layout.sampled_points), (0.0005, 0.999))
            nears.append(nearest / 5)
            fars.append(2 * farthest)
    if reach := float(np.max(to_objects + spheres.radii, initial=0)):
        nears.append(reach / 200)
        fars.append(2 * reach)
    if not fars or not 1e-20 < max(fars) < 1e20:
        return frame.scene
    near, far = round_down(max(min(nears), max(fars) / _MOST_FAR_OVER_NEAR)), round_up(max(fars))
    return frame.scene.replace(projection=frame.scene.projection.with_planes(near, far, frame.shown_camera.rules))


def looking_through(frame: Frame, index: int) -> Scene:
    """The scene through another of its dataset's cameras, over that camera's photo. The objects and planes stay."""
    layout = frame.dataset_layout
    assert layout is not None
    scene = _with_camera(frame.scene, layout.dataset, index)
    if has_stand_in(scene) and layout.dataset.is_posed(index) and not _sees_objects(frame.with_scene(scene)):
        return with_stand_in(scene, layout)
    return scene


def with_reading(frame: Frame, pose_words: str) -> Scene:
    """The scene with its dataset's poses read as these words say, through the same one of its cameras."""
    frame = frame.with_scene(frame.scene.replace(dataset=frame.scene.dataset.replace(poses=pose_words)))
    layout = frame.dataset_layout
    assert layout is not None
    scene = _with_camera(frame.scene, layout.dataset, frame.dataset_camera)
    if has_stand_in(scene):
        return with_stand_in(scene, layout)
    return with_fitting_planes(frame.with_scene(scene), layout)


def is_at_dataset_camera(frame: Frame) -> bool:
    """Whether the scene's camera still has the pose that its dataset gives it, if that gives one."""
    layout = frame.dataset_layout
    poses = layout.dataset.poses if layout else None
    return poses is None or poses.scene_pose(frame.dataset_camera) in (None, frame.scene.camera)


def _with_camera(scene: Scene, dataset: Dataset, index: int) -> Scene:
    viewpoint, before = dataset_viewpoint(dataset, index), min(scene.dataset.camera, len(dataset.cameras) - 1)
    if index != before:
        scene = scene.replace(photo=scene.photo.replace(path=None))  # it is the other camera's
    elif scene.photo.path:
        viewpoint = replace(viewpoint, photo=None)
    scene = scene.replace(dataset=scene.dataset.replace(camera=index))
    # What the user has set in a lens that the cameras share, such as a size that the file left open, holds for all.
    is_same_lens = dataset.cameras[index].calibration == dataset.cameras[before].calibration
    if is_same_lens and isinstance(scene.projection, Intrinsics):
        return viewpoint.with_photo(scene).replace(camera=viewpoint.camera or scene.camera)
    if isinstance(scene.projection, Intrinsics):
        answered = dataset.cameras[index].calibration.answered_like(
            dataset.cameras[before].calibration, scene.projection
        )
        viewpoint = replace(viewpoint, projection=answered.intrinsics())
    if (lens := scene.projection.lens(1, clip_rules(scene))) is not None:
        projection = viewpoint.projection.with_planes(lens.near, lens.far, clip_rules(scene))
        viewpoint = replace(viewpoint, projection=projection.replace(reversed_z=lens.reversed_z))
    return viewpoint.applied_to(scene)


def _sees_objects(frame: Frame) -> bool:
    corners = frame.shown_group.corners_clip
    return bool((np.abs(corners[..., :3]) < corners[..., 3:]).all())
