"""Writes cameras. What a format needs and the dataset leaves open is an error, and is never made up."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from frustumlab.camera.calibration import Calibration
from frustumlab.camera.dataset import Dataset
from frustumlab.common.errors import InputError
from frustumlab.formats.cameras.writers import colmap_text, opencv_yaml, transforms
from frustumlab.formats.cameras.writers.needs import GIVE_THE_SIZE
from frustumlab.formats.files import Outputs, check_not_inputs, errors_naming

_WRITERS = {
    ".yaml": opencv_yaml.opencv_yaml_files,
    ".yml": opencv_yaml.opencv_yaml_files,
    ".json": transforms.transforms_files,
    ".txt": colmap_text.colmap_text_files,
    "": colmap_text.colmap_text_files,
}


def write_cameras(dataset: Dataset, path: Path, inputs: Iterable[Path] = ()) -> list[str]:
    """Writes the format that the suffix names, whole or not at all. Returns sentences on what was left out."""
    with errors_naming(path):
        suffix = "" if path.is_dir() else path.suffix.lower()
        if suffix not in _WRITERS:
            raise InputError("expected .yaml for OpenCV, .json for transforms.json, or a folder for COLMAP's text.")
        texts, remarks = _WRITERS[suffix](dataset.with_calibrations(_ready_to_write), path)
    check_not_inputs(texts, [*inputs, *dataset.files])
    if not suffix:
        with errors_naming(path):
            path.mkdir(parents=True, exist_ok=True)
    with Outputs() as outputs:
        for file_path, text in texts.items():
            with outputs.open(file_path) as file:
                file.write(text.encode(errors="replace"))
    return remarks


def _ready_to_write(calibration: Calibration) -> Calibration:
    """With all of K as numbers, and no zeros at the end of the coefficients."""
    if calibration.other_model:
        raise InputError(f'the lens model "{calibration.other_model}" cannot be written.')
    if not calibration.has_focal_length:
        raise InputError("the cameras have no focal length. Set projection.fx and projection.fy.")
    if calibration.size is None and None in (calibration.fx, calibration.fy, calibration.cx, calibration.cy):
        raise InputError(f"K cannot be worked out without the image size. {GIVE_THE_SIZE}")
    lens = calibration.intrinsics()
    cx, cy = lens.principal_point  # formats that have none mean the middle
    return replace(calibration, fx=lens.fx, fy=lens.fy, cx=cx, cy=cy, distortion=lens.distortion)
