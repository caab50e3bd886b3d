import numpy as np
import pytest
import trimesh

import frustumlab as fl
from helpers import problems


@pytest.mark.parametrize("unit", [1e-4, 1, 5000])
@pytest.mark.parametrize("z_up", [False, True])
def test_opening_frames_by_moving_the_camera(unit, z_up):
    trimesh.creation.box((unit, 2 * unit, 3 * unit)).apply_translation((40 * unit, 0, 0)).export("box.stl")
    scene = fl.load("box.stl", z_up=z_up)
    assert np.array_equal(scene.objects[0].model_matrix(0), np.eye(4))
    assert scene.camera.up == ((0, 0, 1) if z_up else (0, 1, 0))
    assert problems(scene) == []
    covered = fl.render(scene, (160, 90), transparent=True)[..., 3] > 0
    assert covered.mean() > 0.1
    assert covered.sum() == covered[1:-1, 1:-1].sum()
