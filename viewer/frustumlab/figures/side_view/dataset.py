"""A dataset in the side view: its points, and in the world its cameras as small frusta, with their path and photos."""

from dataclasses import dataclass

import numpy as np

from frustumlab.camera.dataset_layout import DatasetLayout, evenly
from frustumlab.common.numbers import counted
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Lines
from frustumlab.figures.side_view.layout import SideViewLayout
from frustumlab.figures.side_view.settings import SideViewSettings
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Colors, Point2, Points3
from frustumlab.scene.frame import Frame
from frustumlab.scene.loaded_dataset import CameraMeshes, PlacedMesh

_ROUGH_POINTS, _ROUGH_LINES = 20_000, 5000
_MOST_FLAT_POINTS = 5000
_REACH_PIXELS = 7


@dataclass(frozen=True, eq=False)
class GuideMesh:
    """Points, lines or photos in the world that are too many for shapes, and so stay on the GPU."""

    placed: PlacedMesh
    color: str | None  # None is the mesh's own
    count: int  # how many of its primitives are drawn


def dataset_meshes(frame: Frame, settings: SideViewSettings, palette: Palette) -> list[GuideMesh]:
    shown, meshes = frame.dataset_settings, []

    def add(placed: PlacedMesh | None, color: str | None, rough_count: int | None = None) -> None:
        if placed is not None:
            count = placed.mesh.primitive_count
            meshes.append(GuideMesh(placed, color, min(count, rough_count or count) if settings.is_rough else count))

    if frame.dataset and shown.show_points and (points := frame.dataset.thinned_points):
        add(points, None if points.mesh.has_colors else palette.faint, _ROUGH_POINTS)
    if settings.space == "world" and (cameras := _shown_cameras(frame)):
        add(cameras.photos if shown.show_photos else None, None)
        add(cameras.trajectory, palette.axes[1])
        add(cameras.frusta, palette.other_camera, _ROUGH_LINES)
    return meshes


def layout_to_fit(frame: Frame) -> DatasetLayout | None:
    """The frame's dataset, if the world view is to be framed around it."""
    layout = frame.dataset_layout
    return layout if layout and layout.is_worth_showing else None


def points_to_fit(layout: DatasetLayout) -> Points3:
    corners = evenly(layout.image_corners(layout.frustum_length), 100).reshape(-1, 3)
    return np.vstack([evenly(layout.centres, 500), corners, evenly(layout.core_points, 500)])


def dataset_caption(frame: Frame) -> str:
    """What there is, and how much of it the side view shows."""
    layout, dataset = layout_to_fit(frame), frame.dataset
    if layout is None or dataset is None:
        return ""
    parts = [counted(len(layout.posed), "camera")] if frame.dataset_settings.show_cameras else []
    if dataset.points and dataset.thinned_points and frame.dataset_settings.show_points:
        shown, count = dataset.thinned_points.mesh.primitive_count, dataset.points.mesh.primitive_count
        parts.append(counted(count, "point") if shown == count else f"{shown:,} of {count:,} points")
    return ", ".join(parts)


@linalg.allow_nan
def camera_at(frame: Frame, view: SideViewLayout, pixel: Point2) -> int | None:
    """The index of the dataset's camera whose small frustum is at this pixel of the world view."""
    cameras = _shown_cameras(frame)
    if cameras is None or view.settings.space != "world":
        return None
    centres = view.to_pixels(cameras.layout.centres)
    corners = view.to_pixels(cameras.layout.image_corners(cameras.length))
    every = np.concatenate([centres[:, None], corners], axis=1)
    is_near = ((every.min(axis=1) - _REACH_PIXELS <= pixel) & (pixel <= every.max(axis=1) + _REACH_PIXELS)).all(axis=1)
    if not is_near.any():
        return None
    # Where frusta overlap, it is the one whose centre, middle or image's middle is the nearest.
    spots = np.stack([centres, every.mean(axis=1), corners.mean(axis=1)], axis=1)[is_near]
    return int(cameras.layout.posed[is_near][np.linalg.norm(spots - pixel, axis=2).min(axis=1).argmin()])


def as_lines(guide: GuideMesh, dot_length: float) -> list[Lines]:
    """The mesh for a vector figure: its lines, or some of its points. Photos are left out."""
    mesh, model = guide.placed.mesh, guide.placed.model
    if mesh.primitive == "lines":
        return [Lines(linalg.project(model, mesh.corners(slice(guide.count))), guide.color or "", 0.8)]
    if mesh.primitive == "triangles":
        return []
    rows = slice(min(guide.count, _MOST_FLAT_POINTS))
    colors = None if guide.color or mesh.vertex_colors is None else mesh.vertex_colors[rows]
    return dots(linalg.project(model, mesh.vertices[rows]), colors, guide.color or "", dot_length)


def dots(points: Points3, colors: Colors | None, plain_color: str, length: float) -> list[Lines]:
    """Points as lines of this tiny length with round ends, in up to 64 colours."""
    segments = np.stack([points, points + length], axis=1)
    if colors is None:
        return [Lines(segments, plain_color, 1.8)]
    levels, groups = np.unique(colors // 64 * 64 + 32, axis=0, return_inverse=True)
    return [Lines(segments[groups == index], f"#{level.tobytes().hex()}", 1.8) for index, level in enumerate(levels)]


def _shown_cameras(frame: Frame) -> CameraMeshes | None:
    shown, layout = frame.dataset_settings, frame.dataset_layout
    if frame.dataset is None or layout is None or len(layout.posed) < 2 or not shown.show_cameras:
        return None
    return frame.dataset.camera_meshes(shown.poses, shown.frustum_scale)
