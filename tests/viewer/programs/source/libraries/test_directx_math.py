"""DirectXMath and D3DX against PyGLM's functions for a depth of 0..1. Both lie in memory in the same order."""

import numpy as np
import pytest
from pyglm import glm

from programs import doubts, follow_text

X, Y, Z = glm.vec3(1, 0, 0), glm.vec3(0, 1, 0), glm.vec3(0, 0, 1)
EYE, TARGET = glm.vec3(1, 2, -6), glm.vec3(0.5, 0, 1)
VECTORS = "XMVectorSet(1, 2, -6, 1), XMVectorSet(0.5f, 0, 1, 1), XMVectorSet(0, 1, 0, 0)"
TURN = glm.rotate(0.2, Y) * glm.rotate(0.1, X) * glm.rotate(0.3, Z)
MOVE = glm.translate(glm.vec3(1, 2, 3))
CASES = {
    "XMMatrixPerspectiveFovLH(1, 1.5f, 0.5f, 40)": glm.perspectiveLH_ZO(1, 1.5, 0.5, 40),
    "XMMatrixPerspectiveFovRH(1, 1.5f, 0.5f, 40)": glm.perspectiveRH_ZO(1, 1.5, 0.5, 40),
    "XMMatrixPerspectiveLH(4, 3, 2, 40)": glm.frustumLH_ZO(-2, 2, -1.5, 1.5, 2, 40),
    "XMMatrixPerspectiveOffCenterRH(-1, 2, -3, 4, 1, 9)": glm.frustumRH_ZO(-1, 2, -3, 4, 1, 9),
    "XMMatrixPerspectiveOffCenterLH(-1, 2, -3, 4, 1, 9)": glm.frustumRH_ZO(-1, 2, -3, 4, 1, 9) * glm.scale(X + Y - Z),
    "XMMatrixOrthographicLH(4, 3, 2, 40)": glm.orthoLH_ZO(-2, 2, -1.5, 1.5, 2, 40),
    "XMMatrixOrthographicOffCenterRH(-1, 2, -3, 4, 1, 9)": glm.orthoRH_ZO(-1, 2, -3, 4, 1, 9),
    f"XMMatrixLookAtLH({VECTORS})": glm.lookAtLH(EYE, TARGET, Y),
    f"XMMatrixLookToRH({VECTORS})": glm.lookAtRH(EYE, EYE + TARGET, Y),
    "XMMatrixScaling(1, 2, 3) * XMMatrixRotationX(1) * XMMatrixTranslation(1, 2, 3)": (
        MOVE * glm.rotate(1, X) * glm.scale(glm.vec3(1, 2, 3))
    ),
    "XMMatrixRotationRollPitchYaw(0.1f, 0.2f, 0.3f)": TURN,
    "XMMatrixRotationQuaternion(XMQuaternionRotationRollPitchYaw(0.1f, 0.2f, 0.3f))": TURN,
    "XMMatrixInverse(nullptr, XMMatrixTranslation(1, 2, 3))": glm.inverse(MOVE),
    "XMMatrixTranspose(XMMatrixTranslation(1, 2, 3))": glm.transpose(MOVE),
    "XMMatrixTranslationFromVector(XMVector3TransformCoord(XMVectorSet(1, 2, -6, 0), XMMatrixRotationZ(1)) * 2)": (
        glm.translate(2 * glm.rotate(EYE, 1, Z))
    ),
    "*D3DXMatrixRotationYawPitchRoll(&a, 0.2f, 0.1f, 0.3f)": TURN,
    "*D3DXMatrixMultiply(&a, D3DXMatrixRotationY(&a, 1), D3DXMatrixTranslation(&b, 1, 2, 3))": MOVE * glm.rotate(1, Y),
    "SimpleMath::Matrix::CreateLookAt(Vector3(1, 2, -6), Vector3::Zero, Vector3::UnitY)": glm.lookAtRH(EYE, 0 * Y, Y),
}


@pytest.mark.parametrize("expression", CASES)
def test_a_matrix_is_that_of_glm(expression):
    run = follow_text(
        f"""int main() {{
            D3DXMATRIX a, b;
            XMFLOAT4X4 stored;
            XMStoreFloat4x4(&stored, {expression});
            glLoadMatrixf(&stored.m[0][0]);
            glutSolidCube(1);
        }}"""
    )
    assert doubts(run) == []
    drawn = run.recording.frames[0].draws[0].chain[-1].record.matrix
    assert np.allclose(drawn, np.array(CASES[expression]), atol=1e-5)
