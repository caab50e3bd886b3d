import numpy as np
import pytest

import frustumlab as fl
from frustumlab.formats.paste import decode
from helpers import draw, problems


def test_a_2d_projection_gets_something_to_see_and_no_alarm():
    scene = decode("glm::ortho(0.0f, 800.0f, 600.0f, 0.0f, -1.0f, 1.0f)")[0].applied_to(fl.Scene())
    assert problems(scene) == []
    assert (fl.render(scene, transparent=True)[..., 3] > 0).mean() > 0.05


def pasted(*texts):
    scene = fl.Scene(state={"cull": "back"})
    for text in texts:
        scene = decode(text)[0].applied_to(scene)
    return scene


LENS = "XMMatrixPerspectiveFov{0}(0.8f, 1.5f, 0.5f, 50.0f);"
VIEW = "XMMatrixLookAt{0}(XMVectorSet(1, 2, -5, 0), XMVectorSet(0, 0, 0, 0), XMVectorSet(0, 1, 0, 0));"


@pytest.mark.parametrize(
    ("texts", "api", "front_face"),
    [
        ([LENS.format("LH")], "direct3d", "cw"),
        ([LENS.format("RH")], "direct3d", "cw"),
        ([(LENS + VIEW).format("LH")], "direct3d", "cw"),
        ([(LENS + VIEW).format("RH")], "direct3d", "cw"),
        ([LENS.format("LH"), VIEW.format("LH")], "direct3d", "cw"),
        (["XMMatrixOrthographicOffCenterLH(0, 800, 600, 0, 0, 1000)"], "direct3d", "cw"),
        (["1 0 0 0  0 1.5 0 0  0 0 1.010101 1  0 0 -1.010101 0"], "direct3d", "cw"),
        ([LENS.format("RH") + "\nrasterizer.FrontCounterClockwise = TRUE;"], "direct3d", "ccw"),
        ([(LENS + VIEW).format("LH"), "gluPerspective(45, 1.5, 1, 50)"], "opengl", "ccw"),
        ([LENS.format("RH"), "gluPerspective(45, 1.5, 100, 500)"], "opengl", "ccw"),
        (["mat4.perspective(0.8, 1.5, 0.5, 50)"], "webgpu", "ccw"),
    ],
)
def test_a_camera_gets_its_apis_front_face_and_the_cube_stays_right_side_out(texts, api, front_face):
    scene = pasted(*texts).set("style.edges", False)
    assert (scene.state.api, scene.state.front_face) == (api, front_face)
    assert problems(scene) == []
    assert (np.abs(draw(scene).astype(int) - draw(scene.set("state.cull", "none"))) > 8).mean() < 0.001
