import subprocess
import sys

import numpy as np
import pytest
from pyglm import glm

import frustumlab as fl
from frustumlab.formats.paste import decode
from frustumlab.formats.paste.names import UnknownNames
from helpers import problems
from pasted_text import COLUMNS, readings


@pytest.mark.parametrize(
    ("text", "note", "code"),
    [
        ("gluPerspective(45, 800/600, 1, 10);", "800 / 600 is 1 here", "aspect-mismatch"),
        ("glm::perspective(45.0f, 1.5f, 0.1f, 100.0f)", "takes radians", "angle-unit"),
        ("gluPerspective(0.785, 1.5, 1, 10)", "takes degrees", "angle-unit"),
        ("gluPerspective(45, 1.5, 0, 10)", "Near is 0", "near-not-positive"),
        ("gluPerspective(45, 1.5, 1, 100); gluLookAt(0, 0, 300, 0, 0, 0, 0, 1, 0);", "beyond far", "clipped-far"),
    ],
)
def test_a_mistake_is_pointed_out_and_kept_in_the_scene(text, note, code):
    reading = decode(text)[0]
    assert note in " ".join(reading.notes)
    assert problems(reading.applied_to(fl.Scene()))[:1] == [code]


def test_several_calls_make_one_camera():
    text = "gluPerspective(60, 1.5, 1, 50);\nglMatrixMode(GL_MODELVIEW);\ngluLookAt(1, 2, 9, 0, 1, 0, 0, 1, 0);"
    scene = decode(text)[0].applied_to(fl.Scene())
    assert (scene.projection.fov_y, scene.camera.eye, scene.camera.target) == (60, (1, 2, 9), (0, 1, 0))


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("glm::vec3 eye(1.0f, 2.0f, 5.0f); glm::lookAt(eye, glm::vec3(0), glm::vec3(0, 1, 0));", []),
        ("glm::vec3 eye{1, 2, 5}; gluLookAt(eye.x, eye.y, eye[2], 0, 0, 0, 0, 1, 0);", []),
        ("glm::lookAt(eye, at, {0, 1, 0});", ["--let", "eye=1,2,5", "--let", "at=glm::vec3(0.0f, 0, 0)"]),
        ("const c = new THREE.PerspectiveCamera(); c.position.set(1, 2, 5); c.lookAt(0, 0, 0);", []),
    ],
)
def test_vectors_are_read_however_they_are_given(text, flags, cli):
    theirs = np.array(glm.lookAt((1, 2, 5), (0, 0, 0), (0, 1, 0)))
    np.testing.assert_allclose(readings(cli, text, *flags)[0]["view"], theirs, atol=1e-5)


def test_lines_that_change_the_picture_but_are_not_read_are_named():
    text = "glDisable(GL_DEPTH_TEST); p = glm::perspective(1.f, 1.f, 1.f, 9.f); p = glm::transpose(p);"
    assert decode(text)[0].notes == ("Not applied: glDisable, glm::transpose.",)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("view = glm::lookAt(eye, eye + front, up);", ["eye", "front", "up"]),
        ("glm::perspective(1.f, window->width / (float) getHeight(), 1.f, 9.f);", ["window->width", "getHeight"]),
        ("void reshape(int w, int h) { gluPerspective(60, (float) w / h, 1, 9); }", ["w", "h"]),
        (
            "new THREE.PerspectiveCamera(75, window.innerWidth / window.innerHeight)",
            ["window.innerWidth", "window.innerHeight"],
        ),
        (
            "glm::mat4 make(float fov, float near, float far) { return glm::perspective(fov, 1.f, near, far); }",
            ["fov", "near", "far"],
        ),
        ("float aspect;\nglRotatef(angle, 0, 1, 0);\ngluPerspective(40, aspect, 1, 10);", ["aspect"]),
        ("Matrix.frustumM(m, 0, -ratio, ratio, -1, 1, 3, 7);", ["ratio"]),
    ],
)
def test_only_the_names_that_the_camera_needs_are_asked_for(text, names):
    with pytest.raises(UnknownNames) as caught:
        decode(text)
    assert caught.value.names == names


def test_given_vectors_can_be_added():
    names = {"eye": (1, 2, 5), "front": (0, 0, -1), "up": (0, 1, 0)}
    assert decode("glm::lookAt(eye, eye + front, up)", names)[0].camera.target == (1, 2, 4)


def test_numbers_come_back_as_they_were_written_and_not_as_floats_hold_them():
    text = "float fov = glm::radians(50.0f); glm::perspective(fov, 1.5f, 0.1f, 100.0f);"
    projection = decode(text)[0].applied_to(fl.Scene()).projection
    assert (projection.fov_y, projection.near) == (50, 0.1)


def test_a_call_with_no_sign_of_its_language_is_read_as_c_and_as_python():
    assert [round(each.lens.aspect, 3) for each in decode("gluPerspective(45, 800/600, 1, 10)")] == [1, 1.333]


def test_printed_numbers_load_no_grammar():
    code = (
        f"from frustumlab.formats.paste import decode; import sys; decode({' '.join(COLUMNS)!r}); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "frustumlab.formats.paste" in modules
    assert "tree_sitter" not in modules
