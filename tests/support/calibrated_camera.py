"""One calibrated camera, and where OpenCV projects points through it."""

import cv2
import numpy as np

K = np.array([[520.5, 0, 310.25], [0, 515.0, 245.75], [0, 0, 1]])
DISTORTION = np.array([-0.25, 0.1, 0.001, -0.002, 0.01])
RVEC, TVEC = np.array([0.3, -0.2, 0.1]), np.array([0.1, -0.2, 5.0])
LENS = {"kind": "intrinsics", "fx": K[0, 0], "fy": K[1, 1], "cx": K[0, 2], "cy": K[1, 2]}
POSE = {"kind": "opencv", "rvec": RVEC, "tvec": TVEC}


def by_opencv(points, k=K, rvec=RVEC, tvec=TVEC, distortion=None):
    return cv2.projectPoints(np.array(points, float), np.array(rvec), np.array(tvec), k, distortion)[0][:, 0]
