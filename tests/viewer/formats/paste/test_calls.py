import numpy as np
import pytest
from pyglm import glm

import frustumlab as fl
from frustumlab.formats.paste import decode
from helpers import problems
from pasted_text import readings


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
