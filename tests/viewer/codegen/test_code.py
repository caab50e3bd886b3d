"""Generated Python is run here. test_compiled_and_run.py runs the other languages."""

import re

import numpy as np
import pytest

import frustumlab as fl
from code_scenes import POINTS, SCENES, assert_same_picture, window_points
from frustumlab.codegen import TARGETS, write_code
from frustumlab.formats.paste import decode
from helpers import changed, frame_of

each_scene = pytest.mark.parametrize("scene", SCENES.values(), ids=list(SCENES))


def run(scene, target):
    names = {}
    exec(write_code(frame_of(scene), target), names)
    return names


@each_scene
def test_numpy_code_puts_points_where_the_picture_has_them(scene):
    np.testing.assert_allclose([*map(run(scene, "numpy")["to_window"], POINTS)], window_points(scene), atol=1e-9)


@each_scene
def test_the_plain_python_function_gives_the_projection(scene):
    assert_same_picture(scene, "opengl", np.reshape(run(scene, "python")["projection"], (4, 4)).T, frame_of(scene).view)


@each_scene
def test_opencv_code_puts_points_where_the_picture_has_them(scene):
    if scene.projection.kind == "orthographic":
        with pytest.raises(fl.InputError, match="a perspective one"):
            run(scene, "opencv")
    else:
        np.testing.assert_allclose(
            run(scene, "opencv")["to_pixels"](POINTS) + 0.5, window_points(scene)[:, :2], atol=1e-6
        )


@each_scene
def test_metals_columns_are_for_its_clip_space(scene):
    columns = re.findall(r"SIMD4<Float>\((.*?)\)", write_code(frame_of(scene), "metal"))
    projection, view = np.array([column.split(",") for column in columns], float).reshape(2, 4, 4)
    assert_same_picture(scene, "metal", projection.T, view.T)


@pytest.mark.parametrize("name", ["perspective", "frustum", "orthographic"])
@pytest.mark.parametrize("target", ["android-kotlin", "android-java", "glm", "webgl", "direct3d"])
def test_generated_calls_paste_back_as_the_same_camera(name, target):
    reading = decode(write_code(frame_of(SCENES[name]), target))[0]
    assert_same_picture(SCENES[name], TARGETS[target].api, reading.lens.matrix(), reading.camera.matrix())


@pytest.mark.parametrize("target", TARGETS)
def test_no_text_of_the_users_gets_into_code(target, cli):
    fl.save(changed(title="*/ mine", notes="mine", objects__0__name='"; mine()'), "mine.toml")
    code = cli("matrix", "mine.toml", "--as", target)
    assert len(code) > 100
    assert "mine" not in code


@pytest.mark.parametrize(
    ("func", "name"), [("lequal", "LESS_OR_EQUAL"), ("gequal", "GREATER_OR_EQUAL"), ("notequal", "NOT_EQUAL")]
)
def test_vulkans_compare_names(func, name):
    assert f"= VK_COMPARE_OP_{name};" in write_code(frame_of(changed(state__depth_func=func)), "vulkan")


def test_a_matrix_of_nan_gives_no_code(cli):
    assert "Mend the findings" in cli("matrix", "--set", "camera.up=[0,0,1]", "--as", "glm", status=2)
