import frustumlab as fl
from frustumlab.formats.paste import decode
from helpers import problems


def test_a_2d_projection_gets_something_to_see_and_no_alarm():
    scene = decode("glm::ortho(0.0f, 800.0f, 600.0f, 0.0f, -1.0f, 1.0f)")[0].applied_to(fl.Scene())
    assert problems(scene) == []
    assert (fl.render(scene, transparent=True)[..., 3] > 0).mean() > 0.05
