"""Camera files for tests, written by the formats' own libraries where there is one."""

from pathlib import Path

import pycolmap


def colmap_model(folder, encoding):
    """Writes a made-up reconstruction as "text" or "binary", and returns it."""
    pycolmap.set_random_seed(1)
    options = pycolmap.SyntheticDatasetOptions(num_rigs=2, num_frames_per_rig=2, num_cameras_per_rig=2, num_points3D=20)
    model = pycolmap.synthesize_dataset(options)
    for number, point in model.points3D.items():
        point.color = (number, 2 * number, 255)
    Path(folder).mkdir(parents=True, exist_ok=True)
    getattr(model, f"write_{encoding}")(folder)
    return model
