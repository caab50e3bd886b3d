"""Gaussian Splatting's cameras.json: a list of cameras, each camera to world, with no principal point."""

import numpy as np

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import PoseConvention, StoredPoses
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.formats.cameras.lenses import size_in
from frustumlab.formats.cameras.mapping import Keys, errors_at
from frustumlab.formats.cameras.photos import find_photos
from frustumlab.formats.cameras.point_cloud import with_points_from


def read_gaussian_splatting(file: CameraFile) -> Dataset | None:
    entries = file.document
    if not (isinstance(entries, list) and entries and isinstance(entries[0], dict)):
        return None
    if not {"position", "rotation"} <= entries[0].keys():
        return None
    names, calibrations, rows = [], [], []
    for index, entry in enumerate(entries):
        with errors_at(f"camera {index}"):
            keys = Keys(entry)
            names.append(keys.text("img_name") or f"camera {index}")
            # Some forks add the principal point, from COLMAP, where the first pixel's centre is at 0.5.
            cx, cy = (None if value is None else value - 0.5 for value in (keys.number("cx"), keys.number("cy")))
            size = size_in(keys, ("width",), ("height",))
            calibrations.append(Calibration(keys.number("fx"), keys.number("fy"), cx, cy, size=size))
            rotation = keys.required("rotation", counts=(9,), finite=False)
            rows.append(np.append(rotation, keys.required("position", counts=(3,), finite=False)))
    folder = file.path.parent
    dataset = Dataset(
        "gaussian-splatting",
        tuple(map(DatasetCamera, names, calibrations, find_photos(names, [folder / "images"]))),
        StoredPoses(np.array(rows), "rotation matrix", PoseConvention(camera_to_world=True)),
        photos_as_stored=True,
    )
    return with_points_from(dataset, folder / "input.ply", file.progress)
