import numpy as np
import pytest

import frustumlab as fl
from code_scenes import POINTS, each_scene, run_generated_python, window_points


@each_scene
def test_numpy_code_puts_points_where_the_picture_has_them(scene):
    np.testing.assert_allclose(
        [*map(run_generated_python(scene, "numpy")["to_window"], POINTS)], window_points(scene), atol=1e-9
    )


@each_scene
def test_opencv_code_puts_points_where_the_picture_has_them(scene):
    if scene.projection.kind == "orthographic":
        with pytest.raises(fl.InputError, match="a perspective one"):
            run_generated_python(scene, "opencv")
    else:
        np.testing.assert_allclose(
            run_generated_python(scene, "opencv")["to_pixels"](POINTS) + 0.5, window_points(scene)[:, :2], atol=1e-6
        )
