import numpy as np
import pytest
from pyglm import glm

from java_programs import follow_java, numbers_after, unchecked

START = "float[] m = new float[16], n = new float[20]; Matrix.setIdentityM(m, 0); Matrix.translateM(m, 0, 1, 2, 3);"
MOVED = glm.translate(glm.vec3(1, 2, 3))
TURN = glm.rotate(glm.radians(30), glm.vec3(1, 2, 2))


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ("Matrix.perspectiveM(m, 0, 50, 1.5f, 1, 9);", glm.perspective(glm.radians(50), 1.5, 1, 9)),
        ("Matrix.frustumM(m, 0, -1, 2, -3, 4, 5, 6);", glm.frustum(-1, 2, -3, 4, 5, 6)),
        ("Matrix.orthoM(m, 0, -1, 2, -3, 4, 5, 6);", glm.ortho(-1, 2, -3, 4, 5, 6)),
        ("Matrix.setLookAtM(m, 0, 1, 2, 3, 0, 1, 0, 0, 0, 1);", glm.lookAt((1, 2, 3), (0, 1, 0), (0, 0, 1))),
        ("Matrix.setRotateM(m, 0, 30, 1, 2, 2);", TURN),
        ("Matrix.rotateM(m, 0, 30, 1, 2, 2);", MOVED * TURN),
        ("Matrix.scaleM(m, 0, 2, 3, 4);", glm.scale(MOVED, (2, 3, 4))),
        ("Matrix.rotateM(n, 4, m, 0, 30, 1, 2, 2); Matrix.invertM(m, 0, n, 4);", glm.inverse(MOVED * TURN)),
        ("Matrix.setRotateM(n, 2, 30, 1, 2, 2); Matrix.multiplyMM(m, 0, n, 2, m, 0);", TURN * MOVED),
        ("Matrix.transposeM(m, 0, m.clone(), 0);", glm.transpose(MOVED)),
        ("m = new float[16]; Matrix.translateM(m, 0, 1, 2, 3);", glm.mat4(0)),
    ],
)
def test_matrices_are_glms(statements, expected):
    assert numbers_after(START + statements, "m") == pytest.approx(np.ravel(expected.to_list()), abs=1e-5)


def test_a_product_into_its_left_factor_is_spoilt():
    statements = "Matrix.setRotateM(n, 0, 30, 1, 2, 2); Matrix.multiplyMM(m, 0, m, 0, n, 0);"
    assert not np.allclose(numbers_after(START + statements, "m"), np.ravel((MOVED * TURN).to_list()), atol=0.01)


def test_the_exception_of_a_zero_near_plane_is_reported():
    ((line, text),) = unchecked(follow_java(START + "\nMatrix.frustumM(m, 0, -1, 1, -1, 1, 0, 9);"))
    assert line == 2
    assert "IllegalArgumentException" in text


@pytest.mark.parametrize(
    ("buffer", "advice"),
    [
        ("ByteBuffer.allocateDirect(12).order(ByteOrder.nativeOrder()).asFloatBuffer().put(v)", "position(0)"),
        ("ByteBuffer.allocateDirect(12).asFloatBuffer().put(v).position(0)", "nativeOrder"),
        ("FloatBuffer.wrap(v)", "allocateDirect"),
    ],
)
def test_a_buffer_that_gl_cannot_read_is_reported(buffer, advice):
    run = follow_java(f"float[] v = {{1, 2, 3}}; gl.glVertexPointer(3, GL10.GL_FLOAT, 0, {buffer});")
    ((_, text),) = unchecked(run)
    assert advice in text
