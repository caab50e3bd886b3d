"""How a camera that is given as raw matrices is read: as a projection with a slip in it, or as a product."""

import numpy as np

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.camera.eye_space import split_off_view
from frustumlab.camera.poses import ViewMatrix
from frustumlab.camera.projection_repair import Purpose, repair_projection
from frustumlab.camera.projections import ProjectionMatrix
from frustumlab.camera.repairs import Repair
from frustumlab.camera.view_repair import has_translation_in_last_row, keeps_shapes
from frustumlab.geometry.arrays import Matrix4
from frustumlab.records.declarations import LARGEST_NUMBER
from frustumlab.scene.draw_group import DrawGroup
from frustumlab.scene.frame import Frame
from frustumlab.scene.pass_tables import with_own_table, with_tables

_MOST_POINTS = 500
_USUAL_SCALES = (1e-12, 1e12)


def has_identity_projection(camera: DrawCamera) -> bool:
    return camera.given_projection.is_raw_matrix and np.allclose(camera.projection, np.eye(4))


def projection_repair(group: DrawGroup) -> Repair | None:
    """The change that the group's projection needs, if it is a raw matrix with a slip in it."""
    camera = group.camera
    if not camera.given_projection.is_raw_matrix:
        return None
    corners = group.corners_eye
    points = np.concatenate([corners.reshape(-1, 3), corners.mean(axis=1)])
    points = points[np.isfinite(points).all(axis=1)][:: len(points) // _MOST_POINTS + 1]
    return repair_projection(camera.projection, Purpose(camera.rules, camera.aspect, _keeps_greater(group), points))


def with_products_split(frame: Frame) -> Frame:
    """The same picture, with each product of matrices split into a projection and a view, as the checks expect."""
    scene = frame.scene
    for group in frame.groups:
        if (split := _split_camera(group)) is None:
            continue
        if len(frame.passes) > 1:  # other passes may share one of the two tables
            for index in group.pass_indices:
                scene = with_own_table(with_own_table(scene, index, "projection"), index, "camera")
        projection, view = ProjectionMatrix.of(split[0]), ViewMatrix.of(split[1])
        scene = with_tables(scene, group.pass_indices, projection=projection, camera=view)
    return frame if scene is frame.scene else frame.with_scene(scene)


def _keeps_greater(group: DrawGroup) -> bool:
    return group.passes[0].state.depth_func in ("greater", "gequal")


def _split_camera(group: DrawGroup) -> tuple[Matrix4, Matrix4] | None:
    camera = group.camera
    product, view = camera.projection, camera.view
    if has_identity_projection(camera) and camera.pose.is_raw_matrix:
        if keeps_shapes(view[:3, :3]) or has_translation_in_last_row(view):
            return None
        product, view = view, np.eye(4)  # the view matrix holds the projection too
    elif camera.lens is not None or projection_repair(group):
        return None
    if not _USUAL_SCALES[0] < np.abs(product[3]).max() < _USUAL_SCALES[1]:
        return None  # splitting would divide away the very size that 32-bit floats cannot hold
    split = split_off_view(product, camera.rules, _keeps_greater(group))
    if split is None or has_translation_in_last_row(view):
        return None
    matrices = split[0], split[1] @ view
    return matrices if np.abs(matrices).max() < LARGEST_NUMBER else None
