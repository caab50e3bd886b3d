"""nalgebra, SharpDX and System.Numerics against PyGLM, by the conventions that they document."""

import numpy as np
import pytest
from pyglm import glm

from programs import follow_text

X, Y, Z = glm.vec3(1, 0, 0), glm.vec3(0, 1, 0), glm.vec3(0, 0, 1)
OFFSET = glm.vec3(1, 2, 3)
MOVE, TURN = glm.translate(OFFSET), glm.rotate(0.5, Y)
VECTOR, TURNING = "Vector3::new(1.0, 2.0, 3.0)", "UnitQuaternion::from_axis_angle(&Vector3::y_axis(), 0.5)"


def assert_sent(text, name, expected):
    run = follow_text(text, name)
    assert [remark.text for remark in run.remarks if remark.status == "unchecked"] == []
    [sent] = [use for use in run.recording.frames[0].draws[0].chain if use.name == "mvp"]
    assert np.allclose(sent.record.matrix, np.array(expected), atol=1e-5)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (f"Isometry3::new({VECTOR}, Vector3::y() * 0.5).to_homogeneous()", MOVE * TURN),
        (f"Isometry3::from_parts(Translation3::new(1.0, 2.0, 3.0), {TURNING}).inverse()", glm.inverse(MOVE * TURN)),
        ("Rotation3::from_euler_angles(0.1, 0.2, 0.3).to_homogeneous()", glm.mat4_cast(glm.quat((0.1, 0.2, 0.3)))),
        (f"{TURNING}.to_homogeneous().append_translation(&{VECTOR})", MOVE * TURN),
        (f"{TURNING}.to_homogeneous().prepend_translation(&{VECTOR})", TURN * MOVE),
        (
            f"Isometry3::face_towards(&{VECTOR}, &Point3::origin(), &Vector3::y())",
            glm.inverse(glm.lookAtLH(OFFSET, glm.vec3(), Y)),
        ),
        (
            "{ let mut p = Perspective3::new(1.0, 0.8, 0.5, 9.0); p.set_aspect(1.5); p.into_inner() }",
            glm.perspective(0.8, 1.5, 0.5, 9),
        ),
        ("Orthographic3::new(-1.0, 2.0, -3.0, 4.0, 0.5, 9.0).to_homogeneous()", glm.ortho(-1, 2, -3, 4, 0.5, 9)),
        ("glm::perspective_lh_zo(1.5, 0.8, 0.5, 9.0)", glm.perspectiveLH_ZO(0.8, 1.5, 0.5, 9)),
        ("glm::perspective_fov(0.8, 300.0, 200.0, 0.5, 9.0)", glm.perspectiveFov(0.8, 300, 200, 0.5, 9)),
        (f"glm::rotate_y(&glm::translation(&{VECTOR}), 0.5)", MOVE * TURN),
    ],
)
def test_nalgebra(value, expected):
    text = f"""use nalgebra::*;
        let m = {value};
        gl::UniformMatrix4fv(mvp, 1, gl::FALSE, m.as_ptr());
        gl::DrawArrays(gl::TRIANGLES, 0, 3);"""
    assert_sent(text, "main.rs", expected)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("Matrix.RotationY(0.5f) * Matrix.Translation(1, 2, 3)", MOVE * TURN),
        ("Matrix.OrthoLH(4, 2, 0.5f, 9)", glm.orthoLH_ZO(-2, 2, -1, 1, 0.5, 9)),
        ("Matrix4x4.CreatePerspectiveFieldOfView(0.8f, 1.5f, 0.5f, 9)", glm.perspectiveRH_ZO(0.8, 1.5, 0.5, 9)),
        (
            "Matrix4x4.CreateLookAtLeftHanded(new Vector3(1, 2, 3), Vector3.Zero, Vector3.UnitY)",
            glm.lookAtLH(OFFSET, glm.vec3(), Y),
        ),
        (
            "Matrix4x4.CreateFromQuaternion(Quaternion.CreateFromYawPitchRoll(0.5f, 0.2f, 0.3f))",
            TURN * glm.rotate(0.2, X) * glm.rotate(0.3, Z),
        ),
        (
            "Matrix4x4.CreateTranslation(Vector3.Transform(new Vector3(1, 2, 3), Matrix4x4.CreateRotationY(0.5f)))",
            glm.translate(TURN * OFFSET),
        ),
        ("Matrix4x4.Invert(Matrix4x4.CreateTranslation(1, 2, 3), out var back) ? back : default", glm.inverse(MOVE)),
    ],
)
def test_sharpdx_and_numerics(value, expected):
    text = f"""using SharpDX;
        var m = {value};
        GL.UniformMatrix4(mvp, false, ref m);
        GL.DrawArrays(PrimitiveType.Triangles, 0, 3);"""
    assert_sent(text, "Game.cs", expected)
