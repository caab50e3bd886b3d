"""What holds for every target, or for several."""

import pytest

import frustumlab as fl
from code_scenes import SCENES, assert_same_picture
from frustumlab.codegen import TARGETS, write_code
from frustumlab.formats.paste import decode
from helpers import changed, frame_of


@pytest.mark.parametrize("name", ["perspective", "frustum", "orthographic"])
@pytest.mark.parametrize("target", ["android-kotlin", "android-java", "glm", "webgl", "direct3d"])
def test_generated_calls_paste_back_as_the_same_camera(name, target):
    reading = decode(write_code(frame_of(SCENES[name]).shown_pass, target))[0]
    assert_same_picture(SCENES[name], TARGETS[target].api, reading.lens.matrix(), reading.camera.matrix())


@pytest.mark.parametrize("target", TARGETS)
def test_no_text_of_the_users_gets_into_code(target, cli):
    fl.save(changed(title="*/ mine", notes="mine", objects__0__name='"; mine()'), "mine.toml")
    code = cli("matrix", "mine.toml", "--as", target)
    assert len(code) > 100
    assert "mine" not in code


def test_a_matrix_of_nan_gives_no_code(cli):
    assert "Mend the findings" in cli("matrix", "--set", "camera.up=[0,0,1]", "--as", "glm", status=2)
