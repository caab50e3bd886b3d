import io

import numpy as np

import frustumlab as fl
from image_files import pixels_in


def test_a_scene_shows_itself_in_a_notebook():
    assert np.array_equal(pixels_in(io.BytesIO(fl.Scene()._repr_png_())), fl.render(fl.Scene(), (640, 360))[..., :3])
