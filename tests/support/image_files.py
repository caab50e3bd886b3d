"""Reads back the image files that a test has exported."""

import numpy as np
from PIL import Image


def pixels_in(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))
