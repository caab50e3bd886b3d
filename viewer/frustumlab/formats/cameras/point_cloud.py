"""The sparse points of a dataset that keeps them in a PLY file beside its cameras."""

import os
from dataclasses import replace
from pathlib import Path

from frustumlab.camera.dataset import Dataset, SparsePoints
from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.models import read_model


def with_points_from(dataset: Dataset, path: Path, progress: Progress) -> Dataset:
    """The dataset with the file's points, if it is there. The cameras do without, so a fault is a remark."""
    if not os.path.isfile(path):
        return dataset
    try:
        mesh = read_model(path, progress).mesh
    except InputError as error:
        return replace(dataset, remarks=(*dataset.remarks, f"The points were not read. {error}"))
    return replace(dataset, points=SparsePoints(mesh.vertices, mesh.vertex_colors), files=(*dataset.files, path))
