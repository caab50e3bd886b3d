"""ROS's camera_info in YAML, as saved or as echoed from a topic. Its keys are among OpenCV's.

The rectification and projection matrices describe the rectified image, and are not used.
"""

from dataclasses import replace

from frustumlab.camera.dataset import Dataset
from frustumlab.formats.cameras.camera_file import CameraFile
from frustumlab.formats.cameras.opencv import read_opencv


def read_ros_yaml(file: CameraFile) -> Dataset | None:
    keys = file.keys
    is_saved = keys.has("camera_matrix") and keys.has("camera_name", "rectification_matrix")
    is_echoed = all(map(keys.has, ("K", "P", "distortion_model")))
    if file.syntax != "yaml" or not (is_saved or is_echoed) or "opencv-matrix" in file.text:
        return None
    dataset = read_opencv(file)
    return replace(dataset, format="ros-yaml") if dataset else None
