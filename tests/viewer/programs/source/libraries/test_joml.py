import numpy as np
import pytest
from pyglm import glm

from java_programs import follow_java, numbers_after, unchecked

MOVED = glm.translate(glm.vec3(1, 2, 3))
X, Y, Z = glm.vec3(1, 0, 0), glm.vec3(0, 1, 0), glm.vec3(0, 0, 1)
AXIS = glm.vec3(0.6, 0, 0.8)
VECTOR = glm.vec3(3, -1, 2)
START = "var m = new Matrix4f().translation(1, 2, 3); var v = new Vector3f(3, -1, 2); var up = new Vector3f(0, 1, 0);"


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("m.perspective(1, 1.5f, 1, 9)", MOVED * glm.perspective(1, 1.5, 1, 9)),
        ("m.setPerspective(1, 1.5f, 1, 9, true)", glm.perspectiveRH_ZO(1, 1.5, 1, 9)),
        ("m.setPerspectiveLH(1, 1.5f, 1, 9)", glm.perspectiveLH_NO(1, 1.5, 1, 9)),
        ("m.setFrustum(-1, 2, -3, 4, 5, 6)", glm.frustum(-1, 2, -3, 4, 5, 6)),
        ("m.identity().ortho2D(0, 8, 6, 0)", glm.ortho(0, 8, 6, 0)),
        ("m.setOrthoSymmetric(4, 2, 1, 5)", glm.ortho(-2, 2, -1, 1, 1, 5)),
        ("m.lookAt(v, new Vector3f(), up)", MOVED * glm.lookAt(VECTOR, (0, 0, 0), Y)),
        ("m.setLookAtLH(3, -1, 2, 0, 0, 0, 0, 1, 0)", glm.lookAtLH(VECTOR, (0, 0, 0), Y)),
        ("m.rotate(0.5f, 0.6f, 0, 0.8f).scale(2)", glm.scale(glm.rotate(MOVED, 0.5, AXIS), (2, 2, 2))),
        ("m.rotationYXZ(1, 2, 3)", glm.rotate(1, Y) * glm.rotate(2, X) * glm.rotate(3, Z)),
        ("m.rotateLocalX(1)", glm.rotate(1, X) * MOVED),
        ("m.rotate(new Quaternionf().rotateY(1).rotateAxis(2, v))", MOVED * glm.rotate(1, Y) * glm.rotate(2, VECTOR)),
        ("m.mul(new Matrix4f().scaling(v), new Matrix4f()).mul(m)", MOVED * glm.scale(VECTOR) * MOVED),
        ("m.rotateZ(1).invert()", glm.inverse(glm.rotate(MOVED, 1, Z))),
        ("new Matrix4f(new Matrix3f(m.rotateZ(1)))", glm.rotate(1, Z)),
        ("m.m30(7).get(BufferUtils.createFloatBuffer(16))", glm.translate(glm.vec3(7, 2, 3))),
        ("m.transformPosition(v)", VECTOR + glm.vec3(1, 2, 3)),
        ("new Vector4f(v, 1).mul(m)", MOVED * glm.vec4(VECTOR, 1)),
        ("v.cross(up, new Vector3f()).normalize().add(v)", glm.normalize(glm.cross(VECTOR, Y)) + VECTOR),
        ("v.rotateY(1).mul(2).sub(1, 0, v.y)", glm.rotateY(VECTOR, 1) * 2 - (1, 0, -2)),
        ("v.fma(2, up).lerp(up, 0.25f)", glm.mix(VECTOR + 2 * Y, Y, 0.25)),
    ],
)
def test_results_are_glms(expression, expected):
    numbers = numbers_after(f"{START} var result = {expression};", "result")
    assert numbers == pytest.approx(np.ravel(expected.to_list()), abs=1e-5)


def test_a_method_that_is_not_followed_leaves_the_matrix_unknown():
    run = follow_java(f"{START}\nm.arcball(1, v, 2, 3);\nif (m.m30() > 0) glEnable(GL_CULL_FACE);")
    assert [line for line, _ in unchecked(run)] == [2]
    assert any(remark.where.line == 3 and "arcball" in remark.text for remark in run.remarks)


def test_a_fragment_need_not_declare_its_matrices():
    statements = "a.identity().translate(1, 2, 3); a.mul(a, twice); var both = a.mul(twice);"
    assert numbers_after(statements, "both") == pytest.approx(np.ravel((MOVED * MOVED * MOVED).to_list()))
