import numpy as np

from code_scenes import assert_same_picture, each_scene, run_generated_python
from helpers import camera_of


@each_scene
def test_the_plain_python_function_gives_the_projection(scene):
    assert_same_picture(
        scene,
        "opengl",
        np.reshape(run_generated_python(scene, "python")["projection"], (4, 4)).T,
        camera_of(scene).view,
    )
