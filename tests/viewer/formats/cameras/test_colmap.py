from pathlib import Path

import numpy as np
import pytest

import frustumlab as fl
from calibrated_camera import RVEC, TVEC, by_opencv
from helpers import trace


@pytest.mark.parametrize("opened", ["cameras.txt", "images.txt", "."])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_colmap_opens_with_its_half_pixel_and_its_poses(opened, line_end):
    angle = np.linalg.norm(RVEC)
    pose = " ".join(map(str, [np.cos(angle / 2), *(np.sin(angle / 2) * RVEC / angle), *TVEC]))
    Path("cameras.txt").write_text(
        "# list\n1 SIMPLE_PINHOLE 9 9 9 4 4\n2 PINHOLE 640 480 520.5 515 310.75 246.25\n", newline=line_end
    )
    images = f"# list\n1 1 0 0 0 0 0 1 1 a.jpg\n\n2 {pose} 2 my photo.jpg\n1.5 2.5 -1 3.5 4.5 7 1 1 -1 2 2 -1\n"
    Path("images.txt").write_text(images, newline=line_end)
    ours = trace(fl.load(opened, camera="my photo.jpg"), (1, 1, 1)).window[:2] - 0.5
    np.testing.assert_allclose(ours, by_opencv([(1, 1, 1)])[0], atol=1e-6)
