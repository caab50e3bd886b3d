"""A small picture of a dataset's world under one reading of its poses."""

from dataclasses import replace

import numpy as np

from frustumlab.camera.dataset import Dataset, SparsePoints
from frustumlab.camera.dataset_layout import DatasetLayout, evenly
from frustumlab.camera.stored_poses import PoseConvention
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import Drawing, Label, Lines, Shape, chain, moved
from frustumlab.figures.side_view.dataset import dots
from frustumlab.figures.side_view.viewpoint import Viewpoint, ViewSize
from frustumlab.geometry.arrays import Points3
from frustumlab.geometry.linalg import Vector3, allow_nan

_MOST_CAMERAS = 30
_FRUSTUM_PIXELS, _SIGHT_PIXELS = 11, 36
_LABEL_ROOM = np.array([36.0, 30.0])  # a fitted viewpoint leaves this more than is needed here


def sampled_layout(dataset: Dataset, convention: PoseConvention, model_points: Points3 | None) -> DatasetLayout:
    """A few of the cameras under this reading, with the dataset's points or else those of a model."""
    assert dataset.poses is not None
    rows = evenly(np.flatnonzero(np.isfinite(dataset.poses.numbers).all(axis=1)), _MOST_CAMERAS)
    poses = replace(dataset.poses, numbers=dataset.poses.numbers[rows], convention=convention)
    points = dataset.points or (None if model_points is None else SparsePoints(model_points))
    cameras = tuple(dataset.cameras[row] for row in rows)
    return DatasetLayout(replace(dataset, cameras=cameras, poses=poses, points=points, observations=None))


@allow_nan
def reading_picture(layout: DatasetLayout, up: Vector3, size: ViewSize, palette: Palette) -> Drawing:
    """The world at its own scale, and from one direction whatever the reading, so that pictures can be compared."""
    if not len(layout.posed):
        return Drawing(size, [Label(np.divide(size, 2), "No poses", palette.faint, (0, 0))])
    points = layout.core_points
    width, height = np.add(size, _LABEL_ROOM).tolist()
    viewpoint = Viewpoint(35, 30, up).fitted(np.vstack([layout.centres, points]), (width, height))
    pixel = 1 / viewpoint.pixels_per_unit((width, height))
    shapes: list[Shape] = [*dots(points, None, palette.faint, 0.01 * pixel)]
    if layout.dataset.is_trajectory:
        shapes.append(Lines(chain(layout.centres), palette.axes[1]))
    ahead = layout.image_corners(_SIGHT_PIXELS * pixel).mean(axis=1)
    shapes.append(Lines(np.stack([layout.centres, ahead], axis=1), palette.far, 1.2))
    shapes.append(Lines(layout.frustum_lines(_FRUSTUM_PIXELS * pixel).reshape(-1, 2, 3), palette.other_camera, 0.9))
    return Drawing(
        size, [moved(shape, lambda at: viewpoint.to_pixels(at, (width, height)) - _LABEL_ROOM / 2) for shape in shapes]
    )
