"""A dataset as an asset of a scene: read, and with its points, frusta and photos as meshes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from frustumlab.camera.dataset import Dataset
from frustumlab.camera.dataset_layout import DatasetLayout, evenly
from frustumlab.camera.pose_words import changed_by_words
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Colors, Indices, Matrix4, Points3, Table
from frustumlab.geometry.mesh import Mesh, Primitive, unindexed_mesh
from frustumlab.geometry.texturing import TextureImage, Texturing

MOST_THINNED_POINTS = 100_000
_QUAD = [0, 1, 2, 0, 2, 3]
_LARGEST_OFFSET = 1e30


@dataclass(frozen=True, eq=False)
class Thumbnails:
    """Some of the cameras' photos, small and side by side in one image."""

    image: TextureImage
    cameras: Indices
    corner_uvs: Table  # (n, 4, 2), counterclockwise from the bottom left


@dataclass(frozen=True, eq=False)
class PlacedMesh:
    """A mesh whose vertices are given from its own middle: 32-bit floats cannot hold a place on the globe."""

    mesh: Mesh
    model: Matrix4

    @staticmethod
    @linalg.allow_nan
    def of(vertices: Points3, primitive: Primitive, colors: Colors | None = None) -> "PlacedMesh":
        middle = np.median(evenly(vertices, 101), axis=0) if len(vertices) else np.zeros(3)
        offsets = (vertices - middle).astype(np.float32)
        np.nan_to_num(offsets, copy=False, posinf=_LARGEST_OFFSET, neginf=-_LARGEST_OFFSET)
        return PlacedMesh(unindexed_mesh(offsets, colors, primitive), linalg.translation(middle))


class CameraMeshes:
    """The cameras under one reading, as small frusta of one length."""

    def __init__(self, layout: DatasetLayout, length: float, thumbnails: Thumbnails | None) -> None:
        self.layout = layout
        self.length = length
        self._thumbnails = thumbnails

    @cached_property
    def frusta(self) -> PlacedMesh:
        """The cameras' frusta as one mesh, in a shuffled order, so that the first of them stand for all."""
        lines = np.random.default_rng(0).permutation(self.layout.frustum_lines(self.length))
        return PlacedMesh.of(lines.reshape(-1, 3), "lines")

    @cached_property
    def trajectory(self) -> PlacedMesh | None:
        if not self.layout.dataset.is_trajectory:
            return None
        return PlacedMesh.of(np.repeat(self.layout.centres, 2, axis=0)[1:-1], "lines")

    @cached_property
    def photos(self) -> PlacedMesh | None:
        thumbnails = self._thumbnails
        if thumbnails is None:
            return None
        _, rows, places = np.intersect1d(self.layout.posed, thumbnails.cameras, return_indices=True)
        quads = PlacedMesh.of(self.layout.image_corners(self.length)[rows][:, _QUAD].reshape(-1, 3), "triangles")
        uvs = thumbnails.corner_uvs[places][:, _QUAD].reshape(-1, 3, 2).astype(np.float32)
        quads.mesh.texturing = Texturing(uvs, (thumbnails.image,), np.zeros(len(uvs), int))
        return quads


class LoadedDataset:
    """Making one takes time in proportion to the dataset, so the window does that in the background."""

    def __init__(self, dataset: Dataset, thumbnails: Thumbnails | None = None) -> None:
        self._dataset = dataset
        self.files = dataset.files
        self._thumbnails = thumbnails
        self.points: PlacedMesh | None = None
        self.thinned_points: PlacedMesh | None = None  # shuffled, so that the first of them stand for all
        if dataset.points and len(positions := dataset.points.positions):
            colors = dataset.points.colors
            rows = np.random.default_rng(0).permutation(evenly(np.arange(len(positions)), MOST_THINNED_POINTS))
            self.points = PlacedMesh.of(positions, "points", colors)
            self.thinned_points = PlacedMesh.of(positions[rows], "points", None if colors is None else colors[rows])
            _ = self.points.mesh.bounds
        self._layouts: dict[str, DatasetLayout] = {}
        self._camera_meshes: CameraMeshes | None = None

    def layout(self, pose_words: str) -> DatasetLayout:
        """The dataset's layout, with the poses read as these words say."""
        if pose_words not in self._layouts:
            dataset = self._dataset
            if dataset.poses:
                dataset = dataset.read_as(changed_by_words(dataset.poses.format_convention, pose_words))
            self._layouts[pose_words] = DatasetLayout(dataset)
        return self._layouts[pose_words]

    def camera_meshes(self, pose_words: str, scale: float) -> CameraMeshes:
        """The last ones are kept, so that the GPU keeps them too."""
        layout, meshes = self.layout(pose_words), self._camera_meshes
        length = scale * layout.frustum_length
        if meshes is None or meshes.layout is not layout or meshes.length != length:
            meshes = self._camera_meshes = CameraMeshes(layout, length, self._thumbnails)
        return meshes
