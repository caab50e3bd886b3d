import re

import numpy as np

from code_scenes import assert_same_picture, each_scene
from frustumlab.codegen import write_code
from helpers import frame_of


@each_scene
def test_metals_columns_are_for_its_clip_space(scene):
    columns = re.findall(r"SIMD4<Float>\((.*?)\)", write_code(frame_of(scene).shown_pass, "metal"))
    projection, view = np.array([column.split(",") for column in columns], float).reshape(2, 4, 4)
    assert_same_picture(scene, "metal", projection.T, view.T)
