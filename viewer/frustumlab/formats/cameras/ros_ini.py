"""ROS's "oST" text, which it calls INI: a title in brackets, and then each name on a line with its numbers below."""

import re

from frustumlab.camera.dataset import Dataset, DatasetCamera
from frustumlab.formats.cameras.camera_file import CameraFile, words_of
from frustumlab.formats.cameras.lenses import calibration_of, camera_matrix, size_in
from frustumlab.formats.cameras.mapping import Keys, errors_at

_TITLE = re.compile(r"\[([^\]]*)\]")


def read_ros_ini(file: CameraFile) -> Dataset | None:
    first_lines = [line.lower() for line in file.first_lines]
    if "camera matrix" not in first_lines or not any(map(_TITLE.fullmatch, first_lines)):
        return None
    cameras = []
    size = None
    for title, keys in _sections(file):
        with errors_at(f"[{title}]"):
            size = size_in(keys, ("width",), ("height",)) or size
            if keys.has("camera matrix"):
                k = camera_matrix(keys.required("camera matrix"))
                coefficients = keys.numbers("distortion", counts=(4, 5, 8, 12, 14))
                cameras.append(DatasetCamera(title, calibration_of(k, size, coefficients)))
    return Dataset("ros-ini", tuple(dict.fromkeys(cameras)))  # a saved console has them all twice


def _sections(file: CameraFile) -> list[tuple[str, Keys]]:
    sections: list[tuple[str, dict[str, list[str]]]] = [("", {})]
    numbers: list[str] = []
    for _, line in file.lines():
        if title := _TITLE.fullmatch(line):
            sections.append((title[1], {}))
        elif re.match(r"[-+.\d]", line):
            numbers += words_of(line)
        elif not line.startswith(";"):
            numbers = sections[-1][1][line] = []
    return [(title, Keys(values)) for title, values in sections]
