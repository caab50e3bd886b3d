"""Fills in what a camera file left open, from a size, a photo or keys that the user gives later."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset
from frustumlab.camera.poses import OpenCvPose
from frustumlab.camera.projections import Intrinsics
from frustumlab.camera.stored_poses import StoredPoses
from frustumlab.common.errors import InputError
from frustumlab.editing.keys import edited
from frustumlab.geometry.image_size import Size
from frustumlab.scene.pass_tables import AnyScene
from frustumlab.scene.scene import DEFAULT_SIZE, Scene

LENS_KEYS = tuple(f"projection.{name}" for name in ("fx", "fy", "cx", "cy", "width", "height", "fisheye"))
POSE_KEYS = ("camera.rvec", "camera.tvec")


def scene_with_calibration_size(scene: AnyScene, size: Size | None = None) -> AnyScene:
    """If the calibration's size is only assumed, the scene with its photo's size for that, or else with this one."""
    lens = scene.projection
    if not isinstance(lens, Intrinsics) or not lens.is_size_assumed:
        return scene
    size = _size_of_photo(scene.photo.path, as_stored=scene.photo.as_stored) or size
    return scene.replace(projection=lens.calibrated_at(size)) if size else scene


def lens_with_values(lens: Intrinsics, values: Mapping[str, Any]) -> Intrinsics:
    """The lens with these of its fields. A size is the calibration's, and one focal length stands for both."""
    if ("width" in values) != ("height" in values):
        raise InputError("give both the width and the height.")
    focal_lengths = [values[name] for name in ("fx", "fy") if name in values]
    if focal_lengths:
        lens = lens.with_focal_given().replace(fx=focal_lengths[0], fy=focal_lengths[-1])
    if "width" in values:
        lens = lens.calibrated_at(lens.replace(width=values["width"], height=values["height"]).image_size)
    return lens.replace(**values)


def dataset_with_values(dataset: Dataset, values: Mapping[str, Any], size: Size | None, camera_index: int) -> Dataset:
    """The dataset with those of a scene's dotted keys that it can hold.

    LENS_KEYS go to every camera, and POSE_KEYS to the one camera if the file has no poses. A size that is still open
    becomes that of "photo.path", or else `size`.
    """
    known = {key: value for key, value in values.items() if key in (*LENS_KEYS, *POSE_KEYS)}
    checked = edited(Scene(projection=Intrinsics(), camera=OpenCvPose()), known, DEFAULT_SIZE)
    lens_values = {key.removeprefix("projection."): checked.get(key) for key in known if key in LENS_KEYS}
    if lens_values:
        dataset = dataset.with_calibrations(lambda calibration: _with_lens_values(calibration, lens_values))
    if size := _size_of_photo(values.get("photo.path"), as_stored=dataset.photos_as_stored) or size:
        dataset = dataset.with_size_where_open(size)
    if dataset.poses is None and all(key in known for key in POSE_KEYS):
        rows = np.full((len(dataset.cameras), 6), np.nan)
        rows[camera_index] = np.ravel([checked.get(key) for key in POSE_KEYS])
        dataset = replace(dataset, poses=StoredPoses(rows, "rotation vector"))
    return dataset


def _with_lens_values(calibration: Calibration, values: Mapping[str, Any]) -> Calibration:
    old_width, old_height = calibration.size or (None, None)
    width, height = values.get("width", old_width), values.get("height", old_height)
    changed = replace(calibration, **{name: value for name, value in values.items() if name not in ("width", "height")})
    return changed.with_size((width, height)) if width and height else changed


def _size_of_photo(path: object, *, as_stored: bool) -> Size | None:
    if isinstance(path, str):
        from frustumlab.formats.images import photo_size

        with suppress(InputError, OSError):  # showing the photo reports the fault
            return photo_size(Path(path), as_stored=as_stored)
    return None
