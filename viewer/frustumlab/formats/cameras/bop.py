"""The BOP benchmark's scene_camera.json: K for each image by its number, and perhaps its pose in millimetres."""

import numpy as np

from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.camera.stored_poses import StoredPoses
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.formats.cameras.lenses import calibration_of, camera_matrix, named_calibration, size_in
from frustumlab.formats.cameras.mapping import Keys, errors_at
from frustumlab.formats.cameras.photos import find_photos

_SIZE_KEYS = (("width",), ("height",))


def read_bop(file: CameraFile) -> Dataset | None:
    top = file.keys
    if top.has("depth_scale") and top.count("fx") == 1:  # the dataset's camera.json
        return Dataset("bop", (DatasetCamera(file.path.stem, named_calibration(top, size_in(top, *_SIZE_KEYS))),))
    first = next(iter(top.values.values()), None)
    if not (isinstance(first, dict) and "cam_K" in first):
        return None
    calibrations, rows = [], np.full((len(top.values), 12), np.nan)
    for index, (name, entry) in enumerate(top.values.items()):
        with errors_at(f"image {name}"):
            keys = Keys(entry)
            calibrations.append(calibration_of(camera_matrix(keys.required("cam_K")), size_in(keys, *_SIZE_KEYS)))
            if keys.has("cam_R_w2c", "cam_t_w2c"):
                rows[index, :9] = keys.required("cam_R_w2c", counts=(9,))
                rows[index, 9:] = keys.required("cam_t_w2c", counts=(3,))
    folder = file.path.parent
    photos = find_photos([name.zfill(6) for name in top.values], [folder / "rgb", folder / "gray"])
    poses = StoredPoses(rows, "rotation matrix") if np.isfinite(rows).any() else None
    return Dataset("bop", tuple(map(DatasetCamera, top.values, calibrations, photos)), poses, length_unit="mm")
